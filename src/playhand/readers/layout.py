"""Finding the lines of a script that are directions, by how this file sets them."""

import re
from collections.abc import Sequence
from statistics import median, mode

from playhand.readers.source_lines import SourceLine
from playhand.readers.stage import (
    APART,
    ASIDE,
    ENTRANCE,
    LABEL,
    OPEN,
    SHUT,
    SOUND,
    is_narration,
    is_personal,
    tells_of_cry,
    unmarked,
)

LONGEST_SONG_LINE = 16
"""Words."""
LONGEST_DIRECTION = 30
"""Lines."""
DEEPER = 3
"""Spaces by which a direction is indented beyond dialogue."""

_BRACKETED_ENTRANCE = re.compile(rf"[\[{OPEN}].{{0,30}}Enter")
_SUPPLIED_VERB = re.compile(r"\[((?:Re-?e|E)nter|Exit|Exeunt)\](?= )|(?<=^Enter),")
_NAME = re.compile(r"\b[A-Z]{3}")
_RUNS_ON = re.compile(r"(?i)(?:[,;]|\b(?:and|with|the|of|a|in|to))$")


class Layout:
    """The habits of one script, and what they make of each line."""

    def __init__(self, rows: Sequence[SourceLine], prefixes: dict[int, int]) -> None:
        self.rows, self.prefixes = rows, prefixes
        others = [row for at, row in enumerate(rows) if at not in prefixes] if prefixes else []
        entrances = [row for row in others if ENTRANCE.match(row.text)]
        bracketed = [row for row in others if _BRACKETED_ENTRANCE.match(row.text)]
        self.bare = bool(prefixes) and (len(bracketed) < 5 or 3 * len(entrances) > len(bracketed))
        """Whether directions may stand without brackets."""
        starts = entrances + bracketed or [rows[at] for at in prefixes]
        self.paragraphs = _mostly_spaced(starts, 0.3) and not _mostly_spaced(others, 0.3)
        """Whether blank lines part speeches and directions, rather than every line or none."""
        self.capitals = 5 * sum(row.text.isupper() for row in others) < len(others)
        """Whether a line in capitals stands out."""
        self.deep = DEEPER + max(
            median([row.indent for row in others] or [0]),
            median([rows[at].indent for at in prefixes] or [0]),
        )
        indents = [row.indent for row in entrances + bracketed]
        self.indent = mode(indents) if len(indents) > 2 and median(indents) >= self.deep else None
        """The usual indent of directions, if they have one."""

    def may_open_direction(self) -> set[int]:
        """The only lines at which a direction can start, once a scene's dialogue has begun."""
        rows = enumerate(self.rows if self.prefixes else ())
        return {
            at
            for at, row in rows
            if at not in self.prefixes and (self._is_set_off(row) or self._is_bare(row))
        }

    def direction_end(self, at: int, opening: bool) -> int:
        """Where a direction that opens a line ends, or `at` if none does."""
        if not (self._hangs_over(at) or self._starts(at, opening)):
            return at
        stop = at + 1
        if self.paragraphs and self.rows[at].spaced and not LABEL.fullmatch(self.rows[at].text):
            rest = self._block(at, LONGEST_DIRECTION)[1:]
            prose = not _is_verse(rest) or rest[0].isupper()
            if len(rest) > 1 and prose and not is_personal(" ".join(rest)):
                stop += len(rest)
        while stop < min(at + LONGEST_DIRECTION, len(self.rows)) and self._continues(
            stop, stop - at
        ):
            stop += 1
        return stop

    def _starts(self, at: int, opening: bool) -> bool:
        row = self.rows[at]
        apart, deep = self.paragraphs and row.spaced, row.indent >= self.deep
        if not (opening or self._is_set_off(row)):
            return self._is_bare(row) and not self._answers(at)
        text = _SUPPLIED_VERB.sub(r"\1", unmarked(row.text))
        if LABEL.fullmatch(text):
            return True
        if _is_formula(text) and row.text[0] != OPEN:
            set_off = opening or deep or row.italic or row.text[0] == "["
            return (
                set_off
                or (self.bare and not self._answers(at))
                or (apart and not is_personal(text))
            )
        if row.italic and self._is_italic_direction(at):
            return True
        if text[0] == "[" and not re.search(r"[\]}]", text):
            return not is_personal(text)
        if self._answers(at) or is_personal(" ".join(block := self._block(at))):
            return False
        if opening:
            return self._is_setting(at, block)
        if row.indent == self.indent and self.rows[at - 1].indent != row.indent:
            return not _is_verse(block) and (apart or block[-1][-1] in ".]" or text[0] == "[")
        if row.text[0] in f"[({OPEN}":
            return False
        if apart and re.match(r"[^?!]{1,60}\. (?:Re-?e|E)nter ", text):
            return True
        if apart and self.capitals and all(map(str.isupper, block)) and len(block) < 6:
            return True
        if apart and deep and self.indent:
            return not _is_verse(block) and not block[-1].endswith((",", ";"))
        if apart and len(block) == 1 and APART.fullmatch(text):
            return True
        return deep and text.endswith(".") and len(text.split()) < 7 and bool(ASIDE.fullmatch(text))

    def _is_set_off(self, row: SourceLine) -> bool:
        placed = (self.paragraphs and row.spaced) or row.indent >= self.deep
        return placed or row.italic or row.text[0] == "[" or row.text.isupper()

    def _is_bare(self, row: SourceLine) -> bool:
        """Whether a line is a direction by its wording alone."""
        paused = len(row.text) > 70 and row.text.startswith("Enter, ")
        return self.bare and (paused or _is_formula(row.text))

    def _answers(self, at: int) -> bool:
        """Whether a line follows a name that has had nothing to say yet."""
        return self.prefixes.get(at - 1) == len(self.rows[at - 1].text)

    def _block(self, at: int, most: int = 8) -> list[str]:
        """A line and the next few, up to a blank line, a speaker or a return to the margin."""
        stop, deep = at + 1, self.rows[at].indent >= self.deep
        while (self.paragraphs or deep) and stop < min(at + most, len(self.rows)):
            row = self.rows[stop]
            returns = deep and not self.rows[at].spaced and row.indent < self.deep
            if row.spaced or returns or stop in self.prefixes:
                break
            stop += 1
        return [unmarked(row.text) for row in self.rows[at:stop]]

    def _is_setting(self, at: int, block: list[str]) -> bool:
        """Whether lines under a scene's heading give its place and persons, and are not a song."""
        if self.rows[at].text[0] in f"[({OPEN}" or (self.capitals and block[0].isupper()):
            return True
        unstopped = block[0][-1] not in ".)]" and len(block[0].split()) > 5
        if unstopped and _is_verse([block[0], *block]) and not ENTRANCE.search(block[0]):
            return False
        if self.paragraphs and len(block) < 3:
            return not block[-1].endswith((",", ";"))
        speaker_near = any(near in self.prefixes for near in range(at + 1, at + 6))
        return not _is_verse(block) and (speaker_near or is_narration(block[0]))

    def _is_italic_direction(self, at: int) -> bool:
        """Whether an italic line is a direction, rather than a song, a letter or a Latin tag."""
        row, size = self.rows[at], len(self.rows[at].text.split())
        if is_personal(row.text):
            return tells_of_cry(row.text)
        if size > LONGEST_SONG_LINE or (size < 5 and ASIDE.fullmatch(row.text)):
            return True
        run = self._italic_run(at)
        if is_personal(" ".join(run)) or row.text[0].islower() or row.text[-1] in ",;:":
            return False
        if len(run) > 2:
            return is_narration(row.text) and not _is_verse(run)
        if self.paragraphs and not row.spaced and self.rows[at - 1].text.endswith((",", ":")):
            return row.indent >= self.deep
        speechless = self._answers(at) and (at + 1 in self.prefixes or at + 1 == len(self.rows))
        return is_narration(row.text) or not speechless

    def _italic_run(self, at: int) -> list[str]:
        """An italic line and the nearest that go with it, less any that are plainly directions."""
        run = [self.rows[at].text]
        for step in (-1, 1):
            for near in range(at + step, at + 4 * step, step):
                if not 0 <= near < len(self.rows) or not self.rows[near].italic:
                    break
                if self.paragraphs and self.rows[max(near, near - step)].spaced:
                    break
                text = self.rows[near].text
                if not _is_formula(text) and not ASIDE.fullmatch(text):
                    run.append(text)
        return run

    def _continues(self, at: int, lines: int) -> bool:
        row, last = self.rows[at], self.rows[at - 1]
        if at in self.prefixes or (self.paragraphs and row.spaced) or LABEL.fullmatch(last.text):
            return False
        if last.text[-1] in f".]){SHUT}":
            level = row.indent == last.indent == self.indent
            return level and last.text[-1] == "." and not is_personal(row.text)
        if _RUNS_ON.search(last.text[-6:]):
            return lines < 4 or not _is_verse([last.text, row.text])
        if last.italic and not row.italic and row.indent < self.deep:
            return False
        if not row.text[0].isupper() or _NAME.match(row.text):
            return not is_personal(row.text) or row.text[0].islower()
        closing = at + 1 == len(self.rows) or at + 1 in self.prefixes or self.rows[at + 1].spaced
        ends = closing or (self.paragraphs and len(last.text) > 50)
        return ends and not is_personal(row.text)

    def _hangs_over(self, at: int) -> bool:
        """Whether a line goes on with a direction whose bracket the line before left open."""
        row, last = self.rows[at], self.rows[at - 1].text
        if "[" not in last or row.spaced or not (row.indent >= self.deep or row.italic):
            return False
        opened = last.rfind("[") > max(last.rfind("]"), last.rfind("}"))
        return opened and not unmarked(last).endswith(".")


def _mostly_spaced(rows: Sequence[SourceLine], share: float) -> bool:
    return sum(row.spaced for row in rows) > share * len(rows)


def _is_formula(text: str) -> bool:
    return bool(ENTRANCE.match(text) or SOUND.fullmatch(text))


def _is_verse(lines: list[str]) -> bool:
    """Whether nearly all of several lines open with a capital, and few name anyone in capitals."""
    capitalised = sum(line.lstrip("'\"‘“([")[:1].isupper() for line in lines)
    naming = 0 if lines and lines[0].isupper() else sum(map(bool, map(_NAME.search, lines)))
    return len(lines) > 1 and capitalised > 0.8 * len(lines) and 4 * naming < len(lines)
