"""Count the edits that turn one reading into another, and show them."""

import os
import re
import unicodedata
from dataclasses import dataclass
from typing import Annotated, Literal

from playhand.collation.edits import MOST_SHOWN, SHORTEST_MOVE, EditDistance, PlacedEdit, distances
from playhand.commands.shared.declaration import Option, command
from playhand.core.errors import RequestError
from playhand.core.inputs import TextName
from playhand.core.storage import confined_to
from playhand.corpus.corpus import CATALOGUE
from playhand.report.page import Page, Table, in_words
from playhand.report.result import Result, provenance

LONGEST_SHOWN = 1500
"""Characters. The edits to longer readings are left to JSON."""
NAMES = {"keystrokes": "Keystrokes", "levenshtein": "Levenshtein", "moves": "With moves"}
COUNTED = {
    "keystrokes": "deletions and insertions",
    "levenshtein": "those, and replacements",
    "moves": "deletions, insertions, and 1 for each moved block",
}
_SAID = {
    "keystrokes": "in deletions and insertions",
    "levenshtein": "if a replacement counts as one",
    "moves": "if a moved block does",
}
_NAMES_A_TEXT = re.compile(r"[^@]+@[\w-]+|\S+\.(?:xml|txt|tei)")


@dataclass(frozen=True)
class Distance(Result):
    citation = "Edit distances were computed"

    a: str
    b: str
    by: str
    distances: list[EditDistance]
    edits: list[PlacedEdit]

    def page(self) -> Page:
        loose = (
            "Ignoring case and spaces"
            if self.by == "character"
            else "Ignoring case and punctuation"
        )
        figures = {(m.measure, m.as_typed): m.distance for m in self.distances}
        rows = [
            [
                name,
                COUNTED[key],
                *("–" if (n := figures[key, t]) is None else f"{n:,}" for t in (False, True)),
            ]
            for key, name in NAMES.items()
        ]
        short = len(self.a) + len(self.b) <= 2 * LONGEST_SHOWN
        scripts = [
            [name, _marked(self.a, [e for e in self.edits if e.measure == key and not e.as_typed])]
            for key, name in NAMES.items()
            if short
        ]
        counts = [
            f"{figures[key, False]:,} {_SAID[key]}"
            for key in NAMES
            if figures[key, False] is not None
        ]
        finding = f"{loose}, and counting by {self.by}, the distance is {in_words(counts)}."
        is_quoted = short and not self.provenance.hashes
        return Page(
            title=f"Edit distance, by {self.by}",
            records=[vars(measure) for measure in self.distances],
            lead=[finding, f"From: {self.a}", f"To:   {self.b}"] if short else [finding],
            subject=f"“{self.a}” and “{self.b}”" if is_quoted else "",
            tables=[
                Table(
                    "Distances",
                    ["Measure", "Counts", f">{loose}", ">As typed"],
                    rows,
                    "The first two are the least possible. A cheaper way with moves may exist.",
                ),
                Table(
                    f"The edits, {loose.lower()}",
                    ["Measure", "Edits"],
                    scripts,
                    "[-deleted-] {+inserted+} <moved>",
                ),
            ],
        )


@command(
    "Edit distance",
    ("Editions", 4),
    {"A son, sir": "first=But I have, sir, a son&second=But I have a son, sir&by=word"},
)
def distance(
    first: Annotated[
        TextName,
        Option(
            "Some words in quotation marks, a file, or an edition such as lear@q1.",
            "One reading",
            "",
        ),
    ],
    second: Annotated[TextName, Option("The same.", "Another", "")],
    *,
    by: Annotated[
        Literal["character", "word"], Option("What one edit adds, removes or changes.", "Count by")
    ] = "character",
) -> Distance:
    """The edits that turn one reading into another.

    Example: playhand distance "I have, sir, a son" "I have a son, sir" --by word
    """
    if by not in SHORTEST_MOVE:
        raise RequestError(f"Cannot count by {by!r}. Choose character or word.")
    hashes: dict[str, str] = {}
    a, b = (unicodedata.normalize("NFC", _wording(given, hashes)) for given in (first, second))
    measures, edits = distances(a, b, by)
    notes = [f"The spoken lines of {name} are compared, as printed." for name in hashes]
    if any(measure.distance is None for measure in measures):
        notes.append(
            f"Edits and moves are found for up to {MOST_SHOWN:,} {by}s. "
            "For whole plays, count by word or use `playhand compare`."
        )
    return Distance(a, b, by, measures, edits, notes=notes, provenance=provenance(hashes))


def _wording(given: TextName, hashes: dict[str, str]) -> str:
    """The words themselves, unless they are plainly the name of a file or of an edition."""
    if confined_to.get() and isinstance(given, str) and "@" not in given:
        return given
    is_file = not isinstance(given, str) or (not given.isalpha() and os.path.isfile(given))  # noqa: PTH113
    if not is_file and given != "-" and not _NAMES_A_TEXT.fullmatch(str(given)):
        return str(given)

    from playhand.attribution.subject import open_subject

    subject = open_subject(given, CATALOGUE)
    text = subject.source.text
    hashes |= subject.hashes
    return " ".join(text.lines[line].printed for line in dict.fromkeys(text.spoken.line))


def _marked(text: str, edits: list[PlacedEdit]) -> str:
    parts, end = [], 0
    for edit in edits:
        parts.append(text[end : edit.a_start])
        if edit.action == "move":
            parts.append(f"<{edit.a_text}>")
        else:
            parts += [edit.a_text and f"[-{edit.a_text}-]", edit.b_text and f"{{+{edit.b_text}+}}"]
        end = edit.a_stop
    return "".join([*parts, text[end:]])
