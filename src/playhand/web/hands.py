"""A play as a strip of hands."""

from collections import Counter
from typing import NamedTuple

from playhand.report.figures.style import COLOURS
from playhand.report.views.annotate import verdict
from playhand.tasks.attribute import Attribution, Unit
from playhand.tasks.result import Result
from playhand.tasks.shares import Share, Shares


class Block(NamedTuple):
    label: str
    part: str
    said: str
    words: int
    author: str | None
    best: str | None


def strip(result: Result) -> tuple[list[Block], dict[str, str]] | None:
    """The blocks, and for each author who is named the colour that he has in the figure."""
    if isinstance(result, Attribution):
        blocks = list(map(_of_unit, result.units))
    elif isinstance(result, Shares):
        blocks = list(map(_of_share, result.shares))
    else:
        return None
    words: Counter[str] = Counter()
    for block in blocks:
        words.update({block.best: block.words} if block.best else {})
    named, ranked = {block.author for block in blocks}, enumerate(words.most_common())
    return blocks, {name: COLOURS[at % len(COLOURS)] for at, (name, _) in ranked if name in named}


def _of_unit(unit: Unit) -> Block:
    by_words = unit.ref.startswith("words") or unit.ref.endswith("(part)")
    part = _run(unit) if by_words else "" if unit.ref == "whole" else unit.ref
    label = str(unit.start + 1) if unit.ref.startswith("words") else unit.ref
    best = unit.best if unit.outcome.points else None
    return Block(label, part, verdict(unit), unit.words, unit.author, best)


def _of_share(share: Share) -> Block:
    said = f"{share.author or 'Undecided'}, from {share.first_ref} to {share.last_ref}."
    return Block(share.first_ref, _run(share), said, share.words, share.author, share.best)


def _run(own: Unit | Share) -> str:
    return f"words {own.start + 1}-{own.stop}"
