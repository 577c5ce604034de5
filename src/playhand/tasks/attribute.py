"""Who wrote each unit of a text, and how sure that is."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from playhand.attribution.canons import canons
from playhand.attribution.judging import (
    FEWEST_WORDS,
    Judgement,
    Outcome,
    fitted,
    judge,
    rules_for,
)
from playhand.attribution.methods import find_method
from playhand.attribution.protocol import Canons, Clue, Model
from playhand.attribution.settings import Settings
from playhand.attribution.trials import Trials, columns_of, ladder
from playhand.corpus.catalogue import Work, authors
from playhand.features.reference import reference
from playhand.features.source import Source
from playhand.tasks.candidates import Field, Names, choose_field
from playhand.tasks.result import Result, provenance
from playhand.tasks.subject import TextName, open_subject
from playhand.tasks.units import claimed_authors, divide
from playhand.texts import Passage

USUAL_LENGTH = 2000


@dataclass(frozen=True)
class Unit:
    ref: str
    words: int
    best: str
    author: str | None
    probabilities: dict[str, float]
    outcome: Outcome
    runner_up: str
    threshold: float
    accuracy: float | None
    claimed: list[str]
    clues: list[Clue]
    start: int
    stop: int


@dataclass(frozen=True)
class Candidate:
    name: str
    reason: str
    works: int
    words: int
    small: bool
    recognised: float | None
    """The share of his held-out passages of USUAL_LENGTH words that go to him, in this field."""


@dataclass(frozen=True)
class Attribution(Result):
    title: str
    units: list[Unit]
    candidates: list[Candidate]
    held_out: list[str]


def attribute(
    text: TextName,
    *,
    by: str | int = "scene",
    part: str | None = None,
    candidates: Names | None = None,
    date: int | None = None,
    method: str = "verdict",
    settings: Settings = "",
) -> Attribution:
    """Attribute a file or catalogue play by `scene`, by `act`, `whole`, or in runs of N words."""
    chosen, subject = find_method(method, settings), open_subject(text)
    source = subject.source
    passages = divide(source, source.part(part), by)
    field = choose_field(subject, candidates, date)
    held_out = [work.id for work in field.held_out]
    names, model = list(field.reasons), fitted(chosen, held_out)
    judgements = judge(model, source, passages, names, rules_for(chosen, held_out, names))
    kept, trials = canons(without=held_out), ladder(chosen)[USUAL_LENGTH].without(held_out)
    asked = {"text": str(text), "by": by, "part": part, "date": date, "method": method}
    return Attribution(
        title=source.title,
        units=[
            _unit(source, model, field, *unit)
            for unit in zip(passages, judgements, claimed_authors(subject, passages), strict=True)
        ],
        candidates=[_candidate(name, field, kept, trials) for name in names],
        held_out=[work.title for work in field.held_out],
        notes=field.notes + subject.notes + _cautions(passages, by, subject.contains),
        provenance=provenance(
            {**asked, "candidates": names, "method_settings": asdict(chosen)},
            [*subject.hashes, ("reference table", reference().sha256)],
        ),
    )


def _unit(
    source: Source,
    model: Model,
    field: Field,
    passage: Passage,
    judged: Judgement,
    claimed: list[str],
) -> Unit:
    best, runner_up, *_ = judged.probabilities
    outcome = judged.outcome if field.testable else Outcome.NO_CANON
    measured = len(passage) >= FEWEST_WORDS and not math.isnan(judged.rule.accuracy)
    return Unit(
        ref=passage.ref,
        words=len(passage),
        best=best,
        author=best if outcome is Outcome.NAMED else None,
        probabilities=judged.probabilities,
        outcome=outcome,
        runner_up=runner_up,
        threshold=round(judged.rule.threshold, 3),
        accuracy=round(judged.rule.accuracy, 3) if measured else None,
        claimed=claimed,
        clues=model.explain(source, passage, best, runner_up),
        start=passage.start,
        stop=passage.stop,
    )


def _candidate(name: str, field: Field, kept: Canons, trials: Trials) -> Candidate:
    right = trials.among(columns_of([name])).right(columns_of(list(field.reasons)))
    return Candidate(
        name=name,
        reason=field.reasons[name],
        works=len(kept[name]),
        words=sum(len(work.whole) for work in kept[name]),
        small=authors()[name].small,
        recognised=round(float(right.mean()), 3) if len(right) else None,
    )


def _cautions(passages: Sequence[Passage], by: str | int, works: list[Work]) -> list[str]:
    notes = []
    if by != "whole" and len(passages) == 1 and len(passages[0]) >= 2 * USUAL_LENGTH:
        notes.append("This is judged as one unit. To look for a change of hand, use --by 2000.")
    if genres := {work.genre for work in works} & {"poem", "masque", "entertainment", "dialogue"}:
        notes.append(f"The probabilities were measured on plays, and on no {min(genres)}.")
    return notes
