"""The kinds of difference between two witnesses."""

from enum import StrEnum


class Change(StrEnum):
    SAME = "same"
    SPELLING = "spelling"
    PUNCTUATION = "punctuation"
    DIVISION = "division"
    ILLEGIBLE = "illegible"
    CONTRACTION = "contraction"
    SUBSTITUTION = "substitution"
    MOVED = "moved"
    ONLY_A = "only_a"
    ONLY_B = "only_b"
    PREFIX = "prefix"
    RENAMING = "renaming"
    SPEAKER = "speaker"
    DIRECTION_SPELLING = "direction_spelling"
    DIRECTION = "direction"
    LINEATION = "lineation"


ACCIDENTAL = frozenset({Change.SAME, Change.SPELLING, Change.DIVISION, Change.ILLEGIBLE})
"""How the same words may differ."""

SUBSTANTIVE = frozenset(
    {Change.CONTRACTION, Change.SUBSTITUTION, Change.MOVED, Change.ONLY_A, Change.ONLY_B}
    | {Change.SPEAKER, Change.DIRECTION}
)
"""What changes the words, who says them, or what happens on stage."""

MIRRORED = {Change.ONLY_A: Change.ONLY_B, Change.ONLY_B: Change.ONLY_A}
