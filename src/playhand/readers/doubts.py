"""The signs that a file may have been misread, as sentences for whoever gave it."""

import re
from operator import attrgetter

import numpy as np

from playhand.readers.draft import Draft
from playhand.readers.stage import ENTRANCE
from playhand.texts import Text

MOST_GUESSED = 0.2
"""The share of a file that may be set aside without its markup's authority."""
FEWEST_SPOKEN = 0.25
"""The share of a file that must be spoken. In a masque it may be under a third."""
FEWEST_MISSED = 50
"""Words. Fewer are a title or a few headings."""
LONGEST_SPEECH = 3000
"""Words. The longest in the catalogue's plays has about half as many."""

_MAY_ENTER = re.compile(r"\n([\[(E].*)")


def warnings_for(text: Text, draft: Draft) -> tuple[str, ...]:
    doubts = [_set_aside(text, draft), _speakers(text, draft), _repairs(draft)]
    name = f'"{text.title}"' if " " in text.title else text.title
    check = f"Check it with `playhand text {name} --explain`."
    return tuple(f"{doubt} {check}" for doubt in doubts if doubt)


def _set_aside(text: Text, draft: Draft) -> str:
    ignored = sum(words for words, _ in draft.ignored) - draft.licence
    total = len(text.tokens) + ignored
    if draft.guessed >= max(MOST_GUESSED * total, FEWEST_MISSED):
        return (
            f"Of about {total:,} words in {text.title}, {ignored:,} ({ignored / total:.0%}) "
            "were set aside as no part of the work, such as an introduction, notes or a glossary."
        )
    if len(text) < FEWEST_SPOKEN * total and total - len(text) >= 4 * FEWEST_MISSED:
        return (
            f"Of about {total:,} words in {text.title}, only {len(text):,} "
            f"({len(text) / total:.0%}) were read as spoken. The rest were taken for directions, "
            "speakers' names or other matter."
        )
    return ""


def _speakers(text: Text, draft: Draft) -> str:
    if not any(map(attrgetter("speaker"), text.lines)):
        acts = sum(mark.kind == "act" for mark in draft.marks)
        likely = _MAY_ENTER.findall("\n".join(["", *map(attrgetter("printed"), text.lines)]))
        entrances = sum(bool(ENTRANCE.match(line.lstrip("[("))) for line in likely)
        if acts or entrances > max(2, len(text.lines) // 500):
            return (
                f"{text.title} looks like a play, but no speakers were found in it. "
                f"Any names and directions among its {len(text):,} words count as spoken."
            )
    elif text.form in ("plain text", "web page", "Word"):
        longest = int(np.bincount(text.word_speeches).max())
        if longest > LONGEST_SPEECH:
            return (
                f"One speech in {text.title} runs to {longest:,} words, so it may hold notes "
                "or other matter, or speakers that were not found."
            )
    return ""


def _repairs(draft: Draft) -> str:
    if not draft.repaired:
        return ""
    return (
        f"The text has f for long s, as a scan does. That was repaired in {draft.repaired:,} "
        "words, but other faults of the scan remain and make any result less sure."
    )
