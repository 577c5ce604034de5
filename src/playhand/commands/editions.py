"""Say how editions relate: their descent, their press variants, and error or revision."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Annotated, Literal

from playhand.attribution.calibration.judging import findings
from playhand.attribution.candidates import choose_field
from playhand.attribution.methods.verdict import Verdict
from playhand.attribution.subject import open_subject
from playhand.collation.collation import MOST_WORDS
from playhand.collation.comparison import compared
from playhand.collation.descent import Agreement, Descent, Link, SharedReading
from playhand.collation.press import (
    EditionCopies,
    PressVariant,
    by_edition,
    by_soundness,
    press_variants,
)
from playhand.collation.relations import (
    BAD_QUARTOS,
    CausedVariant,
    Metre,
    PairMeasures,
    QuartoGroup,
    RoleAgreement,
    Study,
    ward_groups,
)
from playhand.collation.witness import Witness
from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.options import AnyText, TextArgument
from playhand.commands.shared.witnesses import MOST_WITNESSES, open_witnesses
from playhand.core.cache import cached
from playhand.core.checks import Names, listed
from playhand.core.errors import RequestError
from playhand.core.inputs import TextName
from playhand.core.progress import track
from playhand.core.workers import in_parallel
from playhand.corpus.corpus import CATALOGUE
from playhand.corpus.download import fetch_all
from playhand.corpus.lookup import find_edition
from playhand.corpus.passages import FEWEST_WORDS
from playhand.metre import measures
from playhand.metre.scansion import scan
from playhand.report import figures
from playhand.report.editions import press, stemma
from playhand.report.editions.answer import answer
from playhand.report.editions.labels import shortened
from playhand.report.page import Drawing, Page, Table, chance, in_words, odds, percent
from playhand.report.places import Collated, Linked, Place, text_cell
from playhand.report.result import UNWRITTEN, Result, provenance
from playhand.texts import Passage, Span

LISTED, QUOTED = 15, 5
MEASURES = {
    **{"shared": "Shared", "changed": "Changed", "substitution": "Subst.", "cuts": "Only A"},
    **{"additions": "Only B", "moves": "Moved", "paraphrase": "Para."},
}
_RELATED = {
    "reprint": "are as close as a reprint is to its source",
    "revised": "are two versions of one text",
    "rewritten": "differ throughout",
    "unrelated": "are not editions of one text",
}


@dataclass(frozen=True)
class OneSidedVerdict:
    only_in: str
    passages: int
    words: int
    author: str | None
    outcome: str
    best: str
    probability: float
    accuracy: float | None


@dataclass(frozen=True)
class Editions(Result):
    citation = "The editions were collated, and their differences measured"

    title: str
    pairs: list[PairMeasures]
    groups: list[QuartoGroup]
    passages: list[CausedVariant]
    one_sided: list[OneSidedVerdict]
    parts: list[RoleAgreement]
    descent: list[Link] = field(default_factory=list)
    agreements: list[Agreement] = field(default_factory=list)
    shared_readings: list[SharedReading] = field(default_factory=list)
    copies: list[EditionCopies] = field(default_factory=list)
    press_variants: list[PressVariant] = field(default_factory=list)
    sigla: list[str] = field(default_factory=list, metadata=UNWRITTEN)
    titles: list[str] = field(default_factory=list, metadata=UNWRITTEN)

    def page(self) -> Page:
        if self.pairs:
            return self._of_pairs()
        lead = press.summary(self.copies, self.press_variants)
        variants = [*press.tables(self.copies, self.press_variants, self.sigla), _texts(self)]
        if not self.descent:
            return Page(
                f"Press variants of {self.title}",
                press.records(self.press_variants),
                lead,
                variants,
                finding=" ".join(lead),
            )
        figure = Drawing(
            "The stemma, or family tree. Each arrow runs from a source to a text that descends "
            "from it. A Greek letter is a text that is inferred, but is lost or was not given.",
            lambda: figures.stemma.stemma(self.descent, self.sigla),
        )
        return Page(
            f"The descent of {self.title}",
            map(vars, self.descent),
            [*stemma.summary(self.descent), *lead],
            [
                *stemma.tables(self.descent, self.agreements, self.shared_readings, self.sigla),
                *variants,
            ],
            [
                stemma.readings(
                    "Every reading that bears on a link", self.shared_readings, self.sigla
                )
            ],
            figures={"stemma": figure},
            finding=" ".join([*stemma.summary(self.descent), *lead]),
            listing=lambda screen: stemma.outline(self.descent),
        )

    def _of_pairs(self) -> Page:
        rows = [
            [
                _surveyed_cell(pair)
                if self.groups
                else Collated(" and ".join(self.sigla), Place(text=0), Place(text=1)),
                pair.relation,
                *(percent(getattr(pair, m), 1) for m in MEASURES),
            ]
            for pair in self.pairs
        ]
        caption = (
            "Shared is of the shorter text's words, and the rest are of the longer's. CSV and JSON "
            "add relineation, metrical damage and each relation's margin."
        )
        pairs = Table(
            "Pairs",
            ["A and B", "Relation", *(f">{name}" for name in MEASURES.values())],
            rows,
            caption,
        )
        if self.groups:
            groups = [[", ".join(row.members), str(row.bad_quartos)] for row in self.groups]
            figure = Drawing(
                "Each pair by what it shares and changes. The dotted lines part the relations.",
                lambda: figures.relations.relations(self.pairs, [row[0] for row in rows]),
            )
            tables = [pairs, Table("Groups, against the Folio", ["Quartos", ">“Bad”"], groups)]
            title = "How the early editions relate"
            counts = Counter(pair.relation for pair in self.pairs).most_common()
            listed = in_words([f"{count} {_RELATED[name]}" for name, count in counts])
            lead = [f"Of {len(self.pairs)} pairs of early editions, {listed}."]
            return Page(title, map(vars, self.pairs), lead, tables, figures={"pairs": figure})
        (pair,), signed = self.pairs, [row for row in self.passages if row.signs]
        longest = sorted(signed, key=lambda row: -row.words)[:LISTED]
        parts = [[row.speaker, f"{row.words:,}", percent(row.agreement)] for row in self.parts]
        records = map(vars, self.passages or self.pairs)
        if self.copies:
            variants = press.tables(self.copies, self.press_variants, self.sigla)
            lead = press.summary(self.copies, self.press_variants)
            return Page(f"{self.title}: copies of one edition", records, lead, [*variants, pairs])
        lead = [*answer(pair, self.passages), *stemma.of_pair(self.descent)]
        return Page(
            f"{self.title}: {pair.relation}",
            records,
            lead,
            finding=" ".join(lead),
            tables=[
                pairs,
                _causes(self.passages),
                _passages("The longest passages with any sign", longest, self.sigla),
                _one_sided(self),
                Table(
                    "Agreement by part",
                    ["Speaker", ">Words", ">In the shorter text"],
                    parts,
                    "An actor who reported a play from memory would have his own part best.",
                ),
            ],
            folded=[_passages("Every passage with a sign", signed, self.sigla)],
        )


@command(
    "Descent and revision",
    ("Editions", 2),
    {
        "The whole survey": "all=",
        "Hamlet, Q1 and F": "text=Hamlet@q1&text=Hamlet@f",
        "Which Hamlet came from which?": "text=Hamlet@q2&text=Hamlet@q3&text=Hamlet@q4",
        "Press variants of the second quarto": "text=Hamlet@q2&text=Hamlet@q2-bl",
    },
    texts=["One edition", "Another", "A third, if you wish", "A fourth", "A fifth"],
)
def editions(
    a: AnyText = None,
    b: AnyText = None,
    *more: TextArgument,
    dates: Annotated[
        Names | None,
        Option(
            "Each text's year, in order, as in 1600,?,1623. A ? takes the catalogue's.", "Years"
        ),
    ] = None,
    sigla: Annotated[
        Names | None, Option("Short names for the editions, as in Q,F.", "Short names")
    ] = None,
    copies: Annotated[
        Literal["find", "all", "none"],
        Option("Which texts are copies of one edition, and so have press variants.", "Copies"),
    ] = "find",
) -> Editions:
    """How editions relate, and which came from which. With none chosen, a survey of them all.

    Example: playhand editions hamlet@q2 hamlet@q3 hamlet@q4 hamlet@f
    """
    names = [name for name in (a, b, *more) if name is not None]
    if not names and (dates, sigla, copies) == (None, None, "find"):
        return _survey()
    if not 2 <= len(names) <= MOST_WITNESSES:
        raise RequestError(
            f"Name two editions, as in lear@q1 lear@f, or up to {MOST_WITNESSES}; "
            "or none and no option, for the whole survey."
        )
    opened = open_witnesses(names, sigla)
    witnesses = opened.witnesses
    if sum(map(len, witnesses)) > MOST_WORDS:
        raise RequestError(f"The texts have over {MOST_WORDS:,} words. Give editions of one play.")
    years = dict(zip((w.siglum for w in witnesses), _years(dates, opened.dates), strict=True))
    result = _pair(witnesses, names) if len(names) == 2 else _several(witnesses)
    if all(pair.relation != "unrelated" for pair in result.pairs):
        result = _with_descent(result, _grouped(witnesses, copies), years)
    notes = [*opened.notes, *result.notes]
    titles = [witness.text.title for witness in witnesses]
    return replace(
        result, sigla=list(years), titles=titles, notes=notes, provenance=provenance(opened.hashes)
    )


def _years(given: Names | None, known: list[int | None]) -> list[int | None]:
    if given is None:
        return known
    years = listed(given)
    if len(years) != len(known) or not all(re.fullmatch(r"[1-9][0-9]{2,3}|\?", y) for y in years):
        raise RequestError(
            f"Give {len(known)} years in the order of the texts, with ? for one that you do not "
            "know, as in --dates 1600,?,1623."
        )
    return [year if y == "?" else int(y) for y, year in zip(years, known, strict=True)]


def _grouped(witnesses: list[Witness], copies: str) -> list[list[Witness]]:
    """The copies of each edition."""
    if copies == "find":
        return by_edition(witnesses)
    if copies == "none":
        return [[witness] for witness in witnesses]
    base, *others = by_soundness(witnesses)
    for other in others:
        if not compared(base, other).alignment.related:
            raise RequestError(f"{base.siglum} and {other.siglum} are not copies of one text.")
    return [[base, *others]]


def _pair(witnesses: list[Witness], names: list[TextName]) -> Editions:
    (first, second), (a, b) = witnesses, names
    study = Study(first, second, metre_of)
    related = study.alignment.related
    tested = chain(
        _author(first.siglum, study.only_in(0), a), _author(second.siglum, study.only_in(1), b)
    )
    return Editions(
        f"{first.text.title} and {second.text.title}",
        [study.pair(str(a), str(b))],
        [],
        study.variants if related else [],
        list(tested) if related else [],
        study.parts() if related else [],
        notes=[
            "The causes are likely, not proved: a reviser may repeat a word, and a reporter who "
            "forgets a speech leaves a clean gap.",
        ],
    )


def _several(witnesses: list[Witness]) -> Editions:
    return Editions(", ".join(sorted(witness.siglum for witness in witnesses)), [], [], [], [], [])


def _with_descent(
    result: Editions, grouped: list[list[Witness]], years: dict[str, int | None]
) -> Editions:
    """A result with the press variants of each edition, and the stemma of them all."""
    several = [copies for copies in grouped if len(copies) > 1]
    result = replace(
        result,
        copies=[EditionCopies(c[0].siglum, sorted(w.siglum for w in c)) for c in several],
        press_variants=[variant for copies in several for variant in press_variants(copies)],
    )
    if len(grouped) == 1:
        return result
    descent = Descent(grouped, years)
    return replace(
        result,
        descent=descent.links(),
        agreements=list(descent.agreements()),
        shared_readings=list(descent.readings()),
    )


def metre_of(witness: Witness) -> Metre:
    """Which of a witness's lines are pentameters."""
    verse = measures.Measures(witness.text, scan(witness.text))
    lines = [
        None if f in (measures.Form.PROSE, measures.Form.SONG) else f == measures.Form.PENTAMETER
        for f in verse.forms
    ]
    return Metre(lines, (verse.scansion.stops - verse.scansion.starts).tolist())


