"""Accounting for the prefixes and directions that have no counterpart."""

from collections import defaultdict

from playhand.collation.alignment import Alignment
from playhand.collation.kinds import LIKE_WORDS, OF_WORDING, DiffKind
from playhand.collation.roles import abbreviates, is_untold, name_of
from playhand.collation.runs import Run
from playhand.collation.variant import Variant
from playhand.collation.witness import SPEECH, Witness
from playhand.language.illegible import is_damaged
from playhand.texts import Kind

_HOLDING = OF_WORDING | {DiffKind.TAGGING, DiffKind.DIRECTION, DiffKind.DAMAGE}


def with_unpaired(
    alignment: Alignment, variants: list[Variant], side: int, unpaired: list[int]
) -> list[Variant]:
    """The variants, with some prefixes and directions that one side alone has.

    Each is part of the variant in which it lies, and otherwise is a variant by itself. A file of
    spoken lines alone has none, and they are not missed.
    """
    witness, other = alignment.witnesses[side], alignment.witnesses[1 - side]
    pieces, missed = witness.pieces, set(other.pieces.kinds)
    holders: dict[int, int] = {}
    reassigned: dict[int, int] = {}
    for at, variant in sorted(enumerate(variants), key=lambda v: v[1].kind is not DiffKind.MOVED):
        if variant.kind in _HOLDING:
            holders |= dict.fromkeys(range(*variant.extent(side, witness)), at)
        elif variant.kind is DiffKind.SPEAKER:
            reassigned[variant.run.span(side)[1]] = at
    added: dict[int, list[int]] = defaultdict(list)
    alone = []
    for piece in unpaired:
        place, kind = pieces.words_before[piece], pieces.kinds[piece]
        before, after = holders.get(place - 1), holders.get(place)
        if kind is Kind.PREFIX:
            ends_passage = before is not None and _has_speech(variants[before], side, witness)
            opens_passage = after is not None and variants[after].kind not in LIKE_WORDS
            owners = [
                after if opens_passage else None,
                before if ends_passage else None,
                reassigned.get(place),
            ]
        else:
            edges = (variants[at] for at in (before, after) if at is not None)
            lost = any(v.kind is DiffKind.DAMAGE and not v.pieces[1 - side] for v in edges)
            owners = [before, after] if lost or before == after else []
        if found := [owner for owner in owners if owner is not None]:
            added[found[0]].append(piece)
        elif kind in missed:
            alone.append(_alone(alignment, side, piece))
    return [
        _widened(v, side, added[at]) if at in added else v for at, v in enumerate(variants)
    ] + alone


def _has_speech(variant: Variant, side: int, witness: Witness) -> bool:
    """Whether one side of a variant is lost in the other, or has the start of a speech in it."""
    start, stop = variant.extent(side, witness)
    return variant.kind is DiffKind.DAMAGE or SPEECH in witness.pauses[start:stop]


def _widened(variant: Variant, side: int, more: list[int]) -> Variant:
    pieces = sorted([*variant.pieces[side], *more])
    return variant._replace(
        pieces=(variant.pieces[0], pieces) if side else (pieces, variant.pieces[1])
    )


def _alone(alignment: Alignment, side: int, piece: int) -> Variant:
    """A direction or prefix that the other witness lacks."""
    witness, other = alignment.witnesses[side], alignment.witnesses[1 - side]
    place, text = witness.pieces.words_before[piece], witness.pieces.texts[piece]
    opposite = min(alignment.opposite(side, place), default=alignment.counterpart(side, place))
    run = Run(DiffKind.DIRECTION, place, place, opposite, opposite)
    illegible = is_damaged(text) and not any(map(str.isalpha, text))
    if illegible or other.unprinted_at(opposite, opposite):
        run = run._replace(kind=DiffKind.DAMAGE)
    elif _is_prefix_elsewhere(witness, piece, other, opposite):
        run = run._replace(kind=DiffKind.TAGGING)
    elif witness.pieces.kinds[piece] is Kind.PREFIX:
        run = run._replace(kind=DiffKind.PREFIX)
        if witness.speaks(piece) and opposite < len(other) and other.speaker(opposite):
            theirs = other.speaker(opposite)
            speaking = witness.speaker(max(place - 1, 0)), theirs, *theirs.split()
            goes_on = any(abbreviates(name_of(text), name_of(name)) for name in speaking)
            if not goes_on and not is_untold(text, other, opposite):
                run = Run(DiffKind.SPEAKER, place, place + 1, opposite, opposite + 1)
    variant = Variant(run, ([piece], []))
    return variant.flipped() if side else variant


def _is_prefix_elsewhere(witness: Witness, piece: int, other: Witness, opposite: int) -> bool:
    """Whether a direction has just the words of the prefix that the other witness has there."""
    if witness.pieces.kinds[piece] is not Kind.DIRECTION:
        return False
    names = (name_of(other.pieces.texts[p]) for p in other.near(Kind.PREFIX, opposite, 0))
    return name_of(witness.pieces.texts[piece]) in names
