"""Indexing a shard's books again in today's spelling, from the printed text that it holds."""

from itertools import pairwise

import numpy as np

from playhand.core.arrays import Arrays
from playhand.core.columns import Column
from playhand.indexing.words import IndexPart, indexed
from playhand.language.tokens import tokenise


def printed_part(shard: Arrays) -> Arrays:
    """A copy of what no spelling changes: the text, and the bytes where books and pages start."""
    return {
        "text": shard["text"].copy(),
        "refs": shard["refs"].copy(),
        "books": shard["offsets"][shard["starts"]],
        "pages": shard["offsets"][shard["lines"]],
    }


def reindexed(printed: Arrays) -> Arrays:
    """The arrays of a shard, from its `printed_part`."""
    text, edges = printed["text"], printed["books"].tolist()
    books = [tokenise([text[start:stop].tobytes().decode()]) for start, stop in pairwise(edges)]
    shifted = [book.starts + edge for book, edge in zip(books, edges, strict=False)]
    offsets = np.concatenate(shifted).astype(np.uint32)
    arrays = {
        "starts": np.cumsum([0, *map(len, books)])[:-1],
        "text": text,
        "offsets": offsets,
        "lines": offsets.searchsorted(printed["pages"]),
        "refs": printed["refs"],
    }
    words, forms = Column.joined(b.words for b in books), Column.joined(b.forms for b in books)
    return indexed(IndexPart(words, forms, arrays))
