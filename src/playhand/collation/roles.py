"""Telling a character's other name from a speech that is given to someone else.

Two names are one character only on evidence, since a change of speaker that is hidden is far worse
than a renaming that is listed.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from rapidfuzz.distance import OSA, LCSseq

from playhand.collation.kinds import DiffKind
from playhand.collation.witness import Witness, typed
from playhand.language.illegible import is_damaged
from playhand.language.letters import ILLEGIBLE, fold
from playhand.language.variants import rulings
from playhand.texts import Kind

NEARBY = 25
"""Speeches on either side. Duke may be Albany in one scene and Cornwall in the next."""
STEADY = 4
"""So many speeches under another name are a habit."""
LONG_HABIT = 10
NEARLY_ALL = 0.8
RARE = 3
"""A name that is used no oftener may be a misprint of another."""
ON_STAGE = 2000
"""Words. A character who speaks has been named in a direction within so many."""
MOST_ROLES = 200
"""Only so many of the commonest names are tried as the full forms of others."""

Names = tuple[str, str]
Speeches = tuple[int, int]
"""A speech of A and a speech of B."""
_APPOSITION = re.compile(r"([A-Z](?<!\w.)\w+)(?=(?:,? (?:the|(?:[A-Z]\w+ )?of))? ([A-Z]\w+))")
_PLAIN = str.maketrans("vjy", "uii")


class Cast:
    """The characters of two witnesses, known by their prefixes and by the speeches they share."""

    def __init__(self, a: Witness, b: Witness, shared: Sequence[Speeches]) -> None:
        """`shared` has the speeches that answer to each other."""
        self._witnesses = a, b
        self._names = [[name_of(prefix) for prefix in w.speakers.values()] for w in (a, b)]
        self._uses = Counter(self._names[0] + self._names[1])
        self._in_both = set(self._names[0]) & set(self._names[1])
        self._exchanges = _exchanges(self._names)
        self._turns = [{speech: at for at, speech in enumerate(w.speakers)} for w in (a, b)]
        turns = [(self._turns[0][first], self._turns[1][second]) for first, second in shared]
        self._name_pairs = Counter((self._names[0][x], self._names[1][y]) for x, y in turns)
        self._role = self._roles()
        self._parts = [[self._role[name] for name in names] for names in self._names]
        self._role_exchanges = _exchanges(self._parts)
        self._present = [set(parts) for parts in self._parts]
        self._opposite: dict[Names, list[int]] = defaultdict(list)
        """For each role of A and of B, the turns of A in which they answer to each other."""
        for x, y in turns:
            self._opposite[self._parts[0][x], self._parts[1][y]].append(x)
        self._shared = [Counter(self._parts[side][pair[side]] for pair in turns) for side in (0, 1)]
        """For each side, how many of each role's speeches the other has."""
        self._pairs = Counter({roles: len(turns) for roles, turns in self._opposite.items()})

    def kind(self, speeches: Speeches) -> DiffKind:
        """How the speakers of a speech of A and a speech of B differ."""
        a, b = self._witnesses
        first, second = a.speakers[speeches[0]], b.speakers[speeches[1]]
        if typed(first) == typed(second):
            return DiffKind.SAME
        x, y = name_of(first), name_of(second)
        if is_damaged(first + second) and (_remains_of(x, y) or self._may_be(x, y)):
            return DiffKind.DAMAGE
        if self._alike(x, y) or self._shortens(x, y):
            return DiffKind.PREFIX
        roles = self._role[x], self._role[y]
        if roles[0] == roles[1]:  # Cord. and Corn., which both go with Cor.
            misprint = min(self._uses[x], self._uses[y]) <= RARE
            return DiffKind.PREFIX if misprint and x[:2] == y[:2] else DiffKind.SPEAKER
        renamed = (
            self._replaces(roles)
            or self._supplants(x, y)
            or self._succeeds(x, y)
            or self._is_alias((x, y), speeches)
            or any(self._entered_as_other(roles, side, speeches[side]) for side in (0, 1))
        )
        return DiffKind.RENAMING if renamed else DiffKind.SPEAKER

    def _shortens(self, x: str, y: str) -> bool:
        """Whether one witness habitually has a short form that the other keeps for someone else.

        So Rich. may be Richmond in one, and Richard in the other.
        """
        pairs = self._name_pairs
        return abbreviates(x, y) and pairs[x, y] > max(STEADY, pairs[x, x], pairs[y, y])

    def _may_be(self, x: str, y: str) -> bool:
        """Whether a damaged name may be the other, or one that often answers to the other."""
        return self._alike(x, y) or any(
            count >= STEADY and _starts(x, first) and _starts(y, second)
            for (first, second), count in self._name_pairs.items()
        )

    def _alike(self, x: str, y: str) -> bool:
        """Whether two names are forms of one, which no two characters who converse can be."""
        if x == y:
            return True
        rarer = min(self._uses[x], self._uses[y])
        talks = self._exchanges[frozenset((x, y))]
        if ILLEGIBLE in x + y:
            return abbreviates(x, y)
        if abbreviates(x, y):
            return talks < 2 or 10 * talks < rarer
        if talks or {x, y} <= self._in_both or _number(x) != _number(y):
            return False
        size = min(len(x), len(y))
        odd, usual = sorted((x, y), key=self._uses.__getitem__)
        stray = rarer <= RARE < self._uses[usual] and odd not in self._in_both
        stray |= size > 3 and 2 * rarer < self._uses[usual] and odd not in self._in_both
        misprint = stray and size > 2
        frames = sorted((re.sub("[aeiouw]", "", name[:4]) for name in (x, y)), key=len)
        respelt = x[0] == y[0] and len(frames[0]) > 1 and frames[1].startswith(frames[0])
        respelt &= rarer <= RARE or bool(self._name_pairs[x, y] or self._name_pairs[y, x])
        turned = x[:3].replace("u", "n") == y[:3].replace("u", "n")
        return (
            turned
            or respelt
            or (misprint and min(OSA.distance(x[:size], y[:size]), OSA.distance(x, y)) <= 1)
        )

    def _roles(self) -> dict[str, str]:
        """Each name's role: the commonest name of which it is a form."""
        roles: list[str] = []
        found = {"": ""}
        for name in sorted(filter(None, self._uses), key=lambda name: (-self._uses[name], name)):
            found[name] = next((r for r in roles[:MOST_ROLES] if self._alike(name, r)), name)
            if found[name] == name:
                roles.append(name)
        return found

    def _replaces(self, roles: Names) -> bool:
        """Whether one name stands for the other throughout.

        It must have most of the speeches of both, and nearly all if either witness has both names.
        """
        x, y = roles
        new = x not in self._present[1], y not in self._present[0]
        if not any(new) or "" != _number(x) != _number(y) != "":
            return False
        of_x, of_y = self._shared[0][x], self._shared[1][y]
        count = self._pairs[roles]
        if all(new):
            return 2 * count >= max(of_x, of_y)
        talks = self._role_exchanges[frozenset(roles)]
        return count >= max(NEARLY_ALL * max(of_x, of_y), STEADY, STEADY * talks)

    def _supplants(self, x: str, y: str) -> bool:
        """Whether one prefix gives way to a new one, though other forms of its name may stay."""
        if {x, y} <= self._in_both or max(self._uses[x], self._uses[y]) < STEADY:
            return False
        roles = self._role[x], self._role[y]
        if roles[0] in self._present[1] and roles[1] in self._present[0]:
            return False
        # The side whose name is new must use it mostly for this role.
        side = int(roles[1] not in self._present[0])
        new, old = (x, y)[side], (x, y)[1 - side]
        answers = [(pair[1 - side], n) for pair, n in self._name_pairs.items() if pair[side] == new]
        same = sum(n for name, n in answers if self._role[name] == self._role[old])
        count = self._name_pairs[x, y]
        whole = 2 * count > self._uses[old] and 2 * same >= self._uses[new]
        return whole and same >= max(STEADY, 10 * self._role_exchanges[frozenset(roles)])

    def _succeeds(self, x: str, y: str) -> bool:
        """Whether a name that is only in A, in all its lengths, answers to one that is only in B.

        This needs no roles, which a short form can mislead: Doc. may be Doctor or Duchess.
        """
        if {x, y} & self._in_both or "" != _number(x) != _number(y) != "":
            return False
        both = others = 0
        for (first, second), count in self._name_pairs.items():
            if self._is_form(first, x) and self._is_form(second, y):
                both += count
            elif first == x or second == y:
                others += count
        return both >= max(STEADY, NEARLY_ALL * (both + others))

    def _is_form(self, form: str, name: str) -> bool:
        return form not in self._in_both and abbreviates(form, name)

    def _is_alias(self, names: Names, speeches: Speeches) -> bool:
        """Whether a witness calls one character by two names: Bastard and Edmund, Peter Quince."""
        roles = self._role[names[0]], self._role[names[1]]
        both = frozenset(roles)
        count = self._pairs[roles] + self._pairs[roles[1], roles[0]]
        turns = [turns[speech] for turns, speech in zip(self._turns, speeches, strict=True)]
        near = [
            parts[max(at - NEARBY, 0) : at + NEARBY + 1]
            for parts, at in zip(self._parts, turns, strict=True)
        ]
        here = sum(abs(at - turns[0]) <= NEARBY for at in self._opposite.get(roles, ()))
        if count < STEADY - 1 or 2 * _exchanges(near)[both] >= max(here, 1):
            return False
        if here < STEADY and 2 * self._role_exchanges[both] >= count:
            return False
        if any(
            _starts(title, name.split()[0]) for title in self._titles for name in names if name[1:]
        ):
            return True
        return count >= STEADY and any(
            first.startswith(x) and second.startswith(y)
            for first, second in self._appositions
            for x, y in (roles, roles[::-1])
        )

    def _entered_as_other(self, roles: Names, side: int, speech: int) -> bool:
        """Whether one side's speaker never entered, but by the name that the other side uses.

        So Percy speaks after Enter Hotspur. The name must stand for no one else. If it has
        entered too, as Lord has with the Chief Justice, it must do so at length.
        """
        name, other = roles[side], roles[1 - side]
        witness, count = self._witnesses[side], self._pairs[roles]
        if name in self._present[1 - side] or self._role_exchanges[frozenset(roles)]:
            return False
        if count < max(2, NEARLY_ALL * self._shared[side][name]) or _number(name + other):
            return False
        place = bisect_left(witness.speeches, speech)
        directions = witness.near(Kind.DIRECTION, place - ON_STAGE // 2, ON_STAGE // 2)
        named = [name_of(word) for word in witness.wording(*directions).split() if len(word) > 2]
        entered = [any(abbreviates(role, word) for word in named) for role in (name, other)]
        return entered[1] and (count >= LONG_HABIT or not entered[0])

    @cached_property
    def _titles(self) -> set[str]:
        """The ranks and callings by which these witnesses' directions or prefixes name someone."""
        used = set(self._uses)
        for witness in self._witnesses:
            used.update(map(name_of, witness.wording(*witness.pieces_of(Kind.DIRECTION)).split()))
        return used.intersection(map(name_of, rulings()["titles"]))

    @cached_property
    def _appositions(self) -> set[Names]:
        """Names that are set together as one: Peter Quince, Richard Duke of Gloucester."""
        lines = (line.printed for w in self._witnesses for line in w.text.lines)
        return {(name_of(x), name_of(y)) for x, y in set(_APPOSITION.findall("\n".join(lines)))}


@lru_cache(maxsize=4096)
def name_of(prefix: str) -> str:
    """A name's numeral, if it has one, and then its words in the plainest spelling."""
    prefix = re.sub(r"^l(?!ord|ad[yi])", "I", prefix)  # A transcriber's slip, as in lago.
    words = re.findall(rf"\d+|(?:[^\W\d_]|{ILLEGIBLE})+", fold(prefix))
    words = [rulings()["prefixes"].get(word, word) for word in words]
    number = "".join(word for word in words if word.isdigit())
    letters = " ".join(word for word in words if not word.isdigit()).replace("ae", "e")
    letters = re.sub("sc(?=[ei])", "s", letters)
    plain = re.sub(r"([a-z])\1", r"\1", letters.translate(_PLAIN))
    return number + re.sub(r"(?<=\w{3})e\b", "", plain)


@lru_cache(maxsize=4096)
def abbreviates(first: str, second: str) -> bool:
    """Whether either name is short for the other. It may lack a numeral, title or letter."""
    x, y = _number(first), _number(second)
    fewer, more = sorted((first.removeprefix(x).split(), second.removeprefix(y).split()), key=len)
    if x != y and ((x and y) or not fewer):
        return False
    if not fewer:
        return bool(x) or not more
    parts = [more[: len(fewer)], more[-len(fewer) :]]
    if len(fewer) < len(more):  # An initial alone, as in B. Ely, stands for no whole name.
        parts = [part for part in parts if len("".join(part)) > 1]
    return _starts("".join(fewer), "".join(more)) or any(all(map(_starts, fewer, p)) for p in parts)


def _remains_of(first: str, second: str) -> bool:
    """Whether the legible letters of one name are all in the other, in order."""
    x, y = (name.replace(ILLEGIBLE, "") for name in (first, second))
    return LCSseq.similarity(x, y) == min(len(x), len(y))


def _starts(first: str, second: str) -> bool:
    """Whether either word starts the other, as far as it can be read."""
    return all(p == q or ILLEGIBLE in (p, q) for p, q in zip(first, second, strict=False))


def speaking_parts(witness: Witness) -> list[str]:
    """Who speaks each word. Pol. and Polon. are one, but Cor. stays apart from Cord. and Corn.

    A damaged prefix goes with the commonest that it may be.
    """
    speakers = [witness.text.lines[line].speaker for line in witness.text.spoken.line]
    usual = {name_of(prefix): prefix for prefix, _ in reversed(Counter(speakers).most_common())}
    full = {}
    turns = Counter(map(name_of, witness.speakers.values()))
    legible = [name for name, _ in turns.most_common() if name and ILLEGIBLE not in name]
    for name in usual:
        longer = sorted((other for other in usual if name and other.startswith(name)), key=len)
        full[name] = longer[-1] if longer and all(map(longer[-1].startswith, longer)) else name
    for name in usual.keys() - legible:
        full[name] = full[next((other for other in legible if name and _starts(name, other)), name)]
    return [usual[full[name_of(prefix)]] for prefix in speakers]


def is_untold(prefix: str, witness: Witness, place: int) -> bool:
    """Whether a witness that lacks a prefix at some place may yet have had it.

    It may be lost. Or it may be a bare numeral, which a file gives as the number of a paragraph.
    """
    blotted = set("".join(witness.printed[place : place + 1])) == {ILLEGIBLE}
    numbered = prefix[:1].isdigit() and witness.after[place - 1].endswith("\n")
    return blotted or numbered or bool(witness.unprinted_at(place, place))


def _number(name: str) -> str:
    return name[: len(name) - len(name.lstrip("0123456789"))]


def _exchanges(speakers: list[list[str]]) -> Counter[frozenset[str]]:
    """How often each two names speak one after the other, in either witness."""
    return Counter(frozenset(pair) for names in speakers for pair in pairwise(names))
