"""The Folger's word-level TEI, in which a milestone opens each line and pointers mark passages."""

import re
from bisect import bisect, bisect_left
from itertools import accumulate

from lxml import etree

from playhand.readers.xml import ID, Element, text_in
from playhand.texts import Passage, Span, Tokens

_ONE_SIDED = re.compile(r"from the (.+) not found in")


def respace(text: Element) -> None:
    """Leave only the spaces that the file spells out, so that it reads as running text."""
    # Earlier printings' readings, page heads, and the places of words that the editors think lost.
    etree.strip_elements(text, "{*}app", "{*}fw", "{*}gap")
    for line_break in text.iter("{*}lb"):  # The milestones give the lines.
        line_break.tag, line_break.text = "c", " "
    for element in text.iter():
        if element.text and "\n" in element.text and element.text.isspace():
            element.text = None
        if element.tail and "\n" in element.tail and element.tail.isspace():
            element.tail = None
    for quotation in text.iter("{*}q"):
        if tokens := list(quotation.iter("{*}w", "{*}pc")):
            tokens[0].text = "“" + (tokens[0].text or "")
            tokens[-1].tail = "”"
    etree.strip_tags(text, "{*}w", "{*}c", "c", "{*}pc")


def one_sided(text: Element) -> dict[str, list[Span]]:
    """What the editors mark as in one early edition alone, counting spoken letters from 0."""
    editions = {}
    for interp in text.iter("{*}interp"):
        if match := _ONE_SIDED.search(interp.text or ""):
            editions[f"#{interp.get(ID)}"] = match[1]
    marked = {
        target[1:]: editions[pointer.get("ana", "")]
        for pointer in text.iter("{*}ptr")
        if pointer.get("ana") in editions
        for target in pointer.get("target", "").split()
    }
    spans: dict[str, list[Span]] = {edition: [] for edition in editions.values()}
    place = 0
    for word in (word for speech in text.iter("{*}ab") for word in speech.iter("{*}w")):
        if next(word.iterancestors("{*}stage", "{*}label", "{*}speaker"), None) is None:
            start, place = place, place + sum(map(str.isalpha, text_in(word)))
            if edition := marked.get(word.get(ID, "")):
                spans[edition].append((start, place))
    return spans


def passages(letters: dict[str, list[Span]], words: Tokens) -> tuple[Passage, ...]:
    """The same marks as passages of the spoken words, each named for its edition."""
    if not letters:
        return ()
    starts = [0, *accumulate(sum(map(str.isalpha, word)) for word in words.printed)]
    return tuple(
        Passage.of(edition, ((bisect(starts, a) - 1, bisect_left(starts, b)) for a, b in spans))
        for edition, spans in letters.items()
    )
