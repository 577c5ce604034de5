"""The standard scenes of a work, found in any of its editions by their opening words."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process

from playhand.corpus.catalogue import rows
from playhand.language import regular_words
from playhand.readers.headings import FRAMES
from playhand.readers.numbering import unique
from playhand.texts import Scene, Text
from playhand.texts.scenes import INFERRED, from_starts

FOLGER_SCENES = "folger-scenes.csv"
OPENING_WORDS = 10
LIKENESS = 72
"""Out of 100, letter by letter."""
ENOUGH_FOUND = 0.8

NamedStarts = list[tuple[str, int]]


class SceneStart(NamedTuple):
    ref: str
    opening: str
    authority: str
    words: int
    """The scene's length in the standard edition; 0 if we have no text of that."""


@cache
def standard_starts() -> dict[str, list[SceneStart]]:
    starts = defaultdict(list)
    for row in (*rows("scenes.csv"), *rows(FOLGER_SCENES)):
        start = SceneStart(row["ref"], row["opening"], row["authority"], int(row.get("words", 0)))
        starts[row["work"]].append(start)
    return dict(starts)


def with_standard_scenes(text: Text, work: str) -> Text:
    """The text renumbered, if it is near enough to the standard for its scenes to be found."""
    starts = standard_starts().get(work, [])
    found = _locate(text, [start.opening for start in starts]) if starts else {}
    if not found or len(found) < ENOUGH_FOUND * len(starts):
        return text
    named: NamedStarts = []
    marks = [(0, 0), *found.items(), (len(starts), len(text))]
    for (index, start), (following, stop) in pairwise(marks):
        if stop > start:
            marked = [Scene(text.scene_at(start).ref, start, stop)]
            marked += [scene for scene in text.scenes if start < scene.start < stop]
            named += _stretch(starts[index:following], marked, stop, found.get(index) == start)
    scenes = from_starts(unique(named), len(text))
    return text.described(scenes=scenes, numbering=starts[0].authority)


def _stretch(
    expected: list[SceneStart], marked: list[Scene], stop: int, found: bool
) -> NamedStarts:
    """Name the words from one opening that was found to the next, given the edition's own breaks.

    Any other scene expected here is cut, or only begins differently. Its words must not pass for
    the end of the scene before, so a scene keeps its number only if it has the standard's length.
    """
    if expected:
        (first, *lost), start = expected, marked[0].start
        if found and (not lost or stop - start < first.words + min(s.words for s in lost) / 2):
            return [(first.ref, start), *((_frame(s), s.start) for s in marked[1:] if _frame(s))]
        for place, end in enumerate([*(scene.start for scene in marked[1:]), stop], 1):
            if abs(end - start - first.words) < 0.1 * first.words:
                rest = _stretch(lost, marked[place:], stop, False) if marked[place:] else []
                return [(first.ref, start), *rest]
    return [(_frame(scene) or INFERRED, scene.start) for scene in marked]


def _frame(scene: Scene) -> str:
    name = scene.ref.rstrip("0123456789")
    return name if name in FRAMES else ""


def _locate(text: Text, phrases: Sequence[str]) -> dict[int, int]:
    """Where each phrase opens a line: the best matches that keep the phrases in order."""
    words = text.spoken.regular
    places = sorted(set(text.line_starts) - {len(text)})
    likeness = process.cdist(
        [" ".join(regular_words(phrase)[:OPENING_WORDS]) for phrase in phrases],
        [" ".join(words[place : place + OPENING_WORDS]) for place in places],
        scorer=fuzz.ratio,
        score_cutoff=LIKENESS,
    )
    breaks = np.isin(places, [scene.start for scene in text.scenes])
    gain = np.where(likeness > 0, likeness - LIKENESS / 2 + 15 * breaks, 0)
    best = np.zeros((len(phrases) + 1, len(places) + 1))
    for row, gains in enumerate(gain):
        best[row + 1, 1:] = np.maximum.accumulate(np.maximum(best[row, 1:], best[row, :-1] + gains))
    found, end = {}, len(places)
    for row in reversed(range(len(phrases))):
        if best[row + 1, end] > best[row, end]:
            end = int(np.argmax(best[row + 1] == best[row + 1, end])) - 1
            found[row] = places[end]
    return dict(sorted(found.items()))
