"""Making one shard of the store from some files. This is the work that is shared out."""

from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from playhand.core.arrays import Arrays
from playhand.core.errors import ReadError
from playhand.indexing.store import Entry, Origin, described
from playhand.indexing.words import IndexPart, WordIndex, indexed, joined
from playhand.language.tokens import tokenise
from playhand.readers.books import BookText, read_book
from playhand.texts import Tokens

Batch = list[tuple[Origin, bytes]]


class Built(NamedTuple):
    entries: list[Entry]
    library: WordIndex | None
    faults: dict[str, str]
    """Why each file that was left out could not be read."""


def build(batch: Batch) -> Built:
    books: dict[Origin, tuple[BookText, Tokens]] = {}
    faults = {}
    for origin, content in batch:
        try:
            books[origin] = _read(content, PurePath(origin.path).name)
        except ReadError as error:
            faults[origin.path] = str(error)
    if not books:
        return Built([], None, faults)
    index = WordIndex(indexed(joined(_part(*book) for book in books.values())))
    entries = [Entry(b.title, b.author, b.date, 0, origin) for origin, (b, _) in books.items()]
    return Built(described(entries, index), index, faults)


def _read(content: bytes, name: str) -> tuple[BookText, Tokens]:
    book = read_book(content, name)
    if not (words := tokenise([book.text.decode()])):
        raise ReadError(f"{name} has no words in it.")
    return book, words


def _part(book: BookText, words: Tokens) -> IndexPart:
    arrays: Arrays = {
        "text": np.frombuffer(book.text[words.starts[0] :] + b" ", np.uint8),
        "offsets": (words.starts - words.starts[0]).astype(np.uint32),
        "lines": words.starts.searchsorted([byte for byte, _ in book.pages]),
        "refs": np.array([name.encode() for _, name in book.pages], "S"),
        "starts": np.zeros(1, np.int64),
    }
    return IndexPart(words.words, words.forms, arrays)
