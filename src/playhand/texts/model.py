"""A Text: one edition of one work."""

from bisect import bisect_right
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import cached_property, partial
from itertools import accumulate, compress
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from playhand.core.arrays import Integers
from playhand.texts.pages import Lacuna, LineBreak, Location, Page, PlacedLacuna, count_letters
from playhand.texts.passage import Passage
from playhand.texts.scenes import Scene
from playhand.texts.tokens import Tokens


class Kind(StrEnum):
    VERSE = "verse"
    PROSE = "prose"
    DIRECTION = "direction"
    PREFIX = "prefix"


CONTEXT = 8
SPOKEN = frozenset({Kind.VERSE, Kind.PROSE})


class Line(NamedTuple):
    """A line of dialogue, a stage direction or a speech prefix."""

    printed: str
    kind: Kind = Kind.VERSE
    speech: int = 0
    speaker: str = ""
    number: int | None = None
    """The editor's own line number within the scene, where the source gives one."""
    page: int = 0
    """Which of the text's `source_pages` it starts on."""
    through_line: int | None = None
    """The source's last number, at its start, of those that count through the whole work."""
    breaks: tuple[LineBreak, ...] = ()
    lacunae: tuple[Lacuna, ...] = ()


class NumberedLines(NamedTuple):
    """A row for each line that a reference can name."""

    starts: Integers
    scenes: Integers
    """Its scene's place among the text's."""
    numbers: Integers


