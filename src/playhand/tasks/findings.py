"""What one method makes of some passages, among some candidates."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from playhand.attribution.judging import FEWEST_WORDS, Outcome, judge, rules_for
from playhand.attribution.prepared import fitted
from playhand.attribution.protocol import Clue, Method
from playhand.features.source import Source
from playhand.tasks.candidates import Field
from playhand.texts import Passage


@dataclass(frozen=True)
class Finding:
    ref: str
    words: int
    best: str
    author: str | None
    probabilities: dict[str, float]
    outcome: Outcome
    runner_up: str
    threshold: float
    accuracy: float | None
    clues: list[Clue]
    start: int
    stop: int


def findings(
    method: Method, source: Source, passages: Sequence[Passage], field: Field
) -> list[Finding]:
    held_out, names = [work.id for work in field.held_out], list(field.reasons)
    model, found = fitted(method, held_out), []
    judgements = judge(model, source, passages, names, rules_for(method, held_out, names))
    for passage, (probabilities, outcome, rule) in zip(passages, judgements, strict=True):
        best, runner_up, *_ = probabilities
        outcome = outcome if field.testable else Outcome.NO_CANON
        measured = len(passage) >= FEWEST_WORDS and not math.isnan(rule.accuracy)
        found.append(
            Finding(
                ref=passage.ref,
                words=len(passage),
                best=best,
                author=best if outcome is Outcome.NAMED else None,
                probabilities=probabilities,
                outcome=outcome,
                runner_up=runner_up,
                threshold=round(float(rule.threshold), 3),
                accuracy=round(float(rule.accuracy), 3) if measured else None,
                clues=model.explain(source, passage, best, runner_up),
                start=passage.start,
                stop=passage.stop,
            )
        )
    return found
