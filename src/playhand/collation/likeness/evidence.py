"""The evidence that two readings are one word: their letters, sounds, rarity and neighbours."""

import re
from itertools import pairwise
from math import log2
from typing import NamedTuple

from rapidfuzz.distance import OSA, Levenshtein

from playhand.collation.likeness.table import FORM, Table, class_of
from playhand.language.letters import ILLEGIBLE
from playhand.language.shapes import MISREAD, MISTAKEN, differ_only_by, shape
from playhand.language.sounds import first_vowels, homophone_key, sound_keys
from playhand.language.spelling import speller
from playhand.language.variants import bare, is_ruled, outline, without_ending

_INFLECTION = re.compile(r"(?:(?<!s)s|ed|'[dt]|est|eth|ing)?$")
_AFFIXES = re.compile(r"^un|'(?:s|t|ll|d)$|(?<=\w{4})(?:ed|ing|est|eth)$")
_VOWELS = str.maketrans("", "", "aeiouw")


class Use(NamedTuple):
    """A word, or a few, at one place in one witness."""

    forms: tuple[str, ...]
    """The letters of each."""
    words: tuple[str, ...]
    """In regular spelling."""
    before: str
    after: str
    """The regular word on each side, or the stop that comes between."""
    is_name: bool
    is_modern: bool
    """Whether the witness is in modern spelling."""
    uses_here: int
    uses_there: int
    """How often this witness speaks its rarest word, and how often the other does."""


class Standing(NamedTuple):
    """How ordinary a reading is, and how well it suits its place. Counts are in bits."""

    plays: float
    """The plays that have its spelling."""
    uses: float
    uses_here: float
    uses_there: float
    attraction: float
    least_attraction: float
    is_listed: bool
    is_derived: bool
    is_attested: bool
    is_regular: bool
    is_function_word: bool
    has_apostrophe: bool
    is_name: bool
    is_modern: bool
    spaces: int

    @property
    def likelihood(self) -> float:
        return self.plays + self.uses + self.uses_there + self.attraction


class Resemblance(NamedTuple):
    """How alike an odd reading is to a more usual one."""

    spelling_odds: float
    """The best of the next four, which set each form and word against the other's."""
    of_forms: float
    of_words: float
    of_odd_form: float
    of_usual_form: float
    edits: int
    regular_edits: int
    stem_edits: int
    outline_edits: int
    size: float
    extra_letters: int
    same_skeleton: bool
    same_consonants: bool
    same_start: bool
    same_end: bool
    same_inflection: bool
    sound_alike: bool
    homophones: bool
    homographs: bool
    confused: bool
    same_shape: bool
    misread: bool
    mistaken: bool
    anagram: bool
    has_prefix: bool
    has_suffix: bool
    damaged: bool


class Evidence(NamedTuple):
    odd: Standing
    usual: Standing
    resemblance: Resemblance
    same_neighbours: int

    @property
    def numbers(self) -> list[float]:
        return [*self.odd, *self.usual, *self.resemblance, self.same_neighbours]


def weigh(a: Use, b: Use, table: Table) -> Evidence:
    """The evidence about two readings, which is the same in either order."""
    standings = [(_standing(use, table), use) for use in (a, b)]
    (odd, x), (usual, y) = sorted(standings, key=lambda each: (each[0].likelihood, each[1]))
    same_neighbours = (a.before == b.before) + (a.after == b.after)
    return Evidence(odd, usual, _resemblance(x, y, table), same_neighbours)


def _standing(use: Use, table: Table) -> Standing:
    forms, words, lexicon = use.forms, use.words, speller().lexicon
    attractions = [table.attraction(*pair) for pair in pairwise((use.before, *words, use.after))]
    return Standing(
        plays=log2(1 + min(table.count(FORM + form) for form in forms)),
        uses=log2(1 + min(map(table.count, words))),
        uses_here=log2(1 + use.uses_here),
        uses_there=log2(1 + use.uses_there),
        attraction=sum(attractions),
        least_attraction=min(attractions),
        is_listed=all(map(lexicon.__contains__, words)),
        is_derived=all(map(_is_derived, words)),
        is_attested=all(map(speller().seen, forms)),
        is_regular=forms == words,
        is_function_word=all(class_of(word).islower() for word in words),
        has_apostrophe="'" in "".join(forms),
        is_name=use.is_name,
        is_modern=use.is_modern,
        spaces=len(words) - 1,
    )


