"""The candidates' scores through a text, over the shares that were found."""

from matplotlib.figure import Figure

from playhand.report.figures.style import COLOURS, HATCHES
from playhand.tasks.shares import WINDOW, Shares

GREY = "#C9C6BF"
LINES = ["-", "--", "-.", ":"]
MOST_LABELS = 14


def rolling(result: Shares) -> Figure:
    figure = Figure(figsize=(9, 4.2), layout="constrained")
    axes, strip = figure.subplots(2, sharex=True, height_ratios=[9, 1])
    places, hands = [own.middle for own in result.rolling], [hand.best for hand in result.hands]
    scores = {name: [w.scores[name] for w in result.rolling] for name in result.rolling[0].scores}
    for at, name in enumerate(own for own in scores if own not in hands):
        axes.plot(
            places, scores[name], color=GREY, lw=0.6, label=None if at else "other candidates"
        )
    for at, hand in enumerate(result.hands):
        colour, hatch = COLOURS[at % len(COLOURS)], HATCHES[at % len(HATCHES)]
        label = hand.author or (f"perhaps {hand.best}" if hand.outcome.points else "unknown")
        axes.plot(places, scores[hand.best], LINES[at % len(LINES)], color=colour, label=label)
        spans = [
            (own.start, own.stop - own.start) for own in result.shares if own.best == hand.best
        ]
        strip.broken_barh(
            spans, (0, 1), fc=colour, hatch=hatch, ec="w", lw=0, alpha=1 if hand.author else 0.4
        )
    for edge in (share.boundary for share in result.shares if share.boundary):
        strip.plot([edge.earliest, edge.latest], [0.5, 0.5], "k|-", lw=1)
    labelled = result.rolling[:: -(-len(result.rolling) // MOST_LABELS)]
    strip.set_xticks(
        [own.middle for own in labelled], [own.ref for own in labelled], rotation=45, ha="right"
    )
    strip.set(yticks=[], xlim=(result.shares[0].start, result.shares[-1].stop), ylim=(0, 1))
    axes.set_ylabel(f"Score in {WINDOW:,} words")
    axes.spines[["top", "right"]].set_visible(False)
    strip.spines[:].set_visible(False)
    figure.legend(loc="outside upper center", ncols=4, frameon=False)
    return figure
