"""Phrases as users type them: in any spelling, and with * and ? for any letters."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, permutations
from typing import NamedTuple

from playhand.core.errors import RequestError
from playhand.indexing.words import spelling_of
from playhand.language.function_words import function_words
from playhand.language.letters import fold
from playhand.language.spelling import speller
from playhand.language.tokens import possible_words, tokenise
from playhand.language.unregulated import as_printed

MOST_WORDS = 40
TELLING = 3
"""In a phrase of so many words, a match that divides one of them otherwise is no accident."""
_ELIDED = """
    th'=the, t'=to, i'=in, o'=of, o'=on, 'em=them, i'th'=in the, o'th'=of the, o'th'=on the,
    i'th'=i' the, o'th'=o' the, t'other=the other,
    'tis=it is, 'twas=it was, 'twere=it were, 'twill=it will,
    o'er=over, e'er=ever, ne'er=never, e'en=even
""".split(",")
"""Regular spelling keeps these apart, but one edition often has one where another has the other."""


class Word(NamedTuple):
    readings: tuple[str, ...]
    """Its regular forms, or its wildcard. Then may be than, and I may be ay."""
    spellings: tuple[str, ...] = ()
    """The printed forms that will also do."""


Pattern = tuple[Word, ...]


class Arc(NamedTuple):
    """Words of a text that may stand for those of a pattern from `start` to `stop`."""

    start: int
    stop: int
    words: tuple[Word, ...]


def read_pattern(phrase: str, regular: bool = True, printed: bool = False) -> Pattern:
    """A phrase's words. With `printed`, each also fits whatever is printed as it was typed."""
    wanted: list[Word] = []
    typed = re.sub(r"\?(?=\s|$)", "", phrase).split()
    for wild, group in groupby(typed, _is_wild):
        items = list(group)
        if not regular:
            words = items if wild else as_printed(items).regular
            wanted += [Word((word.casefold(),)) for word in words]
        elif wild:
            parts = (re.findall(r"[\w'*?]+", fold(item)) for item in items)
            wanted += [Word(("".join(word),), (" ".join(word),)) for word in parts]
        else:
            spellings = map(spelling_of, tokenise([text := " ".join(items)]).printed)
            wanted += map(Word, possible_words(text), zip(spellings))
    if not any(re.search(r"\w", word.readings[0]) for word in wanted) or len(wanted) > MOST_WORDS:
        raise RequestError(
            f'Give from 1 to {MOST_WORDS} words, as in "sea of troubles" or "kiss* the rod".'
        )
    return tuple(word if printed else Word(word.readings) for word in wanted)


def arcs_of(pattern: Pattern) -> list[Arc]:
    """The ways to match a pattern: word for word and, if it has spellings, divided otherwise."""
    arcs = [Arc(at, at + 1, (word,)) for at, word in enumerate(pattern)]
    if not all(word.spellings for word in pattern):
        return arcs
    typed = [word.spellings[0] for word in pattern]
    for at, word in enumerate(pattern):
        arcs += [Arc(at, at + 1, parts) for parts in _divisions(word, len(pattern) >= TELLING)]
    for at, (first, second) in enumerate(pairwise(typed)):
        if "*" not in (first, second):
            solid = _word(first + second)
            if len(pattern) < TELLING and not _is_compound(first, second):
                solid = Word(())
            spellings = (f"{first} {second}", *solid.spellings)
            arcs.append(Arc(at, at + 2, (solid._replace(spellings=spellings),)))
    if len(pattern) >= TELLING:
        arcs += _elisions(pattern)
    # A phrase may begin or end within what the text has as one word: my selfe, to-morrow.
    for at, spelling in (0, f"* {typed[0]}"), (len(typed) - 1, f"{typed[-1]} *"):
        if typed[at] != "*":
            arcs.append(Arc(at, at + 1, (Word((), (spelling,)),)))
    return arcs


def _elisions(pattern: Pattern) -> Iterator[Arc]:
    """Each place where a text may elide what the pattern has in full, or the other way about."""
    for pair in _ELIDED:
        for typed, other in permutations(map(str.split, pair.split("="))):
            for start in range(len(pattern) - len(typed) + 1):
                if all(form in pattern[at].readings for at, form in enumerate(typed, start)):
                    yield Arc(start, start + len(typed), tuple(Word((form,)) for form in other))


def _divisions(word: Word, telling: bool) -> Iterator[tuple[Word, ...]]:
    """Each way in which a text may have one word as several: moon light, but seldom of ten."""
    typed, seen = word.spellings[0], speller().seen
    if " " in typed:
        yield tuple(map(_word, typed.split()))
    for whole in {typed, *word.readings}:
        for first, second in ((whole[:cut], whole[cut:]) for cut in range(1, len(whole))):
            if seen(first) and seen(second) and (telling or _is_compound(first, second)):
                yield _word(first), _word(second)


def _is_compound(*parts: str) -> bool:
    return all(len(p) > 2 and speller().regular(p) not in function_words() for p in parts)


def _word(typed: str) -> Word:
    return Word((typed, speller().seen(typed) or typed), (typed,))


def _is_wild(word: str) -> bool:
    return "*" in word or "?" in word
