"""A text made ready for collation, and cut into pieces from which it can be rebuilt exactly."""

import hashlib
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import compress, count, pairwise
from operator import attrgetter, not_

import numpy as np

from playhand.core.ranges import members
from playhand.language.illegible import is_damaged
from playhand.language.letters import fold
from playhand.texts import Kind, Text
from playhand.texts.model import SPOKEN
from playhand.texts.pages import Location, PlacedLacuna
from playhand.texts.pieces import cut_dialogue

SPEECH = 4
"""The pause between two speeches."""
MODERN_SHARE = 0.9
"""Modern editions print 95% of their words in regular spelling, and early ones under 80%."""

_TYPOGRAPHY = str.maketrans("’‘`“”‐‑ſ", "'''\"\"--s")


@dataclass(frozen=True)
class Pieces:
    """A piece is a spoken word with its punctuation, or a whole line with no spoken word in it."""

    texts: list[str]
    """Joined, they are the witness: every line, with a line feed after it."""
    kinds: list[Kind]
    lines: list[int]
    words_before: list[int]
    """How many words are spoken before each piece, and then in all."""
    of_word: list[int]


@dataclass(frozen=True, eq=False)
class Witness:
    """A text under its siglum."""

    siglum: str
    text: Text

    def __len__(self) -> int:
        return len(self.regular)

    def __lt__(self, other: "Witness") -> bool:
        """Ties are settled in this order, so that the order of giving witnesses never matters."""
        mine, theirs = ((len(each), each.pieces.texts, each.siglum) for each in (self, other))
        return mine < theirs

    @cached_property
    def digest(self) -> str:
        """A hash that is the same for witnesses that are read alike."""
        text = self.text
        content = self.siglum, text.regularised, text.scenes, list(map(tuple, text.lines))
        return hashlib.sha256(repr(content).encode()).hexdigest()

    @cached_property
    def printed(self) -> tuple[str, ...]:
        return self.text.spoken.printed

    @cached_property
    def regular(self) -> tuple[str, ...]:
        return self.text.spoken.regular

    @cached_property
    def pieces(self) -> Pieces:
        lines, starts = self.text.lines, np.array(self.text.line_starts)
        sizes = np.maximum(np.diff(starts), 1)
        of_word = members(sizes.cumsum() - sizes, np.diff(starts))
        texts = np.array([line.printed + "\n" for line in lines], object).repeat(sizes)
        texts[of_word] = self.punctuated
        return Pieces(
            texts.tolist(),
            np.fromiter((line.kind for line in lines), object).repeat(sizes).tolist(),
            np.arange(len(lines)).repeat(sizes).tolist(),
            [*members(starts[:-1], sizes).tolist(), len(self)],
            of_word.tolist(),
        )

    @cached_property
    def punctuated(self) -> list[str]:
        """Each spoken word with the punctuation and space around it."""
        content, starts = cut_dialogue(self.text)
        return [content[a:b].decode() for a, b in pairwise([*starts.tolist(), len(content)])]

    @cached_property
    def piece_refs(self) -> list[str]:
        """Where each piece stands. A direction takes the line before, unless it opens a scene."""
        refs = self.text.refs or [""]
        return [refs[word] for word in self.piece_words]

    @cached_property
    def piece_words(self) -> list[int]:
        """The spoken word with which each piece goes."""
        before, last = self.pieces.words_before, len(self) - 1
        words = before[: bisect_right(before, last)]
        words += [last] * (len(before) - 1 - len(words))
        for piece in self.pieces_of(Kind.DIRECTION):
            if piece not in self._openings:
                words[piece] = self.pieces.words_before[piece] - 1
        return words

    def location(self, piece: int) -> Location:
        """The page and through-line number of a piece."""
        word = self.pieces.words_before[piece]
        if word < self.pieces.words_before[piece + 1]:
            return self.text.location(word)
        return self.text.line_location(self.pieces.lines[piece])

    def opens(self, piece: int) -> bool:
        """Whether a direction opens a scene, and so goes with the words after it."""
        return piece in self._openings

    @cached_property
    def _openings(self) -> set[int]:
        scene_starts = {scene.start for scene in self.text.scenes}
        openings, opening = set(), 0
        for piece in self.pieces_of(Kind.DIRECTION):
            place = self.pieces.words_before[piece]
            if place in scene_starts and re.search(r"(?i)enter(?!'?e?d)", self.pieces.texts[piece]):
                opening = place
            if place == opening:
                openings.add(piece)
        return openings

    @cached_property
    def before(self) -> list[str]:
        """Any bracket or quotation mark that opens each spoken word."""
        return [parts[0] for parts in map(str.partition, self.punctuated, self.printed)]

    @cached_property
    def after(self) -> list[str]:
        """What follows each spoken word: punctuation, and a space or the line's end."""
        return [parts[2] for parts in map(str.partition, self.punctuated, self.printed)]

    @cached_property
    def speeches(self) -> list[int]:
        """The speech in which each word stands."""
        return list(self.text.word_speeches.tolist())

    @cached_property
    def speakers(self) -> dict[int, str]:
        """Who speaks each speech. One with no prefix goes on with its scene's last speaker."""
        speakers = {}
        for _, start, stop in self.text.scenes:
            last = ""
            for line in map(
                self.text.lines.__getitem__, dict.fromkeys(self.text.spoken.line[start:stop])
            ):
                speakers[line.speech] = last = line.speaker or last
        return speakers

    def speaks(self, prefix: int) -> bool:
        """Whether any words are spoken after a prefix, in its speech."""
        place, line = self.pieces.words_before[prefix], self.text.lines[self.pieces.lines[prefix]]
        return self.speeches[place : place + 1] == [line.speech]

    def speaker(self, word: int) -> str:
        return self.speakers[self.speeches[word]]

    @cached_property
    def prefixes(self) -> dict[int, int]:
        """The piece that is each speech's prefix."""
        lines = self.text.lines
        return {lines[self.pieces.lines[p]].speech: p for p in self.pieces_of(Kind.PREFIX)}

    @cached_property
    def pauses(self) -> list[int]:
        """The break before each word and at the end: 1 for a comma, 2 for a line or a stop."""
        pauses, speeches = [SPEECH], self.speeches
        for place, after in enumerate(self.after, 1):
            ends = after[-1:] == "\n" and speeches[place : place + 1] != speeches[place - 1 : place]
            pauses.append(SPEECH if ends else _pause(after))
        return pauses

    @cached_property
    def uses(self) -> Counter[str]:
        """How often each regular word is spoken."""
        return Counter(self.regular)

    def stop_at(self, place: int) -> str:
        """The stop before a word: a comma for any light one, a full stop for the rest, or none."""
        if self.pauses[place] == SPEECH:
            return "."
        marks = self.after[place - 1].strip()
        return marks and ("," if set(".?!").isdisjoint(marks) else ".")

    @cached_property
    def names(self) -> set[str]:
        """The regular words that always have a capital, even in the middle of a sentence."""
        words = set(zip(self.printed, self.regular, self.pauses, strict=False))
        names = {regular for printed, regular, pause in words if pause < 2 and printed[0].isupper()}
        return names - {regular for printed, regular, _ in words if printed[0].islower()}

    @cached_property
    def modern(self) -> bool:
        forms = Counter(zip(self.printed, self.regular, strict=True))
        regular = sum(uses for (printed, word), uses in forms.items() if fold(printed) == word)
        return regular >= MODERN_SHARE * len(self)

    @cached_property
    def is_damaged(self) -> bool:
        return bool(self.unprinted) or is_damaged("".join(self.printed))

    def is_damaged_at(self, start: int, stop: int) -> bool:
        """Whether anything is lost among some words, or next to them."""
        return is_damaged("".join(self.printed[start:stop])) or bool(self.unprinted_at(start, stop))

    def unprinted_at(self, start: int, stop: int) -> list[PlacedLacuna]:
        """Those of the `unprinted` lacunae that lie among some words, or next to them."""
        first = bisect_left(self.unprinted, start, key=attrgetter("word"))
        return self.unprinted[first : bisect_right(self.unprinted, stop, key=attrgetter("word"))]

    @cached_property
    def unprinted(self) -> list[PlacedLacuna]:
        """The lacunae for which no sign stands in the text: lost lines, pages and unknown spans."""
        lost = (placed for placed in self.text.lacunae if not placed.lacuna.restored)
        return [placed for placed in lost if placed.lacuna.unit not in ("letters", "words")]

    def pieces_of(self, kind: Kind) -> list[int]:
        """The pieces that are directions, or prefixes."""
        return [piece for piece in self._unspoken if self.pieces.kinds[piece] is kind]

    @cached_property
    def _unspoken(self) -> list[int]:
        is_spoken = map(SPOKEN.__contains__, self.pieces.kinds)
        return list(compress(count(), map(not_, is_spoken)))

    def near(self, kind: Kind, place: int, reach: int) -> list[int]:
        """The directions, or prefixes, that stand within so many words of a place."""
        before, kinds = self.pieces.words_before, self.pieces.kinds
        first = bisect_left(before, place - reach)
        last = bisect_right(before, place + reach, hi=len(kinds))
        return [piece for piece in range(first, last) if kinds[piece] is kind]

    def wording(self, *directions: int) -> str:
        """The regular words of some directions."""
        return " ".join(regular for piece in directions for _, regular in self.forms(piece))

    def forms(self, piece: int) -> list[tuple[str, str]]:
        """The words of a direction, each printed and regular."""
        tokens, line = self.text.tokens, self.pieces.lines[piece]
        words = slice(bisect_left(tokens.line, line), bisect_right(tokens.line, line))
        return list(zip(tokens.printed[words], tokens.regular[words], strict=True))

    def quoted(self, start: int, stop: int) -> str:
        """Some spoken words as printed, without the punctuation before and after them."""
        if stop - start < 2:
            return "".join(self.printed[start:stop])
        whole = "".join(self.punctuated[start:stop]).replace("\n", " ")
        return whole[len(self.before[start]) : len(whole) - len(self.after[stop - 1])]


@lru_cache(maxsize=1 << 14)
def typed(printed: str) -> str:
    """Text without the choices that a transcriber makes: long s, curly quotes and the like."""
    return printed.translate(_TYPOGRAPHY)


@lru_cache(maxsize=4096)
def _pause(after: str) -> int:
    stops = bool(after.strip()) + bool(set(after) & set(".?!"))
    return min(stops + 2 * after.endswith("\n"), SPEECH - 1)
