"""Who is likeliest in each unit of a play."""

from collections.abc import Iterable, Sequence

from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from playhand.attribution.calibration.judging import Answer, Finding, Outcome
from playhand.report.figures.canvas import blank
from playhand.report.figures.style import GREY, HATCHES
from playhand.report.page import Swatch

OTHERS = (GREY, "")
MOST_ROWS_LABELLED = 80


def hands(
    units: Sequence[Finding],
    alone: Sequence[Answer],
    authors: Iterable[Swatch],
    cells: Iterable[str],
) -> Figure:
    """A bar for each unit, divided by the chances that its own evidence gives."""
    rows = min(len(units), MOST_ROWS_LABELLED)
    figure, axes = blank(8, 1.1 + 0.27 * rows)
    styles = {a.name: (a.colour, hatch) for a, hatch in zip(authors, HATCHES, strict=False)}
    edges = [0.0] * len(units)
    known = [1 - answer.someone_else if answer.outcome.weighed else 0 for answer in alone]
    axes.barh(range(len(units)), 1, color=OTHERS[0])
    for name, (colour, hatch) in styles.items():
        widths = [
            unit.probabilities[name] * share for unit, share in zip(units, known, strict=True)
        ]
        axes.barh(range(len(units)), widths, left=edges, color=colour, hatch=hatch, ec="w", lw=0)
        edges = [edge + width for edge, width in zip(edges, widths, strict=True)]
    labelled = range(0, len(units), -(-len(units) // MOST_ROWS_LABELLED))
    axes.set_yticks(labelled, [units[row].ref for row in labelled])
    verdicts = axes.secondary_yaxis("right")
    verdicts.set_yticks(labelled, [_label(units[row]) for row in labelled])
    axes.set(
        xlim=(0, 1), ylim=(len(units) - 0.5, -0.5), xlabel="Probability, by the unit's own evidence"
    )
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    for side in (axes, verdicts):
        side.tick_params(axis="y", length=0)
        side.spines[:].set_visible(False)
    key = styles | {"others, or someone else": OTHERS}
    patches = [Patch(fc=c, hatch=h, ec="w", label=name) for name, (c, h) in key.items()]
    figure.legend(handles=patches, loc="outside upper center", ncols=6)
    figure.link_rows(axes, cells)
    return figure


def _label(unit: Finding) -> str:
    return unit.author or ("divided" if unit.outcome is Outcome.DIVIDED else "not named")
