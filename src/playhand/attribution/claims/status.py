"""The rule by which a claim is supported or contradicted, and its power."""

from enum import StrEnum

import numpy as np

from playhand.attribution.calibration.judging import Judge
from playhand.attribution.prepared import ladder
from playhand.attribution.trials import columns_of, tried_works

FEWEST_WORDS = 500
"""A claimant chooses his passage, and among shorter ones some will always look right."""
SUPPORTED, REFUTED = 0.9, 0.003
LEAST_POWER = 0.5
NEAREST_PLAYS, FEWEST_PLAYS = 4, 2
"""Power is measured on so many of the author's plays, the nearest in date."""


class Status(StrEnum):
    SUPPORTED = "supported"
    CONTRADICTED = "contradicted"
    UNDECIDED = "undecided"
    UNTESTABLE = "untestable"


def status(probability: float, power: float | None) -> Status:
    """A claim's status, from its author's probability and the power of the test."""
    if power is None or power < LEAST_POWER:
        return Status.UNDECIDED
    if probability >= SUPPORTED:
        return Status.SUPPORTED
    return Status.CONTRADICTED if probability < REFUTED else Status.UNDECIDED


def leaning(probability: float, prior: float) -> str:
    """What may be said of a claim that is neither supported nor contradicted."""
    if probability >= min(2 * prior, 0.5):
        return "consistent with his other plays"
    return "unlike his other plays" if probability < prior / 4 else "no evidence either way"


def power(judge: Judge, author: str, words: int) -> float | None:
    """How often a true claim reaches SUPPORTED, in the author's held-out plays nearest in date.

    The passages are of the next length down. With too few plays to hold out, it is unknown.
    """
    if words < FEWEST_WORDS:
        return 0.0
    corpus, (column,) = judge.field.corpus, columns_of(judge.field.corpus, [author])
    date = judge.field.date or 0
    works, by_length = tried_works(corpus), ladder(judge.method, corpus)
    for size in sorted((n for n in judge.calibrator.by_length if n <= words), reverse=True):
        his = by_length[size].among([column]).without(corpus, judge.field.unseen)
        plays = sorted(set(his.work.tolist()), key=lambda at: abs(works[at].date - date))
        if len(plays) >= FEWEST_PLAYS:
            reached = judge.chances(his.scores, size)[:, column] >= SUPPORTED
            nearest = plays[:NEAREST_PLAYS] if date else plays
            return round(float(np.mean([reached[his.work == at].mean() for at in nearest])), 3)
    return None
