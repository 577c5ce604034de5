"""Measure the collation's accuracy, into the manual: python benchmarks/collation.py"""

from collections import Counter

import folger_marks
import labelled
import planting
import speakers
import variant_sample
from pages import publish

from playhand.corpus.editions import read_edition
from playhand.corpus.lookup import find_edition

PLAYS = ["twelfth-night@f", "julius-caesar@folger", "Sejanus", "Jew of Malta", "pericles@q1"]
PLAYS += [
    "Duchess of Malfi",
    "cymbeline@f",
    "Shoemaker's Holiday",
    "Philaster",
    "Women Beware Women",
]
TRIALS = 40


def share(right: int, total: int) -> str:
    return f"{right:,} of {total:,} ({right / total:.{2 if total > 1000 else 1}%})"


def marks() -> None:
    rows = [["Play", ">Marked passages found whole", ">Found passages that are marked"]]
    misses = []
    for play in folger_marks.PLAYS:
        both = folger_marks.outcomes(play)
        cells = (share(sum(o.right for o in found), len(found)) for found in both)
        rows.append([f"*{play.title()}*", *cells])
        misses += [outcome for found in both for outcome in found if not outcome.right]
    publish("Folger marks", rows)
    print("\nMissed:", *misses, sep="\n  ")


def planted() -> None:
    texts = [read_edition(find_edition(play)) for play in PLAYS]
    right, total = Counter(), Counter()
    for seed in range(TRIALS):
        text, donor = texts[seed % len(texts)], texts[(seed + 1) % len(texts)]
        for edit, found in planting.trial(text, donor, seed):
            size = (
                "" if edit.kind != "move" else " of 1 to 3 words" if edit.size < 4 else ", longer"
            )
            for key in (edit.kind + size, "all"):
                right[key] += found
                total[key] += 1
    keys = sorted(total, key=lambda key: (key == "all", key))
    rows = ([key.capitalize(), share(right[key], total[key])] for key in keys)
    publish("Planted edits", [["Planted edit", ">Found and rightly classed"], *rows])


def reassigned() -> None:
    texts = [read_edition(find_edition(play)) for play in PLAYS]
    trials = [speakers.trial(texts[seed % len(texts)], seed) for seed in range(TRIALS)]
    names = "Reassigned, of 1 to 4 words", "Reassigned, longer", "Of a renamed character"
    rows = [["Planted speech", ">Listed as a change of speaker"]]
    for name, outcomes in zip(names, zip(*trials, strict=True), strict=True):
        rows.append([name, share(sum(map(sum, outcomes)), sum(map(len, outcomes)))])
    publish("Planted speakers", rows)


def labels() -> None:
    verdicts = list(labelled.verdicts())
    rows = [["Sample", ">Right", ">Spelling called substantive", ">Variant called spelling"]]
    for sample in ("random", "hard"):
        found = Counter(
            (r["label"] == "substantive", v) for r, v in verdicts if r["sample"] == sample
        )
        right = share(found[True, True] + found[False, False], found.total())
        rows.append([sample.title(), right, found[False, True], found[True, False]])
    publish("Spelling against substance", rows)


if __name__ == "__main__":
    marks()
    planted()
    reassigned()
    labels()
    variant_sample.publish_all()
