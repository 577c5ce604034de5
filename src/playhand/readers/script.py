"""Plain lines as a play, a poem or a prose work. Only what is spoken may pass for dialogue."""

import re
from itertools import compress
from operator import attrgetter

from playhand.readers.brackets import may_hold_direction, pieces
from playhand.readers.draft import Draft, Milestone
from playhand.readers.headings import FRAMES, Opening, opened_by, read_number
from playhand.readers.layout import Layout
from playhand.readers.matter import outside_the_work
from playhand.readers.prefixes import find_prefixes
from playhand.readers.source_lines import SourceLine
from playhand.readers.stage import ENTRANCE, OPEN, unmarked
from playhand.texts import Kind
from playhand.texts.model import SPOKEN
from playhand.texts.pages import Page

_SECTION = re.compile(
    r"(?:(?:CHAPTER|Chapter|CANTO|Canto|SONNET|Sonnet) )?([IVXLC]+|\d+)\.?"
    r"|(?:CHAPTER|Chapter) .{1,70}"
)
_MAY_BE_TITLE = re.compile(
    r"(?i)\W?+(?:the |an? |)(?:[ivxlc]++\.?$|act|sc|sç|cha|canto|sonnet|prol|ind|chor|epil|finis"
    r"|end|\w++ (?:act|scene)\W*$)"
)
"""A quick test that every heading passes, and few other lines."""
_END = re.compile(
    r"\W?(?:FINIS\b.{0,60}|THE END\W*|The End\W*"
    r"|(?=[TE])(?i:(?:the )?end of (?:the )?(?:\w+ )?act\b.{0,9}))"
)


