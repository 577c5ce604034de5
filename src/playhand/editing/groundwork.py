"""The part of an edition that only a correction changes, and that other decisions can share."""

from collections.abc import Mapping
from functools import cached_property

from playhand.collation.witness import Witness
from playhand.editing.anchors import Finder
from playhand.editing.corrections import corrected
from playhand.editing.file import EditionFile
from playhand.editing.paths import Path, steps_between
from playhand.editing.tokens import tokens_of
from playhand.texts import Span

Corrections = dict[str, dict[Span, str]]
"""For each witness, what the book really has at some pieces of the transcription."""


class Groundwork:
    """The witnesses as corrected, each collated with the base."""

    def __init__(
        self, file: EditionFile, sources: Mapping[str, Witness], corrections: Corrections
    ) -> None:
        self.corrections = corrections
        self.witnesses = {name: corrected(w, corrections[name]) for name, w in sources.items()}
        self.base = self.witnesses[file.base]
        self._tokens = {name: tokens_of(witness) for name, witness in self.witnesses.items()}
        self.tokens = self._tokens[file.base]
        sigla = dict.fromkeys([*file.style.order, *file.witnesses])
        self._steps = {name: steps_between(self.base, self.witnesses[name]) for name in sigla}
        self.unrelated = [name for name, (_, related) in self._steps.items() if not related]

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.base.pieces.texts)

    def paths(self) -> dict[str, Path]:
        """Each witness's path, fresh for an edition's decisions to change."""
        return {
            siglum: Path(self.tokens, self._tokens[siglum], steps.copy())
            for siglum, (steps, _) in self._steps.items()
        }
