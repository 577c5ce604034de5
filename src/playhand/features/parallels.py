"""Finding a passage's rare phrases and collocations in a library."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playhand.features.collection import COPIED_RUN, COPIED_SHARE
from playhand.features.library import LONGEST, RAREST, Library, phrase_keys
from playhand.features.tally import Integers
from playhand.ranges import members

COMMONEST = 200
"""The drama's commonest words make no collocations."""


class Links(NamedTuple):
    """Each link joins some words of the passage to some in the library."""

    start: Integers
    stop: Integers
    there: Integers
    there_stop: Integers
    uses: Integers
    """How often the works searched have these words."""

    @classmethod
    def joined(cls, parts: Sequence["Links"]) -> "Links":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, chosen: Integers | NDArray[np.bool_]) -> "Links":
        return Links(*(column[chosen] for column in self))

    def merged(self) -> "Links":
        """Overlapping phrases as one, so that a long parallel is not counted many times."""
        links = self.where(np.lexsort([self.start, self.there - self.start]))
        shift = links.there - links.start
        apart = np.cumsum(np.diff(shift, prepend=shift[:1]) != 0) << 32
        reach = np.maximum.accumulate(apart + links.stop)
        first = np.flatnonzero(
            apart + links.start >= np.concatenate([[0], reach[:-1]])[: len(reach)]
        )
        start, stop = links.start[first], np.maximum.reduceat(links.stop, first)
        uses = np.minimum.reduceat(links.uses, first)
        return Links(start, stop, start + shift[first], stop + shift[first], uses)


@dataclass(frozen=True, eq=False)
class Finder:
    """Some works of a library. Rarity is judged among these alone."""

    library: Library
    works: Sequence[int]

    def phrases(self, words: Integers, size: int, rarity: int) -> Links:
        """Every use of each run of `size` words that the works have at most `rarity` times."""
        keys, order = self._index
        unused = np.uint64(2 ** (16 * (LONGEST - size)) - 1)
        wanted = phrase_keys(words)[: max(len(words) - size + 1, 0)]
        first = np.searchsorted(keys, wanted & ~unused)
        found = np.searchsorted(keys, wanted | unused, "right") - first
        # The rarest words share a key, so their runs must be looked at before they are counted.
        blurred = np.convolve(words >= RAREST, np.ones(size, int))[size - 1 :][: len(wanted)] > 0
        start, index = _expanded(first, np.where((found <= rarity) | blurred, found, 0))
        there = order[index].astype(np.int64)
        same = self._in_one_work(there, there + size - 1)
        for step in range(size):
            same &= words[start + step] == self.library.words.take(there + step, mode="clip")
        start, there = start[same], there[same]
        uses = np.bincount(start)[start]
        return Links(start, start + size, there, there + size, uses).where(uses <= rarity)

    def collocations(self, words: Integers, within: int, rarity: int) -> Links:
        """The same for two words, in either order, that fall within so many words."""
        known, library = len(self.library.vocabulary), self.library.words
        wanted = np.zeros(known + 1, bool)
        wanted[words] = True
        wanted[:COMMONEST] = wanted[known] = False
        keys, starts, stops = map(
            np.concatenate, zip(*_pairs(words, wanted[words], within), strict=True)
        )
        sieve = np.zeros(1 << 23, bool)
        sieve[keys % _PRIME] = True
        found = []
        for pairs in _pairs(library, wanted[library] & self._allowed, within):
            likely = sieve[pairs[0] % _PRIME]
            found.append([column[likely] for column in pairs])
        their_keys, there, ends = map(np.concatenate, zip(*found, strict=True))
        order = np.flatnonzero(self._in_one_work(there, ends - 1))
        order = order[np.argsort(their_keys[order])]
        first = np.searchsorted(their_keys[order], keys)
        uses = np.searchsorted(their_keys[order], keys, "right") - first
        own, index = _expanded(first, np.where(uses <= rarity, uses, 0))
        return Links(starts[own], stops[own], there[order[index]], ends[order[index]], uses[own])

    def parallels(
        self, words: Integers, longest: int, within: int, rarity: int
    ) -> tuple[Links, NDArray[np.bool_]]:
        """Each parallel once, and whether it is a collocation. With `within` 0, none is."""
        phrases = Links.joined(
            [self.phrases(words, size, rarity) for size in range(2, longest + 1)]
        ).merged()
        links = (
            Links.joined([phrases, self.collocations(words, within, rarity)]) if within else phrases
        )
        order = np.lexsort([links.start, self.library.work_at(links.there)])
        links, loose = links.where(order), order >= len(phrases.start)
        # Links that are near each other in both texts are one parallel. Its phrases stand for it,
        # or else its first collocation. A link that the passage makes twice counts once.
        gaps = (links.start, links.stop), (links.there, links.there_stop)
        opens = np.ones(len(loose), bool)
        opens[1:] = np.any(
            [(a[1:] >= b[:-1] + within) | (a[:-1] >= b[1:] + within) for a, b in gaps], axis=0
        )
        cluster = opens.cumsum()
        kept = np.flatnonzero(~loose | (opens & ~np.isin(cluster, cluster[~loose])))
        kept = kept[
            np.unique(links.there[kept] << 32 | links.there_stop[kept], return_index=True)[1]
        ]
        kept = kept[np.lexsort([links.there[kept], links.start[kept]])]
        return links.where(kept), loose[kept]

    def copies(self, words: Integers) -> list[int]:
        """The works that have so much of a passage, in long runs, as to be editions of it."""
        links = self.phrases(words, LONGEST, 3).merged()
        sizes = (links.stop - links.start) * (links.stop - links.start >= COPIED_RUN)
        shared = np.bincount(self.library.work_at(links.there), sizes)
        return np.flatnonzero(shared >= max(COPIED_SHARE * len(words), 2 * COPIED_RUN)).tolist()

    @cached_property
    def _allowed(self) -> NDArray[np.bool_]:
        sizes = np.diff(self.library.starts)
        return np.repeat(np.isin(np.arange(len(sizes)), self.works), sizes)

    @cached_property
    def _index(self) -> tuple[NDArray[np.uint64], Integers]:
        keys, order = self.library.arrays["keys"], self.library.arrays["order"]
        kept = self._allowed[order]
        return keys[kept], order[kept]

    def _in_one_work(self, first: Integers, last: Integers) -> NDArray[np.bool_]:
        return np.asarray(self.library.work_at(first) == self.library.work_at(last))


_PRIME = (1 << 23) - 15


def _pairs(
    words: Integers, chosen: NDArray[np.bool_], within: int
) -> Iterator[tuple[Integers, ...]]:
    """A key for each two different chosen words that are near, and where they start and stop."""
    places = np.flatnonzero(chosen)
    own, near = words[places].astype(np.int64), np.arange(len(places))
    for step in range(1, within):
        near = near[near + step < len(places)]
        near = near[places[near + step] - places[near] < within]
        at = near[own[near] != own[near + step]]
        a, b = own[at], own[at + step]
        yield np.minimum(a, b) << 32 | np.maximum(a, b), places[at], places[at + step] + 1


def _expanded(first: Integers, counts: Integers) -> tuple[Integers, Integers]:
    """For ranges given by their first members and sizes: each member's range, and the member."""
    return np.repeat(np.arange(len(first)), counts), members(first, counts)
