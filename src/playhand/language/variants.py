"""What is settled by rule about two printed forms at the same place in two editions."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import permutations
from typing import Any

from playhand.language.letters import STROKE, fold
from playhand.language.spelling import speller

Form = tuple[str, str]
"""A word as printed, and in regular spelling."""

_TITLES = {"k", "l", "lo", "m", "q", "s"}
"""King, Lord, Master, Queen and Saint."""

LONGEST_NUMBER = 18
"""Digits."""
_UNITS = ("score", "hundred", "thousand")
_IDLE_IN_NUMBER = re.compile(rf"^an?(?= (?:{'|'.join(_UNITS)}))|(?<= )and(?= )")

_UNSOUNDED = str.maketrans("cqszxpt", "kkkkkfd", "aeiouyvwjhg'" + STROKE)
_ONE_SORT = str.maketrans("vjy", "uii", "'")
_DOUBLED = re.compile(r"(.)\1+")


@lru_cache(maxsize=1 << 16)
def letters(printed: str) -> str:
    """A form's folded letters and apostrophes, without the hyphens or spaces that divide it."""
    return re.sub(r"[-‐‑\s]", "", fold(printed))


@lru_cache(maxsize=1 << 16)
def outline(word: str) -> str:
    """A few consonants, which any two forms that may be one word have in common."""
    return _DOUBLED.sub(r"\1", word.translate(_UNSOUNDED))


@lru_cache(maxsize=1 << 16)
def bare(form: str) -> str:
    """A form without apostrophes, and with one letter for u and v, and one for i, j and y."""
    return form.translate(_ONE_SORT).replace("ae", "e").replace("uu", "w")


@lru_cache(maxsize=1 << 14)
def without_ending(form: str) -> str:
    """A form without the final e or doubled last letter that printers added at will."""
    stem = bare(form)
    stem = stem[:1] + stem[1:].removesuffix("e")
    return stem[:-1] if len(stem) > 1 and stem[-1] == stem[-2] else stem


def has_same_letters(x: str, y: str) -> bool:
    """Whether two forms are one when bare, and when any stroke is read as m or n."""
    if STROKE not in x + y:
        return bare(x) == bare(y)
    return any(bare(x.replace(STROKE, nasal)) == bare(y.replace(STROKE, nasal)) for nasal in "mn")


def is_disputed(a: Form, b: Form) -> bool:
    """Whether two forms are spelt as two words between which editors often differ.

    One must be a word as it stands, and not just an old spelling of several.
    """
    ruled = is_ruled("disputed", _at_face_value(*a), _at_face_value(*b))
    return ruled and any(letters(printed) in speller().lexicon for printed, _ in (a, b))


def abbreviates(pointed: str, printed: str, is_name: bool) -> bool:
    """Whether a capitalised form with its stop, such as Lo: or Cord., is short for another."""
    short, stop, whole = letters(pointed.rstrip()[:-1]), pointed.rstrip()[-1], letters(printed)
    if not (stop in ".:" and short and whole[:-2].startswith(short)):
        return False
    return is_name or short in _TITLES or not speller().seen(short)


def is_redivision(a: Sequence[str], b: Sequence[str]) -> bool:
    """Whether some words have the same letters as others, but are parted elsewhere."""
    x, y = "".join(a), "".join(b)
    if a.count("the") != b.count("the") and x.count("the") != y.count("the"):
        return False  # One has th', however it is printed.
    is_strict = len(a) == len(b) or all(map(speller().seen, [*a, *b]))
    key = bare if is_strict else _run_together
    # Doubled letters count once, so `I it` has the letters of `it`: every word must be needed.
    fewer = (part for words in (a, b) for part in (words[1:], words[:-1]))
    return x == y or (key(x) == key(y) and all(key("".join(part)) != key(x) for part in fewer))


def number(words: Sequence[str]) -> int | None:
    """The number that some regular words make, as 300 and three hundred do; or None."""
    total, values = 0, rulings()["numbers"]
    for word in _IDLE_IN_NUMBER.sub("", " ".join(words)).split():
        if word in _UNITS:
            count = total % values[word]
            total += (count or 1) * values[word] - count
        elif word in values:
            total += values[word]
        elif word.isdecimal() and len(word) <= LONGEST_NUMBER:
            total += int(word)
        else:
            return None
    return total


@lru_cache(maxsize=1 << 14)
def in_full(printed: str, regular: str) -> tuple[str, ...]:
    """The regular words for which a contraction may stand."""
    full: list[str] = list(rulings()["contractions"].get(regular, ()))
    if regular.startswith("o'er"):
        full.append("over" + regular.removeprefix("o'er"))
    for form in {regular, letters(printed)}:
        host, mark, ending = form.rpartition("'")
        if host:
            words = rulings()["endings"].get(mark + ending, ())
            full += [f"{speller().regular(host)} {word}" for word in words]
    return tuple(full)


def _run_together(form: str) -> str:
    return _DOUBLED.sub(r"\1", bare(form).replace("e", ""))


def _at_face_value(printed: str, regular: str) -> str:
    """The word that a form is if its context is not weighed."""
    homograph = speller().homographs.get(letters(printed))
    return homograph.first if homograph else regular


def is_ruled(name: str, first: str, second: str) -> bool:
    return (first, second) in _ruled_pairs(name)


@cache
def _ruled_pairs(name: str) -> set[tuple[str, ...]]:
    return {pair for group in rulings()[name] for pair in permutations(group.split(), 2)}


@cache
def rulings() -> dict[str, Any]:
    """The lists in data/variants.toml."""
    return tomllib.loads((files(__package__) / "data/variants.toml").read_text("utf-8"))
