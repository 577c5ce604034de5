"""A Word file of the first witness, with the second's readings as tracked changes."""

from collections.abc import Iterator
from html import escape
from itertools import count, groupby
from operator import attrgetter

from markupsafe import Markup

from playhand.collation.collation import Collation
from playhand.report.editions.revision import Revision, TrackedText
from playhand.report.templating import word_file
from playhand.texts import Kind

NUMBERED = 5
"""One line in so many has its number."""

_STYLES = {Kind.PREFIX: "<w:b/>", Kind.DIRECTION: "<w:i/>"}
_HEADING = '<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>{}</w:t></w:r></w:p>'
_NUMBER = '<w:rStyle w:val="LineNumber"/>'


def tracked(collation: Collation) -> bytes:
    texts = Revision(collation).texts
    return word_file(Markup("".join(_paragraphs(texts, collation.sigla[1]))))


def _paragraphs(texts: list[TrackedText], author: str) -> Iterator[str]:
    """A paragraph for each line. The mark that ends one is tracked like any other character."""
    ids, bookmarked = count(1), set[int]()

    def opened(change: str) -> str:
        return f'<w:{change} w:id="{next(ids)}" w:author="{escape(author)}"'

    def run(text: str, style: str, change: str, tab: str = "") -> str:
        tag = "w:delText" if change == "del" else "w:t"
        inside = f'{tab}<{tag} xml:space="preserve">{escape(text, quote=False)}</{tag}>'
        xml = f"<w:r><w:rPr>{style}</w:rPr>{inside}</w:r>"
        return f"{opened(change)}>{xml}</w:{change}>" if change else xml

    def bookmarks(entries: tuple[int, ...]) -> Iterator[str]:
        for number in sorted(set(entries) - bookmarked):
            bookmarked.add(number)
            id = next(ids)
            yield f'<w:bookmarkStart w:id="{id}" w:name="entry_{number}"/>'
            yield f'<w:bookmarkEnd w:id="{id}"/>'

    numbered = ("", 0)
    for scene, line in _lines(texts):
        if scene:
            yield _HEADING.format(escape(scene, quote=False))
        runs: list[str] = []
        for (kind, change, entries), same in groupby(line, attrgetter("kind", "change", "entries")):
            runs += bookmarks(entries)
            if words := "".join(text.text for text in same).rstrip("\n"):
                runs.append(run(words, _STYLES.get(kind, ""), change))
        change = line[-1].change if line[-1].text else ""
        if line[-1].ref:
            name, _, number = line[-1].ref.rpartition(".")
            reached = name, int(number) // NUMBERED
            if reached != numbered and reached[1]:
                runs.append(run(number, _NUMBER, change, "<w:tab/>"))
            numbered = reached
        mark = f"<w:rPr>{opened(change)}/></w:rPr>" if change else ""
        yield f'<w:p><w:pPr><w:pStyle w:val="PlayLine"/>{mark}</w:pPr>{"".join(runs)}</w:p>'
    yield "<w:p/>"


def _lines(texts: list[TrackedText]) -> Iterator[tuple[str, list[TrackedText]]]:
    """Each line, after the heading of any scene that it opens.

    A heading waits for a line that starts afresh whether the changes are accepted or rejected.
    """
    line: list[TrackedText] = []
    due = heading = ""
    unfinished: set[str] = set()
    for text in texts:
        due = text.scene or due
        if text.text:
            if not unfinished:
                heading, due = due, ""
            outcomes = {text.change} if text.change else {"ins", "del"}
            unfinished = unfinished - outcomes if text.ends_line else unfinished | outcomes
        if text.text or text.entries:
            line.append(text)
        if text.ends_line:
            yield heading, line
            line, heading = [], ""
    if line:
        yield heading, line