@dataclass(frozen=True, repr=False)
class Text:
    """One edition of one work. Positions count spoken words from 0, and `scenes` cover them."""

    title: str
    sha256: str
    lines: tuple[Line, ...]
    tokens: Tokens
    scenes: tuple[Scene, ...] = ()
    numbering: str = ""
    """Whose standard the scenes follow, if they are not the source's own."""
    standard_lines: tuple[int, ...] = ()
    """For each spoken word, the number of its line in the standard edition, if that is known."""
    one_sided: tuple[Passage, ...] = ()
    """What its editors mark as being in only one early edition, each passage named for that."""
    form: str = ""
    """The format in which it was read."""
    ignored: tuple[tuple[int, str], ...] = ()
    """For each piece of the file that is no part of the work, its words and how it starts."""
    regularised: bool = True
    source_pages: tuple[Page, ...] = (Page(),)
    """A blank for whatever comes before the first page that the file marks, and then each page."""
    warnings: tuple[str, ...] = ()
    """Reasons to check how it was read."""

    def __len__(self) -> int:
        return len(self.spoken)

    def __repr__(self) -> str:
        return f"<Text {self.title!r}, {len(self)} spoken words>"

    def __getstate__(self) -> dict[str, Any]:
        """Only its fields are pickled, and its lines as plain tuples, which is far quicker."""
        state = {field.name: getattr(self, field.name) for field in fields(self)}
        return state | {"lines": list(map(tuple, self.lines))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, lines=tuple(map(partial(tuple.__new__, Line), state["lines"])))

    def described(self, **changes: Any) -> "Text":
        """The same lines and words, with other scenes, pages or the like."""
        text = replace(self, **changes)
        vars(text).update(spoken=self.spoken, line_starts=self.line_starts)
        return text

    @cached_property
    def spoken(self) -> Tokens:
        """The dialogue alone, without prefixes and directions."""
        return self.tokens.on_lines(map(SPOKEN.__contains__, map(attrgetter("kind"), self.lines)))

    @cached_property
    def line_starts(self) -> list[int]:
        """How many words are spoken before each line, and then in all."""
        return [0, *np.bincount(self.spoken.lines, minlength=len(self.lines)).cumsum().tolist()]

    @cached_property
    def word_speeches(self) -> Integers:
        """The speech in which each spoken word stands."""
        return np.fromiter(map(attrgetter("speech"), self.lines), int)[self.spoken.lines]

    @cached_property
    def line_numbers(self) -> tuple[int, ...]:
        """Each spoken word's line in its scene: the standard's, the editor's, or else by count."""
        starts, _, numbers = self.numbered_lines
        return tuple(numbers.repeat(np.diff(starts, append=len(self))).tolist())

    @cached_property
    def numbered_lines(self) -> NumberedLines:
        scene_starts = np.array([scene.start for scene in self.scenes], int)
        labels = np.array(self.standard_lines) if self.standard_lines else self.spoken.lines
        opens = np.diff(labels, prepend=-1) != 0
        opens[scene_starts] = True
        starts = np.flatnonzero(opens)
        scenes, numbers = scene_starts.searchsorted(starts, "right") - 1, labels[starts]
        if not self.standard_lines:
            given = np.array([line.number or 0 for line in self.lines], int)[numbers]
            # A line is at least one more than the last, so its lead over a plain count only grows.
            counted = np.arange(len(starts)) - scenes.searchsorted(scenes) + 1
            leads = np.maximum.accumulate((scenes << 32) + np.maximum(given - counted, 0))
            numbers = counted + leads - (scenes << 32)
        return NumberedLines(starts, scenes, numbers)

    @cached_property
    def places(self) -> list[Scene]:
        """Each numbered line's reference and extent."""
        starts, scenes, numbers = (column.tolist() for column in self.numbered_lines)
        rows = zip(scenes, numbers, starts, [*starts[1:], len(self)], strict=False)
        return [Scene(f"{self.scenes[at].ref}.{n}", start, stop) for at, n, start, stop in rows]

    def ref(self, word: int) -> str:
        """Where a spoken word stands, such as 3.2.204."""
        starts, scenes, numbers = self.numbered_lines
        at = starts.searchsorted(word, "right") - 1
        return f"{self.scenes[scenes[at]].ref}.{numbers[at]}"

    @cached_property
    def refs(self) -> list[str]:
        """Every spoken word's `ref`."""
        return [ref for ref, start, stop in self.places for _ in range(start, stop)]

    @cached_property
    def pages(self) -> tuple[int, ...]:
        """The spoken word at which each page starts, if the file marks pages."""
        starts: dict[int, int] = {}
        for at, line in enumerate(self.lines):
            starts.setdefault(line.page, self.line_starts[at])
            words = self._words_at(at, [turn.letters for turn in line.breaks])
            for turn, word in zip(line.breaks, words, strict=True):
                starts.setdefault(turn.page, word)
        return tuple(word for page, word in starts.items() if page)

    @cached_property
    def lacunae(self) -> tuple[PlacedLacuna, ...]:
        """Each place that the file marks as lost or damaged, in order."""
        return tuple(
            PlacedLacuna(lacuna, at, word)
            for at, line in enumerate(self.lines)
            for lacuna, word in zip(
                line.lacunae, self._words_at(at, [x.letters for x in line.lacunae]), strict=True
            )
        )

    def location(self, word: int) -> Location:
        """The page and through-line number of a spoken word."""
        at = self.spoken.line[word]
        if not self.lines[at].breaks:
            return self.line_location(at)
        before = count_letters("".join(self.spoken.printed[self.line_starts[at] : word]))
        passed = [turn for turn in self.lines[at].breaks if turn.letters <= before]
        if not passed:
            return self.line_location(at)
        return Location(self.source_pages[passed[-1].page], passed[-1].through_line)

    def line_location(self, line: int) -> Location:
        """The page and through-line number at the start of any line, spoken or not."""
        return Location(self.source_pages[self.lines[line].page], self.lines[line].through_line)

    def _words_at(self, line: int, letters: list[int]) -> list[int]:
        """The spoken word that comes after each number of a line's letters."""
        if not letters:
            return []
        start, stop = self.line_starts[line : line + 2]
        ends = list(accumulate(map(count_letters, self.spoken.printed[start:stop])))
        return [start + bisect_right(ends, count) for count in letters]

    def excerpt(self, passage: Passage) -> "Text":
        """The lines that start in a passage, with the directions among them, as a text."""
        inside = [any(a <= at < b for a, b in passage.spans) for at in self.line_starts[:-1]]
        numbers, tokens = list(accumulate(inside, initial=0)), self.tokens.on_lines(inside)
        tokens = replace(tokens, lines=np.array(numbers)[tokens.lines])
        kept = [inside[at] for at in self.spoken.line]
        places = list(accumulate(kept, initial=0))
        scenes = (Scene(ref, places[start], places[stop]) for ref, start, stop in self.scenes)
        return replace(
            self,
            lines=tuple(compress(self.lines, inside)),
            tokens=tokens,
            scenes=tuple(scene for scene in scenes if scene.start < scene.stop),
            standard_lines=tuple(compress(self.line_numbers, kept)),
            one_sided=(),
        )

    def around(self, word: int) -> str:
        """The printed line of a spoken word; or if that is a paragraph, the words around it."""
        line = self.spoken.line[word]
        start, stop = self.line_starts[line : line + 2]
        if stop - start <= 2 * CONTEXT:
            return self.lines[line].printed
        near = slice(max(start, word - CONTEXT), min(stop, word + CONTEXT + 1))
        return " ".join(map(str.__add__, self.spoken.printed[near], self.spoken.mark[near]))

    def scene_at(self, word: int) -> Scene:
        return self.scenes[bisect_right(self.scenes, word, key=lambda scene: scene.start) - 1]
