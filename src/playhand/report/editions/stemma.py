"""A stemma and its evidence, as sentences, an outline and tables."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from playhand.collation.descent import Agreement, Link, SharedReading
from playhand.report.editions.labels import shortened
from playhand.report.page import Table, percent, printable
from playhand.report.places import Linked, Place, collation_cell, text_cell

LISTED, QUOTED = 3, 4


def summary(links: Sequence[Link]) -> Iterator[str]:
    """What descends from what, and then each reason for doubt."""
    sentences = []
    for source in links:
        heirs = [link.witness for link in links if link.source == source.witness]
        name = f"a lost text, {source.witness}" if source.lost else source.witness
        if len(heirs) == 1:
            sentences.append(f"{heirs[0]} descends from {name}.")
        elif heirs:
            sentences.append(f"{', '.join(heirs[:-1])} and {heirs[-1]} each descend from {name}.")
    yield " ".join([*sentences, "Texts that were not given may stand between."])
    for link in links:
        if link.second_source:
            yield (
                f"{link.witness} seems to have two sources. Besides {link.source}, it draws on "
                f"{link.second_source} or a text like it."
            )
    if doubts := dict.fromkeys(doubt for link in links for doubt in link.doubts):
        yield f"Where the evidence is thin: {' '.join(doubts)}"


def of_pair(links: Sequence[Link]) -> Iterator[str]:
    """What two texts alone can show of their descent."""
    if len(links) == 2:
        source, heir = links
        both = f"If one was set from the other, {heir.witness} is from {source.witness}"
        said = {
            "dates": f"{both}, which is earlier.",
            "omissions": f"{both}, since it drops more words than it adds.",
            "": "Nothing here shows which came first. Give their years with --dates.",
        }[heir.direction]
        yield f"{said} A third text would help to rule out a common source."
    elif links:
        yield "Neither is simply a reprint of the other. One was revised, or had another source."


def outline(links: Sequence[Link]) -> str:
    """The tree, drawn in lines of text."""

    def lines(link: Link) -> Iterator[str]:
        marks = ["lost" if link.lost else str(link.date or "")]
        if link.second_source:
            marks.append(f"also from {link.second_source}")
        if link.thin:
            marks.append("thin")
        said = ", ".join(filter(None, marks))
        yield f"{link.witness} ({said})" if said else link.witness
        heirs = [heir for heir in links if heir.source == link.witness]
        for heir in heirs:
            first, *rest = lines(heir)
            last = heir is heirs[-1]
            yield ("└─ " if last else "├─ ") + first
            yield from (("   " if last else "│  ") + line for line in rest)

    return printable("\n" + "\n".join(lines(links[0])) + "\n")


def tables(
    links: Sequence[Link],
    agreements: Sequence[Agreement],
    shared: Sequence[SharedReading],
    sigla: list[str],
) -> list[Table]:
    groups = groupby(shared, lambda row: (row.witness, row.source, row.bearing))
    first = [row for _, rows in groups for row in islice(rows, LISTED)]
    return [
        Table(
            "Links",
            ["Text", "From", ">For", ">Against", ">Departures", "Direction by", "Evidence"],
            [_link(link, sigla) for link in links[1:]],
            "For: readings that it shares with its source, against the texts beyond that. "
            "Against: those in which it sides with them instead. Thin marks a link that is in "
            "doubt.",
        ),
        Table(
            "Agreements",
            ["Texts", ">Places", ">Agree", ">Share", ">Against all others"],
            [_agreement(row, sigla) for row in agreements],
            "Places are those where any two texts differ in spoken words, and these can be read.",
        ),
        readings("The most telling readings for each link", first, sigla),
    ]


def readings(title: str, shared: Sequence[SharedReading], sigla: list[str]) -> Table:
    rows = []
    for row in shared:
        others: dict[str, list[str]] = {}
        for siglum, text in row.others.items():
            others.setdefault(text, []).append(siglum)
        rest = "; ".join(map(with_sigla, others, others.values()))
        link = f"{row.witness} from {row.source}"
        places = (Place.of_reading(*span, sigla.index(name)) for name, span in row.spans.items())
        rows.append(
            [
                link,
                row.bearing,
                Linked(row.ref, *places),
                with_sigla(row.reading, row.witnesses),
                rest,
            ]
        )
    return Table(title, ["Link", "Bearing", "Line", "Shared", "The others"], rows)


def with_sigla(text: str, sigla: list[str]) -> str:
    """A reading, and who has it."""
    quoted = f"“{shortened(text, 3 * QUOTED, QUOTED, QUOTED)}”" if text else "not in"
    return f"{quoted} {' '.join(sigla)}"


def _link(link: Link, sigla: list[str]) -> list[str]:
    source = " and ".join(filter(None, [link.source, link.second_source]))
    counts = (
        "–" if link.departures is None else f"{n:,}"
        for n in (link.shared, link.against, link.departures)
    )
    source = collation_cell(source, str(link.source), link.witness, sigla)
    return [
        text_cell(link.witness, sigla),
        source,
        *counts,
        link.direction or "nothing",
        "thin" if link.thin else "",
    ]


def _agreement(row: Agreement, sigla: list[str]) -> list[str]:
    share = percent(row.agree / row.places if row.places else None)
    return [
        collation_cell(f"{row.a}, {row.b}", row.a, row.b, sigla),
        f"{row.places:,}",
        f"{row.agree:,}",
        share,
        f"{row.alone:,}",
    ]
