"""Rare parallels by author, against those expected by chance."""

from matplotlib.figure import Figure

from playhand.report.figures.style import COLOURS
from playhand.tasks.phrases import Parallels

AUTHORS_SHOWN = 15


def links(result: Parallels) -> Figure:
    tallies = result.authors[:AUTHORS_SHOWN]
    figure = Figure(figsize=(7, 1.2 + 0.28 * len(tallies)), layout="constrained")
    axes, rows = figure.subplots(), range(len(tallies))
    axes.barh(rows, [tally.links for tally in tallies], color=COLOURS[4], label="Found")
    axes.plot([t.expected for t in tallies], rows, "k|", ms=13, mew=2, label="Expected by chance")
    axes.set_yticks(rows, [tally.name for tally in tallies])
    axes.set(ylim=(len(rows) - 0.4, -0.6), xlabel="Rare parallels, greatest excess first")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    return figure
