"""A hash table that is searched an array at a time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from playhand.core.arrays import Integers

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_LEAST_BITS = 10
MOST_FULL = 0.25


class HashTable:
    """A value for each of some 64-bit keys, by open addressing. The key 0 is never held."""

    def __init__(self, absent: np.generic) -> None:
        self._absent, self._size = absent, 0
        self._empty(_LEAST_BITS)

    def get(self, keys: Integers) -> NDArray[Any]:
        """The values of some keys, with the table's `absent` for those that it lacks."""
        return self._values.take(self._slots(keys.view(np.uint64).ravel())).reshape(keys.shape)

    def add(self, keys: Integers, values: NDArray[Any]) -> None:
        """Hold some keys that are not yet held, each given once."""
        keys, values = keys.view(np.uint64)[keys != 0], values[keys != 0]
        self._size += len(keys)
        if self._size > MOST_FULL * len(self._keys):
            held = np.flatnonzero(self._keys)
            keys, values = np.append(keys, self._keys[held]), np.append(values, self._values[held])
            self._empty(int(self._size / MOST_FULL).bit_length())
        while len(keys):
            slots = self._slots(keys)
            self._keys[slots] = keys
            won = self._keys[slots] == keys
            self._values[slots[won]] = values[won]
            keys, values = keys[~won], values[~won]

    def _empty(self, bits: int) -> None:
        self._shift = np.uint64(64 - bits)
        self._keys, self._values = np.zeros(1 << bits, np.uint64), np.full(1 << bits, self._absent)

    def _slots(self, keys: Integers) -> Integers:
        """Where each key is, or else the empty slot where it would go."""
        slots = (keys * _GOLDEN >> self._shift).view(np.int64)
        found = self._keys.take(slots)
        astray = np.flatnonzero((found != keys) & (found != 0))
        while len(astray):
            slots[astray] = following = (slots[astray] + 1) % len(self._keys)
            found = self._keys.take(following)
            astray = astray[(found != keys[astray]) & (found != 0)]
        return slots
