"""The methods' opinions side by side."""

from collections import defaultdict
from typing import TYPE_CHECKING

from playhand.attribution.protocol import Clue
from playhand.report.page import Table, chance, odds

if TYPE_CHECKING:
    from playhand.tasks.evidence import Opinion

CLUES_SHOWN = 3


def clue(found: Clue) -> str:
    count = found.count if found.frequent else f"only {found.count}" if found.count else "none"
    return f"{found.term} ({count})"


def tables(evidence: list["Opinion"]) -> tuple[list[Table], list[Table]]:
    """Those to show, and the lines to fold away; with one unit, those are shown too."""
    units = defaultdict(list)
    for opinion in evidence:
        units[opinion.ref].append(opinion)
    if not units:
        return [], []
    methods = [opinion.method for opinion in next(iter(units.values()))]
    rows = [[ref, *map(_cell, own)] for ref, own in units.items()]
    caption = (
        "Each method's nearest candidate. ? means that it does not name him, and ! that it differs "
        "from the first. The word methods share their evidence, so they are not separate votes."
    )
    shown = [Table("Every method", ["Unit", *methods], rows, caption)]
    shown += [_unit(ref, own) for ref, own in units.items()]
    lines = [_lines(ref, own) for ref, own in units.items()]
    return (shown + lines, []) if len(units) == 1 else (shown, lines)


def _cell(own: "Opinion") -> str:
    return "!" * own.dissents + own.best + "?" * (not own.author) if own.best else "–"


def _unit(ref: str, opinions: list["Opinion"]) -> Table:
    rows = [
        [
            *(own.method, _cell(own), chance(own.probability) if own.probability else "–"),
            odds(own.accuracy),
            ", ".join(map(clue, own.clues[:CLUES_SHOWN])) or own.outcome,
        ]
        for own in opinions
    ]
    return Table(ref, ["Method", "Nearest", ">Prob.", "Right at this length", "Because of"], rows)


def _lines(ref: str, opinions: list["Opinion"]) -> Table:
    rows = [[own.method, line.term, line.ref, line.text] for own in opinions for line in own.lines]
    return Table(f"{ref}: the lines", ["Method", "Clue", "Line", "Text"], rows)
