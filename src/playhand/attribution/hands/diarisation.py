"""Dividing a text among hands that need have no names, as speech is divided among speakers.

The text is a row of blocks, each with a score for every known author. A hand is a mean about which
its blocks' scores vary, and a hidden Markov model says which hand has which block. The constants
were set on solo plays and made-up collaborations from folds 0 to 4.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from playhand.attribution.hands.markov import best_path, state_chances
from playhand.attribution.trials import OUTSIDER
from playhand.core.arrays import Flags, Floats, Integers

STRETCH = 1000
"""The length, in words, at which the variation of scores is measured."""
CHANGE, CHANGE_AT_SCENE = 3.0, 1.0
"""The cost of a change of hand, as a logarithm."""
PARTING = (-2.6, 2.06, -0.58, 0.71, -0.75)
"""The coefficients of a logistic regression for whether two hands really are two."""
ONE_OUTSIDER = 0.1
"""The chance that two hands which are both outsiders' are the same man's."""
LEAST_ODDS = -0.75
"""Hands are merged below these log odds, which leave 19 solo plays in 20 whole."""
ODDNESS = 3
"""A block that lies further out than most loses weight, by this power. A song, or a scene in
dialect, is odd on every author's scale, but a new hand only on one or two."""
FEWEST_WORDS = 400
"""A smaller hand is more often a song or a letter than another author."""
TEMPERING = 0.5
"""Neighbouring blocks err together, and a hand's mean is fitted to its own blocks. So they count
for this much in the chance that a block is that hand's."""
MOST_HANDS, SEEDS, SEED_BLOCKS, ROUNDS = 5, 6, 4, 6
UNKNOWN = 0.25
"""The prior chance that a hand is none of the known authors."""

Naming = Callable[[Flags], Floats]
"""The chance that some blocks are by each known author, and last by an outsider."""


class Parting(NamedTuple):
    log_odds: float
    first: int
    second: int


@dataclass(frozen=True, eq=False)
class Variation:
    """How scores vary, in axes along which stretches of one play have a variance of 1."""

    origin: Floats
    axes: Floats
    means: Floats
    """A row for each known author, and last for outsiders."""
    variances: Floats
    """Of plays about each of those means."""

    @classmethod
    def fit(cls, scores: Floats, play: Integers, truth: Integers) -> "Variation":
        """From held-out stretches, each with its play and its author or OUTSIDER."""
        scores, width = np.where(np.isfinite(scores), scores, 0), scores.shape[1]
        _, first, play = np.unique(play, return_index=True, return_inverse=True)
        plays, author = _means(scores, play, len(first)), truth[first]
        known = author != OUTSIDER
        outsiders = plays if known.all() else plays[~known]
        origin = outsiders.mean(axis=0)
        sizes = np.bincount(author[known], minlength=width)
        means = _means(plays[known] - origin, author[known], width)
        levels = np.where(sizes > 0, np.diag(means), np.diag(means)[sizes > 0].min())
        about = plays[known] - origin - means[author[known]]
        means *= (sizes / (sizes + 1))[:, None]
        np.fill_diagonal(means, levels)
        within, rotation = np.linalg.eigh(_covariance(scores - plays[play]))
        axes = rotation / np.sqrt(within)
        between, rotation = np.linalg.eigh(_covariance(about @ axes))
        axes = axes @ rotation
        unknown = np.maximum(((outsiders - origin) @ axes).var(axis=0), between)
        variances = np.vstack([np.tile(between, (width, 1)), unknown])
        return cls(origin, axes, np.vstack([means @ axes, np.zeros(width)]), variances)

    def points(self, scores: Floats) -> Floats:
        return np.asarray(np.where(np.isfinite(scores), scores - self.origin, 0) @ self.axes)

    def hand(self, points: Floats, weights: Floats) -> tuple[float, Floats]:
        """The log likelihood that some blocks have one hand, and the expected mean of that hand."""
        total, authors = weights.sum(), len(self.means) - 1
        mean, variances = weights @ points / total, self.variances + 1 / total
        prior = np.append(np.full(authors, (1 - UNKNOWN) / authors), UNKNOWN)
        misfit = (mean - self.means) ** 2 / variances + np.log(variances * total)
        logs = np.log(prior) - misfit.sum(axis=1) / 2
        evidence = np.logaddexp.reduce(logs)
        shrunk = self.means + (mean - self.means) * self.variances / variances
        return float(evidence + total * mean @ mean / 2), np.exp(logs - evidence) @ shrunk


