"""A text that is given as its content, and not by a name."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePath
from typing import IO, Any

from playhand.core.errors import ReadError

MOST_READ = 100_000_000
"""Above what any reader takes, so that the reader gives the refusal."""


@dataclass(frozen=True)
class File:
    """A file's name and bytes."""

    name: str
    content: bytes = field(repr=False)

    def __str__(self) -> str:
        return self.name

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


TextName = str | Path | File | IO[Any]
"""A catalogue title, the path of a file, `-`, or a file's content."""


def from_string(text: str, title: str = "Your text") -> File:
    """A string as a text that any command can take, where a bare string would be a name."""
    if not isinstance(text, str):
        raise ReadError(f"from_string takes a string, and not {type(text).__name__}.")
    return File(str(title), text.encode(errors="replace"))


def file_of(stream: IO[Any] | File) -> File:
    """What is left to read in an open file."""
    if isinstance(stream, File):
        return stream
    name = getattr(stream, "name", None)
    title = PurePath(name).name if isinstance(name, str) else "Your text"
    try:
        content = stream.read(MOST_READ)
    except (OSError, ValueError) as error:
        raise ReadError(
            f'Cannot read {title}: {error}. Open it afresh, with the mode "rb".'
        ) from error
    return from_string(content, title) if isinstance(content, str) else File(title, content)
