"""Count ye, hath, 'em, oaths and other markers, beside each candidate's habits."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar

from playhand.attribution.candidates import named, rivals_of
from playhand.attribution.studies.markers import (
    MarkerCount,
    MarkerRange,
    MarkerUse,
    in_canons,
    marker_counts,
    marker_ranges,
    marker_uses,
)
from playhand.attribution.subject import open_subject
from playhand.attribution.units import parts_of
from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.discriminators import Discriminators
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
from playhand.commands.shared.word_lists import list_file
from playhand.core.checks import Names, listed
from playhand.core.errors import RequestError
from playhand.features.markers import Marker, built_in, read_markers
from playhand.indexing.words import WordIndex
from playhand.language.letters import fold
from playhand.report.page import Page, Table, in_words, percent, several, without
from playhand.report.places import Linked, Place, unit_cell
from playhand.report.result import Result, provenance

EDITED = (
    "This text is in modern spelling. Editors often change these very forms (the Folger Henry VIII "
    "has you for every ye), and the ranges are from early editions. Count an early one if you can."
)
T = TypeVar("T")

SIGNIFICANT = 0.01
MOST_COLUMNS = 13
MOST_RANGES = 4


@dataclass(frozen=True)
class MarkerCounts(Result):
    citation = "Linguistic markers were counted"

    title: str
    units: list[MarkerCount]
    total: list[MarkerCount]
    ranges: list[MarkerRange]
    instances: list[MarkerUse]

    def page(self) -> Page:
        in_full = bool(self.provenance.settings["show"])
        ranges = _grouped(self.ranges, lambda found: found.marker)
        lines = [_lines(*item) for item in _grouped(self.instances, lambda use: use.marker).items()]
        used = {row.marker for row in self.total if row.count}
        groups = _grouped((row for row in self.units if row.marker in used), lambda row: row.group)
        tables = [table for group, rows in groups.items() for table in _by_unit(group, rows)]
        few = len(self.total[0].p) <= MOST_RANGES
        hint = "For one marker and its lines, use --show."
        finding = _finding(self.total, in_full)
        everyone = [_authors(rows) for rows in ranges.values()]
        return Page(
            title=f"Markers in {self.with_part(self.title)}",
            records=map(_record, self.units),
            lead=[finding] if in_full else [finding, hint],
            tables=[_whole(self.total, ranges if few else {}), *tables, _unlike(self.units)]
            + (everyone + lines if in_full else []),
            folded=[] if in_full else lines + everyone,
        )


@command(
    "Markers",
    ("Methods", 2),
    {"Ye in Henry VIII": "text=Henry VIII&candidates=Fletcher&candidates=Shakespeare&show=ye"},
    texts=["The play"],
)
def markers(
    text: AnyText = None,
    *,
    by: By = "scene",
    part: Part = None,
    candidates: Candidates = None,
    date: Near = None,
    file: Annotated[
        str | Path | None,
        Option('One on each line, as in "oaths: push, tush".', "Your own markers", kind="file"),
    ] = None,
    show: Annotated[
        Names | None,
        Option(
            "Only these markers or groups, with the line of every use.",
            "List every use of",
            "As in ye, hath.",
        ),
    ] = None,
    corpus: CorpusName = None,
    spelling: CorpusSpelling = "regular",
) -> MarkerCounts | Discriminators:
    """Ye, hath, 'em and oaths. With no play, the markers that best part two candidates.

    Example: playhand markers "Henry VIII" --candidates Shakespeare,Fletcher --show ye
    """
    known = open_corpus(corpus, spelling)
    if text is None:
        if candidates is None or by != "scene" or any((part, date, file, show)):
            raise RequestError(
                "Name a text; or only two authors, as --candidates Fletcher,Massinger."
            )
        return Discriminators.between(known, named(known, candidates))
    if not (file or known.regular):
        raise RequestError("The built-in markers are for English. Give your own with --file.")
    every = read_markers(list_file(Path(file)), str(file), known.regular) if file else built_in()
    chosen, subject = _shown(every, show), open_subject(text, known)
    source, passage = subject.source, subject.source.part(part)
    units, rivals = parts_of(source, passage, by), rivals_of(subject, candidates, date)
    segments, index = in_canons(chosen, rivals.training, not file), WordIndex.of([source.text])
    if not any(segments.values()):
        raise RequestError(
            "Every work of the corpus shares passages with this text, and so is held out. Give a "
            "corpus with other works."
        )
    rows = list(marker_counts(chosen, index, [passage, *units], segments, rivals.names))
    return MarkerCounts(
        source.title,
        rows[len(chosen) :],
        rows[: len(chosen)],
        [row for name in rivals.names for row in marker_ranges(chosen, name, segments[name])],
        list(marker_uses(chosen, index, units, source.text)),
        notes=[*known.notes, *([EDITED] if subject.modern else []), *rivals.notes, *subject.notes],
        provenance=provenance(subject.hashes, known.hashes, candidates=rivals.names),
    )


def _shown(known: Sequence[Marker], show: Names | None) -> Sequence[Marker]:
    """The markers or groups that are named, with their rivals."""
    if not show:
        return known
    wanted: set[str] = set()
    for name in listed(show):
        key = fold(name).strip()
        found = [marker for marker in known if key in (fold(marker.name), fold(marker.group))]
        found = found or [marker for marker in known if _bare(key) == _bare(fold(marker.name))]
        if not found:
            choices = dict.fromkeys([*(m.group for m in known), *(m.name for m in known)])
            raise RequestError(f"There is no marker {name!r}. Choose from: {', '.join(choices)}.")
        wanted.update(form for marker in found for form in (marker.name, *marker.choice))
    return [marker for marker in known if marker.name in wanted] or known


def _bare(name: str) -> str:
    """A marker's name as it may be typed: em for 'em, and thou for thou-forms."""
    return name.replace("'", "").removesuffix("-forms")


def _grouped(rows: Iterable[T], key: Callable[[T], str]) -> dict[str, list[T]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def _finding(total: list[MarkerCount], were_named: bool) -> str:
    """The counts of a few markers; and how many of them tell against each candidate."""
    unlike = {name: sum(row.p[name] < SIGNIFICANT for row in total) for name in total[0].p}
    ranked = in_words(
        [f"{unlike[name]} for {name}" for name in sorted(unlike, key=unlike.__getitem__)]
    )
    found = f"{several(len(total), 'marker')} in {total[0].words:,} words"
    against = f"the number unlike a candidate's habits (p under {SIGNIFICANT}) is {ranked}."
    if not were_named or len(total) > MOST_RANGES:
        return f"Of {found}, {against}" if unlike else f"There are counts of {found}."
    counts = in_words([f"“{row.marker}” {several(row.count, 'time')}" for row in total])
    counted = f"These {total[0].words:,} words have {counts}."
    return f"{counted} Of those counts, {against}" if unlike else counted


def _whole(total: list[MarkerCount], ranges: dict[str, list[MarkerRange]]) -> Table:
    rows = [
        [
            row.marker,
            f"{row.count:,}",
            f"{row.rate:.2f}",
            percent(row.share),
            *(f"{r.lowest:.2f}–{r.highest:.2f}" for r in ranges.get(row.marker, [])),
            ", ".join(name for name, p in row.p.items() if p < SIGNIFICANT),
        ]
        for row in total
    ]
    names = [f">{r.author}" for r in next(iter(ranges.values()), [])]
    caption = (
        "Rates are in 1,000 words, and a range runs from an author's lowest play to his highest. "
        "Share is of this form and its rivals, as ye is of ye and you. Unlike lists the candidates "
        f"who stray so far less than once in {1 / SIGNIFICANT:.0f} times; among so many markers, "
        "that happens now and then by chance."
    )
    return Table("In all", ["Marker", ">Count", ">Rate", ">Share", *names, "Unlike"], rows, caption)


def _by_unit(group: str, counts: list[MarkerCount]) -> list[Table]:
    units = _grouped(counts, lambda row: row.ref)
    names = list(dict.fromkeys(row.marker for row in counts))
    parts = (slice(at, at + MOST_COLUMNS) for at in range(0, len(names), MOST_COLUMNS))
    return [
        Table(
            group,
            ["Unit", ">Words", *(f">{name}" for name in names[part])],
            [
                [unit_cell(ref), f"{r[0].words:,}", *(str(c.count) for c in r[part])]
                for ref, r in units.items()
            ],
        )
        for part in parts
        if len(units) > 1
    ]


def _unlike(counts: list[MarkerCount]) -> Table:
    """With few candidates, what tells against each of them in each unit."""
    names, units = list(counts[0].p), _grouped(counts, lambda row: row.ref)
    cells = [
        [
            unit_cell(ref),
            *(", ".join(c.marker for c in rows if c.p[name] < SIGNIFICANT) for name in names),
        ]
        for ref, rows in units.items()
    ]
    shown = 0 < len(names) <= MOST_RANGES and len(units) > 1
    caption = f"Counts with p under {SIGNIFICANT}, allowing for how plays and scenes vary."
    return Table("What is unlike each", ["Unit", *names], cells if shown else [], caption)


def _authors(ranges: list[MarkerRange]) -> Table:
    rows = [
        [
            r.author,
            str(r.plays),
            f"{r.rate:.2f}",
            f"{r.lowest:.2f}–{r.highest:.2f}",
            percent(r.share),
            "" if r.share is None else f"{percent(r.lowest_share)}–{percent(r.highest_share)}",
        ]
        for r in ranges
    ]
    columns = ["Author", ">Plays", ">Rate", ">Range", ">Share", ">Range"]
    return Table(f"{ranges[0].marker}: the candidates", columns, rows)


def _lines(marker: str, uses: list[MarkerUse]) -> Table:
    rows = [
        [Linked(use.ref, Place.of_words(use.start, use.stop)), use.speaker, use.text]
        for use in uses
    ]
    return Table(f"{marker}: all {len(uses):,}", ["Line", "Speaker", "Text"], rows)


def _record(row: MarkerCount) -> dict[str, Any]:
    return without(row, "p") | {f"p_{name}": p for name, p in row.p.items()}
