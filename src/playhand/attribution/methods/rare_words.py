"""The verdict's second kind of evidence: which rare words a passage has."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playhand.core.arrays import Flags, Floats, Integers
from playhand.corpus.corpus import Corpus
from playhand.features.source import Source
from playhand.features.tally import Cells
from playhand.features.terms import RARE_WORDS, WORDS
from playhand.texts import Passage

COMMONEST = 1000
"""So many words are too common for their mere presence to tell."""
RARITY = 0.35
"""A word weighs as this power of the inverse of the number of plays that have it."""
SHORT, GAIN = 500, 2.4
"""A passage's rare words are scaled up to GAIN times a play's length. They follow its subject, so
they count for less in passages longer than SHORT."""
STRIP = 1024


@dataclass(frozen=True, eq=False)
class Vocabularies:
    """The rare words of the training works."""

    has: Flags
    """A row for each work and a column for each word."""
    rarity: Floats
    scales: Floats
    """What brings each work's row of rarities to the average length."""
    rates: Floats
    words: float
    """In an average work."""

    @classmethod
    def of(cls, uses: Sequence[Integers], words: int, width: int, weight: float) -> "Vocabularies":
        """From the columns of each work's rare words, and the length of all the works."""
        has = np.zeros((len(uses), width), bool)
        for row, columns in zip(has, uses, strict=True):
            row[columns] = True
        spread = has.sum(axis=0, dtype=np.uint32).astype(np.float32)
        rarity = weight * (spread + 1) ** -RARITY * (spread > 1)
        lengths = np.array([np.linalg.norm(rarity[row]) for row in has]) + 1e-9
        rates = np.bincount(np.concatenate(uses), minlength=width) / words
        return cls(has, rarity, lengths.mean() / lengths, rates, words / len(uses))

    def gram(self) -> Floats:
        """The product of every two works' rows."""
        products = sum(strip @ strip.T for strip in self._strips())
        return np.asarray(products * np.outer(self.scales, self.scales))

    def weighed(self, duals: Floats) -> "RareWords":
        """The words' weights, given each work's weight for each author."""
        scaled = duals.T * self.scales
        weights = (np.hstack([scaled @ strip for strip in self._strips()]) * self.rarity).T
        return RareWords(weights.astype(np.float16), self.rates.astype(np.float32), self.words)

    def _strips(self) -> Iterator[Floats]:
        """The rows of rarities, a few columns at a time, since they are large."""
        for at in range(0, max(len(self.rarity), 1), STRIP):
            yield self.has[:, at : at + STRIP] * self.rarity[at : at + STRIP]


@dataclass(frozen=True, eq=False)
class RareWords:
    weights: Floats
    """A row for each word and a column for each author."""
    rates: Floats
    words: float
    """In an average training work."""

    def score(self, source: Source, passages: Sequence[Passage]) -> Floats:
        """The weights of the words that each passage has, less what chance would give it."""
        rows, columns, _ = rare_cells(source, passages)
        cells = np.sort(rows * len(self.rates) + columns)
        rows, columns = np.divmod(cells[np.diff(cells, prepend=-1) > 0], len(self.rates))
        edges = rows.searchsorted(np.arange(len(passages) + 1))
        scores = np.zeros((len(passages), self.weights.shape[1]), np.float32)
        for at, passage in enumerate(passages):
            found = self._weights[:, columns[edges[at] : edges[at + 1]]].sum(axis=1)
            scores[at] = (found - self._by_chance(len(passage))) * self._scale(len(passage))
        return scores

    def excess(self, source: Source, passage: Passage) -> tuple[Floats, Floats]:
        """A passage's count of each word, and what its score multiplies the word's weight by."""
        _, columns, uses = rare_cells(source, [passage])
        counts = np.bincount(columns, uses, len(self.rates))
        excess = np.minimum(counts, 1) + np.expm1(-len(passage) * self.rates)
        return np.asarray(counts, float), excess * self._scale(len(passage))

    def _scale(self, words: int) -> float:
        return float(GAIN * self.words / words / max(words / SHORT, 1) ** 0.5)

    def _by_chance(self, words: int) -> Floats:
        if words not in self._chance_scores:
            self._chance_scores[words] = self._weights @ -np.expm1(-words * self.rates)
        return self._chance_scores[words]

    @cached_property
    def _chance_scores(self) -> dict[int, Floats]:
        return {}

    @cached_property
    def _weights(self) -> Floats:
        return self.weights.T.astype(np.float32)


def rare_cells(source: Source, passages: Sequence[Passage]) -> Cells:
    """The counts of all but the commonest words, in the columns of `rare_names`."""
    common, rare = (source.cells(passages, family) for family in (WORDS, RARE_WORDS))
    first, kept = len(WORDS.names(source.corpus)[COMMONEST:]), common.columns >= COMMONEST
    return Cells(
        np.concatenate([common.rows[kept], rare.rows]),
        np.concatenate([common.columns[kept] - COMMONEST, rare.columns + first]),
        np.concatenate([common.values[kept], rare.values]),
    )


def rare_names(corpus: Corpus) -> list[str]:
    return [*WORDS.names(corpus)[COMMONEST:], *RARE_WORDS.names(corpus)]
