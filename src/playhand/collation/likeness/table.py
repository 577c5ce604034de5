"""What the plays and a model-labelled sample teach about pairs of readings."""

import io
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from math import exp, log2
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from playhand.core.arrays import Floats, Integers
from playhand.language.classes import guessed_class
from playhand.language.context import code
from playhand.language.function_words import function_words
from playhand.language.respelling import ONE_SORT
from playhand.language.spelling import speller

TABLE = "likeness.npz"
STEPS = 4
"""A count is kept as its binary logarithm, in so many steps to a bit."""
FORM, CLASS = "=", "#"
"""What the name of a form and of a class start with. That of a pair has a space in it."""
ALL_WORDS = "*"
STOPS = (",", ".")
"""Punctuation, which is counted as two more words."""
UNSEEN = 0.4
"""A pair that is too rare to be kept is taken to occur at this share of its classes' rate."""


class Network(NamedTuple):
    """A neural network with one hidden layer. The last row of each matrix is its bias."""

    hidden: Floats
    output: Floats

    def probability(self, evidence: Sequence[float]) -> float:
        units = np.maximum(np.dot([*evidence, 1], self.hidden), 0)
        return 1 / (1 + exp(min(-units.dot(self.output[:-1]) - self.output[-1], 50)))


@dataclass(frozen=True, eq=False)
class Table:
    """Counts under the codes of their names, the weights of edits, and the network."""

    codes: Integers
    log_counts: Integers
    edits: dict[str, float]
    """How far each of the `edit_names` speaks for two spellings of one word."""
    network: Network
    cruxes: frozenset[str] = frozenset()
    """The `pair_name` of each labelled variant that the network takes for an accident."""

    @cached_property
    def count(self) -> Callable[[str], float]:
        """How often a word or a pair is used, or how many plays have a form. A rare one has 0."""
        codes, log_counts = self.codes.data, self.log_counts.data

        @lru_cache(maxsize=1 << 15)
        def count(name: str) -> float:
            at = bisect_left(codes, key := code(name))
            return 2 ** (log_counts[at] / STEPS) if at < len(codes) and codes[at] == key else 0

        return count

    def attraction(self, first: str, second: str) -> float:
        """How many bits oftener than by chance one word follows another."""
        count, total = self.count, self.count(ALL_WORDS)
        x, y = class_of(first), class_of(second)
        by_class = (count(f"{x} {y}") + 1) / (count(x) * count(y) / total + 1)
        expected = count(first) * count(second) / total
        met = count(f"{first} {second}") or min(UNSEEN * by_class * expected, 1)
        return log2((met + 1) / (expected + 1 / by_class))

    def spelling_odds(self, x: str, y: str) -> float:
        """The log odds, by their letters alone, that two forms are spellings of one word."""
        return sum([self.edits.get(name, 0) for name in edit_names(x, y)])


@lru_cache(maxsize=1 << 14)
def class_of(word: str) -> str:
    """The name of a word's part of speech. A function word is a class by itself."""
    if word in STOPS or word in function_words():
        return CLASS + word
    return CLASS + (speller().classes.get(word) or guessed_class(word)).upper()


def pair_name(a: Sequence[str], b: Sequence[str]) -> str:
    """A name for two readings, by their forms, which is the same in either order."""
    return "|".join(sorted(map("+".join, (a, b))))


def edit_names(x: str, y: str) -> list[str]:
    """Each edit between two forms: alone, and with the letter before, the next, and both."""
    x, y = sorted((x.translate(ONE_SORT), y.translate(ONE_SORT)))
    padded = f"^{x}$"
    names: list[str] = []
    for step in Levenshtein.editops(x, y):
        kind, at, place = step.tag, step.src_pos, step.dest_pos
        old, new = "" if kind == "insert" else x[at], "" if kind == "delete" else y[place]
        edit = f"[{old}/{new}]" if old < new else f"[{new}/{old}]"
        before, after = padded[at], padded[at + 1 + len(old)]
        names += edit, before + edit, edit + after, before + edit + after
    return names


def pack(table: Table) -> bytes:
    """A table as a compressed file. The steps between its codes are kept a byte at a time."""
    steps = np.diff(table.codes, prepend=0).astype("<u4")
    np.savez_compressed(
        file := io.BytesIO(),
        steps=np.ascontiguousarray(steps.view("B").reshape(-1, 4).T),
        log_counts=table.log_counts,
        edits=np.frombuffer(" ".join(table.edits).encode(), "B"),
        weights=np.array(list(table.edits.values()), np.float16),
        cruxes=np.frombuffer(" ".join(sorted(table.cruxes)).encode(), "B"),
        hidden=table.network.hidden,
        output=table.network.output,
    )
    return file.getvalue()


def unpack(content: bytes) -> Table:
    with np.load(io.BytesIO(content)) as file:
        steps = np.ascontiguousarray(file["steps"].T).view("<u4").ravel()
        names = file["edits"].tobytes().decode().split()
        return Table(
            steps.cumsum(dtype=np.uint32),
            file["log_counts"],
            dict(zip(names, file["weights"].tolist(), strict=True)),
            Network(file["hidden"], file["output"]),
            frozenset(file["cruxes"].tobytes().decode().split()),
        )


@cache
def shipped() -> Table:
    return unpack((files(__package__) / "data" / TABLE).read_bytes())
