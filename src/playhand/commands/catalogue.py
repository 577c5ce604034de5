"""List the works, with their editions and the claims made for them."""

from dataclasses import dataclass
from typing import Annotated

from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.options import Genre, Years
from playhand.corpus.catalogue import Claim, Edition, Work
from playhand.corpus.corpus import CATALOGUE
from playhand.corpus.filters import choices, years
from playhand.corpus.lookup import find_author, is_anonymous, matching_works
from playhand.report.page import Page, Table
from playhand.report.places import Linked, Place
from playhand.report.result import Result

FEW_WORKS = 3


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
    in_benchmark: bool


@dataclass(frozen=True)
class Catalogue(Result):
    works: list[WorkRow]
    editions: list[Edition]
    claims: list[Claim]
    canons: list[Canon]

    def page(self) -> Page:
        settings = self.provenance.settings
        if settings["canons"]:
            lead = f"{len(self.canons)} authors have secure works, and so can be candidates."
            return Page("Secure canons", [vars(c) for c in self.canons], [lead], [_canons(self)])
        tables = [_works(self)]
        if len(self.works) <= FEW_WORKS or settings["incomplete"]:
            tables.append(_editions(self))
        if len(self.works) <= FEW_WORKS or settings["source"] or settings["standing"]:
            tables += _claims(self)
        verb = "is" if len(self.works) == 1 else "are"
        lead = f"{len(self.works)} of its works {verb} listed, by date."
        return Page("The catalogue", [vars(work) for work in self.works], [lead], tables)


@command(
    "The catalogue", ("Texts", 2), {"The disputed plays of the 1590s": "date=1590-1599&disputed=on"}
)
def catalogue(
    title: Annotated[
        str | None, Option("A title, or some words of one.", "Words of the title", "")
    ] = None,
    *,
    author: Annotated[str | None, Option("Only works claimed for this author.", "Author")] = None,
    date: Years = None,
    genre: Genre = None,
    source: Annotated[str | None, Option('Only claims made here, as in "Oxford 1986".')] = None,
    standing: Annotated[
        str | None, Option("secure, agreed, contested, unconfirmed, rejected or collected.")
    ] = None,
    disputed: Annotated[
        bool,
        Option(
            "Only works that are shared, anonymous or in doubt.",
            "Only shared or doubtful works",
            "",
        ),
    ] = False,
    incomplete: Annotated[bool, Option("Only works with a file that lacks some text.")] = False,
    canons: Annotated[
        bool, Option("List the authors who can be candidates.", "List the candidates", "")
    ] = False,
) -> Catalogue:
    """The works, their editions, and who has claimed what.

    Example: playhand catalogue --source "New Oxford"
    """
    dates, genres = years(date), choices("genre", genre, (work.genre for work in CATALOGUE.members))
    found = [
        work
        for work in (matching_works(title) if title else CATALOGUE.members)
        if work.date in dates
        and work.genre in genres
        and (work.disputed or not disputed)
        and (work.canon or not canons)
        and (any(edition.incomplete for edition in work.editions) or not incomplete)
    ]
    if author and is_anonymous(author):
        found, author = [work for work in found if not work.credited], None
    claims = _fitting_claims(found, author, source, standing)
    claimed = {claim.work for claim in claims}
    found = sorted((w for w in found if w.id in claimed), key=lambda work: (work.date, work.title))
    editions = [edition for work in found for edition in work.editions]
    return Catalogue(
        works=[_row(work) for work in found],
        editions=editions,
        claims=claims,
        canons=[_canon(name) for name in sorted({work.canon for work in found if work.canon})],
        notes=[] if editions else ["No work passes all of these filters."],
    )


def _fitting_claims(
    found: list[Work], author: str | None, source: str | None, standing: str | None
) -> list[Claim]:
    every = [claim for work in CATALOGUE.members for claim in work.claims]
    sources = choices("source", source, (claim.source for claim in every))
    standings = choices("standing", standing, (claim.standing for claim in every))
    name = find_author(author, CATALOGUE).name if author else None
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
        small_canon=bool(work.canon and CATALOGUE.authors[work.canon].small),
        disputed=work.disputed,
        editions=[edition.siglum for edition in work.editions],
        incomplete=[edition.siglum for edition in work.editions if edition.incomplete],
    )


def _canon(name: str) -> Canon:
    a = CATALOGUE.authors[name]
    return Canon(
        a.name, a.full_name, a.first, a.last, len(a.canon), a.small, a.in_eight, a.in_benchmark
    )


def _works(result: Catalogue) -> Table:
    rows = [
        [
            Linked(work.title, Place(text=work.id)),
            f"{'by ' if work.dated_by == 'printing' else ''}{work.date}",
            work.genre,
            _authorship(work),
            " ".join(
                f"{siglum}*" if siglum in work.incomplete else siglum for siglum in work.editions
            ),
        ]
        for work in result.works
    ]
    caption = "Dates are best estimates of writing. A star marks an incomplete file."
    return Table("Works", ["Title", ">Date", "Genre", "Claimed for", "Editions"], rows, caption)


def _authorship(work: WorkRow) -> str:
    if work.canon:
        return f"{work.canon} (secure{', small canon' if work.small_canon else ''})"
    names = ", ".join(name for name in work.claimed if name not in work.rejected) or "anonymous"
    if work.rejected:
        return f"{names} (rejected: {', '.join(work.rejected)})"
    return f"{names} (shared or disputed)" if work.disputed else names


def _editions(result: Catalogue) -> Table:
    rows = [
        [Linked(e.key, Place(text=e.key)), str(e.year or "modern"), e.format, e.incomplete]
        for e in result.editions
    ]
    return Table("Editions", ["Edition", ">Printed", "Format", "Incomplete"], rows)


def _claims(result: Catalogue) -> list[Table]:
    titles = {work.id: work.title for work in result.works}
    rows = [
        [
            Linked(titles[c.work], Place(text=c.work)),
            ", ".join(c.authors) or "anonymous",
            _passage(c) if c.part == "additions" else Linked(_passage(c), Place(c.part, c.work)),
            c.source,
            c.standing,
            c.note,
        ]
        for c in result.claims
    ]
    sources = sorted({(claim.source, claim.citation) for claim in result.claims})
    return [
        Table("Claims", ["Work", "Authors", "Passage", "Source", "Standing", "Note"], rows),
        Table("Sources", ["Source", "Citation"], [list(source) for source in sources]),
    ]


def _passage(claim: Claim) -> str:
    ends = (("from", claim.from_words), ("to", claim.to_words))
    anchors = "".join(f" {end} “{words}”" for end, words in ends if words)
    return (claim.part.replace(",", ", ") or "whole") + anchors


def _group(canon: Canon) -> str:
    if canon.in_benchmark:
        return "benchmark, eight" if canon.in_eight else "benchmark"
    return "small" if canon.small else ""


def _canons(result: Catalogue) -> Table:
    rows = [
        [
            c.author,
            c.full_name,
            f"{c.first}–{c.last}",
            str(c.works),
            _group(c),
        ]
        for c in result.canons
    ]
    return Table("Authors", ["Name", "In full", "Writing", ">Works", "Group"], rows)
