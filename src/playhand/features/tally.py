"""Counting once per small unit, so that any larger passage is a sum."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, repeat
from typing import NamedTuple

import numpy as np

from playhand.core.arrays import Floats, Integers
from playhand.texts import Passage


class Events(NamedTuple):
    """Things that happen in a text: the spoken word at which each stands, and its name's number."""

    names: Sequence[str]
    places: Integers
    numbers: Integers

    @classmethod
    def of(cls, places: dict[str, Integers]) -> "Events":
        numbers = np.repeat(np.arange(len(places)), list(map(len, places.values())))
        return cls(list(places), np.concatenate(list(places.values())), numbers)

    def places_of(self, name: str) -> list[int]:
        number = self.names.index(name) if name in self.names else -1
        return list(self.places[self.numbers == number].tolist())

    def columns(self, wanted: Sequence[str], first: int) -> Integers:
        """Each event's column, if the wanted names are numbered from `first`; or else -1."""
        columns = _numbered(tuple(wanted), first)
        return np.fromiter(map(columns.get, self.names, repeat(-1)), int)[self.numbers]


class Cells(NamedTuple):
    """Sparse counts, with a row for each passage. A cell may come twice, and is then the sum."""

    rows: Integers
    columns: Integers
    values: Integers


@dataclass(frozen=True, eq=False)
class Tally:
    """Sparse counts for the units between `cuts`."""

    cuts: Integers
    offsets: Integers
    """Unit i has the entries from offsets[i] to offsets[i + 1]."""
    columns: Integers
    values: Integers

    @classmethod
    def of(cls, families: Iterable[tuple[Events, Sequence[str]]], cuts: Iterable[int]) -> "Tally":
        """The counts of some events by the wanted names, in columns that run on through them all.

        The last cut is the text's length.
        """
        parts, first = [], 0
        for events, wanted in families:
            parts.append([events.places, events.columns(wanted, first)])
            first += len(wanted)
        places, columns = np.concatenate(parts, axis=1)
        places, columns = places[columns >= 0], columns[columns >= 0]
        edges, width = np.array(sorted({0, *cuts})), int(columns.max(initial=0)) + 1
        units = np.searchsorted(edges, places, "right") - 1
        cells, values = np.unique(units * width + columns, return_counts=True)
        offsets = np.searchsorted(cells, np.arange(len(edges)) * width)
        values = values.astype(np.min_scalar_type(values.max(initial=0)))
        return cls(edges, offsets, (cells % width).astype(np.uint16), values)

    def covers(self, passages: Sequence[Passage]) -> bool:
        """Whether the passages are made of whole units."""
        edges = [edge for passage in passages for span in passage.spans for edge in span]
        return bool(np.array_equal(self.cuts[np.searchsorted(self.cuts, edges)], edges))

    def cells(self, passages: Sequence[Passage], columns: slice) -> Cells:
        """The entries of each passage's units, in some columns, which are numbered from 0."""
        spans = np.array([span for passage in passages for span in passage.spans], int)
        entries = self.offsets[self.cuts.searchsorted(spans.reshape(-1, 2))]
        low = entries.min(initial=len(self.columns))
        near = self.columns[low : entries.max(initial=0)]
        wanted = low + np.flatnonzero((near >= columns.start) & (near < columns.stop))
        first, last = wanted.searchsorted(entries).T
        sizes = last - first
        chosen = wanted[np.arange(sizes.sum()) + (last - sizes.cumsum()).repeat(sizes)]
        rows = np.arange(len(passages)).repeat([len(passage.spans) for passage in passages])
        found = self.columns[chosen].astype(np.intp) - columns.start
        return Cells(rows.repeat(sizes), found, self.values[chosen])

    def count(self, passages: Sequence[Passage], columns: slice) -> Floats:
        """A row for each passage."""
        rows, found, values = self.cells(passages, columns)
        counts = np.zeros((len(passages), columns.stop - columns.start), np.float32)
        np.add.at(counts.reshape(-1), rows * counts.shape[1] + found, values.astype(np.float32))
        return counts


@lru_cache(maxsize=8)
def _numbered(names: tuple[str, ...], first: int) -> dict[str, int]:
    """Kept, since every text of a corpus is counted by the same names."""
    return dict(zip(names, count(first)))
