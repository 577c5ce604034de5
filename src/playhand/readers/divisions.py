"""What a division of a TEI text is: a play or a book, a frame, a poem, or matter about the work."""

import re

from lxml import etree

from playhand.language.letters import fold
from playhand.readers.headings import FRAMES
from playhand.readers.xml import Element, tag, text_in

FEWEST_SPOKEN = 0.12
"""The share of a play that is in speeches. A masque has a fifth or more; Menaphon has 1.5%."""
LONGEST_INSET = 28_000
"""Characters. A division with more than this and hardly a speech is a work of its own."""

PERFORMED = re.compile(r"$|act|scene|song|speech|part|section|letter|entr|monologue|dumb")
POEM = re.compile(r"poem|sonnet|eleg|epigram|epithal|epitaph|hymn|ode$|eclogue|ballad|satire")
PARATEXT = re.compile(
    r"argument|dramatis|dedicat|encomi|.*reader|.*descri|.*_of_|colophon|errata|imprim|licen|title"
)
_SIZE = etree.XPath("string-length(normalize-space())", regexp=False)
_FRAMED = re.compile(rf"\b({'|'.join(frame[:6] for frame in FRAMES)})")


def kind_of(division: Element) -> str:
    """A division's type in lower case. EpiDoc and Perseus give it as the subtype."""
    kind = division.get("type", "").lower()
    return division.get("subtype", "").lower() if kind == "textpart" else kind


def frame_of(division: Element) -> str:
    """The name of a prologue, chorus or the like, which stands outside the numbered scenes."""
    kind = kind_of(division)
    names = [tag(division), kind, division.get("n", "").lower()]
    if kind in ("scene", ""):
        names.append(re.sub(r"^the\W+", "", fold(heading_of(division)[:99])).replace("v", "u"))
    elif kind == "poem":
        names += _FRAMED.findall(fold(heading_of(division)[:99]).replace("v", "u"))
    elif kind.endswith(FRAMES):
        names.append(kind.rpartition("_")[2])
    return next((frame for name in names for frame in FRAMES if name.startswith(frame[:6])), "")


def heading_of(division: Element, path: str = "{*}head") -> str:
    return " ".join(map(text_in, division.findall(path))).strip()


def has_speech(element: Element) -> bool:
    return next(element.iter("{*}sp"), None) is not None


def is_drama(element: Element) -> bool:
    """Whether it is a play, rather than a book that may quote a few speeches."""
    if not has_speech(element):
        return False
    size, spoken = size_of(element), 0
    for speech in element.iter("{*}sp"):
        spoken += size_of(speech)
        if spoken >= FEWEST_SPOKEN * size:
            return True
    return size < LONGEST_INSET


def is_book(division: Element) -> bool:
    """Whether a division among plays is a whole work in prose or verse."""
    kind = kind_of(division)
    if kind in ("act", "scene") or PARATEXT.match(kind) or is_drama(division):
        return False
    return size_of(division) > LONGEST_INSET


def size_of(element: Element) -> int:
    """Its characters, less indentation."""
    return int(_SIZE(element))
