"""Every difference between two witnesses, in the order of the play."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from playhand.collation.alignment import Alignment, align, staged
from playhand.collation.directions import Directions
from playhand.collation.grouping import Grouping
from playhand.collation.kinds import SAME_WORDS, SUBSTANTIVE, DiffKind
from playhand.collation.punctuation import lineation, punctuation
from playhand.collation.speakers import Speakers
from playhand.collation.unpaired import with_unpaired
from playhand.collation.variant import PiecePair, Variant
from playhand.collation.witness import Witness
from playhand.core.cache import Key, cached
from playhand.language.illegible import is_damaged

WORTH_CACHING = 10_000
"""Words."""


@dataclass(frozen=True, eq=False)
class Comparison:
    """Two witnesses, with their words aligned and each difference found once."""

    alignment: Alignment
    variants: list[Variant]
    pairs: list[PiecePair]
    """The prefixes and directions that stand against each other."""

    @classmethod
    def of(cls, a: Witness, b: Witness) -> "Comparison":
        """The same comparison, mirrored, whichever witness is given first."""
        if b < a:
            return cls.of(b, a).flipped()
        alignment = align(a, b)
        mistagged = list(_mistagged(alignment))
        unspoken = (
            {p for v in mistagged for p in v.pieces[0]},
            {p for v in mistagged for p in v.pieces[1]},
        )
        speakers = Speakers(alignment, unspoken)
        directions = Directions(alignment, speakers.renamed, unspoken)
        wording = Grouping(alignment, speakers.pairs).variants
        accidentals = list(_accidentals(alignment, wording))
        variants = [*mistagged, *directions.variants, *speakers.variants, *wording]
        for side in (0, 1):
            unpaired = speakers.unpaired(side) + directions.unpaired(side)
            variants = with_unpaired(alignment, variants, side, sorted(unpaired))
        pairs = speakers.pairs + directions.pairs
        return cls(alignment, _in_order(variants + accidentals), pairs)

    def flipped(self) -> "Comparison":
        variants = _in_order([variant.flipped() for variant in self.variants])
        pairs = [PiecePair(y, x) for x, y in self.pairs]
        return Comparison(self.alignment.flipped(), variants, pairs)

    @property
    def witnesses(self) -> tuple[Witness, Witness]:
        return self.alignment.a, self.alignment.b

    @cached_property
    def owners(self) -> tuple[dict[int, int], dict[int, int]]:
        """For each piece of A and of B that differs in substance, its narrowest variant's index."""
        owners: tuple[dict[int, int], dict[int, int]] = {}, {}
        indices = [at for at, variant in enumerate(self.variants) if variant.kind in SUBSTANTIVE]
        for at in sorted(indices, key=lambda at: self.variants[at].kind is not DiffKind.MOVED):
            for side, pieces in enumerate(self.variants[at].pieces):
                owners[side].update(dict.fromkeys(pieces, at))
        return owners

    @cached_property
    def marked(self) -> set[int]:
        """The pieces of A that differ in any way, but for the division of lines."""
        return {p for v in self.variants if v.kind is not DiffKind.LINEATION for p in v.pieces[0]}

    @cached_property
    def lacunae(self) -> tuple[set[int], set[int]]:
        """The pieces of A whose counterparts in B are damaged or lost; and the same for B."""
        found: tuple[set[int], set[int]] = set(), set()
        for variant in self.variants:
            for side in (0, 1) if variant.kind is DiffKind.DAMAGE else ():
                if self.is_damaged(variant, 1 - side):
                    found[side].update(variant.pieces[side])
        return found

    def is_damaged(self, variant: Variant, side: int) -> bool:
        """Whether one side of some damage is the one that has suffered it."""
        witness, (start, stop) = self.witnesses[side], variant.run.span(side)
        text = "".join(witness.pieces.texts[piece] for piece in variant.pieces[side])
        return is_damaged(text) or bool(witness.unprinted_at(start, stop))

    def is_carried(self, piece: int) -> bool:
        """Whether a piece of B is in a speech that has some words of a distant move."""
        b = self.witnesses[1]
        return b.speeches[b.piece_words[piece]] in self._carrying

    @cached_property
    def _carrying(self) -> set[int]:
        moves = filter(self.is_distant, self.variants)
        return {self.witnesses[1].speeches[at] for move in moves for at in range(*move.run.span(1))}

    def is_distant(self, variant: Variant) -> bool:
        """Whether a variant is a move that is too long or far to be quoted as a transposition."""
        if variant.kind is not DiffKind.MOVED:
            return False
        return all(
            variant.extent(s, w) == variant.run.span(s) for s, w in enumerate(self.witnesses)
        )


def compared(a: Witness, b: Witness) -> Comparison:
    """The comparison of two witnesses, from the cache if they are whole plays."""
    if len(a) + len(b) < WORTH_CACHING:
        return Comparison.of(a, b)
    if b < a:
        return compared(b, a).flipped()
    runs, variants, pairs = _paired(Key((a, b), (a.digest, b.digest)))
    return Comparison(Alignment(a, b, *runs), variants, pairs)


@cached
def _paired(key: Key[tuple[Witness, Witness]]) -> tuple[Any, ...]:
    """A comparison's positions, without its texts."""
    found = Comparison.of(*key.value)
    runs = found.alignment.runs, found.alignment.moves, found.alignment.carried
    return runs, found.variants, found.pairs


def _in_order(variants: list[Variant]) -> list[Variant]:
    """By their places in A. Directions come before a prefix, and a prefix before its words."""

    def place(variant: Variant) -> tuple[int, int, int, int]:
        run, (in_a, in_b) = variant
        return run.a0, run.b0, in_b[0] if in_b else -1, in_a[0] if in_a else -1

    return sorted(variants, key=place)


def _mistagged(alignment: Alignment) -> Iterator[Variant]:
    """The words that are spoken in one witness, and a direction or prefix in the other."""
    a, b = alignment.a, alignment.b
    taken: set[tuple[bool, int]] = set()
    for run in alignment.runs:
        if run.kind in (DiffKind.TAGGING, DiffKind.DIRECTION):
            in_a, in_b = Variant.of_words(run, a, b).pieces
            pieces = [piece for piece in staged(a, b, run) if (bool(in_a), piece) not in taken]
            taken.update((bool(in_a), piece) for piece in pieces)
            yield Variant(run, (in_a or pieces, in_b or pieces))


def _accidentals(alignment: Alignment, wording: list[Variant]) -> Iterator[Variant]:
    """The lesser differences, but for those of shared words that a variant has taken in."""
    a, b = alignment.a, alignment.b
    taken = bytearray(len(a) + 1)
    for variant in wording:
        start, stop = variant.extent(0, a)
        is_carried = variant.kind is DiffKind.MOVED and (start, stop) == variant.run.span(0)
        if not is_carried and max(map(len, variant.pieces)) > 1:
            taken[start:stop] = b"\1" * (stop - start)
    words = [run for run in alignment.all_runs if run.kind in SAME_WORDS]
    for run in (*words, *punctuation(alignment)):
        if run.kind is not DiffKind.SAME and not taken[run.a0]:
            yield Variant.of_words(run, a, b)
    yield from (Variant.of_words(run, a, b) for run in lineation(alignment))
