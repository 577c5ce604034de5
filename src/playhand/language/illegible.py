"""What may be read in words that have lost some letters."""

import re
from itertools import islice, product

from playhand.language.letters import ILLEGIBLE, fold
from playhand.language.shapes import MISTAKEN, fits_shape
from playhand.language.variants import bare, letters
from playhand.texts.pages import LOST_WORD

LONGEST_DAMAGED = 80
"""Letters."""

_LIKE_LETTERS = MISTAKEN | {frozenset(pair) for pair in ("ei", "ou", "ae")}
_SOUNDED = str.maketrans("kzw", "csu")


def is_damaged(printed: str) -> bool:
    """Whether some text has the sign for a lost letter or word."""
    return ILLEGIBLE in printed or LOST_WORD in printed or "●" in printed


def lost_extent(text: str) -> str:
    """How much is lost, as in `4 words`, if some text is nothing but lost words."""
    count = text.count(LOST_WORD)
    if not count or any(map(str.isalpha, text)):
        return ""
    return "1 word" if count == 1 else f"{count} words"


def may_read(first: str, second: str) -> bool:
    """Whether some words may be the same as others, given the letters or words that are lost.

    A lost letter stands for one letter or space, or none. What can be read must agree, but for
    like vowels, doubled letters and silent e, and in a long word one letter more.
    """
    if not is_damaged(first + second) or max(len(first), len(second)) > LONGEST_DAMAGED:
        return False
    if LOST_WORD in (first, second):
        return True
    if _is_blotted(first, second) or _is_blotted(second, first):
        return True
    x, y = (
        re.sub(r"[-‐‑\s]+", " ", bare(fold(text))).translate(_SOUNDED) for text in (first, second)
    )
    edits = {(0, 0): 0}
    for i, j in islice(product(range(len(x) + 1), range(len(y) + 1)), 1, None):
        ways = []
        if i and j:
            ways.append(edits[i - 1, j - 1] + (not _may_stand_for(x[i - 1], y[j - 1])))
        if i:
            ways.append(edits[i - 1, j] + (not _is_optional(x, i - 1)))
        if j:
            ways.append(edits[i, j - 1] + (not _is_optional(y, j - 1)))
        edits[i, j] = min(ways)
    same_ending = x.endswith("s") == y.endswith("s") or ILLEGIBLE in x[-1:] + y[-1:]
    one_word = " " not in first + second
    return edits[len(x), len(y)] <= (min(len(x), len(y)) > 6 and same_ending and one_word)


def _is_blotted(damaged: str, whole: str) -> bool:
    """Whether some letters have the shape of others, but for blots that leave their ending clear.

    It takes more to show this if they are parted otherwise, or have several blots.
    """
    x, y = letters(damaged), letters(whole)
    legible = len(x.replace(ILLEGIBLE, ""))
    plain = " " not in damaged + whole and len(x) == legible + 1
    enough = legible > 2 if plain else legible > 5 and not x.startswith(ILLEGIBLE)
    return enough and ILLEGIBLE not in x[-2:] and fits_shape(x, y)


def _may_stand_for(x: str, y: str) -> bool:
    return x == y or ILLEGIBLE in (x, y) or frozenset((x, y)) in _LIKE_LETTERS


def _is_optional(text: str, at: int) -> bool:
    """Whether another spelling of some words may lack a letter."""
    letter, before = text[at], text[at - 1 : at]
    in_digraph = letter in "aiou" and before in set("aeiou")
    return letter in (ILLEGIBLE, "e", before) or in_digraph
