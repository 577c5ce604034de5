"""Reading a file into a Text."""

import hashlib
from dataclasses import replace
from typing import BinaryIO

from playhand.errors import ReadError
from playhand.language import tokenise
from playhand.readers.content import is_xml, load
from playhand.readers.folger import passages
from playhand.readers.numbering import number_scenes
from playhand.readers.plain import read_plain
from playhand.readers.tei import read_tei
from playhand.readers.xml import parse
from playhand.texts import Text


def read(stream: BinaryIO, name: str) -> Text:
    """Read TEI or plain text, whichever the content is."""
    content = load(stream, name)
    draft = read_tei(parse(content, name), name) if is_xml(content) else read_plain(content, name)
    tokens = tokenise(line.printed for line in draft.lines)
    text = Text(name, hashlib.sha256(content).hexdigest(), tuple(draft.lines), tokens)
    if not len(text):
        raise ReadError(f"{name} has no spoken words in it. Check that it is the file you meant.")
    one_sided = passages(draft.one_sided, text.spoken.printed)
    return replace(text, scenes=number_scenes(text, draft.marks), one_sided=one_sided)
