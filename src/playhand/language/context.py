"""What a word's surroundings say of it: whether they are in old spelling, and which word it is.

A homograph is a spelling that stands for two words, as then does for then and than. Each pair of
words has a logistic regression, whose clues are the neighbours, their classes and the punctuation.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

import numpy as np

from playhand.core.arrays import Flags, Floats, Integers
from playhand.core.hashing import HashTable

REACH = 1500
"""How many words on either side tell the style of spelling."""
OLD_SHARE = 0.004
"""The share of words in a distinctly old spelling from which a stretch is in old spelling.

Modern editions have under a sixth of this, and plays printed as late as 1664 twice as much.
"""
FEWEST_MODERN = 200
"""The words that it takes to show that a text is modern."""
RECENT = 8
"""How many words before a homograph are clues, in any order."""

LINE_ENDS, POINTED = 1, 2
"""The bits of the gap after a word."""
_SENTENCE_ENDS = LINE_ENDS | POINTED


class Style(IntEnum):
    """The spelling of the stretch around a word."""

    OLD = 0
    UNCLEAR = 1
    MODERN = 2


MARGINS = np.array([-np.inf, 1.5, np.inf])
"""For each style, how strongly the context must speak for a word to be read as another."""


class Neighbours(NamedTuple):
    """A row for each word of a text. Words and classes are given by their `code`."""

    words: Integers
    classes: Integers
    gaps: Integers


@dataclass(frozen=True, eq=False)
class Weights:
    """The weights of all the regressions. A key is a model's number and one of its clues."""

    keys: Integers
    values: Floats

    def scores(self, models: Integers, clues: Integers) -> Floats:
        """The sum of the weights of each column of clues. Model 0 has none."""
        return np.asarray(self._table.get(keyed(models, clues)).sum(axis=0))

    @cached_property
    def _table(self) -> HashTable:
        table = HashTable(np.float64(0))
        table.add(self.keys, self.values)
        return table


NO_WEIGHTS = Weights(np.zeros(1, np.int64), np.zeros(1))


def code(name: str) -> int:
    """A number for a word or a class, the same in every process."""
    return crc32(name.encode())


def keyed(models: Integers | int, clues: Integers) -> Integers:
    """The keys of some clues in the `Weights`."""
    return np.asarray(models, np.int64) << 40 | clues


def styles(archaic: Flags) -> Integers:
    """The `Style` around each word, from which words are in a distinctly old spelling."""
    size, width = len(archaic), 2 * REACH + 1
    totals = np.pad(archaic, (REACH + 1, REACH)).cumsum(dtype=np.int32)
    places = np.arange(size, dtype=np.int32)
    around = np.minimum(places, REACH) + np.minimum(places[::-1], REACH) + 1
    otherwise = Style.MODERN if size >= FEWEST_MODERN else Style.UNCLEAR
    return np.where(totals[width:] - totals[:size] >= OLD_SHARE * around, Style.OLD, otherwise)


def clues(text: Neighbours, places: Integers) -> Integers:
    """The clues around some words, a column for each. A clue is a role, a gap and a code."""
    around = places + np.arange(-RECENT, 3)[:, None]
    inside = (around >= 0) & (around < len(text.words))
    words, classes, gaps = (np.take(column, around, mode="clip") * inside for column in text)
    before, after = np.where(places, gaps[RECENT - 1], _SENTENCE_ENDS), gaps[RECENT]
    # Beyond the end of a line and a sentence there may be only a speaker's name.
    left, right = before != _SENTENCE_ENDS, after != _SENTENCE_ENDS
    rows: list[tuple[int, Integers | int, Integers]] = [(0, 0, 4 * before + after)]
    for role, codes in ((1, words), (6, classes)):
        rows += [
            (role, before, codes[RECENT - 1] * left),
            (role + 1, after, codes[RECENT + 1] * right),
            (role + 2, before, codes[RECENT - 2] * left),
            (role + 3, after | gaps[RECENT + 1], codes[RECENT + 2] * right),
            *((role + 4, 0, recent) for recent in codes[:RECENT]),
        ]
    return np.array([(4 * role + np.int64(gap)) << 32 | codes for role, gap, codes in rows])
