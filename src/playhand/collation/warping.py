"""Dynamic time warping of two whole texts, exactly, in little memory.

A cell costs 1 if its two words differ. The cells are filled an antidiagonal at a time, which NumPy
does in one step. Only a few diagonals are kept, and the path is found by working forward again
from each, over just the cells that it can reach.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Band = tuple[int, Array, Array]
"""Two successive diagonals, from this position of A on, each after one cell of padding."""

GRID = 300
"""The cost is sampled at about so many places along the longer text."""


@dataclass(frozen=True)
class Warping:
    cost: int
    path: Array
    """The position in A and in B at each step, from the first words to the last."""
    grid: Array
    """The least cost of reaching every `stride`th word of A (rows) and of B (columns)."""
    stride: int


def warping(first: Sequence[Hashable], second: Sequence[Hashable]) -> Warping:
    numbers = {word: number for number, word in enumerate(dict.fromkeys([*first, *second]))}
    size = np.min_scalar_type(max(len(first) + 1, len(second) + 1, len(numbers)))
    a, b = (np.array([numbers[word] for word in words], size) for words in (first, second))
    stride = -(-max(len(a), len(b)) // GRID)
    grid = np.zeros((-(-len(a) // stride), -(-len(b) // stride)), size)
    interval, last = 2 * isqrt(len(a) + len(b)), len(a) + len(b) - 2
    before, current = np.full((2, len(a) + 1), np.iinfo(size).max, size)
    current[1] = a[0] != b[0]
    kept = {0: (before.copy(), current.copy())}
    grid[0, 0] = current[1]
    for diagonal, *pair in _diagonals(a, b, (0, before, current), range(1, last + 1)):
        before, current = pair
        if diagonal % interval == 0:
            kept[diagonal] = before.copy(), current.copy()
        if diagonal % stride == 0:
            rows = np.arange(
                max(diagonal // stride - grid.shape[1] + 1, 0),
                min(diagonal // stride + 1, len(grid)),
            )
            grid[rows, diagonal // stride - rows] = current[rows * stride + 1]
    return Warping(int(current[-1]), _path(a, b, kept, interval), grid, stride)


def _diagonals(a: Array, b: Array, band: Band, wanted: range) -> Iterator[tuple[int, Array, Array]]:
    """Each diagonal's number, the diagonal before it, and itself. The arrays are used again."""
    offset, before, current = band
    unreached = np.iinfo(a.dtype).max
    backwards, spare = b[::-1].copy(), np.full_like(current, unreached)
    for diagonal in wanted:
        start, stop = (
            max(diagonal - len(b) + 1, offset),
            min(diagonal + 1, offset + len(current) - 1),
        )
        low, high, opposite = start - offset, stop - offset, len(b) - 1 - diagonal
        cells = spare[low + 1 : high + 1]
        np.minimum(current[low:high], current[low + 1 : high + 1], out=cells)
        np.minimum(cells, before[low:high], out=cells)
        cells += a[start:stop] != backwards[opposite + start : opposite + stop]
        spare[low] = unreached
        before, current, spare = current, spare, before
        yield diagonal, before, current


def _path(a: Array, b: Array, kept: dict[int, tuple[Array, Array]], interval: int) -> Array:
    """Walk back from the last cell, taking a step in both texts wherever that is as cheap."""
    x, y = len(a) - 1, len(b) - 1
    path = [(x, y)]
    while x or y:
        first = (x + y - 1) // interval * interval
        offset = max(x - 2 * interval - 2, 0)
        before, current = (cells[offset : x + 2].copy() for cells in kept[first])
        costs = {first - 1: before.tolist(), first: current.tolist()}
        for diagonal, _, cells in _diagonals(
            a, b, (offset, before, current), range(first + 1, x + y)
        ):
            costs[diagonal] = cells.copy()
        while x + y > first:
            steps = [(p, q) for p, q in ((x - 1, y - 1), (x - 1, y), (x, y - 1)) if min(p, q) >= 0]
            x, y = min(steps, key=lambda step: costs[sum(step)][step[0] - offset + 1])
            path.append((x, y))
    return np.array(path[::-1])
