"""A text's words, in columns."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np

from playhand.core.arrays import Flags, Integers
from playhand.core.columns import Column

Token = tuple[str, str, int, str, int]
"""A row of `Tokens`."""


@dataclass(frozen=True, eq=False)
class Tokens:
    """Words in columns. The properties give them as tuples, for those who go word by word."""

    forms: Column
    """As printed."""
    words: Column
    """In regular spelling."""
    lines: Integers
    """The index of each one's line."""
    marks: Column
    """Any punctuation between a word and the next on its line."""
    starts: Integers
    """Where each starts in its line's UTF-8."""

    @classmethod
    def of(cls, rows: Sequence[Token]) -> "Tokens":
        forms, words, lines, marks, starts = zip(*rows, strict=True) if rows else [()] * 5
        return cls(
            Column.of(forms),
            Column.of(words),
            np.array(lines, np.int32),
            Column.of(marks),
            np.array(starts, np.int32),
        )

    @classmethod
    def joined(cls, parts: Sequence["Tokens"]) -> "Tokens":
        return cls(
            Column.joined(part.forms for part in parts),
            Column.joined(part.words for part in parts),
            np.concatenate([part.lines for part in parts]),
            Column.joined(part.marks for part in parts),
            np.concatenate([part.starts for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.lines)

    def __iter__(self) -> Iterator[Token]:
        columns = self.printed, self.regular, self.line, self.mark, self.starts.tolist()
        return zip(*columns, strict=True)

    def __getitem__(self, rows: Integers | Flags | slice) -> "Tokens":
        return Tokens(*(column[rows] for column in self._columns()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tokens) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(self.regular)

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return Tokens, tuple(self._columns())

    @cached_property
    def printed(self) -> tuple[str, ...]:
        return self.forms.strings()

    @cached_property
    def regular(self) -> tuple[str, ...]:
        return self.words.strings()

    @cached_property
    def line(self) -> tuple[int, ...]:
        return tuple(self.lines.tolist())

    @cached_property
    def mark(self) -> tuple[str, ...]:
        return self.marks.strings()

    def on_lines(self, chosen: Iterable[bool]) -> "Tokens":
        """The words of the chosen lines."""
        flags = np.fromiter(chosen, bool)
        return self if flags.all() else self[np.flatnonzero(flags[self.lines])]

    def _columns(self) -> list[Any]:
        return [getattr(self, field.name) for field in fields(self)]
