"""Find a passage's rare phrases and collocations in all the other works, as Jackson does."""

from dataclasses import dataclass
from typing import Annotated, cast

from playhand.attribution.studies.parallels import LinkTally, Parallel, RareParallels
from playhand.attribution.subject import open_subject
from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.options import (
    Among,
    CorpusName,
    CorpusSpelling,
    Genre,
    Part,
    TextArgument,
    Years,
    open_corpus,
)
from playhand.core.checks import check_range
from playhand.indexing.sharded import ShardedIndex
from playhand.indexing.words import LONGEST
from playhand.report import figures
from playhand.report.page import Drawing, Page, Rows, Table, several
from playhand.report.places import Linked, Place, parallel_places
from playhand.report.result import Result, provenance

TALLIES_SHOWN = 12
PARALLELS_SHOWN = 25


@dataclass(frozen=True)
class Parallels(Result):
    citation = "Rare phrases and collocations were sought in regular spelling"

    title: str
    authors: list[LinkTally]
    plays: list[LinkTally]
    parallels: list[Parallel]

    def page(self) -> Page:
        searched = several(cast(int, self.provenance.settings["works_searched"]), "other work")
        found = f"It has {several(len(self.parallels), 'rare parallel')} in {searched}"
        for top in self.authors[:1]:
            found += (
                f", and the greatest excess is with {top.name}: {top.links:,}, where "
                f"{top.expected:,.1f} would come by chance"
            )
        lead = [
            f"{found}.",
            "Date, genre and imitation make links too, so a lead is not a verdict.",
        ]
        works = {p.work_key: p for p in self.parallels}
        keys = {f"{p.work} ({p.author}, {p.date or 'undated'})": key for key, p in works.items()}
        tallies = [_tally("By author", self.authors, {}), _tally("By play", self.plays, keys)]
        phrases = (parallel for parallel in self.parallels if parallel.kind == "phrase")
        longest = sorted(phrases, key=lambda p: (p.start - p.stop, p.uses))[:PARALLELS_SHOWN]
        return Page(
            title=f"Rare phrases of {self.with_part(self.title)}",
            records=map(vars, self.parallels),
            lead=lead,
            finding=" ".join(lead),
            tables=[
                *tallies,
                _quoted("The longest parallels", longest, "HTML and CSV have them all."),
            ],
            folded=[_quoted("Every parallel", self.parallels, "")],
            figures={
                "links": Drawing(
                    "Each author's links, found and expected.",
                    lambda: figures.tallies.links(self.authors),
                )
            }
            if self.authors
            else {},
        )


@command(
    "Rare phrases",
    ("Methods", 7),
    {"The quarrel in Arden": "text=Arden of Faversham&part=8&date=1580-1600"},
    texts=["The play"],
    needs=1,
)
def phrases(
    text: TextArgument,
    *,
    part: Part = None,
    date: Years = None,
    genre: Genre = None,
    rarity: Annotated[
        int, Option("The most uses in the works searched.", "Most uses elsewhere", "")
    ] = 5,
    longest: Annotated[
        int, Option("Look up phrases of from 2 to this many words.", "Longest phrase")
    ] = 3,
    within: Annotated[
        int,
        Option(
            "A collocation's two words lie within so many. With 0, none is sought.",
            "Collocations within",
        ),
    ] = 10,
    among: Among = "all",
    corpus: CorpusName = None,
    spelling: CorpusSpelling = "regular",
) -> Parallels:
    """What a passage shares with few other works, as Jackson seeks it.

    Example: playhand phrases Arden --part 8 --date 1580-1600
    """
    check_range("rarity", rarity, 1, 25)
    check_range("longest", longest, 2, LONGEST)
    check_range("within", within, 0, 25)
    known = open_corpus(corpus, spelling)
    sharded = ShardedIndex.of(known, among)
    chosen, subject = sharded.chosen(date, genre), open_subject(text, known)
    reprints = {place for place in chosen if sharded.volumes[place].repeats}
    found = RareParallels(
        subject, subject.source.part(part), sharded, chosen - reprints, rarity, longest, within
    )
    notes = list(known.notes)
    if reprints:
        books = several(len(reprints), "added book")
        notes.append(f"Not searched, since the catalogue has the same works: {books}.")
    if left_out := "; ".join(sharded.volumes[place].title for place in found.left_out):
        notes.append(f"Not searched, being this work or having its text: {left_out}.")
    return Parallels(
        subject.source.title,
        found.tallies(by_play=False),
        found.tallies(by_play=True),
        list(found.quoted()),
        notes=notes + subject.notes,
        provenance=provenance(
            subject.hashes, sharded.hashes, known.hashes, works_searched=len(found.searched)
        ),
    )


def _tally(title: str, tallies: list[LinkTally], keys: dict[str, str]) -> Table:
    return Table(
        title,
        ["Name", ">Words", ">Links", ">Expected", ">Ratio", ">Excess"],
        [
            [
                Linked(t.name, Place(text=keys[t.name])) if t.name in keys else t.name,
                f"{t.words:,}",
                f"{t.links:,}",
                f"{t.expected:,.1f}",
                f"{t.ratio:.2f}",
                f"{t.excess:+.1f}",
            ]
            for t in tallies
        ],
        "The excess is the links over those expected, divided by the square root of the expected.",
    ).cut(TALLIES_SHOWN)


def _quoted(title: str, parallels: list[Parallel], caption: str) -> Table:
    return Table(title, ["Line", "Words", "Parallel", "In"], Rows(_row, parallels), caption)


def _row(p: Parallel) -> list[str]:
    sides = parallel_places(p)
    return [
        Linked(p.ref, *sides),
        p.text,
        f"{p.before}[{p.match.strip()}] {p.after}",
        Linked(f"{p.work} {p.work_ref} ({p.author}, {p.date or 'undated'})", *sides),
    ]
