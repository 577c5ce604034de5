"""How texts group by their distances."""

import numpy as np
from matplotlib.figure import Figure
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from playhand.report.figures.style import style
from playhand.tasks.delta import Deltas

MOST_NAMED = 300
MOST_LABELLED = 25


def dendrogram(result: Deltas) -> Figure:
    texts, names = result.texts, _authors(result)
    distances = squareform(np.array([row.distances for row in result.distances]), checks=False)
    figure = Figure(figsize=(7.5, 0.9 + 0.15 * min(len(texts), MOST_NAMED)), layout="constrained")
    axes = figure.subplots()
    tree = hierarchy.dendrogram(
        hierarchy.linkage(distances, "ward"),
        orientation="left",
        labels=[
            t.title if not t.author or t.title.startswith(t.author) else f"{t.author}: {t.title}"
            for t in texts
        ],
        no_labels=len(texts) > MOST_NAMED,
        leaf_font_size=7,
        link_color_func=lambda _: "0.25",
        ax=axes,
    )
    for place, (leaf, label) in enumerate(
        zip(tree["leaves"] or [], axes.get_yticklabels(), strict=False)
    ):
        colour, marker = style(names.index(texts[leaf].author))
        axes.plot(0, 5 + 10 * place, marker, color=colour, markersize=4, clip_on=False)
        label.set_fontweight("normal" if texts[leaf].author else "bold")
    axes.collections[0].set_linewidth(0.8)
    axes.spines[["top", "left", "right"]].set_visible(False)
    axes.set_xlabel("Distance at which Ward's method joins them")
    return figure


def components(result: Deltas) -> Figure:
    figure = Figure(figsize=(7.5, 5.5), layout="constrained")
    axes = figure.subplots()
    names = _authors(result)
    for series, name in enumerate(names):
        own, (colour, marker) = [t for t in result.texts if t.author == name], style(series)
        xs, ys = [t.x for t in own], [t.y for t in own]
        axes.plot(
            xs,
            ys,
            marker,
            color=colour,
            mec="k",
            mew=0.3,
            ms=6 if name else 9,
            label=name or "Tested",
        )
        for text in own if not name or len(result.texts) <= MOST_LABELLED else ():
            axes.annotate(
                text.title, (text.x, text.y), (5, 5), textcoords="offset points", fontsize=7
            )
    first, second = result.variance
    axes.set(xlabel=f"First component ({first:.1%})", ylabel=f"Second component ({second:.1%})")
    axes.spines[["top", "right"]].set_visible(False)
    if len(names) <= MOST_LABELLED:
        figure.legend(loc="outside right upper", frameon=False, fontsize=8)
    return figure


def _authors(result: Deltas) -> list[str | None]:
    return list(dict.fromkeys(text.author for text in result.texts))