class Script:
    """One pass through a file's lines, writing them into a draft."""

    def __init__(self, rows: list[SourceLine], draft: Draft) -> None:
        self.rows, self.draft = rows, draft
        self.texts = list(map(attrgetter("text"), rows))
        titles = dict(compress(enumerate(rows), map(_MAY_BE_TITLE.match, self.texts)))
        numerals = {at for at, row in titles.items() if _SECTION.fullmatch(row.text)}
        self.sections = numerals if len({rows[at].text for at in numerals}) > 2 else set()
        self.openings = {at: found for at, row in titles.items() if (found := opened_by(row.text))}
        self.ends = {at for at, row in titles.items() if _END.fullmatch(row.text)}
        headings = {at for at, found in self.openings.items() if found[0].kind not in FRAMES}
        self.prefixes = find_prefixes(rows, headings | self.sections)
        self.outside = {
            stretch.start: stretch.stop
            for stretch in outside_the_work(rows, self.openings, self.prefixes)
            if stretch
        }
        self.layout = Layout(rows, self.prefixes)
        self.act: int | None = None
        self.opening = False
        """Whether nothing has been said since the heading of an act or scene."""

    def read(self) -> None:
        at, doubtful = 0, self._doubtful()
        for stop in [*doubtful, len(self.rows)]:
            while self.opening and at < stop:
                at = self._step(at)
            if at < stop:
                self.draft.add_lines(Kind.VERSE, self.texts[at:stop])
                at = stop
            if at == stop < len(self.rows):
                at = self._step(at)
        self._name_prologue()

    def _doubtful(self) -> list[int]:
        """The lines that may be more than plain dialogue, even in the middle of a scene."""
        found = self.outside.keys() | self.sections | self.openings.keys() | self.ends
        found |= self.prefixes.keys() | self.layout.may_open_direction()
        found.update(
            at
            for at, row in enumerate(self.rows)
            if row.page or row.through_line or row.heading or may_hold_direction(row.text)
        )
        return sorted(found)

    def _step(self, at: int) -> int:
        """Read a line, with any that belong to it, and return the next."""
        draft, row = self.draft, self.rows[at]
        if row.page:
            draft.turn_page(Page(row.page))
        draft.number_line(row.through_line)
        if stop := self.outside.get(at):
            draft.ignore(self._joined(at, stop), guessed=True)
            if draft.marks and draft.marks[-1].kind in FRAMES:
                draft.mark("end")
            return stop
        if at in self.sections and not (self.prefixes and row.text == "I."):
            draft.ignore(row.text)
            draft.mark("scene", read_number(row.text.split()[-1].strip(".")))
        elif at in self.openings and self._is_heading(at):
            self._heading(at)
        elif at in self.ends or (row.heading and at not in self.prefixes and len(row.text) < 120):
            draft.ignore(row.text)
        elif at in self.prefixes:
            self._speech(row.text[: self.prefixes[at]], row.text[self.prefixes[at] :])
        elif self.prefixes and (end := self._direction_end(at)) > at:
            draft.add_line(Kind.DIRECTION, unmarked(self._joined(at, end)))
            return end
        else:
            self._dialogue(row.text)
        return at + 1

    def _joined(self, start: int, stop: int) -> str:
        return " ".join(row.text for row in self.rows[start:stop])

    def _direction_end(self, at: int) -> int:
        stop = self.layout.direction_end(at, self.opening)
        breaks = (n for n in range(at + 1, stop) if n in self.openings or n in self.outside)
        return next(breaks, stop)

    def _is_heading(self, at: int) -> bool:
        """Whether it opens something. Prologue within a scene is only a speaker, as in Hamlet."""
        kind, marks, row = self.openings[at][0].kind, self.draft.marks, self.rows[at]
        if kind not in FRAMES[:3] or not self.draft.lines or row.heading:
            return True
        if marks and marks[-1].kind in ("act", "end", *FRAMES):
            return marks[-1].kind != kind or at not in self.prefixes
        following = self.rows[at + 1].text.lstrip(f"[({OPEN}") if at + 1 < len(self.rows) else ""
        return not self.prefixes or (
            kind == "chorus"
            and bool(ENTRANCE.match(following) or (row.text[0] == "[" and at + 1 in self.prefixes))
        )

    def _heading(self, at: int) -> None:
        """Open an act, scene or frame. After an entrance, Chorus is the speaker's name as well."""
        draft, text = self.draft, self.rows[at].text
        last = draft.lines[-1] if draft.lines else None
        entered = last and last.kind is Kind.DIRECTION and "enter" in last.printed.lower()
        if entered and at in self.prefixes:
            if not draft.marks or draft.marks[-1].kind not in FRAMES:
                self._open(self.openings[at])
            self._speech(text[: self.prefixes[at]], text[self.prefixes[at] :])
        else:
            draft.ignore(text)
            self._open(self.openings[at])

    def _open(self, openings: list[Opening]) -> None:
        draft = self.draft
        for kind, number in openings:
            inducting = self.act is None and draft.marks and draft.marks[-1].kind == "induction"
            if kind == "scene" and inducting:
                draft.mark("induction")
            elif kind != "act" or number != self.act or len(openings) == 1:
                draft.mark(kind, number)
            self.act = number if kind == "act" else self.act
        self.opening = openings[-1].kind not in FRAMES
        draft.in_speech, draft.speaker = False, ""

    def _speech(self, prefix: str, said: str) -> None:
        self.draft.begin_speech()
        self.draft.add_aside(Kind.PREFIX, unmarked(prefix))
        self.opening = False
        if any(map(str.isalnum, said)):
            self._dialogue(said.strip().removeprefix("--").removeprefix("—"), after_prefix=True)

    def _dialogue(self, text: str, after_prefix: bool = False) -> None:
        draft = self.draft
        if not may_hold_direction(text):
            draft.add_line(Kind.VERSE, text)
            self.opening = False
            return
        parts = list(pieces(text, bool(self.prefixes), self.layout.bare, after_prefix))
        said = any(not told and any(map(str.isalnum, piece)) for told, piece in parts)
        self.opening &= not said
        with draft.line(Kind.VERSE):
            for is_direction, piece in parts:
                if is_direction:
                    draft.add_aside(Kind.DIRECTION, unmarked(piece))
                elif said:  # The stop in KENT [aside]. belongs to the prefix.
                    draft.write(unmarked(piece.lstrip(" .:,") if after_prefix else piece))
                    after_prefix &= not piece.strip(" .:,")

    def _name_prologue(self) -> None:
        """Mark what is spoken before act 1 as a prologue, or if it is a dialogue an induction."""
        marks = self.draft.marks
        first = next((at for at, mark in enumerate(marks) if mark.kind != "scene"), None)
        if first is not None and marks[first][1:] == ("act", 1):
            before = self.draft.lines[: marks[first].line]
            speakers = {line.speaker for line in before if line.kind in SPOKEN}
            kind = "prologue" if len(speakers) == 1 else "induction"
            marks[:first] = [
                Milestone(line, kind) for line in (0, *(m.line for m in marks[:first]))
            ]
