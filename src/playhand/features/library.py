"""Every work in the catalogue as one array of words, kept on disk and searched without loading."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import accumulate, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playhand.collation.witness import Witness
from playhand.corpus.catalogue import Edition, Work, catalogued, own_works, stands_alone, works
from playhand.features.directions import Direction, directions_in
from playhand.features.source import Source
from playhand.features.tally import Integers
from playhand.memory import Arrays, is_remembered, per_scope, remembered_arrays
from playhand.metre.scansion import pauses
from playhand.texts import Text

LONGEST = 4
"""The index orders the words by the phrase of this many that each one starts."""
RAREST = 0xFFFF
"""A key has 16 bits for each word, so the rarest words share this number in it."""
CONTEXT = 6


class Quotation(NamedTuple):
    ref: str
    before: str
    text: str
    after: str


@dataclass(frozen=True, eq=False)
class Library:
    """Words are numbered from the commonest. A position counts words through all the works."""

    arrays: Arrays
    is_catalogue: bool = False

    @classmethod
    def of(cls, texts: Iterable[Text]) -> "Library":
        return cls(_joined(list(map(_shelved, texts))))

    @property
    def words(self) -> Integers:
        return self.arrays["words"]

    @property
    def starts(self) -> Integers:
        """Where each work starts, and then the end."""
        return self.arrays["starts"]

    @cached_property
    def vocabulary(self) -> list[str]:
        return self.arrays["vocabulary"].tobytes().decode().split("\n")

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.vocabulary, count()))

    @cached_property
    def directions(self) -> list[list[Direction]]:
        """Each work's stage directions."""
        lines = self.arrays["directions"].tobytes().splitlines()
        return [[Direction(*row) for row in json.loads(line)] for line in lines]

    def encoded(self, words: Iterable[str]) -> Integers:
        """A word that no work has is given the number after the last."""
        numbers, unknown = self.numbers, len(self.vocabulary)
        return np.array([numbers.get(word, unknown) for word in words], np.uint32)

    def span(self, work: int) -> slice:
        return slice(*self.starts[work : work + 2].tolist())

    def work_at(self, positions: Integers) -> Integers:
        return np.searchsorted(self.starts, positions, "right") - 1

    def found(self, slots: Sequence[NDArray[np.bool_]], within: int) -> tuple[Integers, Integers]:
        """Where a word that fits each slot occurs: in order, or in any order within some words."""
        if within:
            places = [np.flatnonzero(slot[self.words]) for slot in slots]
            starts = np.unique(np.concatenate(places))
            nexts = (
                np.append(own, 2 * len(self.words) + within)[np.searchsorted(own, starts)]
                for own in places
            )
            stops = reduce(np.maximum, nexts) + 1
            tightest = (np.diff(stops, append=-1) != 0) & (stops - starts <= within)
            tightest &= stops - starts >= len(slots)
            starts, stops = starts[tightest], stops[tightest]
        else:
            starts = np.flatnonzero(slots[0][self.words[: len(self.words) - len(slots) + 1]])
            for step, slot in enumerate(slots[1:], 1):
                starts = starts[slot[self.words[starts + step]]]
            stops = starts + len(slots)
        whole = self.work_at(starts) == self.work_at(stops - 1)
        return starts[whole], stops[whole]

    def quoted(self, starts: Integers, stops: Integers) -> list[Quotation]:
        """Some runs of words as printed, each among its neighbours."""
        work, text = self.work_at(starts), self.arrays["text"].data
        first = np.maximum(starts - CONTEXT, self.starts[work])
        last = np.minimum(stops + CONTEXT, self.starts[work + 1])
        cuts = self.arrays["offsets"][np.stack([first, starts, stops, last], axis=1)].tolist()
        refs = self.arrays["refs"][np.searchsorted(self.arrays["lines"], starts, "right") - 1]
        return [
            Quotation(
                ref.decode(),
                str(text[a:b], "utf-8"),
                str(text[b:c], "utf-8"),
                str(text[c:d], "utf-8"),
            )
            for ref, (a, b, c, d) in zip(refs.tolist(), cuts, strict=True)
        ]


def phrase_keys(words: Integers) -> NDArray[np.uint64]:
    """For each word, a number that sorts as the LONGEST words from there do."""
    clipped = np.append(np.minimum(words, RAREST), [RAREST] * LONGEST).astype(np.uint64)
    keys = np.zeros(len(words), np.uint64)
    for shift in range(LONGEST):
        keys = keys << np.uint64(16) | clipped[shift : shift + len(words)]
    return keys


