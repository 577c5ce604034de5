"""Pairing the stage directions of two witnesses, and classing their differences."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cached_property
from itertools import repeat

from rapidfuzz import fuzz

from playhand.collation.alignment import Alignment
from playhand.collation.kinds import SAME_WORDS, DiffKind
from playhand.collation.likeness.evidence import Use
from playhand.collation.likeness.judgement import likeness
from playhand.collation.roles import Names, abbreviates, name_of
from playhand.collation.runs import Run
from playhand.collation.variant import PiecePair, Variant
from playhand.collation.witness import Witness, typed
from playhand.language.illegible import is_damaged, may_read
from playhand.language.spelling import speller
from playhand.language.variants import Form, is_redivision, letters
from playhand.texts import Kind

DRIFT = 40
"""Words. A like direction so near is the same one, placed earlier or later."""
LIKENESS = 60
"""Out of 100, letter by letter."""
MOST_RIVALS = 30
SHORTEST_NAME = 3
"""Letters."""
LONGEST_COMPARED = 200
"""Words. Longer directions that are not the same throughout are not searched for the reason."""


class Directions:
    """The differences between directions that answer to each other, and the pairs in one place."""

    def __init__(
        self, alignment: Alignment, renamed: set[Names], mistagged: tuple[set[int], set[int]]
    ) -> None:
        """`mistagged` has each side's directions that the other has as spoken words."""
        self._alignment = alignment
        self._renamed = {(name_of(first), name_of(second)) for first, second in renamed}
        a, b = self._witnesses = alignment.a, alignment.b
        self._used = set(mistagged[0]), set(mistagged[1])
        self.variants: list[Variant] = []
        self.pairs: list[PiecePair] = []
        for in_a, in_b in self._divided_otherwise():
            self._add(DiffKind.DIRECTION_SPELLING, in_a, in_b)
        for _, drift, x, y in sorted(self._offers()):
            kind = self._kind([x], [y])
            if drift:  # One that is printed in the margin has no exact place in its line.
                p, q = a.pieces.words_before[x], b.pieces.words_before[y]
                in_line = self._in_one_line(0, p, q) or self._in_one_line(1, q, p)
                same = in_line and kind is not DiffKind.DIRECTION
                kind = DiffKind.DIRECTION_SPELLING if same else DiffKind.DIRECTION
            if self._add(kind, [x], [y]) and not drift:
                self.pairs.append(PiecePair(x, y))

    def unpaired(self, side: int) -> list[int]:
        directions = self._witnesses[side].pieces_of(Kind.DIRECTION)
        return [piece for piece in directions if piece not in self._used[side]]

    def _add(self, kind: DiffKind, in_a: list[int], in_b: list[int]) -> bool:
        """Pair some directions, unless one of them is paired already."""
        if self._used[0].intersection(in_a) or self._used[1].intersection(in_b):
            return False
        self._used[0].update(in_a)
        self._used[1].update(in_b)
        a, b = self._witnesses
        x, y = a.pieces.words_before[in_a[0]], b.pieces.words_before[in_b[0]]
        if kind is not DiffKind.SAME:
            self.variants.append(Variant(Run(kind, x, x, y, y), (in_a, in_b)))
        return True

    def _divided_otherwise(self) -> Iterator[tuple[list[int], list[int]]]:
        """The same words in one place, as more directions in one witness than in the other."""
        a, b = self._witnesses
        for place in sorted({a.pieces.words_before[x] for x in a.pieces_of(Kind.DIRECTION)}):
            in_a = a.near(Kind.DIRECTION, place, 0)
            for other in self._alignment.opposite(0, place):
                in_b = b.near(Kind.DIRECTION, other, 0)
                if 0 < len(in_b) != len(in_a) and self._kind(in_a, in_b) is not DiffKind.DIRECTION:
                    yield in_a, in_b

    def _offers(self) -> Iterator[tuple[float, int, int, int]]:
        """The cost, drift and pieces of directions that are in one place, or alike and near."""
        a, b = self._witnesses
        for x in a.pieces_of(Kind.DIRECTION):
            place = a.pieces.words_before[x]
            opposite = self._alignment.opposite(0, place)
            places = opposite or [self._alignment.counterpart(0, place)]
            rivals = (b.near(Kind.DIRECTION, other, DRIFT)[:MOST_RIVALS] for other in places)
            for y in set().union(*rivals):
                drift = min(abs(b.pieces.words_before[y] - other) for other in places)
                wordings = a.wording(x), b.wording(y)
                score = max(fuzz.ratio(*wordings), fuzz.token_set_ratio(*wordings) - 30)
                if not drift or score >= LIKENESS:
                    yield drift - score, drift, x, y

    def _in_one_line(self, side: int, place: int, other: int) -> bool:
        """Whether one side's place and the other's both follow words of a line of the first."""
        witness = self._witnesses[side]
        opposite = self._alignment.counterpart(1 - side, other)
        refs = witness.text.refs
        return min(place, opposite) > 0 and refs[place - 1] == refs[opposite - 1]

    def _kind(self, in_a: list[int], in_b: list[int]) -> DiffKind:
        """How the words of some directions differ."""
        a, b = self._witnesses
        texts = ["".join(w.pieces.texts[p] for p in ps) for w, ps in ((a, in_a), (b, in_b))]
        if typed(texts[0]) == typed(texts[1]):
            return DiffKind.SAME
        first = [form for piece in in_a for form in a.forms(piece)]
        second = [form for piece in in_b for form in b.forms(piece)]
        x, y = [word for _, word in first], [word for _, word in second]
        if x != y and max(len(x), len(y)) > LONGEST_COMPARED:
            return DiffKind.DIRECTION
        edits = [] if x == y else SequenceMatcher(None, x, y, autojunk=False).get_opcodes()
        kinds = {
            kind
            for tag, a0, a1, b0, b1 in edits
            if tag != "equal"
            for kind in self._word_kinds(first[a0:a1], second[b0:b1], "".join(texts))
        }
        gravest = (DiffKind.DIRECTION, DiffKind.DAMAGE, DiffKind.RENAMING)
        return next((kind for kind in gravest if kind in kinds), DiffKind.DIRECTION_SPELLING)

    def _word_kinds(self, first: list[Form], second: list[Form], text: str) -> Iterator[DiffKind]:
        """How some words differ, where two directions part company."""
        x, y = ([letters(printed) for printed, _ in forms] for forms in (first, second))
        if is_damaged("".join(x + y)) and may_read(" ".join(x), " ".join(y)):
            yield DiffKind.DAMAGE
        elif len(first) != len(second):
            divided = x and y and is_redivision(x, y)
            yield DiffKind.DIRECTION_SPELLING if divided else DiffKind.DIRECTION
        else:
            yield from map(self._word_kind, first, second, repeat(text))

    def _word_kind(self, first: Form, second: Form, text: str) -> DiffKind:
        """How two words of some text differ. Names that may be one are the same character's."""
        x, y = name_of(first[0]), name_of(second[0])
        if is_damaged(first[0] + second[0]) and may_read(first[0], second[0]):
            return DiffKind.DAMAGE
        (short, stem), (_, word) = sorted((first, second), key=lambda form: len(form[0]))
        is_name = any(name.startswith(self._cast) for name in (x, y))
        if word in (stem + "s", stem + "es") and speller().lexicon.get(stem):
            return DiffKind.DIRECTION  # Lord and Lords.
        is_cut = short + "." in text or short + ":" in text or not speller().seen(letters(short))
        if (is_name or is_cut) and short != "a" and " " not in x + y and abbreviates(x, y):
            return DiffKind.DIRECTION_SPELLING
        if any(x.startswith(p) and y.startswith(q) for p, q in self._renamed):
            return DiffKind.RENAMING
        a, b = self._witnesses
        kind = likeness(_use(first, is_name, a, b), _use(second, is_name, b, a))
        is_same = kind in SAME_WORDS or (is_name and kind is DiffKind.DOUBTFUL)
        return DiffKind.DIRECTION_SPELLING if is_same else DiffKind.DIRECTION

    @cached_property
    def _cast(self) -> tuple[str, ...]:
        """How the names of the speakers begin."""
        names = {name_of(prefix) for w in self._witnesses for prefix in w.speakers.values()}
        return tuple(name[:SHORTEST_NAME] for name in names if len(name) >= SHORTEST_NAME)


def _use(form: Form, is_name: bool, witness: Witness, other: Witness) -> Use:
    """A word of a direction, whose neighbours tell nothing."""
    printed, word = form
    uses = witness.uses[word] + 1, other.uses[word]
    return Use((letters(printed),), (word,), ".", ".", is_name, witness.modern, *uses)
