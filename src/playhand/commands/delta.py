"""Measure the distances between texts, by the rates of their commonest words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from playhand.attribution.candidates import named
from playhand.attribution.methods.delta import Delta, DeltaMeasure
from playhand.attribution.studies.distances import (
    MOST_TERMS,
    DistanceRow,
    DistanceTable,
    PlacedText,
    TermChoice,
    TermShare,
    counted_rates,
    imported_rates,
)
from playhand.attribution.studies.documents import folders_in, gather
from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.options import (
    Candidates,
    CorpusName,
    CorpusSpelling,
    TextsOrFolder,
    WordList,
    open_corpus,
)
from playhand.commands.shared.titles import title_cells
from playhand.commands.shared.word_lists import listed_words
from playhand.core.arrays import Floats
from playhand.core.checks import Names, check_choice, check_range
from playhand.core.errors import RequestError
from playhand.core.inputs import TextName
from playhand.core.storage import from_file
from playhand.corpus.corpus import Corpus
from playhand.report import figures
from playhand.report.page import Drawing, Page, Table, in_words, printable
from playhand.report.places import relabelled
from playhand.report.result import Result, provenance, unwritten

FEW_TEXTS = 10
LONGEST_GRAM = {"word": 3, "character": 6}


NAMES = {
    "burrows": "Burrows's Delta",
    "eder": "Eder's Delta",
    "argamon": "Argamon's Delta",
    "cosine": "Cosine Delta",
    "minmax": "Min-max distance",
}
MOST_IN_SQUARE = 10


@dataclass(frozen=True)
class Deltas(Result):
    citation = "Distances were computed from the rates of the commonest terms"

    measure: str
    texts: list[PlacedText]
    distances: list[DistanceRow]
    words: list[TermShare]
    terms: list[str]
    variance: list[float]
    """The share of variance on each of the two components."""
    rates: Floats = unwritten()
    cells: dict[str, str] = unwritten()

    def page(self) -> Page:
        titles, cells = [text.title for text in self.texts], self.cells
        lead = [
            f"{text.title} is nearest to {text.nearest}"
            + (f", by {text.nearest_author}." if text.nearest_author else ".")
            for text in self.texts
            if text.author is None
        ]
        if len(lead) > MOST_IN_SQUARE:
            lead[MOST_IN_SQUARE:] = [f"The table has {len(lead) - MOST_IN_SQUARE:,} more."]
        if known := [text for text in self.texts if text.author and text.nearest_author]:
            agreeing = sum(text.author == text.nearest_author for text in known)
            lead.append(
                f"Of {len(known)} texts of known authorship, {agreeing} are nearest to another by "
                "the same author. Some text is always nearest: that alone does not show who wrote "
                "it."
            )
        authors = sorted({text.author for text in self.texts if text.author})
        rivals = [f"The known texts are by {in_words(authors)}."] if authors else []
        nearest = [
            [
                cells[t.title],
                t.author or "",
                cells[t.nearest],
                t.nearest_author or "",
                f"{t.distance:.3f}",
            ]
            for t in self.texts
        ]
        square = [
            [
                relabelled(cells[row.title], f"{n}. {row.title}"),
                *(f"{d:.3f}" for d in row.distances),
            ]
            for n, row in enumerate(self.distances if len(titles) <= MOST_IN_SQUARE else [], 1)
        ]
        words = [
            [w.term, f"{w.rate_a:.2f}", f"{w.rate_b:.2f}", f"{w.adds:.4f}"] for w in self.words
        ]
        pair = next((f"{w.a} (A) and {w.b} (B)" for w in self.words), "")
        return Page(
            title=f"{NAMES[self.measure]}: {len(titles)} texts, {len(self.terms):,} terms",
            records=(
                {"": row.title} | dict(zip(titles, row.distances, strict=True))
                for row in self.distances
            ),
            lead=lead,
            finding=" ".join([*lead, *rivals]),
            tables=[
                Table(
                    "Each text's nearest",
                    ["Text", "Author", "Nearest", "By", ">Distance"],
                    nearest,
                    "The smaller the distance, the more alike. CSV has every distance.",
                ),
                Table("Distances", ["Text", *(f">{n}" for n in range(1, len(square) + 1))], square),
                Table(
                    f"What most parts {pair}", ["Term", ">Per 1,000 in A", ">In B", ">Adds"], words
                ),
            ],
            figures={
                "dendrogram": Drawing(
                    "A tree of likeness: texts that are joined further to the right are more "
                    "alike. It shows no descent.",
                    lambda: figures.clusters.dendrogram(self.texts, self.distances, cells),
                ),
                "pca": Drawing(
                    "A map of the texts, on which those that are alike lie near each other.",
                    lambda: figures.clusters.components(self.texts, self.variance, cells),
                ),
            },
            formats={"stylo": lambda: _stylo(self)},
        )


@command(
    "Delta",
    ("Methods", 4),
    {"Edward III among Marlowe and Peele": "text=Edward III&candidates=Marlowe&candidates=Peele"},
    texts=["A play to test"],
)
def delta(
    *texts: TextsOrFolder,
    candidates: Candidates = None,
    measure: Annotated[DeltaMeasure, Option("How the rates are compared.", "Measure")] = "burrows",
    words: Annotated[int, Option("How many of the commonest to count.", "How many terms")] = 500,
    culling: Annotated[float, Option("Only terms in this percentage of the texts.", "Culling")] = 0,
    word_list: WordList = None,
    unit: Annotated[
        Literal["word", "character"], Option("What the terms are made of.", "Terms are made of", "")
    ] = "word",
    ngram: Annotated[int, Option("How many units make a term.", "Units in a term", "")] = 1,
    explain: Annotated[
        Sequence[str],
        Option(
            "Show the words behind this text's distance from its nearest. Repeat it for a pair.",
            kind="repeated",
        ),
    ] = (),
    frequencies: Annotated[
        str | Path | None, Option("A table that stylo saved, in place of any texts.")
    ] = None,
    corpus: CorpusName = None,
    spelling: CorpusSpelling = "regular",
) -> Deltas:
    """Distances between texts, by the rates of their commonest words.

    Example: playhand delta my-folder --measure cosine -o tree.pdf
    """
    known = open_corpus(corpus, spelling)
    choice = TermChoice(
        words, culling, () if word_list is None else listed_words(word_list, known.regular)
    )
    _check(measure, choice, unit, ngram)
    if frequencies is None:
        gathered = gather(texts, known, _authors(texts, known, candidates))
        terms = gathered.collection.characters() if unit == "character" else gathered.collection
        if ngram > 1:
            terms = terms.grams(ngram, " " if unit == "word" else "")
        counted = counted_rates(gathered.documents, terms, choice)
        hashes, notes = gathered.hashes, [*gathered.corpus.notes, *gathered.notes]
    elif texts or candidates or (unit, ngram) != ("word", 1):
        raise RequestError("A table of frequencies stands alone. Leave out the texts and the unit.")
    else:
        from playhand.readers.stylo import read_frequencies

        titles, names, percentages, sha256 = from_file(Path(frequencies), read_frequencies)
        counted = imported_rates(titles, names, percentages, choice)
        hashes, notes = {Path(frequencies).name: sha256}, []
    table = DistanceTable(counted, measure)
    return Deltas(
        measure,
        list(map(table.placed, range(len(table.rows)))),
        table.rows,
        table.explained([explain] if isinstance(explain, str) else explain),
        table.terms,
        table.components[1],
        table.rates,
        title_cells(table.documents),
        notes=notes + _notes(len(table.terms), choice.wanted, len(table.rows)),
        provenance=provenance(hashes, known.hashes, word_list=choice.listed or None),
    )


def _check(measure: DeltaMeasure, choice: TermChoice, unit: str, ngram: int) -> None:
    Delta(choice.size, measure=measure)
    check_range("culling", choice.culling, 0, 100)
    check_choice("unit", unit, tuple(LONGEST_GRAM))
    check_range("ngram", ngram, 1, LONGEST_GRAM[unit])
    if choice.listed and (unit, ngram) != ("word", 1):
        raise RequestError("A word list counts single words. Leave out --unit and --ngram.")


def _authors(texts: Sequence[TextName], corpus: Corpus, candidates: Names | None) -> list[str]:
    """Those whose works are counted too: none for a folder or three texts, or else the eight."""
    if folders_in(texts) and candidates:
        raise RequestError("A folder is its own corpus. Leave out --candidates.")
    alone = folders_in(texts) or (len(texts) > 2 and not candidates)
    return [] if alone else named(corpus, candidates or "eight")


def _notes(found: int, wanted: int, texts: int) -> list[str]:
    notes = []
    if found < wanted:
        cause = "no more are counted" if found == MOST_TERMS else "the texts have no more"
        notes.append(f"{found:,} terms are used, not {wanted:,}: {cause}.")
    if texts < FEW_TEXTS:
        notes.append(f"The z-scores rest on only {texts} texts, so the distances are rough.")
    return notes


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
