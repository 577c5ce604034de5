from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from playhand.report.page import Page, Table, percent
from playhand.tasks.markers import Count, Instance, Markers, Range

T = TypeVar("T")

SIGNIFICANT = 0.01
MOST_COLUMNS = 13
MOST_RANGES = 4


def page(result: Markers) -> Page:
    listed = bool(result.provenance.settings["show"])
    ranges = _grouped(result.ranges, lambda found: found.marker)
    lines = [_lines(*item) for item in _grouped(result.instances, lambda use: use.marker).items()]
    used = {row.marker for row in result.total if row.count}
    groups = _grouped((row for row in result.units if row.marker in used), lambda row: row.group)
    tables = [table for group, rows in groups.items() for table in _by_unit(group, rows)]
    few = len(result.total[0].p) <= MOST_RANGES
    everyone = [_authors(own) for own in ranges.values()]
    return Page(
        title=f"Markers in {result.title}",
        records=map(_record, result.units),
        lead=[]
        if listed
        else ["To see the lines behind a count, add --show and the marker's name."],
        tables=[_whole(result.total, ranges if few else {}), *tables, _unlike(result.units)]
        + (everyone + lines) * listed,
        folded=[] if listed else lines + everyone,
    )


def _grouped(rows: Iterable[T], key: Callable[[T], str]) -> dict[str, list[T]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def _whole(total: list[Count], ranges: dict[str, list[Range]]) -> Table:
    rows = [
        [
            *(row.marker, f"{row.count:,}", f"{row.rate:.2f}", percent(row.share)),
            *(f"{own.lowest:.2f}–{own.highest:.2f}" for own in ranges.get(row.marker, [])),
            ", ".join(name for name, p in row.p.items() if p < SIGNIFICANT),
        ]
        for row in total
    ]
    names = [f">{own.author}" for own in next(iter(ranges.values()), [])]
    caption = (
        "Rates are in 1,000 words, and a range runs from an author's lowest play to his highest. "
        "Share is of this form and its rivals, as ye is of ye and you. Unlike lists the candidates "
        f"who stray so far less than once in {1 / SIGNIFICANT:.0f} times; among so many markers, "
        "that happens now and then by chance."
    )
    return Table("In all", ["Marker", ">Count", ">Rate", ">Share", *names, "Unlike"], rows, caption)


def _by_unit(group: str, counts: list[Count]) -> list[Table]:
    units = _grouped(counts, lambda row: row.ref)
    names = list(dict.fromkeys(row.marker for row in counts))
    parts = (slice(at, at + MOST_COLUMNS) for at in range(0, len(names), MOST_COLUMNS))
    return [
        Table(
            group,
            ["Unit", ">Words", *(f">{name}" for name in names[part])],
            [
                [ref, f"{r[0].words:,}", *(str(c.count) for c in r[part])]
                for ref, r in units.items()
            ],
        )
        for part in parts
        if len(units) > 1
    ]


def _unlike(counts: list[Count]) -> Table:
    """With few candidates, what tells against each of them in each unit."""
    names, units = list(counts[0].p), _grouped(counts, lambda row: row.ref)
    rows = [
        [ref, *(", ".join(c.marker for c in own if c.p[name] < SIGNIFICANT) for name in names)]
        for ref, own in units.items()
    ]
    shown = 0 < len(names) <= MOST_RANGES and len(units) > 1
    caption = f"Counts with p under {SIGNIFICANT}, allowing for how plays and scenes vary."
    return Table("What is unlike each", ["Unit", *names], rows if shown else [], caption)


def _authors(ranges: list[Range]) -> Table:
    rows = [
        [
            *(r.author, str(r.plays), f"{r.rate:.2f}", f"{r.lowest:.2f}–{r.highest:.2f}"),
            percent(r.share),
            "" if r.share is None else f"{percent(r.lowest_share)}–{percent(r.highest_share)}",
        ]
        for r in ranges
    ]
    columns = ["Author", ">Plays", ">Rate", ">Range", ">Share", ">Range"]
    return Table(f"{ranges[0].marker}: the candidates", columns, rows)


def _lines(marker: str, uses: list[Instance]) -> Table:
    rows = [[use.ref, use.speaker, use.text] for use in uses]
    return Table(f"{marker}: all {len(uses):,}", ["Line", "Speaker", "Text"], rows)


def _record(row: Count) -> dict[str, Any]:
    record = {name: value for name, value in vars(row).items() if name != "p"}
    return record | {f"p_{name}": p for name, p in row.p.items()}
