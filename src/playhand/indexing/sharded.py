"""All that can be searched: a corpus's index and the store's shards, end to end."""

import hashlib
import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple, TypeVar, get_args

import numpy as np

from playhand.core.arrays import Integers
from playhand.core.errors import RequestError
from playhand.core.workers import in_parallel
from playhand.corpus.catalogue import Edition, Work
from playhand.corpus.corpus import Corpus
from playhand.corpus.filters import choices, years
from playhand.indexing import store
from playhand.indexing.corpora import editions_index, other_editions, word_index
from playhand.indexing.words import Quotation, WordIndex

T = TypeVar("T")
Among = Literal["all", "catalogue", "books"]
BOOK = "book"
"""The genre of every added book."""


class Volume(NamedTuple):
    title: str
    byline: str
    date: int
    genre: str
    work: Work | None
    """None for an added book."""
    edition: str = ""
    repeats: tuple[str, ...] = ()
    """The works that it is one more edition of, by id."""
    edited: bool = False
    """Whether it is a modern editor's text."""
    key: str = ""
    """Its edition's key in the corpus, or its own among the added books."""

    @classmethod
    def of(cls, work: Work, edition: Edition) -> "Volume":
        repeats, edited = () if edition == work.edition else (work.id,), not edition.year
        described = work.title, work.byline, work.date, work.genre
        return cls(*described, work, edition.name, repeats, edited, edition.key)


@dataclass(frozen=True)
class ShardView:
    """One index among the others, opened for a job."""

    index: WordIndex
    works: list[int]
    """Those that are wanted, by their places in it."""
    first: int
    start: int
    """The numbers, in the whole, of its first work and of its first word."""


@dataclass(frozen=True, eq=False)
class ShardedIndex:
    """Several indexes as one. A place counts their volumes, and a position their words."""

    corpus: Corpus
    works: list[Work]
    shards: list[store.Shard]
    editions: Sequence[Edition] = ()
    """The catalogue's other editions, which come last; or none."""

    @classmethod
    def of(cls, corpus: Corpus, among: Among, editions: bool = False) -> "ShardedIndex":
        if among not in get_args(Among):
            raise RequestError(f"Cannot look among {among!r}. Choose all, catalogue or books.")
        wanted = among == "books" or (among == "all" and not corpus.stands_alone)
        if not (shards := store.shards() if wanted else []) and among == "books":
            raise RequestError("No books have been added. Add some with `playhand corpus add`.")
        if among == "books":
            return cls(corpus, [], shards)
        others = other_editions() if editions and not corpus.stands_alone else []
        return cls(corpus, corpus.members, shards, others)

    @cached_property
    def volumes(self) -> dict[int, Volume]:
        """The works, books and editions by place, without the books that have been replaced."""
        books = (pair for s in self.shards for pair in zip(s.entries, s.current, strict=True))
        every = [
            *(Volume.of(work, work.edition) for work in self.works),
            *(self._book(book) if current else None for book, current in books),
            *(Volume.of(self.corpus.works[edition.work], edition) for edition in self.editions),
        ]
        return {place: volume for place, volume in enumerate(every) if volume}

    def _book(self, book: store.Entry) -> Volume:
        repeats = tuple(book.reprints) if self.works else ()
        return Volume(book.title, book.author, book.date, BOOK, None, repeats=repeats, key=book.key)

    @cached_property
    def sizes(self) -> list[int]:
        works = np.diff(word_index(self.corpus).starts).tolist() if self.works else []
        others = np.diff(editions_index().starts).tolist() if self.editions else []
        return [*works, *(book.words for shard in self.shards for book in shard.entries), *others]

    @cached_property
    def starts(self) -> Integers:
        return np.cumsum([0, *self.sizes])

    @property
    def hashes(self) -> dict[str, str]:
        books = sorted({book.origin.sha256 for shard in self.shards for book in shard.entries})
        return {"added books": hashlib.sha256("".join(books).encode()).hexdigest()} if books else {}

    def chosen(self, date: str | int | None, genre: str | None) -> set[int]:
        dates = years(date)
        genres = choices("genre", genre, (v.genre for v in self.volumes.values()))
        return {at for at, v in self.volumes.items() if v.date in dates and v.genre in genres}

    def books_by(self, author: str) -> set[int]:
        """The books whose author, as the book's header has him, has all these words in his name."""
        typed, names = _words(author), {v.byline for v in self.volumes.values() if not v.work}
        names = {name for name in names if typed and typed <= _words(name)}
        return {at for at, v in self.volumes.items() if not v.work and v.byline in names}

    def book(self, place: int) -> store.AddedBook:
        firsts = list(accumulate((len(s.entries) for s in self.shards), initial=len(self.works)))
        at = bisect_right(firsts, place) - 1
        return store.AddedBook(self.shards[at], place - firsts[at])

    def work_at(self, positions: Integers) -> Integers:
        return np.searchsorted(self.starts, positions, "right") - 1

    def located(self, starts: Integers, stops: Integers) -> list[tuple[str, int, int]]:
        """For each span of the whole, its edition's key and its span in that edition."""
        places = self.work_at(starts)
        keys = [self.volumes[place].key for place in places.tolist()]
        offsets = self.starts[places]
        return list(zip(keys, (starts - offsets).tolist(), (stops - offsets).tolist(), strict=True))

    def each(self, job: Callable[[ShardView], T], places: Collection[int]) -> Iterator[T]:
        """Do a job in each index that has any of these volumes. Few are open at once."""
        books = (shard.open for shard in self.shards)
        openers: list[Callable[[], WordIndex]] = [
            lambda: word_index(self.corpus),
            *books,
            editions_index,
        ]
        counts = [len(self.works), *(len(s.entries) for s in self.shards), len(self.editions)]
        firsts, starts = [0, *accumulate(counts)], self.starts
        wanted = np.sort(np.fromiter(places, int))
        groups = np.split(wanted, wanted.searchsorted(firsts[1:-1]))

        def done(at: int) -> T:
            works = (groups[at] - firsts[at]).tolist()
            return job(ShardView(openers[at](), works, firsts[at], int(starts[firsts[at]])))

        return in_parallel(
            done, (at for at, group in enumerate(groups) if len(group)), threads=True
        )

    def quoted(self, starts: Integers, stops: Integers) -> list[Quotation]:
        def in_shard(shard: ShardView) -> Iterator[tuple[int, Quotation]]:
            inside = np.flatnonzero(
                (starts >= shard.start) & (stops <= shard.start + len(shard.index.words))
            )
            found = shard.index.quoted(starts[inside] - shard.start, stops[inside] - shard.start)
            return zip(inside.tolist(), found, strict=True)

        places = np.unique(self.work_at(starts)).tolist()
        found = {at: words for some in self.each(in_shard, places) for at, words in some}
        return [found[at] for at in range(len(starts))]


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name.casefold()))
