import re

from playhand.report.page import Drawing, Page, Table, printable
from playhand.tasks.delta import Deltas

NAMES = {
    "burrows": "Burrows's Delta",
    "eder": "Eder's Delta",
    "argamon": "Argamon's Delta",
    "cosine": "Cosine Delta",
    "minmax": "Min-max distance",
}
MOST_IN_SQUARE = 10


def page(result: Deltas) -> Page:
    titles = [text.title for text in result.texts]
    lead = [
        f"{text.title} is nearest to {text.nearest}"
        + (f", by {text.nearest_author}." if text.nearest_author else ".")
        for text in result.texts
        if text.author is None
    ][:MOST_IN_SQUARE]
    if known := [text for text in result.texts if text.author and text.nearest_author]:
        agreeing = sum(text.author == text.nearest_author for text in known)
        lead.append(
            f"Of {len(known)} texts of known authorship, {agreeing} are nearest to another by the "
            "same author. Some text is always nearest: that alone does not show who wrote it."
        )
    nearest = [
        [t.title, t.author or "", t.nearest, t.nearest_author or "", f"{t.distance:.3f}"]
        for t in result.texts
    ]
    square = [
        [f"{n}. {row.title}", *(f"{d:.3f}" for d in row.distances)]
        for n, row in enumerate(result.distances if len(titles) <= MOST_IN_SQUARE else [], 1)
    ]
    words = [[w.term, f"{w.rate_a:.2f}", f"{w.rate_b:.2f}", f"{w.adds:.4f}"] for w in result.words]
    pair = next((f"{w.a} (A) and {w.b} (B)" for w in result.words), "")
    return Page(
        title=f"{NAMES[result.measure]}: {len(titles)} texts, {len(result.terms):,} terms",
        records=(
            {"": row.title} | dict(zip(titles, row.distances, strict=True))
            for row in result.distances
        ),
        lead=lead,
        tables=[
            Table(
                "Each text's nearest",
                ["Text", "Author", "Nearest", "By", ">Distance"],
                nearest,
                "Save as CSV for every distance.",
            ),
            Table("Distances", ["Text", *(f">{n}" for n in range(1, len(square) + 1))], square),
            Table(f"What most parts {pair}", ["Term", ">Per 1,000 in A", ">In B", ">Adds"], words),
        ],
        figures={
            "dendrogram": Drawing(
                "The texts, joined by Ward's method.", "clusters.dendrogram", result
            ),
            "pca": Drawing("The texts on two principal components.", "clusters.components", result),
        },
        formats={"stylo": lambda: _stylo(result)},
    )


def _stylo(result: Deltas) -> str:
    """As R's write.table gives stylo's table_with_frequencies.txt: percentages, a term to a row."""

    def quoted(name: str) -> str:
        return '"' + re.sub(r'["\\]', r"\\\g<0>", printable(" ".join(name.split()))) + '"'

    names = (
        text.title if "_" in text.title or not text.author else f"{text.author}_{text.title}"
        for text in result.texts
    )
    rows = zip(result.terms, (result.rates.T / 10).tolist(), strict=True)
    lines = (" ".join([quoted(term), *(f"{rate:.10g}" for rate in rates)]) for term, rates in rows)
    return "\n".join([" ".join(map(quoted, names)), *lines, ""])
