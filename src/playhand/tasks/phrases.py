"""Jackson's search: a passage's rare phrases and collocations, in all the catalogue's works."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from playhand.attribution.settings import within as check_within
from playhand.corpus.filters import in_genre, in_years
from playhand.errors import RequestError
from playhand.features.library import LONGEST, Library, library, shelf
from playhand.features.parallels import Finder, Links
from playhand.tasks.corpora import CorpusName, Spelling, takes_corpus
from playhand.tasks.result import Result, provenance
from playhand.tasks.subject import TextName, open_subject

MOST_WORDS = 100_000
SHARED = "(shared or in doubt)"


@dataclass(frozen=True)
class Tally:
    name: str
    words: int
    links: int
    expected: float
    """Its share of all the links, if they fell evenly over the words searched."""
    ratio: float
    excess: float
    """The links over those expected, divided by the square root of the expected."""


@dataclass(frozen=True)
class Parallel:
    kind: str
    ref: str
    start: int
    stop: int
    text: str
    uses: int
    author: str
    work: str
    date: int
    work_ref: str
    before: str
    match: str
    after: str


@dataclass(frozen=True)
class Parallels(Result):
    title: str
    authors: list[Tally]
    plays: list[Tally]
    parallels: list[Parallel]


@takes_corpus
def phrases(
    text: TextName,
    *,
    part: str | None = None,
    date: str | int | None = None,
    genre: str | None = None,
    rarity: int = 5,
    longest: int = 3,
    within: int = 10,
    corpus: CorpusName | None = None,
    spelling: Spelling = "regular",
) -> Parallels:
    """Find what a passage shares with few other works, and tally it by author and by play."""
    settings = dict(locals()) | {"text": str(text)}
    check_within("rarity", rarity, 1, 25)
    check_within("longest", longest, 2, LONGEST)
    check_within("within", within, 0, 25)
    chosen = {work.id for work in in_genre(in_years(shelf(), date), genre)}
    subject = open_subject(text)
    source, passage = subject.source, subject.source.part(part)
    if len(passage) > MOST_WORDS:
        raise RequestError(
            f"{source.title} has over {MOST_WORDS:,} words. Give a play, or use --part."
        )
    own = [work.id for work in subject.contains]
    own += [work.id for work in shelf() if not set(work.overlaps).isdisjoint(own)]
    _require(chosen - set(own))
    shelved, tested = library(), Library.of([source.text])
    everything = shelved.encoded(source.text.spoken.regular)
    words = np.full(len(everything), len(shelved.vocabulary), np.uint32)
    for start, stop in passage.spans:
        words[start:stop] = everything[start:stop]
    own += [shelf()[place].id for place in Finder(shelved, range(len(shelf()))).copies(everything)]
    searched = [place for place, work in enumerate(shelf()) if work.id in chosen - set(own)]
    _require(searched)
    links, loose = Finder(shelved, searched).parallels(
        words, longest, within and max(within, 2), rarity
    )
    linked = Counter(shelved.work_at(links.there).tolist())
    sizes = np.diff(shelved.starts).tolist()
    rows = [(shelf()[place], sizes[place], linked[place]) for place in searched]
    left_out = "; ".join(work.title for work in shelf() if work.id in own)
    return Parallels(
        source.title,
        _tallies([(SHARED if w.disputed else w.byline, size, n) for w, size, n in rows]),
        _tallies([(f"{w.title} ({w.byline}, {w.date})", size, n) for w, size, n in rows]),
        list(_quoted(links, loose.tolist(), tested, shelved)),
        notes=[f"Not searched, being this work or having its text: {left_out}."] * bool(own)
        + subject.notes,
        provenance=provenance(settings | {"works_searched": len(searched)}, subject.hashes),
    )


def _require(searched: object) -> None:
    if not searched:
        years = [work.date for work in shelf()]
        raise RequestError(
            "No other work has that date and genre. "
            f"The catalogue runs from {min(years)} to {max(years)}."
        )


def _tallies(rows: list[tuple[str, int, int]]) -> list[Tally]:
    words, links = Counter[str](), Counter[str]()
    for name, size, count in rows:
        words[name] += size
        links[name] += count
    rate, tallies = links.total() / words.total(), []
    for name, size in words.items() if rate else ():
        found, expected = links[name], rate * size
        tallies.append(
            Tally(name, size, found, expected, found / expected, (found - expected) / expected**0.5)
        )
    return sorted(tallies, key=lambda tally: -tally.excess)


def _quoted(
    links: Links, loose: list[bool], tested: Library, shelved: Library
) -> Iterator[Parallel]:
    works = [(work.byline, work.title, work.date) for work in shelf()]
    columns = (
        column.tolist()
        for column in (links.start, links.stop, links.uses, shelved.work_at(links.there))
    )
    quoted = tested.quoted(links.start, links.stop), shelved.quoted(links.there, links.there_stop)
    for start, stop, uses, work, is_loose, own, other in zip(*columns, loose, *quoted, strict=True):
        kind = "collocation" if is_loose else "phrase"
        yield Parallel(kind, own.ref, start, stop, own.text.strip(), uses, *works[work], *other)
