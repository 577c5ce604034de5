"""Reading the editions of the catalogue and of a user's corpus."""

import io
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from playhand.core.errors import ReadError
from playhand.core.inputs import File
from playhand.core.progress import track
from playhand.core.workers import in_parallel
from playhand.corpus.catalogue import Edition, UserEdition
from playhand.corpus.download import fetch, fetch_all
from playhand.corpus.lines import with_standard_lines
from playhand.corpus.passages import FEWEST_WORDS, find_part
from playhand.corpus.standard import with_standard_scenes
from playhand.readers import read
from playhand.texts import Text

T = TypeVar("T")
FEW_TEXTS = 30
"""Fewer are read sooner than workers can be started."""


def open_edition(edition: Edition, regular: bool = True) -> Text:
    return _text(edition, _file(edition), regular)


def map_editions(
    job: Callable[[Text], T], editions: Sequence[Edition], label: str, regular: bool = True
) -> Iterator[T]:
    """A job's result for each edition. The files are fetched here, and read on several cores."""
    fetch_all(original for original in map(_original, editions) if isinstance(original, Edition))
    files = ((edition, _file(edition)) for edition in editions)
    work = partial(_done, job, regular)
    results = map(work, files) if len(editions) < FEW_TEXTS else in_parallel(work, files)
    yield from track(results, label, len(editions))


def standardised(text: Text, work: str) -> Text:
    """A text of a work, with whatever standard scenes and lines can be found in it."""
    return with_standard_lines(with_standard_scenes(text, work), work)


def read_edition(edition: Edition) -> Text:
    """A catalogue edition with its source's own scenes."""
    return read(io.BytesIO(fetch(edition)), edition.title)


def _done(job: Callable[[Text], T], regular: bool, item: tuple[Edition, File]) -> T:
    return job(_text(*item, regular))


def _original(edition: Edition) -> File | Edition:
    return edition.original if isinstance(edition, UserEdition) else edition


def _file(edition: Edition) -> File:
    original = _original(edition)
    return original if isinstance(original, File) else File(original.title, fetch(original))


def _text(edition: Edition, file: File, regular: bool) -> Text:
    text = read(io.BytesIO(file.content), file.name, regular)
    if not isinstance(edition, UserEdition):
        return standardised(text, edition.work)
    if isinstance(edition.original, Edition):
        text = standardised(text, edition.original.work)
    if edition.part:
        text = text.excerpt(find_part(edition.part, text.title, text.scenes, lambda: text.places))
    if len(text) < FEWEST_WORDS:
        raise ReadError(
            f"{text.title} has {len(text)} words. Give {FEWEST_WORDS} or more, or drop it."
        )
    return text
