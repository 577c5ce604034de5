"""Measure every figure in docs/accuracy.md: python benchmarks/accuracy.py

It reads nearly all the texts, so set PLAYHAND_MIRROR if you have a copy of them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product

import numpy as np
from habits import PUBLISHED, held_out, rows
from pages import publish

import playhand
from playhand.attribution.candidates import named
from playhand.attribution.methods.verdict import Verdict
from playhand.corpus.corpus import CATALOGUE
from playhand.corpus.lookup import find_edition
from playhand.features.source import Source

Row = tuple[object, ...]

HALVES = {
    (play, f"{scene}{half}"): f"{scene}.{lines}"
    for play, scene, first in [
        ("Henry VIII", "3.2", 253),
        ("Timon of Athens", "4.2", 35),
        ("Timon of Athens", "4.3", 513),
        ("The Two Noble Kinsmen", "5.1", 40),
    ]
    for half, lines in (("a", f"1-{first - 1}"), ("b", f"{first}-999"))
}
"""The scenes that scholars divide, by the first line of the second part."""


def benchmark() -> Iterator[Row]:
    yield (
        "Authors",
        "Words",
        "Right",
        "Mean per author",
        "Named",
        "Right when named",
        "Given at 90%",
        "Of those, right",
        "ECE",
    )
    for group in ("eight", "benchmark"):
        for s in playhand.validate(candidates=group).lengths:
            right = f"{s.right:.1%} ({100 * s.right_low:.1f}–{100 * s.right_high:.1f})"
            interval = f"({100 * s.mean_per_author_low:.1f}–{100 * s.mean_per_author_high:.1f})"
            yield (
                *(s.authors, f"{s.words:,}", right, f"{s.mean_per_author:.1%} {interval}"),
                *(f"{s.named:.0%}", f"{s.right_when_named:.1%}", f"{s.sure:,}"),
                *(f"{s.right_when_sure:.1%}", f"{s.calibration_error:.3f}"),
            )


def by_author() -> Iterator[Row]:
    yield "Authors", "Author", "Right", "Rightly named", "Misnamed when he is removed", "At 90%"
    for group in ("eight", "benchmark"):
        result = playhand.validate(candidates=group)
        (s,) = result.summary
        for a in result.authors:
            right = f"{a.right:.0%} ({100 * a.low:.0f}–{100 * a.high:.0f})"
            yield (
                s.authors,
                a.author,
                right,
                f"{a.named_right:.0%}",
                f"{a.named_without_true_author:.0%}",
                a.sure,
            )
        pooled = s.right, s.segments_named_right, s.segments_named_without_true_author
        equal = (
            s.mean_per_author,
            np.mean([a.named_right for a in result.authors]),
            s.named_without_true_author,
        )
        yield s.authors, "All segments", *(f"{share:.1%}" for share in pooled), s.sure
        yield s.authors, "Mean per author", *(f"{share:.1%}" for share in equal), ""


def editions() -> Iterator[Row]:
    """Shakespeare's secure plays, held out. Each kind of text beside the same plays' Folio."""
    yield "Words", "Texts", "Number", "Right", "The same plays in the Folio"
    names, right = named(CATALOGUE, "benchmark"), defaultdict(list)
    for work, _, model in held_out(Verdict(), ["Shakespeare"]):
        folio, *others = (
            e for e in work.editions if e.format in ("bodleian", "dracor", "tcp", "sqa")
        )
        for edition, size in product(others, (2000, 500)):
            kind = "Folger" if edition.siglum == "folger" else "Quartos"
            scores = (
                model.score(s, s.segments(size))
                for s in (Source(e, CATALOGUE) for e in (edition, folio))
            )
            columns = list(map(model.authors.index, names))
            right[size, kind].append(
                [s[:, columns].argmax(1) == names.index("Shakespeare") for s in scores]
            )
    for (size, kind), plays in sorted(right.items()):
        yield (
            size,
            kind,
            len(plays),
            *(f"{np.concatenate(own).mean():.1%}" for own in zip(*plays, strict=True)),
        )


def divisions() -> Iterator[Row]:
    """Each agreed row, judged as one passage, and by the words that `shares` gives its author."""
    yield "Play", "Scholars", "Words", "As one passage", "`shares` agrees", "Disagrees"
    for row in rows(PUBLISHED / "divisions.csv"):
        if row["standing"] == "agreed":
            play, author = row["play"], row["author"]
            part = ",".join(HALVES.get((play, unit), unit) for unit in row["units"].split(";"))
            (unit,) = playhand.attribute(play, part=part, by="whole", alone=True).units
            passage, words = Source(find_edition(play), CATALOGUE).part(part), Counter()
            for share in playhand.shares(play).shares:
                words[share.author] += len(passage.within("", share.start, share.stop))
            others = (
                f"{a} {n / len(passage):.0%}"
                for a, n in words.items()
                if n and a not in (author, None)
            )
            verdict = unit.author or f"nobody (nearest {unit.best})"
            yield (
                play,
                author,
                f"{len(passage):,}",
                verdict,
                f"{words[author] / len(passage):.0%}",
                ", ".join(others),
            )


def spedding() -> Iterator[Row]:
    yield (
        "Text",
        "Units",
        "Likeliest by itself agrees",
        "Named, agrees",
        "Named, disagrees",
        "Change in 3.2",
    )
    for name in ("H8@f", "H8@folger"):
        units = [unit for unit in playhand.attribute(name).units if len(unit.claimed) == 1]
        nearest = sum([unit.best] == unit.claimed for unit in units)
        agreed = sum([unit.author] == unit.claimed for unit in units)
        against = sum(unit.author not in (None, *unit.claimed) for unit in units)
        changes = (s for s in playhand.shares(name).shares if s.first_ref.startswith("3.2."))
        found = (
            f"{s.first_ref} ({s.boundary.earliest_ref} to {s.boundary.latest_ref})" for s in changes
        )
        yield name, len(units), nearest, agreed, against, "; ".join(found)


def two_editions() -> Iterator[Row]:
    yield "Units", "Same nearest candidate", "Same `author`, counting null", "Different names"
    pairs = list(zip(*(playhand.attribute(f"H8@{e}").units for e in ("f", "folger")), strict=True))
    yield (
        len(pairs),
        sum(a.best == b.best for a, b in pairs),
        sum(a.author == b.author for a, b in pairs),
        sum(bool(a.author and b.author and a.author != b.author) for a, b in pairs),
    )


if __name__ == "__main__":
    publish("The benchmark", benchmark())
    publish("By author", by_author())
    publish("Shakespeare's editions", editions())
    publish("Agreed divisions", divisions())
    publish("Spedding's scenes", spedding())
    publish("Two texts of Henry VIII", two_editions())
