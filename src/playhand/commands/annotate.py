"""Judge a passage as a whole, and show it with the evidence marked."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated, NamedTuple

from playhand.attribution.calibration.judging import Finding, Judge
from playhand.attribution.candidates import choose_field
from playhand.attribution.marks import Mark, MarkedSpan, habits_in, long_parallels, telling_words
from playhand.attribution.methods.registry import find_method
from playhand.attribution.studies.parallels import Parallel
from playhand.attribution.subject import open_subject
from playhand.attribution.units import check_legible
from playhand.collation.witness import Witness
from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.options import (
    Candidates,
    CorpusName,
    CorpusSpelling,
    MethodName,
    Near,
    Part,
    TextArgument,
    open_corpus,
)
from playhand.core.errors import RequestError
from playhand.features.terms import reference_hash
from playhand.report.page import Page, Screen, Table, chance, printable
from playhand.report.places import Linked, Place, parallel_places
from playhand.report.result import Result, provenance, unwritten
from playhand.report.templating import filled
from playhand.report.verdicts import prior_caption, verdict
from playhand.texts import Kind, Passage
from playhand.texts.references import line_ranges

MOST_WORDS = 50_000
KINDS = {
    "telling": "telling words",
    "marker": "markers",
    "feminine": "feminine endings",
    "parallel": "rare parallels",
}


class MarkedWord(NamedTuple):
    text: str
    after: str
    word: int | None
    marks: list[Mark]


class MarkedLine(NamedTuple):
    ref: str
    kind: Kind
    pieces: list[MarkedWord]
    margin: list[str]


@dataclass(frozen=True)
class Annotation(Result):
    citation = "Authorship was tested"

    title: str
    units: list[Finding]
    marks: list[Mark]
    held_out: list[str]
    prior: float | None
    witness: Witness = unwritten()
    passage: Passage = unwritten()

    def page(self) -> Page:
        def body(page: Page) -> str:
            counts = Counter(mark.kind for mark in self.marks)
            keys = [(kind, name, counts[kind]) for kind, name in KINDS.items() if counts[kind]]
            return filled("marked.html", page=page, result=self, lines=_lines(self), keys=keys)

        def listing(_: Screen) -> str:
            return printable("".join(f"\n{m.ref:10} {m.text}: {m.note}" for m in self.marks) + "\n")

        (unit,) = self.units
        chances = {name: unit.chance_of(name) for name in unit.probabilities}
        ranked = sorted(
            [*chances.items(), ("Someone else", unit.someone_else)], key=lambda x: -x[1]
        )
        rows = [[name, chance(p)] for name, p in ranked if p >= 0.005]
        caption = f"The passage is judged by itself, as one author's. {prior_caption(self.prior)}"
        marks = [
            [Linked(mark.ref, Place.of_words(mark.start, mark.stop)), mark.text, mark.note]
            for mark in self.marks
        ]
        by_words = unit.ref.startswith("words")
        part = line_ranges(self.passage, self.witness.text.refs) if by_words else unit.ref
        title = self.title if part == "whole" else f"{self.title}, {part}"
        return Page(
            title,
            map(vars, self.marks),
            [verdict(unit)],
            [
                Table(
                    "Probabilities",
                    ["Candidate", ">Prob."],
                    rows if unit.outcome.weighed else [],
                    caption,
                )
            ],
            folded=[Table("Every mark", ["Line", "Words", "Note"], marks)],
            subject=title,
            finding=verdict(unit),
            listing=listing,
            body=body,
            assets=("marked.css",),
        )


@command(
    "Read a passage",
    ("Authorship", 2),
    {"Katherine and the cardinals": "text=Henry VIII&part=3.1"},
    texts=["The play"],
    needs=1,
)
def annotate(
    text: TextArgument,
    *,
    part: Part = None,
    candidates: Candidates = None,
    date: Near = None,
    method: MethodName = "verdict",
    parallels: Annotated[
        bool,
        Option(
            "Mark rare parallels too, from the index.",
            "Mark rare parallels",
            "The first time, this downloads the plays and takes a minute.",
        ),
    ] = False,
    corpus: CorpusName = None,
    spelling: CorpusSpelling = "regular",
) -> Annotation:
    """A scene with its telling words, markers, feminine endings and rare parallels marked.

    Example: playhand annotate "Henry VIII" --part 3.1 -o scene.html
    """
    known, chosen = open_corpus(corpus, spelling), find_method(method)
    subject = open_subject(text, known)
    source, passage = subject.source, subject.source.part(part)
    if len(passage) > MOST_WORDS:
        raise RequestError(f"That is over {MOST_WORDS:,} words. Choose a part.")
    check_legible(source, source.whole)
    rivals = choose_field(subject, candidates, date)
    judge = Judge(chosen, rivals)
    (unit,) = judge.findings(source, [passage])
    found = list(telling_words(chosen, source, unit))
    found += habits_in(source.text) if known.regular else ()
    found += map(_parallel, long_parallels(subject, passage)) if parallels else ()
    witness, notes = Witness("", source.text), list(known.notes)
    marks = [
        Mark(kind, start, stop, note, source.text.refs[start], witness.quoted(start, stop))
        for kind, start, stop, note in found
        if passage.within("", start, stop)
    ]
    if passage.ref.startswith("words"):
        notes.append("If you chose this passage for how it reads, its probability is overstated.")
    return Annotation(
        source.title,
        [unit],
        sorted(marks, key=lambda mark: mark.start),
        [work.title for work in rivals.held_out],
        judge.someone_else,
        witness,
        passage,
        notes=[*notes, *rivals.notes, *subject.notes],
        provenance=provenance(
            subject.hashes, reference_hash(known), known.hashes, candidates=rivals.names
        ),
    )


def _parallel(found: Parallel) -> MarkedSpan:
    where = f"{found.work} {found.work_ref} ({found.author}, {found.date})"
    note = Linked(f"“{found.match.strip(' ,.;:?!')}” {where}", *parallel_places(found))
    return "parallel", found.start, found.stop, note


def _lines(result: Annotation) -> Iterator[MarkedLine]:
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
            yield MarkedLine(
                "", pieces.kinds[first], [MarkedWord(pieces.texts[first], "", None, [])], []
            )
            continue
        words = [pieces.words_before[at] for at in (first, *others)]
        notes = [
            m.note for at in words for m in marked[at] if (m.kind, m.start) == ("parallel", at)
        ]
        marked_words = [
            MarkedWord(witness.before[at] + witness.printed[at], witness.after[at], at, marked[at])
            for at in words
        ]
        yield MarkedLine(witness.text.refs[words[0]], pieces.kinds[first], marked_words, notes)
