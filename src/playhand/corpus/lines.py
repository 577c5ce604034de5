"""The Folger's scene and line numbers, carried to any edition of a play by aligning their words.

The shipped table has one byte of a hash for each word of the Folger text. That is enough to align
with, and needs no download.
"""

import zlib
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from itertools import groupby, pairwise

import numpy as np

from playhand.collation.gap_placement import settled
from playhand.collation.matching import Matcher
from playhand.collation.moves import find_moves, hull
from playhand.corpus.catalogue import FOLGER
from playhand.corpus.standard import standard_starts
from playhand.texts import Kind, Text
from playhand.texts.scenes import INFERRED, from_starts

TABLE = "folger-lines.npz"
WHOLE_PLAY = 0.4
"""The shortest quartos have half as many words as the standard."""
SAME_PLAY = 0.25
"""The share of a text's words that must be matched. The loosest quartos reach 0.4."""
SAME_SCENE = 0.06
"""The same for a scene. With less, it is named as inferred."""
SHORTEST_STAY = 40
"""Fewer matched words from another scene are a borrowing, and take the numbers around them."""

Places = list[int | None]
"""For each word of a text, the word of the standard that it matches."""


def with_standard_lines(text: Text, work: str) -> Text:
    """The text with the Folger's lines, and with those scenes whose openings were not found."""
    starts = standard_starts().get(work)
    if not starts or starts[0].authority != FOLGER or any(line.number for line in text.lines):
        return text
    with (files(__package__) / "data" / TABLE).open("rb") as file, np.load(file) as table:
        words, lines = table[f"{work} words"].tobytes(), table[f"{work} lines"].cumsum().tolist()
    scenes = [start.ref for start in starts for _ in range(start.words)]
    places = _places(line_hashes(text.spoken.regular), words)
    matched = len(places) - places.count(None)
    if len(text) < WHOLE_PLAY * len(words) or matched < SAME_PLAY * len(text):
        return text
    text = text.described(scenes=from_starts(_scenes(text, places, scenes), len(text)))
    numbers = []
    for ref, start, stop in text.scenes:
        found = [None if p is None or scenes[p] != ref else lines[p] for p in places[start:stop]]
        numbers += _filled(found, text.spoken.line[start:stop])
    return text.described(numbering=FOLGER, standard_lines=tuple(numbers))


def line_hashes(words: Sequence[str]) -> bytes:
    return bytes([zlib.crc32(word.encode()) & 0xFF for word in words])


def _places(words: bytes, standard: bytes) -> Places:
    matcher = Matcher(words, standard)
    chain = settled(matcher)
    passages = [move for move in find_moves(matcher, chain)[0] if hull(move).sizes[0] > 5]
    places: Places = [None] * len(words)
    for a0, a1, b0, b1 in (match for matches in (chain, *passages) for match in matches):
        places[a0:a1] = range(b0, b1)
    return places


def _scenes(text: Text, places: Places, scenes: list[str]) -> list[tuple[str, int]]:
    """Name what lies between cleared stages, parting it where it passes to another scene."""
    sizes = Counter(scenes)
    starts: list[tuple[str, int]] = []
    for ref, start, stop in text.scenes:
        if text.numbering and not text.scene_at(start).inferred:
            starts.append((ref, start))
            continue
        matched = [(w, scenes[p]) for w, p in enumerate(places[start:stop], start) if p is not None]
        stays = [list(words) for _, words in groupby(matched, lambda pair: pair[1])]
        kept = [
            pair
            for stay in stays
            if len(stay) >= min(SHORTEST_STAY, sizes[stay[0][1]] / 10, len(matched) / 3)
            for pair in stay
        ]
        if len(kept) < SAME_SCENE * (stop - start):
            count = sum(ref.startswith(INFERRED) for ref, _ in starts)
            starts.append((f"{INFERRED}{count + 1}", start))
            continue
        starts.append((kept[0][1], start))
        for (last, before), (first, after) in pairwise(kept):
            if before != after:
                starts.append((after, _likeliest_break(text, last, first)))
    return [next(same) for _, same in groupby(starts, lambda start: start[0])]


def _likeliest_break(text: Text, last: int, first: int) -> int:
    """Where a scene starts between two words: at a direction, a speech, or else a line."""
    starts, lines = text.line_starts, text.spoken.line
    for kind in (Kind.DIRECTION, Kind.PREFIX):
        for line in range(lines[first], lines[last], -1):
            if text.lines[line].kind is kind:
                return starts[line]
    return max(starts[lines[first]], last + 1)


def _filled(found: Sequence[int | None], lines: Sequence[int]) -> list[int]:
    """Give an unmatched word the number before it or, if it opens a line, the one after it."""
    if not any(found):
        count = {line: number for number, line in enumerate(dict.fromkeys(lines), 1)}
        return [count[line] for line in lines]
    numbers: list[int] = []
    last = next(filter(None, found))
    for _, words in groupby(zip(lines, found, strict=True), lambda pair: pair[0]):
        given = [number for _, number in words]
        last = next(filter(None, given), last)
        numbers += [last := number or last for number in given]
    return numbers
