"""The books that a user has added, in shards on disk. docs/books.md gives their form."""

import hashlib
import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from playhand.core import arrays
from playhand.core.errors import ReadError, WriteError
from playhand.core.progress import track
from playhand.core.storage import data_folder, write_whole
from playhand.core.workers import in_parallel
from playhand.indexing.migration import printed_part, reindexed
from playhand.indexing.reprints import reprinted_works
from playhand.indexing.words import WordIndex
from playhand.language.spelling import spelling_version

VERSION = 2
BOOK_KEY = "book:"
AMENDMENTS = "renamed.json"
ABANDONED = 600
"""Seconds after which a half-written file is taken to be a dead process's."""


class Origin(NamedTuple):
    """A book's file, as it was when it was read."""

    path: str
    size: int
    modified: int
    sha256: str


class Entry(NamedTuple):
    title: str
    author: str
    date: int
    words: int
    origin: Origin
    reprints: Sequence[str] = ()
    """The catalogue's works that it is an edition of, by id."""

    @property
    def key(self) -> str:
        return f"{BOOK_KEY}{self.origin.sha256[:16]}"


class Shard(NamedTuple):
    path: Path
    entries: list[Entry]
    current: list[bool]
    """False for a book that another has replaced, and for a second copy."""
    copies: list[bool]
    """True for a second copy."""

    def open(self) -> WordIndex:
        return WordIndex(arrays.mapped(self.path))


class AddedBook(NamedTuple):
    shard: Shard
    place: int

    @property
    def entry(self) -> Entry:
        return self.shard.entries[self.place]


def folder() -> Path:
    return data_folder() / "books"


def paths() -> list[Path]:
    return sorted(folder().glob("*.shard"))


def shards() -> list[Shard]:
    """Every shard, in today's spelling. Any that is in another is first indexed again."""
    headers = {path: _header(path) for path in paths()}
    outdated = [path for path, (spelling, _) in headers.items() if spelling != spelling_version()]
    if outdated:
        _migrate(outdated)
        headers |= {path: _header(path) for path in outdated}
    listed = {path: entries for path, (_, entries) in headers.items()}
    files, latest = _amendments(), {}
    for path, entries in listed.items():
        for place, entry in enumerate(entries):
            if origin := files.get(f"{path.name}:{place}", entry.origin):
                entries[place] = latest[origin.path] = entry._replace(origin=origin)
    standing = latest.values()
    kept = {id(book) for book in {e.origin.sha256: e for e in reversed(standing)}.values()}
    copies = set(map(id, standing)) - kept
    return [
        Shard(path, books, [id(b) in kept for b in books], [id(b) in copies for b in books])
        for path, books in listed.items()
    ]


def added_books(copies: bool = False) -> Iterator[AddedBook]:
    """The books that count, and if they are wanted the second copies too."""
    for shard in shards():
        for place, current in enumerate(shard.current):
            if current or (copies and shard.copies[place]):
                yield AddedBook(shard, place)


def books() -> Iterator[Entry]:
    return (book.entry for book in added_books())


def amend(books: list[tuple[AddedBook, Origin | None]]) -> None:
    """Record where some books' files now are, or with None that others have replaced them."""
    if books:
        # Their old selves are known only by their paths, which no longer hold.
        old = [
            (AddedBook(shard, place), None)
            for shard in shards()
            for place, current in enumerate(shard.current)
            if not (current or shard.copies[place])
        ]
        files = {f"{book.shard.path.name}:{book.place}": origin for book, origin in (*old, *books)}
        write_whole(folder() / AMENDMENTS, json.dumps(_amendments() | files).encode())


def _amendments() -> dict[str, Origin | None]:
    if not (path := folder() / AMENDMENTS).exists():
        return {}
    with _as_damage(path):
        return {
            book: row and Origin(*row) for book, row in dict(json.loads(path.read_bytes())).items()
        }


def add(entries: list[Entry], index: WordIndex) -> None:
    """Save a shard in one step. So a kill can lose only unfinished work."""
    number = max((int(path.stem[:6]) for path in paths() if path.stem[:6].isdecimal()), default=0)
    digest = hashlib.sha256(repr(entries).encode()).hexdigest()[:12]
    _save(folder() / f"{number + 1:06}-{digest}.shard", index.arrays, entries)


def described(entries: list[Entry], index: WordIndex) -> list[Entry]:
    """Some books' entries, with all that depends on their words."""
    found = zip(entries, np.diff(index.starts).tolist(), reprinted_works(index), strict=True)
    return [entry._replace(words=words, reprints=works) for entry, words, works in found]


def _save(path: Path, content: arrays.Arrays, entries: list[Entry]) -> None:
    arrays.save(path, content, version=VERSION, spelling=spelling_version(), books=entries)
    for draft in folder().glob(".*.part"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > ABANDONED:
                draft.unlink()


def _migrate(outdated: list[Path]) -> None:
    """Replace each shard in one step, so that a kill leaves every one whole, whether old or new."""
    steps = track(outdated, "Indexing your books in the new spelling, once", len(outdated))
    for path, content in zip(outdated, in_parallel(reindexed, map(_printed, steps)), strict=True):
        entries = described(_header(path)[1], WordIndex(content))
        try:
            _save(path, content, entries)
        except WriteError as error:
            if _header(path)[0] != spelling_version():  # Else another process was the quicker.
                raise WriteError(
                    f"Your books must be indexed again for this release, but {path} cannot be "
                    "replaced. Close any other Playhand, and check that the folder has room and "
                    "is not read-only. Nothing has been lost."
                ) from error


def _printed(path: Path) -> arrays.Arrays:
    with _as_damage(path):
        printed = printed_part(arrays.mapped(path))
        printed["text"].tobytes().decode()
        return printed


def _header(path: Path) -> tuple[str, list[Entry]]:
    """The spelling that a shard is in, which version 1 does not name, and its books."""
    with _as_damage(path):
        about = arrays.header(path)
        if about["version"] > VERSION:
            raise ReadError(f"{path} was made by a later Playhand. Upgrade this one.")
        entries = [Entry(*row[:4], Origin(*row[4]), *row[5:]) for row in about["books"]]  # type: ignore[call-arg]
        return about.get("spelling", ""), entries


@contextmanager
def _as_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise ReadError(
            f"{path} is damaged. Delete it, and run `playhand corpus add` on your folder again."
        ) from error
