"""The distinct forms that the tokeniser has met, each divided and spelt once, in columns.

A run is a stretch of the bytes that words are made of. It holds any number of pieces, and each
piece has a regular word.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from playhand.core.arrays import Integers
from playhand.core.columns import Column
from playhand.core.hashing import HashTable
from playhand.language.classes import guessed_class
from playhand.language.context import code
from playhand.language.division import CLITICS, divided
from playhand.language.letters import fold
from playhand.language.spelling import Speller

Key = TypeVar("Key")
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)] + [0], np.uint64)
"""By the size of a run. A longer one has the key 0, which is never found."""


class GrowingTable(Generic[Key]):
    """Named columns. A key is numbered when it is first looked up, and gets its row later."""

    def __init__(self, **types: type) -> None:
        self.columns: dict[str, NDArray[Any]] = {n: np.zeros(0, kind) for n, kind in types.items()}
        self.numbers: dict[Key, int] = defaultdict(count().__next__)
        self.size = 0

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self.columns[name]

    def numbered(self, keys: Iterable[Key]) -> Integers:
        return np.fromiter(map(self.numbers.__getitem__, keys), np.int32)

    def new_keys(self) -> list[Key]:
        """The keys that have no row yet, in order."""
        return list(islice(reversed(self.numbers), len(self.numbers) - self.size))[::-1]

    def column(self, name: str, numbers: Integers) -> Column:
        return Column(self.columns[name][: self.size], numbers)

    def extend(self, rows: list[tuple[Any, ...]]) -> None:
        stop = self.size + len(rows)
        for name, values in zip(self.columns, zip(*rows, strict=True), strict=bool(rows)):
            column = self.columns[name]
            if len(column) < stop:
                column = self.columns[name] = np.append(column, np.zeros(stop, column.dtype))
            column[self.size : stop] = np.fromiter(values, column.dtype, len(rows))
        self.size = stop


class Forms:
    """The tables of runs, pieces, words, printed forms and marks. They only grow."""

    def __init__(self, speller: Speller) -> None:
        self.speller, self.bytes = speller, 0
        self.homographs = dict(zip(speller.homographs, count(1)))
        self.runs = GrowingTable[bytes](first_piece=np.int32, pieces=np.int32)
        self._short_runs = HashTable(np.int32(-1))
        self.printed, self.marks = GrowingTable[str](text=object), GrowingTable[str](text=object)
        self.words = GrowingTable[str](regular=object, code=np.int64, class_code=np.int64)
        self.pieces = GrowingTable[None](
            printed=np.int32,
            old=np.int32,
            unclear=np.int32,
            modern=np.int32,
            start=np.int32,
            stop=np.int32,
            homograph=np.int32,
            archaic=bool,
            clitic=bool,
        )

    def numbered_runs(self, text: bytes, starts: Integers, stops: Integers) -> Integers:
        """The numbers of some runs. One of eight bytes or fewer is found by them, as an integer."""
        eights = np.ndarray(len(text), "<u8", text + bytes(7), strides=(1,))
        keys = eights[starts] & _MASKS.take(stops - starts, mode="clip")
        numbers = self._short_runs.get(keys)
        others = np.flatnonzero(numbers < 0)
        spans = map(slice, starts[others].tolist(), stops[others].tolist())
        numbers[others] = self.runs.numbered(map(text.__getitem__, spans))
        others = others[numbers[others] >= self.runs.size]
        new, firsts = np.unique(numbers[others], return_index=True)
        self._short_runs.add(keys[others[firsts]], new)
        self.settle()
        return numbers

    def settle(self) -> None:
        """Give a row to each new run, word, printed form and mark."""
        rows: list[tuple[Any, ...]] = []
        spans = []
        for run in self.runs.new_keys():
            first = len(rows)
            rows += self._divided(run)
            spans.append((self.pieces.size + first, len(rows) - first))
            self.bytes += len(run)
        self.pieces.extend(rows)
        self.runs.extend(spans)
        self.words.extend(list(map(self._described, self.words.new_keys())))
        self.printed.extend(list(zip(self.printed.new_keys())))
        marks = self.marks.new_keys()
        self.marks.extend(list(zip(marks)))
        self.bytes += sum(len(mark) for mark in marks if len(mark) > 1)

    def folded(self, piece: int) -> str:
        return fold(self.printed["text"][self.pieces["printed"][piece]])

    def _described(self, word: str) -> tuple[str, int, int]:
        return word, code(word), code(self.speller.classes.get(word) or guessed_class(word))

    def _divided(self, run: bytes) -> Iterator[tuple[Any, ...]]:
        """The rows of a run's pieces, with their bytes within it. Those include a hyphen after."""
        number, stop = self.words.numbers, 0
        for gap, piece in divided(run.decode(errors="surrogatepass"), self.speller):
            printed, folded, (old, unclear, modern), hyphen = piece
            start = stop + len(gap.encode(errors="surrogatepass")) if gap else stop
            stop = start + len((printed + hyphen).encode())
            yield (
                self.printed.numbers[printed],
                number[old],
                number[unclear],
                number[modern],
                start,
                stop,
                self.homographs.get(folded, 0),
                folded in self.speller.old_spellings,
                folded in CLITICS,
            )
