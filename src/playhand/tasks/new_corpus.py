"""A corpus list for the user to edit."""

import os
from dataclasses import dataclass
from pathlib import Path

from playhand.corpus.listing import CATALOGUE, Row
from playhand.tasks.own import folder_rows
from playhand.tasks.result import Result, provenance


@dataclass(frozen=True)
class Listing(Result):
    texts: list[dict[str, str]]


def new_corpus(
    folder: str | Path | None = None, *, extend: bool = False, beside: str | Path | None = None
) -> Listing:
    """List a folder's files, by paths that start from the folder of the file `beside`."""
    rows = [Row(CATALOGUE)] * (extend or folder is None)
    if folder is not None:
        path, start = Path(folder).expanduser(), Path(beside or "list").parent
        paths = ((row, Path(os.path.relpath(path / row.file, start))) for row in folder_rows(path))
        rows += [row._replace(file=own.as_posix()) for row, own in paths]
    texts = [row._asdict() | {"date": "", "use": "yes" if row.use else "no"} for row in rows]
    return Listing(texts, notes=[], provenance=provenance({"folder": folder and str(folder)}))
