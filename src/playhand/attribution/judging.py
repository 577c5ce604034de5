"""Reading a model's scores for each passage by the rule for its length."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from playhand.attribution.calibration import Rule, calibrate, rule_at
from playhand.attribution.canons import canons
from playhand.attribution.protocol import Method, Model
from playhand.attribution.trials import LADDER, abstains, columns_of, ladder, widened
from playhand.features.source import Source
from playhand.memory import remembered
from playhand.texts import Passage

FEWEST_WORDS = LADDER[0]
FEWEST_KNOWN = 0.65
"""The share of a passage's words that must be common in the drama. In a play it is near 0.9."""


class Outcome(StrEnum):
    NAMED = "named"
    UNSURE = "too close to call"
    NO_FIT = "no candidate stands out"
    TOO_SHORT = "too short to tell"
    UNKNOWN_WORDS = "too few known words"
    NO_VERSE = "not enough verse"
    NO_CANON = "its author cannot be tested"

    @property
    def points(self) -> bool:
        """Whether the nearest candidate is worth showing. If nobody fits, he is no answer."""
        return self in (Outcome.NAMED, Outcome.UNSURE)


class Judgement(NamedTuple):
    probabilities: dict[str, float]
    """Likeliest first."""
    outcome: Outcome
    rule: Rule


@remembered
def fitted(method: Method, held_out: Sequence[str]) -> Model:
    return method.fit(canons(without=held_out))


@remembered
def rules_for(
    method: Method, held_out: Sequence[str], candidates: Sequence[str]
) -> dict[int, Rule]:
    """A rule for each length of the ladder, set without the passages of the held-out works."""
    return {
        size: calibrate(trials.without(held_out), columns_of(candidates))
        for size, trials in ladder(method).items()
        if len(trials.work)
    }


def judge(
    model: Model,
    source: Source,
    passages: Sequence[Passage],
    candidates: Sequence[str],
    rules: Mapping[int, Rule],
) -> Iterator[Judgement]:
    columns = columns_of(candidates)
    scores = widened(model.score(source, passages), model.authors)
    for passage, row, known in zip(
        passages, scores[:, None], source.count(passages).known, strict=True
    ):
        rule = rule_at(len(passage), rules)
        chances = rule.probabilities(row, columns)[0].astype(float)
        chances /= chances.sum()
        reasons = {
            Outcome.TOO_SHORT: len(passage) < FEWEST_WORDS,
            Outcome.UNKNOWN_WORDS: known < FEWEST_KNOWN,
            Outcome.NO_VERSE: abstains(row)[0],
            Outcome.NO_FIT: not rule.fits(row, columns)[0],
            Outcome.UNSURE: not rule.names(row, columns)[0],
        }
        outcome = next((reason for reason, holds in reasons.items() if holds), Outcome.NAMED)
        order = np.lexsort([-row[0, columns], -chances])
        yield Judgement({candidates[at]: float(chances[at]) for at in order}, outcome, rule)
