"""The word that an unattested old spelling is, if it differs from one only by printers' habits.

This is a noisy channel. Each edit from a word to a spelling has a cost in bits, learned from the
attested spellings. An edit that printers did not make rules a word out.
"""

import re
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from playhand.language.letters import skeleton

MOST_EDITS, MOST_TRIED = 4, 4
BITS_PER_LETTER, BITS_ALLOWED = 2.0, -7.0
"""What a spelling may cost. Short spellings meet by chance, and long ones seldom do."""
BITS_ALWAYS_ALLOWED = 3.0
BITS_FOR_NAME, BITS_FOR_SKELETON = 2.0, 6.0
"""So much less if it has a capital, and so much more if it has the word's skeleton."""

_CONSONANTS = str.maketrans("ckqzxdp", "ssssstf", "aeiouyjvwh'")
ONE_SORT = str.maketrans("vj", "ui")
"""Each pair was one letter, so to change them is no edit."""
_DOUBLED = re.compile(r"(.)(?=\1)")


class Channel(NamedTuple):
    candidates: dict[str, str]
    """For each `consonants` key, the words that have it, with commas between."""
    costs: dict[str, float]
    """For each habitual edit, in the setting that `edits` gives it."""

    def cost(self, word: str, spelling: str) -> float:
        """The bits that it takes to spell a word so."""
        known, total = self.costs.get, 0.0
        for both, by_next, by_last in edits(word, spelling):
            total += known(both, known(by_next, known(by_last, inf)))
            if total == inf:
                break
        return total

    def word_for(self, spelling: str, capital: bool) -> str | None:
        """The likeliest word for a spelling, unless an unknown word is likelier still."""
        if not (candidates := self.candidates.get(consonants(spelling))):
            return None
        nearest = process.extract(
            spelling,
            candidates.split(","),
            scorer=Levenshtein.distance,
            score_cutoff=MOST_EDITS,
            limit=MOST_TRIED,
        )
        cost, word = min([(self.cost(word, spelling), word) for word, *_ in nearest] or [(inf, "")])
        allowed = BITS_PER_LETTER * len(spelling) + BITS_ALLOWED - (BITS_FOR_NAME if capital else 0)
        allowed = max(allowed, BITS_ALWAYS_ALLOWED)
        if allowed < cost <= allowed + BITS_FOR_SKELETON and skeleton(word) == skeleton(spelling):
            return word
        return word if cost <= allowed else None


def consonants(word: str) -> str:
    """A key that nearly all spellings of a word share: its consonants, with like ones as one."""
    return "." + _DOUBLED.sub("", word.translate(_CONSONANTS))


def edits(word: str, spelling: str) -> Iterator[tuple[str, str, str]]:
    """The names of each edit, by both its neighbours in the word, by the next and by the last.

    `e[a>]r` is the loss of an a between e and r. ^ and $ are the ends of the word.
    """
    word, spelling = word.translate(ONE_SORT), spelling.translate(ONE_SORT)
    padded = f"^{word}$"
    for step in Levenshtein.editops(word, spelling):
        kind, at, place = step.tag, step.src_pos, step.dest_pos
        old = "" if kind == "insert" else word[at]
        edit = f"[{old}>{'' if kind == 'delete' else spelling[place]}]"
        before, after = padded[at], padded[at + 1 + len(old)]
        yield before + edit + after, edit + after, before + edit
