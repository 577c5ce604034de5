"""Mending OCR that has f for the long s: "I fhall fpeak" for "I ſhall ſpeak"."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import inf, log2
from typing import NamedTuple

from playhand.language.letters import fold
from playhand.language.spelling import speller

LEAST_SHARE, FEWEST_FORMS = 0.05, 3
"""What makes a text such OCR: its share of misread words among those with a long s's place."""
PLAINLY_LIKELIER = 7
"""Bits. A form whose reading with s is so much commoner is evidence of misreading."""
OTHER_SPELLING = 3
"""Bits. An old spelling is taken to be so much rarer than its word."""
MOST_LETTERS = 5
"""A word with more f's than this is left alone."""

_TELLTALE = re.compile(r"f(?:[hpwkmcq][aeiou]|o\b|uch|aid|ome|elf|(?<=m[ou]f)t|(?<=h[eo]f)e)")
_WORD = re.compile(r"[^\W\d_]+(?:['’](?:[dn]|[fsſ]?t)\b)?")
_MEDIAL_F, _MEDIAL_S = re.compile(r"f(?!$)"), re.compile(r"[sſ](?!$)")


class Mended(NamedTuple):
    lines: list[str]
    words: int
    """How many were changed."""


def mend_long_s(lines: Sequence[str]) -> Mended:
    """The lines with s put back, if the text as a whole has f for it. No line changes its length.

    Where both are words, as fame and same are, the likelier is taken.
    """
    text, untouched = "\n".join(lines), Mended(list(lines), 0)
    if not _may_be_misread(text):
        return untouched
    uses = Counter(_WORD.findall(text))
    rivals = {form: _likeliest_with_s(form) for form in uses if _MEDIAL_F.search(form)}
    misread = [form for form, (lead, _) in rivals.items() if lead >= PLAINLY_LIKELIER]
    wrong = sum(uses[form] for form in misread)
    sound = sum(count for form, count in uses.items() if _MEDIAL_S.search(form))
    if len(misread) < FEWEST_FORMS or (share := wrong / (wrong + sound)) < LEAST_SHARE:
        return untouched
    mends = {form: word for form, (lead, word) in rivals.items() if lead + log2(share) > 0}
    mended = [_WORD.sub(lambda word: mends.get(word[0], word[0]), line) for line in lines]
    return Mended(mended, sum(uses[form] for form in mends))


def _may_be_misread(text: str) -> bool:
    """Whether letters such as fh and fp recur, and not only in one cry such as "fo"."""
    signs = Counter(_TELLTALE.findall(text))
    others = signs.total() - max(signs.values(), default=0)
    return signs.total() >= max(2, len(text) // 10_000) and others >= len(text) // 40_000


def _likeliest_with_s(form: str) -> tuple[float, str]:
    """The commonest word that has s for some f of a form, after its lead over the form in bits."""
    word = max(_with_s(form), key=_bits, default=form)
    if word == form or (bits := _bits(word)) == -inf:
        return -inf, form
    # EarlyPrint has met some of these slips, and so they are in the table of spellings.
    is_slip = _regular(form) == _regular(word) and _regular(form).count("f") < form.count("f")
    return (inf if is_slip else bits - _bits(form)), word


def _with_s(form: str) -> Iterator[str]:
    first, *parts = _MEDIAL_F.split(form)
    if len(parts) <= MOST_LETTERS:
        for letters in product("fs", repeat=len(parts)):
            if "s" in letters:
                yield first + "".join(map(str.__add__, letters, parts))


def _regular(form: str) -> str:
    return speller().readings(fold(form)).unclear


def _bits(form: str) -> float:
    """About the logarithm of a form's uses."""
    word = _regular(form)
    return speller().lexicon.get(word, -inf) - (0 if word == fold(form) else OTHER_SPELLING)
