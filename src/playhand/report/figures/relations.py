"""Pairs of editions, by how much they share and how much is changed."""

from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from playhand.collation.relations import BAD_QUARTOS, REVISED, REWRITTEN, PairMeasures
from playhand.report.figures.canvas import Canvas
from playhand.report.figures.style import style


def relations(pairs: Sequence[PairMeasures], cells: Sequence[str]) -> Figure:
    """A row for each pair, since on one plane the reprints would lie on top of each other."""
    figure = Canvas(9, 1.2 + 0.24 * len(pairs))
    panels = figure.subplots(1, 2, sharey=True)
    for axes, measure, threshold in zip(
        panels, ("shared", "changed"), (REWRITTEN, REVISED), strict=True
    ):
        for series, relation in enumerate(dict.fromkeys(pair.relation for pair in pairs)):
            points = [
                (getattr(p, measure), at) for at, p in enumerate(pairs) if p.relation == relation
            ]
            colour, marker = style(series)
            axes.plot(*zip(*points, strict=True), marker, color=colour, label=relation)
        axes.axvline(threshold, color="grey", ls=":")
        axes.set_xlabel(measure.capitalize())
        axes.grid(axis="y", color="#E3E1DC")
    panels[1].set_xscale("log")
    for axes in panels:
        axes.xaxis.set_major_formatter(PercentFormatter(1, 0))
    names = (
        f"{cell} (“bad”)" if pair.a in BAD_QUARTOS else cell
        for pair, cell in zip(pairs, cells, strict=True)
    )
    figure.link_rows(panels[0], cells)
    panels[0].set_yticks(range(len(pairs)), list(names))
    panels[0].invert_yaxis()
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=4)
    return figure
