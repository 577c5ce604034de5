"""The default method: a shrunken linear discriminant on common words and word pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playhand.attribution.numerics import drift, solve_ridge
from playhand.attribution.protocol import Canons, Clue, clues, leading, segment_counts
from playhand.attribution.settings import check
from playhand.features.source import Counts, Source
from playhand.features.tally import Floats, Integers
from playhand.texts import Passage

OFFSET = 3 / 8


@dataclass(frozen=True)
class Verdict:
    words: int = 2500
    pairs: int = 1500
    segment: int = 2000
    between_plays: float = 3.0
    """The extra weight of the ways in which one author's plays differ from each other."""
    shrinkage: float = 3.0

    def __post_init__(self) -> None:
        check(
            self,
            words=(2, None),
            pairs=(0, None),
            segment=(100, 5000),
            between_plays=(0, 1000),
            shrinkage=(0.01, 1000),
        )

    def fit(self, canons: Canons) -> "VerdictModel":
        counts = list(segment_counts(canons, self.segment).values())
        works = [work for canon in counts for work in canon]
        columns = self._columns(works)
        values = [[_values(work, columns) for work in canon] for canon in counts]
        means = [np.array([work.mean(axis=0) for work in canon]) for canon in values]
        centroids = np.array([canon.mean(axis=0) for canon in means])
        origin = np.average(centroids, 0, np.sqrt([len(canon) for canon in means], dtype="f4"))
        segments = [np.vstack(canon) - mean for canon, mean in zip(values, centroids, strict=True)]
        plays = [canon - mean for canon, mean in zip(means, centroids, strict=True)]
        directions = self._whitened(centroids - origin, np.vstack(segments), np.vstack(plays))
        rates = np.mean([work.rates(columns).mean(axis=0) for work in works], axis=0)
        return VerdictModel(tuple(canons), columns, origin, directions, rates, self.segment)

    def _columns(self, works: list[Counts]) -> Integers:
        """The terms that are common in many plays, which keeps out names and topics."""
        spread = np.sum([np.log1p(work.terms.sum(axis=0)) for work in works], axis=0)
        split = len(works[0].vocabulary.words)
        words, pairs = leading(spread[:split], self.words), leading(spread[split:], self.pairs)
        return np.sort(np.concatenate([words, split + pairs]))

    def _whitened(self, offsets: Floats, segments: Floats, plays: Floats) -> Floats:
        """Each author's offset times the inverse covariance, scaled to unit whitened length.

        The covariance is that of segments about their author, plus `between_plays` times that of
        whole plays, plus `shrinkage` times the diagonal. It is never formed.
        """
        scale = np.sqrt(self.shrinkage * np.mean(segments**2, axis=0) + 1e-6)
        segments *= len(segments) ** -0.5
        rows = np.vstack([segments, plays * (self.between_plays / len(plays)) ** 0.5])
        rows /= scale
        solved = solve_ridge(rows, offsets / scale) / scale
        return np.asarray(solved / np.sqrt(np.sum(solved * offsets, axis=1, keepdims=True)))


@dataclass(frozen=True, eq=False)
class VerdictModel:
    authors: tuple[str, ...]
    columns: Integers
    origin: Floats
    directions: Floats
    rates: Floats
    segment: int

    def score(self, source: Source, passages: Sequence[Passage]) -> Floats:
        return self._excess(source.count(passages)) @ self.directions.T

    def explain(self, source: Source, passage: Passage, author: str, rival: str) -> list[Clue]:
        counts = source.count([passage])
        excess = self._excess(counts)[0]
        mine, theirs = self.directions[[self.authors.index(author), self.authors.index(rival)]]
        return clues(counts, self.columns, excess * (mine - theirs), excess > 0)

    def _excess(self, counts: Counts) -> Floats:
        """How far each value lies above that of a typical passage of the same length."""
        excess = _values(counts, self.columns) - self.origin
        for row, words in zip(excess, counts.words.ravel().tolist(), strict=True):
            if words not in self._drifts:
                self._drifts[words] = drift(self.rates, self.segment, words, OFFSET)
            row -= self._drifts[words]
        return excess

    @cached_property
    def _drifts(self) -> dict[float, Floats]:
        return {}


def _values(counts: Counts, columns: Integers) -> Floats:
    """Anscombe's square root, which gives rare and common terms a like variance."""
    return np.asarray(np.sqrt(counts.rates(columns) + OFFSET))
