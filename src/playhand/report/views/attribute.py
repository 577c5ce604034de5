from collections import Counter
from typing import Any

from playhand.attribution.trials import USUAL_LENGTH
from playhand.report.page import Drawing, Page, Table, chance, odds, percent
from playhand.report.views.evidence import clue, tables
from playhand.tasks.attribute import Attribution, Unit

CLUES_SHOWN = 4


def page(result: Attribution) -> Page:
    evidence, folded = tables(result.evidence)
    return Page(
        title=f"Who wrote {result.title}?",
        records=[_record(unit) for unit in result.units],
        lead=[_totals(result.units) + _reliability(result.units)],
        tables=[
            _verdicts(result.units),
            *(evidence or [_clues(result.units)]),
            _candidates(result),
        ],
        folded=folded,
        figures={
            "hands": Drawing(
                "Each unit's probabilities as a bar. The first table gives them.",
                "hands.hands",
                result.units,
            )
        },
    )


def _totals(units: list[Unit]) -> str:
    words: Counter[str | None] = Counter()
    for unit in units:
        words[unit.author] += unit.words
    shares = sorted(words.items(), key=lambda item: (item[0] is None, -item[1]))
    listed = ", ".join(f"{name or 'undecided'} {percent(n / words.total())}" for name, n in shares)
    return f"Of {words.total():,} spoken words, counting each unit whole: {listed}."


def _reliability(units: list[Unit]) -> str:
    usual = sorted(units, key=lambda unit: unit.words)[len(units) // 2]
    right = f"right {odds(usual.accuracy)} on passages of {usual.words:,} words"
    return f" The nearest candidate is {right}." * (usual.accuracy is not None)


def _verdicts(units: list[Unit]) -> Table:
    claimed = any(unit.claimed for unit in units)
    rows = [
        [
            unit.ref,
            f"{unit.words:,}",
            *([unit.best, chance(unit.probabilities[unit.best])] if unit.outcome.points else "––"),
            unit.author or f"({unit.outcome})",
            *([", ".join(unit.claimed)] if claimed else []),
        ]
        for unit in units
    ]
    caption = (
        "The probability that the nearest candidate is the author is calibrated on held-out plays "
        "at this length. It assumes that one of the candidates wrote the whole unit, and that all "
        "were equally likely beforehand."
    )
    if claimed:
        caption += " The scholars' claims play no part in it; `playhand catalogue` cites them."
    columns = ["Unit", ">Words", "Nearest", ">Prob.", "Author", *(["Scholars"] if claimed else [])]
    return Table("Verdicts", columns, rows, caption)


def _clues(units: list[Unit]) -> Table:
    rows = [
        [
            unit.ref,
            f"{unit.best}, not {unit.runner_up}",
            odds(unit.accuracy),
            ", ".join(map(clue, unit.clues[:CLUES_SHOWN])),
        ]
        for unit in units
        if unit.outcome.points
    ]
    caption = (
        "Right is how often the nearest of these candidates is the true author, on held-out "
        "passages of this length, averaged over the candidates. The words are in regular spelling. "
        "In a pair, brackets stand for any word of a class, and | for punctuation."
    )
    return Table("Evidence", ["Unit", "For", "Right", "Words that weigh most"], rows, caption)


def _candidates(result: Attribution) -> Table:
    rows = [
        [
            *(c.name, c.reason, f"{c.works}{' (small)' if c.small else ''}"),
            "(borrowed) " * c.borrowed + percent(c.recognised),
        ]
        for c in result.candidates
    ]
    caption = (
        f"Recognised is the share of an author's held-out {USUAL_LENGTH:,}-word passages that go "
        "to him among these candidates. A canon of one play cannot be held out, so its figure is "
        "borrowed from larger canons that were cut to one play."
    )
    return Table("Who was considered", ["Candidate", "Why", "Works", ">Recognised"], rows, caption)


def _record(unit: Unit) -> dict[str, Any]:
    record: dict[str, Any] = vars(unit) | {"clues": list(map(clue, unit.clues))}
    probabilities = record.pop("probabilities")
    return {
        **{name: record.pop(name) for name in ("ref", "words", "best", "author")},
        "probability": round(probabilities[unit.best], 4),
        **{n: record.pop(n) for n in ("outcome", "runner_up", "threshold", "accuracy", "claimed")},
        **record,
        **{name: round(probabilities[name], 4) for name in sorted(probabilities)},
    }
