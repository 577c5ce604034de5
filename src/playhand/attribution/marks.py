"""The evidence of a passage, as marks on its words."""

from collections.abc import Iterator
from dataclasses import dataclass

from playhand.attribution.calibration.judging import Finding
from playhand.attribution.methods.protocol import Method
from playhand.attribution.studies.parallels import Parallel, RareParallels
from playhand.attribution.subject import Subject
from playhand.features.markers import built_in
from playhand.features.source import Source
from playhand.indexing.sharded import ShardedIndex
from playhand.indexing.words import WordIndex
from playhand.metre.measures import Measures
from playhand.metre.scansion import scan
from playhand.texts import Passage, Text

SHORTEST_PARALLEL = 4
TOO_COMMON = {"Pronouns", "Function words", "you"}
"""The groups and markers that would be on every line."""
MarkedSpan = tuple[str, int, int, str]


@dataclass(frozen=True)
class Mark:
    kind: str
    start: int
    stop: int
    note: str
    ref: str
    text: str


def telling_words(method: Method, source: Source, unit: Finding) -> Iterator[MarkedSpan]:
    for clue in unit.clues if unit.outcome.points else ():
        for start, stop in method.spans(source, clue.term) if clue.frequent else ():
            yield "telling", start, stop, f"{clue.term}: favours {unit.best} over {unit.runner_up}"


def habits_in(text: Text) -> Iterator[MarkedSpan]:
    index, verse = WordIndex.of([text]), Measures(text, scan(text))
    for marker in built_in():
        if not {marker.group, marker.name} & TOO_COMMON:
            for start, stop in zip(*(ends.tolist() for ends in marker.found(index)), strict=True):
                yield "marker", start, stop, f"{marker.name} ({marker.group})"
    for last in verse.last[verse.feminine].tolist():
        yield "feminine", last, last + 1, "feminine ending"


def long_parallels(subject: Subject, passage: Passage) -> Iterator[Parallel]:
    sharded = ShardedIndex.of(subject.source.corpus, "all")
    for found in RareParallels(subject, passage, sharded, set(sharded.volumes)).quoted():
        if found.stop - found.start >= SHORTEST_PARALLEL:
            yield found
