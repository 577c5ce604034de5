"""Scan the verse, and count feminine endings, run-on lines, rhymes and pauses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from playhand.attribution.candidates import rivals_of
from playhand.attribution.studies.verse import (
    NOT_ENOUGH,
    RATES,
    ScannedLine,
    VersePlay,
    VerseRange,
    VerseUnit,
    scanned_lines,
    verse_plays,
    verse_range,
    verse_unit,
)
from playhand.attribution.subject import Subject, open_subject
from playhand.attribution.units import parts_of
from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.options import (
    AnyText,
    By,
    Candidates,
    CorpusName,
    CorpusSpelling,
    Near,
    Part,
    open_corpus,
)
from playhand.core.errors import RequestError
from playhand.features.habits import FEWEST_LINES, VERSE
from playhand.report import figures
from playhand.report.page import Drawing, Page, Table, percent, printable, without
from playhand.report.places import Linked, Place, title_cell, unit_cell
from playhand.report.result import Result, provenance
from playhand.report.templating import filled

SHOWN = {
    "feminine_strict": "Strict",
    "separate_word": "Own word",
    "run_on": "Run-on",
    "rhymed": "Rhymed",
}
FIGURES = (">Lines", ">Feminine", ">95% interval")
CAPTION = (
    "Lines are pentameters, rhymed or blank. Strict leaves out words such as heaven and power, and "
    "triple endings. Own word is a feminine ending on a word of one syllable, such as sir."
)
LEGEND = (
    "/ is a stress, x a weak syllable, - an elided word and ^ a missing syllable. "
    "? marks a doubtful line: its scansion is unsure, or its last word may be said in two ways."
)


@dataclass(frozen=True)
class VerseTests(Result):
    citation = "The verse was scanned automatically"

    title: str
    units: list[VerseUnit] | list[VersePlay] | list[ScannedLine]
    total: VerseUnit | None
    ranges: list[VerseRange]

    def page(self) -> Page:
        title, total = f"The verse of {self.with_part(self.title)}", self.total
        lead = [_lead(total)] if total else []
        if lines := [unit for unit in self.units if isinstance(unit, ScannedLine)]:
            bare = Page(title, map(_line_record, lines), [*lead, LEGEND])
            return _by_line(bare, lines, self)
        if total is None:
            plays = [unit for unit in self.units if isinstance(unit, VersePlay)]
            figure = Drawing(
                "Each play's feminine endings by date.", lambda: figures.verse.by_date(plays)
            )
            lead = [_of_all(plays)]
            return Page(
                title, map(_record, plays), lead, [_plays(plays)], figures={"dates": figure}
            )
        units = [unit for unit in self.units if isinstance(unit, VerseUnit)]
        listed = [*units, total] if len(units) > 1 else units
        drawings = {
            "feminine": Drawing(
                "Each unit's share of feminine endings, beside the candidates' ranges.",
                lambda: figures.verse.rates(units, self.ranges),
            ),
            "pauses": Drawing(
                "The share of pauses after each syllable.",
                lambda: figures.verse.pauses(total, self.ranges),
            ),
        }
        tables = [_rates(listed), _ranges(self.ranges), _pauses(listed, self.ranges)]
        return Page(
            title,
            map(_record, units),
            lead,
            tables,
            figures=drawings if total.rates["feminine"] else {},
        )


@command(
    "Verse",
    ("Methods", 1),
    {
        "Edward III": "text=Edward III",
        "A speech, scanned": "text=Henry VIII&by=line&part=3.2.420-440",
    },
    texts=["The play"],
)
def verse(
    text: AnyText = None,
    *,
    by: Annotated[
        By, Option("line, scene, act, whole, or a number of words.", "Divide by")
    ] = "scene",
    part: Part = None,
    candidates: Candidates = None,
    date: Near = None,
    corpus: CorpusName = None,
    spelling: CorpusSpelling = "regular",
) -> VerseTests:
    """Feminine endings, run-on lines, rhymes and pauses. With no play, every play's rates.

    Example: playhand verse "Henry VIII" --candidates Shakespeare,Fletcher
    """
    known = open_corpus(corpus, spelling)
    if text is None:
        if by != "scene" or (part, candidates, date) != (None, None, None):
            raise RequestError("Those options need a text. Name one, or give no options.")
        plays, made = verse_plays(known), provenance(known.hashes)
        return VerseTests("every work", plays, None, [], notes=list(known.notes), provenance=made)
    subject = open_subject(text, known)
    source, passage = subject.source, subject.source.part(part)
    rivals, by_line = rivals_of(subject, candidates, date), str(by).strip().lower() == "line"
    passages = [passage] if by_line else [passage, *parts_of(source, passage, by)]
    total, *units = map(verse_unit, (p.ref for p in passages), source.count(passages, VERSE).values)
    date = date or next((work.date for work in subject.contains), None)
    ranges = (verse_range(rivals.training, name, date) for name in rivals.names)
    return VerseTests(
        source.title,
        list(scanned_lines(source.text, passage)) if by_line else units,
        total,
        list(filter(None, ranges)),
        notes=[*known.notes, *_notes(subject, total), *rivals.notes],
        provenance=provenance(subject.hashes, known.hashes, candidates=rivals.names),
    )


def _notes(subject: Subject, total: VerseUnit) -> list[str]:
    notes = [
        "Run-on lines, light and weak endings and pauses follow this edition's punctuation. "
        "The ranges are from early editions, and a modern editor's text gives other figures."
    ]
    if total.outcome == NOT_ENOUGH:
        notes = [
            f"There is {NOT_ENOUGH}: {total.lines} pentameters, and a rate needs {FEWEST_LINES}."
        ]
    return notes + subject.notes


def _lead(total: VerseUnit) -> str:
    if not (rate := total.rates["feminine"]):
        return f"There is {total.outcome} for a rate."
    return f"{total.feminine:,} of {total.lines:,} pentameters end feminine ({rate.rate:.1%})."


def _of_all(plays: Sequence[VersePlay]) -> str:
    lines, feminine = sum(play.lines for play in plays), sum(play.feminine for play in plays)
    share = percent(feminine / lines if lines else None, 1)
    return f"In {len(plays):,} works, {feminine:,} of {lines:,} pentameters end feminine ({share})."


def _rates(units: Sequence[VerseUnit]) -> Table:
    rows = [
        [unit_cell(unit.ref), *_figures(unit, SHOWN), f"{unit.light}+{unit.weak}"] for unit in units
    ]
    columns = ["Unit", *FIGURES, *(f">{name}" for name in SHOWN.values()), ">Light+weak"]
    return Table("Verse tests", columns, rows, CAPTION)


def _plays(plays: Sequence[VersePlay]) -> Table:
    tests = ("feminine_strict", "run_on")
    rows = [
        [title_cell(play.ref), play.author, str(play.date), *_figures(play, tests)]
        for play in plays
    ]
    columns = ["Work", "Author", ">Date", *FIGURES, *(f">{SHOWN[test]}" for test in tests)]
    return Table("Verse tests", columns, rows, f"{CAPTION} CSV has the other tests.")


def _figures(unit: VerseUnit, tests: Iterable[str]) -> list[str]:
    rates = [unit.rates[test] for test in ("feminine", *tests)]
    first, *others = (percent(rate.rate if rate else None, 1) for rate in rates)
    interval = f"{100 * rates[0].low:.0f}–{rates[0].high:.0%}" if rates[0] else unit.outcome
    return [f"{unit.lines:,}", first, interval, *others]


def _ranges(ranges: list[VerseRange]) -> Table:
    rows = [
        [
            r.author,
            str(len(r.plays)),
            f"{r.first}–{r.last}" if r.first else "",
            *(f"{100 * r.lowest[t]:.0f}–{r.highest[t]:.0%}" for t in ("feminine", *SHOWN)),
        ]
        for r in ranges
    ]
    columns = ["Author", ">Plays", "Dates", ">Feminine", *(f">{name}" for name in SHOWN.values())]
    caption = "The lowest and highest of whole plays of like date. Single scenes vary more."
    return Table("The candidates' ranges", columns, rows, caption)


def _pauses(units: Sequence[VerseUnit], ranges: list[VerseRange]) -> Table:
    profiles: list[tuple[str, list[int]]]
    profiles = [(unit_cell(unit.ref), unit.pauses) for unit in units if unit.rates["feminine"]]
    profiles += [(r.author, r.pauses) for r in ranges] if profiles else []
    rows = [
        [name, f"{sum(pauses):,}", *(percent(n / sum(pauses)) for n in pauses)]
        for name, pauses in profiles
        if any(pauses)
    ]
    caption = "The share of the punctuation within lines that comes after each syllable (Oras)."
    return Table("Pauses", ["", ">Pauses", *(f">{n}" for n in range(1, 10))], rows, caption)


def _record(unit: VerseUnit) -> dict[str, Any]:
    record = without(unit, "rates", "pauses")
    for test in RATES:
        for end in ("rate", "low", "high"):
            record[f"{test}_{end}"] = getattr(unit.rates[test], end, None)
    return record | {f"pause_{at}": count for at, count in enumerate(unit.pauses, 1)}


def _by_line(bare: Page, lines: list[ScannedLine], result: VerseTests) -> Page:
    def body(page: Page) -> str:
        return filled(
            "scansion.html", page=page, result=result, described=_described, ref_cell=_ref_cell
        )

    listing = "".join(map(_scanned, lines))
    return replace(bare, listing=lambda _: printable(listing), body=body)


def _ref_cell(line: ScannedLine) -> Linked:
    return Linked(line.ref, Place.of_words(line.start, line.stop))


def _scanned(line: ScannedLine) -> str:
    sizes = [max(map(len, pair)) for pair in zip(line.words, line.scansion, strict=True)]
    marks, words = (" ".join(map(str.ljust, row, sizes)) for row in (line.scansion, line.words))
    above = f"\n{'':12}{marks}" if marks else ""
    return f"{above}\n{line.ref:11} {words or line.text}  [{_described(line)}]\n"


def _described(line: ScannedLine) -> str:
    ending = "feminine" if line.feminine else "masculine" if line.lines else line.form
    tests = [t for t in ("run_on", "light", "weak", "rhymed", "shared") if getattr(line, t)]
    return ", ".join([f"{ending}?" if line.doubtful else ending, *tests]).replace("_", "-")


def _line_record(line: ScannedLine) -> dict[str, Any]:
    return without(line, "words") | {"scansion": " ".join(line.scansion)}
