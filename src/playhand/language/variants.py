"""Whether two printed forms at the same place in two editions are one word."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import permutations
from typing import Any

from rapidfuzz.distance import OSA, Levenshtein

from playhand.language.letters import ILLEGIBLE, STROKE, fold, rewrite, rules, skeleton
from playhand.language.spelling import speller

Form = tuple[str, str]
"""A word as printed, and in regular spelling."""

LOST_WORD = "◊"

_HOMOPHONES = rules(
    (r"'", ""),
    (r"^wr", "r"),
    (r"^gu(?=i)", "g"),
    (r"ight(s?)$", r"ite\1"),
    (r"igh(s?)$", r"ie\1"),
    (r"eigh(?=e?[sd]?$)|ey", "ay"),
    (r"(?:[ae]ig?|eigh)([lnmdt])(s?)$", r"a\1e\2"),
    (r"oa([dlmnrt])(s?)$", r"o\1e\2"),
    (r"ea(?=[cklmnt]e?s?$|s?$)|ie(?=[cr])", "ee"),
    (r"ew(?=s?$)", "ue"),
    (r"ied$", "ide"),
)
"""Modern words that sound the same: pray and prey, tail and tale, rights and rites."""

_SOUNDS = rules(
    (r"u?sestr", "str"),
    (r"(?<=[aeiou])g(?:h|(?=n))|(?<=^w)h|(?<=[rgk])h|(?<=m)[bp](?=[^aeioulr]|$)|^[wk](?=[rn])", ""),
    (r"x", "ks"),
    (r"gu(?=[eis]|$)", "g"),
    (r"^sh(?=[eo]u[ter])", "s"),
    (r"qu", "kw"),
    (r"(?<=[aeiou][^aeiou])e(?=[^aeiou][aeiou])", ""),
    (r"(?<=[^aeiou])[aeiou]*(?=[lrn]s?d?$)", ""),
    (r"[aeiou]+(?!$)", "a"),
    (r"(.)\1+", r"\1"),
)
"""What is left of a skeleton when vowels may be anything but a last one: Gonorill and Goneril."""

_SLIPS = {frozenset(pair) for pair in ("un", "fs", "ce", "rt", "ct", "il", "bh", "gq")}
"""Letters that a compositor turns or mistakes, or a transcriber misreads."""

_TITLES = {"k", "l", "lo", "m", "q", "s"}
"""King, Lord, Master, Queen and Saint."""

_UNSOUNDED = str.maketrans("cqszxpt", "kkkkkfd", "aeiouyvwjhg'" + STROKE)
_DOUBLED = re.compile(r"(.)\1+")


@lru_cache(maxsize=1 << 16)
def letters(printed: str) -> str:
    """A form's folded letters and apostrophes, without the hyphens or spaces that divide it."""
    return re.sub(r"[-‐‑\s]", "", fold(printed))


@lru_cache(maxsize=1 << 16)
def outline(word: str) -> str:
    """A few consonants, which any two forms that may be one word have in common."""
    return _DOUBLED.sub(r"\1", word.translate(_UNSOUNDED))


def is_respelling(
    a: Form, b: Form, *, modern: bool = False, names: bool = False, stray: bool = False
) -> bool:
    """Whether two words, whose regular forms differ, are one.

    They may come from two `modern` editions, or both be `names`. One may be a `stray`: a form that
    the other edition never uses, and so is less likely to be a word in its own right.
    """
    (x, first), (y, second) = ((letters(printed), regular) for printed, regular in (a, b))
    if x == y:
        return True
    known = sum(bool(speller().seen(form.strip("'"))) for form in (x, y))
    if modern and known == 2 and (x, y) == (first, second):
        return False
    if _bare(x) == _bare(y) or (first, second) in _alike():
        return True
    if Levenshtein.distance(outline(x), outline(y)) > 2:
        return False
    if (stray or known < 2) and _without_ending(x) == _without_ending(y):
        return True
    if stray and x.replace("f", "s") == y.replace("f", "s"):
        return True
    size = min(len(x), len(y))
    if first.replace("man", "men") == second.replace("man", "men"):
        return False
    if known == 2 and not names:
        alike = size > 4 and abs(len(first) - len(second)) < 2 and skeleton(x) == skeleton(y)
        return alike or rewrite(first, _HOMOPHONES) == rewrite(second, _HOMOPHONES)
    if {_sound(x), _sound(first)} & {_sound(y), _sound(second)}:
        return size > 6 or bool(_first_vowels(x) & _first_vowels(y))
    if names:
        return size > 5 and _is_near(skeleton(x), skeleton(y), 1 + (size > 7))
    return known == 1 and (_is_slip(x, y) or (size > 6 and _is_near(x, y, 1)))


