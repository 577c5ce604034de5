"""Reading the editions of the catalogue and of a user's corpus."""

import io
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from playhand.core.errors import ReadError
from playhand.core.inputs import File
from playhand.core.progress import track
from playhand.core.workers import in_parallel
from playhand.corpus.alignments import as_catalogued
from playhand.corpus.catalogue import Edition, UserEdition
from playhand.corpus.download import fetch, fetch_all
from playhand.corpus.passages import FEWEST_WORDS, find_part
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
        return as_catalogued(text, edition)
    if isinstance(edition.original, Edition):
        text = as_catalogued(text, edition.original)
    if edition.part:
        text = text.excerpt(find_part(edition.part, text.title, text.scenes, lambda: text.places))
    if len(text) < FEWEST_WORDS:
        raise ReadError(
            f"{text.title} has {len(text)} words. Give {FEWEST_WORDS} or more, or drop it."
        )
    return text
