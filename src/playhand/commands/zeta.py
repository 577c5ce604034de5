"""Find the words that part one author from others, and plot a play's segments by them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, cast

from playhand.attribution.candidates import secure_author, secure_authors
from playhand.attribution.studies.contrast import Contrast, ZetaVariant
from playhand.attribution.studies.documents import folders_in, gather
from playhand.attribution.studies.sides import (
    LEAST_RIGHT,
    SegmentPoint,
    Side,
    Sides,
    ZetaMarker,
    share_right,
)
from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.options import CorpusName, CorpusSpelling, TextsOrFolder, open_corpus
from playhand.commands.shared.titles import title_cells
from playhand.core.checks import Names, listed
from playhand.report import figures
from playhand.report.page import Drawing, Page, Table, percent
from playhand.report.places import Linked, Place
from playhand.report.result import Result, provenance, unwritten

NAMES = {"craig": "Craig's Zeta", "burrows": "Burrows's Zeta", "iota": "Burrows's Iota"}
MARKERS_SHOWN = 25


@dataclass(frozen=True)
class Zetas(Result):
    citation = "Marker words were chosen by Zeta"

    sides: list[Side]
    right: float | None
    boundary: list[float] | None
    markers: list[ZetaMarker]
    segments: list[SegmentPoint]
    cells: dict[str, str] = unwritten()

    def page(self) -> Page:
        a, b = self.sides
        rival = b.name if len(b.authors) == 1 else f"{len(b.authors)} others"
        lead = []
        tested = Counter(
            (p.title, p.falls) for p in self.segments if p.role == "tested" and p.falls
        )
        for title in dict.fromkeys(title for title, _ in tested):
            first, second = tested[title, a.name], tested[title, b.name]
            lead.append(
                f"{title}: {first} of its {first + second} segments fall on {a.name}'s side, "
                f"against {rival}."
            )
        untold = {p.title for p in self.segments if p.role == "tested"} - {t for t, _ in tested}
        lead += [f"{title} is given to neither side. A note says why." for title in sorted(untold)]
        if not lead:
            lead.append(f"{a.markers:,} words mark {a.name}, and {b.markers:,} mark {rival}.")
        if self.right is not None:
            lead.append(
                f"With whole plays held out, {percent(self.right, 1)} of segments fall on their "
                "own side. A text by neither side still falls on one of them."
            )
        sides = [
            [s.name, str(s.texts), f"{s.segments:,}", f"{s.markers:,}", percent(s.right, 1)]
            for s in self.sides
        ]
        lists = [
            Table(
                f"Markers: {side.name}",
                ["Word", f">{a.name}", f">{b.name}", ">Index"],
                [
                    [m.word, percent(m.share_a), percent(m.share_b), f"{m.index:.2f}"]
                    for m in self.markers
                    if m.side == side.name
                ],
                "The share of each side's segments that have the word.",
            ).cut(MARKERS_SHOWN, "CSV has them all.")
            for side in self.sides
        ]
        counts = bool(self.provenance.settings["counts"])
        segments = [
            [self._cell(p), f"{p.x:.3g}", f"{p.y:.3g}", p.falls or "neither side"]
            for p in self.segments
            if p.role == "tested"
        ]
        return Page(
            title=f"{NAMES[str(self.provenance.settings['variant'])]}: {a.name} against {rival}",
            records=map(vars, self.markers),
            lead=lead,
            finding=" ".join(lead),
            tables=[
                Table(
                    "The sides",
                    ["Side", ">Texts", ">Segments", ">Markers", ">Right, held out"],
                    sides,
                ),
                *lists,
            ],
            folded=[
                Table(
                    "Each segment that was tested",
                    ["Segment", f">Markers: {a.name}", f">Markers: {b.name}", "Falls with"],
                    segments,
                )
            ],
            figures={
                "scatter": Drawing(
                    "Each point is a segment of a play, placed by its words from the two lists.",
                    lambda: figures.zeta.scatter(
                        [a.name, b.name], self.segments, self.boundary, counts, self._cell
                    ),
                )
            },
        )

    def _cell(self, point: SegmentPoint) -> Linked:
        size = cast(int, self.provenance.settings["segment"])
        (whole,) = cast(Linked, self.cells[point.title]).places
        place = Place.of_words((point.segment - 1) * size, point.segment * size, whole.text)
        return Linked(f"{point.title}, segment {point.segment}", place)


@command("Zeta", ("Methods", 5), {"Coriolanus": "text=Coriolanus"}, texts=["A play to test"])
def zeta(
    *texts: TextsOrFolder,
    author: Annotated[str, Option("The first side.", "Author")] = "Shakespeare",
    against: Annotated[
        Names | None,
        Option("Authors parted by commas, or a group. By default, everyone else.", "Against"),
    ] = None,
    variant: Annotated[
        ZetaVariant, Option("Craig's Zeta, Burrows's Zeta, or Burrows's Iota.", "Variant")
    ] = "craig",
    words: Annotated[int, Option("How many of Craig's to take.", "Markers on each side")] = 500,
    segment: Annotated[int, Option("The words in a segment.", "Words in a segment", "")] = 2000,
    tolerance: Annotated[int, Option("How many rival texts may use one of Burrows's markers.")] = 0,
    counts: Annotated[
        bool, Option("Plot the markers' number, not their share of a segment's different words.")
    ] = False,
    corpus: CorpusName = None,
    spelling: CorpusSpelling = "regular",
) -> Zetas:
    """The words that one author favours and others avoid.

    Example: playhand zeta Coriolanus -o coriolanus.png
    """
    known, rivals = open_corpus(corpus, spelling), listed(against or [])
    test = Contrast(variant, words, segment, tolerance, counts)
    if not folders_in(texts):
        author = secure_author(known, author)
        rivals = [a for name in rivals or ["all"] for a in secure_authors(known, name)]
    gathered = gather(texts, known, [author, *rivals])
    sides = Sides(gathered, test, author, rivals if folders_in(texts) else [])
    summaries = [sides.summary(0), sides.summary(1)]
    return Zetas(
        summaries,
        share_right(sides.points, sides.names),
        list(sides.boundary) if sides.boundary else None,
        list(sides.markers()),
        sides.points,
        title_cells(gathered.documents),
        notes=[
            *gathered.corpus.notes,
            *gathered.notes,
            *_notes(test, summaries, sides.points, bool(sides.held_out)),
        ],
        provenance=provenance(
            gathered.hashes, known.hashes, author=author, against=sides.authors[1]
        ),
    )


def _notes(
    test: Contrast, sides: list[Side], points: list[SegmentPoint], tested: bool
) -> Iterator[str]:
    for side in sides:
        if test.variant == "craig" and side.markers < test.words:
            yield f"Only {side.markers:,} words favour {side.name}, not {test.words:,}."
    if not tested:
        yield (
            "A side has only one play, so none can be held out. There is no boundary and no "
            "measure of accuracy, and its markers may be that play's subject, not a habit."
        )
    elif weak := [side.name for side in sides if (side.right or 0) < LEAST_RIGHT]:
        yield f"The test does not recognise held-out plays by {weak[0]}, so it judges no text."
    elif short := [p.title for p in points if p.role == "tested" and not p.falls]:
        yield f"Shorter than a segment, so not given a side: {'; '.join(short)}. Lower --segment."
