"""Count the formulas of stage directions, such as "Enter A and B, meeting"."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated

from playhand.attribution.candidates import rivals_of, secure_author
from playhand.attribution.studies.formulas import (
    DirectionUse,
    Formula,
    FormulaTests,
    FormulaUsage,
    directions_of,
    distinctive_phrases,
    formula_rates,
    instances_in,
    usage,
)
from playhand.attribution.subject import open_subject
from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.options import (
    AnyText,
    Candidates,
    CorpusName,
    CorpusSpelling,
    Near,
    Part,
    open_corpus,
)
from playhand.core.errors import RequestError
from playhand.corpus.corpus import Corpus
from playhand.language.directions import (
    directions_in,
    formulas,
    lettered,
    phrase_pattern,
    typed_formula,
)
from playhand.report.page import Page, Table, in_words, several
from playhand.report.places import Linked, Place, relabelled
from playhand.report.result import Result, provenance

EDITED = (
    "These directions are probably an editor's, since the text is in modern spelling. Editors "
    "rewrite and add directions, so they say nothing of the author. Use an early edition."
)
COPIED = "An early edition's directions may be a scribe's, a prompter's or a printer's."
MOST_COLUMNS = 4
USERS_SHOWN = 3


@dataclass(frozen=True)
class Directions(Result):
    citation = "The formulas of the stage directions were counted"

    title: str
    editorial: bool
    formulas: list[Formula]
    authors: list[FormulaUsage]
    instances: list[DirectionUse]

    def page(self) -> Page:
        asked = self.provenance.settings
        names = [row.formula for row in self.formulas if row.count or asked["formula"]]
        names = names if self.formulas else list(dict.fromkeys(r.formula for r in self.authors))
        by_formula = {name: [row for row in self.authors if row.formula == name] for name in names}
        uses = [_instances(n, [i for i in self.instances if n in i.formulas]) for n in names]
        authors = [_authors(name, rows) for name, rows in by_formula.items()]
        finding = _finding(self)
        one = bool(asked["formula"])
        shown = bool(self.instances) or not asked["text"]
        return Page(
            title=f"Stage directions in {self.with_part(self.title)}",
            records=map(vars, self.instances if self.formulas or asked["text"] else self.authors),
            lead=[finding, EDITED] if self.editorial else [finding],
            finding=f"{finding} {EDITED}" if self.editorial else finding,
            tables=([_formulas(self.formulas, by_formula)] if shown else [])
            + (authors + uses if one else []),
            folded=[] if one else uses + authors,
        )


@command(
    "Stage directions",
    ("Methods", 3),
    {"Timon of Athens": "text=Timon of Athens&candidates=Middleton&candidates=Shakespeare"},
    texts=["The play"],
)
def directions(
    text: AnyText = None,
    *,
    part: Part = None,
    candidates: Candidates = None,
    date: Near = None,
    author: Annotated[
        str | None,
        Option("Find the formulas that mark out his plays.", "The formulas of this author"),
    ] = None,
    formula: Annotated[
        str | None,
        Option(
            "List every use of this one. A capital letter stands for a person.",
            "List every use of",
            "As in Enter A and B, meeting.",
        ),
    ] = None,
    corpus: CorpusName = None,
    spelling: CorpusSpelling = "regular",
) -> Directions:
    """Their formulas, in a play or by author.

    Example: playhand directions "Timon of Athens" --candidates Shakespeare,Middleton
    """
    if (author and (text or formula)) or (text is None and any((part, candidates, date))):
        raise RequestError("Give a text with its options, or --author alone, or --formula alone.")
    known, patterns = (
        open_corpus(corpus, spelling),
        formulas() if formula is None else dict([typed_formula(formula)]),
    )
    tests: FormulaTests = {name: pattern.search for name, pattern in patterns.items()}
    if text is None:
        return _in_corpus(known, tests, author and secure_author(known, author), formula is None)
    subject = open_subject(text, known)
    source, rivals = subject.source, rivals_of(subject, candidates, date)
    passage = source.part(part)
    found = [d for d in directions_in(source.text) if passage.within("", d.place, d.place + 1)]
    instances = list(instances_in(source.title, None, found, tests))
    caution = (EDITED if subject.modern else COPIED) if found else "No stage directions were found."
    return Directions(
        source.title,
        subject.modern,
        formula_rates(instances, tests, {}) if found else [],
        usage(rivals.training, rivals.names, tests, formula is None),
        [row for row in instances if row.formulas or formula is None],
        notes=[*known.notes, caution, *rivals.notes, *subject.notes],
        provenance=provenance(subject.hashes, known.hashes, candidates=rivals.names),
    )


def _in_corpus(
    corpus: Corpus, tests: FormulaTests, author: str | None, built_in: bool
) -> Directions:
    title, notes, p_values = "the catalogue", [*corpus.notes, COPIED], {}
    searched = [] if built_in else sorted(corpus.members, key=lambda work: work.date)
    if author:
        title, searched = f"the plays of {author}", list(corpus.authors[author].canon)
        phrases, built_in = distinctive_phrases(corpus, author), False
        tests = {lettered(phrase): phrase_pattern(phrase).search for phrase in phrases}
        p_values = {lettered(phrase): float(f"{p:.2g}") for phrase, p in phrases.items()}
        if not tests:
            notes.append(f"No formula is significantly {author}'s own.")
    instances = [
        row
        for work in searched
        for row in instances_in(work.title, work.byline, directions_of(corpus, work), tests)
    ]
    return Directions(
        title,
        False,
        [] if built_in else formula_rates(instances, tests, p_values),
        usage(corpus, list(corpus.authors), tests, built_in),
        [row for row in instances if row.formulas],
        notes=notes,
        provenance=provenance(corpus.hashes),
    )


def _finding(result: Directions) -> str:
    asked = result.provenance.settings
    used = sorted((row for row in result.formulas if row.count), key=lambda row: -row.count)
    listed = in_words([f"“{r.formula}” ({several(r.count, 'time')})" for r in used[:USERS_SHOWN]])
    if asked["author"]:
        if not used:
            return f"No formula marks out {result.title}."
        return f"What most marks out {result.title} is {listed}, of {len(used)} in all."
    if not (asked["text"] or asked["formula"]):
        totals = Counter[str]()
        for row in result.authors:
            totals[row.formula] += row.count
        commonest = in_words([f"“{name}” ({n:,})" for name, n in totals.most_common(USERS_SHOWN)])
        return f"In the secure plays, the commonest of {len(totals)} formulas are {commonest}."
    if not result.formulas:
        return "No stage directions were found."
    if not used:
        return f"The stage directions do not use {'this' if asked['formula'] else 'any'} formula."
    if asked["formula"]:
        return f"The stage directions use {listed}."
    return (
        f"The stage directions use {len(used)} of the {len(result.formulas)} formulas that were "
        f"sought, above all {listed}."
    )


def _formulas(found: list[Formula], by_formula: dict[str, list[FormulaUsage]]) -> Table:
    by_name = {row.formula: row for row in found}
    everyone = [row.author for row in next(iter(by_formula.values()), [])]
    few, tested = len(everyone) <= MOST_COLUMNS, any(row.p for row in found)
    rows = []
    for name, rates in by_formula.items():
        top = sorted((r for r in rates if r.count), key=lambda r: -r.rate)[:USERS_SHOWN]
        rows.append(
            [
                name,
                *([str(by_name[name].count), f"{by_name[name].rate:.2f}"] if found else []),
                *([f"{by_name[name].p:.1g}"] if tested else []),
                *(map(_rate, rates) if few else [", ".join(f"{r.author} {_rate(r)}" for r in top)]),
            ]
        )
    columns = ["Formula", *([">Count", ">Rate"] if found else []), *([">p"] if tested else [])]
    columns += [f">{name}" for name in everyone] if few else ["Highest rates"]
    caption = (
        "Rates are in 100 directions. In brackets are the secure plays that use it, out of all the "
        "author's. For one formula and its lines, use --formula."
    )
    return Table("Formulas", columns, rows, caption)


def _rate(row: FormulaUsage) -> str:
    return f"{row.rate:.2f} ({row.plays_using}/{row.plays})"


def _authors(formula: str, rates: list[FormulaUsage]) -> Table:
    rows = [[r.author, str(r.count), _rate(r)] for r in sorted(rates, key=lambda r: -r.rate)]
    return Table(f"{formula}: by author", ["Author", ">Count", ">Rate (plays)"], rows)


def _ref_cell(use: DirectionUse) -> Linked:
    """Only the directions that were sought in the corpus have an author."""
    return Linked(use.ref, Place(use.ref, use.work if use.author else 0, use.text))


def _instances(formula: str, uses: list[DirectionUse]) -> Table:
    rows = [
        [
            relabelled(_ref_cell(use), f"{use.work} ({use.author})") if use.author else "",
            _ref_cell(use),
            use.text,
        ]
        for use in uses
    ]
    skip = not any(row[0] for row in rows)
    columns = ["Work", "Line", "Direction"][skip:]
    return Table(f"{formula}: all {len(uses):,}", columns, [row[skip:] for row in rows])
