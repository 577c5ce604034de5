"""What the verdict needs to know of each work. It is the same whatever is held out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from playhand.attribution.methods.rare_words import rare_cells
from playhand.core.arrays import Floats, Integers
from playhand.core.workers import one_thread
from playhand.corpus.corpus import Corpus, corpus_table
from playhand.features.source import Source
from playhand.features.terms import PAIRS, WORDS

FAMILIES = (WORDS, PAIRS)
OFFSET = 3 / 8


class Summary(NamedTuple):
    """One work, cut into segments. The first four have a column for each common term."""

    counts: Integers
    mean: Floats
    """Of its segments' values."""
    variance: Floats
    axis: Floats
    """Their first principal component, which is most often verse against prose."""
    counted: float
    """The words in its segments."""
    words: int
    rare: Integers
    """The column of each use of a rare word."""


def summaries(works: Sequence[Source], segment: int) -> list[Summary]:
    found = []
    for work in works:
        kept, key = _kept(work.corpus), (work.key, segment)
        if key not in kept:
            with one_thread:  # It is kept, so it must not depend on who first asks for it.
                kept[key] = _summary(work, segment)
        found.append(kept[key])
    return found


def values_of(rates: Floats) -> Floats:
    """Anscombe's square root, which gives rare and common terms a like variance."""
    return np.asarray(np.sqrt(rates + np.float32(OFFSET)))


def _summary(work: Source, segment: int) -> Summary:
    counts = work.count(work.segments(segment) or [work.whole], *FAMILIES)
    values = values_of(counts.values * (1000 / counts.words))
    mean = values.mean(axis=0)
    offsets = (values - mean) / np.float32(len(values) ** 0.5)
    axis = np.linalg.eigh(offsets @ offsets.T)[1][:, -1] @ offsets
    _, columns, uses = rare_cells(work, [work.whole])
    variance, rare = (offsets**2).sum(axis=0), columns.repeat(uses).astype(np.uint16)
    totals = counts.values.sum(axis=0)
    totals = totals.astype(np.min_scalar_type(int(totals.max())))
    return Summary(totals, mean, variance, axis, counts.words.sum(), len(work.whole), rare)


@corpus_table
def _kept(corpus: Corpus) -> dict[tuple[str, int], Summary]:
    return {}
