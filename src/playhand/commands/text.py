"""Show the spoken text, a line per line."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Annotated

from playhand.attribution.subject import open_subject
from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.explanation import Explanation, explained
from playhand.commands.shared.options import (
    Part,
    Spelling,
    TextArgument,
    TextSpelling,
    check_spelling,
)
from playhand.corpus.corpus import CATALOGUE
from playhand.report.page import Page, Table, several
from playhand.report.places import Linked, Place
from playhand.report.result import Result, provenance
from playhand.texts import Text


@dataclass(frozen=True)
class SpokenLine:
    ref: str
    act: str
    scene: str
    speaker: str
    line: int
    text: str
    kind: str
    start: int
    stop: int


@dataclass(frozen=True)
class OneSided:
    """Words that the editors mark as being in only one early edition."""

    only_in: str
    ref: str
    start: int
    stop: int
    text: str


@dataclass(frozen=True)
class SpokenText(Result):
    title: str
    lines: list[SpokenLine]
    one_sided: list[OneSided]

    def page(self) -> Page:
        rows = [[_ref_cell(line), line.speaker, line.text] for line in self.lines]
        marked = [[words.only_in, _ref_cell(words), words.text] for words in self.one_sided]
        words = sum(line.stop - line.start for line in self.lines)
        return Page(
            title=self.with_part(self.title),
            records=[vars(line) for line in self.lines],
            lead=[f"It has {several(len(rows), 'spoken line')}, with {several(words, 'word')}."],
            tables=[
                Table("The spoken text", ["Line", "Speaker", "Text"], rows),
                Table("Marked as in one early edition only", ["Edition", "Line", "Words"], marked),
            ],
            plain="".join(f"{line.text}\n" for line in self.lines),
        )


@command(
    "How a file is read",
    ("Texts", 3),
    {"The first quarto of Lear": "text=King Lear@q1&explain=on"},
    texts=["The text"],
    needs=1,
)
def text(
    name: TextArgument,
    *,
    part: Part = None,
    spelling: TextSpelling = "printed",
    explain: Annotated[
        bool, Option("Show how the file was read.", "Explain what counted as dialogue", "")
    ] = False,
) -> SpokenText | Explanation:
    """The spoken text, and what was set aside.

    Example: playhand text lear@q1 --spelling regular
    """
    check_spelling(spelling)
    subject = open_subject(name, CATALOGUE)
    whole, passage = subject.source.text, subject.source.part(part)
    made = provenance(subject.hashes, text=str(name))
    if explain:
        return replace(explained(subject, passage), provenance=made)
    lines = [
        _line(whole, start, stop, spelling)
        for start, stop in pairwise(whole.line_starts)
        if passage.within("", start, stop)
    ]
    one_sided = [
        OneSided(marked.ref, whole.refs[a], a, b, " ".join(whole.spoken.printed[a:b]))
        for marked in whole.one_sided
        for a, b in marked.spans
        if passage.within("", a, b)
    ]
    return SpokenText(whole.title, lines, one_sided, notes=subject.notes, provenance=made)


def _ref_cell(words: SpokenLine | OneSided) -> Linked:
    return Linked(words.ref, Place.of_words(words.start, words.stop))


def _line(whole: Text, start: int, stop: int, spelling: Spelling) -> SpokenLine:
    line, scene = whole.lines[whole.spoken.line[start]], whole.scene_at(start)
    return SpokenLine(
        ref=whole.refs[start],
        act=scene.act,
        scene=scene.name,
        speaker=line.speaker,
        line=whole.line_numbers[start],
        text=line.printed if spelling == "printed" else " ".join(whole.spoken.regular[start:stop]),
        kind=line.kind.value,
        start=start,
        stop=stop,
    )
