"""The one account of a text's authorship: its hands, named where they can be, and their shares."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from playhand.attribution.calibration.judging import Answer, Judge, Outcome
from playhand.attribution.hands.boundaries import Change
from playhand.attribution.hands.division import Division
from playhand.core.arrays import Floats
from playhand.texts import Passage

FEWEST_NAMED = 500
"""Among all the short stretches of a play, one will look like somebody else's by chance."""
FEWEST_DIVIDING = 100
"""The words of a second hand that make a unit divided."""
STRAY = 0.06
"""The prior chance that a unit is by a hand that was too small to be found."""
WINDOW = 1000


@dataclass(frozen=True)
class Hand(Answer):
    """All the shares of one hand, judged together."""

    number: int
    best: str
    words: int
    percent: float


@dataclass(frozen=True)
class ShareBoundary:
    """The earliest and latest word at which a share may well start."""

    earliest: int
    latest: int
    earliest_ref: str
    latest_ref: str


@dataclass(frozen=True)
class Share:
    start: int
    stop: int
    author: str | None
    best: str
    words: int
    first_ref: str
    last_ref: str
    first_line: str
    last_line: str
    boundary: ShareBoundary | None
    hand: int


@dataclass(frozen=True)
class UnitPart:
    """The words of one unit that are by one hand."""

    hand: int
    author: str | None
    words: int


@dataclass(frozen=True)
class Window:
    middle: int
    ref: str
    scores: dict[str, float]


@dataclass(frozen=True, eq=False)
class Account:
    division: Division
    judge: Judge
    """Who names the hands."""

    @cached_property
    def hands(self) -> list[Hand]:
        words: Counter[int] = Counter()
        for hand, stretch in self.division.shares:
            words[hand] += len(stretch)
        source, pooled, hands = self.division.source, self.division.hands, []
        scores = self.judge.scores(source, pooled)
        for at, obstacle in enumerate(self.judge.obstacles(source, pooled, scores)):
            short = words[at] < min(FEWEST_NAMED, words.total())
            answer = self.judge.answer(
                self._chances[at], words[at], Outcome.TOO_SHORT if short else obstacle
            )
            if answer.author and not self._bears_out(answer.author, scores[at], len(pooled[at])):
                answer = replace(answer, author=None, outcome=Outcome.UNSURE)
            percent = round(100 * words[at] / words.total(), 1)
            hands.append(
                Hand(
                    **vars(answer),
                    number=at + 1,
                    best=answer.likeliest,
                    words=words[at],
                    percent=percent,
                )
            )
        return hands

    @property
    def shares(self) -> list[Share]:
        changes = [None, *self.division.changes]
        return [
            self._share(self.hands[hand], stretch, change)
            for (hand, stretch), change in zip(self.division.shares, changes, strict=True)
        ]

    def in_context(self, units: Sequence[Passage]) -> Iterator[tuple[Answer, list[UnitPart]]]:
        """The answer for each unit with the rest of the text in view, and its hands."""
        source = self.division.source
        scores = self.judge.scores(source, units)
        obstacles = self.judge.obstacles(source, units, scores)
        for unit, row, obstacle in zip(units, scores, obstacles, strict=True):
            parts = self._parts(unit)
            hands = [self.hands[part.hand - 1] for part in parts if part.words >= FEWEST_DIVIDING]
            main = self.hands[parts[0].hand - 1]
            obstacle = obstacle or (None if main.outcome.weighed else main.outcome)
            if len(hands) > 1 and not obstacle:
                plausible = list(dict.fromkeys(name for hand in hands for name in hand.plausible))
                answer = self.judge.answer(
                    self._chances[main.number - 1], main.words, Outcome.DIVIDED
                )
                answer = replace(answer, plausible=plausible)
            else:
                answer = self.judge.answer(self._unit_chances(unit, row), main.words, obstacle)
            if answer.author not in (None, main.author):
                answer = replace(answer, author=None, outcome=Outcome.UNSURE)
            yield answer, parts

    def rolling(self) -> Iterator[Window]:
        """Each candidate's mean score in a moving window."""
        division, names = self.division, self.judge.field.names
        scores, words = (
            division.diarisation.scores[:, self.judge.columns],
            division.diarisation.words,
        )
        middles = words.cumsum() - words // 2
        for block, middle in zip(division.blocks, middles.tolist(), strict=True):
            means = np.average(scores, 0, words * (abs(middles - middle) <= WINDOW / 2))
            at = block.start + len(block) // 2
            yield Window(at, self._ref(at), dict(zip(names, means.round(2).tolist(), strict=True)))

    @cached_property
    def _chances(self) -> Floats:
        """A row for each hand, which allows for its not being a hand at all."""
        source, judge = self.division.source, self.judge
        chances = np.zeros((len(self.division.hands), len(judge.prior)))
        for hand, row in enumerate(chances):
            for chance, passage in self.division.readings(hand):
                row += chance * judge.chances(judge.scores(source, [passage]), len(passage))[0]
        return chances

    @cached_property
    def _memberships(self) -> Floats:
        return self.division.diarisation.memberships(self.division.path)

    def _bears_out(self, author: str, scores: Floats, words: int) -> bool:
        """Whether a hand's own words make an author likelier than not, with no neighbour's help."""
        column = self.judge.columns[self.judge.field.names.index(author)]
        return bool(self.judge.chances(scores[None], words)[0, column] > 0.5)

    def _unit_chances(self, unit: Passage, scores: Floats) -> Floats:
        """Its hands' chances, mixed with its own as far as it may have strayed from them."""
        words = [len(unit.within("", *block.spans[0])) for block in self.division.blocks]
        context = np.average(self._memberships, 0, words) @ self._chances
        alone, prior = self.judge.chances(scores[None], len(unit))[0], self.judge.prior
        fit = (1 - STRAY) * context @ np.divide(alone, prior, np.zeros_like(alone), where=prior > 0)
        return np.asarray((fit * context + STRAY * alone) / (fit + STRAY))

    def _parts(self, unit: Passage) -> list[UnitPart]:
        """The largest first."""
        words: Counter[int] = Counter()
        for hand, stretch in self.division.shares:
            words[hand] += len(unit.within("", stretch.start, stretch.stop))
        return [UnitPart(at + 1, self.hands[at].author, n) for at, n in (+words).most_common()]

    def _share(self, hand: Hand, stretch: Passage, change: Change | None) -> Share:
        first, last = stretch.start, stretch.stop - 1
        ends = (change.earliest, change.latest) if change else None
        return Share(
            start=first,
            stop=stretch.stop,
            author=hand.author,
            best=hand.best,
            words=len(stretch),
            first_ref=self._ref(first),
            last_ref=self._ref(last),
            first_line=self._line(first),
            last_line=self._line(last),
            boundary=ShareBoundary(*ends, *map(self._ref, ends)) if ends else None,
            hand=hand.number,
        )

    def _ref(self, word: int) -> str:
        """A word's line, or only its scene if the text is not to be fetched."""
        source = self.division.source
        if self.division.may_read:
            return source.text.refs[word]
        return next(scene.ref for scene in source.scenes if word < scene.stop)

    def _line(self, word: int) -> str:
        return self.division.source.text.around(word) if self.division.may_read else ""
