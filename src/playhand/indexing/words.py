"""Many works as one array of words, kept on disk and searched without loading."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playhand.core.arrays import Arrays, Flags, Integers
from playhand.core.columns import Column, Joiner
from playhand.core.ranges import members
from playhand.indexing.vocabulary import Vocabulary
from playhand.language.directions import Direction, directions_in
from playhand.language.division import HYPHENS
from playhand.language.letters import fold
from playhand.metre.scansion import pauses
from playhand.texts import Text
from playhand.texts.pieces import cut_dialogue

LONGEST = 4
"""The index orders the words by the phrase of this many that each one starts."""
RAREST = 0xFFFF
"""A key has 16 bits for each word, so the rarest words share this number in it."""
CONTEXT = 6
_DERIVED = {"words", "forms", "order", "keys", "vocabulary", "spellings", "spelt"}
_UNHYPHENATED = str.maketrans(dict.fromkeys(HYPHENS, " "))


class Quotation(NamedTuple):
    ref: str
    before: str
    text: str
    after: str


@dataclass(frozen=True, eq=False)
class WordIndex:
    """Some works as one array. Words are numbered from the commonest, and positions run on."""

    arrays: Arrays

    @classmethod
    def of(cls, texts: Iterable[Text]) -> "WordIndex":
        return cls(indexed(joined(map(index_part, texts))))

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
        """The words' numbers. One that no work has is given the number after the last."""
        numbers, unknown = self.numbers, len(self.vocabulary)
        return np.fromiter(map(numbers.get, words, repeat(unknown)), np.uint32)

    def words_of(self, work: int) -> Integers:
        return self.words[self.span(work)]

    def span(self, work: int) -> slice:
        return slice(*self.starts[work : work + 2].tolist())

    def work_at(self, positions: Integers) -> Integers:
        return np.searchsorted(self.starts, positions, "right") - 1

    @cached_property
    def regular(self) -> Vocabulary:
        return Vocabulary(self.arrays["vocabulary"])

    @cached_property
    def printed(self) -> Vocabulary:
        """The spellings that `forms` numbers, as `spelling_of` gives them."""
        return Vocabulary(self.arrays["spellings"])

    def spelt_as(self, spellings: Flags) -> Integers:
        """The words that are ever printed in any of some spellings."""
        forms, words = self.arrays["spelt"].view(np.uint32).reshape(-1, 2).T
        return words[spellings[forms]]

    def uses(self, words: Integers) -> tuple[Integers, Integers]:
        """Where some words' uses start in the index's order, and how many they are, at most."""
        shift, keys = np.uint64(16 * (LONGEST - 1)), self.arrays["keys"]
        wanted = np.unique(words.clip(max=RAREST)).astype(np.uint64) << shift
        first = keys.searchsorted(wanted)
        last = keys.searchsorted(wanted | (np.uint64(1) << shift) - np.uint64(1), "right")
        return first, last - first

    def ordered(self, firsts: Integers, sizes: Integers) -> Integers:
        """The positions of some `uses`."""
        return self.arrays["order"][members(firsts, sizes)]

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


def spelling_of(printed: str) -> str:
    """A printed word in plain letters, with a space for any hyphen."""
    return fold(printed).translate(_UNHYPHENATED)


class IndexPart(NamedTuple):
    """One or more works, with positions that count from their start."""

    words: Column
    forms: Column
    """As printed."""
    arrays: Arrays


def index_part(text: Text) -> IndexPart:
    content, offsets = cut_dialogue(text)
    starts, scenes, numbers = text.numbered_lines
    refs = np.array([f"{scene.ref}.".encode() for scene in text.scenes])
    labels = np.arange(numbers.max() + 1).astype(f"S{len(str(numbers.max()))}")
    arrays: Arrays = {
        "opens_speech": np.diff(text.word_speeches, prepend=-1) != 0,
        "pauses": pauses(text).astype(np.uint8),
        "directions": np.frombuffer(json.dumps(directions_in(text)).encode() + b"\n", np.uint8),
        "text": np.frombuffer(content.replace(b"\n", b" "), np.uint8),
        "offsets": offsets.astype(np.uint32),
        "lines": starts,
        "refs": np.strings.add(refs[scenes], labels[numbers]),
        "starts": np.zeros(1, np.int64),
    }
    return IndexPart(text.spoken.words, text.spoken.forms, arrays)


def as_part(index: WordIndex) -> IndexPart:
    """A whole index as one part of another."""
    arrays = {name: index.arrays[name] for name in index.arrays.keys() - _DERIVED}
    arrays |= {name: arrays[name][:-1] for name in ("offsets", "starts")}
    spellings = index.arrays["spellings"].tobytes().decode().split("\n")
    words = Column(np.array(index.vocabulary, object), index.words)
    return IndexPart(words, Column(np.array(spellings, object), index.arrays["forms"]), arrays)


def joined(parts: Iterable[IndexPart]) -> IndexPart:
    """The parts end to end. Each is taken in as it comes."""
    words, forms, arrays = Joiner(), Joiner(), defaultdict(list)
    shifts = {"lines": 0, "starts": 0, "offsets": 0}
    for part in parts:
        words.add(part.words)
        forms.add(part.forms)
        for name, array in part.arrays.items():
            arrays[name].append(array + shifts[name] if name in shifts else array)
        shifts["lines"] = shifts["starts"] = shifts["starts"] + len(part.words)
        shifts["offsets"] += len(part.arrays["text"])
    whole = {name: np.concatenate(arrays.pop(name)) for name in list(arrays)}
    return IndexPart(words.column(), forms.column(), whole)


def ranked(words: Column, starts: Integers) -> Arrays:
    """The least of an index: its words, numbered from the commonest, and where works start."""
    uses = np.zeros(len(words.dictionary), int)
    np.add.at(uses, words.codes, 1)  # Unlike bincount, this makes no wider copy of them.
    order = np.argsort(-uses, kind="stable")
    return {
        "words": np.argsort(order).astype(np.uint32)[words.codes],
        "vocabulary": Vocabulary.packed(words.dictionary[order].tolist()),
        "starts": np.append(starts, len(words)),
    }


def indexed(whole: IndexPart) -> Arrays:
    """The arrays, with the words ranked, the phrases in order, and each spelling's words."""
    arrays = whole.arrays | ranked(whole.words, whole.arrays["starts"])
    works = np.split(arrays["words"], arrays["starts"][1:-1])
    keys = np.concatenate(list(map(phrase_keys, works)))
    order = np.argsort(keys).astype(np.uint32)
    spellings = Column.of(map(spelling_of, whole.forms.dictionary.tolist()))[whole.forms.codes]
    forms = spellings.codes.astype(np.uint32)
    return arrays | {
        "offsets": np.append(arrays["offsets"], np.uint32(len(arrays["text"]))),
        "order": order,
        "keys": keys[order],
        "forms": forms,
        "spellings": Vocabulary.packed(spellings.dictionary.tolist()),
        "spelt": _distinct_pairs(forms, arrays["words"]),
    }


def _distinct_pairs(forms: Integers, words: Integers) -> NDArray[np.uint64]:
    """Each spelling with each word that it stands for. Nearly all have only one."""
    usual = np.zeros(forms.max() + 1, np.uint32)
    usual[forms] = words
    others = np.flatnonzero(usual[forms] != words)
    firsts = np.append(np.arange(len(usual), dtype=np.uint32), forms[others])
    return np.unique(np.stack([firsts, np.append(usual, words[others])], axis=1).view(np.uint64))
