"""A stemma, with the first text at the top."""

from collections.abc import Sequence
from itertools import count
from statistics import mean

from matplotlib.figure import Figure

from playhand.collation.descent import Link
from playhand.report.figures.canvas import blank
from playhand.report.figures.style import COLOURS
from playhand.report.places import text_cell

_LINES = {
    "descends from": ("-", "black"),
    "on thin evidence": (":", "black"),
    "second source": ("--", COLOURS[5]),
}


def stemma(links: Sequence[Link], sigla: list[str]) -> Figure:
    """The links come with each source before its heirs."""
    places = _places(links)
    width, depth = (max(abs(place[axis]) for place in places.values()) for axis in (0, 1))
    figure, axes = blank(max(5, 1.5 * (width + 1)), 1.4 + depth)
    drawn = {}
    for link in links:
        kind = "on thin evidence" if link.thin else "descends from"
        for source, label in ((link.source, kind), (link.second_source, "second source")):
            if source is not None:
                dashes, colour = _LINES[label]
                bend = 0.3 if label == "second source" else 0
                path = {"shrinkA": 20, "color": colour, "connectionstyle": f"arc3,rad={bend}"}
                # The head is drawn apart, with no outline, since dashes would break up its edge.
                for arrow in (
                    {"arrowstyle": "-", "shrinkB": 27, "ls": dashes},
                    {"arrowstyle": "-|>", "shrinkB": 22, "lw": 0, "mutation_scale": 16},
                ):
                    axes.annotate("", places[link.witness], places[source], arrowprops=path | arrow)
                (drawn[label],) = axes.plot([], [], dashes, color=colour)
    for link in links:
        name = f"{link.witness}\n{'lost' if link.lost else link.date or ''}".strip()
        box = {"boxstyle": "round", "fc": "white", "ec": "white" if link.lost else COLOURS[0]}
        axes.text(*places[link.witness], name, ha="center", va="center", bbox=box)
        figure.link_point(axes, text_cell(link.witness, sigla), *places[link.witness], 0.25)
    axes.set(xlim=(-0.7, width + 0.7), ylim=(-depth - 0.4, 0.4))
    axes.set_axis_off()
    figure.legend(drawn.values(), drawn.keys(), loc="outside lower center", ncols=3)
    return figure


def _places(links: Sequence[Link]) -> dict[str, tuple[float, float]]:
    """Each text with no heir has a column, and each source stands over the middle of its heirs."""
    places: dict[str, tuple[float, float]] = {}
    columns = count()

    def place(name: str, depth: int) -> float:
        heirs = [place(link.witness, depth + 1) for link in links if link.source == name]
        places[name] = mean(heirs) if heirs else next(columns), -depth
        return places[name][0]

    place(links[0].witness, 0)
    return places
