"""An Edition: the text and apparatus that follow from an edition file."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property

from playhand.collation.kinds import DiffKind
from playhand.collation.witness import Witness
from playhand.core.errors import RequestError
from playhand.editing.anchors import Finder, LostError, letters
from playhand.editing.apparatus import ApparatusBuilder, EditionEntry, meets, overlap, within
from playhand.editing.corrections import check_correctable
from playhand.editing.decisions import THIS_EDITION, Decision
from playhand.editing.file import EditionFile
from playhand.editing.groundwork import Corrections, Groundwork
from playhand.editing.paths import Path
from playhand.editing.text import Change, EditedText, fitted
from playhand.editing.tokens import Token, quotation, typed_tokens
from playhand.texts import Kind, Span

CLOSE, REACH = 5, 40
"""Pieces. So far from its place in the collation, a reading is sought to be realigned."""
_STAGES = (
    ("align",),
    ("kind",),
    ("adopt", "emend", "direction", "speaker"),
    ("join", "omit", "note"),
)


class Edition:
    """Each decision is applied at its words, or else is in `lost` with the reason."""

    def __init__(
        self,
        file: EditionFile,
        sources: Mapping[str, Witness],
        groundwork: Groundwork | None = None,
    ) -> None:
        """`sources` has each witness as transcribed, and the base under the name that it has."""
        self.file, self.sources = file, sources
        self.lost: dict[int, str] = {}
        """By the index of the decision, as `places` is."""
        self.places: dict[int, Span] = {}
        """Pieces of the base; or for a correction, of the witness as transcribed."""
        corrections = self._corrections()
        if not groundwork or groundwork.corrections != corrections:
            groundwork = Groundwork(file, sources, corrections)
        self._groundwork, self.unrelated = groundwork, groundwork.unrelated
        self.witnesses, self.base = groundwork.witnesses, groundwork.base
        self.tokens, self.paths = groundwork.tokens, groundwork.paths()
        self._changes: dict[int, Change] = {}
        for stage in _STAGES:
            for at, decision in self._decisions(*stage):
                with self._unless_lost(at):
                    span = self.finder.locate(decision.anchor)
                    self._apply(at, decision, span)
                    self.places[at] = span
        self.changes = sorted(self._changes.values(), key=lambda change: change.span)
        self.text = EditedText(self.tokens, _scenes(self.base), self.changes)
        if not self.text.lines:
            raise RequestError("The decisions leave no text. Undo the one that removes it.")

    def redecided(self, file: EditionFile) -> "Edition":
        """The edition of a file that differs from this one's only in its decisions."""
        return Edition(file, self.sources, self._groundwork)

    @property
    def finder(self) -> Finder:
        return self._groundwork.finder

    @cached_property
    def entries(self) -> list[EditionEntry]:
        return [entry for _, entry in self.entries_at((0, len(self.tokens)))]

    def entries_at(self, window: Span) -> list[tuple[Span, EditionEntry]]:
        """The entries in or over some pieces of the base, each with its own pieces."""
        builder = ApparatusBuilder(self.tokens, self.text, self.changes)
        joined = [self.places[at] for at, _ in self._decisions("join") if at in self.places]
        found = list(builder.entries(self.paths, joined, window))
        omitted = set()
        for at, _ in self._decisions("omit"):
            if at in self.places:
                touched = [n for n, each in enumerate(found) if overlap(each[0], self.places[at])]
                omitted.update(
                    [n for n in touched if within(found[n][0], self.places[at])] or touched[-1:]
                )
        found = [each for n, each in enumerate(found) if n not in omitted]
        for at, decision in enumerate(self.file.decisions):
            if decision.note and at in self.places:
                span = self.place_in_base(at)
                holding = [n for n, (outer, _) in enumerate(found) if within(span, outer)]
                if holding and (found[holding[-1]][0] == span or decision.action != "note"):
                    outer, entry = found[holding[-1]]
                    note = f"{entry.note} {decision.note}".strip()
                    found[holding[-1]] = outer, replace(entry, note=note)
                elif meets(span, window):
                    found.append((span, builder.note(span, decision.note)))
        found = [(span, entry) for span, entry in found if meets(span, window)]
        return sorted(found, key=lambda x: (x[1].start, x[1].start < x[1].stop, -x[1].stop))

    def place_in_base(self, at: int) -> Span:
        """The pieces of the base at which a decision applies, or opposite a correction."""
        decision, (start, stop) = self.file.decisions[at], self.places[at]
        if decision.correct is None:
            return start, stop
        siglum = str(decision.witness)
        old, new = self.sources[siglum].pieces.lines, self.witnesses[siglum].pieces.lines
        piece = min(new.index(old[start]) + start - old.index(old[start]), len(new) - 1)
        step = next(step for step in self.paths[siglum].steps if piece < step.b1)
        return step.a0, step.a1

    def path(self, siglum: str | None) -> Path:
        self._check_siglum(siglum)
        return self.paths[str(siglum)]

    def _check_siglum(self, siglum: str | None) -> None:
        if siglum not in self.file.witnesses:
            known = ", ".join(self.file.witnesses)
            raise LostError(f"There is no witness {siglum}. Choose from {known}.")

    def _decisions(self, *actions: str) -> Iterator[tuple[int, Decision]]:
        return ((at, d) for at, d in enumerate(self.file.decisions) if d.action in actions)

    @contextmanager
    def _unless_lost(self, at: int) -> Iterator[None]:
        try:
            yield
        except LostError as error:
            self.lost[at] = str(error)

    def _corrections(self) -> Corrections:
        corrections: Corrections = {name: {} for name in self.sources}
        finders: dict[str, Finder] = {}
        for at, decision in self._decisions("correct"):
            with self._unless_lost(at):
                self._check_siglum(siglum := str(decision.witness))
                if siglum not in finders:
                    finders[siglum] = Finder(self.sources[siglum].pieces.texts)
                span = finders[siglum].locate(decision.anchor)
                check_correctable(self.sources[siglum], span, corrections[siglum])
                corrections[siglum][span], self.places[at] = str(decision.correct), span
        return corrections

    def _apply(self, at: int, decision: Decision, span: Span) -> None:
        match decision.action:
            case "align":
                self._align(str(decision.align), str(decision.reads), span, [0, CLOSE, REACH])
            case "kind":
                self._classify(decision, span)
            case "adopt":
                self._add(at, self._adoption(decision, span))
            case "emend" | "direction" | "speaker":
                self._add(at, self._emendation(decision, span))
            case "join" | "omit":
                listed = (s for path in self.paths.values() for s in path.at(span) if s.listed)
                changed = (c for c in self._changes.values() if overlap(c.span, span))
                if not any(listed) and not any(changed):
                    raise LostError("There is no entry at these words.")

    def _add(self, at: int, change: Change) -> None:
        for earlier, other in self._changes.items():
            if overlap(other.span, change.span):
                raise LostError(f"Decision {earlier + 1} changes the same words. Undo that first.")
        self._changes[at] = change

    def _align(self, siglum: str, reads: str, span: Span, reaches: list[int]) -> None:
        """Set a witness's words against a span, from as near to their place as they are found."""
        path = self.path(siglum)
        if siglum == self.file.base:
            raise LostError(f"{siglum} is the base. Name another witness.")
        start, stop = path.opposite(span)
        if not letters(reads):
            gap = start if path.closure(span)[0] == span[0] else stop
            return path.align(span, (gap, gap))
        for reach in reaches:
            first = max(start - reach, 0)
            found = Finder([t.text for t in path.tokens[first : stop + reach]]).quoted(reads)
            if len(found) == 1:
                return path.align(span, (first + found[0][0], first + found[0][1]))
        raise LostError(f"{siglum} does not have “{reads}” just once near these words.")

    def _classify(self, decision: Decision, span: Span) -> None:
        chosen = [self.path(decision.witness)] if decision.witness else self.paths.values()
        differing = [
            path
            for path in chosen
            if within(path.closure(span), span)
            and quotation(path.reading(span), True) != quotation(self.tokens[slice(*span)], True)
        ]
        if not differing:
            raise LostError("No witness has a difference that lies within these words.")
        for path in differing:
            path.classify(span, DiffKind(str(decision.kind)))

    def _adoption(self, decision: Decision, span: Span) -> Change:
        siglum, path, old = (
            str(decision.adopt),
            self.path(decision.adopt),
            self.tokens[slice(*span)],
        )
        if path.closure(span) != span and letters(decision.reads or ""):
            with suppress(LostError):  # A change beside the words has widened their variant.
                self._align(siglum, str(decision.reads), span, reaches=[0])
        reading, (start, stop) = path.reading(span), path.opposite(span)
        if path.closure(span) != span:
            whole = quotation(self.tokens[slice(*path.closure(span))])
            raise LostError(
                f"{siglum}'s variant is now at “{whole}”. Adopt all that, or realign it."
            )
        if decision.reads is not None and letters(decision.reads) != letters(quotation(reading)):
            raise LostError(f"{siglum} now has “{quotation(reading)}” here.")
        if decision.spelt is not None:
            typed = typed_tokens(decision.spelt, self._kind_at(span, [*reading, *old]))
            return Change(span, fitted(typed, old, keep_stop=True), siglum)
        witness, scenes = self.witnesses[siglum], []
        if not old and witness.text.numbering == self.base.text.numbering != "":
            scenes = _scenes(witness)[start:stop]
        return Change(span, fitted(reading, old), siglum, scenes=scenes)

    def _emendation(self, decision: Decision, span: Span) -> Change:
        old = self.tokens[slice(*span)]
        kinds = {"direction": Kind.DIRECTION, "speaker": Kind.PREFIX}
        kind = kinds.get(decision.action) or self._kind_at(span, old)
        typed = typed_tokens(getattr(decision, decision.action), kind)
        source = decision.source or THIS_EDITION
        return Change(span, fitted(typed, old, keep_stop=True), source=source)

    def _kind_at(self, span: Span, tokens: list[Token]) -> Kind:
        """The kind of the words that are typed for some tokens: speech, unless none is spoken."""
        if tokens and not any(token.spoken for token in tokens):
            return tokens[0].kind
        near = [*tokens, *self.tokens[max(span[0] - 1, 0) : span[1] + 1]]
        return next((token.kind for token in near if token.spoken), Kind.VERSE)


def _scenes(witness: Witness) -> list[str]:
    """The scene of each piece."""
    of_word = [ref for ref, start, stop in witness.text.scenes for _ in range(start, stop)]
    return [of_word[max(word, 0)] for word in witness.piece_words]
