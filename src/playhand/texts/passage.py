"""Passages: which spoken words of a text are meant."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from playhand.texts.scenes import Scene

Span = tuple[int, int]


@dataclass(frozen=True)
class Passage:
    """Spans of spoken words, in order and apart. A disputed share is rarely one run."""

    ref: str
    spans: tuple[Span, ...]

    @classmethod
    def of(cls, ref: str, spans: Iterable[Span]) -> "Passage":
        """The words that lie in any of the spans."""
        merged: list[Span] = []
        for start, stop in sorted(span for span in spans if span[0] < span[1]):
            if merged and start <= merged[-1][1]:
                merged[-1] = merged[-1][0], max(stop, merged[-1][1])
            else:
                merged.append((start, stop))
        return cls(ref, tuple(merged))

    def __len__(self) -> int:
        return sum(stop - start for start, stop in self.spans)

    @property
    def start(self) -> int:
        return self.spans[0][0]

    @property
    def stop(self) -> int:
        return self.spans[-1][1]

    def within(self, ref: str, start: int, stop: int) -> "Passage":
        """The part of this passage that lies between two positions of the text."""
        return Passage.of(ref, ((max(a, start), min(b, stop)) for a, b in self.spans))

    def blocks(self, size: int) -> list["Passage"]:
        """Consecutive runs of `size` words, named by position. The last takes what is left."""
        positions = [word for start, stop in self.spans for word in range(start, stop)]
        cuts = [*positions[::size], self.stop]
        return [self.within(f"words {a + 1}-{b}", a, b) for a, b in pairwise(cuts)]

    def by_scene(self, scenes: Sequence[Scene]) -> list["Passage"]:
        """Each scene. One that an edition has in two places is still one passage."""
        return self._divided(scenes, lambda scene: scene.ref)

    def by_act(self, scenes: Sequence[Scene]) -> list["Passage"]:
        """Each act, and each scene that stands outside the acts."""
        return self._divided(scenes, lambda scene: scene.act or scene.ref)

    def _divided(self, scenes: Sequence[Scene], name: Callable[[Scene], str]) -> list["Passage"]:
        groups = defaultdict(list)
        for scene in scenes:
            groups[name(scene)].append(scene)
        units = []
        for ref, group in groups.items():
            spans = [span for scene in group for span in self.within(*scene).spans]
            whole = spans == [(scene.start, scene.stop) for scene in group]
            units.append(Passage.of(ref if whole else f"{ref} (part)", spans))
        return [unit for unit in units if unit]
