"""Telling a work from the matter around it: titles, introductions, casts, notes and glossaries."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from playhand.readers.headings import FRAMES, Opening
from playhand.readers.source_lines import SourceLine, title_words
from playhand.readers.stage import ENTRANCE, is_personal, unmarked

REACH = 80
"""Lines. A heading that has no speech so near is one that a note or a table of contents cites."""

_HEADS = {
    "cast": r"dram+atis person.*|persons?(?: rep.*| of .*| in the.*)?|interlocutors"
    r"|characters(?: (?:in|of) the.*)?|list of (?:characters|roles|parts)|cast(?: of characters)?"
    r"|(?:names of )?(?:all )?(?:the )?(?:actors|speakers)'?(?: names)?",
    "before": r"(?:\w+'?s? )?(?:introduction|preface|dedication|epistle dedicatory)(?: to .*)?"
    r"|(?:introductory|prefatory) notes?|(?:table of )?contents|argument(?: of the play)?|synopsis"
    r"|to the (?:reader|right hono).*|(?:a )?note on the text|commendatory verses",
    "after": r"(?:(?:textual|explanatory|critical|additional|editor's) )?(?:foot|end)? ?notes"
    r"(?: (?:to|on) .*)?|transcriber'?s?'? note.*|footnote|glossary|glossarial index|index|errata"
    r"|appendix(?: \w{1,4})?|commentary|variants|variant readings|bibliography|collation"
    r"|colophon|uncopyright",
    "end": r"finis\b.*|end|end of (?:the )?play",
}
_KINDS = "|".join(f"(?P<{kind}>{head})" for kind, head in _HEADS.items())
_HEAD = re.compile(rf"\W{{0,3}}(?:the )?(?:{_KINDS})\W*")
SHORT_HEAD = 25
"""Characters. A longer heading must be set off by a blank line, capitals or its style."""


def outside_the_work(
    rows: Sequence[SourceLine], openings: dict[int, list[Opening]], prefixes: dict[int, int]
) -> list[range]:
    """The stretches of lines that are no part of a play, poem or prose work."""
    set_off = [
        at
        for at, row in enumerate(rows)
        if row.heading or row.spaced or len(row.text) < SHORT_HEAD or row.text[:5].isupper()
    ]
    heads = {at: kind for at in set_off if (kind := _head(rows[at], rows[at - 1].text))}
    if not prefixes:
        return _around_book(rows, openings, heads)
    return _Play(rows, openings, prefixes, heads).stretches()


def _head(row: SourceLine, before: str) -> str:
    """The kind of matter that a line heads, if any."""
    text, size = row.text, len(row.text)
    set_off = row.heading or (row.spaced and size < 50) or text[:5].isupper()
    brief = size < SHORT_HEAD and not text.endswith((",", ";", "?", "!"))
    if size > 90 or not (set_off or brief) or text.lstrip("[(")[:1].islower():
        return ""
    match = _HEAD.fullmatch(unmarked(text).lower().replace("’", "'").replace("ſ", "s"))
    if not match:
        return ""
    last_word = text.endswith(".") and " " not in text
    ends_sentence = last_word and (before[-1].islower() or before[-1] == ",")
    running = ends_sentence or is_personal(text) or len(re.findall(r"\b[a-z]{4}", text)) > 2
    plain = row.heading or text[:5].isupper() or text[:4] == "Dram"
    return "" if running and not plain else match.lastgroup or ""


def _around_book(
    rows: Sequence[SourceLine], openings: dict[int, list[Opening]], heads: dict[int, str]
) -> list[range]:
    """With no speakers to go by, only what is before an early act 1 or after a late end."""
    early = max(len(rows) // 5, 60)
    cast = min((at for at, kind in heads.items() if kind == "cast" and at < early), default=-1)
    headed = [at for at in openings if at < early and not _in_contents(at, openings)]
    start = next((at for at in headed if at > cast and openings[at][0] == ("act", 1)), 0)
    start = next((at for at in headed if at < start and openings[at][0].kind in FRAMES), start)
    chapters = (at for at, row in enumerate(rows) if row.text.startswith(("CHAPTER", "Chapter")))
    last = max([len(rows) // 2, *chapters, *(at for at in openings if _is_epilogue(openings[at]))])
    ends = (
        at
        for at, kind in heads.items()
        if at >= last and (kind == "after" or (kind == "end" and at >= len(rows) * 9 // 10))
    )
    return [range(start), range(next(ends, len(rows)), len(rows))]


def _is_epilogue(opened: list[Opening]) -> bool:
    return opened[0].kind == "epilogue"


def _in_contents(at: int, openings: dict[int, list[Opening]]) -> bool:
    """Whether other headings of one kind crowd behind a heading."""
    crowd = [openings[near][-1].kind for near in range(at, at + 5) if near in openings]
    return len(crowd) >= 4 and max(crowd.count("act"), crowd.count("scene")) > 1


class _Play:
    """Matter runs from its heading, or from the top of the file, until the play goes on."""

    def __init__(
        self,
        rows: Sequence[SourceLine],
        openings: dict[int, list[Opening]],
        prefixes: dict[int, int],
        heads: dict[int, str],
    ) -> None:
        self.rows, self.openings, self.prefixes = rows, openings, prefixes
        names = {at: rows[at].text[:end].strip(" .:,") for at, end in prefixes.items()}
        uses = Counter(names.values())
        self.names, self.debuts = names, {names[at]: at for at in reversed(names)}
        self.heads = {at: kind for at, kind in heads.items() if uses[names.get(at, "")] < 6}
        usual = [at for at, name in names.items() if uses[name] > 2 and at not in self.heads]
        self.speeches = usual if len(usual) > 20 else [at for at in names if at not in self.heads]
        middle = self.speeches[len(self.speeches) // 2] if self.speeches else 0
        casts = [at for at, kind in self.heads.items() if kind == "cast" and at < middle]
        self.front = min(casts, default=0)
        """Before the cast, only what has a heading is spoken."""
        self.last_start = max(
            (at for at, opened in openings.items() if opened[0] == ("act", 1) and at < middle),
            default=0,
        )

    def stretches(self) -> list[range]:
        found, start, matter = [], 0, "title"
        for at in range(len(self.rows)):
            if at in self.heads:
                start = start if matter else at
                matter = self.heads[at]
            elif matter and self.goes_on(at, matter):
                if matter != "title" or self.is_title(at):
                    found.append(range(start, at))
                matter = ""
        return [*found, range(start, len(self.rows))] if matter not in ("", "title") else found

    def is_title(self, stop: int) -> bool:
        """Whether the first lines are a title, rather than the end of a speech that was cut."""
        opened = self.openings.get(stop, [Opening("")])[0]
        if opened.kind in (*FRAMES[:3], "act") or opened.number == 1 or stop < self.last_start:
            return opened == ("act", 1) or not is_personal(self.joined(0, stop))
        first = self.rows[:stop][:3]
        named = (
            row.heading or row.text.isupper() or row.text[:3].lower() == "by " for row in first
        )
        titled = any(named) or all(title_words(row.text) for row in first)
        return titled and stop < 20 and not is_personal(self.joined(0, stop))

    def goes_on(self, at: int, matter: str) -> bool:
        if opened := self.openings.get(at):
            if _in_contents(at, self.openings):
                return False
            if opened[0].kind in FRAMES:
                return self.is_frame(at, matter)
            return self.leads_to_speech(at) and (
                self.is_dense(at) or (matter != "after" and at >= self.front)
            )
        if at < self.front or (matter == "before" and at < self.last_start):
            return False
        if ENTRANCE.match(unmarked(self.rows[at].text).lstrip("[(")):
            begins = any(near in self.prefixes for near in range(at + 1, at + 9))
        elif at in self.prefixes:
            speech = self.speech(at)
            inline = self.prefixes[at] < len(self.rows[at].text)
            running = inline and len(speech.split()) > 12 and not re.search("[A-Z]{3}", speech)
            unlisted = matter == "title" and (running or at >= self.last_start)
            begins = unlisted or is_personal(speech)
        else:
            return False
        if matter in ("title", "cast") or not begins:
            return begins
        return self.is_dense(at) and (matter == "before" or self.is_resumed(at))

    def is_resumed(self, at: int) -> bool:
        """Whether the next to speak have spoken before, as the words of a glossary have not."""
        first = bisect_left(self.speeches, at)
        names = {self.names[near] for near in self.speeches[first : first + 10]}
        lasting = self.is_dense(at, 4 * REACH)  # A note may quote a page of dialogue.
        return lasting and sum(self.debuts[name] < at for name in names) > 1

    def is_frame(self, at: int, matter: str) -> bool:
        """Whether a heading such as Prologue has a speech under it, and is not in a list."""
        following = range(at + 1, min(at + 9, len(self.rows)))
        stop = next((near for near in following if near in self.heads), following.stop)
        texts = [self.rows[near].text for near in range(at + 1, stop)]
        running = sum(
            len(text.split()) > 4 and not re.search(r"\b[A-Z]{3}|^Scene", text) for text in texts
        )
        if matter == "after" and not _is_epilogue(self.openings[at]):
            return self.is_dense(at)
        entered = any(ENTRANCE.match(unmarked(text).lstrip("[(")) for text in texts[:1])
        listed = matter == "cast" and not self.rows[at].spaced and not entered
        spoken = is_personal(" ".join(texts)) and self.leads_to_speech(at)
        return (
            entered
            or (not listed and (2 * running > len(texts) or spoken))
            or (listed and running == len(texts) > 3)
        )

    def leads_to_speech(self, at: int) -> bool:
        """Whether a speech comes after a heading, before anything that would start afresh."""
        seen = {kind for kind, _ in self.openings[at]}
        for near in range(at + 1, min(at + REACH, len(self.rows))):
            if near in self.heads:
                return self.heads[near] == "before" and at > self.front and "scene" not in seen
            if opened := self.openings.get(near):
                if opened[0].kind in seen or (opened[0].kind == "act" and "scene" in seen):
                    return near > at + 12
                seen |= {kind for kind, _ in opened}
            elif near in self.prefixes and (at > self.front or is_personal(self.speech(near))):
                return True
        return self.openings[at][0] == ("act", 1) and at >= self.last_start

    def is_dense(self, at: int, reach: int = REACH) -> bool:
        """Whether the play's usual speakers follow as thickly as in dialogue."""
        first, stop = bisect_left(self.speeches, at), min(at + reach, len(self.rows))
        return bisect_left(self.speeches, stop) - first >= max(3, (stop - at) // 15)

    def speech(self, at: int) -> str:
        """The first few lines that are spoken under a prefix."""
        stop = at + 1
        while stop < min(at + 6, len(self.rows)) and not (
            stop in self.prefixes or stop in self.openings or stop in self.heads
        ):
            stop += 1
        return self.joined(at, stop)[self.prefixes[at] :]

    def joined(self, start: int, stop: int) -> str:
        return " ".join(row.text for row in self.rows[start:stop])
