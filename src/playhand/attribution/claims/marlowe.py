"""Marlowe in Henry VI, under conditions that might make or break the claim."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from playhand.attribution.calibration.judging import Judge
from playhand.attribution.candidates import choose_field
from playhand.attribution.claims.retesting import claimed_passage, weighed
from playhand.attribution.claims.status import Status
from playhand.attribution.methods.verdict import Verdict
from playhand.attribution.prepared import ladder
from playhand.attribution.subject import open_subject
from playhand.attribution.trials import OUTSIDER, columns_of, tried_works
from playhand.corpus.catalogue import Work
from playhand.corpus.corpus import CATALOGUE
from playhand.corpus.retests import Retest, remainder
from playhand.features.source import Source
from playhand.texts.references import word_runs

EARLY_RIVALS = ["Greene", "Kyd", "Marlowe", "Peele", "Shakespeare"]
FIRST, EARLY = 1585, 1596
"""The years of the control plays. The second is the last of early Shakespeare."""


@dataclass(frozen=True)
class Variation:
    title: str
    part: str
    condition: str
    status: Status
    best: str
    probability: float
    control: float
    """The share of other men's held-out early passages that are given to Marlowe as surely."""
    control_plays: list[str]
    """The plays that those are from."""
    runs: str
    """The words that were tested, as the option `part` takes them."""


def claims_for_him(retests: Iterable[Retest]) -> list[Retest]:
    return [r for r in retests if r.author == "Marlowe" and r.text.endswith("henry-vi")]


def variations(claims: list[Retest]) -> Iterator[Variation]:
    """Each of some claims for Marlowe, under each condition."""
    later = [work for work in CATALOGUE.authors["Shakespeare"].canon if work.date > EARLY]
    conditions = {
        "Against Shakespeare alone": (["Marlowe", "Shakespeare"], []),
        "With Greene, Kyd and Peele": (EARLY_RIVALS, []),
        "The same, with canons of like size": (EARLY_RIVALS, _surplus()),
        f"The same, with Shakespeare to {EARLY}": (EARLY_RIVALS, later),
    }
    for condition, (names, dropped) in conditions.items():
        for claim in claims:
            subject = open_subject(claim.text, CATALOGUE.without(dropped))
            passage = claimed_passage(claim if claim.claims else remainder(claim), subject.source)
            judge = Judge(Verdict(), choose_field(subject, names, None))
            (found,) = judge.findings(subject.source, [passage])
            verdict = weighed(judge, "Marlowe", found)[0]
            chance = round(found.chance_of("Marlowe"), 4)
            title, controls = subject.source.title, control(judge, found.words, chance)
            runs = word_runs(passage.spans)
            yield Variation(
                title, passage.ref, condition, verdict, found.best, chance, *controls, runs
            )


def control(judge: Judge, words: int, probability: float) -> tuple[float, list[str]]:
    """How often, and where, Marlowe is as likely in early plays that are known not to be his."""
    corpus, works = judge.field.corpus, tried_works(judge.field.corpus)
    size = max(length for length in judge.calibrator.by_length if length <= min(words, 8000))
    trials, (marlowe,) = ladder(Verdict(), corpus)[size], columns_of(corpus, ["Marlowe"])
    early = np.array([FIRST <= work.date <= EARLY for work in works])[trials.work]
    by_fold = np.isfinite(trials.scores[:, marlowe]) & (trials.truth != OUTSIDER)
    others = trials.where(early & by_fold & (trials.author != marlowe))
    passes = judge.chances(others.scores, size)[:, marlowe] >= probability
    return round(float(passes.mean()), 3), sorted({works[at].title for at in others.work[passes]})


def _surplus() -> list[Work]:
    """The works furthest from 1591 without which the early canons are of like size."""
    canons = [
        sorted(CATALOGUE.authors[name].canon, key=lambda work: abs(work.date - 1591))
        for name in EARLY_RIVALS
    ]
    sizes = [
        list(accumulate(len(Source(work.edition, CATALOGUE).whole) for work in canon))
        for canon in canons
    ]
    least, surplus = min(totals[-1] for totals in sizes), []
    for canon, totals in zip(canons, sizes, strict=True):
        surplus += canon[totals.index(min(totals, key=lambda words: abs(words - least))) + 1 :]
    return surplus
