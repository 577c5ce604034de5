"""Attribution by the built-in linguistic markers alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playhand.attribution.habitual import HabitModel, norms_of
from playhand.attribution.norms import Counted
from playhand.attribution.protocol import Canons
from playhand.features.habits import MARKERS, count
from playhand.features.markers import built_in
from playhand.features.source import Source
from playhand.texts import Passage

FUNCTION_WORDS = "Function words"


@dataclass(frozen=True)
class Markers:
    function_words: bool = True
    """Whether Jackson's thirteen words are among them."""

    def fit(self, canons: Canons) -> HabitModel:
        names = [built_in()[column].name for column in self._columns]
        return HabitModel(tuple(canons), names, self.counted, norms_of(canons, self.counted))

    def counted(self, source: Source, passages: Sequence[Passage]) -> Counted:
        words = np.array(list(map(len, passages)), float).reshape(-1, 1)
        return Counted(count(MARKERS, source, passages)[:, self._columns], words)

    @property
    def _columns(self) -> list[int]:
        groups = (marker.group for marker in built_in())
        return [at for at, own in enumerate(groups) if self.function_words or own != FUNCTION_WORDS]