def _is_derived(word: str) -> bool:
    """Whether a word is in the lexicon, or is made from one that is."""
    lexicon, root = speller().lexicon, _AFFIXES.sub("", word)
    return word in lexicon or root in lexicon or root + "e" in lexicon


def _resemblance(odd: Use, usual: Use, table: Table) -> Resemblance:
    x, y = _restored("".join(odd.forms), "".join(usual.forms))
    first, second = _restored("".join(odd.words), "".join(usual.words))
    pairs = (x, y), (first, second), (x, second), (first, y)
    by_pair = {pair: table.spelling_odds(*pair) for pair in set(pairs)}
    odds = [by_pair[pair] for pair in pairs]
    bare_x, bare_y, stem_x, stem_y = bare(x), bare(y), without_ending(x), without_ending(y)
    return Resemblance(
        max(odds),
        odds[0],
        odds[1],
        odds[2],
        odds[3],
        edits=OSA.distance(bare_x, bare_y),
        regular_edits=OSA.distance(first, second),
        stem_edits=min(OSA.distance(without_ending(p), without_ending(q)) for p, q in by_pair),
        outline_edits=Levenshtein.distance(outline(x), outline(y)),
        size=log2(min(len(x), len(y))),
        extra_letters=len(bare_x) - len(bare_y),
        same_skeleton=sound_keys(x)[0] == sound_keys(y)[0],
        same_consonants=bare_x.translate(_VOWELS) == bare_y.translate(_VOWELS),
        same_start=bare_x[:1] == bare_y[:1],
        same_end=stem_x[-1:] == stem_y[-1:],
        same_inflection=_INFLECTION.findall(first)[0] == _INFLECTION.findall(second)[0],
        sound_alike=_sound_alike(x, y),
        homophones=homophone_key(first) == homophone_key(second),
        homographs=_may_be(x, second) or _may_be(y, first),
        confused=is_ruled("confused", first, second),
        same_shape=shape(x) in map(shape, (y, y + "e", y.removesuffix("e"), second)),
        misread=differ_only_by(stem_x, stem_y, MISREAD) or differ_only_by(x, y, MISREAD),
        mistaken=differ_only_by(stem_x, stem_y, MISTAKEN) or differ_only_by(x, y, MISTAKEN),
        anagram=sorted(stem_x) == sorted(stem_y),
        has_prefix=stem_x.endswith(stem_y) or stem_y.endswith(stem_x),
        has_suffix=first.startswith(second) or second.startswith(first),
        damaged=ILLEGIBLE in "".join(odd.forms + usual.forms),
    )


def _restored(x: str, y: str) -> tuple[str, str]:
    """Two forms, each with the other's letters for any that it has lost."""
    if ILLEGIBLE not in x + y:
        return x, y
    first = second = ""
    for _, a0, a1, b0, b1 in Levenshtein.opcodes(x, y).as_list():
        p, q = x[a0:a1], y[b0:b1]
        first += q if set(p) == {ILLEGIBLE} and len(q) <= len(p) + 1 else p
        second += p if set(q) == {ILLEGIBLE} and len(p) <= len(q) + 1 else q
    return first or x, second or y


def _sound_alike(x: str, y: str) -> bool:
    if sound_keys(x)[1] != sound_keys(y)[1]:
        return False
    fewer, more = sorted(map(first_vowels, (x, y)), key=len)
    return min(len(x), len(y)) > 6 or fewer <= more


def _may_be(form: str, word: str) -> bool:
    homograph = speller().homographs.get(form)
    return homograph is not None and word in (homograph.first, homograph.second)