def _author(siglum: str, spans: list[Span], name: TextName) -> Iterator[OneSidedVerdict]:
    """The verdict on some passages of one edition, pooled, if they are long enough."""
    pooled = Passage.of("", spans)
    if len(pooled) >= FEWEST_WORDS and name != "-":
        subject = open_subject(name, CATALOGUE)
        known = subject.work or next(iter(subject.contains), None)
        date = known.date if known and 1585 < known.date < 1645 else None
        (found,) = findings(Verdict(), subject.source, [pooled], choose_field(subject, None, date))
        verdict = found.author, found.outcome, found.best, round(found.probability, 4)
        yield OneSidedVerdict(siglum, len(spans), len(pooled), *verdict, found.accuracy)


def _survey() -> Editions:
    early = [
        [e.key for e in work.editions if e.siglum[0] in "qo" and "-" not in e.siglum]
        + [e.key for e in work.editions if e.siglum == "f"]
        for work in CATALOGUE.members
    ]
    names = [(a, b) for keys in early for at, a in enumerate(keys) for b in keys[at + 1 :]]
    pairs = sorted(_measured(names), key=lambda pair: (-pair.shared, pair.a))
    hashes = {key: find_edition(key).sha256 for pair in names for key in pair}
    groups = ward_groups([pair for pair in pairs if pair.b.endswith("@f")])
    alone = any(len(group.members) == group.bad_quartos == len(BAD_QUARTOS) for group in groups)
    make = "make" if alone else "do not make"
    note = f"The six “bad” quartos {make} one of the two groups, by themselves."
    title = "The early editions"
    return Editions(title, pairs, groups, [], [], [], notes=[note], provenance=provenance(hashes))


