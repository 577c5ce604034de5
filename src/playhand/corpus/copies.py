"""Finding the copies of a text, or of a piece of one, from hashes of a few of their phrases."""

import json
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from playhand.core.arrays import Integers
from playhand.core.cache import cached
from playhand.core.ranges import members
from playhand.corpus.catalogue import Work
from playhand.corpus.corpus import Corpus, corpus_table
from playhand.corpus.numbered import NumberedText, user_texts

K = TypeVar("K")
Hashes = NDArray[np.uint32]
TABLE = "fingerprints.npz"
PHRASE = 4
STRIDE = 12
"""A fingerprint has one phrase in every STRIDE words, so that even 100 words hold several."""
MOST_PLACES = 4
"""How many uses of one phrase are followed up."""
REACH, SLACK = 8, 6
"""A phrase is confirmed by two more within REACH strides, each in place to within SLACK words."""
QUOTATION, LONG_TEXT = 3, 3000
"""So few confirmed phrases in so many words are only one play quoting another."""


def word_hashes(words: Sequence[str]) -> Hashes:
    return np.fromiter(map(zlib.crc32, map(str.encode, words)), np.uint32)


def phrase_hashes(words: Integers, stride: int = 1, length: int = PHRASE) -> Hashes:
    """A hash of the phrase that starts at every so many words."""
    size = max(len(words) - length + 1, 0)
    hashes = np.zeros(-(-size // stride), np.uint32)
    for place in range(length):
        hashes = hashes * np.uint32(16777619) + words[place : place + size : stride].astype(
            np.uint32
        )
    return hashes


def fingerprint(text: NumberedText, stride: int = STRIDE) -> Hashes:
    return phrase_hashes(word_hashes(text.vocabulary)[text.words], stride)


class Fingerprints(Generic[K]):
    """The fingerprints of some texts, set in order so that many others can be sought in them."""

    def __init__(
        self, prints: Mapping[K, Hashes], stride: int = STRIDE, sought: Hashes | None = None
    ) -> None:
        """If only one text's phrases are to be `sought`, most others are sieved out first."""
        self.names, self.stride = list(prints), stride
        self._ends = np.cumsum(list(map(len, prints.values())))
        known = np.concatenate(list(prints.values()))
        sieve = np.full(1 << 22, sought is None)
        if sought is not None:
            sieve[sought >> 10] = True
        kept = np.flatnonzero(sieve[known >> 10]).astype(np.uint32)
        self._hashes, order = _in_order(known[kept])
        self._places = kept[order]

    def copies(self, phrases: Hashes, fewest: int | None = None) -> list[K]:
        """The texts whose phrases recur in step among these, the most matched first."""
        if fewest is None:
            fewest = 1 if len(phrases) + PHRASE <= LONG_TEXT else QUOTATION + 1
        found = Counter(self._ends.searchsorted(self._confirmed(phrases), "right").tolist())
        return [self.names[at] for at, count in found.most_common() if count >= fewest]

    def _confirmed(self, phrases: Hashes) -> Integers:
        """The places of those of our phrases that recur, with two more in step after them."""
        hashes, order = _in_order(phrases)
        distinct, firsts, uses = np.unique(hashes, return_index=True, return_counts=True)
        low, high = (self._hashes.searchsorted(distinct, side) for side in ("left", "right"))
        kept, found = _in_order(self._places[members(low, high - low)])
        rows = np.arange(len(distinct)).repeat(high - low)[found]
        # A phrase with fewer uses has its last one repeated.
        nth = np.minimum(np.arange(MOST_PLACES)[:, None], uses[rows] - 1)
        shifts = order[firsts[rows] + nth].astype(int) - kept.astype(int) * self.stride
        votes = np.zeros(shifts.shape, int)
        for step in range(1, REACH + 1):
            at = np.flatnonzero(kept[step:] - kept[:-step] <= REACH)
            later = shifts.take(at + step, axis=1)[:, None]
            votes[:, at] += (abs(shifts.take(at, axis=1) - later) <= SLACK).any(axis=0)
        return kept[(votes >= 2).any(axis=0)]


def copies(
    phrases: Hashes, prints: Mapping[K, Hashes], stride: int = STRIDE, fewest: int | None = None
) -> list[K]:
    """The `Fingerprints.copies` of one text."""
    return Fingerprints(prints, stride, phrases).copies(phrases, fewest)


def _in_order(values: Hashes) -> tuple[Hashes, Hashes]:
    """The values sorted, and where each was. It is a stable sort, and far quicker than NumPy's."""
    both = np.sort(values.astype(np.uint64) << np.uint64(32) | np.arange(len(values), dtype="u8"))
    return (both >> np.uint64(32)).astype(np.uint32), both.astype(np.uint32)


def work_of(corpus: Corpus, edition: str) -> Work:
    """The work of an edition that is named by its key, as in king-lear@f."""
    return corpus.works[edition.partition("@")[0]]


@corpus_table
def fingerprints(corpus: Corpus) -> dict[str, Hashes]:
    """By edition: the catalogue's, which ship, and then the user's."""
    with (files(__package__) / "data" / TABLE).open("rb") as file, np.load(file) as arrays:
        sizes = json.loads(arrays["sizes"].tobytes())
        prints = np.split(arrays["prints"], np.cumsum(list(sizes.values()))[:-1])
    return dict(zip(sizes, prints, strict=True)) | user_fingerprints(corpus)


@corpus_table
def user_fingerprints(corpus: Corpus) -> dict[str, Hashes]:
    return _user_fingerprints(corpus) if corpus.user_works else {}


@cached
def _user_fingerprints(corpus: Corpus) -> dict[str, Hashes]:
    return {key: fingerprint(text) for key, text in user_texts(corpus).items()}
