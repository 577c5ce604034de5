"""Say who wrote each scene, and how sure that is."""

from collections import Counter
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any

from playhand.attribution.calibration.judging import Answer, Finding, Judge, Outcome
from playhand.attribution.candidates import choose_field
from playhand.attribution.evidence import Opinion, opinions
from playhand.attribution.hands.account import Account, Hand, Share, UnitPart
from playhand.attribution.hands.division import Division
from playhand.attribution.methods.registry import find_method
from playhand.attribution.subject import open_subject
from playhand.attribution.trials import USUAL_LENGTH
from playhand.attribution.units import claimed_authors, divide
from playhand.attribution.validation.recognition import Candidate, recognition
from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.options import (
    By,
    Candidates,
    CorpusName,
    CorpusSpelling,
    MethodName,
    MethodSettings,
    Near,
    Part,
    TextArgument,
    open_corpus,
)
from playhand.features.terms import reference, reference_hash
from playhand.report import figures
from playhand.report.page import Block, Drawing, Page, Swatch, Table, chance, percent
from playhand.report.places import Linked, Place, unit_cell
from playhand.report.result import Result, provenance
from playhand.report.shares import Palette, hands_found, hands_table, shares_table
from playhand.report.verdicts import (
    clue,
    evidence_tables,
    prior_caption,
    said,
    sureness,
    verdict,
)

CLUES_SHOWN = 4


@dataclass(frozen=True)
class Unit(Finding):
    """Its answer is given with the rest of the text in view. The rest is its own evidence."""

    claimed: list[str]
    alone: Answer
    parts: list[UnitPart]
    """Its words by hand, the largest part first."""


@dataclass(frozen=True)
class Attribution(Result):
    citation = "Authorship was tested"

    title: str
    units: list[Unit]
    candidates: list[Candidate]
    held_out: list[str]
    evidence: list[Opinion]
    hands: list[Hand]
    shares: list[Share]
    prior: float | None
    """The chance, beforehand, that someone else is the author."""

    def page(self) -> Page:
        evidence, folded = evidence_tables(self.evidence)
        palette, alone = Palette(self.hands, self.units), [unit.alone for unit in self.units]
        return Page(
            title=f"Who wrote {self.with_part(self.title)}?",
            records=[_record(unit) for unit in self.units],
            lead=[_finding(self)],
            tables=[
                _verdicts(self),
                hands_table(self.hands, self.shares),
                *(evidence or [_clues(self.units)]),
                _candidates(self),
            ],
            folded=[shares_table(self.shares), *folded],
            strip=[_block(unit, palette.parts(unit, self.shares)) for unit in self.units],
            figures={
                "hands": Drawing(
                    "Each bar shows who wrote a unit, by its own evidence alone. On the right is "
                    "the verdict, which may draw on the rest of the text.",
                    lambda: figures.hands.hands(
                        self.units, alone, palette.authors.values(), map(_cell, self.units)
                    ),
                )
            },
        )


@command(
    "Who wrote it?",
    ("Authorship", 1),
    {"Who wrote Henry VIII?": "text=Henry VIII", "Pericles, act by act": "text=Pericles&by=act"},
    texts=["The play"],
    needs=1,
)
def attribute(
    text: TextArgument,
    *,
    by: By = "scene",
    part: Part = None,
    candidates: Candidates = None,
    date: Near = None,
    alone: Annotated[
        bool, Option("Judge each unit with no regard to the others.", "Each unit by itself")
    ] = False,
    method: MethodName = "verdict",
    settings: MethodSettings = "",
    evidence: Annotated[
        bool,
        Option(
            "Add every method's opinion, and the lines behind it.",
            "Ask every method",
            "The first time, this downloads the plays and takes two minutes.",
        ),
    ] = False,
    corpus: CorpusName = None,
    spelling: CorpusSpelling = "regular",
) -> Attribution:
    """The author of each scene, and how sure that is.

    Example: playhand attribute "Henry VIII" -o henry.html
    """
    known, chosen = open_corpus(corpus, spelling), find_method(method, settings)
    subject = open_subject(text, known)
    source = subject.source
    passage = source.part(part)
    passages = divide(source, passage, by)
    rivals = choose_field(subject, candidates, date)
    judge = Judge(chosen, rivals)
    units = [
        Unit(**vars(found), claimed=claimed, alone=found.answer, parts=[])
        for found, claimed in zip(
            judge.findings(source, passages), claimed_authors(subject, passages), strict=True
        )
    ]
    hands, shares = list[Hand](), list[Share]()
    if not alone:
        counted = source.key in reference(known).texts
        account = Account(Division(source, passage, rivals, may_read=not counted), judge)
        hands, shares = account.hands, account.shares
        units = [
            replace(unit, **vars(answer), parts=parts)
            for unit, (answer, parts) in zip(units, account.in_context(passages), strict=True)
        ]
    return Attribution(
        source.title,
        units,
        list(recognition(chosen, rivals)),
        [work.title for work in rivals.held_out],
        opinions(chosen, source, passages, rivals) if evidence else [],
        hands,
        shares,
        judge.someone_else,
        notes=[*known.notes, *rivals.notes, *subject.notes],
        provenance=provenance(
            subject.hashes,
            reference_hash(known),
            known.hashes,
            candidates=rivals.names,
            method_settings=asdict(chosen),
        ),
    )


