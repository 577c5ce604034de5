"""Say whether two texts, or two parts, have one author."""

from dataclasses import dataclass
from typing import Annotated

from playhand.attribution.calibration.judging import Judge
from playhand.attribution.candidates import choose_field
from playhand.attribution.methods.verdict import Verdict
from playhand.attribution.pairs import LENGTHS
from playhand.attribution.same_hand import TELLING, ErrorRates, Likeness, verify
from playhand.attribution.subject import Subject, open_subject
from playhand.attribution.units import check_legible
from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.options import CorpusName, CorpusSpelling, TextArgument, open_corpus
from playhand.core.errors import RequestError
from playhand.corpus.copies import STRIDE, Hashes, copies, phrase_hashes, word_hashes
from playhand.features.terms import reference_hash
from playhand.report import figures
from playhand.report.page import Drawing, Page, Table, percent
from playhand.report.places import Linked, Place
from playhand.report.result import Result, provenance
from playhand.texts import Passage


@dataclass(frozen=True)
class SameHand(Result):
    citation = "Common authorship was tested by a likelihood ratio, calibrated on held-out pairs"

    titles: list[str]
    words: list[int]
    likelihood_ratio: float
    outcome: Likeness
    compared_at: int
    errors: list[ErrorRates]
    held_out: list[str]

    def page(self) -> Page:
        ratio = self.likelihood_ratio
        likelier = "one author as from two" if ratio >= 1 else "two authors as from one"
        times = float(f"{max(ratio, 1 / ratio):.2g}")
        lead = (
            f"{self.outcome.capitalize()}. This likeness is {times:,g} "
            f"times as likely from {likelier}. Under {TELLING} decides nothing."
        )
        rows = [
            [
                row.authors,
                f"{row.pairs:,}",
                *(
                    percent(x, 1)
                    for x in (row.false_matches, row.false_splits, row.equal_error_rate)
                ),
            ]
            for row in self.errors
        ]
        columns = [">Two authors, as alike", ">One author, as unlike", ">Equal error rate"]
        caption = (
            f"Held-out pairs of {self.compared_at:,}-word passages, from different works of like "
            "date. The first share is of pairs by two authors that are at least as alike as these "
            "texts, and the second of pairs by one author that are no more alike."
        )
        answer = {name: getattr(self, name) for name in ("likelihood_ratio", "outcome")}
        texts = dict(
            zip(("a", "b", "words_a", "words_b"), (*self.titles, *self.words), strict=True)
        )
        parts = (self.provenance.settings[name] or "" for name in ("part_a", "part_b"))
        places = [Place(str(part), side) for side, part in enumerate(parts)]
        compared = [
            [Linked(title, place), f"{words:,}"]
            for title, place, words in zip(self.titles, places, self.words, strict=True)
        ]
        figure = Drawing(
            "The pointer shows how far the evidence leans, and which way.",
            lambda: figures.ratio.scale(ratio, TELLING),
        )
        return Page(
            title=f"Are {self.titles[0]} and {self.titles[1]} by one hand?",
            records=[texts | answer | vars(row) for row in self.errors] or [texts | answer],
            lead=[
                lead,
                "The ratio is no probability: it multiplies the odds that you gave beforehand.",
            ],
            subject=" and ".join(self.titles),
            figures={"ratio": figure},
            tables=[
                Table("The texts", ["Text", ">Words"], compared),
                Table("How often it errs", ["Authors", ">Pairs", *columns], rows, caption),
            ],
        )


@command(
    "One hand or two?",
    ("Authorship", 4),
    {
        "Two plays by Webster": "text=The White Devil&text=The Duchess of Malfi",
        "Two parts of Henry VIII": "text=Henry VIII&text=Henry VIII&part_a=1.1-1.2&part_b=3.1,4.2",
    },
    texts=["One text", "The other"],
    needs=2,
)
def same_hand(
    a: TextArgument,
    b: TextArgument,
    *,
    part_a: Annotated[
        str | None, Option("Only these acts, scenes or lines of the first.", "Part of the first")
    ] = None,
    part_b: Annotated[str | None, Option("The same, of the second.", "Part of the second")] = None,
    corpus: CorpusName = None,
    spelling: CorpusSpelling = "regular",
) -> SameHand:
    """Whether two texts or parts have one author, who need not be known.

    Example: playhand same-hand "Henry VIII" "Henry VIII" --part-a 1.1-1.2 --part-b 3.1,4.2
    """
    known = open_corpus(corpus, spelling)
    subjects = [open_subject(text, known) for text in (a, b)]
    passages = [s.source.part(part) for s, part in zip(subjects, (part_a, part_b), strict=True)]
    fields = [choose_field(subject, "all", None) for subject in subjects]
    titles = list(map(_title, subjects, passages))
    for title, subject, passage, field in zip(titles, subjects, passages, fields, strict=True):
        _check(title, subject, passage, Judge(Verdict(), field))
    _check_apart(subjects, passages)
    first, second = ({s.source.origin.sha256, *(w.id for w in s.contains[:1])} for s in subjects)
    one_play, unseen = bool(first & second), [work for field in fields for work in field.unseen]
    texts = [(s.source, passage) for s, passage in zip(subjects, passages, strict=True)]
    found = verify(known, known.without(unseen), texts, one_play)
    caution = (
        "Both are from one play, so the likeness that a play's own scenes have was taken off."
        if one_play
        else "They are taken to be from different works. Two parts of one play are more alike."
    )
    return SameHand(
        titles,
        list(map(len, passages)),
        **vars(found),
        held_out=list(dict.fromkeys(work.title for work in unseen)),
        notes=[*known.notes, caution, "Each text is taken to be by one author throughout."],
        provenance=provenance(*(s.hashes for s in subjects), reference_hash(known), known.hashes),
    )


def _title(subject: Subject, passage: Passage) -> str:
    source = subject.source
    return source.title if passage == source.whole else f"{source.title} {passage.ref}"


def _check(title: str, subject: Subject, passage: Passage, judge: Judge) -> None:
    if len(passage) < LENGTHS[0]:
        raise RequestError(
            f"{title} is too short to compare: it has {len(passage)} spoken words. "
            f"Give at least {LENGTHS[0]}, and 2,000 or more if you can."
        )
    check_legible(subject.source, passage)
    if judge.is_unlike(subject.source, [passage])[0]:
        raise RequestError(
            f"{title} is unlike the texts on which this test was measured, as a repeated passage "
            "or one of another age is. Give another text, or its like with --corpus."
        )


def _phrases(subject: Subject, passage: Passage) -> Hashes:
    spoken = subject.source.text.spoken.regular
    words = [word for start, stop in passage.spans for word in spoken[start:stop]]
    return phrase_hashes(word_hashes(words))


def _check_apart(subjects: list[Subject], passages: list[Passage]) -> None:
    first, second = map(_phrases, subjects, passages)
    if copies(first, {"": second[::STRIDE]}):
        raise RequestError(
            "These texts share a passage, which would make them alike whoever wrote the rest. "
            "Leave it out with --part-a or --part-b, or use `playhand compare` for two editions."
        )
