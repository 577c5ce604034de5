"""What a reader has found so far: lines, and the marks that divide them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from playhand.texts import Kind, Line, Span
from playhand.texts.model import SPOKEN
from playhand.texts.pages import Lacuna, LineBreak, Page, count_letters

SOFT_HYPHEN = "\u00ad"

_BROKEN_WORD = re.compile(rf"{SOFT_HYPHEN}\s*")
_OPEN_WORD = re.compile(rf"({SOFT_HYPHEN}|(?<=\w)[-‐‑])\s*$")
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff]"
    r"(?:(?<=\x1b)\[[0-9;]*m)?"
)
_RAISED = str.maketrans("abcdefghijklmnoprstuvwxyz", "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ", "0123456789*†‡")


class Milestone(NamedTuple):
    """A part, act, scene or frame that begins before a line; `end` closes a frame."""

    line: int
    kind: str
    number: int | None = None


@dataclass(slots=True)
class _OpenLine:
    """A line that is being gathered. With no kind, it only holds lacunae for the next."""

    kind: Kind | None = None
    number: int | None = None
    pieces: list[str] = field(default_factory=list)
    breaks: list[LineBreak] = field(default_factory=list)
    """Its own start, and then each break inside it."""
    lacunae: list[Lacuna] = field(default_factory=list)
    waiting: list[Line] = field(default_factory=list)
    """The directions that interrupted it."""
    counted: int = 0
    letters: int = 0

    def letters_so_far(self) -> int:
        self.letters += count_letters("".join(self.pieces[self.counted :]))
        self.counted = len(self.pieces)
        return self.letters


class Draft:
    """The lines of a text as a reader gathers them, before they are cut into words."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.marks: list[Milestone] = []
        self.one_sided: dict[str, list[Span]] = {}
        self.ignored: list[tuple[int, str]] = []
        self.guessed = 0
        """How many of the ignored words the file does not itself mark as outside the work."""
        self.licence = 0
        """How many of them are Project Gutenberg's."""
        self.repaired = 0
        """How many words had f for long s."""
        self.pages = [Page()]
        self.signatures: dict[int, str] = {}
        """What is printed at the foot of some pages."""
        self.in_speech = False
        self.speaker = ""
        self._speech = 0
        self._through_line: int | None = None
        self._open = _OpenLine()

    @property
    def in_line(self) -> bool:
        return self._open.kind is not None

    def dialogue(self) -> str:
        """The spoken lines."""
        return "\n".join(line.printed for line in self.lines if line.kind in SPOKEN)

    def mark(self, kind: str, number: int | None = None) -> None:
        self.marks.append(Milestone(len(self.lines), kind, number))

    def turn_page(self, page: Page) -> None:
        self.pages.append(page)
        self._note_break()

    def number_line(self, through_line: int | None) -> None:
        """Start a line of the source that is numbered from the start of the work."""
        if through_line is not None:
            self._through_line = through_line
            self._note_break()

    def add_lacuna(self, lacuna: Lacuna | None) -> None:
        if lacuna:
            self._open.lacunae.append(lacuna._replace(letters=self._open.letters_so_far()))

    def ignore(self, text: str, guessed: bool = False) -> int:
        """Set some matter aside, and return how many words it has."""
        if words := text.split():
            self.ignored.append((len(words), tidy(" ".join(words[:12]))))
            self.guessed += len(words) if guessed else 0
        return len(words)

    def write(self, text: str) -> None:
        line = self._open
        if line.kind and text and (line.pieces or not text.isspace()):
            if not line.pieces:
                line.breaks.append(LineBreak(0, len(self.pages) - 1, self._through_line))
            line.pieces.append(text)

    def add_line(self, kind: Kind, raw: str, number: int | None = None) -> None:
        """Add a whole line."""
        if self._open.kind or self._open.lacunae:
            with self.line(kind, number):
                self.write(raw)
        elif printed := tidy(raw):
            self._append(printed, kind, number)

    def add_lines(self, kind: Kind, raws: Iterable[str]) -> None:
        """Add some whole lines, when none is being gathered."""
        for printed in filter(None, map(tidy, raws)):
            self._append(printed, kind, None)

    def add_aside(self, kind: Kind, raw: str) -> None:
        """Add a whole direction or prefix."""
        if self._open.kind or self._open.lacunae:
            with self.aside(kind):
                self.write(raw)
        elif printed := tidy(raw):
            if kind is Kind.PREFIX:
                self.speaker = printed.rstrip(" .,:") or self.speaker
            self._append(printed, kind, None)

    def begin_speech(self, speaker: str = "") -> None:
        self.in_speech, self.speaker, self._speech = True, speaker, self._speech + 1

    @contextmanager
    def speech(self, speaker: str = "") -> Iterator[None]:
        outer = self.in_speech, self.speaker
        self.begin_speech(speaker)
        yield
        self.in_speech, self.speaker = outer

    @contextmanager
    def line(self, kind: Kind, number: int | None = None) -> Iterator[None]:
        """Gather a line. Verse quoted inside a stage direction is part of that direction."""
        outer = self._open.kind
        self._finish()
        self._open.kind = Kind.DIRECTION if outer is Kind.DIRECTION else kind
        self._open.number = number
        yield
        self._finish()
        self._open.kind = outer

    @contextmanager
    def aside(self, kind: Kind) -> Iterator[None]:
        """Gather a direction or prefix. One that interrupts a line is set after that line."""
        outer, before = self._open, len(self.lines)
        self._open = _OpenLine(kind)
        yield
        self._finish()
        unplaced, self._open = self._open.lacunae, outer
        for lacuna in unplaced:
            self.add_lacuna(lacuna)
        if kind is Kind.PREFIX and len(self.lines) > before:
            self.speaker = self.lines[-1].printed.rstrip(" .,:")
            self.lines[-1] = self.lines[-1]._replace(speaker=self.speaker)
        if outer.pieces:
            outer.waiting += self.lines[before:]
            del self.lines[before:]
            self.write(" ")
            if outer.breaks[-1][1:] != (len(self.pages) - 1, self._through_line):
                self._note_break()

    def break_line(self, number: int | None, within_word: bool = False) -> None:
        """Take a line break on the page. Only prose starts a new line, and only between words."""
        pieces = self._open.pieces
        if within_word or _OPEN_WORD.search("".join(pieces[-20:])[-80:]):
            for at in reversed(range(len(pieces))):
                pieces[at] = pieces[at].rstrip()
                if pieces[at]:
                    break
            self.write(SOFT_HYPHEN)
        elif self._open.kind is Kind.PROSE:
            self.begin_line(Kind.PROSE, number)
        else:
            self.write(" ")

    def begin_line(self, kind: Kind, number: int | None) -> None:
        """End the line that is being gathered, and go on with another. A dumb show is one line."""
        if self._open.kind is not Kind.DIRECTION:
            self._finish()
            self._open.kind, self._open.number = kind, number

    def close(self) -> "Draft":
        """End the text. What is lost after its last line is lost from the end of that line."""
        self._finish()
        if self.lines and self._open.lacunae:
            last = self.lines[-1]
            end = count_letters(last.printed)
            lost = tuple(lacuna._replace(letters=end) for lacuna in self._open.lacunae)
            self.lines[-1] = last._replace(lacunae=last.lacunae + lost)
        return self

    def _append(self, printed: str, kind: Kind, number: int | None) -> None:
        page = len(self.pages) - 1
        line = printed, kind, self._speech, self.speaker, number, page, self._through_line, (), ()
        self.lines.append(tuple.__new__(Line, line))  # Twice as quick as Line(*line).

    def _note_break(self) -> None:
        line = self._open
        if line.pieces:
            letters = line.letters_so_far()
            line.breaks.append(LineBreak(letters, len(self.pages) - 1, self._through_line))

    def _finish(self) -> None:
        line = self._open
        if not line.kind or not line.pieces:
            return
        self._open = _OpenLine(line.kind, line.number, lacunae=line.lacunae)
        if printed := tidy("".join(line.pieces)):
            (_, page, through_line), *breaks = line.breaks
            said = printed, line.kind, self._speech, self.speaker, line.number
            self.lines.append(Line(*said, page, through_line, tuple(breaks), tuple(line.lacunae)))
            self._open.number, self._open.lacunae = None, []
        self.lines += line.waiting


def raised(text: str) -> str:
    """Superscript as Unicode has it, less the numbers and signs that point to notes."""
    return text.translate(_RAISED)


def tidy(raw: str) -> str:
    """A line with its broken words mended, single spaces and no invisible characters."""
    bare = raw.strip(" ")
    if bare.isascii() and bare.isprintable() and "  " not in bare:
        return bare
    if SOFT_HYPHEN in raw:
        raw = _BROKEN_WORD.sub("", raw)
    return " ".join(clean(raw).split())


def clean(text: str) -> str:
    """Text in composed letters, without invisible characters or stray sorts."""
    if not text.replace("\n", " ").isprintable():
        text = _INVISIBLE.sub("", text).replace("\u00a0", " ")
    # An apostrophe that Unicode counts a letter, and the Bodleian's inked space.
    return unicodedata.normalize("NFC", text.replace("\u02bc", "’").replace("\u07db", " "))
