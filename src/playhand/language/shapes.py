"""Words that look alike on a worn page, so that one is taken for another."""

import re
from functools import lru_cache

from playhand.language.letters import ILLEGIBLE

_STROKES = str.maketrans(
    {"m": "iii", "n": "ii", "u": "ii", "v": "ii", "r": "i", "t": "i", "j": "i", "y": "iy"}
    | {"f": "l", "s": "l", "h": "li", "b": "li", "d": "cl", "e": "c", "o": "c", "q": "g", "'": ""}
)
"""Letters as short strokes (i), tall ones (l) and bowls (c). An s may be long, unless last."""
WIDEST_LETTER = 3
"""Strokes."""
MOST_BLOTS = 4
MISREAD = {frozenset("fs"), frozenset("il")}
"""Letters that a transcriber misreads: f for long s, and l for I."""
MISTAKEN = MISREAD | {frozenset(pair) for pair in "un ce rt ct lj bh gq ls lf eo vy".split()}
"""Letters that a compositor turns or mistakes, as well."""


@lru_cache(maxsize=1 << 14)
def shape(word: str) -> str:
    """A key that look-alikes share: homes and hornes, liue and hue."""
    stem = word.removesuffix("s")
    return stem.translate(_STROKES) + word[len(stem) :]


def differ_only_by(x: str, y: str, mistaken: set[frozenset[str]]) -> bool:
    """Whether two words are the same but for a few letters, each mistaken for its like."""
    if len(x) != len(y):
        return False
    wrong = [frozenset(pair) for pair in zip(x, y, strict=True) if pair[0] != pair[1]]
    return 0 < len(wrong) <= max(len(x) // 4, 1) and mistaken.issuperset(wrong)


def fits_shape(damaged: str, whole: str) -> bool:
    """Whether a word looks like another, if a blot that is marked as one letter may hide two."""
    blot = f".{{1,{WIDEST_LETTER}}}"
    pattern = blot.join(map(re.escape, shape(damaged).split(ILLEGIBLE)))
    return 0 < damaged.count(ILLEGIBLE) <= MOST_BLOTS and bool(re.fullmatch(pattern, shape(whole)))
