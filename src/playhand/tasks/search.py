"""A concordance of the catalogue's works."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from playhand.attribution.settings import within as check_within
from playhand.corpus.filters import in_genre, in_years
from playhand.corpus.lookup import find_author
from playhand.errors import RequestError
from playhand.features.library import library, shelf
from playhand.features.patterns import Pattern, read_pattern, slots
from playhand.tasks.corpora import CorpusName, Spelling, takes_corpus
from playhand.tasks.result import Result, provenance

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


@takes_corpus
def search(
    phrase: str,
    *,
    within: int = 0,
    author: str | None = None,
    date: str | int | None = None,
    genre: str | None = None,
    limit: int = 1000,
    corpus: CorpusName | None = None,
    spelling: Spelling = "regular",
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
    starts, stops = shelved.found(slots(shelved, wanted), within)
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


def _wanted(phrase: str, within: int) -> Pattern:
    wanted = read_pattern(phrase)
    if within and (within < len(wanted) or len(set(wanted)) < len(wanted) or ("*",) in wanted):
        raise RequestError("With --within, give each word once, no bare *, and room for them all.")
    return wanted


def _usage(counts: list[int], sizes: list[int], chosen: set[str]) -> list[Usage]:
    hits, works, words = Counter[str](), Counter[str](), Counter[str]()
    for work, count, size in zip(shelf(), counts, sizes, strict=True):
        if work.id in chosen:
            hits[work.byline] += count
            works[work.byline] += count > 0
            words[work.byline] += size
    return [Usage(a, n, works[a], words[a], 1e6 * n / words[a]) for a, n in hits.most_common() if n]
