"""Beginning and opening an edition, and recording and undoing its decisions.

Each function that changes an edition saves its file and returns the new edition. It refuses if the
file has changed since the edition was opened.
"""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from playhand.attribution.subject import open_subject
from playhand.collation.apparatus import LONGEST_JOINED
from playhand.collation.witness import Witness
from playhand.core.errors import ReadError, RequestError
from playhand.core.storage import EXTENSIONS
from playhand.corpus.corpus import CATALOGUE
from playhand.editing.anchors import Finder, letters
from playhand.editing.decisions import Decision
from playhand.editing.edition import CLOSE, Edition
from playhand.editing.file import EditionFile
from playhand.editing.tokens import quotation
from playhand.texts import Span


def begin(path: Path, names: Sequence[str | Path], witnesses: Sequence[Witness]) -> Edition:
    """A new edition of the first text: the editor's own, if it is in Word or alone is modern."""
    base, *others = witnesses
    listed = {w.siglum: _name_from(path, name) for w, name in zip(witnesses, names, strict=True)}
    modernised = base.modern and not any(other.modern for other in others)
    is_file = os.path.isfile(Path(names[0]).expanduser())  # noqa: PTH113  Never raises.
    is_editors = is_file and (modernised or str(names[0]).lower().endswith(".docx"))
    name = listed.pop(base.siglum) if is_editors else base.siglum
    title = Path(names[0]).stem if is_file else base.text.title.partition(" (")[0]
    file = EditionFile.new(path, title, name, listed)
    edition = Edition(file, {name: base, **{other.siglum: other for other in others}})
    file.save(over=None)
    return edition


def open_edition(path: str | Path) -> Edition:
    file = EditionFile.read(Path(path))
    names = {file.base: file.base, **file.witnesses}
    return Edition(file, {siglum: _opened(file, siglum, name) for siglum, name in names.items()})


def record(edition: Edition, decision: Decision, occurrence: int = 0) -> Edition:
    """The edition with one more decision, which is anchored to its words and saved.

    Give its `line` and `words` as the edition now prints them; or for a gap, the words `before` it.
    With neither, it is at the line's one variant. A correction names its witness's words.
    """
    if fault := decision.fault():
        raise RequestError(fault[1])
    if decision.words and decision.before:
        raise RequestError("Give --words or --after, but not both. --occurrence picks among uses.")
    tokens = _tokens_in(edition, decision.line)
    if decision.correct is None:
        return record_at(edition, decision, _in_base(edition, decision, tokens, occurrence))
    finder = Finder(edition.sources.get(str(decision.witness), edition.base).pieces.texts)
    anchor = finder.anchor(_in_witness(edition, finder, decision, tokens, occurrence))
    return _added(edition, edition.file, replace(decision, **vars(anchor)), tokens)


def record_at(
    edition: Edition, decision: Decision, span: Span, replacing: int | None = None
) -> Edition:
    """The same, at some pieces of the base. It may take the place of a decision, counted from 1."""
    if fault := decision.fault():
        raise RequestError(fault[1])
    tokens = edition.text.span_of(span)
    if decision.adopt is not None:
        path = edition.path(decision.adopt)
        named, span = span, path.closure(span)
        if span[1] - span[0] > named[1] - named[0] + LONGEST_JOINED:
            whole = quotation(edition.tokens[slice(*span)]).split()
            raise RequestError(
                f"{decision.adopt}'s variant runs from “{' '.join(whole[:3])}” to "
                f"“{' '.join(whole[-3:])}”. Name it all, or split it first with --align."
            )
        reading = path.reading(span)
        if quotation(reading) == quotation(edition.tokens[slice(*span)]):
            raise RequestError(
                f"{decision.adopt} has the same as the base there. Name other words."
            )
        decision = replace(decision, reads=quotation(reading))
    file = edition.file.without_decision(replacing) if replacing else edition.file
    return _added(edition, file, replace(decision, **vars(edition.finder.anchor(span))), tokens)


def undo(edition: Edition, number: int) -> Edition:
    """The edition without a decision, counted from 1. Its lines stay in the file as comments."""
    changed = edition.redecided(edition.file.without_decision(number))
    changed.file.save(over=edition.file)
    return changed


def _added(edition: Edition, file: EditionFile, anchored: Decision, tokens: Span) -> Edition:
    """The edition of a file and one more decision, which is saved unless it cannot be applied."""
    line = edition.text.lines[edition.text.line_at(min(tokens[0], tokens[1] - 1))]
    changed = edition.redecided(file.with_decision(replace(anchored, line=line.ref)))
    if reason := changed.lost.get(len(file.decisions)):
        raise RequestError(f"The decision was not recorded. {reason}")
    changed.file.save(over=edition.file)
    return changed


