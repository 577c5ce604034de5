"""What a TEXT argument stands for: a file or its content, standard input, or a catalogue title."""

import io
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from playhand.core.doubts import warn
from playhand.core.errors import RequestError
from playhand.core.inputs import TextName, file_of
from playhand.core.storage import EXTENSIONS, confined_to, from_file
from playhand.corpus.catalogue import FOLGER, Edition, Work
from playhand.corpus.copies import (
    STRIDE,
    Hashes,
    copies,
    fingerprints,
    phrase_hashes,
    user_fingerprints,
    word_hashes,
    work_of,
)
from playhand.corpus.corpus import Corpus
from playhand.corpus.families import to_hold_out
from playhand.corpus.lookup import find_edition
from playhand.features.source import Source
from playhand.texts import Text

MODERN = 1800
LONGEST_NAME = 1000


@dataclass(frozen=True)
class Subject:
    source: Source
    work: Work | None
    """The catalogue's work, if the text was named by its title."""
    contains: list[Work]
    """The catalogue works of which it is an edition, or from which it has passages, most first."""
    edition: Edition | None
    """The catalogue's edition, if it was named or this file is a copy of it."""

    @property
    def notes(self) -> list[str]:
        source, edition, notes = self.source, self.edition, []
        if edition and edition.incomplete:
            notes.append(f"This file is incomplete. {edition.incomplete}.")
        if source.numbering == FOLGER:
            notes.append(
                f"Scene and line numbers: {FOLGER}. "
                "A line that it lacks is numbered as the one before."
            )
        elif source.numbering:
            notes.append(
                f"Scene numbers: {source.numbering}. Lines are counted as this edition has them."
            )
        if len(source.scenes) > 1 and any(scene.inferred for scene in source.scenes):
            notes.append(
                "A scene named with inf is inferred, mostly from a cleared stage, where this "
                "edition marks none that can be trusted. Its number is not a standard one: do not "
                "cite it so."
            )
        return notes

    @property
    def held_out(self) -> list[Work]:
        """The secure works that may not judge it."""
        return to_hold_out(self.source.corpus, self.contains)

    @cached_property
    def modern(self) -> bool:
        """Whether an editor has modernised it."""
        from playhand.collation.witness import Witness

        if self.edition and self.edition.year and self.edition.year < MODERN:
            return False
        return Witness("", self.source.text).modern

    @property
    def hashes(self) -> dict[str, str]:
        return {self.source.title: self.source.origin.sha256}


def open_subject(name: TextName, corpus: Corpus) -> Subject:
    if isinstance(name, str) and (len(name) > LONGEST_NAME or "\n" in name or "\0" in name):
        raise RequestError(
            "That is a text itself, and not a title or a file's name. Save it as a file or, in "
            "Python, wrap it in playhand.from_string(…)."
        )
    if not isinstance(name, str) or (not confined_to.get() and _names_file(name)):
        text = _read_file(name, corpus.regular)
        warn(*text.warnings)
        return _recognised(text, corpus)
    edition = find_edition(name)
    source, work = Source(edition, corpus), corpus.works[edition.work]
    contains = [work, *(corpus.works[other] for other in work.overlaps)]
    if corpus.user_works:
        contains += [
            work_of(corpus, key) for key in _copies(source.text, user_fingerprints(corpus))
        ]
    return Subject(source, work, contains, edition)


def _names_file(name: str) -> bool:
    if os.path.lexists(name):
        return not os.path.isdir(name) or not name.replace(" ", "").isalnum()  # noqa: PTH112
    return name == "-" or "/" in name or "\\" in name or name.lower().endswith(EXTENSIONS)


def _read_file(name: TextName, regular: bool) -> Text:
    from playhand.readers import read
    from playhand.readers.content import load

    if name == "-":
        return read(sys.stdin.buffer, "Standard input", regular)
    if isinstance(name, str | Path):
        return from_file(Path(name), lambda file, title: _read(load(file, title), title, regular))
    file = file_of(name)
    return _read(load(io.BytesIO(file.content), file.name), file.name, regular)


@lru_cache(maxsize=4)
def _read(content: bytes, name: str, regular: bool) -> Text:
    """A file's text, kept since a notebook or the workbench asks about one file many times."""
    from playhand.readers import read_content

    return read_content(content, name, regular)


def _recognised(text: Text, corpus: Corpus) -> Subject:
    """A user's file, with the standard scenes if it is the whole of a work that has them."""
    from playhand.corpus.alignments import standardised

    editions = (edition for work in corpus.works.values() for edition in work.editions)
    same = next((edition for edition in editions if edition.sha256 == text.sha256), None)
    found = _copies(text, fingerprints(corpus))
    if found and len(text) < 1.3 * STRIDE * len(fingerprints(corpus)[found[0]]):
        text = standardised(text, work_of(corpus, found[0]).id)
    contains = dict.fromkeys(
        work_of(corpus, key) for key in ([same.key, *found] if same else found)
    )
    return Subject(Source(text, corpus), None, list(contains), same)


def _copies(text: Text, prints: Mapping[str, Hashes]) -> list[str]:
    return copies(phrase_hashes(word_hashes(text.spoken.regular)), prints)
