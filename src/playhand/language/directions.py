"""Stage directions with their names taken out, and the formulas that they follow."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import cycle
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from playhand.core.arrays import Integers
from playhand.core.errors import RequestError
from playhand.language import tokenise
from playhand.language.function_words import function_words
from playhand.language.letters import fold, rewrite, rules
from playhand.texts import Kind, Text, Tokens

PERSON = "N"
LONGEST = 150
"""Words. The rest of a long dumb show is not searched."""


class Direction(NamedTuple):
    place: int
    """The spoken word that it goes with: the next if it is an entrance, and otherwise the last."""
    ref: str
    printed: str
    abstract: str
    """As in `enter N and N meeting`."""


class _Words(NamedTuple):
    plain: frozenset[str]
    roles: frozenset[str]
    steps: list[tuple[re.Pattern[str], str]]
    formulas: dict[str, re.Pattern[str]]


@cache
def _words() -> _Words:
    data = tomllib.loads((files(__package__) / "data/directions.toml").read_text("utf-8"))
    roles, titles = data["roles"].split(), "|".join(data["titles"].split())
    steps = rules(
        (r"\bent\b", "enter"),
        (rf"\b(?:(?:{titles}) ){{0,5}}N(?: (?:(?:{titles}) ){{0,5}}N)*", "N"),
        (r"N(?:, N)*(?:,? and N(?:, N)*)+", "N and N"),
        (r"N(?:, N)+", "N, N"),
        (r"(?<!meeting)(?:(?<!N),|,(?! N))|,$", ""),
    )
    return _Words(
        frozenset([*data["stage"].split(), *data["titles"].split(), *function_words()]),
        frozenset([*roles, *(re.sub("ys$", "ies", f"{role}s") for role in roles)]),
        steps,
        {name: re.compile(rf"\b(?:{pattern})\b") for name, pattern in data["formulas"].items()},
    )


def formulas() -> dict[str, re.Pattern[str]]:
    return _words().formulas


def directions_in(text: Text) -> list[Direction]:
    lines, pieces = text.lines, defaultdict[int, list[tuple[str, str]]](list)
    tokens = text.tokens.on_lines(line.kind is Kind.DIRECTION for line in lines)
    common = _ever_in_lower_case(text.tokens, tokens.words.codes)
    speakers = tuple(name for s in {line.speaker for line in lines} if len(name := fold(s)) > 2)
    for printed, word, line, mark, _ in tokens:
        if len(pieces[line]) < LONGEST:
            named = (
                printed[0].isupper()
                and word not in _words().plain
                and (word not in common or len(word) == 1 or fold(printed).startswith(speakers))
            )
            pieces[line].append((PERSON if named else word, mark))
    found = []
    for line, words in pieces.items():
        pattern = abstract(words)
        place = text.line_starts[line] - ("enter" not in pattern)
        place = min(max(place, 0), len(text) - 1)
        found.append(Direction(place, text.ref(place), lines[line].printed, pattern))
    return found


def _ever_in_lower_case(tokens: Tokens, words: Integers) -> set[str]:
    """Those of some words, given by their codes, that are ever printed without a capital."""
    uses = tokens[np.flatnonzero(np.isin(tokens.words.codes, words, kind="table"))]
    lower = uses.forms.map(lambda printed: printed[0].islower(), bool)
    return set(uses.words[lower].compact().dictionary.tolist())


def abstract(words: list[tuple[str, str]]) -> str:
    """Regular words, each with its punctuation, as a pattern."""
    roles = _words().roles
    listed = (f"{PERSON if w in roles else w}{',' if mark else ''}" for w, mark in words)
    return rewrite(" ".join(listed), _words().steps)


def phrases_in(pattern: str, longest: int = 5) -> Iterator[str]:
    words = pattern.split()
    for start in range(len(words)):
        for stop in range(start + 1, min(start + longest, len(words)) + 1):
            yield " ".join(words[start:stop]).rstrip(",")


def phrase_pattern(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S){re.escape(words)}(?![^\s,])")


def typed_formula(typed: str) -> tuple[str, re.Pattern[str]]:
    """A built-in formula by its name, or else some words in which a capital letter is a person."""
    wanted = _typed(typed)
    for name, pattern in formulas().items():
        if _typed(name) == wanted:
            return name, pattern
    if not wanted:
        raise RequestError('Give some words of a direction, as in "Enter A with a letter".')
    return lettered(wanted), phrase_pattern(wanted)


def _typed(typed: str) -> str:
    tokens = tokenise([typed])
    return abstract([(PERSON if re.fullmatch("[A-Z]", p) else w, m) for p, w, _, m, _ in tokens])


def lettered(pattern: str) -> str:
    """As scholars write it: enter A and B meeting."""
    letters = cycle(ascii_uppercase)
    return re.sub(PERSON, lambda _: next(letters), pattern)
