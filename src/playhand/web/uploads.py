"""The files that a user has given the workbench. They are kept, so that a bookmark lasts."""

import hashlib
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from playhand.core.errors import RequestError
from playhand.core.storage import confined_to, data_folder, write_whole

MOST_KEPT = 2_000_000_000
CORPUS = "my-corpus"
"""The name of the folder for several files that are given together."""
_HANDLE = re.compile(r"([^/\\:\0]+) \(upload ([0-9a-f]{16})\)")


def folder() -> Path:
    return data_folder() / "uploads"


@contextmanager
def only(within: Path | None = None) -> Iterator[None]:
    """While this lasts, a command can read only the uploads, or the files of another folder."""
    token = confined_to.set(within or folder())
    try:
        yield
    finally:
        confined_to.reset(token)


def keep(files: Mapping[str, bytes], together: bool = False) -> str:
    """Save one file, or several as a folder, and give the words that stand for it in a form."""
    named = {safe(name): content for name, content in files.items()}
    if len(named) < len(files):
        raise RequestError("Two of these files have one name. Rename one.")
    used = sum(path.stat().st_size for path in folder().rglob("*"))
    if used + sum(map(len, named.values())) > MOST_KEPT:
        raise RequestError("Your uploads fill 2 GB. Remove them, on the page called Your files.")
    digests = sorted((name, hashlib.sha256(data).hexdigest()) for name, data in named.items())
    key = hashlib.sha256(repr((together, digests)).encode()).hexdigest()[:16]
    for name, content in named.items():
        write_whole(folder() / key / (CORPUS if together else "") / name, content)
    return _handle(folder() / key / (CORPUS if together else next(iter(named))))


def path_of(handle: str) -> Path | None:
    """The file that some words stand for, or None if they do not stand for an upload."""
    if not (match := _HANDLE.fullmatch(handle)):
        return None
    if match[1] != safe(match[1]) or not (path := folder() / match[2] / match[1]).exists():
        raise RequestError(f"{match[1]} is not among your files. Upload it again.")
    return path


def handles() -> list[str]:
    return sorted(map(_handle, folder().glob("*/[!.]*")))


def corpora() -> list[str]:
    return sorted(map(_handle, folder().glob(f"*/{CORPUS}/")))


def remove(handle: str) -> None:
    if path := path_of(handle):
        shutil.rmtree(path.parent)


def without_folders(message: str) -> str:
    """A message that names each upload by its own name, and not by where its copy is kept."""
    kept = rf"{re.escape(str(data_folder()))}[/\\](uploads|editions)[/\\][0-9a-f]{{16}}[/\\]"
    return re.sub(kept, "", message)


def forget() -> None:
    shutil.rmtree(folder(), ignore_errors=True)


def _handle(path: Path) -> str:
    return f"{path.name} (upload {path.parent.name})"


def safe(name: str) -> str:
    """The last part of a name, in a form that every system can store."""
    last = re.sub(r'[\x00-\x1f\x7f:*?"<>|]', "_", re.split(r"[/\\]", name)[-1])
    return last.encode(errors="replace")[-200:].decode(errors="ignore").strip(". ") or "text"
