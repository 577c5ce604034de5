"""The lines that the reading page shows of an added book, from the index that holds it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from playhand.core.errors import RequestError
from playhand.indexing import store
from playhand.indexing.words import WordIndex
from playhand.texts import Kind, Passage, Span
from playhand.web.excerpts import CONTEXT, ShownLine, Word

WORDS_SHOWN = 1500


def find_book(key: str) -> store.AddedBook:
    for shard in store.shards():
        for place, entry in enumerate(shard.entries):
            if entry.key == key:
                return store.AddedBook(shard, place)
    raise RequestError("That book is no longer among those that were added. Search for it again.")


@dataclass(frozen=True)
class BookExcerpt:
    """A span of a book, with some words marked. A book has pages, but no scenes or lines."""

    index: WordIndex
    book: slice
    """Its words in the index."""
    span: Span
    marked: Passage

    @classmethod
    def of(cls, book: store.AddedBook, marked: Passage, at: int | None) -> "BookExcerpt":
        index, length = book.shard.open(), book.entry.words
        wanted = marked.start - CONTEXT if marked and at is None else (at or 1) - 1
        start = min(max(wanted, 0), length - 1)
        return cls(index, index.span(book.place), (start, min(start + WORDS_SHOWN, length)), marked)

    @property
    def earlier(self) -> int | None:
        return max(self.span[0] - WORDS_SHOWN, 0) if self.span[0] else None

    @property
    def later(self) -> int | None:
        return self.span[1] if self.book.start + self.span[1] < self.book.stop else None

    def lines(self) -> Iterator[ShownLine]:
        """One for each page."""
        arrays, first = self.index.arrays, self.book.start
        start, stop = (first + end for end in self.span)
        pages = arrays["lines"]
        breaks = pages[pages.searchsorted(start, "right") : pages.searchsorted(stop)].tolist()
        for opening, closing in pairwise(dict.fromkeys([start, *breaks, stop])):
            ref = arrays["refs"][pages.searchsorted(opening, "right") - 1].decode()
            cuts = enumerate(pairwise(arrays["offsets"][opening : closing + 1].tolist()), opening)
            words = [self._word(at - first, *cut) for at, cut in cuts]
            yield ShownLine(Kind.PROSE, "", ref, words, False, "", "")

    def _word(self, word: int, start: int, stop: int) -> Word:
        printed = self.index.arrays["text"][start:stop].tobytes().decode()
        return Word(word + 1, printed, "", bool(self.marked.within("", word, word + 1)))
