"""Collate two or more editions, and tell real variants from spelling."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Annotated, Any

from playhand.collation.apparatus import ApparatusEntry
from playhand.collation.collation import (
    Collation,
    Difference,
    LineCount,
    PairSummary,
    VariationUnit,
    WitnessSummary,
)
from playhand.collation.kinds import SUBSTANTIVE, DiffKind, kinds_named
from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.options import Part, TextArgument
from playhand.commands.shared.witnesses import MOST_WITNESSES, open_witnesses
from playhand.core.checks import Names
from playhand.core.errors import RequestError
from playhand.report import documents, figures
from playhand.report.editions.labels import label
from playhand.report.editions.listing import apparatus, listing
from playhand.report.editions.parallel import parallel
from playhand.report.editions.tei import tei
from playhand.report.editions.word import tracked
from playhand.report.page import Drawing, Page, Table, percent, several
from playhand.report.result import Result, provenance, unwritten, when_read


@dataclass(frozen=True)
class Compared(Result):
    citation = "The editions were aligned word by word in regular spelling"

    witnesses: list[WitnessSummary]
    pairs: list[PairSummary]
    curve: list[LineCount]
    differences: list[Difference] = when_read(lambda self: list(self.collation.differences()))
    entries: list[ApparatusEntry] = when_read(lambda self: self.collation.apparatus.entries)
    table: list[VariationUnit] = when_read(lambda self: list(self.collation.units()))
    collation: Collation = unwritten()
    where: bool = unwritten()

    def page(self) -> Page:
        collation, part = self.collation, self.collation.part
        titles = [witness.title for witness in self.witnesses]
        description = "Lines in one edition only, under each rule for what is the same line."
        lead = [_summary(pair, collation.same_line) for pair in self.pairs]
        page = Page(
            title=" against ".join(titles) + (f", {part}" if part else ""),
            records=_differences(self) if len(titles) == 2 else _readings(self),
            lead=[_overview(self.pairs), *lead] if self.pairs[1:] else lead,
            finding=" ".join(lead),
            tables=list(chain(*map(_tables, collation.pairs, collation.curves))),
            figures={"lines": Drawing(description, lambda: figures.lines.curves(collation))},
            listing=partial(listing, collation, self.where),
            body=partial(parallel, collation, self),
            assets=("parallel.css", "parallel.js"),
            formats={
                "tei": partial(tei, collation, self.notes),
                "docx": partial(tracked, collation),
                "apparatus": partial(apparatus, collation, self.where),
            },
        )
        if len(titles) == 2:
            return page
        return replace(page, formats={**page.formats, "docx": partial(_in_columns, self, page)})


@command(
    "How do they differ?",
    ("Editions", 1),
    {
        "How do the two Lears differ?": "text=King Lear@q1&text=King Lear@f",
        "Three Hamlets at the nunnery": "text=Hamlet@q1&text=Hamlet@q2&text=Hamlet@f&part=3.1",
    },
    texts=["One edition", "Another", "A third, if you wish"],
    needs=2,
)
def compare(
    *texts: TextArgument,
    part: Part = None,
    kinds: Annotated[
        Names | None,
        Option(
            "List only these kinds, as in moved,speaker or lineation or all; or set some aside, "
            "as in no-form.",
            "Kinds",
        ),
    ] = None,
    same_line: Annotated[
        float,
        Option(
            "The share of a line's words, from 0 to 1, that the other edition must have.",
            "The same line",
        ),
    ] = 0.5,
    sigla: Annotated[
        Names | None, Option("Short names for the editions, as in Q,F.", "Short names")
    ] = None,
    where: Annotated[
        bool,
        Option("Give each reading's signature, page, line and image.", "Say where to look"),
    ] = False,
) -> Compared:
    """Editions side by side, with real variants kept apart from spelling.

    Example: playhand compare lear@q1 lear@f -o lear.html
    """
    if not 2 <= len(texts) <= MOST_WITNESSES:
        raise RequestError(f"Give from 2 to {MOST_WITNESSES} texts, as in lear@q1 lear@f.")
    if not 0 <= same_line <= 1:
        raise RequestError(f"--same-line is a share from 0 to 1, such as 0.5, not {same_line}.")
    wanted = None if kinds is None else kinds_named(kinds)
    opened = open_witnesses(texts, sigla)
    collation = Collation(opened.witnesses, part, wanted, same_line)
    return Compared(
        collation.summaries(),
        collation.pairs,
        list(chain(*collation.curves)),
        collation=collation,
        where=where,
        notes=[*opened.notes, *collation.notes(), *(_unpaged(collation) if where else ())],
        provenance=provenance(opened.hashes),
    )


def _unpaged(collation: Collation) -> Iterator[str]:
    for witness in collation.witnesses:
        if not witness.text.pages and not any(line.through_line for line in witness.text.lines):
            yield f"{witness.siglum}: The file marks no pages, so only its lines can be cited."


def _overview(pairs: list[PairSummary]) -> str:
    """Every pair in one sentence."""
    counts = (
        f"{pair.a} and {pair.b}, "
        + ("unrelated" if pair.relation == "unrelated" else several(_substantive(pair), "place"))
        for pair in pairs
    )
    return f"Each pair differs in substance as follows: {'; '.join(counts)}."


def _substantive(pair: PairSummary) -> int:
    return sum(count for kind, count in pair.counts.items() if kind in SUBSTANTIVE)


def _summary(pair: PairSummary, threshold: float) -> str:
    both, damage = f"{pair.a} and {pair.b}", pair.counts.get(DiffKind.DAMAGE, 0)
    total = sum(pair.counts.values()) - damage
    substantive = _substantive(pair)
    places, variants = several(total, "place"), several(substantive, "place")
    rule = f"at least {threshold:.0%}" if threshold else "any"
    summary = {
        "identical": f"{both} are identical.",
        "accidentals": f"{both} have the same words. Their accidentals differ in {places}.",
        "unrelated": f"{both} are unrelated: only {percent(pair.shared)} of the shorter is in the "
        "other. They are not editions of one text.",
        "variant": f"{both} differ in substance in {variants}, and in accidentals in "
        f"{total - substantive:,}. If an edition has a line when it has {rule} of its words, then "
        f"{pair.lines_only_a:,} of {pair.a}'s {pair.lines_a:,} lines are not in {pair.b}, and "
        f"{pair.lines_only_b:,} of {pair.b}'s {pair.lines_b:,} are not in {pair.a}.",
    }[pair.relation]
    if damage and pair.relation != "unrelated":
        summary = summary if total else f"{both} are the same wherever both can be read."
        summary += f" One or the other is damaged in {several(damage, 'place')}."
    return summary


def _tables(pair: PairSummary, curve: list[LineCount]) -> Iterator[Table]:
    counts = sorted(pair.counts.items(), key=lambda item: item[0] not in SUBSTANTIVE)
    yield Table(
        f"Differences between {pair.a} and {pair.b}",
        ["Kind", "Substantive", ">Count"],
        [
            [label(k, pair.a, pair.b), "yes" if k in SUBSTANTIVE else "", f"{n:,}"]
            for k, n in counts
        ],
    )
    if pair.relation == "variant":
        yield Table(
            "Lines in one edition only",
            ["It is the same line if the other has", f">Only in {pair.a}", f">Only in {pair.b}"],
            [
                [_rule(point.same_line), f"{point.lines_only_a:,}", f"{point.lines_only_b:,}"]
                for point in curve
            ],
            "A word counts in any spelling, contracted or moved. Quote the rule with the count.",
        )


def _in_columns(result: Compared, page: Page) -> bytes:
    """A Word file with a column of readings for each text. Tracked changes hold only two."""
    sigla = result.collation.sigla
    units = (unit for unit in result.table if unit.groups[1:] or unit.entries)
    rows = [[unit.ref, *(_reading(unit, siglum) for siglum in sigla)] for unit in units]
    readings = Table("Where they differ", ["Line", *sigla], rows)
    return documents.docx(replace(page, tables=[readings, *page.tables]), result)


def _reading(unit: VariationUnit, siglum: str) -> str:
    words = " ".join(unit.readings[siglum].split())
    if siglum in unit.elsewhere:
        return f"{words} [elsewhere]".strip()
    return words or ("[lost]" if siglum in unit.lost else "[not in]")


def _rule(share: float) -> str:
    return {0.0: "any", 1.0: "all"}.get(share, f"{share:.0%}") + " of its words"


def _differences(result: Compared) -> Iterator[dict[str, Any]]:
    for difference in result.differences:
        yield {
            "kind": difference.kind,
            "substantive": difference.substantive,
            **_of_readings(difference, ["ref", "start", "stop", "text"]),
            "ref": difference.ref,
            "entry": difference.entry,
            **_of_readings(difference, ["page", "signature", "facsimile", "through_line"]),
        }


def _of_readings(difference: Difference, names: list[str]) -> dict[str, Any]:
    sides = ("a", difference.a), ("b", difference.b)
    return {
        f"{side}_{name}": getattr(reading, name, None) for side, reading in sides for name in names
    }


def _readings(result: Compared) -> Iterator[dict[str, Any]]:
    for unit in result.table:
        yield {
            "ref": unit.ref,
            "groups": [" ".join(group) for group in unit.groups],
            "elsewhere": unit.elsewhere,
            **{f"text_{siglum}": text for siglum, text in unit.readings.items()},
            "lost": unit.lost,
            "entries": list(map(str, unit.entries)),
        }
