"""How often regular spelling makes a word of a modern text into a different word.

    python benchmarks/spelling.py           The rate, by the model-labelled spelling-labels.csv.
    python benchmarks/spelling.py SEED      A fresh sample to label, as CSV. The last seed was 1609.

One sample is of all the Folger plays, and one of the five from which the table was not learned.
A label is `same`, `different`, or `coincides` where only a mark was dropped, but that leaves the
letters of another word.
"""

import csv
import random
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from pages import publish
from rapidfuzz.distance import LCSseq

from playhand.build.spelling import HELD_OUT
from playhand.corpus.corpus import CATALOGUE
from playhand.corpus.editions import read_edition
from playhand.corpus.lookup import find_edition

SIZE = 300
LABELS = Path(__file__).with_name("spelling-labels.csv")


def changed() -> dict[str, set[tuple[str, str]]]:
    """For each sample, the printed forms that change by more than case, and their regular ones."""
    taught, others = set(), set()
    for work in CATALOGUE.members:
        editions = {edition.siglum: edition for edition in work.editions}
        if "folger" in editions:
            words = read_edition(editions["folger"]).spoken
            printed = (form.lower().replace("’", "'") for form in words.printed)
            pairs = {(a, b) for a, b in zip(printed, words.regular, strict=True) if a != b}
            (taught if "f" in editions and work.id not in HELD_OUT else others).update(pairs)
    return {"all": taught | others, "held out": others}


def labelled() -> list[dict[str, str]]:
    with LABELS.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def rates() -> Iterator[tuple[str, int, int, int, int, int]]:
    """Each sample's name, population, size, two counts of labels, and rows that are out of date."""
    for name, pairs in changed().items():
        rows = [row for row in labelled() if row["sample"] == name]
        stale = sum((row["printed"], row["regular"]) not in pairs for row in rows)
        labels = Counter(row["label"] for row in rows)
        yield name, len(pairs), len(rows), labels["different"], labels["coincides"], stale


def agreement() -> Iterator[tuple[str, ...]]:
    yield "Play", "As printed, ignoring case", "Regular"
    totals = [0, 0, 0]
    for title in ("Tempest", "Julius Caesar", "Twelfth Night", "Coriolanus"):
        a, b = (read_edition(find_edition(f"{title}@{e}")).spoken for e in ("f", "folger"))
        printed = LCSseq.similarity(*([word.lower() for word in side.printed] for side in (a, b)))
        counts = printed, LCSseq.similarity(a.regular, b.regular), len(b.regular)
        totals = [total + count for total, count in zip(totals, counts, strict=True)]
        yield f"*{title}*", *(f"{count / counts[2]:.2%}" for count in counts[:2])
    yield "All four", *(f"{count / totals[2]:.2%}" for count in totals[:2])


if __name__ == "__main__":
    if len(sys.argv) > 1:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(["sample", "printed", "regular", "label"])
        for name, pairs in changed().items():
            drawn = random.Random(int(sys.argv[1])).sample(sorted(pairs), min(SIZE, len(pairs)))
            writer.writerows([name, *pair, ""] for pair in sorted(drawn))
    else:
        head = "Plays", "Types changed", "Labelled", "A different word", "Coincides", "Out of date"
        publish("Labelled spellings", [head, *rates()])
        publish("Folio and Folger", agreement())
