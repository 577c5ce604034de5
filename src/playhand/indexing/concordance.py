"""Every use of some words in an index."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from playhand.core.arrays import Integers
from playhand.indexing.sharded import ShardedIndex, ShardView
from playhand.indexing.words import WordIndex

UNDATED = 9999

Finder = Callable[[WordIndex], Integers]
"""Gives the starts and the stops of what is sought in one index."""


@dataclass(frozen=True)
class Hit:
    author: str
    work: str
    date: int
    ref: str
    before: str
    match: str
    after: str
    edition: str
    """Empty for an added book, and for a file of your corpus."""
    key: str
    """The edition as a command takes it; or for an added book, as the reading page does."""
    start: int
    stop: int


@dataclass(frozen=True)
class AuthorUses:
    author: str
    hits: int
    works: int
    words: int
    """In all his works that were searched."""
    per_million: float


class Uses(NamedTuple):
    authors: list[AuthorUses]
    hits: list[Hit]
    """The earliest."""
    fuller: int
    """The editions that were not counted, though they have more uses than the one that was."""


def concordance(
    sharded: ShardedIndex, chosen: set[int], find: Finder, limit: int, every_edition: bool = False
) -> Uses:
    """The uses in some volumes. A work counts once, in the first of its editions that has any."""
    volumes = sharded.volumes
    dates = np.zeros(len(sharded.sizes), int)
    dates[list(volumes)] = [volume.date or UNDATED for volume in volumes.values()]

    def earliest(spans: Integers) -> Integers:
        return spans[:, np.argsort(dates[sharded.work_at(spans[0])], kind="stable")[:limit]]

    def searched(places: Collection[int], listed: Collection[int]) -> tuple[list[int], Integers]:
        def sought(shard: ShardView) -> tuple[Integers, Integers]:
            spans = find(shard.index) + shard.start
            found = sharded.work_at(spans[0])
            kept = np.isin(found, list(listed))
            return np.bincount(found, minlength=len(dates)), earliest(spans[:, kept])

        counts, shown = np.zeros(len(dates), int), np.zeros((2, 0), int)
        for uses, spans in sharded.each(sought, places):
            counts, shown = counts + uses, earliest(np.hstack([shown, spans]))
        return counts.tolist(), shown

    counted = {at for at in chosen if every_edition or not volumes[at].repeats}
    counts, shown = searched(chosen, counted)
    later, fuller = _in_later_editions(sharded, chosen, counted, counts)
    shown = earliest(np.hstack([shown, searched(later, later)[1]]))
    return Uses(_usage(sharded, counted, later, counts), quoted_hits(sharded, shown), fuller)


def quoted_hits(sharded: ShardedIndex, spans: Integers) -> list[Hit]:
    found = (sharded.volumes[place] for place in sharded.work_at(spans[0]).tolist())
    return [
        Hit(volume.byline, volume.title, volume.date, *words, volume.edition, *place)
        for volume, words, place in zip(
            found, sharded.quoted(*spans), sharded.located(*spans), strict=True
        )
    ]


def _in_later_editions(
    sharded: ShardedIndex, chosen: set[int], counted: set[int], counts: list[int]
) -> tuple[list[int], int]:
    """The other editions that count, as their works have no use yet; and how many have more."""
    uses = Counter({work.id: counts[at] for at in counted if (work := sharded.volumes[at].work)})
    later, fuller = [], 0
    for at in sorted(chosen - counted, key=lambda at: (sharded.volumes[at].edited, at)):
        works = sharded.volumes[at].repeats
        if known := sum(uses[work] for work in works):
            fuller += counts[at] > known
        elif counts[at]:
            later.append(at)
            uses.update(dict.fromkeys(works, counts[at]))
    return later, fuller


def _usage(
    sharded: ShardedIndex, counted: set[int], later: list[int], counts: list[int]
) -> list[AuthorUses]:
    hits, words, works = Counter[str](), Counter[str](), set()
    for place in sorted([*counted, *later]):
        volume = sharded.volumes[place]
        hits[volume.byline] += counts[place]
        words[volume.byline] += sharded.sizes[place] * (place in counted or not volume.work)
        if counts[place]:
            works.add((volume.byline, volume.work.id if volume.work else place))
    having = Counter(name for name, _ in works)
    return [
        AuthorUses(name, n, having[name], words[name], 1e6 * n / words[name])
        for name, n in hits.most_common()
        if n
    ]
