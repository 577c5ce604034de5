"""How many real variants are hidden, and how much of what is shown is none.

variant-labels.csv has model-labelled samples of the differences in twelve pairs of editions, each
drawn from three strata and weighted back. With no argument, this scores them. `draw 5` prints a
fifth sample from the untuned pairs, shuffled and without its classes, for labelling.

A variant is another word, form, order of words or speaker, or a direction that is added, reworded
or placed at another line. A spelling is none. Nor is a misprint or a slip of transcription, even if
it makes another word; nor a lacuna, nor another name for the same character.
"""

import csv
import os
import random
import sys
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache, partial
from itertools import accumulate
from pathlib import Path
from unittest.mock import patch

from pages import publish

from playhand.build.likeness import read_labels, taught
from playhand.collation.comparison import Comparison, compared
from playhand.collation.kinds import SUBSTANTIVE, Kinds
from playhand.collation.likeness import judgement
from playhand.collation.likeness.table import shipped
from playhand.collation.readings import reading_of
from playhand.collation.roles import name_of
from playhand.collation.variant import Variant
from playhand.collation.witness import Witness, typed
from playhand.commands.shared.witnesses import open_witnesses
from playhand.language.variants import letters
from playhand.report.editions.labels import shortened
from playhand.texts import Kind

HERE = Path(__file__).parent
LABELS = HERE / "variant-labels.csv"
TUNED = {
    "Troilus": ("troilus@q", "troilus@f"),
    "2 Henry IV": ("2-henry-iv@q", "2-henry-iv@f"),
    "Poetaster": ("poetaster@q1", "poetaster@1616"),
    "The Malcontent": ("malcontent@1604", "malcontent@augmented"),
    "Richard II": ("richard-ii@q1", "richard-ii@f"),
    "1 Henry IV": ("1-henry-iv@q1", "1-henry-iv@f"),
    "Cynthia's Revels": ("cynthias-revels@q1", "cynthias-revels@1616"),
    "Doctor Faustus": ("doctor-faustus@1604", "doctor-faustus@1616"),
}
UNTUNED = {
    "Richard III": ("richard-iii@q1", "richard-iii@f"),
    "Much Ado": ("much-ado-about-nothing@q", "much-ado-about-nothing@f"),
    "Edward II": (
        "edward-ii",
        "GITenberg/Edward-the-Second_20288/23f51d30cd716fa290e687283c6eddfe105ba915/20288.txt",
    ),
    "The Spanish Tragedy": (
        "spanish-tragedy",
        "GITenberg/The-Spanish-Tragedie_6043/49a1a508f81a3efc575311aa23449ff2553d7859/6043.txt",
    ),
}
"""A file is named by its path in PLAYHAND_MIRROR, which must be a folder."""
PAIRS = TUNED | UNTUNED
DRAWN = {"shown": 100, "hidden, unlike": 120, "hidden, alike": 30}
"""From each pair. Hidden readings are unlike if they differ even in regular spelling."""
TUNING_SAMPLES, UNTUNED_SAMPLE = [1, 2, 3], 4
CONTEXT = 4


@cache
def witnesses_of(pair: str) -> list[Witness]:
    names = (Path(os.environ["PLAYHAND_MIRROR"], n) if "/" in n else n for n in PAIRS[pair])
    return open_witnesses(list(names)).witnesses


@cache
def comparison_of(pair: str) -> Comparison:
    return compared(*witnesses_of(pair))


@cache
def held_out(pair: str) -> Comparison:
    """The comparison of a pair, by a network that is fitted without the labels of its play."""
    play = PAIRS[pair][0].partition("@")[0]
    others = [each for each in read_labels(HERE / "likeness-labels.csv") if each.play != play]
    table = taught(shipped(), others)
    judgement.likeness.cache_clear()
    with patch.object(judgement, "shipped", lambda: table):
        comparison = Comparison.of(*witnesses_of(pair))
    judgement.likeness.cache_clear()
    return comparison


@cache
def letters_before(pair: str, side: int) -> list[int]:
    """Each piece's place in letters, which outlasts a change in how words are parted."""
    texts = witnesses_of(pair)[side].pieces.texts
    return [0, *accumulate(sum(map(str.isalpha, text)) for text in texts)]


def stratum(comparison: Comparison, variant: Variant) -> str | None:
    """None for a difference of capitals, punctuation or lineation alone."""
    if variant.kind in SUBSTANTIVE:
        return "shown"
    printed, regular = [], []
    for witness, pieces in zip(comparison.witnesses, variant.pieces, strict=True):
        text = "".join(witness.pieces.texts[piece] for piece in pieces)
        printed.append("".join(filter(str.isalnum, letters(text))))
        words = witness.regular[slice(*variant.extent(len(regular), witness))]
        is_prefix = variant.kind in ("prefix", "renaming") and variant.run.size
        regular.append(
            name_of(text)[:2] if is_prefix else "".join(words or witness.wording(*pieces))
        )
    if variant.kind in ("punctuation", "lineation") or printed[0] == printed[1]:
        return None
    return "hidden, alike" if regular[0] == regular[1] else "hidden, unlike"


