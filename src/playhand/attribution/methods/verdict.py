"""The default method: a shrunken linear discriminant on common terms and rare words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playhand.attribution.crowd import crowd, sole_author
from playhand.attribution.methods.numerics import mean_root
from playhand.attribution.methods.protocol import Clue, Method, clues, leading
from playhand.attribution.methods.rare_words import RareWords, Vocabularies, rare_names
from playhand.attribution.methods.settings import ranged
from playhand.attribution.methods.summaries import FAMILIES, OFFSET, Summary, summaries, values_of
from playhand.core.arrays import Floats, Integers
from playhand.corpus.catalogue import catalogued
from playhand.corpus.corpus import Corpus, corpus_table
from playhand.features.source import Source, canons
from playhand.features.terms import PAUSE, WORDS, is_drama
from playhand.texts import Passage

WINDOW = 1000
BATCH = 32
LEAST_VARIANCE = 0.01
"""Added to the diagonal, so that a rare term cannot weigh too much."""
LEAST_RATIO, FEW_AUTHORS = 0.25, 4
"""Added to each term's variance ratio; and so is FEW_AUTHORS over the number of authors."""
WITHIN_PLAYS = 8.0
"""The weight of the way in which each play's parts differ most."""
LENGTH_POWER = 0.45
"""At 0.5 each centroid would have a length of 1. Less favours the small canons a little."""


@dataclass(frozen=True)
class Verdict(Method):
    description = "a shrunken linear discriminant on common words and word pairs, with rare words"
    families = FAMILIES

    words: int = ranged(3050, 2)
    pairs: int = ranged(3250, 0)
    segment: int = ranged(1000, 100, 5000)
    between_plays: float = ranged(3.0, 0, 1000)
    """The weight of the ways in which one author's plays differ from each other."""
    shrinkage: float = ranged(3.0, 0.01, 1000)
    editing: float = ranged(30.0, 0, 1000)
    """The weight of the way in which a modern edition differs from the Folio."""
    between_authors: float = ranged(0.3, 0, 1000)
    """The weight of the ways in which authors differ at large, such as date, so that a score
    follows what is one man's alone."""
    rare: float = ranged(0.55, 0, 10)
    """The weight of rare words."""

    def fit(self, corpus: Corpus) -> "VerdictModel":
        return self.fit_with_covariance(corpus)[0]

    def fit_with_covariance(self, corpus: Corpus) -> tuple["VerdictModel", "Covariance"]:
        """A model of the secure works against the crowd, and the covariance that it inverts.

        There are far fewer works than terms, so each direction is found as a sum of works.
        """
        names, authors = tuple(canons(corpus)), _with_crowd(corpus)
        works = summaries([work for canon in authors for work in canon], self.segment)
        design, count = Design(np.array([len(canon) for canon in authors])), len(works)
        columns, rates = self._terms(works, len(WORDS.names(corpus)))
        editing = self.editing**0.5 * _editing(corpus) if is_drama(corpus) else 0 * works[0].mean
        full = [*(work.mean for work in works), *(work.axis for work in works), editing]
        rows = np.fromiter((row[columns] for row in full), (np.float32, len(columns)), len(full))
        origin = design.origin @ rows[:count]
        rows[:count] -= origin
        within = np.take(sum(work.variance for work in works), columns) / count
        scale = np.sqrt(self.shrinkage * design.variances(rows[:count], within))
        rows /= scale
        words, width = sum(work.words for work in works), len(rare_names(corpus))
        rare = Vocabularies.of([work.rare for work in works], words, width, self.rare)
        gram = (rows @ rows.T).astype(float)
        gram[:count, :count] += rare.gram()
        weights = np.diag(np.append(np.full(2 * count, WITHIN_PLAYS / count), 1))
        weights[:count, :count] = design.scatter(self.between_plays, self.between_authors)
        covariance = Covariance(rows, scale, weights, np.eye(len(rows)) + weights @ gram)
        centroids = np.pad(design.offsets[: len(names)].T, ((0, count + 1), (0, 0)))
        duals = np.linalg.solve(covariance.system, centroids)
        duals /= (np.sum(centroids * (gram @ duals), axis=0) + 1e-12) ** LENGTH_POWER
        duals = duals.astype(np.float32)
        directions, rare_words = duals.T @ rows / scale, rare.weighed(duals[:count])
        model = VerdictModel(names, columns, origin, directions, rates, rare_words, self.segment)
        return model, covariance

    def _terms(self, works: list[Summary], split: int) -> tuple[Integers, Floats]:
        """The terms that are common in many plays, and their rates to two or three figures."""
        spread = np.asarray(sum(np.log1p(work.counts, dtype=np.float32) for work in works))
        words, pairs = leading(spread[:split], self.words), leading(spread[split:], self.pairs)
        columns = np.sort(np.concatenate([words, split + pairs]))
        shares = sum(work.counts / work.counted for work in works)
        rates = np.take(shares, columns).astype(np.float32) * 1000 / len(works)
        return columns, np.exp2(np.round(np.log2(rates) * 16) / 16)


