"""Find a phrase in the catalogue and your added books, in any spelling."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, cast

from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.options import (
    Among,
    CorpusName,
    CorpusSpelling,
    Genre,
    Years,
    open_corpus,
)
from playhand.core.checks import check_range
from playhand.core.errors import RequestError
from playhand.corpus.lookup import find_author, is_anonymous
from playhand.indexing.concordance import AuthorUses, Hit, concordance
from playhand.indexing.matching import in_any_order, in_order
from playhand.indexing.nearest import nearest_passages
from playhand.indexing.patterns import arcs_of, read_pattern
from playhand.indexing.sharded import ShardedIndex
from playhand.report.page import Page, Screen, Table, printable, several
from playhand.report.places import Linked, Place
from playhand.report.result import Result, provenance

MOST_HITS = 100_000
AUTHORS_SHOWN = 15


@dataclass(frozen=True)
class Concordance(Result):
    citation = "The corpus was searched in regular spelling"

    phrase: str
    total: int
    authors: list[AuthorUses]
    hits: list[Hit]
    nearest: list[Hit]
    """If nothing was found, the passages that are most like it. They are not counted."""

    def page(self) -> Page:
        def listing(screen: Screen) -> str:
            mark = "\x1b[1m{}\x1b[0m" if screen.colour else "[{}]"
            return "".join(
                f"\n{hit.work} {hit.ref} ({hit.author}, {hit.date or 'undated'})"
                f"{hit.edition and f', edition: {hit.edition}'}\n"
                f"  {hit.before}{mark.format(printable(hit.match.strip()))} {hit.after}\n"
                for hit in self.hits
            )

        usage = Table(
            "By author",
            ["Author", ">Uses", ">Works", ">Per million words"],
            [
                [u.author, f"{u.hits:,}", str(u.works), f"{u.per_million:,.1f}"]
                for u in self.authors
            ],
        )
        searched = several(cast(int, self.provenance.settings["works_searched"]), "work")
        return Page(
            title=f"{self.phrase}: {self.total:,} found in the {searched} searched",
            records=map(vars, self.hits),
            lead=[f"“{self.phrase}” was found {several(self.total, 'time')} in {searched}."],
            tables=[usage.cut(AUTHORS_SHOWN), _listed("The nearest passages", self.nearest)],
            listing=listing,
            listed=[_listed("In order of date", self.hits)],
        )


def _listed(title: str, hits: list[Hit]) -> Table:
    rows = [
        [
            f"{h.before}[{h.match.strip()}] {h.after}",
            Linked(h.work, Place.of_words(h.start, h.stop, h.key)),
            h.edition,
            Linked(h.ref, Place.of_words(h.start, h.stop, h.key)),
            h.author,
            str(h.date or ""),
        ]
        for h in hits
    ]
    return Table(title, ["Words", "Work", "Edition", "Line", "Author", ">Date"], rows)


@command("Search", ("Texts", 1), {"Kiss the rod": "phrase=kiss the rod"})
def search(
    phrase: Annotated[
        str,
        Option(
            "Words in any spelling. In one, * is any letters and ? one. Alone, * is any word.",
            "Words",
            kind="words",
        ),
    ],
    *,
    within: Annotated[
        int,
        Option(
            "Take the words in any order, within so many; or with 0, in this order.",
            "In any order, within",
        ),
    ] = 0,
    author: Annotated[
        str | None, Option("Only works in which he may have had a hand.", "Author")
    ] = None,
    date: Years = None,
    genre: Genre = None,
    limit: Annotated[int, Option("The most uses to list. All are counted.", "Most to list")] = 1000,
    every_edition: Annotated[
        bool,
        Option("List and count the uses in each edition of a work, not in one.", "Every edition"),
    ] = False,
    among: Among = "all",
    corpus: CorpusName = None,
    spelling: CorpusSpelling = "regular",
) -> Concordance:
    """A phrase in all the works, in any spelling.

    Example: playhand search "sea of troubl*" --date 1590-1610
    """
    check_range("within", within, 0, 100)
    check_range("limit", limit, 0, MOST_HITS)
    known = open_corpus(corpus, spelling)
    wanted = read_pattern(phrase, known.regular, printed=True)
    words = [word.readings for word in wanted]
    if within and (within < len(words) or len(set(words)) < len(words) or ("*",) in words):
        raise RequestError("With --within, give each word once, no bare *, and room for them all.")
    sharded = ShardedIndex.of(known, among, editions=True)
    chosen = sharded.chosen(date, genre) & (
        _by(author, sharded) if author else sharded.volumes.keys()
    )
    if not chosen:
        raise RequestError(
            "No work has that author, date and genre. `playhand catalogue` lists them."
        )
    if within:
        find = partial(in_any_order, pattern=wanted, within=within)
    else:
        find = partial(in_order, arcs=arcs_of(wanted))
    authors, hits, fuller = concordance(sharded, chosen, find, limit, every_edition)
    total = sum(row.hits for row in authors)
    notes = [*known.notes, f"Searched for: {' '.join(map('/'.join, words))}."]
    if total > limit:
        notes.append(f"The earliest {limit:,} are listed. Raise --limit to have more.")
    if fuller:
        notes.append(
            "A work is counted in the first of its editions that has the words. There are more "
            f"uses in {several(fuller, 'other edition')}, which --every-edition lists."
        )
    nearest = [] if total else nearest_passages(sharded, chosen, wanted)
    works = sum(not sharded.volumes[place].repeats for place in chosen)
    made = provenance(sharded.hashes, known.hashes, works_searched=works)
    return Concordance(phrase, total, authors, hits, nearest, notes=notes, provenance=made)


def _by(author: str, sharded: ShardedIndex) -> set[int]:
    books = sharded.books_by(author)
    if is_anonymous(author):
        return {at for at, volume in sharded.volumes.items() if volume.byline == "Anonymous"}
    try:
        name = find_author(author, sharded.corpus).name
    except RequestError:
        if not books:
            raise
        return books
    return books | {at for at, v in sharded.volumes.items() if v.work and name in v.work.credited}
