"""Choosing between two words of one spelling, such as then and than, from their neighbours."""

from collections.abc import Sequence
from itertools import repeat

from playhand.language.conventions import conventions


def clues(words: Sequence[str], stops: Sequence[bool], at: int) -> list[str]:
    """What is known around a word. `stops` tells which words are followed by punctuation."""
    before = words[at - 1] if at else ""
    after = words[at + 1] if at + 1 < len(words) else ""
    opens, closes = at == 0 or stops[at - 1], stops[at]
    recent = words[max(at - 9, 0) : at]
    return [
        "",
        f"{opens:d}{closes:d}",
        f"{opens:d}<{before}",
        f"{closes:d}>{after}",
        f"<-{before[-2:]}",
        *{f"~{word}": 0 for word in recent},
        *{f"~-{word[-2:]}": 0 for word in recent[-5:]},
    ]


def choose(spelling: str, found: list[str], weights: dict[str, float]) -> str:
    first, second = conventions().homographs[spelling]
    return second if sum(map(weights.get, found, repeat(0.0))) > 0 else first
