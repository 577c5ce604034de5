"""A concordance of the catalogue's works."""

import re
from collections import Counter
from dataclasses import dataclass
from fnmatch import filter as matching
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from playhand.attribution.settings import within as check_within
from playhand.corpus.filters import in_genre, in_years
from playhand.corpus.lookup import find_author
from playhand.errors import RequestError
from playhand.features.library import Library, library, shelf
from playhand.language.conventions import conventions
from playhand.language.letters import fold
from playhand.language.tokens import cut
from playhand.tasks.result import Result, provenance

MOST_WORDS = 40
MOST_HITS = 100_000


@dataclass(frozen=True)
class Hit:
    author: str
    work: str
    date: int
    ref: str
    before: str
    match: str
    after: str


@dataclass(frozen=True)
class Usage:
    author: str
    hits: int
    works: int
    words: int
    """In all his works that were searched."""
    per_million: float


@dataclass(frozen=True)
class Concordance(Result):
    phrase: str
    total: int
    authors: list[Usage]
    hits: list[Hit]


def search(
    phrase: str,
    *,
    within: int = 0,
    author: str | None = None,
    date: str | int | None = None,
    genre: str | None = None,
    limit: int = 1000,
) -> Concordance:
    """Find some words in any spelling: in order, or in any order `within` so many words."""
    settings = dict(locals())
    check_within("within", within, 0, 100)
    check_within("limit", limit, 0, MOST_HITS)
    wanted = _wanted(phrase, within)
    name = find_author(author).name if author else None
    chosen = {w.id for w in in_genre(in_years(shelf(), date), genre) if name in (None, *w.credited)}
    if not chosen:
        raise RequestError(
            "No work has that author, date and genre. `playhand catalogue` lists them."
        )
    shelved = library()
    starts, stops = shelved.found([_slot(shelved, readings) for readings in wanted], within)
    places = shelved.work_at(starts)
    kept = np.flatnonzero(np.array([work.id in chosen for work in shelf()])[places])
    counts = np.bincount(places[kept], minlength=len(shelf())).tolist()
    shown = kept[
        np.argsort(np.array([work.date for work in shelf()])[places[kept]], kind="stable")
    ][:limit]
    found = (shelf()[place] for place in places[shown].tolist())
    quoted = shelved.quoted(starts[shown], stops[shown])
    notes = [f"Searched for: {' '.join('/'.join(readings) for readings in wanted)}."]
    if len(kept) > limit:
        notes.append(f"The earliest {limit:,} are listed. Raise --limit to have more.")
    return Concordance(
        phrase,
        len(kept),
        _usage(counts, np.diff(shelved.starts).tolist(), chosen),
        [Hit(w.byline, w.title, w.date, *words) for w, words in zip(found, quoted, strict=True)],
        notes=notes,
        provenance=provenance(settings | {"works_searched": len(chosen)}),
    )


def _wanted(phrase: str, within: int) -> list[tuple[str, ...]]:
    """For each word, its regular forms or its pattern. Then may be than, and I may be ay."""
    wanted: list[tuple[str, ...]] = []
    typed = re.sub(r"\?(?=\s|$)", "", phrase).split()
    for wild, items in groupby(typed, lambda item: "*" in item or "?" in item):
        if wild:
            wanted += [(re.sub(r"[^\w'*?]", "", fold(item)),) for item in items]
        else:
            words, homographs = cut([" ".join(items)])[0], conventions().homographs
            wanted += [tuple(homographs.get(word.folded, [word.regular])) for word in words]
    if not any(re.search(r"\w", readings[0]) for readings in wanted) or len(wanted) > MOST_WORDS:
        raise RequestError(
            f'Give from 1 to {MOST_WORDS} words, as in "sea of troubles" or "kiss* the rod".'
        )
    if within and (within < len(wanted) or len(set(wanted)) < len(wanted) or ("*",) in wanted):
        raise RequestError("With --within, give each word once, no bare *, and room for them all.")
    return wanted


def _slot(shelved: Library, readings: tuple[str, ...]) -> NDArray[np.bool_]:
    """For each word of the library, whether it fits."""
    wild = "*" in readings[0] or "?" in readings[0]
    slot = np.zeros(len(shelved.vocabulary) + 1, bool)
    slot[shelved.encoded(matching(shelved.vocabulary, readings[0]) if wild else readings)] = True
    return slot


def _usage(counts: list[int], sizes: list[int], chosen: set[str]) -> list[Usage]:
    hits, works, words = Counter[str](), Counter[str](), Counter[str]()
    for work, count, size in zip(shelf(), counts, sizes, strict=True):
        if work.id in chosen:
            hits[work.byline] += count
            works[work.byline] += count > 0
            words[work.byline] += size
    return [Usage(a, n, works[a], words[a], 1e6 * n / words[a]) for a, n in hits.most_common() if n]
