"""A text's spoken words as numbers: all that counting needs, in a tenth of the memory."""

from typing import NamedTuple

import numpy as np

from playhand.core.arrays import Integers
from playhand.core.cache import cached
from playhand.corpus.corpus import Corpus, corpus_table
from playhand.metre.scansion import pauses
from playhand.texts import Scene, Text


class NumberedText(NamedTuple):
    scenes: tuple[Scene, ...]
    numbering: str
    regularised: bool
    packed: str
    """Its different words in order of first use, a line each."""
    words: Integers
    paused: Integers
    """The words that punctuation follows, but for the last."""
    warnings: tuple[str, ...]

    @classmethod
    def of(cls, text: Text) -> "NumberedText":
        column = text.spoken.words.compact()
        words = column.codes.astype(np.min_scalar_type(len(column.dictionary)))
        paused = np.flatnonzero(pauses(text)[:-1]).astype(np.int32)
        return cls(
            text.scenes,
            text.numbering,
            text.regularised,
            "\n".join(column.dictionary.tolist()),
            words,
            paused,
            text.warnings,
        )

    @property
    def vocabulary(self) -> list[str]:
        return self.packed.split("\n")


@corpus_table
def user_texts(corpus: Corpus) -> dict[str, NumberedText]:
    """The user's texts, by edition. They are read once for all the tables, and never saved."""
    from playhand.corpus.editions import map_editions

    editions = [work.edition for work in corpus.user_works]
    texts = map_editions(NumberedText.of, editions, "Reading your corpus", corpus.regular)
    return {edition.key: text for edition, text in zip(editions, texts, strict=True)}


@cached
def corpus_warnings(corpus: Corpus) -> list[str]:
    """What may have gone wrong in reading the user's texts."""
    return [warning for text in user_texts(corpus).values() for warning in text.warnings]
