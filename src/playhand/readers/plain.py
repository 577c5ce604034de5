"""Plain text: spoken lines alone, or a script with its speakers' names."""

import re

from charset_normalizer import from_bytes

from playhand.errors import ReadError
from playhand.readers.draft import Draft, tidy
from playhand.readers.script import read_script, speakers_in
from playhand.texts import Line

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SAMPLE = 6000
"""Characters on either side."""

_CARRIED_OVER = re.compile(r"([-‐\u00ad])(?<=\w.)[ \t]*[\r\n][\r\n \t]{0,40}([a-zſ]\S*)")
_GUTENBERG_START = re.compile(r"^\*+ ?(?:START OF TH|END\*).*", re.MULTILINE)
_GUTENBERG_END = re.compile(r"^\W{0,5}End of (?:th\w+ )?Project Gutenberg", re.MULTILINE | re.I)


def read_plain(content: bytes, name: str) -> Draft:
    lines = list(filter(None, map(tidy, body(content, name).splitlines())))
    if speakers := speakers_in(lines):
        return read_script(lines, speakers)
    draft = Draft()
    draft.lines += map(Line, lines)
    return draft


def body(content: bytes, name: str) -> str:
    """A file's text, without Project Gutenberg's matter and with its broken words mended."""
    match = from_bytes(content, cp_isolation=ENCODINGS, threshold=0.5).best()
    if match is None or "\0" in (text := str(match)):
        raise ReadError(
            f"{name} is a binary file, not a text. Save the play as plain text (UTF-8) or TEI XML."
        )
    if "Gutenberg" in text or "GUTENBERG" in text:
        text = _GUTENBERG_END.split(_GUTENBERG_START.split(text)[-1])[0]
    return _CARRIED_OVER.sub("\\1\\2\n", text)


def is_dialogue(text: str) -> bool:
    """Whether a text plainly names no speakers, going by a sample from its middle."""
    middle = len(text) // 2
    sample = text[max(middle - SAMPLE, 0) : middle + SAMPLE].splitlines()
    return not speakers_in(list(filter(None, map(str.strip, sample))))
