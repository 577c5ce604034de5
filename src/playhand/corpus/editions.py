"""Opening a catalogue edition as a Text."""

import io
from collections.abc import Callable, Sequence
from typing import TypeVar

from playhand.corpus.catalogue import OWN, Edition, in_use, is_regular
from playhand.corpus.download import fetch
from playhand.corpus.lines import with_standard_lines
from playhand.corpus.standard import with_standard_scenes
from playhand.progress import track
from playhand.readers import read
from playhand.texts import Text

T = TypeVar("T")

MOST_WORKERS = 4


def open_edition(edition: Edition) -> Text:
    if edition.format == OWN and (corpus := in_use.get()):
        return corpus.text(edition)
    return standardised(read_edition(edition), edition.work)


def on_every_edition(
    job: Callable[[Edition, Text], T], editions: Sequence[Edition], label: str
) -> list[T]:
    """Fetch the editions, and then read each and do a job on it, on several cores."""
    from joblib import Parallel, cpu_count, delayed

    def done(edition: Edition, content: bytes) -> T:
        return job(edition, standardised(read(io.BytesIO(content), edition.title), edition.work))

    for edition in track(editions, "Fetching the catalogue's texts", len(editions)):
        fetch(edition)
    jobs = (delayed(done)(edition, fetch(edition)) for edition in editions)
    results = Parallel(min(cpu_count(), MOST_WORKERS), return_as="generator")(jobs)
    return list(track(results, label, len(editions)))


def standardised(text: Text, work: str) -> Text:
    """A text of a work, with whatever standard scenes and lines can be found in it."""
    return with_standard_lines(with_standard_scenes(text, work), work)


def read_edition(edition: Edition) -> Text:
    """The edition with its source's own scenes."""
    return read(io.BytesIO(fetch(edition)), edition.title, is_regular())
