"""A method's scores as probabilities, at any length, from its held-out trials."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from playhand.attribution.calibration.open_set import Calibration, answers_of, posterior, prior_of
from playhand.attribution.candidates import writing_near
from playhand.attribution.crowd import sole_author
from playhand.attribution.methods.protocol import Method
from playhand.attribution.prepared import ladder
from playhand.attribution.trials import OUTSIDER, Trials, tried_works
from playhand.core.arrays import Flags, Floats, Integers
from playhand.core.cache import cached
from playhand.core.errors import RequestError
from playhand.corpus.catalogue import Work
from playhand.corpus.corpus import Corpus

THRESHOLDS = {2000: 0.8, 4000: 0.7}
"""The probability at which an author is named, in up to so many words and from so many. At those
lengths it lets through about one in twenty of the outsiders' passages."""
FEWEST_OUTSIDERS = 5
"""From fewer, nothing can be learned of how often an outsider passes for a candidate."""
MOST_PASSAGES = 2500
"""Of each length. More would cost time, and not change three coefficients."""
COVERAGE, MISSES = 0.95, 0.025
"""A set of answers should hold the true one 95 times in 100. It is widened until it misses only
so many of the trials, since those are also what it was fitted to."""
LIKE_DATE = 6
UNTESTABLE = (
    "This corpus is too small to test a verdict on. Two of its authors need two different works "
    "each, besides this text. `playhand delta` gives distances without a verdict."
)


class Record(NamedTuple):
    """How the trials of one length fared."""

    dates: Integers
    weights: Floats
    ahead: Floats
    """The probability of the answers that were put before the true one."""


@dataclass(frozen=True, eq=False)
class Calibrator:
    by_length: dict[int, Calibration]
    records: dict[int, Record]
    open_set: bool
    """Whether outsiders were tried. If not, it is taken that a known author wrote the passage."""
    doubt: float
    """The weight that the prior keeps, since n works cannot show odds much better than n to 1."""

    @classmethod
    def fit(cls, by_length: Mapping[int, Trials], corpus: Corpus) -> "Calibrator":
        testable = {size: trials for size, trials in by_length.items() if trials.testable}
        if not testable:
            raise RequestError(UNTESTABLE)
        works, shortest = tried_works(corpus), testable[min(testable)]
        writers = np.unique(list(map(sole_author, works)), return_inverse=True)[1]
        outsiders = np.unique(writers[shortest.work[shortest.truth == OUTSIDER]])
        open_set = len(outsiders) >= FEWEST_OUTSIDERS
        plays = np.array([len(author.canon) for author in corpus.secure_authors])
        fields, dates = usual_fields(corpus), np.array([work.date for work in works])
        fitted = cls({}, {}, open_set, 1 / (len(np.unique(shortest.work)) + 2))
        for size, trials in testable.items():
            kept = trials.where(_sample(trials) & (open_set | (trials.truth != OUTSIDER)))
            field = fields[kept.work]
            prior, weights = prior_of(field, open_set), partial(_weights, kept, writers)
            outsider = prior[:, -1].mean()
            fitted.by_length[size] = Calibration.fit(
                kept.scores, kept.truth, weights(outsider, 0.5), prior, plays
            )
            answers = answers_of(fitted.chances(kept.scores, size, field), field)
            true = answers[np.arange(len(field)), kept.truth, None]
            ahead = answers.sum(axis=1, where=answers > true)
            fitted.records[size] = Record(dates[kept.work], weights(outsider, 1), ahead)
        return fitted

    def names(self, chances: Floats, words: int, candidates: Flags) -> Flags:
        """Whether each passage's likeliest candidate is likely enough to be named."""
        sure = (chances[..., :-1] >= threshold(words)) & candidates
        return np.asarray(sure.any(axis=-1) & self.open_set)

    def coverage(self, words: int, date: int | None) -> float:
        """The probability that a set of answers needs, to hold the truth in texts of like date.

        The authors of some years are few and alike, and their probabilities are then too bold.
        """
        record = self.records[min(self.records, key=lambda size: abs(np.log(size / words)))]
        near = abs(record.dates - date) <= LIKE_DATE if date else np.ones(len(record.dates), bool)
        if not near.any():
            return COVERAGE
        ahead, weights = record.ahead[near], record.weights[near]
        return max(
            COVERAGE, float(np.quantile(ahead, 1 - MISSES, weights=weights, method="inverted_cdf"))
        )

    def log_ratios(self, scores: Floats, words: int) -> Floats:
        """Each author's, for passages of one length: between those of the two nearest lengths.

        Below the shortest, the evidence fades to nothing.
        """
        lengths, known = list(self.by_length), np.isfinite(scores)
        ratios = np.zeros(scores.shape)
        for row, calibration in zip(np.eye(len(lengths)), self.by_length.values(), strict=True):
            if share := np.interp(np.log(words), np.log(lengths), row):
                ratios += share * np.where(known, calibration.log_ratios(scores), 0)
        return np.where(known, ratios * min(1, words / lengths[0]), -np.inf)

    def chances(self, scores: Floats, words: int, candidates: Flags, doubt: float = 0) -> Floats:
        """The chance of each author and last of an outsider, for passages of one length."""
        prior, doubt = prior_of(candidates, self.open_set), self.doubt + doubt
        blind = posterior(np.where(np.isfinite(scores), 0, -np.inf), prior)
        return (1 - doubt) * posterior(self.log_ratios(scores, words), prior) + doubt * blind


def threshold(words: int) -> float:
    """The probability at which the author of so many words is named."""
    lengths, probabilities = np.log(list(THRESHOLDS)), list(THRESHOLDS.values())
    return round(float(np.interp(np.log(words), lengths, probabilities)), 3)


@cached
def calibrator(method: Method, corpus: Corpus, held_out: Sequence[Work]) -> Calibrator:
    """A method's calibrator, set without the passages of some works."""
    trials = ladder(method, corpus)
    return Calibrator.fit(
        {n: found.without(corpus, held_out) for n, found in trials.items()}, corpus
    )


def usual_fields(corpus: Corpus) -> Flags:
    """For each of the tried works, who would be candidates: its author, and those of its date."""
    names, works = [author.name for author in corpus.secure_authors], tried_works(corpus)
    near = {
        date: set(writing_near(corpus, date) if date and not corpus.stands_alone else names)
        for date in {work.date for work in works}
    }
    return np.array([[n in near[work.date] or n == work.canon for n in names] for work in works])


def _weights(trials: Trials, writers: Integers, outsiders: float, evenness: float) -> Floats:
    """Weights that give the outsiders a share, and each author the same if `evenness` is 1."""
    outside = trials.truth == OUTSIDER
    group = 2 * writers[trials.work] + outside
    weights = np.bincount(group)[group] ** -float(evenness)
    totals = np.bincount(outside, weights)[outside.astype(int)]
    return np.asarray(weights / totals * np.where(outside, outsiders, 1 - outsiders))


def _sample(trials: Trials) -> Flags:
    """Passages at even steps, and the first of every work."""
    step = -(-len(trials.work) // MOST_PASSAGES)
    first = np.diff(trials.work, prepend=-1) != 0
    return np.asarray(first | (np.arange(len(first)) % step == 0))
