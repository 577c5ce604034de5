"""The tokeniser: lines into words in printed and regular spelling, a column at a time.

Each distinct form is divided and spelt once. The punctuation, the joins between words and the
readings of homographs are then found over arrays.
"""

import re
import threading
from collections.abc import Iterable, Iterator
from functools import lru_cache
from string import ascii_letters, digits
from typing import NamedTuple

import numpy as np

from playhand.core.arrays import Flags, Integers
from playhand.core.ranges import members
from playhand.language.context import LINE_ENDS, MARGINS, POINTED, Neighbours, Style, clues, styles
from playhand.language.conventions import conventions
from playhand.language.division import HYPHENS, joined
from playhand.language.forms import Forms
from playhand.language.spelling import Readings, Speller, speller
from playhand.texts import Tokens

MOST_REMEMBERED = 4_000_000
"""Bytes of distinct forms, after which a process begins its tables again."""

_SPACE = ord(" ")
_LINE_END, _THOUSANDS = 0xFF, b"\xfe"
"""Bytes that are in no UTF-8. The second keeps the comma of 3,000 within its run."""
_IN_RUNS = (ascii_letters + digits + "'-&`").encode() + bytes(range(128, _LINE_END))
_ONLY_RUNS = bytes(byte if byte in _IN_RUNS else _SPACE for byte in range(256))
_ONLY_RUNS = _ONLY_RUNS.replace(_THOUSANDS, b",")
_THOUSANDS_COMMA = re.compile(rb",(?=\d{3})")
_SEVERAL = -1
"""In place of a piece's number, for a word that is made of several."""
_HOMOGRAPH = np.dtype(
    [
        ("first", int),
        ("second", int),
        ("is_word", bool),
        ("odds", float),
        ("model", int),
        ("bias", float),
    ]
)


def tokenise(lines: Iterable[str]) -> Tokens:
    """The words of some lines, in printed and regular spelling."""
    return _tokeniser().tokens(lines)


def regular_words(phrase: str) -> tuple[str, ...]:
    """The words of a phrase, in regular spelling."""
    return tokenise([phrase]).regular


def possible_words(phrase: str) -> list[tuple[str, ...]]:
    """What each word of a phrase may be, whatever its context: then may be than."""
    tokeniser = _tokeniser()
    found, forms = tokeniser.read([phrase]), tokeniser.forms
    possible = []
    for word, piece in zip(found.words, found.pieces, strict=True):
        numbers = (
            [word] if piece == _SEVERAL else [forms.pieces[n][piece] for n in Readings._fields]
        )
        readings = list(forms.words["regular"][numbers])
        if piece != _SEVERAL and forms.pieces["homograph"][piece]:
            readings = list(forms.speller.homographs[forms.folded(piece)][:2])
        possible.append(tuple(dict.fromkeys(readings)))
    return possible


class _TokenColumns(NamedTuple):
    printed: Integers
    words: Integers
    pieces: Integers
    styles: Integers
    starts: Integers
    lines: Integers
    marks: Integers
    gaps: Integers


