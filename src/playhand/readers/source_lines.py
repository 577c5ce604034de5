"""The lines of a plain file, less what numbers them: line and page numbers, and running heads."""

import re
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from playhand.readers.styles import HEADING, ITALIC, NAME_END

_MARKS = re.compile(f"[{ITALIC}{HEADING}{NAME_END}]")
_LABEL = re.compile(r"(?:(?:F?TLN|QLN) ?(\d{1,6})|\d+(?:\.\d+)+)\s*")
_LEADING = re.compile(r"(\d{1,6})[.:)]?(\t|\s\s|\s)\s*")
_TRAILING = re.compile(r"(\t|\s\s|\s)\(?(\d{1,6})\)?$")
_PAGE = re.compile(
    r"(?i)[\[{<](?:pg|page|p)\.? ?(\d{1,4}|[ivxlc]{1,7})[\]}>]|^page (\d{1,4})(?: of \d+)?$"
)
_SCENE_ALONE = re.compile(r"\[?([1-5])\.([1-9]\d?)\]?\.?")
_COUNTED = re.compile(r"(?i)\b(?:act|scene|sc|sc[ao]?ena|chapter|sonnet|canto|book|part|song)\W*$")
_SMALL_WORDS = frozenset("a an and at for in is of on or the to with".split())
_new = tuple.__new__
"""Makes a NamedTuple in half the time."""
LONGEST_STEP = 10
"""Editions number every line, or every fifth or tenth."""


class SourceLine(NamedTuple):
    """A line of a file that has letters in it."""

    text: str
    indent: int = 0
    spaced: bool = True
    """Whether a blank line comes before it."""
    name_end: int = 0
    """Where its first words end, if they are set as a speaker's name is."""
    italic: bool = False
    heading: bool = False
    page: str = ""
    """The number of a page that starts here."""
    through_line: int | None = None


def source_lines(text: str) -> tuple[list[SourceLine], list[str]]:
    """The lines that have letters, and the running heads that stood among them."""
    raw = text.splitlines()
    styled = any(mark in text for mark in (ITALIC, HEADING, NAME_END))
    numbered = {at: _MARKS.sub("", raw[at]).strip() for at in _with_digits(raw)}
    heads = _running_heads(raw, numbered)
    cuts = _line_numbers({at: line for at, line in numbered.items() if at not in heads}, len(raw))
    scenes = _bare_scenes(numbered)
    rows, spaced, page = [], True, ""
    for at, line in enumerate(raw):
        if at in heads:
            page = heads[at] or page
        elif styled or at in numbered:
            row = SourceLine(scenes[at]) if at in scenes else _row(line, spaced, cuts.get(at))
            page = row.page or page
            if any(map(str.isalpha, row.text)):
                rows.append(row._replace(page=page) if page else row)
                spaced, page = False, ""
            else:
                spaced = True
        elif (words := line.strip())[:1].isalpha() or any(map(str.isalpha, words)):
            indent = _indent(line) if line[0].isspace() else 0
            rows.append(_new(SourceLine, (words, indent, spaced, 0, False, False, page, None)))
            spaced, page = False, ""
        else:
            spaced = True
    return rows, [_MARKS.sub("", raw[at]) for at in heads]


def _with_digits(lines: list[str]) -> list[int]:
    """The lines that have a digit."""
    signs = np.frombuffer("\n".join(lines).encode(), np.uint8)
    digits = np.flatnonzero(signs - ord("0") < 10)
    return list(dict.fromkeys(np.flatnonzero(signs == ord("\n")).searchsorted(digits).tolist()))


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))


def _row(line: str, spaced: bool, cut: tuple[int, int] | None) -> SourceLine:
    """A line less its marks, its page's number, and `cut` characters from either end."""
    start, end = cut or (0, 0)
    bare = line.replace(ITALIC, "").replace(HEADING, "").strip()
    name_end = max(bare.find(NAME_END) - start, 0)
    bare = bare.replace(NAME_END, "").strip()
    label = _LABEL.match(bare)
    through_line = int(label[1]) if label and label[1] else None
    words, page = bare[start : len(bare) - end].rstrip(), ""
    if turn := _PAGE.search(words):
        kept = (words[: turn.start()] + words[turn.end() :]).strip()
        name_end -= len(words) - len(kept) if turn.end() <= name_end else 0
        words, page = kept, turn[1] or turn[2]
    indent = 0 if start else _indent(line)
    styles = ITALIC in line, HEADING in line
    return SourceLine(words, indent, spaced, min(name_end, len(words)), *styles, page, through_line)


