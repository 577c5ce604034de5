"""A saved web page: its text in lines, without the site's furniture."""

import re
from collections.abc import Iterator

from lxml import etree

from playhand.core.errors import ReadError
from playhand.readers.draft import raised
from playhand.readers.stage import CLASSED
from playhand.readers.styles import NAMED, StyledRun, as_lines
from playhand.readers.xml import Element, text_in

_FURNITURE = set(
    "head script style nav footer aside button select noscript template svg rt".split()
)
_CLASSED_AWAY = re.compile(
    r"(?i)(?<![\w-])(?:nav\w*|menu|sidebar|footer|toc|pg-boilerplate|mw-editsection|fnanchor"
    r"|(?:sd|mso|doc-)?(?:foot|end|side|rear)note[\w-]*|(?:doc-)?noteref|line[_-]?n(?:o|um\w*))(?![\w-])"
)
_PAGE_NUMBER = re.compile(r"(?i)\bpage(?:[_-]?n(?:o|um\w*)|break)\b")
_PROMINENT = re.compile(r"(?i)\b(?:bold|small-?caps|smcaps?|sc|uppercase)\b|font-weight: ?[6-9]00")
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = set(
    "p div blockquote pre li tr dt dd section article center h1 h2 h3 h4 h5 h6 hr".split()
)


def page_text(markup: str, name: str) -> str:
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    root = etree.fromstring(markup.encode(), parser)
    if root is None or parser.error_log.filter_from_fatals():
        raise ReadError(f"{name} is broken or nests too deep. Paste its text into a plain file.")
    main = root.findall(".//main")
    text = as_lines(_runs(main[0] if len(main) == 1 else root))
    return re.sub(r"(?m)^ (?! )| $", "", text)


def _runs(root: Element) -> Iterator[StyledRun]:
    """A page's text, with one line feed after a block and another after a paragraph of lines."""
    styles, verbatim, fresh = [StyledRun("")], 0, True
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        name = str(element.tag)
        if (name == "br" and event == "start") or (name in _BLOCKS and not fresh):
            fresh = True
            yield StyledRun("\n\n" if name == "p" and element.find("br") is not None else "\n")
        if name == "pre":
            verbatim += 1 if event == "start" else -1
        if event == "end":
            styles.pop()
            text = ("\t" if name in ("td", "th") else "") + (element.tail or "")
        else:
            labels = " ".join(element.get(key, "") for key in ("class", "id", "epub:type", "role"))
            styles.append(_style(element, labels, styles[-1]))
            text = element.text or ""
            if (shown := _instead(element, labels)) is not None:
                walk.skip_subtree()
                text, styles[-1] = shown, styles[-2]
        if not verbatim:
            text = re.sub(r"[ \r\n][ \t\r\n]*|(?<=.)\t+", " ", text)
        if text.strip(" \t") or (text and (verbatim or not fresh)):
            fresh = False
            yield styles[-1]._replace(text=text)


def _instead(element: Element, labels: str) -> str | None:
    """What stands for an element that is not read as it is. None for one that is."""
    name = element.tag
    if name in ("html", "body"):
        return None
    if _PAGE_NUMBER.search(labels):
        number = re.search(r"\d{1,4}", text_in(element)[:40])
        return f"[Pg {number[0]}]" if number else ""
    if name in _FURNITURE or _CLASSED_AWAY.search(labels):
        return ""
    if name == "sup":
        return raised(re.sub(r"^\W*\d+\W*$|\s", "", text_in(element)))
    linked = name == "a" and "#" in element.get("href", "") and len(element) < 2
    return "" if linked and re.fullmatch(r"\W*\d*\W*", text_in(element)[:20]) else None


def _style(element: Element, labels: str, outer: StyledRun) -> StyledRun:
    """An element's type, as an empty run."""
    name, looks = element.tag, f"{labels} {element.get('style', '')}"
    first_cell = (
        name in ("td", "th") and element.getprevious() is None and element.getnext() is not None
    )
    prominent = name in ("b", "strong", "dt", *_HEADINGS) or first_cell
    return StyledRun(
        "",
        italic=outer.italic or name in ("i", "em") or "italic" in looks,
        direction=outer.direction or bool(CLASSED.search(labels)),
        prominent=outer.prominent
        or prominent
        or bool(_PROMINENT.search(looks) or NAMED.search(labels.strip())),
        heading=outer.heading or name in _HEADINGS,
    )
