"""The regular spelling of one word: by ruling, by the lexicon, by attested spelling, or by rule."""

import hashlib
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from playhand.language.classes import word_classes
from playhand.language.context import NO_WEIGHTS, Weights
from playhand.language.conventions import conventions
from playhand.language.derivation import derived
from playhand.language.letters import ELISIONS, ILLEGIBLE, MODERN, STROKE, rewrite, rules
from playhand.language.respelling import Channel

TABLE = "spelling.npz"
RULES = 2
"""Raise this when a change of code changes any text's words, so that stored books are re-read."""
CLEAR_LEAD = 5
"""A lost letter is supplied if one word that fits has this many bits more uses than any other."""

_CONTRACTED = re.compile(r"(\w\w+[dgknwyt])st")
_SYNCOPE = re.compile(r"(?<=\w\w)'(?!d$|st$)(?=[^aeiou])")
_PAST = re.compile(r"\w\w+(?:[kpx]|[sc]h)t")
_NO_POSSESSIVE = {"verb", "infinitive", "preposition"}
_PLURAL = rules(
    (r"(?<=[^aeiou])ys$", "ies"),
    (r"(?<=[wln]i)fes$", "ves"),
    (r"(?:(?<=[sxz])|(?<=[cs]h))s$", "es"),
)


class Readings(NamedTuple):
    """A form's regular word in each `Style` of spelling."""

    old: str
    unclear: str
    modern: str

    @classmethod
    def always(cls, word: str) -> "Readings":
        return tuple.__new__(cls, (word, word, word))


class Homograph(NamedTuple):
    """The two words for which a spelling may stand."""

    first: str
    """The spelling itself if it is a word, and otherwise its commoner reading."""
    second: str
    odds: float
    """The log odds of the second reading in old spelling, before context is weighed."""
    model: int = 0
    bias: float = 0
    """With its model's weights, this gives the context's log likelihood ratio for the second."""


