"""The kind of difference between two readings that may be one word.

Rulings settle what they can. For the rest a network weighs the evidence, and a difference is
hidden only if it is very probably an accident of spelling, printing or transcription.
"""

from functools import lru_cache

from rapidfuzz.distance import OSA

from playhand.collation.kinds import DiffKind
from playhand.collation.likeness.evidence import Evidence, Use, weigh
from playhand.collation.likeness.table import pair_name, shipped
from playhand.language.spelling import speller
from playhand.language.variants import (
    Form,
    bare,
    has_same_letters,
    is_ruled,
    letters,
    number,
    outline,
    without_ending,
)

POSSIBLE, EVIDENT = 0.35, 0.75
"""The probabilities of an accident from which a difference is doubtful, and is hidden."""
SURE = 0.9
"""The probability that hides a slip of several letters, or an odd but steady spelling."""
SPELT = 2
"""The spelling odds from which an accident is a spelling, and not a slip."""
HABIT = 3
"""Uses. What a witness has so often is no slip."""
RARE = 3
"""Bits of plays. A rarer spelling is no more likely than a misprint."""
DECISIVE = 4.5
"""Bits of attraction. A word that a slip has made suits its place so much worse."""
UNCOMMON, FAR_COMMONER = 8, 4
"""Bits of uses. With a final e more or less, such a word is a spelling of one far commoner."""
LONGEST = 60
"""Letters."""

_ENDINGS = {"s", "es", "er", "ed", "est", "eth", "ing", "ly"}


@lru_cache(maxsize=1 << 12)
def likeness(a: Use, b: Use) -> DiffKind | None:
    """How two readings whose regular words differ are alike; or None, if they are not."""
    x, y = "".join(a.forms), "".join(b.forms)
    if len(a.forms) == len(b.forms) == 1 and (kind := _ruled(a, b)):
        return kind
    if any(word[:1].isdigit() for word in a.words + b.words):
        same = number(a.words) is not None and number(a.words) == number(b.words)
        return DiffKind.SPELLING if same else None
    if _are_modern_words(a, b) or max(len(x), len(y)) > LONGEST or not are_near(a, b):
        return None
    if _is_inflection(a, b):
        return None
    evidence = weigh(a, b, shipped())
    probability = shipped().network.probability(evidence.numbers)
    if probability < POSSIBLE:
        return None
    if probability >= EVIDENT and pair_name(a.forms, b.forms) not in shipped().cruxes:
        kind = _accident(evidence)
        if kind is not DiffKind.SLIP:
            return kind
        if _is_habit(a, b):
            return DiffKind.SPELLING if probability >= SURE else DiffKind.DOUBTFUL
        if _is_evident_slip(evidence, probability):
            return kind
    odd, usual, alike, _ = evidence
    are_plainly_two = odd.is_regular and usual.is_regular and odd.uses > UNCOMMON
    look_alike = alike.mistaken or (alike.same_shape and alike.stem_edits)
    confusable = alike.confused or alike.homophones or look_alike
    return None if are_plainly_two and not confusable else DiffKind.DOUBTFUL


def may_be_alike(a: Form, b: Form) -> bool:
    """Whether two words can have any `likeness`, which is quickly told without their places."""
    (x, first), (y, second) = (letters(a[0]), a[1]), (letters(b[0]), b[1])
    if _share_letters(x, y, first, second) or without_ending(x) == without_ending(y):
        return True
    ruled = any(is_ruled(name, first, second) for name in ("forms", "alike", "disputed"))
    return ruled or first[:1].isdigit() or second[:1].isdigit() or len(x) == len(y) == 1


def _ruled(a: Use, b: Use) -> DiffKind | None:
    (x,), (y,), (first,), (second,) = a.forms, b.forms, a.words, b.words
    if x == y:
        return DiffKind.SPELLING
    if {x, y} <= set("il1"):
        return DiffKind.SLIP
    if is_ruled("forms", first, second):
        return DiffKind.FORM
    if _are_modern_words(a, b):
        return None
    if has_same_letters(x, y) or is_ruled("alike", first, second):
        return DiffKind.SPELLING
    if is_ruled("disputed", first, second):
        return DiffKind.DOUBTFUL
    if without_ending(x) != without_ending(y):
        return None
    rarer, commoner = sorted(speller().lexicon.get(word, 0) for word in (first, second))
    is_stray = rarer <= min(UNCOMMON, commoner - FAR_COMMONER)
    return DiffKind.SPELLING if is_stray or (x, y) != (first, second) else None


