"""A column of strings, held as numbers into a dictionary."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playhand.core.arrays import Flags, Integers

Strings = NDArray[np.object_]


@dataclass(frozen=True, eq=False)
class Column:
    """Strings in dictionary encoding. The dictionary may be shared, and hold others besides."""

    dictionary: Strings
    """No string stands in it twice."""
    codes: Integers

    @classmethod
    def of(cls, strings: Iterable[str]) -> "Column":
        numbers: dict[str, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(numbers.__getitem__, strings), np.int32)
        return cls(np.fromiter(numbers, object), codes)

    @classmethod
    def joined(cls, columns: Iterable["Column"]) -> "Column":
        """Some columns end to end."""
        joiner = Joiner()
        for column in columns:
            joiner.add(column)
        return joiner.column()

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Integers | Flags | slice) -> "Column":
        return Column(self.dictionary, self.codes[rows])

    def __reduce__(self) -> tuple[type, tuple[Strings, Integers]]:
        """Only the strings in use are pickled."""
        part = self.compact()
        codes = part.codes.astype(np.min_scalar_type(len(part.dictionary)))
        return Column, (part.dictionary, codes)

    def strings(self) -> tuple[str, ...]:
        return tuple(self.dictionary[self.codes].tolist())

    def compact(self) -> "Column":
        """The same strings, with a dictionary of only those in use, in order of first use."""
        codes, rows = self.codes.astype(np.intp), np.arange(len(self), dtype=np.int32)
        firsts = np.empty(len(self.dictionary), np.int32)
        firsts[codes] = len(rows)
        np.minimum.at(firsts, codes, rows)
        used = codes[firsts[codes] == rows]
        firsts[used] = rows[: len(used)]
        return Column(self.dictionary[used], firsts[codes])

    def map(self, function: Callable[[str], object], dtype: type) -> NDArray[Any]:
        """A function's value for each row. It is called once for each string in use."""
        part = self.compact()
        return np.fromiter(map(function, part.dictionary.tolist()), dtype)[part.codes]


class Joiner:
    """Sets columns end to end as they come, with one dictionary in order of first use."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = defaultdict(count().__next__)
        self._codes: list[Integers] = [np.zeros(0, np.int32)]

    def add(self, column: Column) -> None:
        part = column.compact()
        numbers = map(self._numbers.__getitem__, part.dictionary.tolist())
        self._codes.append(np.fromiter(numbers, np.int32).take(part.codes))

    def column(self) -> Column:
        return Column(np.fromiter(self._numbers, object), np.concatenate(self._codes))
