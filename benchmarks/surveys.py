"""Rewrite the tables and the figure in the two surveys' pages: python benchmarks/surveys.py"""

import re

import causes
import pages
from pages import DOCS

import playhand
from playhand.report.page import Table, percent
from playhand.report.writers import written

TESTS = ["merchant-of-venice@q1 merchant-of-venice@q2", "king-lear@q1 king-lear@f"]
TESTS += ["hamlet@q1 hamlet@f"]


def markdown(table: Table, most: int | None = None) -> str:
    grid = pages.markdown([table.columns, *table.rows[:most]])
    return f"{grid}\n\n{table.caption}".strip().replace("*", r"\*")


def tables(result, prefix: str = "", most: int | None = None) -> dict[str, str]:
    return {prefix + table.title: markdown(table, most) for table in result.page().tables}


def fill(name: str, parts: dict[str, str]) -> None:
    for part in re.findall("<!-- made: (.*?) -->", (DOCS / name).read_text("utf-8")):
        pages.publish(part, parts[part])


if __name__ == "__main__":
    fill("claims.md", tables(playhand.claims()))
    survey = playhand.editions()
    (DOCS / "editions.svg").write_bytes(written(survey, "svg"))
    margins = [
        [f"{pair.a}, {pair.b}", pair.relation, percent(pair.margin, 1)]
        for pair in survey.pairs
        if f"{pair.a} {pair.b}" in TESTS
    ]
    parts = tables(survey) | {"Planted": causes.table(), "Finding": survey.notes[0]}
    parts["Margins"] = markdown(Table("", ["Pair", "Relation", ">Margin"], margins))
    parts |= tables(playhand.editions("lear@q1", "lear@f"), "Lear: ")
    fill("editions.md", parts | tables(playhand.editions("hamlet@q1", "hamlet@f"), "Hamlet: ", 6))
