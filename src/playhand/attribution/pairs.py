"""How alike two passages are, and trials of that on pairs whose authors are known."""

import zlib
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import partial

import numpy as np

from playhand.attribution.crowd import sole_author
from playhand.attribution.methods.verdict import Covariance, Verdict, VerdictModel
from playhand.attribution.trials import tried_folds, tried_works
from playhand.core.arrays import Floats
from playhand.core.cache import cached
from playhand.core.progress import track
from playhand.core.workers import in_parallel
from playhand.corpus.catalogue import Work
from playhand.corpus.corpus import Corpus
from playhand.corpus.families import families
from playhand.features.source import Source
from playhand.texts import Passage

LENGTHS = (500, 1000, 2000, 4000, 8000)
ROUNDS = 3
LIKE_DATE = 5
"""The most years between the two plays of a pair."""
MOST_PAIRS = 1500
"""Of each kind and length, in a round."""

Pieces = Sequence[tuple[Source, Sequence[Passage]]]


class Pair(IntEnum):
    TWO_AUTHORS = 0
    ONE_AUTHOR = 1
    ONE_PLAY = 2


def likeness(model: VerdictModel, covariance: Covariance, pieces: Pieces) -> Floats:
    """Two cosines for every two passages: of their cubed scores, and of their whitened terms.

    The first follows the few authors who stand out, and so tells most of those whom the model
    knows. The second tells most of the others.
    """
    scores = np.vstack([model.score(source, passages) for source, passages in pieces])
    terms = np.vstack([model.excess(source, passages) for source, passages in pieces])
    peaks = (scores - scores.mean(axis=1, keepdims=True)) ** 3
    products = np.stack([peaks @ peaks.T, terms @ covariance.solve(terms).T], axis=-1)
    lengths = np.sqrt(np.einsum("iik->ik", products)) + 1e-9
    return np.asarray(products / lengths[:, None] / lengths)


@cached
def pair_trials(corpus: Corpus) -> Floats:
    """A row for each pair: its length, its Pair, whether the model knew its first author, and
    its likeness."""
    turns = list(rounds(corpus))
    found = in_parallel(partial(_round_pairs, corpus), turns, threads=True)
    return np.vstack([np.zeros((0, 5)), *track(found, "Testing pairs of passages", len(turns))])


def rounds(corpus: Corpus) -> Iterator[list[Work]]:
    """The works to be held out together and paired: first by fold, and then by author."""
    works = tried_works(corpus)
    authors = np.array([zlib.crc32(sole_author(work).encode()) for work in works])
    for groups in (tried_folds(corpus), authors):
        for turn in range(ROUNDS):
            yield [w for w, group in zip(works, groups, strict=True) if group % ROUNDS == turn]


def paired(corpus: Corpus, works: list[Work], size: int) -> tuple[Pieces, list[list[int]]]:
    """Two passages of each work; and a sample of their pairs, as two numbers and a Pair."""
    sources = [Source(work.edition, corpus) for work in works]
    pieces = [(s, s.segments(size)[:: max(len(s.whole) // size // 2, 1)][:2]) for s in sources]
    each = [work for work, (_, passages) in zip(works, pieces, strict=True) for _ in passages]
    first, second = np.triu_indices(len(each), 1)

    def same(values: list[str]) -> Floats:
        return np.asarray(np.array(values)[first] == np.array(values)[second])

    dates, family = np.array([work.date for work in each]), families(corpus)
    near = (abs(dates[first] - dates[second]) <= LIKE_DATE) | (dates[first] * dates[second] == 0)
    one_play = same([work.id for work in each])
    kinds = np.where(one_play, Pair.ONE_PLAY, same(list(map(sole_author, each))))
    usable = near & (one_play == same([family[work.id] for work in each]))
    chance, rows = np.random.default_rng(0), np.column_stack([first, second, kinds])
    samples = (chance.permutation(rows[usable & (kinds == kind)])[:MOST_PAIRS] for kind in Pair)
    return pieces, np.vstack(list(samples)).tolist()


def _round_pairs(corpus: Corpus, works: list[Work]) -> Floats:
    training, rows = corpus.without(works), []
    if works and len(training.secure_authors) > 1:
        model, covariance = Verdict().fit_with_covariance(training)
        for size in LENGTHS:
            pieces, pairs = paired(corpus, works, size)
            cosines = likeness(model, covariance, pieces)
            known = [
                work.canon in model.authors
                for work, (_, passages) in zip(works, pieces, strict=True)
                for _ in passages
            ]
            rows += [[size, kind, known[a], *cosines[a, b]] for a, b, kind in pairs]
    return np.array(rows, float).reshape(-1, 5)
