"""The editions that a user makes in the workbench. Each has a folder, with its own witnesses."""

import re
import secrets
import shutil
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from playhand.commands.shared.witnesses import open_witnesses
from playhand.core.errors import PlayhandError, ReadError, RequestError
from playhand.core.storage import data_folder, write_whole
from playhand.corpus.lookup import find_edition
from playhand.editing import editor
from playhand.editing.edition import Edition
from playhand.editing.file import EditionFile
from playhand.web import uploads

FILE = "edition.toml"
MOST_OPEN = 3


def folder() -> Path:
    return data_folder() / "editions"


def keys() -> list[str]:
    """Every edition's, the latest to be changed first."""
    paths = sorted(folder().glob(f"*/{FILE}"), key=lambda path: -path.stat().st_mtime)
    return [path.parent.name for path in paths]


def path_of(key: str) -> Path:
    if not re.fullmatch("[0-9a-f]{16}", key) or not (folder() / key / FILE).exists():
        raise RequestError("That edition is not among your files. It may have been removed.")
    return folder() / key / FILE


def title_of(key: str) -> str:
    try:
        return EditionFile.read(path_of(key)).title
    except ReadError:
        return "Unreadable"


def begin(texts: Sequence[str], sigla: Sequence[str]) -> str:
    """Start an edition of the first of some titles or uploads, and give its key."""
    with _new() as path:
        names = [_witness(text, path.parent) for text in texts]
        editor.begin(path, names, open_witnesses(names, sigla).witnesses)
    return path.parent.name


def take_in(files: Mapping[str, bytes]) -> str:
    """Keep an edition file that was made elsewhere, with any files that it names."""
    named = [name for name in files if name.lower().endswith(".toml")]
    if len(named) != 1:
        raise RequestError("Choose one edition file, ending in .toml, and any files that it names.")
    with _new() as path:
        for name, content in files.items():
            write_whole(path if name in named else path.with_name(uploads.safe(name)), content)
        editor.open_edition(path)
    return path.parent.name


def remove(key: str) -> None:
    shutil.rmtree(path_of(key).parent)


class Desk:
    """The editions that are open. One request at a time works on them, as they are on disk."""

    def __init__(self) -> None:
        self._open: dict[Path, Edition] = {}
        self._lock = threading.Lock()

    @contextmanager
    def opened(self, key: str) -> Iterator[Edition]:
        path = path_of(key)
        with self._lock, uploads.only(path.parent):
            edition = self._open.get(path)
            yield self.keep(_refreshed(edition) if edition else editor.open_edition(path))

    def keep(self, edition: Edition) -> Edition:
        self._open.pop(edition.file.path, None)
        self._open[edition.file.path] = edition
        for path in list(self._open)[:-MOST_OPEN]:
            del self._open[path]
        return edition


def _refreshed(edition: Edition) -> Edition:
    """An edition as its file now is. Its texts are opened again only if it names others."""
    path = edition.file.path
    if path.read_bytes() == edition.file.content:
        return edition
    if _outline(file := EditionFile.read(path)) == _outline(edition.file):
        return edition.redecided(file)
    return editor.open_edition(path)


def _outline(file: EditionFile) -> object:
    return file.base, list(file.witnesses.items()), file.style


@contextmanager
def _new() -> Iterator[Path]:
    """The path of a new edition file. Nothing is left of one that is refused."""
    path = folder() / secrets.token_hex(8) / FILE
    try:
        with uploads.only(path.parent):
            yield path
    except PlayhandError:
        shutil.rmtree(path.parent, ignore_errors=True)
        raise


def _witness(text: str, beside: Path) -> str | Path:
    """An edition's key in the catalogue; or a copy of an upload, which outlasts the upload."""
    if not (upload := uploads.path_of(text)):
        return find_edition(text).key
    if upload.is_dir():
        raise RequestError("A corpus cannot be a text of an edition. Choose one file.")
    copy = beside / upload.name
    while copy.exists() or copy.name == FILE:
        copy = copy.with_stem(f"{copy.stem}-2")
    write_whole(copy, upload.read_bytes())
    return copy
