from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from playhand.report.page import Page, Screen, Table, chance, odds, printable
from playhand.tasks.annotate import Annotation, Mark
from playhand.tasks.findings import Finding
from playhand.texts import Kind

KINDS = {
    "telling": "telling words",
    "marker": "markers",
    "feminine": "feminine endings",
    "parallel": "rare parallels",
}


class Piece(NamedTuple):
    text: str
    after: str
    word: int | None
    marks: list[Mark]


class Line(NamedTuple):
    ref: str
    kind: Kind
    pieces: list[Piece]
    margin: list[str]


def page(result: Annotation) -> Page:
    def body(page: Page) -> str:
        from playhand.report.templating import filled

        counts = Counter(mark.kind for mark in result.marks)
        keys = [(kind, name, counts[kind]) for kind, name in KINDS.items() if counts[kind]]
        return filled("marked.html", page=page, result=result, lines=_lines(result), keys=keys)

    def listing(_: Screen) -> str:
        return printable(
            "".join(f"\n{own.ref:10} {own.text}: {own.note}" for own in result.marks) + "\n"
        )

    (unit,) = result.units
    rows = [[name, chance(p)] for name, p in unit.probabilities.items() if p >= 0.005]
    caption = "These assume that one of the candidates wrote the whole passage."
    marks = [[own.ref, own.text, own.note] for own in result.marks]
    return Page(
        f"{result.title}, {unit.ref}",
        map(vars, result.marks),
        [verdict(unit)],
        [Table("Probabilities", ["Candidate", ">Prob."], rows * unit.outcome.points, caption)],
        folded=[Table("Every mark", ["Line", "Words", "Note"], marks)],
        listing=listing,
        body=body,
        assets=("marked.css",),
    )


def verdict(unit: Finding) -> str:
    words, sure = f"these {unit.words:,} words", chance(unit.probabilities[unit.best])
    if not unit.outcome.points:
        return f"Nobody is named for {words}: {unit.outcome}."
    said = (
        f"{unit.author} is named for {words}, with a probability of {sure}."
        if unit.author
        else f"Nobody is named for {words}. {unit.best} is nearest ({sure}), but not by enough."
    )
    right = f" The nearest candidate is right {odds(unit.accuracy)} on passages this long."
    return said + right * (unit.accuracy is not None)


def _lines(result: Annotation) -> Iterator[Line]:
    """The passage as printed, with the prefixes and directions that belong to it."""
    witness, marked = result.witness, defaultdict(list)
    for mark in result.marks:
        for word in range(mark.start, mark.stop):
            marked[word].append(mark)
    pieces, spoken = witness.pieces, set(witness.pieces.of_word)
    inside = {word for span in result.passage.spans for word in range(*span)}
    refs, places = [*witness.text.refs, ""], enumerate(pieces.words_before[:-1])
    shown = (at for at, word in places if word - (witness.piece_refs[at] != refs[word]) in inside)
    for _, (first, *others) in groupby(shown, pieces.lines.__getitem__):
        if first not in spoken:
            yield Line("", pieces.kinds[first], [Piece(pieces.texts[first], "", None, [])], [])
            continue
        words = [pieces.words_before[at] for at in (first, *others)]
        notes = [
            m.note for at in words for m in marked[at] if (m.kind, m.start) == ("parallel", at)
        ]
        own = [
            Piece(witness.before[at] + witness.printed[at], witness.after[at], at, marked[at])
            for at in words
        ]
        yield Line(witness.text.refs[words[0]], pieces.kinds[first], own, notes)
