"""Cutting lines into words, with one convention for word division in every source."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from playhand.language.context import choose, clues
from playhand.language.conventions import conventions, without_possessive
from playhand.language.letters import fold
from playhand.language.spelling import speller
from playhand.texts import Tokens

LONGEST_WORD = 60

_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f•●◊])"
_MARK = "['’‘`]"
_START = rf"{_MARK}?(?![\u0300-\u036f]){_LETTER}"
_WORD = rf"{_START}(?:{_LETTER}|{_MARK}(?={_LETTER})){{0,{LONGEST_WORD}}}['’]?"
_HYPHEN = "[-‐‑]"
_CHUNK = re.compile(rf"({_WORD}(?:{_HYPHEN}{_WORD}){{0,9}}|&c?)")
_RUN_TOGETHER = re.compile(
    r"""(?ix) ( (?:[ioa]?['’])?th['’] | [ioa]th['’] | [ity]['’] | o['’](?!e?r) ) (\w{2,}.*)
    | (too?|by|for) (['’]th\b.*|th['’].*) | (to|by)(th) | (shall?|will?) (bee?) | (as)(well|much)
    | (\w{2,}) (['’](?:h?em|tis|twas|twere|twill|twould))"""
)
_PREFIXES = {
    form: forms.split()[0]
    for forms in [
        "un vn",
        " o'er o're ore",
        " over ouer",
        " under vnder",
        " out",
        " fore",
        " dis",
        " mis",
        " re",
    ]
    for form in forms.split()
}
_ENCLITICS = {"'t", "'s"}
_PRONOUN_ENDINGS = {"'ll", "'d", "'re", "'ve", "'m", "'rt", "'lt", "'dst", "'ld", "'le"}


ENDINGS = _ENCLITICS | _PRONOUN_ENDINGS


class Word(NamedTuple):
    printed: str
    regular: str
    folded: str


def tokenise(lines: Iterable[str]) -> Tokens:
    """The words of some lines, in printed and regular spelling."""
    words, line_of, marks = cut(lines)
    regular, stops = [word.regular for word in words], list(map(bool, marks))
    chosen = regular.copy()
    contexts = speller().contexts
    for at, word in enumerate(words):
        if word.folded in contexts:
            chosen[at] = choose(word.folded, clues(regular, stops, at), contexts[word.folded])
    printed = tuple(word.printed for word in words)
    return Tokens(printed, tuple(chosen), tuple(line_of), tuple(marks))


def regular_words(phrase: str) -> tuple[str, ...]:
    return tokenise([phrase]).regular


def cut(lines: Iterable[str]) -> tuple[list[Word], list[int], list[str]]:
    """Each word before context is weighed, its line, and the punctuation that follows it."""
    words: list[Word] = []
    line_of: list[int] = []
    marks: list[str] = []
    followers = _followers()
    for index, line in enumerate(lines):
        parts = _CHUNK.split(line)
        first = len(words)
        for before, chunk, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
            for gap, word in _pieces(chunk):
                may_join = word.regular in followers or word.folded in ENDINGS
                if (
                    may_join
                    and len(words) > first
                    and not marks[-1]
                    and (both := _join(words, word))
                ):
                    words[-1] = Word(
                        words[-1].printed + gap.replace(" ", before) + word.printed, both, both
                    )
                else:
                    words.append(word)
                    marks.append("")
            marks[-1] = after.strip()
        line_of += [index] * (len(words) - first)
    return words, line_of, marks


@cache
def _followers() -> frozenset[str]:
    return frozenset(second for _, second in conventions().joined)


def _join(words: list[Word], word: Word) -> str | None:
    return joining(words[-2].regular if len(words) > 1 else "", words[-1].regular, word)


def joining(before: str, last: str, word: Word) -> str | None:
    """The one word that this and the last make, if they do: my selfe, on 't, i' th'."""
    if both := conventions().joined.get((last, word.regular)):
        return None if before == word.regular else both  # From day to day.
    if word.folded in _PRONOUN_ENDINGS:
        return conventions().spellings.get(last + word.folded)
    if word.folded in _ENCLITICS:
        both = last + word.folded
        return conventions().spellings.get(both) or without_possessive(both)
    return None


@lru_cache(maxsize=1 << 15)
def _pieces(chunk: str) -> tuple[tuple[str, Word], ...]:
    """The words in a run of letters and hyphens, each with what was printed before it."""
    parts = re.split(f"({_HYPHEN})", chunk)
    solid = fold("".join(parts[::2]))
    if len(parts) > 1 and (known := speller().seen(solid)):
        return ((" ", Word(chunk, known, solid)),)
    if len(parts) == 3 and (prefix := _PREFIXES.get(fold(parts[0]))):
        return ((" ", Word(chunk, prefix + speller().regular(fold(parts[2])), solid)),)
    return tuple(
        ("" if place else gap, Word(piece, speller().regular(fold(piece)), fold(piece)))
        for gap, part in zip([" ", *parts[1::2]], parts[::2], strict=True)
        for place, piece in enumerate(parted(part))
    )


def parted(printed: str) -> list[str]:
    """Part words that the printer ran together: th'other, beat'em, shalbe."""
    match = fold(printed) not in conventions().spellings and _RUN_TOGETHER.fullmatch(printed)
    if not match:
        return [printed]
    first, rest = filter(None, match.groups())
    return [first, *parted(rest)]
