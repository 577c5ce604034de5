"""Every difference between two witnesses, in the order of the play."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from playhand.collation import asides, pointing
from playhand.collation.alignment import Alignment, Run, align, staged
from playhand.collation.asides import Pair
from playhand.collation.changes import SUBSTANTIVE, Change
from playhand.collation.speakers import Turn, turns
from playhand.collation.witness import Witness
from playhand.texts import Kind


@dataclass(frozen=True)
class Reading:
    witness: str
    ref: str
    start: int
    stop: int
    text: str


@dataclass(frozen=True)
class Difference:
    kind: Change
    substantive: bool
    a: Reading | None
    b: Reading | None


Placed = tuple[tuple[int, int], Difference]
"""A difference, after the places in A and in B by which it is put in order."""


@dataclass(frozen=True)
class Comparison:
    """Two witnesses, with their words, speakers, prefixes and directions paired."""

    alignment: Alignment
    turns: list[Turn]
    prefixes: list[Pair]
    directions: list[Pair]

    @classmethod
    def of(cls, a: Witness, b: Witness) -> "Comparison":
        """The same comparison, mirrored, whichever witness is given first."""
        if b < a:
            return cls.of(b, a).flipped()
        alignment = align(a, b)
        shared = turns(alignment)
        return cls(
            alignment,
            shared,
            asides.prefixes(alignment, shared),
            asides.directions(alignment, shared),
        )

    def flipped(self) -> "Comparison":
        return Comparison(
            self.alignment.flipped(),
            [Turn(run.flipped(), b, a) for run, a, b in self.turns],
            [Pair(change, b, a) for change, a, b in self.prefixes],
            [Pair(change, b, a) for change, a, b in self.directions],
        )

    @property
    def witnesses(self) -> tuple[Witness, Witness]:
        return self.alignment.a, self.alignment.b

    def both_have(self, kind: Kind) -> bool:
        """A file of spoken lines alone has no prefixes or directions, and they are not missed."""
        return all(kind in w.pieces.kinds for w in self.witnesses)

    @cached_property
    def differences(self) -> list[Difference]:
        found = [*self._of_directions(), *self._of_speakers(), *self._of_words()]
        return [difference for _, difference in sorted(found, key=lambda placed: placed[0])]

    def _of_words(self) -> Iterator[Placed]:
        alignment = self.alignment
        a, b = alignment.a, alignment.b
        between = *pointing.punctuation(alignment), *pointing.lineation(alignment)
        quoters = {Change.PUNCTUATION: _pointed, Change.LINEATION: _lined}
        for run in (*alignment.moves, *alignment.all_runs, *between):
            if run.change not in (Change.SAME, Change.DIRECTION):
                quote = quoters.get(run.change, Witness.quoted)
                yield self._spoken(run, quote(a, run.a0, run.a1), quote(b, run.b0, run.b1))

    def _of_speakers(self) -> Iterator[Placed]:
        for run, first, second in self.turns:
            if run.change is not Change.SAME:
                yield self._spoken(run, first, second)

    def _spoken(self, run: Run, first: str, second: str) -> Placed:
        change, a0, a1, b0, b1 = run
        a, b = self.alignment.a, self.alignment.b
        return (a0, b0), Difference(
            change,
            change in SUBSTANTIVE,
            Reading(a.siglum, a.text.refs[a0], a0, a1, first) if a0 < a1 else None,
            Reading(b.siglum, b.text.refs[b0], b0, b1, second) if b0 < b1 else None,
        )

    def _of_directions(self) -> Iterator[Placed]:
        """A direction within a passage that one witness lacks is part of that difference."""
        alignment = self.alignment
        a, b = alignment.a, alignment.b
        for change, x, y in self.directions:
            if change is not Change.SAME:
                first, second = _direction(a, x), _direction(b, y)
                difference = Difference(change, change in SUBSTANTIVE, first, second)
                yield (first.start, second.start), difference
        yield from map(self._of_staged, self._staged.items())
        if self.both_have(Kind.DIRECTION):
            for reading, place in self._unpaired(0):
                yield (reading.start, place), Difference(Change.DIRECTION, True, reading, None)
            for reading, place in self._unpaired(1):
                yield (place, reading.start), Difference(Change.DIRECTION, True, None, reading)

    @cached_property
    def _staged(self) -> dict[Run, list[int]]:
        runs = (run for run in self.alignment.runs if run.change is Change.DIRECTION)
        return {run: staged(*self.witnesses, run) for run in runs}

    def _of_staged(self, item: tuple[Run, list[int]]) -> Placed:
        """Words that are spoken in one witness, and a direction in the other."""
        (run, pieces), (a, b) = item, self.witnesses
        place, spoken = self._spoken(run, a.quoted(run.a0, run.a1), b.quoted(run.b0, run.b1))
        readings = [_direction(b if spoken.a else a, piece) for piece in pieces]
        direction = replace(readings[0], text=" ".join(reading.text for reading in readings))
        return place, replace(spoken, a=spoken.a or direction, b=spoken.b or direction)

    def _unpaired(self, side: int) -> Iterator[tuple[Reading, int]]:
        """The directions that only one side has, each with the place where the other lacks it."""
        alignment, witness = self.alignment, self.witnesses[side]
        paired = {pair[1 + side] for pair in self.directions}
        paired |= {
            p for run, own in self._staged.items() if not len(range(*run.span(side))) for p in own
        }
        alone = (Change.ONLY_A, Change.ONLY_B)[side]
        cuts = (run.span(side) for run in alignment.all_runs if run.change is alone)
        within = {place for start, stop in cuts for place in range(start + 1, stop)}
        for piece in witness.asides(Kind.DIRECTION):
            if piece not in paired and (reading := _direction(witness, piece)).start not in within:
                yield reading, alignment.counterpart(side, reading.start)


def _direction(witness: Witness, piece: int) -> Reading:
    place, text = witness.pieces.words_before[piece], witness.pieces.texts[piece].strip()
    return Reading(witness.siglum, witness.piece_refs[piece], place, place, text)


def _pointed(witness: Witness, start: int, stop: int) -> str:
    return "".join(witness.pointed[start:stop]).replace("\n", " ").strip()


def _lined(witness: Witness, start: int, stop: int) -> str:
    """Some words with a slash at the end of each line of verse."""
    lines = (witness.text.lines[line] for line in witness.text.spoken.line[start:stop])
    return "".join(
        word.replace("\n", " / " if line.kind is Kind.VERSE else " ")
        for word, line in zip(witness.pointed[start:stop], lines, strict=True)
    ).strip(" /")
