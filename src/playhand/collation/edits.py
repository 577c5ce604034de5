"""Edit distances, and the edits behind them."""

from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from playhand.collation.free import Free
from playhand.collation.matching import Box, Matcher, gaps

Units = Sequence[int]

LONG_BLOCK = 8
"""Blocks so long are paired first. Then come short ones, and then what those cut short."""


class Edit(NamedTuple):
    action: str
    """delete, insert, replace or move."""
    box: Box

    @property
    def cost(self) -> int:
        return 1 if self.action == "move" else max(self.box.sizes)


def keystrokes(a: Units, b: Units) -> list[Edit]:
    """The fewest deletions and insertions."""
    return _script(Matcher(a, b), _common(a, b), None)


def levenshtein(a: Units, b: Units) -> list[Edit]:
    """The fewest deletions, insertions and replacements."""
    opcodes = Levenshtein.opcodes(a, b).as_list()
    return [Edit(tag, Box(*box)) for tag, *box in opcodes if tag != "equal"]


def with_moves(a: Units, b: Units, shortest: int) -> list[Edit]:
    """Deletions, insertions, and moves of at least `shortest` units, which cost one each.

    Finding the least cost is NP-complete. This aligns first, and then pairs deleted with inserted
    blocks. Chance matches can cut up a moved block, so it also tries an alignment without them.
    """
    matcher = Matcher(a, b)
    alignments = _common(a, b), matcher.matches(matcher.whole)
    scripts = [_script(matcher, kept, shortest) for kept in alignments]
    return min(scripts, key=lambda script: sum(edit.cost for edit in script))


def _common(a: Units, b: Units) -> list[Box]:
    return [Box(*box) for tag, *box in Indel.opcodes(a, b).as_list() if tag == "equal"]


def _script(matcher: Matcher, kept: list[Box], shortest_move: int | None) -> list[Edit]:
    """The edits that remain when some matches are kept, in the order of the first text."""
    spaces = list(gaps(matcher.whole, kept))
    free, edits = Free(matcher, spaces), []
    for size in (LONG_BLOCK, shortest_move, shortest_move) if shortest_move else ():
        for block in free.shared(matcher.whole, size):
            if block in free:
                free.take(block)
                edits.append(Edit("move", block))
    for space in spaces:
        deleted, inserted = free.spans(space)
        edits += [Edit("delete", Box(*span, space.b0, space.b0)) for span in deleted]
        edits += [Edit("insert", Box(space.a1, space.a1, *span)) for span in inserted]
    return sorted(edits, key=lambda edit: edit.box)
