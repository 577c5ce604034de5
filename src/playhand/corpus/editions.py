"""Opening a catalogue edition as a Text."""

import io

from playhand.corpus.catalogue import READABLE, Edition, works
from playhand.corpus.download import fetch
from playhand.corpus.lines import with_standard_lines
from playhand.corpus.standard import with_standard_scenes
from playhand.errors import RequestError
from playhand.readers import read
from playhand.texts import Text


def open_edition(edition: Edition) -> Text:
    return standardised(read_edition(edition), edition.work)


def standardised(text: Text, work: str) -> Text:
    """A text of a work, with whatever standard scenes and lines can be found in it."""
    return with_standard_lines(with_standard_scenes(text, work), work)


def read_edition(edition: Edition) -> Text:
    """The edition with its source's own scenes."""
    work = works()[edition.work]
    if edition.format not in READABLE:
        others = ", ".join(other.siglum for other in work.editions if other.format in READABLE)
        raise RequestError(
            f"Playhand does not read the format of {edition.key} ({edition.format}). "
            f"Choose another edition: {others}."
        )
    return read(io.BytesIO(fetch(edition)), edition.title)