def drawn(seed: int) -> list[dict[str, object]]:
    """A sample with none of the differences that an earlier one has."""
    chance, rows = random.Random(seed), []
    earlier = (row for sample in range(1, seed) for row in labels(sample))
    taken = {(row["pair"], row["a_letter"], row["b_letter"]) for row in earlier}
    for pair in UNTUNED:
        comparison, strata = comparison_of(pair), defaultdict(list)
        for variant in comparison.variants:
            strata[stratum(comparison, variant)].append(variant)
        for name, size in DRAWN.items():
            found = [_row(pair, variant) for variant in strata[name]]
            fresh = [
                r for r in found if (pair, str(r["a_letter"]), str(r["b_letter"])) not in taken
            ]
            chosen = chance.sample(fresh, min(size, len(fresh)))
            weight = round(len(found) / len(chosen), 3)
            rows += [row | {"stratum": name, "weight": weight} for row in chosen]
    chance.shuffle(rows)
    return rows


def _row(pair: str, variant: Variant) -> dict[str, object]:
    row: dict[str, object] = {"pair": pair}
    for side, (name, witness) in enumerate(zip("ab", witnesses_of(pair), strict=True)):
        pieces, reading = variant.pieces[side], reading_of(variant, side, witness)
        row[f"{name}_letter"] = letters_before(pair, side)[pieces[0]] if pieces else ""
        row[name] = shortened(reading.text, 12, 5, 3) if reading else ""
        row[f"{name}_context"] = _in_context(variant, side, witness)
    return row


def _in_context(variant: Variant, side: int, witness: Witness) -> str:
    """A reading in brackets among its neighbours, with the prefixes, directions and lacunae."""
    pieces, place = variant.pieces[side], min(variant.run.span(side)[0], len(witness) - 1)
    first = pieces[0] if pieces else witness.pieces.of_word[place]
    last = pieces[-1] + 1 if pieces else first
    end = min(last + CONTEXT - 1, len(witness.pieces.texts))
    parts = range(max(first - CONTEXT, 0), first), range(first, last), range(last, end)
    before, within, after = (" ".join(_marked(witness, p) for p in part) for part in parts)
    return f"{before} [{shortened(within, 16, 8, 4)}] {after}"


def _marked(witness: Witness, piece: int) -> str:
    text, word = typed(witness.pieces.texts[piece].strip()), witness.pieces.words_before[piece]
    forms = {Kind.PREFIX: f"<{text}>", Kind.DIRECTION: f"{{{text}}}"}
    lost = "(lacuna) " if witness.unprinted_at(word, word) else ""
    return forms.get(witness.pieces.kinds[piece], lost + text)


def is_shown(row: dict[str, str], comparison: Comparison, kinds: Kinds = SUBSTANTIVE) -> bool:
    """Whether a collation lists any of either reading."""
    for side, name in enumerate("ab"):
        if row[f"{name}_letter"]:
            starts, start = letters_before(row["pair"], side), int(row[f"{name}_letter"])
            end = start + max(sum(map(str.isalpha, row[name].partition("…")[0])) - 1, 0)
            has_letters = any(map(str.isalpha, row[name]))
            first = bisect_right(starts, start) - 1 if has_letters else bisect_left(starts, start)
            pieces = range(first, bisect_right(starts, end))
            owners = (comparison.owners[side].get(piece) for piece in pieces)
            listed = (comparison.variants[at] for at in owners if at is not None)
            # A spelling within a moved passage is not listed with it.
            if any(v.kind in kinds and (as_drawn(row) or v.kind != "moved") for v in listed):
                return True
    return False


def labels(sample: int) -> list[dict[str, str]]:
    with LABELS.open(encoding="utf-8") as file:
        return [row for row in csv.DictReader(file) if row["sample"] == str(sample)]


def score(
    rows: list[dict[str, str]], shows: Callable[[dict[str, str]], bool]
) -> tuple[float, float]:
    """The weighted share of real variants that are hidden, and of what is shown that is none."""
    total = Counter()
    for row in rows:
        total[row["label"] == "variant", shows(row)] += float(row["weight"])
    hidden = total[True, False] / (total[True, False] + total[True, True])
    return hidden, total[False, True] / (total[False, True] + total[True, True])


def as_drawn(row: dict[str, str]) -> bool:
    return row["stratum"] == "shown"


def today(row: dict[str, str], kinds: Kinds = SUBSTANTIVE) -> bool:
    return is_shown(row, comparison_of(row["pair"]), kinds)


def table(rows: list[dict[str, str]], shows: Callable[[dict[str, str]], bool]) -> list[list[str]]:
    """The scores of each pair and of all, with their head."""
    lines = [
        ["Pair", ">Differences", ">Real variants that are hidden", ">Entries that are no variant"]
    ]
    for pair in [*PAIRS, "All"]:
        if some := [row for row in rows if pair in (row["pair"], "All")]:
            name = "**All**" if pair == "All" else f"*{pair}*"
            lines.append([name, f"{len(some):,}", *(f"{s:.1%}" for s in score(some, shows))])
    return lines


def publish_all() -> None:
    untuned = labels(UNTUNED_SAMPLE)
    publish("Hidden and needless", table(untuned, as_drawn))
    ways = {
        "By default": today,
        "With `--kinds no-doubtful`": partial(today, kinds=SUBSTANTIVE - {"doubtful"}),
    }
    head = ["Listed", ">Real variants that are hidden", ">Entries that are no variant"]
    rows = ([way, *(f"{s:.1%}" for s in score(untuned, shows))] for way, shows in ways.items())
    publish("Hidden and needless today", [head, *rows])
    tuning = [row for sample in TUNING_SAMPLES for row in labels(sample)]
    publish("Tuning samples", table(tuning, lambda row: is_shown(row, held_out(row["pair"]))))


if __name__ == "__main__":
    if sys.argv[1:2] == ["draw"]:
        for number, row in enumerate(drawn(int(sys.argv[2])), 1):
            print(number, row["a_context"], "||", row["b_context"])
    else:
        publish_all()
