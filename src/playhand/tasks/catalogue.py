"""Listing and filtering the catalogue."""

from dataclasses import dataclass

from playhand.corpus.catalogue import Claim, Edition, Work, authors, works
from playhand.corpus.filters import choices, years
from playhand.corpus.lookup import find_author, matching_works
from playhand.tasks.result import Result, provenance


@dataclass(frozen=True)
class WorkRow:
    id: str
    title: str
    date: int
    dated_by: str
    genre: str
    claimed: tuple[str, ...]
    rejected: list[str]
    """Those of `claimed` whose every claim is no longer believed."""
    canon: str | None
    small_canon: bool
    disputed: bool
    editions: list[str]
    incomplete: list[str]
    """The editions whose files lack some of the text."""


@dataclass(frozen=True)
class Canon:
    author: str
    full_name: str
    first: int | None
    last: int | None
    works: int
    small: bool
    in_eight: bool


@dataclass(frozen=True)
class Catalogue(Result):
    works: list[WorkRow]
    editions: list[Edition]
    claims: list[Claim]
    canons: list[Canon]


def catalogue(
    title: str | None = None,
    *,
    author: str | None = None,
    date: str | int | None = None,
    genre: str | None = None,
    source: str | None = None,
    standing: str | None = None,
    disputed: bool = False,
    incomplete: bool = False,
    canons: bool = False,
) -> Catalogue:
    """The works that pass every filter. One claim must fit `author`, `source` and `standing`."""
    settings = dict(locals())
    dates, genres = years(date), choices("genre", genre, (work.genre for work in _all()))
    found = [
        work
        for work in (matching_works(title) if title else _all())
        if work.date in dates
        and work.genre in genres
        and (work.disputed or not disputed)
        and (work.canon or not canons)
        and (any(edition.incomplete for edition in work.editions) or not incomplete)
    ]
    claims = _claims(found, author, source, standing)
    claimed = {claim.work for claim in claims}
    found = sorted((w for w in found if w.id in claimed), key=lambda work: (work.date, work.title))
    editions = [edition for work in found for edition in work.editions]
    return Catalogue(
        works=[_row(work) for work in found],
        editions=editions,
        claims=claims,
        canons=[_canon(name) for name in sorted({work.canon for work in found if work.canon})],
        notes=_notes(editions),
        provenance=provenance(settings),
    )


def _all() -> list[Work]:
    return list(works().values())


def _claims(
    found: list[Work], author: str | None, source: str | None, standing: str | None
) -> list[Claim]:
    every = [claim for work in _all() for claim in work.claims]
    sources = choices("source", source, (claim.source for claim in every))
    standings = choices("standing", standing, (claim.standing for claim in every))
    name = find_author(author).name if author else None
    return [
        claim
        for work in found
        for claim in work.claims
        if claim.source in sources
        and claim.standing in standings
        and name in (None, *claim.authors)
    ]


def _row(work: Work) -> WorkRow:
    return WorkRow(
        id=work.id,
        title=work.title,
        date=work.date,
        dated_by=work.dated_by,
        genre=work.genre,
        claimed=work.claimed,
        rejected=[name for name in work.claimed if name not in work.credited],
        canon=work.canon,
        small_canon=bool(work.canon and authors()[work.canon].small),
        disputed=work.disputed,
        editions=[edition.siglum for edition in work.editions],
        incomplete=[edition.siglum for edition in work.editions if edition.incomplete],
    )


def _canon(name: str) -> Canon:
    a = authors()[name]
    return Canon(a.name, a.full_name, a.first, a.last, len(a.canon), a.small, a.in_eight)


def _notes(editions: list[Edition]) -> list[str]:
    return [] if editions else ["No work passes all of these filters."]
