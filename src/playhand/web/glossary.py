"""What the words on a page mean, for a newcomer."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from playhand.report.page import Page
from playhand.web.tools import Tool


@dataclass(frozen=True)
class Term:
    name: str
    means: str
    when: str = ""
    """A pattern for the words that call for it, if not its name."""
    on: Sequence[str] = ()
    """The only pages on which it has this meaning."""
    always: Sequence[str] = ()
    """The results that need it whatever their headings say, since it is in their cells."""

    def is_used(self, text: str) -> bool:
        return bool(re.search(rf"\b(?:{self.when or re.escape(self.name)})", text, re.IGNORECASE))


@cache
def glossary() -> list[Term]:
    listed = tomllib.loads((files(__package__) / "glossary.toml").read_text("utf-8"))
    return [Term(name, **listed[name]) for name in sorted(listed, key=str.casefold)]


def terms_of(tool: Tool, page: Page | None = None, notes: Sequence[str] = ()) -> list[Term]:
    """Those that a tool's form uses, and its result if there is one."""
    boxes = (words for field in tool.fields for words in (field.label, field.hint))
    prose = [tool.form.title, tool.form.blurb, *boxes, *notes, *(_prose(page) if page else ())]
    return terms_in(tool.name, "\n".join(prose), is_result=bool(page))


def terms_in(name: str, text: str, is_result: bool = True) -> list[Term]:
    """The terms that the page of this name needs, given its own words."""
    return [
        term
        for term in glossary()
        if (is_result and name in term.always)
        or (name in (term.on or [name]) and term.is_used(text))
    ]


def _prose(page: Page) -> Iterator[str]:
    yield from (page.title, *page.lead, *(figure.description for figure in page.figures.values()))
    for table in (*page.tables, *page.listed, *page.folded):
        if table.rows:
            yield from (table.title, table.caption, *table.columns)