@cached
def _measured(names: list[tuple[str, str]]) -> list[PairMeasures]:
    fetch_all(find_edition(key) for pair in names for key in pair)
    return list(track(in_parallel(_surveyed, names), "Collating", len(names)))


def _surveyed(names: tuple[str, str]) -> PairMeasures:
    a, b = open_witnesses(names).witnesses
    return Study(a, b, metre_of).pair(*names)


def _causes(passages: list[CausedVariant]) -> Table:
    rows = []
    for name in dict.fromkeys(sorted(row.cause for row in passages)):
        some = [row for row in passages if row.cause == name]
        signs = Counter(sign for row in some for sign in row.signs).most_common()
        sizes = f"{len(some):,}", f"{sum(row.words for row in some):,}"
        rows.append([name, *sizes, ", ".join(f"{sign} {count}" for sign, count in signs)])
    caption = "Deliberate does not say by whom, nor whether it was a cut or an addition."
    return Table(
        "Corruption or revision", ["Likely cause", ">Differences", ">Words", "Signs"], rows, caption
    )


def _texts(result: Editions) -> Table:
    named = enumerate(zip(result.sigla, result.titles, strict=True))
    rows = [[siglum, Linked(title, Place(text=at))] for at, (siglum, title) in named]
    return Table("The texts", ["Short name", "Text"], rows)


