"""Spellings that sound alike."""

import re
from functools import lru_cache

from playhand.language.letters import STROKE, rewrite, rules, skeleton
from playhand.language.variants import bare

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
    (r"(?:u?se)?ste?r", "str"),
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


@lru_cache(maxsize=1 << 14)
def homophone_key(word: str) -> str:
    """A key that modern words share if they sound the same."""
    return rewrite(word, _HOMOPHONES)


@lru_cache(maxsize=1 << 14)
def sound_keys(form: str) -> tuple[str, str]:
    """A form's skeleton, and a looser key in which most vowels are one."""
    key = skeleton(form.replace(STROKE, "n"))
    return key, rewrite(key, _SOUNDS)


def first_vowels(form: str) -> set[str]:
    """The vowels of the first syllable, of which printers let e pass for i, and o for u."""
    vowels = re.search("[aeiou]+|$", re.sub("(?<=[aeo])w", "u", bare(form)))
    return set(vowels[0].replace("i", "e").replace("u", "o")) if vowels else set()
