"""Where the hand changes in a text. The candidates play no part in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from playhand.attribution.calibration.judging import Judge
from playhand.attribution.candidates import Field
from playhand.attribution.hands.boundaries import (
    Change,
    placed_changes,
    rough_changes,
    shipped_changes,
)
from playhand.attribution.hands.diarisation import (
    STRETCH,
    Diarisation,
    Parting,
    Variation,
    log_likelihoods,
)
from playhand.attribution.methods.verdict import Verdict
from playhand.attribution.prepared import ladder
from playhand.attribution.trials import OUTSIDER
from playhand.core.arrays import Flags, Floats, Integers
from playhand.core.cache import cached
from playhand.corpus.catalogue import Work
from playhand.corpus.corpus import Corpus
from playhand.features.source import Source
from playhand.features.tables import BLOCK
from playhand.texts import Passage


@dataclass(frozen=True, eq=False)
class Division:
    source: Source
    passage: Passage
    field: Field
    may_read: bool = True
    """Whether the text may be fetched to place the changes, if the tables do not have them."""

    @cached_property
    def judge(self) -> Judge:
        return Judge(Verdict(), self.field)

    @cached_property
    def blocks(self) -> list[Passage]:
        """The passage, cut at its scenes and at every BLOCK words of the text."""
        cuts = sorted({*range(0, self.passage.stop, BLOCK), *self._scene_starts})
        return [
            Passage("", (span,))
            for start, stop in self.passage.spans
            for span in pairwise([start, *(cut for cut in cuts if start < cut < stop), stop])
        ]

    @cached_property
    def diarisation(self) -> Diarisation:
        return Diarisation(
            _variation(self.field.corpus, self.field.unseen),
            self.judge.scores(self.source, self.blocks),
            np.array([len(block) for block in self.blocks]),
            np.isin([block.start for block in self.blocks], self._scene_starts),
        )

    @cached_property
    def path(self) -> Integers:
        """Each block's hand. They are numbered from 0, the largest first."""
        path = self.diarisation.path(self._naming)
        by_size = np.argsort(-np.bincount(path, self.diarisation.words), kind="stable")
        return np.argsort(by_size)[path]

    @cached_property
    def hands(self) -> list[Passage]:
        """All the blocks of each hand."""
        return [self._pooled(self.path == hand) for hand in range(self.path.max() + 1)]

    def readings(self, hand: int) -> list[tuple[float, Passage]]:
        """What a hand's author may have written, each with its chance.

        That is the hand itself or, if the division is mistaken, that and the hand most like it.
        """
        partings = [parting for parting in self._partings if hand in parting[1:]]
        if not partings:
            return [(1, self.hands[hand])]
        log_odds, *pair = min(partings)
        apart, both = 1 / (1 + np.exp(-log_odds)), self._pooled(np.isin(self.path, pair))
        return [(apart, self.hands[hand]), (1 - apart, both)]

    @cached_property
    def changes(self) -> list[Change]:
        blocks = [self.blocks[at].start for at in self._turns[1:]]
        if self.field.training.is_catalogue and self.passage == self.source.whole:
            shipped = shipped_changes().get(self.source.key, [])
            if [change.block for change in shipped] == blocks:
                return shipped
        return self.placed() if self.may_read and blocks else rough_changes(self.passage, blocks)

    @cached_property
    def shares(self) -> list[tuple[int, Passage]]:
        """Each stretch between two changes, with its hand."""
        edges = [self.passage.start, *(change.at for change in self.changes), self.passage.stop]
        stretches = (self.passage.within("", *span) for span in pairwise(edges))
        return list(zip(self.path[self._turns].tolist(), stretches, strict=True))

    def placed(self) -> list[Change]:
        """The changes, placed to the line from the text itself."""
        means = self.diarisation.means(self.path)[self.path[self._turns]]

        def leads(number: int, runs: list[Passage]) -> Floats:
            points = self.diarisation.variation.points(self.judge.scores(self.source, runs))
            weights = np.array([len(run) / STRETCH for run in runs])
            before, after = log_likelihoods(points, weights, means[number : number + 2]).T
            return np.asarray(before - after)

        blocks = [self.blocks[at].start for at in self._turns[1:]]
        return placed_changes(self.source.text, self.passage, blocks, leads)

    @cached_property
    def _partings(self) -> list[Parting]:
        return list(self.diarisation.partings(self.path, self._naming))

    @cached_property
    def _turns(self) -> list[int]:
        """The block with which each share starts."""
        return [0, *(np.flatnonzero(np.diff(self.path)) + 1).tolist()]

    @cached_property
    def _scene_starts(self) -> list[int]:
        return [scene.start for scene in self.source.scenes]

    def _pooled(self, chosen: Flags) -> Passage:
        return Passage.of("", (self.blocks[at].spans[0] for at in np.flatnonzero(chosen)))

    def _naming(self, chosen: Flags) -> Floats:
        """The chances for some blocks, with every author a candidate."""
        hand = self._pooled(chosen)
        scores = self.judge.scores(self.source, [hand])
        everyone = np.ones(scores.shape[1], bool)
        return np.asarray(self.judge.calibrator.chances(scores, len(hand), everyone)[0])


@cached
def _variation(corpus: Corpus, held_out: Sequence[Work]) -> Variation:
    """From the trials of STRETCH words, or the longest that the corpus's texts allow."""
    kept = {n: found.without(corpus, held_out) for n, found in ladder(Verdict(), corpus).items()}
    size = max((n for n in kept if n <= STRETCH and kept[n].testable), default=min(kept))
    # A secure work is tried again with its author removed, and so counts as two plays.
    trials = kept[size]
    return Variation.fit(trials.scores, 2 * trials.work + (trials.truth == OUTSIDER), trials.truth)