def _are_modern_words(a: Use, b: Use) -> bool:
    """Whether both are words of modern editions, which mean what they print."""
    if not (a.is_modern and b.is_modern and (a.forms, b.forms) == (a.words, b.words)):
        return False
    return all(map(speller().lexicon.get, a.words + b.words))


def are_near(a: Use, b: Use) -> bool:
    """Whether two readings share enough letters to be worth weighing, and need all their words.

    One must be a single word, since a change in one of several would pass among the rest.
    """
    x, y, first, second = map("".join, (a.forms, b.forms, a.words, b.words))
    edits = OSA.distance(bare(x), bare(y))
    if not _share_letters(x, y, first, second) or _spills(a, b, edits) or _spills(b, a, edits):
        return False
    if len(a.forms) == len(b.forms) == 1:
        return True
    one, several = sorted((a.forms, b.forms), key=len)
    if len(one) > 1 or not set(a.words).isdisjoint(b.words):
        return False
    fewer = bare("".join(several[1:])), bare("".join(several[:-1]))
    return all(OSA.distance(form, bare(one[0])) > edits for form in fewer)


def _share_letters(x: str, y: str, first: str, second: str) -> bool:
    """Whether two forms, or their words, are half the same or often confused."""
    edits = min(OSA.distance(bare(x), bare(y)), OSA.distance(first, second))
    size = max(len(x), len(y))
    near = 2 * edits <= size or (3 * edits <= 2 * size and outline(x) == outline(y))
    return near or is_ruled("confused", first, second)


def _spills(short: Use, long: Use, edits: int) -> bool:
    """Whether one reading takes in a word that stands next to the other: Oblessed, O blessed."""
    x, y = bare("".join(short.forms)), bare("".join(long.forms))
    longer = bare(short.before) + x, x + bare(short.after)
    return len(x) < len(y) and any(OSA.distance(form, y) < edits for form in longer)


def _accident(evidence: Evidence) -> DiffKind:
    """The kind of a difference, if it is an accident."""
    odd, usual, alike, _ = evidence
    if alike.damaged:
        return DiffKind.DAMAGE
    if odd.spaces or usual.spaces:
        return DiffKind.DIVISION
    if alike.same_skeleton or alike.homophones or alike.homographs or alike.confused:
        return DiffKind.SPELLING
    if alike.same_consonants and (alike.sound_alike or alike.stem_edits < 2):
        return DiffKind.SPELLING if odd.is_name or not alike.mistaken else DiffKind.SLIP
    if alike.same_shape or alike.mistaken:
        return DiffKind.SLIP
    spelt = alike.sound_alike and not alike.outline_edits
    return DiffKind.SPELLING if spelt or alike.of_forms >= SPELT else DiffKind.SLIP


def _is_evident_slip(evidence: Evidence, probability: float) -> bool:
    """Whether a probable slip is small, and if it makes a word, whether the place rejects one."""
    odd, usual, alike, _ = evidence
    if odd.is_listed and odd.plays > RARE and not odd.is_name:
        return abs(usual.attraction - odd.attraction) >= DECISIVE
    return alike.stem_edits < 2 or alike.same_shape or probability >= SURE


def _is_habit(a: Use, b: Use) -> bool:
    """Whether each witness keeps to its own reading, as they do to Wertenberg and Wittenberg."""
    return all(use.uses_here >= HABIT and not use.uses_there for use in (a, b))


def _is_inflection(a: Use, b: Use) -> bool:
    """Whether both readings are words, and one is the other with an ending."""
    stem, word = sorted((" ".join(a.words), " ".join(b.words)), key=len)
    listed = all(map(speller().lexicon.get, (stem, word)))
    return listed and word.startswith(stem) and word.removeprefix(stem) in _ENDINGS
