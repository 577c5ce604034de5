"""Reading a file into a Text."""

import hashlib
from dataclasses import replace
from typing import BinaryIO

from playhand.errors import ReadError
from playhand.language import tokenise
from playhand.readers.content import is_xml, load
from playhand.readers.draft import SOFT_HYPHEN, Draft
from playhand.readers.folger import passages
from playhand.readers.numbering import number_scenes
from playhand.readers.plain import body, is_dialogue, read_plain
from playhand.readers.tei import read_tei
from playhand.readers.xml import parse
from playhand.texts import Text
from playhand.texts.model import SPOKEN


def read(stream: BinaryIO, name: str) -> Text:
    """Read TEI or plain text, whichever the content is."""
    content = load(stream, name)
    draft = _drafted(content, name)
    tokens = tokenise(line.printed for line in draft.lines)
    text = Text(name, hashlib.sha256(content).hexdigest(), tuple(draft.lines), tokens)
    if not len(text):
        raise ReadError(f"{name} has no spoken words in it. Check that it is the file you meant.")
    one_sided = passages(draft.one_sided, text.spoken.printed)
    return replace(text, scenes=number_scenes(text, draft.marks), one_sided=one_sided)


def read_dialogue(stream: BinaryIO, name: str) -> tuple[str, str]:
    """Just the spoken lines, and the SHA-256: far quicker, for a whole folder of texts."""
    content = load(stream, name)
    if is_xml(content) or not is_dialogue(text := body(content, name)):
        text = "\n".join(
            line.printed for line in _drafted(content, name).lines if line.kind in SPOKEN
        )
    return text.replace(SOFT_HYPHEN, ""), hashlib.sha256(content).hexdigest()


def _drafted(content: bytes, name: str) -> Draft:
    return read_tei(parse(content, name), name) if is_xml(content) else read_plain(content, name)
