"""The part of speech that each word most often is, as EarlyPrint tags it."""

import gzip
import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from playhand.language.function_words import function_words

TABLE = "classes.json.gz"

_PLAIN = {"ye": "you", "'em": "them", "hath": "has", "doth": "does", "th'": "the"}
"""Printers and editors change these, so they count once, as words, and not again in every pair."""
_ENDINGS = {"s": "nouns", "ed": "participle", "ing": "verb-ing"}


def masked(words: Sequence[str]) -> list[str]:
    """The function words in one form each, and each other word as its class: the [noun] of."""
    known = _masks()
    return [known.get(word) or f"[{guessed_class(word)}]" for word in words]


def guessed_class(word: str) -> str:
    """The class of a word that the table lacks, by its ending."""
    return _ENDINGS.get(word[-1:]) or _ENDINGS.get(word[-2:]) or _ENDINGS.get(word[-3:], "rare")


@cache
def word_classes() -> dict[str, str]:
    """Each word's class, from the table that ships with Playhand."""
    table = json.loads(gzip.decompress((files(__package__) / "data" / TABLE).read_bytes()))
    return {word: name for name, words in table.items() for word in words.split()}


@cache
def _masks() -> dict[str, str]:
    masks = {word: f"[{name}]" for word, name in word_classes().items()}
    return masks | {word: _PLAIN.get(word, word) for word in function_words()}
