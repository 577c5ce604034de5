"""Word's .docx, with its tracked changes accepted. Notes, comments and headers are other parts."""

import re
from collections.abc import Iterator

from lxml import etree

from playhand.readers.content import WORD_DOCUMENT, member, members
from playhand.readers.italics import Run, as_lines
from playhand.readers.stage import CLASSED
from playhand.readers.xml import Element, parse, tag

STYLES = "word/styles.xml"

_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def docx_text(content: bytes, name: str) -> str:
    body = parse(member(content, WORD_DOCUMENT, name), name)
    sheet = member(content, STYLES, name) if STYLES in members(content, name) else b"<styles/>"
    styles = {_value(own, "styleId"): own for own in parse(sheet, name).iterfind("{*}style")}
    etree.strip_elements(body, "{*}drawing", "{*}pict", "{*}AlternateContent")
    return as_lines(run for own in body.iter("{*}p") for run in _runs(own, styles))


def _runs(paragraph: Element, styles: dict[str, Element]) -> Iterator[Run]:
    outer = _inherited(paragraph.find("{*}pPr/{*}pStyle"), styles)
    for run in paragraph.iter("{*}r"):
        inner = _inherited(run.find("{*}rPr/{*}rStyle"), styles)
        struck = next(run.iterancestors("{*}del", "{*}moveFrom"), None) is not None
        if not struck and not _is_on("vanish", [run, *inner, *outer]):
            text = "".join(
                own.text or "" if tag(own) == "t" else _SIGNS.get(tag(own), "") for own in run
            )
            named = any(CLASSED.search(_value(own, "styleId")) for own in (*inner, *outer))
            yield Run(re.sub("[\r\n]", "\n", text), _is_on("i", [run, *inner, *outer]), named)
    if all(paragraph.find(f"{{*}}pPr/{{*}}rPr/{{*}}{own}") is None for own in ("del", "moveFrom")):
        yield Run("\n")


def _inherited(link: Element | None, styles: dict[str, Element]) -> list[Element]:
    """A style and the few that it is based on."""
    found: list[Element] = []
    while link is not None and _value(link, "val") in styles and len(found) < 10:
        found.append(styles[_value(link, "val")])
        link = found[-1].find("{*}basedOn")
    return found


def _is_on(switch: str, layers: list[Element]) -> bool:
    """The nearest layer that sets it decides."""
    settings = (layer.find(f"{{*}}rPr/{{*}}{switch}") for layer in layers)
    return next(
        (_value(s, "val") not in ("0", "false", "off") for s in settings if s is not None), False
    )


def _value(element: Element, attribute: str) -> str:
    return element.get(element.tag[: -len(tag(element))] + attribute, "")  # type: ignore[operator,index]
