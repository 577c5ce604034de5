"""Entropy by length of context, and the frequency of letters."""

from itertools import groupby

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from playhand.report.figures.style import style
from playhand.tasks.entropy import Entropies


def orders(result: Entropies) -> Figure:
    figure, axes = _blank()
    for series, (name, group) in enumerate(groupby(result.orders, lambda order: order.text)):
        own, (colour, marker) = list(group), style(series)
        axes.plot([o.bits for o in own], marker=marker, color=colour, label=f"{name}, held out")
        counted = [o.bits_as_counted for o in own]
        axes.plot(counted, ":", marker=marker, mfc="w", color=colour, label=f"{name}, as counted")
    axes.set(xlabel="Signs of context", ylabel="Bits per sign", ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(frameon=False, fontsize=8)
    return figure


def frequencies(result: Entropies) -> Figure:
    figure, axes = _blank()
    for series, (name, group) in enumerate(groupby(result.letters, lambda letter: letter.text)):
        own, (colour, marker) = list(group), style(series)
        axes.plot(
            [f.letters for f in own], [f.share for f in own], marker, color=colour, label=name
        )
    axes.set(ylabel="Share of letters", ylim=(0, None))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.legend(frameon=False, fontsize=8)
    return figure


def _blank() -> tuple[Figure, Axes]:
    figure = Figure(figsize=(7, 3.8), layout="constrained")
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes
