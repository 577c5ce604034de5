"""Attribution by the verse tests alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from playhand.attribution.habitual import HabitModel, norms_of
from playhand.attribution.norms import Counted
from playhand.attribution.protocol import Canons
from playhand.features.habits import FEWEST_LINES, PAUSES, VERSE, count
from playhand.features.source import Source
from playhand.texts import Passage

TESTS = ("feminine", "separate_word", "run_on", "light", "weak", "rhymed", "shared", *PAUSES)


@dataclass(frozen=True)
class Verse:
    def fit(self, canons: Canons) -> HabitModel:
        return HabitModel(tuple(canons), TESTS, counted, norms_of(canons, counted), FEWEST_LINES)


def counted(source: Source, passages: Sequence[Passage]) -> Counted:
    counts = count(VERSE, source, passages)
    return Counted(counts[:, list(map(VERSE.names().index, TESTS))], counts[:, :1])
