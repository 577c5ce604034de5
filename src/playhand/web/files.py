"""The page of the user's files."""

from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from playhand.core.errors import PlayhandError
from playhand.core.storage import data_folder, from_file
from playhand.editing.file import EditionFile
from playhand.report.page import several
from playhand.web import answers, editions, uploads

OPENING_WORDS, NAMES_SHOWN = 12, 6
pages = Blueprint("files", __name__)


class Upload(NamedTuple):
    handle: str
    name: str
    given: str
    opening: str
    """A text's first words, or the names of a corpus's files. Empty if it cannot be read."""
    is_corpus: bool


class SavedEdition(NamedTuple):
    key: str
    title: str
    changed: str
    said: str


@pages.get("/files")
def listed() -> str:
    """All the files; or with `remove`, those that the user is asked whether to remove."""
    if key := request.args.get("remove_edition"):
        return render_template("files.html", editions=[_edition(key)], found=[], doomed=key)
    doomed = request.args.get("remove")
    handles = uploads.handles() if doomed in (None, "all") else [str(doomed)]
    paths = {handle: path for handle in handles if (path := uploads.path_of(handle))}
    newest = sorted(paths, key=lambda handle: -paths[handle].stat().st_mtime)
    found = [_described(handle, paths[handle]) for handle in newest]
    begun = [] if doomed else list(map(_edition, editions.keys()))
    return render_template(
        "files.html", folder=data_folder(), editions=begun, found=found, doomed=doomed
    )


@pages.post("/files")
def remove() -> ResponseReturnValue:
    if "remove_edition" in request.form:
        editions.remove(request.form["remove_edition"])
    elif (handle := request.form.get("remove", "all")) == "all":
        uploads.forget()
    else:
        uploads.remove(handle)
    answers.jobs().clear()
    return redirect("/files", 303)


def _described(handle: str, path: Path) -> Upload:
    return Upload(handle, path.name, _changed(path), _opening(path), path.is_dir())


def _edition(key: str) -> SavedEdition:
    path = editions.path_of(key)
    try:
        file = EditionFile.read(path)
    except PlayhandError as error:
        return SavedEdition(key, "", _changed(path), str(error))
    others = ", ".join(siglum for siglum in file.witnesses if siglum != file.base)
    said = f"{file.base}, against {others}. {several(len(file.decisions), 'decision')}."
    return SavedEdition(key, file.title, _changed(path), said)


def _changed(path: Path) -> str:
    when = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    return f"{when.day} {when:%B %Y, %H:%M}"


@lru_cache(maxsize=1000)
def _opening(path: Path) -> str:
    """An upload's folder is named for its content, so this cannot go out of date."""
    from playhand.readers import read

    if path.is_dir():
        names = sorted(file.name for file in path.iterdir())
        more = f", and {len(names) - NAMES_SHOWN} more" if names[NAMES_SHOWN:] else ""
        return ", ".join(names[:NAMES_SHOWN]) + more
    try:
        return " ".join(from_file(path, read).spoken.printed[:OPENING_WORDS]) + " …"
    except PlayhandError:
        return ""
