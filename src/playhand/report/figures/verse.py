"""Feminine endings and pauses."""

from collections import Counter
from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from playhand.attribution.studies.verse import PLAY_LINES, VersePlay, VerseRange, VerseUnit
from playhand.report.figures.canvas import Canvas, blank
from playhand.report.figures.style import style
from playhand.report.places import title_cell, unit_cell

MOST_LABELS = 60
AUTHORS_SHOWN = 8


def rates(units: Sequence[VerseUnit], ranges: Sequence[VerseRange]) -> Figure:
    """Each unit's rate and interval, beside the candidates' ranges on the same scale."""
    figure = Canvas(9, 4.2)
    widths = [min(len(units), 30) + 1, len(ranges) + 1]
    tested, theirs = figure.subplots(1, 2, sharey=True, width_ratios=widths)
    for at, unit in enumerate(units):
        figure.link_column(tested, unit_cell(unit.ref), at - 0.5, at + 0.5)
        if rate := unit.rates["feminine"]:
            tested.plot([at, at], [rate.low, rate.high], color=style(0)[0], lw=1)
            tested.plot(at, rate.rate, "o", color=style(0)[0])
    labelled = range(0, len(units), -(-len(units) // MOST_LABELS))
    tested.set_xticks(labelled, [units[at].ref for at in labelled], rotation=90)
    tested.set(
        ylim=(0, None), xlim=(-1, len(units)), ylabel="Feminine endings", title="With 95% intervals"
    )
    tested.yaxis.set_major_formatter(PercentFormatter(1, 0))
    for at, found in enumerate(ranges):
        ends = [found.lowest["feminine"], found.highest["feminine"]]
        theirs.plot([at, at], ends, "_-", color=style(1)[0], lw=5, ms=10, solid_capstyle="butt")
    theirs.set_xticks(range(len(ranges)), [r.author for r in ranges], rotation=90)
    theirs.set(xlim=(-1, len(ranges)), title="Whole plays")
    tops = [rate.high for unit in units if (rate := unit.rates["feminine"])]
    tested.set_ylim(0, 0.03 + max([0, *tops, *(found.highest["feminine"] for found in ranges)]))
    for axes in (tested, theirs):
        axes.grid(axis="y", color="#E3E1DC")
    return figure


def pauses(total: VerseUnit, ranges: Sequence[VerseRange]) -> Figure:
    figure, axes = blank(8, 4)
    profiles = [(found.author, found.pauses) for found in ranges]
    for series, (name, counts) in enumerate(profiles):
        colour, marker = style(series)
        axes.plot(range(1, 10), _shares(counts), color=colour, marker=marker, lw=0.8, label=name)
    axes.plot(range(1, 10), _shares(total.pauses), "k", lw=3, label="This text")
    axes.set(xlabel="After syllable", ylabel="Share of pauses", xticks=range(1, 10), ylim=(0, None))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    figure.legend(loc="outside right upper", ncols=1 + len(profiles) // 16)
    return figure


def by_date(plays: Sequence[VersePlay]) -> Figure:
    figure, axes = blank(9, 5)
    plays = [play for play in plays if play.date and play.lines >= PLAY_LINES]
    points = [(play.author, play.date, play.feminine / play.lines) for play in plays]
    for play, (_, date, rate) in zip(plays, points, strict=True):
        figure.link_point(axes, title_cell(play.ref), date, rate)
    axes.plot([p[1] for p in points], [p[2] for p in points], ".", color="#C9C6BF", label="Others")
    uses = Counter(author for author, *_ in points if author != "Anonymous")
    for series, (author, _) in enumerate(uses.most_common(AUTHORS_SHOWN)):
        colour, marker = style(series)
        his = [point[1:] for point in points if point[0] == author]
        axes.plot(*zip(*his, strict=True), marker, color=colour, ms=5, label=author)
    axes.set(xlabel="Date", ylabel="Feminine endings")
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    figure.legend(loc="outside right upper")
    return figure


def _shares(counts: Sequence[int]) -> list[float]:
    return [count / max(sum(counts), 1) for count in counts]
