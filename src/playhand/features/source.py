"""A text to be counted, wherever its counts come from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from playhand.core.arrays import Floats, Integers
from playhand.corpus.catalogue import Edition
from playhand.corpus.corpus import Corpus
from playhand.corpus.passages import find_part
from playhand.features.tables import CountedText, Family
from playhand.features.tally import Cells, Events, Tally
from playhand.features.terms import WORDS, reference
from playhand.texts import Passage, Scene, Text


class Counts(NamedTuple):
    """A row for each passage and a column for each thing counted."""

    values: Floats
    words: Floats
    """The length of each passage, as a column."""

    def rates(self, columns: Integers) -> Floats:
        """How often some things occur in every 1,000 words."""
        return np.take(self.values, columns, axis=1) * (1000 / self.words)


@dataclass(frozen=True, eq=False)
class Source:
    """A Text, or an edition that is read only if its corpus's tables will not do."""

    origin: Text | Edition
    corpus: Corpus
    _events: dict[Family, Events] = field(default_factory=dict, repr=False)
    _tallies: dict[Family, Tally] = field(default_factory=dict, repr=False)

    @property
    def title(self) -> str:
        return self.origin.title

    @property
    def key(self) -> str:
        """Its key in the corpus's tables; empty for a Text."""
        return "" if isinstance(self.origin, Text) else self.origin.key

    @cached_property
    def text(self) -> Text:
        return self.origin if isinstance(self.origin, Text) else self.corpus.text(self.origin)

    @property
    def scenes(self) -> tuple[Scene, ...]:
        return self._outline.scenes

    @property
    def numbering(self) -> str:
        return self._outline.numbering

    @property
    def whole(self) -> Passage:
        return Passage("whole", ((0, self.scenes[-1].stop),))

    @cached_property
    def punctuated(self) -> bool:
        """False for a bare list of words."""
        if not isinstance(self.origin, Text):
            return True
        return sum(map(bool, self.text.spoken.mark)) >= 0.02 * len(self.text)

    def part(self, part: str | None) -> Passage:
        """The passage that some acts, scenes, lines or words name; with none, the whole."""
        if part is None:
            return self.whole
        return find_part(part, self.title, self.scenes, lambda: self.text.places)

    def segments(self, size: int, step: int | None = None) -> list[Passage]:
        """Passages of exactly `size` words: one after another, or one in every `step`."""
        starts = range(0, len(self.whole) - size + 1, step or size)
        return [
            Passage(f"words {start + 1}-{start + size}", ((start, start + size),))
            for start in starts
        ]

    def count(self, passages: Sequence[Passage], *families: Family) -> Counts:
        """The counts of some families, side by side. This is the one way to a method's features."""
        stores = (self._store(passages, family) for family in families)
        values = np.hstack([tally.count(passages, columns) for tally, columns in stores])
        words = np.array([len(passage) for passage in passages], np.float32).reshape(-1, 1)
        return Counts(values, words)

    def cells(self, passages: Sequence[Passage], family: Family) -> Cells:
        """The same counts in sparse form, for a family of which a passage has few."""
        tally, columns = self._store(passages, family)
        return tally.cells(passages, columns)

    def known(self, passages: Sequence[Passage]) -> Floats:
        """The share of each passage's words that are common in the corpus."""
        counts = self.count(passages, WORDS)
        return np.asarray(counts.values.sum(axis=1) / counts.words[:, 0])

    def events(self, family: Family) -> Events:
        if family not in self._events:
            self._events[family] = family.events(self.text)
        return self._events[family]

    def _store(self, passages: Sequence[Passage], family: Family) -> tuple[Tally, slice]:
        """A family's columns in the table, if its units make up the passages, or else by words."""
        table = family.table(self.corpus)
        if (stored := table.texts.get(self.key)) and stored.tally.covers(passages):
            return stored.tally, table.columns(family.name)
        names = table.names[family.name]
        if family not in self._tallies:
            cuts = range(len(self.text) + 1)
            self._tallies[family] = Tally.of([(self.events(family), names)], cuts)
        return self._tallies[family], slice(0, len(names))

    @property
    def _outline(self) -> CountedText | Text:
        """Whatever tells the scenes with least to load."""
        if "text" in vars(self) or not self.key:
            return self.text
        return reference(self.corpus).texts.get(self.key) or self.text


def canons(corpus: Corpus) -> dict[str, list[Source]]:
    """Each author's secure works."""
    return {
        author.name: [Source(work.edition, corpus) for work in author.canon]
        for author in corpus.secure_authors
    }
