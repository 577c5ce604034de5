"""Finding the scene breaks that an edition does not mark: the places where the stage clears."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, repeat
from operator import attrgetter, is_
from typing import NamedTuple

from playhand.language.letters import fold
from playhand.texts import Kind, Text

SHORTEST_SCENE = 25
"""Words."""
RECENT = 10
"""Speeches. Someone silent for longer may have left without a direction."""

_ENTRANCE = re.compile(r"\b(?:e[nu]ters?|intrat|intrant|disco[uv]ered)\b")
_EXEUNT = re.compile(r"\b(?:exe[uv]nt|exiunt|exe|omnes|ambo|goe? (?:out|in|off))\b")
_EXIT = re.compile(r"\b(?:exi?t?|go(?:es|eth) (?:out|in|off|away))\b")
_SOME_LEAVE = re.compile(r"exe[uv]nt\W+(?!omnes|ambo|enter|se[uv]erally|all\b|with\b)\w")
_SOME_STAY = re.compile(r"\b(?:manen?t|pra?eter|but|stay\w*|remain\w*|to (?:him|her|them))\b")
_BATTLE = re.compile(r"\b(?:alar[ua]?m|excursion|fight)")


class StageBusiness(NamedTuple):
    """Directions that stand together, and who speaks from there to the next."""

    start: int
    directions: str
    speakers: list[str]


def cleared_stages(text: Text) -> list[int]:
    """The positions at which everyone has left and others enter."""
    breaks = [0]
    turns = list(_turns(text))
    spoke: list[str] = []
    gone: set[str] = set()
    for index, turn in enumerate(turns):
        entrance = _ENTRANCE.search(turn.directions)
        leaving = turn.directions[: entrance.start()] if entrance else turn.directions
        if _EXEUNT.search(leaving) or _EXIT.search(leaving):
            gone |= (_names(leaving) & set(spoke[-RECENT:])) or set(spoke[-1:])
        apart = min(turn.start - breaks[-1], len(text) - turn.start) >= SHORTEST_SCENE
        if entrance and turn.speakers and apart:
            coming = _names(turn.directions[entrance.start() :])
            if _is_clear(leaving, coming, spoke[-RECENT:], gone, _next_speakers(turns, index)):
                breaks.append(turn.start)
                spoke = []
        spoke += turn.speakers
        gone -= set(turn.speakers)
    return breaks[1:]


def _is_clear(
    leaving: str, coming: set[str], spoke: list[str], gone: set[str], speakers: list[str]
) -> bool:
    """Whether the signs of an empty stage outweigh the signs that someone stayed on."""
    stayed = [name in spoke and name not in coming for name in speakers]
    exeunt = bool(_EXEUNT.search(leaving))
    signs = [
        (4, exeunt),
        (3, not exeunt and bool(_EXIT.search(leaving))),
        (1, gone.issuperset(spoke)),
        (1, speakers[0] in coming),
        (2, len(set(speakers)) > 1 and set(speakers).isdisjoint(spoke)),
        (-1, bool(_SOME_LEAVE.search(leaving))),
        (-1, bool(_BATTLE.search(leaving))),
        (-4, bool(_SOME_STAY.search(leaving))),
        (-1, stayed[0]),
        (-2, any(stayed)),
    ]
    return sum(weight for weight, seen in signs if seen) >= 3


def _next_speakers(turns: list[StageBusiness], index: int) -> list[str]:
    """Who speaks first after an entrance, up to the next."""
    speakers = list(turns[index].speakers)
    for turn in turns[index + 1 : index + RECENT]:
        if _ENTRANCE.search(turn.directions):
            break
        speakers += turn.speakers
    return speakers[:RECENT]


def _turns(text: Text) -> Iterator[StageBusiness]:
    turn, start = StageBusiness(0, "", []), 0
    kinds = map(attrgetter("kind"), text.lines)
    for is_direction, run in groupby(map(is_, kinds, repeat(Kind.DIRECTION))):
        lines = text.lines[start : start + len(list(run))]
        if is_direction:
            yield turn
            directions = fold(" ".join(line.printed for line in lines))
            turn = StageBusiness(text.line_starts[start], directions, [])
        else:
            speeches = dict(map(attrgetter("speech", "speaker"), lines))
            turn.speakers.extend(map(_short, speeches.values()))
        start += len(lines)
    yield turn


def _names(directions: str) -> set[str]:
    names = {_short(word) for word in re.findall(r"\w+", directions)}
    return names | {name[:2] for name in names}


@lru_cache(maxsize=4096)
def _short(name: str) -> str:
    """The first letters of a name, which its many abbreviations share."""
    words = re.findall("[a-z]+", fold(name).translate(str.maketrans("vjy", "uii")))
    return words[-1][:3] if words else "?"