def abbreviates(pointed: str, printed: str, is_name: bool) -> bool:
    """Whether a form with its stop, such as Lo: or Cord., is short for a word or a name."""
    short, stop, whole = letters(pointed.rstrip()[:-1]), pointed.rstrip()[-1], letters(printed)
    if not (pointed[0].isupper() and stop in ".:" and short and whole[:-2].startswith(short)):
        return False
    return is_name or short in _TITLES or not speller().seen(short)


def is_redivision(a: Sequence[str], b: Sequence[str]) -> bool:
    """Whether some words have the same letters as others, but are parted elsewhere."""
    key = _run_together if all(map(speller().seen, [*a, *b])) else _sound
    whole = key("".join(a))
    if whole != key("".join(b)):
        return False
    # Doubled letters count once, so `I it` has the letters of `it`: every word must be needed.
    fewer = (part for words in (a, b) for part in (words[1:], words[:-1]))
    return "".join(a) == "".join(b) or all(key("".join(part)) != whole for part in fewer)


def may_read(damaged: str, whole: str) -> bool:
    """Whether letters, some of them illegible, may be the same as others."""
    if not (lost := damaged.count(ILLEGIBLE)):
        return damaged == LOST_WORD
    x, y = (_bare(form).removesuffix("e") for form in (damaged, whole))
    inflected = x.endswith("s") != y.endswith("s") and not x.endswith(ILLEGIBLE)
    return Levenshtein.distance(x, y) <= lost + (len(damaged) - lost > 3) and not inflected


def in_full(printed: str, regular: str) -> list[str]:
    """The regular words for which a contraction may stand."""
    rulings = _rulings()
    full: list[str] = list(rulings["contractions"].get(regular, ()))
    for form in {regular, letters(printed)}:
        host, mark, ending = form.rpartition("'")
        if host:
            words = rulings["endings"].get(mark + ending, ())
            full += [f"{speller().regular(host)} {word}" for word in words]
    return full


def _bare(form: str) -> str:
    return form.translate(str.maketrans("vjy", "uii", "'"))


@lru_cache(maxsize=1 << 14)
def _sound(form: str) -> str:
    return rewrite(skeleton(form.replace(STROKE, "n")), _SOUNDS)


def _without_ending(form: str) -> str:
    """A form without the final e or doubled last letter that printers added at will."""
    return re.sub(r"(.)\1?e?$", r"\1", _bare(form))


def _run_together(form: str) -> str:
    return _DOUBLED.sub(r"\1", _bare(form).replace("e", ""))


def _first_vowels(form: str) -> set[str]:
    """The vowels of the first syllable, of which printers let e pass for i, and o for u."""
    vowels = re.search("[aeiou]+|$", _bare(form))
    return set(vowels[0].replace("i", "e").replace("u", "o")) if vowels else set()


def _is_near(x: str, y: str, edits: int) -> bool:
    """Whether few letters differ, and none at either end, where a letter changes the sense."""
    return (x[0], x[-1]) == (y[0], y[-1]) and OSA.distance(x, y) <= edits


def _is_slip(x: str, y: str) -> bool:
    """Whether one letter is mistaken for its like, or two have changed places."""
    if len(x) != len(y) or OSA.distance(x, y) != 1:
        return False
    wrong = [frozenset(pair) for pair in zip(x, y, strict=True) if pair[0] != pair[1]]
    return len(wrong) == 2 or wrong[0] in _SLIPS


@cache
def _alike() -> set[tuple[str, ...]]:
    return {pair for group in _rulings()["alike"] for pair in permutations(group.split(), 2)}


@cache
def _rulings() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "data/variants.toml").read_text("utf-8"))
