from typing import cast

from playhand.report.page import Drawing, Page, Table, several
from playhand.tasks.phrases import Parallel, Parallels, Tally

TALLIES_SHOWN = 12
PARALLELS_SHOWN = 25


def page(result: Parallels) -> Page:
    searched = several(cast(int, result.provenance.settings["works_searched"]), "other work")
    lead = [
        f"{len(result.parallels):,} rare parallels in {searched}. Date, genre and "
        "imitation make links too, so a lead is not a verdict."
    ]
    tallies = [_tally("By author", result.authors), _tally("By play", result.plays)]
    phrases = (parallel for parallel in result.parallels if parallel.kind == "phrase")
    longest = sorted(phrases, key=lambda p: (p.start - p.stop, p.uses))[:PARALLELS_SHOWN]
    return Page(
        title=f"Rare phrases of {result.title}",
        records=map(vars, result.parallels),
        lead=lead,
        tables=[
            *tallies,
            _quoted("The longest parallels", longest, "HTML and CSV have them all."),
        ],
        folded=[_quoted("Every parallel", result.parallels, "")],
        figures={
            "links": Drawing("Each author's links, found and expected.", "tallies.links", result)
        }
        if result.authors
        else {},
    )


def _tally(title: str, tallies: list[Tally]) -> Table:
    return Table(
        title,
        ["Name", ">Words", ">Links", ">Expected", ">Ratio", ">Excess"],
        [
            [
                t.name,
                f"{t.words:,}",
                f"{t.links:,}",
                f"{t.expected:,.1f}",
                f"{t.ratio:.2f}",
                f"{t.excess:+.1f}",
            ]
            for t in tallies[:TALLIES_SHOWN]
        ],
        "The excess is the links over those expected, divided by the square root of the expected.",
    )


def _quoted(title: str, parallels: list[Parallel], caption: str) -> Table:
    rows = [
        [
            p.ref,
            p.text,
            f"{p.before}[{p.match.strip()}] {p.after}",
            f"{p.work} {p.work_ref} ({p.author}, {p.date or 'undated'})",
        ]
        for p in parallels
    ]
    return Table(title, ["Line", "Words", "Parallel", "In"], rows, caption)
