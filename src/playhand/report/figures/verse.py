"""Feminine endings and pauses."""

from collections import Counter
from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from playhand.report.figures.style import style
from playhand.tasks.verse import PLAY_LINES, Play, Unit, Verse

MOST_LABELS = 60
AUTHORS_SHOWN = 8


def rates(result: Verse) -> Figure:
    """Each unit's rate and interval, beside the candidates' ranges on the same scale."""
    units = [unit for unit in result.units if isinstance(unit, Unit)]
    figure = Figure(figsize=(9, 4.2), layout="constrained")
    widths = [min(len(units), 30) + 1, len(result.ranges) + 1]
    own, theirs = figure.subplots(1, 2, sharey=True, width_ratios=widths)
    for at, unit in enumerate(units):
        if rate := unit.rates["feminine"]:
            own.plot([at, at], [rate.low, rate.high], color=style(0)[0], lw=1)
            own.plot(at, rate.rate, "o", color=style(0)[0])
    labelled = range(0, len(units), -(-len(units) // MOST_LABELS))
    own.set_xticks(labelled, [units[at].ref for at in labelled], rotation=90)
    own.set(
        ylim=(0, None), xlim=(-1, len(units)), ylabel="Feminine endings", title="With 95% intervals"
    )
    own.yaxis.set_major_formatter(PercentFormatter(1, 0))
    for at, found in enumerate(result.ranges):
        ends = [found.lowest["feminine"], found.highest["feminine"]]
        theirs.plot([at, at], ends, "_-", color=style(1)[0], lw=5, ms=10, solid_capstyle="butt")
    theirs.set_xticks(range(len(result.ranges)), [r.author for r in result.ranges], rotation=90)
    theirs.set(xlim=(-1, len(result.ranges)), title="Whole plays")
    tops = [rate.high for unit in units if (rate := unit.rates["feminine"])]
    own.set_ylim(0, 0.03 + max([0, *tops, *(found.highest["feminine"] for found in result.ranges)]))
    for axes in (own, theirs):
        axes.grid(axis="y", color="#E3E1DC")
        axes.spines[["top", "right"]].set_visible(False)
    return figure


def pauses(result: Verse) -> Figure:
    figure = Figure(figsize=(8, 4), layout="constrained")
    axes = figure.subplots()
    profiles = [(found.author, found.pauses) for found in result.ranges]
    for series, (name, counts) in enumerate(profiles):
        colour, marker = style(series)
        axes.plot(range(1, 10), _shares(counts), color=colour, marker=marker, lw=0.8, label=name)
    if result.total:
        axes.plot(range(1, 10), _shares(result.total.pauses), "k", lw=3, label="This text")
    axes.set(xlabel="After syllable", ylabel="Share of pauses", xticks=range(1, 10), ylim=(0, None))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    figure.legend(loc="outside right upper", frameon=False, ncols=1 + len(profiles) // 16)
    return figure


def by_date(plays: Sequence[Play]) -> Figure:
    figure = Figure(figsize=(9, 5), layout="constrained")
    axes = figure.subplots()
    points = [
        (p.author, p.date, p.feminine / p.lines) for p in plays if p.date and p.lines >= PLAY_LINES
    ]
    axes.plot(
        [own[1] for own in points], [own[2] for own in points], ".", color="#C9C6BF", label="Others"
    )
    uses = Counter(author for author, *_ in points if author != "Anonymous")
    for series, (author, _) in enumerate(uses.most_common(AUTHORS_SHOWN)):
        colour, marker = style(series)
        own = [point[1:] for point in points if point[0] == author]
        axes.plot(*zip(*own, strict=True), marker, color=colour, ms=5, label=author)
    axes.set(xlabel="Date", ylabel="Feminine endings")
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    figure.legend(loc="outside right upper", frameon=False)
    return figure


def _shares(counts: Sequence[int]) -> list[float]:
    return [count / max(sum(counts), 1) for count in counts]
