"""Craig's scatter plot, with the held-out plays beside the training segments."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.figure import Figure

from playhand.attribution.studies.sides import SegmentPoint
from playhand.report.figures.canvas import Canvas
from playhand.report.figures.style import style

PANELS = {"training": "The plays that chose the words", "held out": "Each play held out in turn"}


def scatter(
    names: Sequence[str],
    points: Sequence[SegmentPoint],
    boundary: Sequence[float] | None,
    counts: bool,
    cell_of: Callable[[SegmentPoint], str],
) -> Figure:
    roles = [role for role in PANELS if any(point.role == role for point in points)]
    figure = Canvas(2 + 3.5 * len(roles), 4.6)
    panels = figure.subplots(1, len(roles), sharex=True, sharey=True, squeeze=False)[0]
    tested = list(dict.fromkeys(p.title for p in points if p.role == "tested"))
    for axes, role in zip(panels, roles, strict=True):
        for name, (colour, marker), fill in zip(
            names, map(style, (0, 1)), ("full", "none"), strict=True
        ):
            xy = [(p.x, p.y) for p in points if (p.role, p.side) == (role, name)]
            axes.plot(
                *np.transpose(xy), marker, c=colour, ms=3, mew=0.5, fillstyle=fill, label=name
            )
        for series, title in enumerate(tested, 2):
            xy = [(p.x, p.y) for p in points if (p.role, p.title) == ("tested", title)]
            axes.plot(
                *np.transpose(xy), style(series)[1], mfc="w", mec="k", mew=1.2, ms=7, label=title
            )
        for shown, reach in ((role, 0.025), ("tested", 0.05)):
            for point in (point for point in points if point.role == shown):
                figure.link_point(axes, cell_of(point), point.x, point.y, reach)
        axes.set_title(PANELS[role], fontsize=10)
    if boundary and any(boundary[:2]):
        a, b, c = boundary
        x, y = a * c / (a * a + b * b), b * c / (a * a + b * b)
        panels[-1].set(xlim=panels[-1].get_xlim(), ylim=panels[-1].get_ylim())
        panels[-1].axline((x, y), (x + b, y - a), color="0.3", lw=0.8, ls="--", label="Boundary")
    unit = "count" if counts else "share of different words"
    figure.supxlabel(f"Markers for {names[0]} ({unit})", fontsize=10)
    panels[0].set_ylabel(f"Markers for {names[1].replace('The o', 'the o')}")
    figure.legend(*panels[-1].get_legend_handles_labels(), loc="outside upper center", ncols=4)
    return figure