@per_scope
def shelf() -> list[Work]:
    """The works in the library's order. Each is there in its first listed edition."""
    return own_works() if stands_alone() else list(works().values())


@per_scope
def shelf_marks() -> dict[Edition, int]:
    return {work.editions[0]: place for place, work in enumerate(shelf())}


@per_scope
def library() -> Library:
    """The library of the corpus in use. For the catalogue, the first call fetches every work."""
    if not own_works():
        return Library(_indexed(), is_catalogue=True)
    parts = [_shelved(Source(work.editions[0]).text) for work in own_works()]
    return Library(_joined(([] if stands_alone() else [_unjoined(_indexed())]) + parts), True)


def is_indexed() -> bool:
    """Whether the catalogue's library is ready, so that it can be had at once."""
    return is_remembered(_indexed)


def library_of(sources: Sequence[Source]) -> tuple[Library, list[int]]:
    """A library that holds some texts, and their places in it: the catalogue's, if it does."""
    marks = [None if isinstance(s.origin, Text) else shelf_marks().get(s.origin) for s in sources]
    if None in marks:
        return Library.of(source.text for source in sources), list(range(len(sources)))
    return library(), [mark or 0 for mark in marks]


def words_in(shelved: Library, source: Source) -> Integers:
    """A text's words as a library numbers them. One that it holds need not be read again."""
    if (
        shelved.is_catalogue
        and not isinstance(source.origin, Text)
        and source.origin in shelf_marks()
    ):
        return shelved.words[shelved.span(shelf_marks()[source.origin])]
    return shelved.encoded(source.text.spoken.regular)


@remembered_arrays
def _indexed() -> Arrays:
    from playhand.corpus.editions import on_every_edition

    editions = [work.editions[0] for work in catalogued().values()]
    return _joined(
        on_every_edition(lambda _, text: _shelved(text), editions, "Indexing them, once")
    )


class _Part(NamedTuple):
    counts: Counter[str]
    arrays: Arrays


def _shelved(text: Text) -> _Part:
    witness, counts = Witness("", text), Counter(text.spoken.regular)
    numbers = dict(zip(counts, count()))
    printed = [word.replace("\n", " ").encode() for word in witness.pointed]
    arrays: Arrays = {
        "words": np.array([numbers[word] for word in witness.regular], np.uint32),
        "opens_speech": np.diff(witness.speeches, prepend=-1) != 0,
        "pauses": pauses(text).astype(np.uint8),
        "directions": np.frombuffer(json.dumps(directions_in(text)).encode() + b"\n", np.uint8),
        "text": np.frombuffer(b"".join(printed), np.uint8),
        "sizes": np.array(list(map(len, printed)), np.uint32),
        "lines": np.array([place.start for place in text.places], np.int64),
        "refs": np.array([place.ref.encode() for place in text.places]),
        "starts": np.zeros(1, np.int64),
    }
    return _Part(counts, arrays)


def _unjoined(arrays: Arrays) -> _Part:
    """A whole library as one part of another."""
    counts = Counter(
        dict(zip(Library(arrays).vocabulary, np.bincount(arrays["words"]).tolist(), strict=True))
    )
    own = {n: a for n, a in arrays.items() if n not in ("order", "keys", "offsets", "vocabulary")}
    return _Part(counts, own | {"sizes": np.diff(arrays["offsets"]), "starts": own["starts"][:-1]})


def _joined(parts: Sequence[_Part]) -> Arrays:
    totals: Counter[str] = Counter()
    for part in parts:
        totals.update(part.counts)
    numbers = dict(zip((word for word, _ in totals.most_common()), count()))
    starts = [0, *accumulate(part.counts.total() for part in parts)]
    for (counts, own), start in zip(parts, starts, strict=False):
        own["words"] = np.array([numbers[word] for word in counts], np.uint32)[own["words"]]
        own["lines"], own["starts"] = own["lines"] + start, own["starts"] + start
    arrays = {
        name: np.concatenate([part.arrays.pop(name) for part in parts])
        for name in list(parts[0].arrays)
    }
    keys = np.concatenate(
        [phrase_keys(own) for own in np.split(arrays["words"], arrays["starts"][1:])]
    )
    arrays["order"] = np.argsort(keys, kind="stable").astype(np.uint32)
    arrays["keys"] = keys[arrays["order"]]
    arrays["offsets"] = np.cumsum(np.insert(arrays.pop("sizes"), 0, 0), dtype=np.uint32)
    arrays["vocabulary"] = np.frombuffer("\n".join(numbers).encode(), np.uint8)
    return arrays | {"starts": np.append(arrays["starts"], starts[-1])}
