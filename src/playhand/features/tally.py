"""Counting once per small unit, so that any larger passage is a sum."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from playhand.texts import Passage, Text

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The terms that are counted: single words, and then pairs such as `of the`."""

    words: tuple[str, ...]
    pairs: tuple[str, ...]

    @cached_property
    def terms(self) -> tuple[str, ...]:
        return self.words + self.pairs

    @cached_property
    def columns(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}


def pairs_of(words: Sequence[str]) -> Iterable[str]:
    return map(" ".join, pairwise(words))


@dataclass(frozen=True, eq=False)
class Tally:
    """Sparse counts for the units between `cuts`. A pair belongs where its first word does."""

    cuts: Integers
    offsets: Integers
    """Unit i has the entries from offsets[i] to offsets[i + 1]."""
    columns: Integers
    values: Integers

    @classmethod
    def of(cls, text: Text, cuts: Iterable[int], vocabulary: Vocabulary) -> "Tally":
        words = text.spoken.regular
        columns = np.array(
            [vocabulary.columns.get(term, -1) for term in (*words, *pairs_of(words))]
        )
        known = np.flatnonzero(columns >= 0)
        return cls.of_events(known % len(words), columns[known], {*cuts, len(words)})

    @classmethod
    def of_events(cls, places: Integers, columns: Integers, cuts: Iterable[int]) -> "Tally":
        """Count things that each stand at a spoken word. The last cut is the text's length."""
        edges, width = np.array(sorted({0, *cuts})), int(columns.max(initial=0)) + 1
        units = np.searchsorted(edges, places, "right") - 1
        cells, values = np.unique(units * width + columns, return_counts=True)
        return cls(
            edges, np.searchsorted(cells, np.arange(len(edges)) * width), cells % width, values
        )

    def covers(self, passages: Sequence[Passage]) -> bool:
        """Whether the passages are made of whole units."""
        edges = [edge for passage in passages for span in passage.spans for edge in span]
        return bool(np.array_equal(self.cuts[np.searchsorted(self.cuts, edges)], edges))

    def count(self, passages: Sequence[Passage], width: int) -> Floats:
        counts = np.zeros((len(passages), width), np.float32)
        for row, passage in zip(counts, passages, strict=True):
            for first, last in self.offsets[self.cuts.searchsorted(passage.spans)]:
                row += np.bincount(self.columns[first:last], self.values[first:last], width)
        return counts
