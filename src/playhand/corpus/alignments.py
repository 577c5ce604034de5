"""The standard scenes and lines of the catalogue's own editions, which ship ready aligned."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from playhand.core.arrays import Integers
from playhand.corpus.catalogue import Edition
from playhand.corpus.lines import with_standard_lines
from playhand.corpus.standard import with_standard_scenes
from playhand.texts import Scene, Text

TABLE = "alignments.npz"


def standardised(text: Text, work: str) -> Text:
    """A text of a work, with whatever standard scenes and lines can be found in it."""
    return with_standard_lines(with_standard_scenes(text, work), work)


def as_catalogued(text: Text, edition: Edition) -> Text:
    """A catalogue edition, `standardised`. The table serves if it has as many words."""
    entries, steps = shipped()
    entry = entries.get(edition.sha256)
    if not entry or not text.regularised or entry["scenes"][-1][-1] != len(text):
        return standardised(text, edition.work)
    return text.described(
        scenes=tuple(map(Scene._make, entry["scenes"])),
        numbering=entry["numbering"],
        standard_lines=tuple(steps[slice(*entry["lines"])].cumsum().tolist()),
    )


@cache
def shipped() -> tuple[dict[str, Any], Integers]:
    with (files(__package__) / "data" / TABLE).open("rb") as file, np.load(file) as table:
        return json.loads(table["entries"].tobytes()), table["steps"]