def _surveyed_cell(pair: PairMeasures) -> Linked:
    return Collated(
        f"{pair.a}, {pair.b.rpartition('@')[2]}", Place(text=pair.a), Place(text=pair.b)
    )


def _ref_cell(passage: CausedVariant) -> Linked:
    """It leads to both editions. In one that lacks the passage, the word before is marked."""
    spans = (passage.start_a, passage.stop_a), (passage.start_b, passage.stop_b)
    places = [Place.of_reading(*span, side) for side, span in enumerate(spans)]
    return Linked(passage.ref, *places)


def _passages(title: str, passages: list[CausedVariant], sigla: list[str]) -> Table:
    rows = [
        [_ref_cell(v), str(v.words), v.cause, "; ".join(v.evidence), _cut(v.a), _cut(v.b)]
        for v in passages
    ]
    return Table(title, ["Line", ">Words", "Cause", "Evidence", *sigla], rows)


def _cut(text: str) -> str:
    return shortened(" ".join(text.split()), 3 * QUOTED, QUOTED, QUOTED)


def _one_sided(result: Editions) -> Table:
    rows = [
        [
            text_cell(row.only_in, result.sigla),
            str(row.passages),
            f"{row.words:,}",
            f"{row.author} ({chance(row.probability)})" if row.author else f"({row.outcome})",
            odds(row.accuracy),
        ]
        for row in result.one_sided
    ]
    columns = ["Only in", ">Passages", ">Words", "Author", "Right at this length"]
    caption = "The passages are pooled, as if by one hand."
    return Table("Who wrote what one edition lacks", columns, rows, caption)
