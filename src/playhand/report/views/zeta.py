from collections import Counter

from playhand.report.page import Drawing, Page, Table, percent
from playhand.tasks.zeta import Zetas

NAMES = {"craig": "Craig's Zeta", "burrows": "Burrows's Zeta", "iota": "Burrows's Iota"}
MARKERS_SHOWN = 25


def page(result: Zetas) -> Page:
    a, b = result.sides
    lead = []
    tested = Counter((p.title, p.falls) for p in result.segments if p.role == "tested" and p.falls)
    for title in dict.fromkeys(title for title, _ in tested):
        first, second = tested[title, a.name], tested[title, b.name]
        lead.append(f"{title}: {first} of its {first + second} segments fall on {a.name}'s side.")
    if result.right is not None:
        lead.append(
            f"With whole plays held out, {percent(result.right, 1)} of segments fall on their own "
            "side. A text by neither side still falls on one of them."
        )
    sides = [
        [s.name, str(s.texts), f"{s.segments:,}", f"{s.markers:,}", percent(s.right, 1)]
        for s in result.sides
    ]
    lists = [
        Table(
            f"Markers: {side.name}",
            ["Word", f">{a.name}", f">{b.name}", ">Index"],
            [
                [m.word, percent(m.share_a), percent(m.share_b), f"{m.index:.2f}"]
                for m in result.markers
                if m.side == side.name
            ][:MARKERS_SHOWN],
            "The share of each side's segments that have the word. The CSV has the whole lists.",
        )
        for side in result.sides
    ]
    rival = b.name if len(b.authors) == 1 else f"{len(b.authors)} others"
    return Page(
        title=f"{NAMES[str(result.provenance.settings['variant'])]}: {a.name} against {rival}",
        records=map(vars, result.markers),
        lead=lead,
        tables=[
            Table(
                "The sides", ["Side", ">Texts", ">Segments", ">Markers", ">Right, held out"], sides
            ),
            *lists,
        ],
        figures={
            "scatter": Drawing(
                "Each segment by its words from the two lists.", "zeta.scatter", result
            )
        },
    )
