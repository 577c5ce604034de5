from collections import Counter

from playhand.report.page import Drawing, Page, Table, chance, odds, percent
from playhand.tasks.editions import Editions, Variant

LISTED, QUOTED = 15, 5
MEASURES = {
    **{"shared": "Shared", "changed": "Changed", "substitution": "Subst.", "cuts": "Only A"},
    **{"additions": "Only B", "moves": "Moved", "paraphrase": "Para."},
}


def page(result: Editions) -> Page:
    rows = [
        [
            f"{pair.a}, {pair.b.rpartition('@')[2]}" if result.groups else "These two",
            pair.relation,
            *(percent(getattr(pair, m), 1) for m in MEASURES),
        ]
        for pair in result.pairs
    ]
    caption = (
        "Shared is of the shorter text's words, and the rest are of the longer's. CSV and JSON add "
        "relineation, metrical damage and each relation's margin."
    )
    pairs = Table(
        "Pairs", ["A and B", "Relation", *(f">{name}" for name in MEASURES.values())], rows, caption
    )
    if result.groups:
        groups = [[", ".join(own.members), str(own.bad_quartos)] for own in result.groups]
        figure = Drawing(
            "Each pair by what it shares and changes.", "relations.relations", result.pairs
        )
        tables = [pairs, Table("Groups, against the Folio", ["Quartos", ">“Bad”"], groups)]
        return Page(
            "How the early editions relate",
            map(vars, result.pairs),
            [],
            tables,
            figures={"pairs": figure},
        )
    (pair,), signed = result.pairs, [own for own in result.passages if own.signs]
    longest = sorted(signed, key=lambda own: -own.words)[:LISTED]
    parts = [[own.speaker, f"{own.words:,}", percent(own.agreement)] for own in result.parts]
    return Page(
        f"{result.title}: {pair.relation}",
        map(vars, result.passages or result.pairs),
        tables=[
            pairs,
            _causes(result.passages),
            _passages("The longest passages with any sign", longest),
            _one_sided(result),
            Table(
                "Agreement by part",
                ["Speaker", ">Words", ">In the shorter text"],
                parts,
                "An actor who reported a play from memory would have his own part best.",
            ),
        ],
        folded=[_passages("Every passage with a sign", signed)],
    )


def _causes(passages: list[Variant]) -> Table:
    rows = []
    for name in dict.fromkeys(sorted(own.cause for own in passages)):
        some = [own for own in passages if own.cause == name]
        signs = Counter(sign for own in some for sign in own.signs).most_common()
        sizes = f"{len(some):,}", f"{sum(own.words for own in some):,}"
        rows.append([name, *sizes, ", ".join(f"{sign} {count}" for sign, count in signs)])
    caption = "Deliberate does not say by whom, nor whether it was a cut or an addition."
    return Table(
        "Corruption or revision", ["Likely cause", ">Differences", ">Words", "Signs"], rows, caption
    )


def _passages(title: str, passages: list[Variant]) -> Table:
    rows = [
        [
            own.ref,
            str(own.words),
            own.cause,
            "; ".join(own.evidence),
            *(_cut(text) for text in (own.a, own.b)),
        ]
        for own in passages
    ]
    return Table(title, ["Line", ">Words", "Cause", "Evidence", "A", "B"], rows)


def _cut(text: str) -> str:
    words = text.split()
    return " ".join(words if len(words) <= 3 * QUOTED else [*words[:QUOTED], "…", *words[-QUOTED:]])


def _one_sided(result: Editions) -> Table:
    rows = [
        [
            *(own.only_in, str(own.passages), f"{own.words:,}"),
            f"{own.author} ({chance(own.probability)})" if own.author else f"({own.outcome})",
            odds(own.accuracy),
        ]
        for own in result.one_sided
    ]
    columns = ["Only in", ">Passages", ">Words", "Author", "Right at this length"]
    return Table(
        "Who wrote what one edition lacks",
        columns,
        rows,
        "The passages are pooled, as if by one hand.",
    )