def _line_numbers(lines: dict[int, str], total: int) -> dict[int, tuple[int, int]]:
    """How many characters number each line at its start and end. Other numerals are words."""
    leading = {at: match for at, line in lines.items() if (match := _LEADING.match(line))}
    trailing = {at: match for at, line in lines.items() if (match := _TRAILING.search(line[-20:]))}
    rising = _in_series({at: int(match[1]) for at, match in leading.items()})
    rising_ends = _in_series({at: int(match[2]) for at, match in trailing.items()})
    every_line = 3 * len(leading) > total
    cuts = {}
    for at, line in lines.items():
        start = end = 0
        if label := _LABEL.match(line):
            start = label.end()
        elif first := leading.get(at):
            number = int(first[1])  # A small one may be a speaker's, as in 1 Citizen.
            counts = at in rising and (number > 9 or every_line or rising[at] == 5)
            start = first.end() if counts or first[2] != " " else 0
        if (last := trailing.get(at)) and not _COUNTED.search(
            before := line[: -len(last[0])][-20:]
        ):
            number = int(last[2])
            counts = at in rising_ends and (
                number > 9 or rising_ends[at] == 5 or 3 * len(trailing) > total
            )
            fifth = number % 5 == 0 and not before[-1:].isalnum()
            end = len(last[0]) if counts or fifth or last[1] != " " else 0
        cuts[at] = start, end
    return cuts


def _in_series(numbers: dict[int, int]) -> dict[int, int]:
    """The lines whose number is a small step from the last or the next, each with that step."""
    steps: dict[int, int] = {}
    for (before, low), (after, high) in pairwise(numbers.items()):
        if 0 < high - low <= LONGEST_STEP:
            steps[before] = steps[after] = high - low
    return steps


def _bare_scenes(lines: dict[int, str]) -> dict[int, str]:
    """Headings such as 2.1, written out. They must rise by one scene or one act at a time."""
    found = {at: match for at, line in lines.items() if (match := _SCENE_ALONE.fullmatch(line))}
    places = [(int(match[1]), int(match[2])) for match in found.values()]
    if not all(b in ((a[0], a[1] + 1), (a[0] + 1, 1)) for a, b in pairwise(places)):
        return {}
    return {at: f"ACT {match[1]} SCENE {match[2]}" for at, match in found.items()}


def _running_heads(raw: list[str], numbered: dict[int, str]) -> dict[int, str]:
    """The lines that recur as titles with rising page numbers, each with its page's number."""
    found: dict[str, dict[int, int]] = defaultdict(dict)
    for at, line in numbered.items():
        if len(line) > 100:
            continue
        if alone := re.fullmatch(r"\W*(\d{1,4})\W*", line):
            around = (range(at - 1, max(at - 4, -1), -1), range(at + 1, min(at + 4, len(raw))))
            for side in around:
                if (near := next((n for n in side if raw[n].strip()), None)) is not None:
                    found[title_words(raw[near])].setdefault(near, int(alone[1]))
        elif first := re.match(r"(\d{1,4})\s", line):
            found[title_words(line)][at] = int(first[1])
        elif (last := re.search(r"\s(\d{1,4})$", line)) and not _COUNTED.search(
            line[: last.start()]
        ):
            found[title_words(line)][at] = int(last[1])
    titles = {title: pages for title, pages in found.items() if title and _are_pages(pages)}
    if not titles or 3 * len(numbered) > len(raw):
        titles = {title: pages for title, pages in titles.items() if _are_close(pages)}
    uses: dict[str, int] = defaultdict(int)
    for line in raw if titles else ():
        uses[title_words(line)] += 1
    return {
        at: str(page)
        for title, pages in titles.items()
        if 2 * len(pages) > uses[title]  # A speaker's name is only now and then beside a number.
        for at, page in pages.items()
    }


def title_words(line: str) -> str:
    """A line's words, if there are several and they are capitalised as a title's are."""
    words = re.findall(r"[^\W\d_][\w'’]*", line[:120])
    words = [word for word in words if not re.fullmatch("[IVXivx]+", word)]
    titled = all(word[0].isupper() or word in _SMALL_WORDS for word in words)
    staged = bool(words) and words[0].lower() in ("enter", "exit", "exeunt", "scene")
    return " ".join(words) if titled and len(words) > 1 and not staged else ""


def _are_pages(pages: dict[int, int]) -> bool:
    steps = [b - a for a, b in pairwise(pages.values())]
    rising = sum(0 < step <= LONGEST_STEP for step in steps)
    return len(steps) > 1 and rising >= 0.7 * len(steps) and max(pages.values()) > 4


def _are_close(pages: dict[int, int]) -> bool:
    """Whether the numbers rise far slower than the lines, as a numbered speaker's name's do not."""
    lines, numbers = list(pages), list(pages.values())
    return lines[-1] - lines[0] > 4 * (numbers[-1] - numbers[0])
