"""How often a method is right on held-out works, and how far that figure can be trusted."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playhand.attribution.calibration.calibrator import Calibrator
from playhand.attribution.methods.protocol import Method
from playhand.attribution.trials import Trials, trials_at, tried_folds
from playhand.core.arrays import Flags, Floats, Integers
from playhand.core.cache import cached
from playhand.corpus.corpus import Corpus

RESAMPLES = 4000


class Estimate(NamedTuple):
    """A share and its 95% interval."""

    value: float
    low: float
    high: float


class Accuracy(NamedTuple):
    right: Estimate
    mean_per_author: Estimate
    by_author: dict[int, Estimate]


class Verdicts(NamedTuple):
    """For each passage: the likeliest candidate, his probability, and whether he is named."""

    likeliest: Integers
    probability: Floats
    named: Flags


def accuracy(trials: Trials, candidates: Sequence[int], seed: int) -> Accuracy:
    """The shares right. Their intervals resample works, since a work's passages err together."""
    generator = np.random.default_rng(seed)
    right = np.bincount(trials.work, trials.right(candidates))
    total = np.bincount(trials.work)
    authors = np.unique(trials.truth).tolist()
    draws = []
    for author in authors:
        works = np.unique(trials.work[trials.truth == author])
        draws.append(np.vstack([works, generator.choice(works, (RESAMPLES, len(works)))]))
    hits, tries = (np.array([n[draw].sum(axis=1) for draw in draws]) for n in (right, total))
    return Accuracy(
        right=_estimate(hits.sum(axis=0) / tries.sum(axis=0)),
        mean_per_author=_estimate((hits / tries).mean(axis=0)),
        by_author=dict(zip(authors, map(_estimate, hits / tries), strict=True)),
    )


@cached
def held_out_verdicts(
    method: Method, corpus: Corpus, size: int, candidates: Sequence[int]
) -> Verdicts:
    """The verdict on every passage of the trials, each calibrated without its fold."""
    trials = trials_at(method, corpus, size)
    mask = np.isin(range(trials.scores.shape[1]), candidates)
    chances = np.full((len(trials.work), len(mask) + 1), 1 / (len(mask) + 1))
    named = np.zeros(len(chances), bool)
    for rows, calibrator in held_out_calibrators(trials, corpus, size):
        chances[rows] = calibrator.chances(trials.scores[rows], size, mask)
        named[rows] = calibrator.names(chances[rows], size, mask)
    probability = chances[:, candidates].max(axis=1)
    likeliest = np.array(candidates)[chances[:, candidates].argmax(axis=1)]
    return Verdicts(likeliest, probability, named)


def held_out_calibrators(
    trials: Trials, corpus: Corpus, size: int
) -> Iterator[tuple[Flags, Calibrator]]:
    """Each fold's passages, with a calibrator from the other folds if those are enough for one."""
    folds = tried_folds(corpus)[trials.work]
    for fold in np.unique(folds):
        if (rest := trials.where(folds != fold)).testable:
            yield folds == fold, Calibrator.fit({size: rest}, corpus)


def _estimate(shares: NDArray[np.float64]) -> Estimate:
    """An estimate from the real share, which is first, and the resampled ones."""
    low, high = np.quantile(shares[1:], [0.025, 0.975])
    return Estimate(*(round(float(share), 4) for share in (shares[0], low, high)))
