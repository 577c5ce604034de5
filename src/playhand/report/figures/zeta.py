"""Craig's scatter plot, with the held-out plays beside the training segments."""

from matplotlib.figure import Figure

from playhand.report.figures.style import style
from playhand.tasks.zeta import Zetas

PANELS = {"training": "The plays that chose the words", "held out": "Each play held out in turn"}


def scatter(result: Zetas) -> Figure:
    roles = [role for role in PANELS if any(point.role == role for point in result.segments)]
    figure = Figure(figsize=(2 + 3.5 * len(roles), 4.6), layout="constrained")
    panels = figure.subplots(1, len(roles), sharex=True, sharey=True, squeeze=False)[0]
    tested = list(dict.fromkeys(p.title for p in result.segments if p.role == "tested"))
    for axes, role in zip(panels, roles, strict=True):
        for side, (colour, marker), fill in zip(
            result.sides, map(style, (0, 1)), ("full", "none"), strict=True
        ):
            own = [(p.x, p.y) for p in result.segments if (p.role, p.side) == (role, side.name)]
            axes.plot(
                *zip(*own, strict=True),
                marker,
                color=colour,
                ms=3,
                mew=0.5,
                fillstyle=fill,
                label=side.name,
            )
        for series, title in enumerate(tested, 2):
            own = [(p.x, p.y) for p in result.segments if (p.role, p.title) == ("tested", title)]
            axes.plot(
                *zip(*own, strict=True),
                style(series)[1],
                mfc="w",
                mec="k",
                mew=1.2,
                ms=7,
                label=title,
            )
        axes.set_title(PANELS[role], fontsize=10)
        axes.spines[["top", "right"]].set_visible(False)
    if result.boundary and any(result.boundary[:2]):
        a, b, c = result.boundary
        x, y = a * c / (a * a + b * b), b * c / (a * a + b * b)
        panels[-1].set(xlim=panels[-1].get_xlim(), ylim=panels[-1].get_ylim())
        panels[-1].axline((x, y), (x + b, y - a), color="0.3", lw=0.8, ls="--", label="Boundary")
    unit = "count" if result.provenance.settings["counts"] else "share of different words"
    figure.supxlabel(f"Markers for {result.sides[0].name} ({unit})", fontsize=10)
    panels[0].set_ylabel(f"Markers for {result.sides[1].name.replace('The o', 'the o')}")
    figure.legend(
        *panels[-1].get_legend_handles_labels(), loc="outside upper center", ncols=4, frameon=False
    )
    return figure
