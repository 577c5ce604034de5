"""Where words begin and end, by one convention for every source."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from playhand.language.conventions import conventions
from playhand.language.letters import fold
from playhand.language.spelling import Readings, Speller

LONGEST_WORD = 60
HYPHENS = "-‐‑"

_LETTER = r"(?:[^\W\d_¹²³⁰⁴-⁹]|[\u0300-\u036f•●◊])"
_MARK = "['’‘`]"
_START = rf"{_MARK}?(?![\u0300-\u036f]){_LETTER}"
_WORD = rf"{_START}(?:{_LETTER}|{_MARK}(?={_LETTER})){{0,{LONGEST_WORD}}}['’]?"
_HYPHEN = re.compile(f"([{HYPHENS}])")
_NUMERAL = (
    rf"(?<![^\W_])\d{{1,{LONGEST_WORD}}}(?:,\d{{3}}(?!\d)){{0,9}}(?:[a-z]{{1,2}}(?!{_LETTER}))?"
)
COMPOUND = re.compile(rf"({_WORD}(?:[{HYPHENS}]{_WORD}){{0,9}}|&c?|{_NUMERAL})")
"""A word, several with hyphens between them, or a numeral. Digits on the end of a word are none."""
_RUN_TOGETHER = re.compile(
    r"""(?ix) ( (?:[ioa]?['’])?th['’] | [ioa]th['’] | [ity]['’] | o['’](?!e?r) ) (\w{2,}.*)
    | (too?|by|for) (['’]th\b.*|th['’].*) | (to|by)(th) | (shall?|will?) (bee?) | (as)(well|much)
    | (in)(fa[iy]th|sooth)    | (\w{2,}) (['’](?:h?em|tis|twas|twere|twill|twould))"""
)
_PREFIXES = {prefix: prefix for prefix in "un o'er over under out fore dis mis re".split()}
_PREFIXES |= {"vn": "un", "o're": "o'er", "ore": "o'er", "ouer": "over", "vnder": "under"}
_ENCLITICS = {"'t", "'s"}
_PRONOUN_ENDINGS = {"'ll", "'d", "'re", "'ve", "'m", "'rt", "'lt", "'dst", "'ld", "'le"}
CLITICS = _ENCLITICS | _PRONOUN_ENDINGS


class WordPiece(NamedTuple):
    """A word as it is before its neighbours are considered."""

    printed: str
    folded: str
    readings: Readings
    hyphen: str = ""
    """What ties it to the next piece of its compound."""


def divided(letters: str, speller: Speller) -> list[tuple[str, WordPiece]]:
    """The words in some text, each after whatever stands between it and the last."""
    if letters.isascii() and letters.isalpha() and _is_one_word(letters):  # Nearly all are.
        return [("", piece(letters, speller))]
    parts = COMPOUND.split(letters)
    return [
        ("" if at else gap, found)
        for gap, compound in zip(parts[::2], parts[1::2], strict=False)
        for at, found in enumerate(pieces(compound, speller))
    ]


def _is_one_word(letters: str) -> bool:
    return len(letters) <= LONGEST_WORD and not _RUN_TOGETHER.fullmatch(letters)


def pieces(compound: str, speller: Speller) -> Iterator[WordPiece]:
    """The words of a compound: one if it is known in solid form or has a prefix."""
    parts = _HYPHEN.split(compound)
    if len(parts) > 1 and (whole := _solid([fold(part) for part in parts[::2]], speller)):
        yield WordPiece(compound, fold(compound), whole)
        return
    for part, hyphen in zip(parts[::2], [*parts[1::2], ""], strict=True):
        *others, last = parted(part)
        for word in others:
            yield piece(word, speller)
        yield piece(last, speller, hyphen)


def piece(printed: str, speller: Speller, hyphen: str = "") -> WordPiece:
    """One word, with its spelling."""
    folded = fold(printed)
    return WordPiece(printed, folded, speller.readings(folded, printed[0].isupper()), hyphen)


def _solid(parts: list[str], speller: Speller) -> Readings | None:
    """The readings of hyphenated parts as one word, if they are one."""
    if len(parts) == 2 and parts[0] in _PREFIXES and not speller.seen("".join(parts)):
        return Readings._make(_PREFIXES[parts[0]] + word for word in speller.readings(parts[1]))
    respelt = "".join(speller.readings(part).unclear for part in parts)
    word = respelt if respelt in speller.lexicon else speller.seen("".join(parts))
    return Readings.always(word) if word else None


def parted(printed: str) -> list[str]:
    """The words that a printer ran together: th'other, beat'em, shalbe."""
    match = _RUN_TOGETHER.fullmatch(printed)
    if not match or fold(printed) in conventions().spellings:
        return [printed]
    first, rest = filter(None, match.groups())
    return [first, *parted(rest)]


def joined(before: str, first: str, second: str, folded: str, speller: Speller) -> str | None:
    """The one word that two regular words make, if they do: my selfe, on 't, i' th'.

    `before` is the word before them, and `folded` is the second as it is printed.
    """
    if both := conventions().joined.get((first, second)) or speller.compounds.get((first, second)):
        return None if before == second else both  # From day to day.
    if folded in _PRONOUN_ENDINGS:
        return conventions().spellings.get(first + folded)
    if folded in _ENCLITICS and len(first) < LONGEST_WORD:
        both = speller.possessive(first) if folded == "'s" else first + folded
        return conventions().spellings.get(first + folded, both)
    return None