class Tokeniser:
    """Reads texts by one speller, and remembers the forms that it meets. Threads may share it."""

    def __init__(self, spelling: Speller) -> None:
        self.forms, self._lock = Forms(spelling), threading.Lock()
        number = self.forms.words.numbers.__getitem__
        pairs = np.array(
            [list(map(number, pair)) for pair in conventions().joined | spelling.compounds]
        )
        self._may_join = np.zeros((pairs.max() + 2, pairs.max() + 2), bool)
        self._may_join[tuple(pairs.T)] = True
        rows = [
            (number(first), number(second), form == first, odds, model, bias)
            for form, (first, second, odds, model, bias) in spelling.homographs.items()
        ]
        self._homographs = np.array(rows, _HOMOGRAPH)
        self._signs = self.forms.marks.numbered(chr(byte).strip() for byte in range(128))

    def tokens(self, lines: Iterable[str]) -> Tokens:
        found, forms = self.read(lines), self.forms
        return Tokens(
            forms.printed.column("text", found.printed),
            forms.words.column("regular", found.words),
            found.lines,
            forms.marks.column("text", found.marks),
            found.starts,
        )

    def read(self, lines: Iterable[str]) -> _TokenColumns:
        """A row for each word, with its number among this tokeniser's words."""
        encoded = [line.encode("utf-8", "surrogatepass") for line in lines]
        with self._lock:
            found = self._joined_words(bytes([_LINE_END]).join([*encoded, b""]))
        self._choose_readings(found)
        return found

    def _choose_readings(self, found: _TokenColumns) -> None:
        """Give each homograph the reading that its context calls for."""
        numbers = self.forms.pieces["homograph"][found.pieces] * (found.pieces != _SEVERAL)
        places = np.flatnonzero(numbers)
        if not len(places):
            return
        homographs, table = self._homographs[numbers[places] - 1], self.forms.words
        text = Neighbours(table["code"][found.words], table["class_code"][found.words], found.gaps)
        evidence = self.forms.speller.weights.scores(homographs["model"], clues(text, places))
        evidence += homographs["bias"]
        is_allowed = ~homographs["is_word"] | (evidence > MARGINS[found.styles[places]])
        is_second = is_allowed & (evidence + homographs["odds"] > 0)
        found.words[places] = np.where(is_second, homographs["second"], homographs["first"])

    def _joined_words(self, text: bytes) -> _TokenColumns:
        """The words of a text, with each homograph still in its usual reading."""
        (pieces, starts, stops), table = self._pieces(text), self.forms.pieces
        printed, style = table["printed"][pieces], styles(table["archaic"][pieces])
        words = table["old"][pieces]
        for other in (Style.UNCLEAR, Style.MODERN):
            rows = np.flatnonzero(style == other)
            words[rows] = table[Readings._fields[other]][pieces[rows]]
        line_ends = np.flatnonzero(np.frombuffer(text, np.uint8) == _LINE_END)
        sizes = np.diff(starts.searchsorted(line_ends), prepend=0)
        lines = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        following, line_end = np.append(starts, len(text))[1:], line_ends.repeat(sizes)
        marks = self._marks(text, stops, np.minimum(following, line_end))
        gaps = POINTED * (marks != self._signs[_SPACE]) + LINE_ENDS * (following > line_end)
        kept = np.ones(len(words), bool)
        for first, last, word in self._joins(pieces, words, gaps == 0):
            whole = text[starts[first] : stops[last]].decode().rstrip(HYPHENS)
            printed[last], starts[last] = self.forms.printed.numbers[whole], starts[first]
            words[last], pieces[last] = self.forms.words.numbers[word], _SEVERAL
            kept[first:last] = False
        self.forms.settle()
        starts -= np.append(0, line_ends + 1)[:-1].repeat(sizes)
        columns = printed, words, pieces, style, starts.astype(np.int32), lines, marks, gaps
        rows = np.flatnonzero(kept)
        return _TokenColumns._make(column.take(rows) for column in columns)

    def _pieces(self, text: bytes) -> tuple[Integers, Integers, Integers]:
        """The pieces of a text, and the bytes at which they start and stop."""
        spaced, forms = _THOUSANDS_COMMA.sub(_THOUSANDS, text).translate(_ONLY_RUNS), self.forms
        inside = np.frombuffer(b" " + spaced, np.uint8) != _SPACE
        starts, stops = np.flatnonzero(inside[1:] != inside[:-1]).reshape(-1, 2).T
        runs = forms.numbered_runs(spaced, starts, stops)
        sizes = forms.runs["pieces"].take(runs)
        pieces, shifts = members(forms.runs["first_piece"].take(runs), sizes), starts.repeat(sizes)
        return pieces, shifts + forms.pieces["start"][pieces], shifts + forms.pieces["stop"][pieces]

    def _marks(self, text: bytes, starts: Integers, stops: Integers) -> Integers:
        """The number of the punctuation in each gap between words."""
        signs = np.frombuffer(text, np.uint8)
        sizes = stops - starts - (signs[stops - 1] == _SPACE)
        marks = self._signs[np.where(sizes == 1, signs[starts], _SPACE)]
        longer = np.flatnonzero(sizes > 1)
        marks[longer] = self.forms.marks.numbered(
            text[start:stop].decode(errors="surrogatepass").strip()
            for start, stop in zip(starts[longer].tolist(), stops[longer].tolist(), strict=True)
        )
        return marks

    def _joins(
        self, pieces: Integers, words: Integers, close: Flags
    ) -> Iterator[tuple[int, int, str]]:
        """The first and last of each set of pieces that are one word, and that word."""
        listed = words.clip(max=len(self._may_join) - 1)
        likely = self._may_join[listed[:-1], listed[1:]] | self.forms.pieces["clitic"][pieces[1:]]
        regular = self.forms.words["regular"]
        last, word = -1, ""
        for first in np.flatnonzero(likely & close[:-1]).tolist():
            if first <= last:
                continue
            before = word if first == last + 1 else regular[words[first - 1]]
            last, word = first, regular[words[first]]
            while close[last] and (
                both := joined(
                    before,
                    word,
                    regular[words[last + 1]],
                    self.forms.folded(pieces[last + 1]),
                    self.forms.speller,
                )
            ):
                last, word = last + 1, both
            if last > first:
                yield first, last, word


def _tokeniser() -> Tokeniser:
    """The process's tokeniser for the spelling table that is in use."""
    if _shared(speller()).forms.bytes > MOST_REMEMBERED:
        _shared.cache_clear()
    return _shared(speller())


_shared = lru_cache(maxsize=1)(Tokeniser)
