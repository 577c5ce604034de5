"""What a method makes of each passage by itself: a name, a few names, or someone else."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from functools import cached_property

import numpy as np

from playhand.attribution.calibration.calibrator import Calibrator, calibrator, threshold
from playhand.attribution.calibration.open_set import answers_of, prior_of
from playhand.attribution.candidates import Field
from playhand.attribution.methods.protocol import Clue, Method, Model
from playhand.attribution.prepared import fitted, ladder, typicality
from playhand.attribution.trials import abstains, columns_of, widened
from playhand.attribution.units import fewest_known
from playhand.core.arrays import Flags, Floats
from playhand.corpus.passages import FEWEST_WORDS
from playhand.features.source import Source
from playhand.texts import Passage


class Outcome(StrEnum):
    NAMED = "named"
    DIVIDED = "divided"
    UNSURE = "too close to call"
    NO_FIT = "no candidate stands out"
    NEAREST = "only the nearest of these"
    TOO_SHORT = "too short to tell"
    UNKNOWN_WORDS = "too few known words"
    UNLIKE = "unlike the texts of the trials"
    NO_VERSE = "not enough verse"
    NO_CANON = "its author cannot be tested"

    @property
    def points(self) -> bool:
        """Whether the nearest candidate is worth showing. If nobody fits, he is no answer."""
        return self in (Outcome.NAMED, Outcome.UNSURE, Outcome.NEAREST)

    @property
    def weighed(self) -> bool:
        """Whether the probabilities mean anything."""
        return self.points or self in (Outcome.NO_FIT, Outcome.DIVIDED)


@dataclass(frozen=True)
class Answer:
    author: str | None
    outcome: Outcome
    likeliest: str
    probability: float
    """That the likeliest candidate wrote it."""
    someone_else: float
    """That no candidate did."""
    plausible: list[str | None]
    """The fewest answers that hold the true one 95 times in 100. None is someone else."""


@dataclass(frozen=True)
class Judged:
    ref: str
    words: int


@dataclass(frozen=True)
class Finding(Answer, Judged):
    """An answer for one passage. A dataclass has its last base's fields first, so `ref` leads."""

    best: str
    probabilities: dict[str, float]
    """How the candidates compare, if one of them wrote it. Likeliest first."""
    runner_up: str
    threshold: float
    accuracy: float | None
    """How often the nearest of these candidates is right, when one of them is the author."""
    clues: list[Clue]
    start: int
    stop: int

    def chance_of(self, author: str) -> float:
        """A candidate's probability, with someone else allowed for."""
        return self.probabilities[author] * (1 - self.someone_else)

    @property
    def answer(self) -> Answer:
        return Answer(*(getattr(self, field.name) for field in fields(Answer)))


