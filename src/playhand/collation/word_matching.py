"""Matching the words of two witnesses, in any spelling."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from playhand.collation.kinds import DiffKind
from playhand.collation.likeness.evidence import Use
from playhand.collation.likeness.judgement import likeness, may_be_alike
from playhand.collation.matching import Box, Matcher, gaps
from playhand.collation.witness import Witness, typed
from playhand.language.illegible import is_damaged, may_read
from playhand.language.variants import (
    Form,
    abbreviates,
    in_full,
    is_disputed,
    is_redivision,
    letters,
    outline,
)
from playhand.texts import Span

REACH = 12
"""How far from a sure match a word in another guise is looked for."""
MOST_JOINED = 3
LONGEST_NUMBER = 5
"""Words that may stand for a numeral."""


class WordMatcher(Matcher):
    """Matches regular forms first, then looks in the gaps for the same words in other guises."""

    def __init__(self, a: Witness, b: Witness) -> None:
        super().__init__(a.regular, b.regular)
        self.first, self.second = a, b

    def matches(self, box: Box) -> list[Box]:
        found = super().matches(box)
        for gap in list(gaps(box, found)):
            if min(gap.sizes):
                found += self.chain(gap, {*self._offered(gap)})
        return sorted(found)

    def fitness(self, gap: Box) -> int:
        """How well a gap's edges fall at pauses, and how alike the words beside it are printed."""
        a, b = self.first, self.second
        longer, start, stop = (a, *gap[:2]) if gap.sizes[0] else (b, *gap[2:])
        before = a.punctuated[gap.a0 - 1 : gap.a0] == b.punctuated[gap.b0 - 1 : gap.b0]
        after = a.punctuated[gap.a1 : gap.a1 + 1] == b.punctuated[gap.b1 : gap.b1 + 1]
        return longer.pauses[start] + longer.pauses[stop] + before + after

    def kind(self, a: int, b: int) -> DiffKind:
        """How two forms of one word differ."""
        first, second = self.first, self.second
        return _kind((first.printed[a], first.regular[a]), (second.printed[b], second.regular[b]))

    def _offered(self, gap: Box) -> Iterator[Box]:
        a0, a1, b0, b1 = gap
        opening = Box(a0, min(a0 + REACH, a1), b0, min(b0 + REACH, b1))
        closing = Box(max(a1 - REACH, a0), a1, max(b1 - REACH, b0), b1)
        for corner in {opening, closing}:
            for match in self._likely(corner):
                if self.a[match.a0 : match.a1] == self.b[match.b0 : match.b1]:
                    yield from [match] if match.sizes == (1, 1) else []
                elif kind := self._inexact_kind(match):
                    self.inexact[match] = kind
                    yield match

    def _likely(self, box: Box) -> set[Box]:
        """The words worth a closer look: those alike in outline, and those opposite each other."""
        if box.sizes == (1, 1):
            return {box}
        in_a, in_b = _outlines(self.first, box[:2]), _outlines(self.second, box[2:])
        likely = {
            Box(*a, *b)
            for key in in_a.keys() & in_b.keys()
            for a, b in product(in_a[key], in_b[key])
        }
        for step in range(min(*box.sizes, 3)):
            for a, b in ((box.a0 + step, box.b0 + step), (box.a1 - step - 1, box.b1 - step - 1)):
                likely.add(Box(a, a + 1, b, b + 1))
        if min(box.sizes) == 1 and max(box.sizes) <= LONGEST_NUMBER:
            likely.add(box)
        return likely

    def _inexact_kind(self, match: Box) -> DiffKind | None:
        a, b = _forms(self.first, match[:2]), _forms(self.second, match[2:])
        for one, other in ((a, b), (b, a)):
            if len(one) == 1 and " ".join(word for _, word in other) in in_full(*one[0]):
                return DiffKind.CONTRACTION
        if min(match.sizes) == 1 and may_read(*(" ".join(p for p, _ in forms) for forms in (a, b))):
            return DiffKind.DAMAGE
        if len(a) == len(b) == 1:
            return self._word_kind(match.a0, match.b0)
        if {word for _, word in a}.intersection(word for _, word in b):
            return None
        if any(is_redivision(_letters(a, form), _letters(b, form)) for form in (0, 1)):
            return DiffKind.DIVISION
        return likeness(*uses_of(self.first, self.second, match))

    def _word_kind(self, at_a: int, at_b: int) -> DiffKind | None:
        """How two words whose regular forms differ are alike, if they are."""
        a, b = self.first, self.second
        x, y = (a.printed[at_a], a.regular[at_a]), (b.printed[at_b], b.regular[at_b])
        if {x[0], y[0]} == {"He", "Ile"}:
            return DiffKind.SLIP
        if _abbreviates(a, at_a, b, at_b) or _abbreviates(b, at_b, a, at_a):
            return self.kind(at_a, at_b)
        if not may_be_alike(x, y):
            return None
        found = likeness(*uses_of(a, b, Box(at_a, at_a + 1, at_b, at_b + 1)))
        return self.kind(at_a, at_b) if found is DiffKind.SPELLING else found


@lru_cache(maxsize=1 << 14)
def _kind(a: Form, b: Form) -> DiffKind:
    x, y = typed(a[0]), typed(b[0])
    if x == y:
        return DiffKind.SAME
    if is_damaged(x + y):
        return DiffKind.DAMAGE
    if is_disputed(a, b):
        return DiffKind.DOUBTFUL
    divided = (" " in x, "-" in x) != (" " in y, "-" in y)
    return DiffKind.DIVISION if divided else DiffKind.SPELLING


def _abbreviates(short: Witness, at: int, whole: Witness, other: int) -> bool:
    pointed = short.punctuated[at]
    return pointed[0].isupper() and abbreviates(
        pointed, whole.printed[other], _is_name(whole, other)
    )


def _is_name(witness: Witness, word: int) -> bool:
    return witness.regular[word] in witness.names or witness.printed[word][1:].isupper()


def uses_of(a: Witness, b: Witness, match: Box) -> tuple[Use, Use]:
    """The two readings of a match, each with what stands on either side of it."""
    return _use(a, match[:2], b), _use(b, match[2:], a)


def _use(witness: Witness, span: Span, other: Witness) -> Use:
    start, stop = span
    printed, words = witness.printed[start:stop], witness.regular[start:stop]
    return Use(
        tuple(map(letters, printed)),
        words,
        witness.stop_at(start) or witness.regular[start - 1],
        witness.stop_at(stop) or witness.regular[stop],
        any(_is_name(witness, word) for word in range(start, stop)),
        witness.modern,
        min(map(witness.uses.__getitem__, words)),
        min(map(other.uses.__getitem__, words)),
    )


def _forms(witness: Witness, span: Span) -> list[Form]:
    return [(witness.printed[word], witness.regular[word]) for word in range(*span)]


def _letters(forms: list[Form], spelling: int = 0) -> list[str]:
    return [letters(form[spelling]) for form in forms]


def _outlines(witness: Witness, span: Span) -> dict[str, list[Span]]:
    """Each word and short phrase of a span, under the outlines that it may have."""
    found = defaultdict(list)
    for start in range(*span):
        for full in in_full(witness.printed[start], witness.regular[start]):
            found[outline(full.replace(" ", ""))].append((start, start + 1))
        for stop in range(start + 1, min(start + MOST_JOINED, span[1]) + 1):
            found[outline("".join(witness.regular[start:stop]))].append((start, stop))
    return found
