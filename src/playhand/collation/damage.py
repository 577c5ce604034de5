"""Telling what a copy has lost from what its edition never had.

A tear or a blot accounts for about as much text as the file says is lost there, and no more.
"""

from collections.abc import Iterator
from itertools import groupby
from math import inf

from rapidfuzz.distance import LCSseq

from playhand.collation.kinds import ONLY, DiffKind
from playhand.collation.matching import Box
from playhand.collation.runs import Run
from playhand.collation.witness import Witness
from playhand.language.illegible import is_damaged, may_read
from playhand.language.letters import ILLEGIBLE
from playhand.language.variants import letters
from playhand.texts import Span
from playhand.texts.pages import LOST_WORD

MOST_LETTERS = {"letters": 1.3, "words": 9, "lines": 80, "pages": 4000}
"""What each unit of a stated extent may hide. Transcribers can only guess at what is not there."""
LONGEST_REMAINS = 400
"""Letters. If both witnesses have more than this, they are not the remains of one passage."""

_UNSETTLED = {DiffKind.DAMAGE, DiffKind.SUBSTITUTION, *ONLY}
_PLAIN = str.maketrans("vjy", "uii", "'")
_LOST = str.maketrans("", "", ILLEGIBLE + LOST_WORD)


def with_damage(a: Witness, b: Witness, runs: list[Run]) -> list[Run]:
    """Some runs in order, with the differences that lacunae account for made into damage."""
    if not (a.is_damaged or b.is_damaged):
        return runs
    found: list[Run] = []
    for stretch in _stretches(runs):
        box = Box(stretch[0].a0, stretch[-1].a1, stretch[0].b0, stretch[-1].b1)
        if stretch[0].kind not in _UNSETTLED or not (
            a.is_damaged_at(box.a0, box.a1) or b.is_damaged_at(box.b0, box.b1)
        ):
            found += stretch
        elif len(stretch) > 1 and _is_accounted_for(a, b, box):
            found.append(Run(DiffKind.DAMAGE, *box))
        else:
            found += (part for run in stretch for part in _peeled(a, b, run))
    return found


def _stretches(runs: list[Run]) -> Iterator[list[Run]]:
    """The runs in stretches: of changed or damaged words with nothing between, or of the rest."""
    for unsettled, some in groupby(runs, lambda run: run.kind in _UNSETTLED):
        stretch: list[Run] = []
        for run in some:
            if unsettled and stretch and (stretch[-1].a1, stretch[-1].b1) != (run.a0, run.b0):
                yield stretch
                stretch = []
            stretch.append(run)
        yield stretch


def _peeled(a: Witness, b: Witness, run: Run) -> list[Run]:
    """A run as damage; or failing that, with any lost words at its ends parted from the rest."""
    _, a0, a1, b0, b1 = run
    if run.kind is DiffKind.DAMAGE or _is_accounted_for(a, b, Box(a0, a1, b0, b1)):
        return [run._replace(kind=DiffKind.DAMAGE)]
    x, y = a.printed[a0:a1], b.printed[b0:b1]
    head = max(_lost_at_start(x), _lost_at_start(y))
    tail = max(_lost_at_start(x[head:][::-1]), _lost_at_start(y[head:][::-1]))
    if not head and not tail:
        return [run]
    p, q = min(a0 + head, a1), min(b0 + head, b1)
    r, s = max(a1 - tail, p), max(b1 - tail, q)
    kind = DiffKind.SUBSTITUTION if p < r and q < s else ONLY[q < s]
    parts = (
        Run(DiffKind.DAMAGE, a0, p, b0, q),
        Run(kind, p, r, q, s),
        Run(DiffKind.DAMAGE, r, a1, s, b1),
    )
    return [part for part in parts if part.size]


def _lost_at_start(words: tuple[str, ...]) -> int:
    return next((at for at, word in enumerate(words) if word != LOST_WORD), len(words))


def _is_accounted_for(a: Witness, b: Witness, box: Box) -> bool:
    """Whether the letters that each side has and the other lacks would fit the other's lacunae."""
    room_a, room_b = _room(a, box[:2]), _room(b, box[2:])
    if not room_a and not room_b:
        return False
    texts = [" ".join(words) for words in (a.printed[box.a0 : box.a1], b.printed[box.b0 : box.b1])]
    if not (LOST_WORD in "".join(texts) or a.unprinted_at(*box[:2]) or b.unprinted_at(*box[2:])):
        return may_read(*texts)
    in_a, in_b = _legible(a, box[:2]), _legible(b, box[2:])
    x, y = ("".join(words).translate(_LOST) for words in (in_a, in_b))
    if min(len(x), len(y)) > LONGEST_REMAINS:
        return False
    for words, other, room in ((in_a, y, room_b), (in_b, x, room_a)):
        whole = (word.removesuffix("e") for word in words if not is_damaged(word))
        if not room and any(word not in other for word in whole):
            return False
    common = LCSseq.similarity(x, y)
    spelling = common // 4
    return len(x) - common <= room_b + spelling and len(y) - common <= room_a + spelling


def _legible(witness: Witness, span: Span) -> list[str]:
    """Some words in plain letters. One that stands alone amid lost words may be of another leaf."""
    words = ["", *witness.printed[slice(*span)], ""]
    around = zip(words, words[1:], words[2:], strict=False)
    placed = (word for before, word, after in around if not before == after == LOST_WORD)
    return [letters(word).translate(_PLAIN) for word in placed]


def _room(witness: Witness, span: Span) -> float:
    """The most letters that the lacunae among some words may hide."""
    text = letters("".join(witness.printed[slice(*span)]))
    room: float = text.count(ILLEGIBLE) * MOST_LETTERS["letters"]
    room += text.count(LOST_WORD) * MOST_LETTERS["words"]
    for (extent, unit, cause, *_), _, _ in witness.unprinted_at(*span):
        if unit or "illegible" in cause:  # What is there but cannot be read is a line at most.
            room += (extent or 1) * MOST_LETTERS[unit or "lines"]
        else:
            room = inf
    return room