def _cell(unit: Unit) -> Linked:
    """A unit's reference, which leads to its lines with its verdict over them."""
    told = f"{_said(unit)}." if unit.outcome is Outcome.DIVIDED else verdict(unit)
    return Linked(unit.ref, Place.of_unit(unit.ref)._replace(said=told))


def _block(unit: Unit, parts: list[tuple[Swatch, int]]) -> Block:
    label = str(unit.start + 1) if unit.ref.startswith("words") else unit.ref
    (place,) = _cell(unit).places
    return Block(Linked(label, place), place.said, parts)


def _finding(result: Attribution) -> str:
    if len(result.units) == 1 and result.units[0].outcome is not Outcome.DIVIDED:
        return verdict(result.units[0])
    return hands_found(result.hands) if result.hands else _totals(result)


def _totals(result: Attribution) -> str:
    """The words that go to each author, counting each unit whole."""
    words: Counter[str | None] = Counter()
    for unit in result.units:
        words[unit.author] += unit.words
    ranked = sorted(words.items(), key=lambda item: (item[0] is None, -item[1]))
    listed = "; ".join(f"{name or 'not named'}, {count:,}" for name, count in ranked)
    return f"Unit by unit, of {words.total():,} spoken words: {listed}."


def _said(unit: Unit) -> str:
    if unit.outcome is Outcome.DIVIDED:
        parts = (f"{p.author or f'hand {p.hand}'} ({p.words:,})" for p in unit.parts)
        return f"Divided: {', '.join(parts)}"
    ruled_out = [
        name for name in unit.claimed if name in unit.probabilities.keys() - unit.plausible
    ]
    if ruled_out and not unit.author and unit.outcome.weighed:
        return f"{said(unit)[:-1]}; not {' or '.join(ruled_out)})"
    return said(unit)


def _by_itself(answer: Answer) -> str:
    if answer.outcome is Outcome.NO_FIT:
        return f"someone else {sureness(answer)}"
    if answer.outcome is Outcome.NEAREST:
        return answer.likeliest
    return f"{answer.likeliest} {chance(answer.probability)}" if answer.outcome.points else "–"


def _verdicts(result: Attribution) -> Table:
    units, caption = result.units, prior_caption(result.prior)
    columns = {
        "Unit": list(map(_cell, units)),
        ">Words": [f"{unit.words:,}" for unit in units],
        "Author": list(map(_said, units)),
        ">Prob.": list(map(sureness, units)),
        "By itself": [_by_itself(unit.alone) for unit in units],
    }
    if result.hands:
        caption = f"Each unit is judged with the rest in view, and then by itself. {caption}"
    if any(unit.claimed for unit in units):
        columns["Scholars"] = [", ".join(unit.claimed) for unit in units]
        caption += " The scholars' claims play no part in it; `playhand catalogue` cites them."
    rows = list(map(list, zip(*columns.values(), strict=True)))
    return Table("Verdicts", list(columns), rows, caption)


def _clues(units: list[Unit]) -> Table:
    rows = [
        [
            unit_cell(unit.ref),
            f"{unit.best}, not {unit.runner_up}",
            ", ".join(map(clue, unit.clues[:CLUES_SHOWN])),
        ]
        for unit in units
        if unit.alone.outcome.points
    ]
    caption = (
        "This is each unit's own evidence. The words are in regular spelling. In a pair, brackets "
        "stand for any word of a class, and | for punctuation."
    )
    return Table("Evidence", ["Unit", "For", "Words that weigh most"], rows, caption)


def _candidates(result: Attribution) -> Table:
    rows = [
        [
            c.name,
            c.reason,
            f"{c.works}{' (small)' if c.small else ''}",
            f"{'(borrowed) ' if c.borrowed else ''}{percent(c.recognised)}",
        ]
        for c in result.candidates
    ]
    caption = (
        f"Recognised is the share of an author's held-out {USUAL_LENGTH:,}-word passages that go "
        "to him among these candidates. A canon of one play cannot be held out, so its figure is "
        "borrowed from larger canons that were cut to one play."
    )
    return Table("Who was considered", ["Candidate", "Why", "Works", ">Recognised"], rows, caption)


def _record(unit: Unit) -> dict[str, Any]:
    """Each candidate's column is his chance by the unit's own evidence."""
    first = ("ref", "words", "best", "author", "probability", "outcome", "runner_up", "threshold")
    candidate = 1 - unit.alone.someone_else
    return {
        **{name: getattr(unit, name) for name in (*first, "accuracy", "claimed")},
        "clues": list(map(clue, unit.clues)),
        **{name: getattr(unit, name) for name in ("start", "stop", "likeliest", "someone_else")},
        "plausible": [name or "someone else" for name in unit.plausible],
        "answer": _said(unit),
        "by_itself": _by_itself(unit.alone),
        **{name: round(p * candidate, 4) for name, p in sorted(unit.probabilities.items())},
    }