def _name_from(path: Path, name: str | Path) -> str:
    """A title as it is, or a file's path from the edition file's folder."""
    text = Path(name).expanduser()
    if not os.path.isfile(text):  # noqa: PTH113  Never raises.
        return str(name)
    folder, text = path.expanduser().resolve().parent, text.resolve()
    return Path(os.path.relpath(text, folder) if text.drive == folder.drive else text).as_posix()


def _opened(file: EditionFile, siglum: str, name: str) -> Witness:
    beside = file.path.parent / os.path.expanduser(name)  # noqa: PTH111  Never raises.
    is_file = os.path.isfile(beside) or name.lower().endswith(EXTENSIONS) or "/" in name  # noqa: PTH113
    try:
        subject = open_subject(beside if is_file or name == "-" else name, CATALOGUE)
    except (ReadError, RequestError) as error:
        place = ("witnesses", siglum) if siglum in file.witnesses else ("", "base")
        raise type(error)(f"{file.path.name}, line {file.line_of(*place)}: {error}") from error
    return Witness(siglum, subject.source.text)


def _tokens_in(edition: Edition, ref: str) -> Span:
    """The tokens of a line, with any directions after it; or of a scene."""
    lines, first = edition.text.lines, ref.replace("–", "-").partition("-")[0].strip()
    found = [x for x in lines if x.ref == first] or [x for x in lines if x.scene == first]
    if not found:
        raise RequestError(
            f"Give a line or scene with --at, from {lines[0].ref} to {lines[-1].ref}."
        )
    return found[0].start, found[-1].stop


def _in_base(edition: Edition, decision: Decision, tokens: Span, occurrence: int) -> Span:
    """The pieces of the base that a new decision names."""
    text, (start, stop) = edition.text, tokens
    if named := decision.words or decision.before:
        matches = Finder([token.text for token in text.tokens]).quoted(named)
        found = [match for match in matches if start <= match[0] < stop]
        shown = quotation(text.tokens[start : min(stop, start + 60)], punctuated=True)
        first, last = _one(found, occurrence, f"“{named}”", decision.line, f"It has: {shown}")
        if not decision.words:
            return text.origins[last - 1][1], text.origins[last - 1][1]
        return text.origins[first][0], text.origins[last - 1][1]
    siglum = decision.adopt or decision.align or decision.witness
    paths = [edition.path(siglum)] if siglum else edition.paths.values()
    a0, a1 = text.origins[start][0], text.origins[stop - 1][1]
    steps = {(step.a0, step.a1) for path in paths for step in path.steps if step.listed}
    found = sorted(s for s in steps if (a0 < s[0] <= a1 if s[0] == s[1] else a0 <= s[0] < a1))
    return _one(found, occurrence, "a variant", decision.line, "Name some words with --words.")


def _in_witness(
    edition: Edition, finder: Finder, decision: Decision, tokens: Span, occurrence: int
) -> Span:
    """The pieces of a witness, as transcribed, that a new correction names."""
    siglum, origins = str(decision.witness), edition.text.origins
    path = edition.path(siglum)
    if not letters(decision.words):
        raise RequestError(f"Give the words as they are transcribed in {siglum}, with --words.")
    old, new = edition.sources[siglum].pieces.lines, edition.witnesses[siglum].pieces.lines
    matches = finder.quoted(decision.words)
    found: list[Span] = []
    for reach in (0, CLOSE):
        span = max(origins[tokens[0]][0] - reach, 0), origins[tokens[1] - 1][1] + reach
        lines = set(new[slice(*path.opposite(span))])
        found = found or [match for match in matches if old[match[0]] in lines]
    named = f"“{decision.words}”"
    return _one(found, occurrence, named, f"{siglum} at {decision.line}", "Check the spelling.")


def _one(found: list[Span], occurrence: int, thing: str, place: str, advice: str) -> Span:
    if not found:
        raise RequestError(f"{place} does not have {thing}. {advice}")
    if not 0 <= occurrence <= len(found) or (found[1:] and not occurrence):
        times = f"in {len(found)} places" if found[1:] else "only once"
        raise RequestError(
            f"{place} has {thing} {times}. "
            f"Say which with --occurrence, from 1 to {len(found)}, or give more words."
        )
    return found[max(occurrence - 1, 0)]
