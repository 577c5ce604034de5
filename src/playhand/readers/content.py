"""Getting at a file's bytes, and refusing what is not a text or is too large."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import IO, BinaryIO

from playhand.core.errors import ReadError

LARGEST_FILE = 50_000_000
LARGEST_PLAIN = 10_000_000
"""Bytes. The whole First Folio is 16 million in TEI, and 5 million as plain text."""
MOST_WORDS = MOST_TAGS = 2_000_000
MOST_MEMBERS = 5000
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
WORD_DOCUMENT, WORKBOOK, RELATIONSHIPS = "word/document.xml", "xl/workbook.xml", "_rels/.rels"

ISE_START = re.compile(r"(?>\s+|<!--.*?-->)*+<(?:WORK|ISEHEADER)\b", re.I | re.S)
PAGE_START = re.compile(
    r"(?>\s+|<\?[^>]*>|<!--(?s:.*?)-->)*+"
    r"<(?:!doctype\s+html|html|head|body|meta|pre|div|p|h\d|table|font|center)\b",
    re.IGNORECASE,
)
_XML = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<\0?[?!\w]")
_COMPRESSED: dict[bytes, Callable[[IO[bytes]], io.BufferedIOBase]] = {
    rb"BZh[1-9]1AY": bz2.BZ2File,
    rb"\x1f\x8b": lambda file: gzip.GzipFile(fileobj=file),
    rb"\xfd7zXZ": lzma.LZMAFile,
}
_LESS = "Give one play at a time."
_SAVE = "save it as .docx or as plain text (UTF-8)"
_OTHER_KINDS = {
    rb"%PDF": "a PDF. Select all its text, paste that into a plain text file, and check the result",
    rb"\xd0\xcf\x11\xe0": f"an old or locked Word or Excel file. Open it, and {_SAVE}, or as CSV",
    rb"\{\\rtf": f"a rich text (RTF) file. Open it in Word, and {_SAVE}",
    rb"(?s)PK\x03\x04.{26}mimetype": f"an OpenDocument file or an e-book. Open it, and {_SAVE}",
    rb"bplist|From: <Saved by|MIME-Version": "a web archive. Save the page as HTML only",
}


def load(stream: BinaryIO, name: str) -> bytes:
    """A file's bytes, taken out of any compression. A Word or Excel file stays whole."""
    content = stream.read(LARGEST_FILE + 1)
    for signature, opener in _COMPRESSED.items():
        if re.match(signature, content) and len(content) <= LARGEST_FILE:
            with damage(name):
                content = opener(io.BytesIO(content)).read(LARGEST_FILE + 1)
            break
    if is_zip(_checked(content, name)):
        files = unpacked(content, name)
        if not files.keys() & {WORD_DOCUMENT, WORKBOOK, RELATIONSHIPS}:
            paths = [path for path in files if not re.search(r"(^|/)(\.|__)|/$", path)]
            if len(paths) != 1:
                raise ReadError(f"{name} is a zip archive of {len(paths)} files. Unpack it first.")
            return _checked(files[paths[0]], name)
    return content


def _checked(content: bytes, name: str) -> bytes:
    if not content.strip():
        raise ReadError(f"{name} is empty. Check that it was saved, and that it is the right file.")
    for signature, kind in _OTHER_KINDS.items():
        if re.match(signature, content):
            raise ReadError(f"Playhand cannot read {name}, which is {kind}.")
    limit = LARGEST_FILE if is_xml(content) or is_zip(content) else LARGEST_PLAIN
    if len(content) > limit:
        raise ReadError(f"{name} is over {limit // 10**6} MB. {_LESS}")
    _check_tags([content], name)
    return content


def _check_tags(files: Iterable[bytes], name: str) -> None:
    if sum(file.count(b"<") for file in files) > MOST_TAGS:
        raise ReadError(f"{name} has over {MOST_TAGS:,} tags. {_LESS}")


def is_xml(content: bytes) -> bool:
    return bool(_XML.match(content))


def is_zip(content: bytes) -> bool:
    return content.startswith(b"PK\3\4")


def unpacked(content: bytes, name: str) -> dict[str, bytes]:
    """The files of a zip archive. Only deflation is allowed, as that alone is expanded in steps."""
    if content.count(b"PK\1\2") > MOST_MEMBERS:
        raise ReadError(f"{name} is a zip archive of over {MOST_MEMBERS:,} files. Unpack it first.")
    files, room = {}, LARGEST_FILE
    with damage(name), zipfile.ZipFile(io.BytesIO(content)) as archive:
        for member in archive.infolist():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ReadError(f"{name} is an unusual kind of zip archive. Unpack it first.")
            files[member.filename] = archive.open(member).read(room + 1)
            room -= len(files[member.filename])
            if room < 0:
                raise ReadError(f"{name} is over {LARGEST_FILE // 10**6} MB when unpacked. {_LESS}")
    _check_tags(files.values(), name)
    return files


@contextmanager
def damage(name: str) -> Iterator[None]:
    """Report whatever a library raises while it unpacks a file as damage to that file."""
    try:
        yield
    except ReadError:
        raise
    except Exception as error:
        raise ReadError(f"{name} is damaged or has a password. Fetch or save it again.") from error


def decoded(content: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(content, cp_isolation=ENCODINGS, threshold=0.5).best()
    if match is None or "\0" in (text := str(match)):
        raise ReadError(
            f"{name} is a binary file, not a text. Save the play as plain text (UTF-8) or TEI XML."
        )
    return text


def check_length(text: str, name: str) -> str:
    if len(text) > 2 * MOST_WORDS and len(text.split(maxsplit=MOST_WORDS)) > MOST_WORDS:
        raise ReadError(f"{name} has over {MOST_WORDS:,} words. {_LESS}")
    return text