@dataclass(frozen=True, eq=False)
class Design:
    """Sums of works, as rows of weights. Each author's works stand together."""

    sizes: Integers
    """The number of each author's works."""

    @cached_property
    def shares(self) -> Floats:
        """Each author's weight."""
        return np.asarray(np.sqrt(self.sizes) / np.sqrt(self.sizes).sum(), np.float32)

    @cached_property
    def centroids(self) -> Floats:
        return np.diag(1 / self.sizes).astype(np.float32).repeat(self.sizes, axis=1)

    @cached_property
    def origin(self) -> Floats:
        return self.shares @ self.centroids

    @cached_property
    def offsets(self) -> Floats:
        """Each author's centroid, less the origin."""
        return self.centroids - self.origin

    def scatter(self, between_plays: float, between_authors: float) -> Floats:
        """The weights of the works' outer products, in a sum of those two covariances."""
        plays = np.eye(self.sizes.sum()) - self.centroids.repeat(self.sizes, axis=0)
        authors = (self.offsets.T * self.shares) @ self.offsets
        shared = max(self.sizes[self.sizes > 1].sum(), 1)
        return np.asarray(between_plays / shared * plays + between_authors * authors)

    def variances(self, means: Floats, within: Floats) -> Floats:
        """Each term's variance about an author, raised for the terms in which authors differ least.

        `means` has a row for each work, less the origin.
        """
        squares, sizes = (self.centroids @ means) ** 2, self.sizes.astype(np.float32)
        plays = np.einsum("ij,ij->j", means, means) - sizes @ squares
        plays = np.maximum(plays, 0) / max(len(means) - len(sizes), 1)
        authors = self.shares @ squares - plays * (self.shares @ (1 / sizes))
        variances = within + plays + LEAST_VARIANCE
        ratios = np.maximum(authors, 0) / variances + LEAST_RATIO + FEW_AUTHORS / len(sizes)
        return np.asarray(variances * ratios.mean() / ratios)


@dataclass(frozen=True, eq=False)
class Covariance:
    """A diagonal plus the weighted outer products of some rows. It is never formed."""

    rows: Floats
    """Divided by the scale."""
    scale: Floats
    """The root of the diagonal."""
    weights: Floats
    system: Floats
    """The identity, plus the weights times the rows' Gram matrix."""

    def solve(self, targets: Floats) -> Floats:
        """Each target times the inverse, by Woodbury's identity."""
        scaled = targets / self.scale
        duals = np.linalg.solve(self.system, self.weights @ (self.rows @ scaled.T))
        return np.asarray((scaled - duals.T.astype(np.float32) @ self.rows) / self.scale)


