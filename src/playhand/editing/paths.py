"""A witness against the base, as steps that take in every piece of each, in the order of both."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from playhand.collation.comparison import WORTH_CACHING, Comparison, compared
from playhand.collation.kinds import SUBSTANTIVE, DiffKind
from playhand.collation.table import AlignmentTable
from playhand.collation.witness import Witness
from playhand.core.cache import Key, cached
from playhand.editing.tokens import Token, alike, tokens_of
from playhand.language.illegible import is_damaged
from playhand.texts import Kind, Span
from playhand.texts.pages import LOST_WORD


class Step(NamedTuple):
    """Some pieces of the base, and those of the witness that stand against them."""

    a0: int
    a1: int
    b0: int
    b1: int
    kind: DiffKind = DiffKind.SAME
    """SAME takes in the accidental differences."""
    listed: bool = False
    """Whether it calls for an entry."""
    elsewhere: bool = False
    """Whether the side that has nothing here has the words in another place."""

    @property
    def is_one_sided(self) -> bool:
        return self.a0 == self.a1 or self.b0 == self.b1


class Path:
    """One witness's steps, which the editor's decisions may change."""

    def __init__(self, base: Sequence[Token], tokens: Sequence[Token], steps: list[Step]) -> None:
        self._base, self.tokens, self.steps = base, tokens, steps

    def indices(self, span: Span) -> range:
        """The steps that share pieces with a span of the base; or at a gap, those in or over it."""
        start, stop = span
        first = bisect_right(self.steps, start, key=attrgetter("a1"))
        last = bisect_left(self.steps, stop, key=attrgetter("a0"))
        return range(min(first, last), max(first, last))

    def at(self, span: Span) -> list[Step]:
        indices = self.indices(span)
        return self.steps[indices.start : indices.stop]

    def closure(self, span: Span) -> Span:
        """A span, widened to whole steps."""
        steps = self.at(span)
        return (steps[0].a0, steps[-1].a1) if steps else span

    def opposite(self, span: Span) -> Span:
        """The witness's pieces in the steps at a span."""
        indices = self.indices(span)
        if indices:
            return self.steps[indices[0]].b0, self.steps[indices[-1]].b1
        place = self.steps[indices.start - 1].b1 if indices.start else 0
        return place, place

    def reading(self, span: Span) -> Sequence[Token]:
        return self.tokens[slice(*self.opposite(span))]

    def classify(self, span: Span, kind: DiffKind) -> None:
        """Make the steps at a span one difference, of some kind."""
        if indices := self.indices(span):
            listed = kind in SUBSTANTIVE or kind is DiffKind.DAMAGE
            step = Step(*self.closure(span), *self.opposite(span), kind, listed)
            self.steps[indices.start : indices.stop] = [step]

    def align(self, span: Span, reading: Span) -> None:
        """Set some pieces of the witness against a span. What they displace goes to either side."""
        (a0, a1), (b0, b1) = span, reading
        first = bisect_left(self.steps, True, key=lambda step: step.a1 > a0 or step.b1 > b0)
        last = bisect_left(self.steps, True, key=lambda step: step.a0 >= a1 and step.b0 >= b1)
        if first < last:
            opening, closing = self.steps[first], self.steps[last - 1]
            cuts = [(opening.a0, opening.b0), (a0, b0), (a1, b1), (closing.a1, closing.b1)]
            self.steps[first:last] = [self._step(*p, *q) for p, q in pairwise(cuts) if p != q]

    def _step(self, a0: int, b0: int, a1: int, b1: int) -> Step:
        if alike(self._base[a0:a1], self.tokens[b0:b1]):
            return Step(a0, a1, b0, b1)
        kind = DiffKind.ONLY_A if b0 == b1 else DiffKind.SUBSTITUTION
        return Step(a0, a1, b0, b1, DiffKind.ONLY_B if a0 == a1 else kind, listed=True)


def steps_between(base: Witness, witness: Witness) -> tuple[list[Step], bool]:
    """The collation's steps, and whether it finds that the two are texts of one work."""
    if witness is base:
        return [Step(at, at + 1, at, at + 1) for at in range(len(base.pieces.texts))], True
    if len(base) + len(witness) < WORTH_CACHING:
        return _collated(base, witness)
    return _edition_steps(Key((base, witness), (base.digest, witness.digest)))


@cached
def _edition_steps(key: Key[tuple[Witness, Witness]]) -> tuple[list[Step], bool]:
    return _collated(*key.value)


def _collated(base: Witness, witness: Witness) -> tuple[list[Step], bool]:
    comparison, ours, theirs = compared(base, witness), tokens_of(base), tokens_of(witness)
    steps: list[Step] = []
    last_owner, last_at = None, 0
    for step, owner in _rows(comparison, ours, theirs):
        if owner is not None:  # One variant may have several rows.
            first = len(steps)
            if owner == last_owner and not any(map(_is_spoken(ours, theirs), steps[last_at + 1 :])):
                step, first = step._replace(a0=steps[last_at].a0, b0=steps[last_at].b0), last_at
            del steps[first:]
            last_owner, last_at = owner, first
        steps.append(step)
    steps = _with_anchor_words(_with_neighbours(comparison, steps, ours, theirs), ours, theirs)
    return steps, comparison.alignment.related


