from playhand.report.page import Page, Table, percent
from playhand.tasks.reading import Count, Piece, Reading

EXAMPLES = 3
WIDTH = 70


def page(result: Reading) -> Page:
    kinds = {kind: [p for p in result.pieces if p.kind == kind] for kind in result.words}
    rows = [
        [kind, f"{len(own):,}", f"{result.words[kind]:,}", _examples(own, kind == "ignored")]
        for kind, own in kinds.items()
    ]
    caption = "Only the dialogue is counted. Save this as HTML or CSV to see every line."
    lists = {
        "Scenes (words)": result.scenes,
        "Speakers": result.speakers,
        "Unrecognised": result.unknown,
    }
    return Page(
        title=f"How {result.title} was read",
        records=map(vars, result.pieces),
        lead=[
            f"Format: {result.format}. Of the spoken words, {percent(result.unrecognised, 1)} are "
            f"not recognised (names among them), and {percent(result.illegible, 1)} are illegible."
        ],
        tables=[
            Table("Parts", ["Kind", ">Pieces", ">Words", "For example"], rows, caption),
            Table("Found", ["", ""], [[name, _listed(own)] for name, own in lists.items()]),
        ],
        folded=[
            Table(f"All the {kind}", ["Text"], [[p.text] for p in own])
            for kind, own in kinds.items()
        ],
    )


def _examples(pieces: list[Piece], largest: bool) -> str:
    shown = sorted(pieces, key=lambda piece: -piece.words * largest)[:EXAMPLES]
    return "\n".join(piece.text[:WIDTH] for piece in shown)


def _listed(counts: list[Count]) -> str:
    return ", ".join(f"{own.name} ({own.count:,})" for own in counts) or "none"