@dataclass(frozen=True, eq=False)
class Judge:
    """One method, among the candidates for one text.

    Its chances have a column for each author with a canon, and last one for an outsider.
    """

    method: Method
    field: Field

    @cached_property
    def model(self) -> Model:
        return fitted(self.method, self.field.training)

    @cached_property
    def calibrator(self) -> Calibrator:
        return calibrator(self.method, self.field.corpus, self.field.unseen)

    @cached_property
    def columns(self) -> list[int]:
        return columns_of(self.field.corpus, self.field.names)

    @cached_property
    def candidates(self) -> Flags:
        return np.isin(range(len(self.field.corpus.secure_authors)), self.columns)

    @cached_property
    def prior(self) -> Floats:
        return prior_of(self.candidates, self.calibrator.open_set)

    def scores(self, source: Source, passages: Sequence[Passage]) -> Floats:
        return widened(self.field.corpus, self.model.score(source, passages), self.model.authors)

    def chances(self, scores: Floats, words: int) -> Floats:
        """For passages of one length."""
        return self.calibrator.chances(scores, words, self.candidates, self.field.doubt)

    def obstacles(
        self, source: Source, passages: Sequence[Passage], scores: Floats
    ) -> list[Outcome | None]:
        """For each passage, the first reason why no probability could name its author."""
        corpus, words = self.field.corpus, np.array([len(passage) for passage in passages])
        reasons = {
            Outcome.NO_CANON: np.full(len(words), not self.field.testable),
            Outcome.TOO_SHORT: words < FEWEST_WORDS,
            Outcome.UNKNOWN_WORDS: source.known(passages) < fewest_known(corpus),
            Outcome.NO_VERSE: abstains(scores),
            Outcome.UNLIKE: self.is_unlike(source, passages),
        }
        return [
            next((reason for reason, holds in reasons.items() if holds[at]), None)
            for at in range(len(passages))
        ]

    def is_unlike(self, source: Source, passages: Sequence[Passage]) -> Flags:
        """Whether each passage lies outside all that the trials have measured."""
        return typicality(self.field.corpus).unlike(source, passages) | self.field.out_of_period

    @property
    def someone_else(self) -> float | None:
        """The prior chance that no candidate is the author; None if that cannot be weighed."""
        return (
            round(float(1 - self.prior[self.columns].sum()), 4)
            if self.calibrator.open_set
            else None
        )

    def answer(self, chances: Floats, words: int, obstacle: Outcome | None) -> Answer:
        """What one passage's chances come to."""
        answers: list[str | None] = [*self.field.names, None]
        theirs = chances[self.columns]
        shares = answers_of(chances, self.candidates)[[*self.columns, -1]]
        order = np.argsort(-shares, kind="stable")
        if obstacle:
            outcome, size = obstacle, len(answers)
        else:
            outcome = self._outcome(chances, words, shares[-1])
            coverage = self.calibrator.coverage(words, self.field.date)
            size = 1 + int(np.searchsorted(shares[order].cumsum(), coverage, "right"))
        likeliest = self.field.names[theirs.argmax()]
        return Answer(
            author=likeliest if outcome is Outcome.NAMED else None,
            outcome=outcome,
            likeliest=likeliest,
            probability=round(float(theirs.max()), 4),
            someone_else=round(float(shares[-1]), 4),
            plausible=[answers[at] for at in order[:size]],
        )

    def findings(self, source: Source, passages: Sequence[Passage]) -> list[Finding]:
        scores, found = self.scores(source, passages), []
        obstacles = self.obstacles(source, passages, scores)
        for passage, row, obstacle in zip(passages, scores, obstacles, strict=True):
            chances = self.chances(row[None], len(passage))[0]
            shares = chances[self.columns] / chances[self.columns].sum()
            order = np.argsort(-shares, kind="stable")
            probabilities = {self.field.names[at]: float(shares[at]) for at in order}
            best, runner_up, *_ = [*probabilities, self._nearest_other(row)]
            found.append(
                Finding(
                    **vars(self.answer(chances, len(passage), obstacle)),
                    ref=passage.ref,
                    words=len(passage),
                    best=best,
                    probabilities=probabilities,
                    runner_up=runner_up,
                    threshold=threshold(len(passage)),
                    accuracy=self._accuracy(len(passage)),
                    clues=self.model.explain(source, passage, best, runner_up),
                    start=passage.start,
                    stop=passage.stop,
                )
            )
        return found

    def _outcome(self, chances: Floats, words: int, someone_else: float) -> Outcome:
        if not self.calibrator.open_set:
            return Outcome.NEAREST
        if self.calibrator.names(chances, words, self.candidates):
            return Outcome.NAMED
        return Outcome.NO_FIT if someone_else >= 0.5 else Outcome.UNSURE

    def _nearest_other(self, scores: Floats) -> str:
        """The nearest author who is no candidate, for a lone candidate to be set against."""
        column = np.where(self.candidates, -np.inf, scores).argmax()
        return self.field.corpus.secure_authors[column].name

    def _accuracy(self, words: int) -> float | None:
        if words < FEWEST_WORDS or not self._accuracies:
            return None
        lengths, shares = zip(*self._accuracies.items(), strict=True)
        return round(float(np.interp(np.log(words), np.log(lengths), shares)), 3)

    @cached_property
    def _accuracies(self) -> dict[int, float]:
        """By length, the mean over the candidates of their held-out passages that go to them."""
        corpus, found = self.field.corpus, {}
        for size, trials in ladder(self.method, corpus).items():
            theirs = trials.among(self.columns).without(corpus, self.field.unseen)
            if theirs.testable:
                found[size] = float(np.average(theirs.right(self.columns), weights=theirs.weights))
        return found


def findings(
    method: Method, source: Source, passages: Sequence[Passage], field: Field
) -> list[Finding]:
    """Each passage, judged with no regard to the others."""
    return Judge(method, field).findings(source, passages)
