"""How texts group by their distances."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from playhand.attribution.studies.distances import DistanceRow, PlacedText
from playhand.report.figures.canvas import blank
from playhand.report.figures.style import style

MOST_NAMED = 300
MOST_LABELLED = 25


def dendrogram(
    texts: Sequence[PlacedText], rows: Sequence[DistanceRow], cells: Mapping[str, str]
) -> Figure:
    names = _authors(texts)
    distances = squareform(np.array([row.distances for row in rows]), checks=False)
    figure, axes = blank(7.5, 0.9 + 0.15 * min(len(texts), MOST_NAMED))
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
    figure.link_rows(axes, (cells[texts[leaf].title] for leaf in tree["leaves"] or []), 5, 10)
    axes.collections[0].set_linewidth(0.8)
    axes.spines[["top", "left", "right"]].set_visible(False)
    axes.set_xlabel("Distance at which Ward's method joins them")
    return figure


def components(
    texts: Sequence[PlacedText], variance: Sequence[float], cells: Mapping[str, str]
) -> Figure:
    figure, axes = blank(7.5, 5.5)
    names = _authors(texts)
    for series, name in enumerate(names):
        his, (colour, marker) = [t for t in texts if t.author == name], style(series)
        xs, ys, size = [t.x for t in his], [t.y for t in his], 6 if name else 9
        axes.plot(xs, ys, marker, color=colour, mec="k", mew=0.3, ms=size, label=name or "Tested")
        for text in his if not name or len(texts) <= MOST_LABELLED else ():
            axes.annotate(
                text.title, (text.x, text.y), (5, 5), textcoords="offset points", fontsize=7
            )
    for text in texts:
        figure.link_point(axes, cells[text.title], text.x, text.y)
    first, second = variance
    axes.set(xlabel=f"First component ({first:.1%})", ylabel=f"Second component ({second:.1%})")
    if len(names) <= MOST_LABELLED:
        figure.legend(loc="outside right upper", fontsize=8)
    return figure


def _authors(texts: Sequence[PlacedText]) -> list[str | None]:
    return list(dict.fromkeys(text.author for text in texts))
