"""The result of `markers` for two authors and no text: the terms that best part them."""

from dataclasses import dataclass
from typing import Any

from playhand.attribution.studies.discriminators import Discriminator, discriminators
from playhand.corpus.corpus import Corpus
from playhand.features.terms import reference_hash
from playhand.report.page import Page, Table, in_words
from playhand.report.result import Result, provenance

MOST_CITED = 3


@dataclass(frozen=True)
class Discriminators(Result):
    citation = "Linguistic markers were counted"

    authors: list[str]
    markers: list[Discriminator]
    plays: int
    right: int
    """The plays that fall on their author's side, by markers that were chosen without them."""

    @classmethod
    def between(cls, corpus: Corpus, authors: list[str]) -> "Discriminators":
        rows, tried, right = discriminators(corpus, authors)
        caution = (
            f"These are the best of {tried:,} terms, so each looks better than it will prove. "
            "A difference may be one of date, genre or printer."
        )
        plays = sum(len(corpus.authors[author].canon) for author in authors)
        made = provenance(reference_hash(corpus), corpus.hashes, candidates=authors)
        return cls(authors, rows, plays, right, notes=[*corpus.notes, caution], provenance=made)

    def page(self) -> Page:
        rows = [
            [
                row.marker,
                row.favours,
                f"{row.separation:.1f}",
                *(
                    f"{row.rates[a]:.2f} ({row.lowest[a]:.2f}–{row.highest[a]:.2f})"
                    for a in self.authors
                ),
            ]
            for row in self.markers
        ]
        columns = ["Marker", "Favours", ">Separation", *(f">{name}" for name in self.authors)]
        caption = (
            "Rates are in 1,000 words, with the lowest and highest play. Separation is the gap "
            "between the authors, in standard deviations of their plays."
        )
        best = [f"“{row.marker}” ({row.favours})" for row in self.markers[:MOST_CITED]]
        return Page(
            title=f"What parts {' from '.join(self.authors)}?",
            records=map(_record, self.markers),
            lead=[
                f"They are best parted by {in_words(best) or 'no term'}. Such a list, chosen "
                f"afresh without each play, puts {self.right} of their {self.plays} plays on the "
                "right side."
            ],
            tables=[Table("Markers", columns, rows, caption)],
        )


def _record(row: Discriminator) -> dict[str, Any]:
    record = {name: getattr(row, name) for name in ("marker", "favours", "separation")}
    for name in ("rates", "lowest", "highest"):
        record |= {f"{author}_{name}": rate for author, rate in getattr(row, name).items()}
    return record
