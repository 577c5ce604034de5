"""Plain text, as it is typed, pasted or downloaded."""

import re

from playhand.readers.draft import Draft, clean
from playhand.readers.prefixes import prefixes
from playhand.readers.script import Script, rows_of

SAMPLE = 6000
"""Characters on either side."""

_CARRIED_OVER = re.compile(r"([-‐\u00ad])(?<=\w.)[ \t]*[\r\n][\r\n \t]{0,40}([a-zſ]\S*)")
_GUTENBERG_START = re.compile(r"^\*+ ?(?:START OF TH|END\*).*", re.MULTILINE)
_GUTENBERG_END = re.compile(r"^\W{0,5}End of (?:th\w+ )?Project Gutenberg", re.MULTILINE | re.I)


def read_plain(text: str) -> Draft:
    before, kept, after = _parted(text)
    draft = Script(rows_of(clean(_mended(kept)))).read()
    draft.ignore(before)
    draft.ignore(after)
    return draft


def body(text: str) -> str:
    """Without Project Gutenberg's matter, and with its broken words mended."""
    return _mended(_parted(text)[1])


def _parted(text: str) -> tuple[str, str, str]:
    if "Gutenberg" not in text and "GUTENBERG" not in text:
        return "", text, ""
    *before, rest = _GUTENBERG_START.split(text)
    kept = _GUTENBERG_END.split(rest)[0]
    return "".join(before), kept, rest[len(kept) :]


def _mended(text: str) -> str:
    return _CARRIED_OVER.sub("\\1\\2\n", text)


def is_dialogue(text: str) -> bool:
    """Whether a text plainly names no speakers, going by a sample from its middle."""
    middle = len(text) // 2
    return not prefixes(rows_of(text[max(middle - SAMPLE, 0) : middle + SAMPLE]))
