"""The chance that each known author wrote a passage, or that someone else did.

A conditional logit turns an author's score into a likelihood ratio: how much likelier that score is
from him than from an outsider. Bayes's rule does the rest. Arrays have a column for each author,
and minus infinity for one whose whole canon is held out. Priors and posteriors have one column
more, the last, for the outsider.
"""

from dataclasses import dataclass

import numpy as np

from playhand.attribution.trials import OUTSIDER
from playhand.core.arrays import Flags, Floats, Integers

OUTSIDER_WEIGHT, OTHER_WEIGHT = 5.0, 0.05
"""The prior weight of all the outsiders together, and of a known author who is no candidate. A
candidate has 1, so that leaving rivals out does little to strengthen him."""
COHORT = 5
"""A passage's spread of scores is eked out with so many usual ones, in case authors are few."""
SATURATION = 3.5
"""The standing beyond which more adds little, for an author of average level."""
RIDGE = 1e-4


def prior_of(candidates: Flags, open_set: bool = True) -> Floats:
    """The prior, for a mask of the candidates or for a row of them for each passage."""
    weights = np.where(candidates, 1, OTHER_WEIGHT)
    outsiders = np.full_like(weights[..., :1], OUTSIDER_WEIGHT if open_set else 0)
    weights = np.concatenate([weights, outsiders], axis=-1)
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def posterior(log_ratios: Floats, prior: Floats) -> Floats:
    """The chance of each author, and last of an outsider, for each passage."""
    logits = np.pad(log_ratios, ((0, 0), (0, 1)))
    odds = np.exp(logits - logits.max(axis=1, keepdims=True), dtype=float) * prior
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def answers_of(chances: Floats, candidates: Flags) -> Floats:
    """The chances with those of the authors who are no candidates moved to the last column."""
    theirs = chances[..., :-1] * candidates
    return np.concatenate([theirs, np.maximum(1 - theirs.sum(axis=-1, keepdims=True), 0)], axis=-1)


@dataclass(frozen=True, eq=False)
class Scale:
    """Where each author's scores lie, for passages of one length."""

    common: float
    """How far any score rises with the passage's others, from 0 to 1. A distance does so fully."""
    impostors: Floats
    """His mean score for other people's passages."""
    variance: float
    """Of such scores."""
    levels: Floats
    """The standing that his own held-out passages reach."""

    @classmethod
    def fit(cls, scores: Floats, truth: Integers, weights: Floats, plays: Integers) -> "Scale":
        his = truth[:, None] == np.arange(len(plays))
        others = (np.isfinite(scores) & ~his) * weights[:, None]
        both = np.stack(_beside_the_rest(scores))
        means = (both * others).sum(axis=1) / np.maximum(others.sum(axis=0), 1e-12)
        score, rest = both - means[:, None]
        common = np.clip((others * score * rest).sum() / ((others * rest**2).sum() + 1e-12), 0, 1)
        impostors = means[0] - common * means[1]
        variance = float(np.average((score - common * rest) ** 2, weights=others)) + 1e-12
        standing = cls(common, impostors, variance, np.ones(len(plays))).standing(scores)
        tested = his.any(axis=0)
        found = (standing * his).sum(axis=0) / np.maximum(his.sum(axis=0), 1)
        # Few plays show little, and one shows nothing: lean on what canons of that size reach.
        sizes = np.log(np.maximum(plays, 1))
        spread = sizes[tested] - sizes[tested].mean()
        slope = max(spread @ found[tested] / (spread @ spread + 1), 0)
        expected = found[tested].mean() + slope * (sizes - sizes[tested].mean())
        trust = tested * (plays - 1) / (plays + 1)
        levels = np.maximum(trust * found + (1 - trust) * expected, 0.25)
        return cls(common, impostors, variance, levels)

    def standing(self, scores: Floats) -> Floats:
        """Each score in deviations of the passage's other scores (test normalisation)."""
        known, (score, rest) = np.isfinite(scores), _beside_the_rest(scores)
        excess = (score - self.common * rest - self.impostors) * known
        others = (excess**2).sum(axis=1, keepdims=True) - excess**2 + COHORT * self.variance
        return np.asarray(
            excess / np.sqrt(others / (known.sum(axis=1, keepdims=True) + COHORT - 1))
        )

    def features(self, scores: Floats) -> Floats:
        """For each passage and author: 1, his level, and the standing, which saturates at that.

        So an author whose own plays hardly stand out gains little from a freak score.
        """
        widths = SATURATION * self.levels / self.levels.mean()
        capped = self.levels * np.tanh(self.standing(scores) / widths)
        return np.stack(np.broadcast_arrays(1.0, self.levels, capped), axis=-1).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Calibration:
    """How to read the scores of passages of one length."""

    scale: Scale
    coefficients: Floats

    @classmethod
    def fit(
        cls, scores: Floats, truth: Integers, weights: Floats, prior: Floats, plays: Integers
    ) -> "Calibration":
        """From held-out passages, each with its author or OUTSIDER, its weight and its prior."""
        scale = Scale.fit(scores, truth, weights, plays)
        prior = prior * np.pad(np.isfinite(scores), ((0, 0), (0, 1)), constant_values=True)
        return cls(scale, conditional_logit(scale.features(scores), truth, weights, prior))

    def log_ratios(self, scores: Floats) -> Floats:
        """The logarithm of each author's likelihood over an outsider's."""
        found = self.scale.features(scores) @ self.coefficients
        return np.where(np.isfinite(scores), found, -np.inf)


def conditional_logit(features: Floats, truth: Integers, weights: Floats, prior: Floats) -> Floats:
    """The coefficients under which the true authors are likeliest, by Newton's method."""
    rows, size = np.arange(len(truth)), features.shape[-1]
    weights = weights / weights.sum()
    observed = (weights * (truth != OUTSIDER)) @ features[rows, truth]
    flat = features.reshape(-1, size)

    def tried(coefficients: Floats) -> tuple[float, Floats]:
        logits = (flat @ coefficients.astype(np.float32)).reshape(len(rows), -1)
        chances = posterior(logits, prior)
        loss = RIDGE * coefficients @ coefficients / 2 - weights @ np.log(
            chances[rows, truth] + 1e-30
        )
        return float(loss), chances[:, :-1]

    coefficients = np.zeros(size)
    loss, chances = tried(coefficients)
    for _ in range(50):
        means = (chances[:, None].astype(np.float32) @ features)[:, 0]
        gradient = observed - weights @ means - RIDGE * coefficients
        second = (flat.T * (chances * weights[:, None]).ravel()) @ flat
        step = np.linalg.solve(
            second - (means.T * weights) @ means + RIDGE * np.eye(size), gradient
        )
        if step @ gradient < 1e-5:
            break
        while (better := tried(coefficients + step))[0] > loss + 1e-7:
            step /= 2
        coefficients, (loss, chances) = coefficients + step, better
    return coefficients


def _beside_the_rest(scores: Floats) -> tuple[Floats, Floats]:
    """Each score, or 0 for an absent author, and the mean of the passage's other scores."""
    known = np.isfinite(scores)
    scores, rest = np.where(known, scores, 0), known.sum(axis=1, keepdims=True) - 1
    return scores, (scores.sum(axis=1, keepdims=True) - scores) / np.maximum(rest, 1)
