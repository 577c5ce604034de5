"""A likelihood ratio, on the scale from two hands to one."""

from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from playhand.report.figures.canvas import blank
from playhand.report.figures.style import COLOURS, GREY

TICKS = (10, 100, 1000, 10_000)


def scale(ratio: float, telling: float) -> Figure:
    figure, axes = blank(7.5, 1.5)
    end = 2 * TICKS[-1]
    bands = [
        ("Two hands", 1 / end, 1 / telling, COLOURS[1]),
        ("Undecided", 1 / telling, telling, GREY),
        ("One hand", telling, end, COLOURS[4]),
    ]
    for name, low, high, colour in bands:
        axes.axvspan(low, high, 0, 0.6, color=colour, lw=0)
        axes.text((low * high) ** 0.5, 0.28, name, ha="center", va="center")
    axes.plot(min(max(ratio, 1 / end), end), 0.75, "kv", ms=12, clip_on=False)
    axes.set(xscale="log", xlim=(1 / end, end), ylim=(0, 1), yticks=[])
    ticks = [*(1 / tick for tick in reversed(TICKS)), 1, *TICKS]
    axes.set_xticks(ticks, [f"{max(tick, 1 / tick):,.0f}" for tick in ticks])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.set_xlabel("Times as likely from two authors (left), or from one (right)")
    axes.spines["left"].set_visible(False)
    return figure
