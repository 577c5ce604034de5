"""The one route from a file's bytes to a Text: find the format, draft the lines, cut the words."""

import hashlib
from typing import BinaryIO

from playhand.core.errors import ReadError
from playhand.language import tokenise
from playhand.language.long_s import mend_long_s
from playhand.language.unregulated import as_printed
from playhand.readers.content import (
    ISE_START,
    PAGE_START,
    check_length,
    decoded,
    is_xml,
    is_zip,
    load,
)
from playhand.readers.doubts import warnings_for
from playhand.readers.draft import Draft
from playhand.readers.folger import passages
from playhand.readers.numbering import number_scenes
from playhand.readers.signatures import signed
from playhand.texts import Text


def read(stream: BinaryIO, name: str, regular: bool = True) -> Text:
    """Read a text in whatever format its content is: in `regular` spelling, or any language's."""
    return read_content(load(stream, name), name, regular)


def read_content(content: bytes, name: str, regular: bool) -> Text:
    """The text in bytes that `content.load` gave."""
    form, draft = read_draft(content, name)
    tokens = (tokenise if regular else as_printed)([line.printed for line in draft.lines])
    text = Text(name, hashlib.sha256(content).hexdigest(), tuple(draft.lines), tokens, form=form)
    if not len(text):
        raise ReadError(f"{name} has no spoken words in it. Check that it is the file you meant.")
    return text.described(
        scenes=number_scenes(text, draft.marks),
        one_sided=passages(draft.one_sided, text.spoken),
        source_pages=signed(draft.pages, draft.signatures),
        ignored=tuple(draft.ignored),
        regularised=regular,
        warnings=warnings_for(text, draft),
    )


def read_draft(content: bytes, name: str) -> tuple[str, Draft]:
    """The name of a file's format, and its lines before they are cut into words."""
    form, draft = _drafted(content, name)
    mended, draft.repaired = mend_long_s([line.printed for line in draft.lines])
    if draft.repaired:
        pairs = zip(draft.lines, mended, strict=True)
        draft.lines = [line._replace(printed=printed) for line, printed in pairs]
    return form, draft


def _drafted(content: bytes, name: str) -> tuple[str, Draft]:
    """Each reader is imported only when it is needed, since its patterns take time to compile."""
    start = content[:8000].replace(b"\0", b"").decode("ascii", "ignore")
    if is_xml(content) and not ISE_START.match(start) and not PAGE_START.match(start):
        from playhand.readers.tei import read_tei
        from playhand.readers.xml import parse, tag

        root = parse(content, name)
        check_length(str(root.xpath("string()")), name)
        return "Bosak XML" if tag(root) == "PLAY" else "TEI", read_tei(root, name)
    if is_xml(content) and ISE_START.match(start):
        from playhand.readers.ise import read_ise

        return "ISE tagged text", read_ise(check_length(decoded(content, name), name))
    from playhand.readers.plain import read_plain

    form, text = _as_plain(content, name)
    return form, read_plain(text)


def _as_plain(content: bytes, name: str) -> tuple[str, str]:
    if is_zip(content):
        from playhand.readers.docx import docx_text

        return "Word", check_length(docx_text(content, name), name)
    text = check_length(decoded(content, name), name)
    if not is_xml(content):
        return "plain text", text
    from playhand.readers.web import page_text

    return "web page", page_text(text, name)
