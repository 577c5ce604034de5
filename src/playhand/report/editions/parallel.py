"""The editions side by side on one page, in the order of the first."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import NamedTuple

from markupsafe import Markup

from playhand.collation.collation import Collation
from playhand.collation.kinds import SUBSTANTIVE, DiffKind
from playhand.report.editions.labels import label
from playhand.report.editions.marks import MarkedWitness
from playhand.report.page import Page
from playhand.report.templating import filled
from playhand.texts import Span

MAPPED = (DiffKind.MOVED, DiffKind.ONLY_A, DiffKind.REWRITTEN, DiffKind.SUBSTITUTION)
MAP_WIDTH = 500
"""The map has so many bands, however long the play."""


class PageRow(NamedTuple):
    ref: str
    scene: str
    band: int
    cells: list[tuple[Markup, str, str]]
    """Each witness's marked text, its regular words for searching, and its page."""
    words: list[int]
    """How many each witness has spoken before."""
    pieces: Span
    """Those of the first witness; or if it has none here, the gap at which the row stands."""


def parallel(collation: Collation, result: object, page: Page) -> str:
    """The page's body. The template takes its notes from `result`, and with none has no counts."""
    table = collation.side_by_side()
    columns = [MarkedWitness(collation, table, side) for side in range(len(table.witnesses))]
    rows = table.lines()
    sizes = [max(map(len, row.pieces)) for row in rows]
    places = [0, *accumulate(sizes)]
    scale = MAP_WIDTH / places[-1]
    lines, bands, words = [], Counter[tuple[int, int, str]](), [0] * len(columns)
    span = 0, 0
    for row, place, size in zip(rows, places, sizes, strict=False):
        for side, (column, pieces) in enumerate(zip(columns, row.pieces, strict=True)):
            if pieces:
                words[side] = column.witness.pieces.words_before[pieces[0]]
            for step, piece in enumerate(pieces):
                kinds = [mark.kind for mark in column.words.get(piece, ()) if mark.kind in MAPPED]
                if kinds:
                    band = (place + step * size / len(pieces)) * scale
                    bands[side, int(band), min(kinds, key=MAPPED.index)] += 1
        cells = list(map(MarkedWitness.cell, columns, row.pieces))
        first = row.pieces[0]
        span = (first[0], first[-1] + 1) if first else (span[1], span[1])
        lines.append(PageRow(row.ref, row.scene, int(place * scale), cells, words.copy(), span))
    counts = [[(n.lines_only_a, n.lines_only_b) for n in curve] for curve in collation.curves]
    curves = zip(collation.pairs, counts, strict=True)
    return filled(
        "parallel.html",
        result=result,
        page=page,
        columns=columns,
        scenes=[(scene, list(group)) for scene, group in groupby(lines, lambda line: line.scene)],
        bands=[(*key, min(count * scale, 1)) for key, count in bands.items()],
        landmarks=list(_landmarks(lines)),
        width=MAP_WIDTH,
        curves=[(pair, curve) for pair, curve in curves if pair.relation == "variant"],
        has_pages=any(where for line in lines for *_, where in line.cells),
        same_line=collation.same_line,
        filters=list(_filters(collation)),
    )


def _filters(collation: Collation) -> Iterator[tuple[DiffKind, str, bool]]:
    """Each kind that occurs, the substantive first, with its label and whether it is ticked."""
    found = {kind for pair in collation.pairs for kind in pair.counts}
    listed = set(collation.listed)
    for kinds in (found, listed):
        if DiffKind.ONLY_B in kinds:
            kinds.remove(DiffKind.ONLY_B)
            kinds.add(DiffKind.ONLY_A)
    for kind in sorted(DiffKind, key=lambda kind: kind not in SUBSTANTIVE):
        if kind in found:
            yield kind, label(kind, "one", ""), kind in listed


def _landmarks(lines: list[PageRow]) -> Iterator[PageRow]:
    """The first lines of as many scenes as there is room to name on the map."""
    free = 0
    for _, (first, *rest) in groupby(lines, lambda line: line.scene):
        if free <= first.band < 0.97 * MAP_WIDTH and rest and rest[-1].band > first.band + 2:
            free = first.band + MAP_WIDTH // 25
            yield first
