"""The word index of a corpus."""

from collections.abc import Iterator
from functools import cache
from itertools import chain

import numpy as np

from playhand.core.arrays import Arrays, Integers
from playhand.core.cache import cached_arrays
from playhand.core.columns import Column
from playhand.corpus.catalogue import Edition
from playhand.corpus.corpus import CATALOGUE, Corpus, corpus_table
from playhand.corpus.numbered import user_texts
from playhand.indexing.words import (
    IndexPart,
    WordIndex,
    as_part,
    index_part,
    indexed,
    joined,
    ranked,
)


@corpus_table
def word_index(corpus: Corpus) -> WordIndex:
    """The index of a corpus's members. For the catalogue, the first call fetches every work."""
    if not corpus.user_works:
        return WordIndex(_catalogue_index())
    known = [] if corpus.stands_alone else [as_part(word_index(CATALOGUE))]
    editions = [work.edition for work in corpus.user_works]
    added = _parts(editions, "Indexing your corpus", corpus.regular)
    return WordIndex(indexed(joined(chain(known, added))))


@corpus_table
def bare_index(corpus: Corpus) -> WordIndex:
    """An index that need have only the words and where each work starts, and so is sooner made."""
    if not corpus.stands_alone:
        return word_index(corpus)
    texts = user_texts(corpus).values()
    words = Column.joined(Column(np.array(text.vocabulary, object), text.words) for text in texts)
    return WordIndex(ranked(words, np.cumsum([0, *(len(text.words) for text in texts)])[:-1]))


def other_editions() -> list[Edition]:
    """The catalogue's editions that do not stand for their works. Only `search` looks in them."""
    return [edition for work in CATALOGUE.members for edition in work.editions[1:]]


@cache
def editions_index() -> WordIndex:
    """The index of the `other_editions`."""
    return WordIndex(_editions_index())


@corpus_table
def index_places(corpus: Corpus) -> dict[str, int]:
    """The place in the index of each edition that it holds, by its key."""
    return {work.edition.key: place for place, work in enumerate(corpus.members)}


def indexed_words(corpus: Corpus, edition: Edition) -> Integers:
    return bare_index(corpus).words_of(index_places(corpus)[edition.key])


@cached_arrays
def _catalogue_index() -> Arrays:
    editions = [work.edition for work in CATALOGUE.members]
    return indexed(joined(_parts(editions, "Indexing them, once")))


@cached_arrays
def _editions_index() -> Arrays:
    return indexed(joined(_parts(other_editions(), "Indexing their other editions, once")))


def _parts(editions: list[Edition], label: str, regular: bool = True) -> Iterator[IndexPart]:
    from playhand.corpus.editions import map_editions

    return map_editions(index_part, editions, label, regular)