@dataclass(frozen=True, eq=False)
class VerdictModel:
    authors: tuple[str, ...]
    columns: Integers
    origin: Floats
    directions: Floats
    rates: Floats
    rare: RareWords
    segment: int

    def score(self, source: Source, passages: Sequence[Passage]) -> Floats:
        batches = [passages[at : at + BATCH] for at in range(0, max(len(passages), 1), BATCH)]
        return np.vstack(
            [
                self.excess(source, batch) @ self.directions.T + self.rare.score(source, batch)
                for batch in batches
            ]
        )

    def explain(self, source: Source, passage: Passage, author: str, rival: str) -> list[Clue]:
        pair = [self.authors.index(author), self.authors.index(rival)]
        common = self.excess(source, [passage])[0]
        rare_counts, rare = self.rare.excess(source, passage)
        counts = source.count([passage], *FAMILIES).values[0, self.columns]
        weights = (
            common * np.subtract(*self.directions[pair]),
            rare * np.subtract(*self.rare.weights[:, pair].T),
        )
        found = clues(
            [*self._terms(source), *rare_names(source.corpus)],
            np.append(counts, rare_counts),
            np.append(*weights),
            np.append(common, rare) > 0,
        )
        # A word may count both by its rate and as a rare word.
        return [c for at, c in enumerate(found) if c.term not in (d.term for d in found[:at])]

    def _terms(self, source: Source) -> list[str]:
        names = [name for family in FAMILIES for name in family.names(source.corpus)]
        return [names[column] for column in self.columns.tolist()]

    def excess(self, source: Source, passages: Sequence[Passage]) -> Floats:
        """How far each term's value lies above that in a typical passage of the same length."""
        counts = source.count(passages, *FAMILIES)
        excess = np.take(counts.values, self.columns, axis=1)
        for words in np.unique(counts.words).tolist():
            rows, window = counts.words[:, 0] == words, max(words, WINDOW)
            padding, shift = self._allowance(words)
            excess[rows] = (
                np.sqrt(excess[rows] * (1000 / window) + padding) * (window / words) + shift
            )
        if not source.punctuated:
            excess[:, [PAUSE in term for term in self._terms(source)]] = 0
        return excess

    def _allowance(self, words: float) -> tuple[Floats, Floats]:
        """The padding and the shift of each term's value, in a passage of so many words.

        A short passage lacks most terms, whoever wrote it. So it is filled out to a WINDOW with
        typical words, and each value is moved to have the mean that it has in a training segment.
        """
        if words not in self._allowances:
            (rates, which), window = self._distinct_rates, max(words, WINDOW) / 1000
            padding = OFFSET + rates * (1 - words / 1000 / window)
            expected = mean_root(rates * words / 1000, padding * window) / window**0.5
            shift = (self._usual - expected * (1000 * window / words)).astype(np.float32)
            self._allowances[words] = padding[which], shift[which] - self.origin
        return self._allowances[words]

    @cached_property
    def _allowances(self) -> dict[float, tuple[Floats, Floats]]:
        return {}

    @cached_property
    def _distinct_rates(self) -> tuple[Floats, Integers]:
        return np.unique(self.rates, return_inverse=True)

    @cached_property
    def _usual(self) -> Floats:
        rates, size = self._distinct_rates[0], self.segment / 1000
        return np.asarray(mean_root(rates * size, np.array([OFFSET * size])) / size**0.5)


def _with_crowd(corpus: Corpus) -> list[list[Source]]:
    """The works of each author with a canon, and then of each outsider."""
    outsiders: dict[str, list[Source]] = {}
    for work in crowd(corpus):
        outsiders.setdefault(sole_author(work), []).append(Source(work.edition, corpus))
    return [*canons(corpus).values(), *outsiders.values()]


@corpus_table
def _editing(corpus: Corpus) -> Floats:
    """What editors do: the mean change from Folio to Folger, in plays outside the canons."""
    changes = []
    for work in catalogued().values():
        sources = {edition.siglum: Source(edition, corpus) for edition in work.editions}
        if work.disputed and {"f", "folger"} <= sources.keys():
            pair = sources["f"], sources["folger"]
            counts = (source.count([source.whole], *FAMILIES) for source in pair)
            folio, folger = (values_of(c.values[0] * 1000 / c.words[0]) for c in counts)
            changes.append(folger - folio)
    return np.asarray(np.mean(changes, axis=0))
