"""Regular spelling for millions of words at once, by settling each distinct form only once.

It departs from `tokenise` in three small ways. Forms that are both rare and unknown keep their
spelling. Two words are joined, as in my selfe, even across punctuation. And no context is weighed,
so then and than, or I and ay, are counted together.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, count
from string import ascii_letters

import numpy as np
from numpy.typing import NDArray

from playhand.language.conventions import conventions
from playhand.language.letters import fold
from playhand.language.spelling import speller
from playhand.language.tokens import regular_words
from playhand.ranges import members

Numbers = NDArray[np.int32]

MOST_STUDIED = 1000
"""So many of the unknown forms, the commonest, are given the full and slow treatment."""
MERGED = {"than": "then", "ay": "i", "too": "to", "ne'er": "near", "lest": "least"}
MERGED |= {"loose": "lose", "haste": "hast", "aught": "ought", "mary": "marry"}
MERGED |= {"waste": "wast", "bade": "bad"}

_IN_WORDS = (ascii_letters + "'-&`").encode() + bytes(range(128, 256))
_SPACED = bytes(byte if byte in _IN_WORDS else 32 for byte in range(256)).lower()
_WORD = re.compile(r"(?:[^\W\d_]|[•\u0304])(?:[^\W\d_]|['•\u0304])*")


def numbered(texts: Iterable[str]) -> tuple[list[str], list[Numbers]]:
    """The regular words that occur, and each text as their numbers."""
    forms: dict[bytes, int] = defaultdict(count().__next__)
    chunks = [
        np.fromiter(map(forms.__getitem__, text.encode().translate(_SPACED).split()), np.int32)
        for text in texts
    ]
    readings = _readings([form.decode() for form in forms], np.bincount(np.concatenate(chunks)))
    numbers: dict[str, int] = defaultdict(count().__next__)
    words = np.fromiter(map(numbers.__getitem__, chain.from_iterable(readings)), np.int32)
    sizes = np.fromiter(map(len, readings), np.int32)
    starts, joiner = sizes.cumsum() - sizes, _Joiner(numbers)
    sequences = [joiner.joined(words[members(starts[own], sizes[own])]) for own in chunks]
    merged = np.array([numbers[MERGED.get(word, word)] for word in list(numbers)], np.int32)
    return list(numbers), [merged[sequence] for sequence in sequences]


def _readings(forms: list[str], uses: NDArray[np.int64]) -> list[tuple[str, ...]]:
    """The regular words in each form."""
    seen = speller().words | conventions().spellings
    readings: list[tuple[str, ...]] = [
        (seen[form] or form,) if form in seen else () for form in forms
    ]
    unknown = [at for at in np.argsort(-uses, kind="stable").tolist() if not readings[at]]
    for at in unknown[:MOST_STUDIED]:
        readings[at] = regular_words(forms[at])
    for at in unknown[MOST_STUDIED:]:
        form = forms[at]
        parts = [form] if form.isalpha() and form.isascii() else _WORD.findall(fold(form))
        readings[at] = tuple([seen.get(part) or part for part in parts])
    return readings


class _Joiner:
    """Makes one word of my self, or of on 't."""

    def __init__(self, numbers: dict[str, int]) -> None:
        pairs = dict(conventions().joined)
        for host, ending in (
            word.rpartition("'")[::2] for word in conventions().spellings.values()
        ):
            if host and ending in ("s", "t"):
                pairs[host, f"'{ending}"] = f"{host}'{ending}"
        self.pairs = {(numbers[a], numbers[b]): numbers[both] for (a, b), both in pairs.items()}
        self.first, self.second = np.zeros((2, len(numbers)), bool)
        self.first[[a for a, _ in self.pairs]] = self.second[[b for _, b in self.pairs]] = True

    def joined(self, words: Numbers) -> Numbers:
        likely = np.flatnonzero(self.first[words[:-1]] & self.second[words[1:]])
        pairs = zip(words[likely].tolist(), words[likely + 1].tolist(), strict=True)
        both = np.array([self.pairs.get(pair, -1) for pair in pairs], np.int32)
        words[likely[both >= 0]] = both[both >= 0]
        return np.delete(words, likely[both >= 0] + 1)