def _rows(
    comparison: Comparison, ours: list[Token], theirs: list[Token]
) -> Iterator[tuple[Step, int | None]]:
    """Each row of the table, with the index of its variant. A distant move is one variant."""
    shown = {each: np.arange(len(each.pieces.texts)) for each in comparison.witnesses}
    table = AlignmentTable.of([comparison], shown, carried=False)
    in_a, in_b = map(dict, comparison.owners)
    for at, variant in enumerate(comparison.variants):
        if comparison.is_distant(variant):
            in_a |= dict.fromkeys(variant.pieces[0], at)
            in_b |= dict.fromkeys(variant.pieces[1], at)
    paired = {a for a, _ in comparison.pairs}, {b for _, b in comparison.pairs}
    has_directions = all(each.pieces_of(Kind.DIRECTION) for each in comparison.witnesses)
    rows = zip(pairwise(table.bounds.tolist()), map(any, table.lost.tolist()), strict=True)
    for ((a0, b0), (a1, b1)), lost in rows:
        owners = [in_a[p] for p in range(a0, a1) if p in in_a]
        owners += [in_b[p] for p in range(b0, b1) if p in in_b]
        step = Step(a0, a1, b0, b1)
        if owners:
            variant = comparison.variants[owners[0]]
            yield Step(a0, a1, b0, b1, variant.kind, True, all(variant.pieces)), owners[0]
        elif lost:
            is_loss = _is_loss(ours[a0:a1], theirs[b0:b1])
            yield Step(a0, a1, b0, b1, DiffKind.DAMAGE, is_loss), -1 if is_loss else None
        elif a0 == a1 or b0 == b1:
            kind = (ours[a0] if a0 < a1 else theirs[b0]).kind
            displaced = a0 in paired[0] if a0 < a1 else b0 in paired[1]
            if kind is Kind.DIRECTION and has_directions:
                step = Step(a0, a1, b0, b1, DiffKind.DIRECTION, True, displaced)
            elif kind is Kind.PREFIX and displaced:
                step = Step(a0, a1, b0, b1, DiffKind.SPEAKER, True, True)
            yield step, None
        else:
            yield step, None


def _is_spoken(ours: list[Token], theirs: list[Token]) -> Callable[[Step], bool]:
    return lambda s: any(token.spoken for token in [*ours[s.a0 : s.a1], *theirs[s.b0 : s.b1]])


def _with_neighbours(
    comparison: Comparison, steps: list[Step], ours: list[Token], theirs: list[Token]
) -> list[Step]:
    """The steps, with adjacent directions or prefixes as one, and a lone prefix with its words."""

    def is_displaced(step: Step) -> bool:
        return step.kind is DiffKind.SPEAKER and step.elsewhere and step.is_one_sided

    def opens_passage(first: Step, second: Step) -> bool:
        """Whether a prefix goes with the words after it, which the same side alone has."""
        tokens = [*ours[first.a0 : first.a1], *theirs[first.b0 : first.b1]]
        is_alone = first.a0 == second.a1 or first.b0 == second.b1
        return is_spoken(second) and (
            is_displaced(first) or (is_alone and all(t.kind is Kind.PREFIX for t in tokens))
        )

    def opens_scene(step: Step) -> bool:
        return base.opens(step.a0) if step.a0 < step.a1 else witness.opens(step.b0)

    def are_one_variant(first: Step, second: Step) -> bool:
        return (
            first.kind is second.kind
            and not (is_spoken(first) or is_spoken(second))
            and (first.is_one_sided or second.is_one_sided)
            and first.a0 < second.a1
            and first.b0 < second.b1
            and opens_scene(first) == opens_scene(second)
        )

    (base, witness), is_spoken = comparison.witnesses, _is_spoken(ours, theirs)
    joined: list[Step] = []
    for step in steps:
        last = joined[-1] if joined else step._replace(listed=False)
        if not (last.listed and step.listed):
            joined.append(step)
        elif are_one_variant(last, step) or opens_passage(last, step):
            joined[-1] = step._replace(a0=last.a0, b0=last.b0)
        elif is_displaced(step) and is_spoken(last):
            joined[-1] = last._replace(a1=step.a1, b1=step.b1)
        else:
            joined.append(step)
    return joined


def _is_loss(ours: Sequence[Token], theirs: Sequence[Token]) -> bool:
    """Whether damage needs an entry: it is in the base, or has taken whole words of the witness."""
    if not ours or not theirs:
        return True
    return any(is_damaged(t.text) for t in ours) or any(LOST_WORD in t.text for t in theirs)


def _with_anchor_words(steps: list[Step], ours: list[Token], theirs: list[Token]) -> list[Step]:
    """The steps, with each addition that is less than whole lines joined to the word beside it."""

    def opens_line(tokens: list[Token], at: int) -> bool:
        return not at or tokens[at - 1].text.endswith("\n")

    def is_word(step: Step) -> bool:
        return step.a0 < step.a1 and all(token.spoken for token in ours[step.a0 : step.a1])

    joined: list[Step] = []
    taken = -1
    for at, step in enumerate(steps):
        if at == taken:
            continue
        if step.listed and step.a0 == step.a1 and any(t.spoken for t in theirs[step.b0 : step.b1]):
            starts, ends = opens_line(theirs, step.b0), opens_line(theirs, step.b1)
            following = steps[at + 1] if at + 1 < len(steps) else None
            leads_on = starts and not ends
            if following and leads_on and is_word(following) and not following.listed:
                step, taken = step._replace(a1=following.a1, b1=following.b1), at + 1
            elif starts and ends and opens_line(ours, step.a0):
                pass
            elif joined and is_word(joined[-1]) and not joined[-1].listed:
                previous = joined.pop()
                step = step._replace(a0=previous.a0, b0=previous.b0)
        joined.append(step)
    return joined
