"""The spoken text of an edition, a line per line."""

from dataclasses import dataclass
from itertools import pairwise

from playhand.tasks.corpora import Spelling, check_spelling
from playhand.tasks.reading import Reading, reading
from playhand.tasks.result import Result, provenance
from playhand.tasks.subject import TextName, open_subject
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


def text(
    name: TextName,
    *,
    part: str | None = None,
    spelling: Spelling = "printed",
    explain: bool = False,
) -> SpokenText | Reading:
    """The dialogue of a file or catalogue play, as printed or in regular spelling."""
    check_spelling(spelling)
    subject = open_subject(name)
    whole, passage = subject.source.text, subject.source.part(part)
    if explain:
        return reading(subject, passage, {"text": str(name), "part": part, "explain": True})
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
    settings = {"text": str(name), "part": part, "spelling": spelling}
    return SpokenText(
        whole.title,
        lines,
        one_sided,
        notes=subject.notes,
        provenance=provenance(settings, subject.hashes),
    )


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
