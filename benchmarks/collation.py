"""Measure the collation's accuracy: python benchmarks/collation.py"""

from collections import Counter

import folger_marks
import labelled
import planting
import speakers
import variant_sample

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
    print("| Play | Marked passages found whole | Found passages that are marked |\n|---|---|---|")
    misses = []
    for play in folger_marks.PLAYS:
        both = folger_marks.outcomes(play)
        cells = (share(sum(o.right for o in found), len(found)) for found in both)
        print(f"| {play.title()} | {' | '.join(cells)} |")
        misses += [outcome for found in both for outcome in found if not outcome.right]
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
    print("\n| Planted edit | Found and rightly classed |\n|---|---|")
    for key in sorted(total, key=lambda key: (key == "all", key)):
        print(f"| {key.capitalize()} | {share(right[key], total[key])} |")


def reassigned() -> None:
    texts = [read_edition(find_edition(play)) for play in PLAYS]
    trials = [speakers.trial(texts[seed % len(texts)], seed) for seed in range(TRIALS)]
    names = "Reassigned, of 1 to 4 words", "Reassigned, longer", "Of a renamed character"
    print("\n| Planted speech | Listed as a change of speaker |\n|---|---|")
    for name, outcomes in zip(names, zip(*trials, strict=True), strict=True):
        print(f"| {name} | {share(sum(map(sum, outcomes)), sum(map(len, outcomes)))} |")


def labels() -> None:
    verdicts = list(labelled.verdicts())
    print(
        "\n| Sample | Right | Spelling called substantive | Variant called spelling |"
        "\n|---|---|---|---|"
    )
    for sample in ("random", "hard"):
        found = Counter(
            (r["label"] == "substantive", v) for r, v in verdicts if r["sample"] == sample
        )
        right = share(found[True, True] + found[False, False], found.total())
        print(f"| {sample.title()} | {right} | {found[False, True]} | {found[True, False]} |")


if __name__ == "__main__":
    marks()
    planted()
    reassigned()
    labels()
    print(f"\n{variant_sample.tables()}")
