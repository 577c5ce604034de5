"""The candidates' scores through a text, over the shares that were found."""

from matplotlib.figure import Figure

from playhand.attribution.hands.account import WINDOW, Hand, Share, Window
from playhand.report.figures.canvas import Canvas
from playhand.report.figures.style import HATCHES
from playhand.report.page import Swatch
from playhand.report.places import Linked, Place

GREY = "#C9C6BF"
LINES = ["-", "--", "-.", ":"]
MOST_LABELS = 14


def rolling(
    shares: list[Share], hands: list[Hand], windows: list[Window], swatches: dict[int, Swatch]
) -> Figure:
    figure = Canvas(9, 4.2)
    axes, strip = figure.subplots(2, sharex=True, height_ratios=[9, 1])
    places, named = [w.middle for w in windows], [h.best for h in hands if h.outcome.points]
    scores = {name: [w.scores[name] for w in windows] for name in windows[0].scores}
    for at, name in enumerate(other for other in scores if other not in named):
        axes.plot(
            places, scores[name], color=GREY, lw=0.6, label=None if at else "other candidates"
        )
    for at, hand in enumerate(hands):
        colour, hatch = swatches[hand.number].colour, HATCHES[at % len(HATCHES)]
        if hand.outcome.points:
            label = hand.author or f"hand {hand.number}, nearest to {hand.best}"
            axes.plot(places, scores[hand.best], LINES[at % len(LINES)], color=colour, label=label)
        else:
            axes.plot([], [], color=colour, lw=6, label=swatches[hand.number].name)
        spans = [
            (share.start, share.stop - share.start) for share in shares if share.hand == hand.number
        ]
        strip.broken_barh(spans, (0, 1), fc=colour, hatch=hatch, ec="w", lw=0)
    for edge in (share.boundary for share in shares if share.boundary):
        strip.plot([edge.earliest, edge.latest], [0.5, 0.5], "k|-", lw=1)
    labelled = windows[:: -(-len(windows) // MOST_LABELS)]
    strip.set_xticks(
        [w.middle for w in labelled], [w.ref for w in labelled], rotation=45, ha="right"
    )
    strip.set(yticks=[], xlim=(shares[0].start, shares[-1].stop), ylim=(0, 1))
    axes.set_ylabel(f"Score in {WINDOW:,} words")
    strip.spines[:].set_visible(False)
    figure.legend(loc="outside upper center", ncols=4)
    for share in shares:
        label = f"{swatches[share.hand].name}: {share.first_ref} to {share.last_ref}"
        cell = Linked(label, Place.of_words(share.start, share.stop)._replace(said=label))
        figure.link_column(strip, cell, share.start, share.stop)
    return figure