@dataclass(frozen=True, eq=False)
class Speller:
    """Regular spelling. Every method takes a word whose letters are already folded."""

    lexicon: dict[str, int]
    """The regular words, each with about the binary logarithm of its uses. A name has 0."""
    variants: dict[str, str]
    """Spellings that modern editors use too, such as honor, and their regular words."""
    old_spellings: dict[str, str]
    """The other well attested spellings that are not words. They show a text to be old."""
    rare_spellings: dict[str, str]
    """Those that were seldom met. In a modern text they may be words that no list has."""
    channel: Channel
    homographs: dict[str, Homograph] = field(default_factory=dict)
    compounds: dict[tuple[str, str], str] = field(default_factory=dict)
    """Two regular words that are written as one."""
    weights: Weights = NO_WEIGHTS
    classes: dict[str, str] = field(default_factory=dict)

    def seen(self, word: str) -> str | None:
        """The regular form of a known word or an attested spelling."""
        if ruled := conventions().spellings.get(word):
            return ruled
        if word in self.lexicon:
            return word
        return (
            self.old_spellings.get(word) or self.variants.get(word) or self.rare_spellings.get(word)
        )

    def regular(self, word: str) -> str:
        """The regular form of a word that is printed in old spelling, without its context."""
        return self.readings(word).old

    def readings(self, word: str, capital: bool = False) -> Readings:
        """A word's regular form in each style of spelling, before its neighbours are weighed.

        One that was printed with a `capital` may be a name, so less is guessed.
        """
        if homograph := self.homographs.get(word):
            first, second, odds, *_ = homograph
            return Readings(second if odds > 0 else first, first, first)
        if found := self.seen(word) or self.seen(word := word.strip("'")):
            if word in self.rare_spellings:
                return Readings(found, found, self._as_modern(word))
            return Readings.always(found)
        if word[:1].isdigit():
            return Readings.always(word.replace(",", ""))
        if ILLEGIBLE in word or STROKE in word:
            return self._restored(word)
        if word.endswith("'s"):
            return Readings._make(map(self.possessive, self.readings(word[:-2], capital)))
        if word.endswith("'t"):
            return self._with_t(word[:-2])
        return self._unattested(word, capital)

    def possessive(self, word: str) -> str:
        """A regular word with 's, spelt as its plural: printers did not tell king's from kings."""
        if self.classes.get(word) in _NO_POSSESSIVE:
            return word + "'s"  # Lead 's is lead us.
        plural = rewrite(word + "s", _PLURAL)
        return plural if plural in self.lexicon or word.endswith(("s", "x")) else word + "s"

    def _with_t(self, stem: str) -> Readings:
        """The readings of a form in 't, which is "it" in took't but -ed in an old chaff't."""
        readings = Readings._make(word + "'t" for word in self.readings(stem))
        past = re.search(r"(?:[kpxfc]|[sc]h|ss)$", stem) and self.seen(stem + "ed")
        return readings._replace(old=past) if past else readings

    def _unattested(self, word: str, capital: bool) -> Readings:
        """The readings of a form that is in no table. Only among old spellings is it guessed at."""
        full = self._unelided(word)
        if found := self._current(full):
            return Readings.always(found)
        lettered, modern = rewrite(full, MODERN), derived(full, self._current_stem)
        if found := self.seen(lettered):
            return Readings(found, modern or found, modern or full)
        known = modern or derived(lettered, self._stem)
        past = _PAST.fullmatch(word) and derived(lettered[:-1] + "ed", self._stem)
        guess = self.channel.word_for(word, capital)
        if guess and not capital:
            guess = self._stem(guess)  # Only a name becomes a name.
        return Readings(guess or known or past or lettered, known or lettered, modern or full)

    def _as_modern(self, word: str) -> str:
        """The regular form, in a modern text, of a word that may be one that no list has."""
        full = self._unelided(word)
        return self._current(full) or derived(full, self._current_stem) or full

    def _stem(self, spelling: str) -> str | None:
        """The regular form of a spelling, if words may be made from it: it is not a name."""
        word = self.seen(spelling)
        return word if word and self.lexicon.get(word) else None

    def _current_stem(self, spelling: str) -> str | None:
        return self._stem(spelling) if self._current(spelling) else None

    def _current(self, word: str) -> str | None:
        """The regular form of a word, if modern editors spell it so."""
        return word if word in self.lexicon else self.variants.get(word)

    def _unelided(self, word: str) -> str:
        """A word with any vowel that was left out put back: lov'd, know'st, knowst, med'cine."""
        if "'" not in word:
            stem = _CONTRACTED.fullmatch(word)
            return stem[1] + "est" if stem and self._current_stem(stem[1]) else word
        usual = rewrite(word, ELISIONS)
        others = (_SYNCOPE.sub(vowel, word) for vowel in "eoiua")
        return next(filter(self._current, [usual, *others]), usual)

    def _restored(self, word: str) -> Readings:
        """The readings of a word with letters left out or lost, if one word is likeliest by far."""
        fitting = {found for guess in _guesses(word) if (found := self.seen(guess))}
        ranked = sorted(((self.lexicon.get(found, 0), found) for found in fitting), reverse=True)
        if ranked and (len(ranked) == 1 or ranked[0][0] - ranked[1][0] >= CLEAR_LEAD):
            return Readings.always(ranked[0][1])
        if ILLEGIBLE in word:
            return Readings.always(word)
        return self.readings(word.replace(STROKE, "n"))


def _guesses(word: str) -> Iterator[str]:
    if word.count(ILLEGIBLE) + word.count(STROKE) <= 2:
        options = {ILLEGIBLE: ascii_lowercase, STROKE: "nm"}
        yield from map("".join, product(*(options.get(letter, letter) for letter in word)))


def unpack(content: bytes, classes: dict[str, str]) -> Speller:
    """The speller that a packed file holds."""
    with np.load(io.BytesIO(content)) as file:

        def words(name: str) -> list[str]:
            return list(file[name].tobytes().decode().split())

        def mapping(name: str) -> dict[str, str]:
            return dict(zip(words(name), words(f"{name}_regular"), strict=True))

        homographs = {form: Homograph(*rest) for form, *rest in file["homographs"].tolist()}
        return Speller(
            dict(zip(words("lexicon"), file["uses"].tolist(), strict=True)),
            mapping("variants"),
            mapping("old_spellings"),
            mapping("rare_spellings"),
            Channel(
                mapping("candidates"),
                dict(zip(words("edits"), file["costs"].tolist(), strict=True)),
            ),
            homographs,
            {(a, b): a + b for a, b in zip(words("firsts"), words("seconds"), strict=True)},
            Weights(file["keys"], file["weights"].astype(float)),
            classes,
        )


@cache
def speller() -> Speller:
    """The table that ships with Playhand."""
    return unpack((files(__package__) / "data" / TABLE).read_bytes(), word_classes())


@cache
def spelling_version() -> str:
    """A name for today's regular spelling, which changes with its tables, rulings or rules."""
    table = (files(__package__) / "data" / TABLE).read_bytes()
    return hashlib.sha256(table + repr((RULES, conventions())).encode()).hexdigest()[:12]
