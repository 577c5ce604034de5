"""Parsing XML with entities, DTDs and the network off."""

import re
from html.entities import html5

from lxml import etree

from playhand.core.errors import ReadError

Element = etree._Element

DEEPEST = 80
ID = "{http://www.w3.org/XML/1998/namespace}id"

_NAMED = re.compile(rb"&(?!amp;|lt;|gt;|quot;|apos;)(\w{2,30};)")


def parse(content: bytes, name: str) -> Element:
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(_NAMED.sub(_character, content), parser)
    except etree.XMLSyntaxError as error:
        raise ReadError(
            f"{name} is not well-formed XML: {error.msg}. Mend that place, or fetch the file again."
        ) from error
    for header in root.iter("{*}teiHeader", "HEADER"):
        etree.strip_elements(header, etree.Entity, with_tail=False)
    for entity in root.iter(etree.Entity):
        raise ReadError(
            f"{name} uses the entity {entity.text} on line {entity.sourceline}, and Playhand "
            "expands none. Replace it with the characters that it stands for."
        )
    if root.xpath("boolean(self::*" + "/*" * DEEPEST + ")"):
        raise ReadError(f"{name} nests elements over {DEEPEST} deep. Check for unclosed tags.")
    return root


def _character(entity: re.Match[bytes]) -> bytes:
    """The characters of an entity that is named as in HTML, as older TEI's accents are."""
    signs = html5.get(entity[1].decode(), "")
    return "".join(f"&#{ord(sign)};" for sign in signs).encode() or entity[0]


def text_in(element: Element) -> str:
    return "".join(element.itertext()) if len(element) else element.text or ""


def tag(element: Element | None) -> str:
    """An element's name, without its namespace."""
    return "" if element is None else str(element.tag).rpartition("}")[2]
