"""Every method's opinion of each unit, with the lines behind it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from playhand.attribution.judging import Outcome
from playhand.attribution.methods import METHODS, find_method
from playhand.attribution.networks import Networks
from playhand.attribution.protocol import Clue, Method
from playhand.corpus.catalogue import is_regular
from playhand.features.habits import MARKERS, VERSE
from playhand.features.source import Source
from playhand.features.tally import places_of, terms_in
from playhand.tasks.candidates import Field
from playhand.tasks.findings import Finding, findings
from playhand.texts import Passage, Text

CLUES_QUOTED, LINES_QUOTED = 6, 2


@dataclass(frozen=True)
class Quoted:
    term: str
    ref: str
    text: str


@dataclass(frozen=True)
class Opinion:
    ref: str
    method: str
    best: str | None
    """None if the method has nothing to go on."""
    author: str | None
    outcome: Outcome
    probability: float | None
    runner_up: str | None
    accuracy: float | None
    dissents: bool
    """Whether its nearest candidate is not that of the main method."""
    clues: list[Clue]
    lines: list[Quoted]


def opinions(
    source: Source, passages: Sequence[Passage], field: Field, main: tuple[str, Method]
) -> list[Opinion]:
    """Unit by unit, and the main method first."""
    usable = (name for name in METHODS if is_regular() or name not in ("markers", "verse"))
    methods = dict([main]) | {name: find_method(name) for name in usable if name != main[0]}
    found = {name: findings(method, source, passages, field) for name, method in methods.items()}
    finder = ClueFinder(source.text)
    return [
        _opinion(
            name, own[at], found[main[0]][at], list(finder.quoted(name, own[at].clues, passage))
        )
        for at, passage in enumerate(passages)
        for name, own in found.items()
    ]


def _opinion(method: str, own: Finding, main: Finding, lines: list[Quoted]) -> Opinion:
    if not own.clues:
        return Opinion(own.ref, method, None, None, own.outcome, None, None, None, False, [], [])
    return Opinion(
        *(own.ref, method, own.best, own.author, own.outcome),
        *(round(own.probabilities[own.best], 4), own.runner_up, own.accuracy),
        dissents=bool(main.clues) and own.best != main.best,
        clues=own.clues,
        lines=lines,
    )


@dataclass(frozen=True)
class ClueFinder:
    """Where the terms of each method's clues stand in a text."""

    text: Text

    def quoted(self, method: str, clues: list[Clue], passage: Passage) -> Iterator[Quoted]:
        for clue in [clue for clue in clues if clue.frequent and clue.count][:CLUES_QUOTED]:
            inside = (at for at in self.places(method, clue.term) if passage.within("", at, at + 1))
            lines = {self.text.refs[at]: at for at in inside}
            for ref in list(lines)[:LINES_QUOTED]:
                yield Quoted(clue.term, ref, self.text.around(lines[ref]))

    def places(self, method: str, term: str) -> Sequence[int]:
        words = self.text.spoken.regular
        if method in ("markers", "verse"):
            return self._habits.get(term, [])
        if method == "networks":
            first, second = term.split(" … ")
            window = Networks().window
            return [at for at in self._terms[first] if second in words[at + 1 : at + 1 + window]]
        if method == "phrases":
            phrase = tuple(term.split())
            return [at for at in self._terms[phrase[0]] if words[at : at + len(phrase)] == phrase]
        return self._terms[term]

    @cached_property
    def _terms(self) -> dict[str, list[int]]:
        (paused, terms), found = terms_in(self.text), defaultdict(list)
        places = places_of(paused, len(self.text))
        for place, term in zip(places.tolist(), terms, strict=True):
            found[term].append(place)
        return found

    @cached_property
    def _habits(self) -> dict[str, list[int]]:
        return {
            name: places.tolist()
            for family in (MARKERS, VERSE)
            for name, places in zip(family.names(), family.places(self.text), strict=True)
        }
