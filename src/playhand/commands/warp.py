"""Plot how two editions line up, word against word, by dynamic time warping."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from playhand.collation.comparison import compared
from playhand.collation.warping import PathStretch, WarpAxis, WarpPath
from playhand.collation.witness import Witness
from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.options import Part, TextArgument
from playhand.commands.shared.witnesses import open_witnesses
from playhand.core.errors import RequestError
from playhand.corpus.corpus import CATALOGUE
from playhand.features.source import Source
from playhand.report import figures
from playhand.report.page import Drawing, Page, Table, percent
from playhand.report.places import Linked, Place
from playhand.report.result import Result, provenance, unwritten
from playhand.texts import Span

STALLS_SHOWN = 12
UNRELATED = "These texts are unrelated. Their matches come by chance, and the path means nothing."


@dataclass(frozen=True)
class Warp(Result):
    citation = "The editions were aligned by dynamic time warping"

    axes: list[WarpAxis]
    cost: int
    """The steps of the path at which the two words differ."""
    steps: int
    matched: float
    """The share of the shorter text's words that the path sets against the same word."""
    related: bool
    path: list[PathStretch]
    warp_path: WarpPath = unwritten()

    def page(self) -> Page:
        a, b = self.axes
        lead = [
            f"The cheapest path through {a.stop - a.start:,} words of {a.siglum} and "
            f"{b.stop - b.start:,} of {b.siglum} takes {self.steps:,} steps, and the words differ "
            f"at {self.cost:,} of them. It matches {percent(self.matched)} of the shorter text.",
        ]
        if not self.related:
            lead.insert(0, UNRELATED)
        stalls = sorted((s for s in self.path if s.moves != "both"), key=lambda s: -s.steps)
        rows = [
            [
                *(Linked(ref, *_both_sides(s)) for ref in (s.a_ref, s.b_ref)),
                (a if s.moves == "a" else b).siglum,
                f"{s.steps:,}",
            ]
            for s in sorted(stalls[:STALLS_SHOWN], key=lambda s: (s.a, s.b))
        ]
        description = (
            "The white path sets each word against one of the other text. It is diagonal where "
            "they agree, and flat or upright where only one has a passage."
        )
        return Page(
            title=self.with_part(f"{a.title} warped against {b.title}"),
            records=[vars(stretch) for stretch in self.path],
            lead=lead,
            finding=" ".join(lead),
            listing=lambda _: "The plot can be saved as HTML, PNG, SVG or PDF.\n",
            tables=[
                Table(
                    "The longest jumps",
                    [f"In {a.siglum}", f"In {b.siglum}", "Passes over words of", ">Words"],
                    rows if self.related else [],
                    f"These are {len(rows):,} of {len(stalls):,}. Chance matches break up a long "
                    "jump. `playhand compare` gives each passage whole.",
                )
            ],
            figures={
                "path": Drawing(description, lambda: figures.warping.path_over_cost(self.warp_path))
            },
        )


@command(
    "Time warping",
    ("Editions", 3),
    {"The opening of Hamlet": "text=Hamlet@q1&text=Hamlet@f&words=1-600"},
    texts=["One edition", "Another"],
    needs=2,
)
def warp(
    a: TextArgument,
    b: TextArgument,
    *,
    part: Part = None,
    words: Annotated[
        str | None, Option("Only these words of the first, as in 1-600.", "Only these words")
    ] = None,
) -> Warp:
    """How two editions line up, word against word.

    Example: playhand warp hamlet@q1 hamlet@f --words 1-600 -o opening.png
    """
    if part is not None and words is not None:
        raise RequestError("Zoom in with --part or with --words, but not both.")
    opened = open_witnesses([a, b])
    first, second = opened.witnesses
    path = WarpPath(first, second, _spans(first, second, part, words))
    return Warp(
        path.axes,
        path.warping.cost,
        len(path.steps),
        path.matched(),
        compared(first, second).alignment.related,
        path.stretches(),
        path,
        notes=opened.notes,
        provenance=provenance(opened.hashes, texts=[str(a), str(b)]),
    )


def _both_sides(jump: PathStretch) -> list[Place]:
    """The words that a jump passes over, and the word at which the other text waits."""
    return [
        Place.of_words(start, start + (jump.steps if jump.moves == name else 1), side)
        for side, (name, start) in enumerate([("a", jump.a), ("b", jump.b)])
    ]


def _spans(a: Witness, b: Witness, part: str | None, words: str | None) -> list[Span]:
    """The words of A that are asked for, and those of B that answer to them."""
    if part is not None:
        passage = Source(a.text, CATALOGUE).part(part)
        span = passage.start, passage.stop
        if a.text.numbering and a.text.numbering == b.text.numbering:
            with suppress(RequestError):  # B lacks the part, as the path will show.
                other = Source(b.text, CATALOGUE).part(part)
                return [span, (other.start, other.stop)]
    elif words is not None:
        span = _range(words, a)
    else:
        return []
    return [span, WarpPath(a, b).opposite(span)]


def _range(words: str, witness: Witness) -> Span:
    match = re.fullmatch(r"([0-9]{1,9})[-–—]([0-9]{1,9})", re.sub(r"[\s,]", "", words))
    if not match or not 1 <= int(match[1]) <= min(int(match[2]), len(witness)):
        raise RequestError(f"Give --words as in 1-600, from 1 to {len(witness)}; not {words!r}.")
    return int(match[1]) - 1, min(int(match[2]), len(witness))