@dataclass(frozen=True, eq=False)
class Diarisation:
    """The blocks of one text. A path gives each block its hand, numbered from 0."""

    variation: Variation
    scores: Floats
    words: Integers
    opens_scene: Flags

    def path(self, naming: Naming) -> Integers:
        """Split the text freely, and then merge the hands that may well be one author's."""
        path = self._split()
        while path.max():
            log_odds, first, second = min(self.partings(path, naming))
            if log_odds > LEAST_ODDS:
                break
            path = _merged(path, first, second)
        return path

    def partings(self, path: Integers, naming: Naming) -> Iterator[Parting]:
        """For each two hands, the log odds that they really are two."""
        evidence, words = self._fitted(path)[0], np.bincount(path, self.words)
        for first, second in combinations(range(path.max() + 1), 2):
            gain = evidence - self._fitted(_merged(path, first, second))[0]
            if min(words[first], words[second]) < FEWEST_WORDS:
                log_odds = gain - 1e9  # It must be merged, and with the hand that fits it best.
            else:
                chances = np.array([naming(path == first), naming(path == second)])
                log_odds = _log_odds_of_two(gain, chances, words[first] + words[second])
            yield Parting(float(log_odds), first, second)

    def means(self, path: Integers) -> Floats:
        return self._fitted(path)[1]

    def memberships(self, path: Integers) -> Floats:
        """The chance that each block is by each hand."""
        likelihoods = log_likelihoods(self._points, self._weights, self.means(path))
        return state_chances(TEMPERING * likelihoods, self._costs)

    def _split(self) -> Integers:
        """Add a hand wherever the text is least like those that it has, while that helps."""
        path: Integers = np.zeros(len(self.words), int)
        evidence, means = self._fitted(path)
        while len(means) < MOST_HANDS:
            tried = (self._settled(np.vstack([means, seed])) for seed in self._seeds(means[path]))
            found, divided, more = max(tried, key=lambda result: result[0])
            if found < evidence or len(more) <= len(means):
                break
            evidence, path, means = found, divided, more
        return path

    def _seeds(self, expected: Floats) -> Iterator[Floats]:
        """The means of the few runs of blocks that stray furthest from what is expected of them."""
        window = np.ones(SEED_BLOCKS)
        errors = (self._points - expected) * self._weights[:, None]
        sums = np.apply_along_axis(np.convolve, 0, errors, window)
        surprise = (sums**2).sum(axis=1) / np.convolve(self._weights, window)
        for _ in range(SEEDS):
            if surprise[last := int(surprise.argmax())] < 0:
                return
            run = slice(max(last + 1 - SEED_BLOCKS, 0), last + 1)
            yield self.variation.hand(self._points[run], self._weights[run])[1]
            surprise[max(last - SEED_BLOCKS - 1, 0) : last + SEED_BLOCKS + 2] = -1

    def _settled(self, means: Floats) -> tuple[float, Integers, Floats]:
        """The evidence, path and means that come of fitting the path and the means in turn."""
        last = None
        for _ in range(ROUNDS):
            likelihoods = log_likelihoods(self._points, self._weights, means)
            path = _renumbered(best_path(likelihoods, self._costs))
            evidence, means = self._fitted(path)
            if last is not None and np.array_equal(path, last):
                break
            last = path
        return evidence, path, means

    def _fitted(self, path: Integers) -> tuple[float, Floats]:
        """The log likelihood of a path, and its hands' means."""
        masks = (path == hand for hand in range(path.max() + 1))
        hands = [self.variation.hand(self._points[mask], self._weights[mask]) for mask in masks]
        changes = self._costs[1:] @ (np.diff(path) != 0)
        return sum(hand[0] for hand in hands) - changes, np.array([hand[1] for hand in hands])

    @cached_property
    def _points(self) -> Floats:
        return self.variation.points(self.scores)

    @cached_property
    def _weights(self) -> Floats:
        """Each block's length in stretches, less if it is odd."""
        offsets = self._points - np.average(self._points, axis=0, weights=self.words)
        distance = np.sqrt((offsets**2).sum(axis=1) * self.words) + 1e-9
        return np.asarray(
            self.words / STRETCH / np.maximum(distance / np.median(distance), 1) ** ODDNESS
        )

    @cached_property
    def _costs(self) -> Floats:
        return np.where(self.opens_scene, CHANGE_AT_SCENE, CHANGE)


def log_likelihoods(points: Floats, weights: Floats, means: Floats) -> Floats:
    """Of each point under each hand, but for a term that is the same for every hand."""
    return np.asarray(weights[:, None] * (points @ means.T - (means**2).sum(axis=1) / 2))


def _log_odds_of_two(gain: float, chances: Floats, words: float) -> float:
    """The log odds that two hands are two authors', from their chances and the gain of parting.

    They rise with that gain in log likelihood, and if one hand is much surer of its author than
    the other. They fall with the odds that the chances give to one author, and with length.
    """
    shared = np.append(np.ones(chances.shape[1] - 1), ONE_OUTSIDER)
    agreement = (chances * shared) @ chances.T
    same, sureness = np.clip(agreement[0, 1], 1e-6, 1 - 1e-6), agreement.diagonal()
    terms = max(gain, 0) + 2, same / (1 - same), sureness.max() / sureness.min(), words
    return float(np.dot(PARTING, [1, *np.log(terms)]))


def _merged(path: Integers, first: int, second: int) -> Integers:
    return _renumbered(np.where(path == second, first, path))


def _renumbered(path: Integers) -> Integers:
    return np.unique(path, return_inverse=True)[1]


def _means(values: Floats, groups: Integers, size: int) -> Floats:
    sums = np.zeros((size, values.shape[1]))
    np.add.at(sums, groups, values)
    return np.asarray(sums / np.maximum(np.bincount(groups, minlength=size), 1)[:, None])


def _covariance(offsets: Floats) -> Floats:
    """About 0, shrunk towards a sphere, so that few rows will do."""
    rows, width = offsets.shape
    scatter = offsets.T @ offsets
    sphere = (np.trace(scatter) / (rows * width) + 1e-9) * np.eye(width)
    return np.asarray((scatter + width * sphere) / (rows + width))
