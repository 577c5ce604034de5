"""Small adjacency networks, and plays against profiles."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyArrowPatch

from playhand.attribution.studies.profiles import Edge, ProfiledPlay
from playhand.report.figures.canvas import Canvas, blank
from playhand.report.figures.style import style
from playhand.report.places import title_cell

BEND = 0.16
RADIUS = 0.17


def drawn(words: Sequence[str], edges: Sequence[Edge], cell_of: Callable[[str], str]) -> Figure:
    names = list(dict.fromkeys(edge.text for edge in edges))
    side = 3.6 + 0.2 * len(words)
    figure = Canvas(side * len(names), side)
    angles = 0.75 * np.pi - np.linspace(0, 2 * np.pi, len(words), endpoint=False)
    places = dict(zip(words, np.exp(1j * angles).tolist(), strict=True))
    for axes, name in zip(figure.subplots(1, len(names), squeeze=False)[0], names, strict=True):
        axes.set(xlim=(-1.55, 1.55), ylim=(-1.55, 1.55), aspect="equal")
        axes.set_title(name, fontsize=10)
        axes.set_axis_off()
        figure.link_column(axes, cell_of(name), *axes.get_xlim())
        nodes = {
            word: Circle(_xy(at), RADIUS, fc="w", ec="k", zorder=3) for word, at in places.items()
        }
        for word, node in nodes.items():
            axes.add_patch(node)
            axes.text(*_xy(places[word]), word, ha="center", va="center", style="italic", zorder=4)
        for edge in (edge for edge in edges if edge.text == name):
            _arrow(axes, edge, places, nodes)
    return figure


def _arrow(axes: Axes, edge: Edge, places: dict[str, complex], nodes: dict[str, Circle]) -> None:
    start, end, width = places[edge.first], places[edge.second], 0.6 + 2.5 * edge.chance
    if start == end:
        axes.add_patch(Circle(_xy(start * 1.22), 0.15, fill=False, ec="0.25", lw=width))
        label = start * 1.37
    else:
        arrow = FancyArrowPatch(
            _xy(start),
            _xy(end),
            connectionstyle=f"arc3,rad={BEND}",
            arrowstyle="-|>",
            mutation_scale=14,
            patchA=nodes[edge.first],
            patchB=nodes[edge.second],
            color="0.25",
            lw=width,
        )
        axes.add_patch(arrow)
        label = start + (end - start) * (0.35 - 2j * 0.35 * 0.65 * BEND)
    box = {"boxstyle": "round,pad=0.12", "fc": "w", "ec": "none"}
    axes.text(*_xy(label), str(edge.count), ha="center", va="center", fontsize=9, bbox=box)


def _xy(place: complex) -> tuple[float, float]:
    return place.real, place.imag


def against_profiles(plays: Sequence[ProfiledPlay]) -> Figure:
    figure, axes = blank(7.5, 1.4 + 0.2 * len(plays))
    rows = range(len(plays))
    for series, name in enumerate(plays[0].entropies):
        colour, marker = style(series)
        entropies = [play.entropies[name] for play in plays]
        axes.plot(entropies, rows, marker, color=colour, mec="k", mew=0.3, ms=5, label=name)
    axes.set_yticks(rows, [p.title if p.secure else f"{p.title} *" for p in plays], fontsize=8)
    axes.set(
        ylim=(len(rows) - 0.3, -0.7), xlabel="Relative entropy, in centinats (* shared or in doubt)"
    )
    axes.grid(axis="y", color="0.9")
    figure.link_rows(axes, (title_cell(play.title) for play in plays))
    figure.legend(loc="outside upper center", ncols=4, fontsize=9)
    return figure
