"""Verdicts and their evidence, in words and tables."""

from collections import defaultdict

from playhand.attribution.calibration.judging import Answer, Finding, Outcome
from playhand.attribution.evidence import Opinion
from playhand.attribution.methods.protocol import Clue
from playhand.report.page import Table, chance
from playhand.report.places import Linked, Place, unit_cell

CLUES_SHOWN, NAMES_SHOWN = 3, 3


def verdict(unit: Finding) -> str:
    words = f"these {unit.words:,} words"
    if unit.author:
        return f"{unit.author} is named for {words}, with a probability of {sureness(unit)}."
    if unit.outcome is Outcome.UNSURE:
        return f"Nobody is named for {words}. They are by {alternatives(unit.plausible)}."
    if unit.outcome is Outcome.NO_FIT:
        return f"Someone else probably wrote {words} ({sureness(unit)}): {unit.outcome}."
    if unit.outcome is Outcome.NEAREST:
        return f"{unit.likeliest} is {unit.outcome} for {words}. It may be someone else."
    return f"Nobody is named for {words}: {unit.outcome}."


def said(answer: Answer) -> str:
    """An answer in a few words. All but a name stand in brackets."""
    if answer.outcome is Outcome.UNSURE:
        return f"({alternatives(answer.plausible)})"
    if answer.outcome is Outcome.NEAREST:
        return f"({answer.likeliest}, nearest of these)"
    if answer.outcome is Outcome.NO_FIT:
        return "(someone else)"
    return answer.author or f"({answer.outcome})"


def sureness(answer: Answer) -> str:
    """The chance that an answer is right, if it is a name or someone else."""
    if answer.author:
        return chance(answer.probability)
    return chance(answer.someone_else) if answer.outcome is Outcome.NO_FIT else "–"


def alternatives(plausible: list[str | None]) -> str:
    """The plausible answers, as in "Peele or Marlowe"."""
    names = [name or "someone else" for name in plausible]
    if len(names) > NAMES_SHOWN + 1:
        names[NAMES_SHOWN:] = [f"{len(names) - NAMES_SHOWN} more"]
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def prior_caption(someone_else: float | None) -> str:
    if someone_else is None:
        return (
            "This corpus has no outsiders to learn from, so nobody is named: somebody else may "
            "well be nearer than any of its authors."
        )
    return (
        "A probability is the chance that the answer is right, measured on held-out plays and on "
        "plays by outsiders. Beforehand, the candidates are equally likely, and someone else has "
        f"{someone_else:.0%}. A list holds the author 95 times in 100."
    )


def clue(found: Clue) -> str:
    count = found.count if found.frequent else f"only {found.count}" if found.count else "none"
    return f"{found.term} ({count})"


def evidence_tables(evidence: list[Opinion]) -> tuple[list[Table], list[Table]]:
    """The tables of the methods' opinions to show, and those of lines to fold away."""
    units = defaultdict(list)
    for opinion in evidence:
        units[opinion.ref].append(opinion)
    if not units:
        return [], []
    methods = [opinion.method for opinion in next(iter(units.values()))]
    rows = [[unit_cell(ref), *map(_cell, opinions)] for ref, opinions in units.items()]
    caption = (
        "Each method's nearest candidate. ? means that it does not name him, and ! that it differs "
        "from the first. The word methods share their evidence, so they are not separate votes."
    )
    shown = [Table("Every method", ["Unit", *methods], rows, caption)]
    shown += [_unit(ref, opinions) for ref, opinions in units.items()]
    lines = [_lines(ref, opinions) for ref, opinions in units.items()]
    return (shown + lines, []) if len(units) == 1 else (shown, lines)


def _cell(opinion: Opinion) -> str:
    return (
        f"{'!' if opinion.dissents else ''}{opinion.best}{'' if opinion.author else '?'}"
        if opinion.best
        else "–"
    )


def _unit(ref: str, opinions: list[Opinion]) -> Table:
    rows = [
        [
            opinion.method,
            _cell(opinion),
            chance(opinion.probability) if opinion.probability else "–",
            ", ".join(map(clue, opinion.clues[:CLUES_SHOWN])) or opinion.outcome,
        ]
        for opinion in opinions
    ]
    return Table(ref, ["Method", "Nearest", ">Prob.", "Because of"], rows)


def _lines(ref: str, opinions: list[Opinion]) -> Table:
    rows = [
        [opinion.method, line.term, Linked(line.ref, Place(line.ref)), line.text]
        for opinion in opinions
        for line in opinion.lines
    ]
    return Table(f"{ref}: the lines", ["Method", "Clue", "Line", "Text"], rows)
