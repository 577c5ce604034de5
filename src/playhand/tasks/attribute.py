"""Who wrote each unit of a text, and how sure that is."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

from playhand.attribution.canons import canons
from playhand.attribution.methods import find_method
from playhand.attribution.prepared import ladder, one_play_trials
from playhand.attribution.protocol import Canons, Method
from playhand.attribution.settings import Settings
from playhand.attribution.trials import USUAL_LENGTH, columns_of
from playhand.corpus.catalogue import Work, authors
from playhand.features.reference import reference
from playhand.tasks.candidates import Field, Names, choose_field
from playhand.tasks.corpora import CorpusName, Spelling, takes_corpus
from playhand.tasks.findings import Finding, findings
from playhand.tasks.result import Result, provenance
from playhand.tasks.subject import TextName, open_subject
from playhand.tasks.units import claimed_authors, divide
from playhand.texts import Passage

if TYPE_CHECKING:
    from playhand.tasks.evidence import Opinion


@dataclass(frozen=True)
class Unit(Finding):
    claimed: list[str]


@dataclass(frozen=True)
class Candidate:
    name: str
    reason: str
    works: int
    words: int
    small: bool
    recognised: float | None
    """The share of his held-out passages of USUAL_LENGTH words that go to him, in this field."""
    borrowed: bool
    """Whether that is measured on larger canons cut to one play, since his cannot be held out."""


@dataclass(frozen=True)
class Attribution(Result):
    title: str
    units: list[Unit]
    candidates: list[Candidate]
    held_out: list[str]
    evidence: list["Opinion"]


@takes_corpus
def attribute(
    text: TextName,
    *,
    by: str | int = "scene",
    part: str | None = None,
    candidates: Names | None = None,
    date: int | None = None,
    method: str = "verdict",
    settings: Settings = "",
    evidence: bool = False,
    corpus: CorpusName | None = None,
    spelling: Spelling = "regular",
) -> Attribution:
    """Attribute a file or catalogue play by `scene`, by `act`, `whole`, or in runs of N words."""
    chosen, subject = find_method(method, settings), open_subject(text)
    source = subject.source
    passages = divide(source, source.part(part), by)
    field = choose_field(subject, candidates, date)
    held_out = [work.id for work in field.held_out]
    names, kept = list(field.reasons), canons(without=held_out)
    found = findings(chosen, source, passages, field)
    others: list[Opinion] = []
    if evidence:
        from playhand.tasks.evidence import opinions

        others = opinions(source, passages, field, (method.strip().lower(), chosen))
    asked = {"text": str(text), "by": by, "part": part, "date": date, "method": method}
    return Attribution(
        title=source.title,
        units=[
            Unit(**vars(finding), claimed=claimed)
            for finding, claimed in zip(found, claimed_authors(subject, passages), strict=True)
        ],
        candidates=list(_candidates(chosen, field, kept, held_out)),
        held_out=[work.title for work in field.held_out],
        evidence=others,
        notes=field.notes + subject.notes + _cautions(passages, by, subject.contains),
        provenance=provenance(
            {**asked, "candidates": names, "method_settings": asdict(chosen)},
            [*subject.hashes, ("reference table", reference().sha256)],
        ),
    )


def _candidates(method: Method, field: Field, kept: Canons, held: list[str]) -> Iterator[Candidate]:
    columns, trials = columns_of(list(field.reasons)), ladder(method)[USUAL_LENGTH].without(held)
    for (name, reason), column in zip(field.reasons.items(), columns, strict=True):
        right = trials.among([column]).right(columns)
        if borrowed := not len(right):
            right = one_play_trials(method).without(held).in_place_of(column, columns)
        yield Candidate(
            name=name,
            reason=reason,
            works=len(kept[name]),
            words=sum(len(work.whole) for work in kept[name]),
            small=authors()[name].small,
            recognised=round(float(right.mean()), 3) if len(right) else None,
            borrowed=borrowed and bool(len(right)),
        )


def _cautions(passages: Sequence[Passage], by: str | int, works: list[Work]) -> list[str]:
    notes = []
    if by != "whole" and len(passages) == 1 and len(passages[0]) >= 2 * USUAL_LENGTH:
        notes.append("This is judged as one unit. To look for a change of hand, use --by 2000.")
    if genres := {work.genre for work in works} & {"poem", "masque", "entertainment", "dialogue"}:
        notes.append(f"The probabilities were measured on plays, and on no {min(genres)}.")
    return notes
