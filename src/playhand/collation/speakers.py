"""Who speaks the words that two witnesses share, and which of their prefixes answer."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from playhand.collation.alignment import Alignment
from playhand.collation.kinds import DiffKind
from playhand.collation.roles import Cast, Names, Speeches, abbreviates, is_untold, name_of
from playhand.collation.runs import Run
from playhand.collation.variant import PiecePair, Variant
from playhand.collation.witness import SPEECH, Witness, typed
from playhand.texts import Kind
from playhand.texts.pages import LOST_WORD

FEWEST_WORDS = 6
"""Fewer words in common do not show that two longer speeches are the same."""
LONGEST_CUE = 4
"""Words. So short an entrance may serve as a prefix, as may the first name of a longer list."""
MOST_RIVALS = 30
SHORT_SPEECH = 8
"""Words. Two such speeches in one place answer to each other, whatever they say."""


class Speakers:
    """The differences in prefixes, and the pairs of prefixes that open the same speech."""

    def __init__(self, alignment: Alignment, mistagged: tuple[set[int], set[int]]) -> None:
        """`mistagged` has each side's prefixes that the other has as spoken words."""
        self._alignment, self._mistagged = alignment, mistagged
        a, b = self._witnesses = alignment.a, alignment.b
        self.variants: list[Variant] = []
        self.pairs: list[PiecePair] = []
        self.renamed: set[Names] = set()
        self._used: tuple[set[int], set[int]] = set(mistagged[0]), set(mistagged[1])
        if a.prefixes and b.prefixes:
            shared = _shared(alignment)
            self._cast = Cast(a, b, list(shared))
            self._opening = [_first_shared(shared, side) for side in (0, 1)]
            self._damaged = [_edges_of_loss(alignment, side) for side in (0, 1)]
            self._pair(shared)

    def _pair(self, shared: dict[Speeches, Run]) -> None:
        a, b = self._witnesses
        for speeches, run in shared.items():
            x, y = self._prefix(speeches, 0), self._prefix(speeches, 1)
            names = a.speakers[speeches[0]], b.speakers[speeches[1]]
            kind = self._cast.kind(speeches) if all(names) else DiffKind.PREFIX
            if (
                kind is DiffKind.SPEAKER
                and not (x and y)
                and self._needs_no_prefix(run, int(bool(x)))
            ):
                continue
            if self._mistagged[0].intersection(x) or self._mistagged[1].intersection(y):
                continue
            if kind is DiffKind.RENAMING:
                self.renamed.add(names)
            if x and y:
                self.pairs.append(PiecePair(x[0], y[0]))
                if kind is DiffKind.SAME and not _printed_alike(a, x[0], b, y[0]):
                    kind = DiffKind.PREFIX
            elif kind is not DiffKind.SPEAKER:
                continue
            if x or y:
                self._add(Variant(run._replace(kind=kind), (x, y)))
        self._pair_by_place()

    def _prefix(self, speeches: Speeches, side: int) -> list[int]:
        """One side's prefix, if the words that two speeches share are the first that it has."""
        prefixes, speech = self._witnesses[side].prefixes, speeches[side]
        opens = speech in prefixes and self._opening[side][speech] == speeches
        return [prefixes[speech]] if opens else []

    def _needs_no_prefix(self, run: Run, side: int) -> bool:
        """Whether the side that lacks a prefix has lost it, or names the speaker in a direction."""
        witness, other = self._witnesses[side], self._witnesses[1 - side]
        place, name = run.span(side)[0], name_of(other.speaker(run.span(1 - side)[0]))
        if place in self._damaged[side] or is_untold(name, witness, place):
            return True
        directions = witness.near(Kind.DIRECTION, place, 0)[-1:]
        words = witness.wording(*directions).split()
        cue = words if len(words) <= LONGEST_CUE else words[:1]
        return any(abbreviates(name_of(word), name) for word in cue if len(word) > 2)

    def _pair_by_place(self) -> None:
        """Pair the prefixes of speeches that share few words, if one character opens both."""
        a, b = self._witnesses
        for x in self.unpaired(0):
            a0 = a.pieces.words_before[x]
            places = sorted(set(self._alignment.opposite(0, a0)))
            for y in (y for place in places for y in b.near(Kind.PREFIX, place, 0)[:MOST_RIVALS]):
                if y not in self._used[1] and (kind := self._kind(x, y)) is not DiffKind.SPEAKER:
                    b0 = b.pieces.words_before[y]
                    words = int(a.speaks(x) and b.speaks(y))
                    self.pairs.append(PiecePair(x, y))
                    self._add(Variant(Run(kind, a0, a0 + words, b0, b0 + words), ([x], [y])))
                    break

    def _kind(self, x: int, y: int) -> DiffKind:
        """How two prefixes differ, though no words may follow them."""
        a, b = self._witnesses
        if _printed_alike(a, x, b, y):
            return DiffKind.SAME
        if a.speaks(x) and b.speaks(y):
            first, second = (
                a.speeches[a.pieces.words_before[x]],
                b.speeches[b.pieces.words_before[y]],
            )
            return self._cast.kind((first, second))
        alike = abbreviates(name_of(a.pieces.texts[x]), name_of(b.pieces.texts[y]))
        return DiffKind.PREFIX if alike else DiffKind.SPEAKER

    def _add(self, variant: Variant) -> None:
        for used, pieces in zip(self._used, variant.pieces, strict=True):
            used.update(pieces)
        if variant.kind is not DiffKind.SAME:
            self.variants.append(variant)

    def unpaired(self, side: int) -> list[int]:
        """The prefixes of one side that are neither paired nor part of a change of speaker."""
        return [
            p for p in self._witnesses[side].pieces_of(Kind.PREFIX) if p not in self._used[side]
        ]


def _edges_of_loss(alignment: Alignment, side: int) -> set[int]:
    """The places in one side that are within, or next to, whole words that it has lost."""
    witness = alignment.witnesses[side]
    spans = (run.span(side) for run in alignment.all_runs if run.kind is DiffKind.DAMAGE)
    lost = (
        span
        for span in spans
        if span[0] == span[1] or LOST_WORD in "".join(witness.printed[slice(*span)])
    )
    return {place for start, stop in lost for place in range(start, stop + 1)}


def _printed_alike(a: Witness, x: int, b: Witness, y: int) -> bool:
    """Whether two prefixes that name one speaker are the same but for their stops."""
    return typed(a.pieces.texts[x]).strip(".:,\n") == typed(b.pieces.texts[y]).strip(".:,\n")


def _first_shared(shared: dict[Speeches, Run], side: int) -> dict[int, Speeches]:
    """For each speech of one side, the pair of speeches that has the first of its shared words."""
    backwards = sorted(shared, key=lambda speeches: shared[speeches].span(side), reverse=True)
    return {speeches[side]: speeches for speeches in backwards}


def _shared(alignment: Alignment) -> dict[Speeches, Run]:
    """The speeches that answer to each other, in whole or part, with the words in which they do."""
    a, b = alignment.a, alignment.b
    runs: dict[Speeches, list[Run]] = defaultdict(list)
    for run in alignment.all_runs:
        if run.a0 < run.a1 and run.b0 < run.b1:
            for part in _by_speech(run, a, b):
                runs[a.speeches[part.a0], b.speeches[part.b0]].append(part)
    sizes_a, sizes_b = Counter(a.speeches), Counter(b.speeches)
    shared = {}
    for (first, second), parts in runs.items():
        _, a0, a1, b0, b1 = zip(*parts, strict=True)
        hull = Run(DiffKind.SAME, min(a0), max(a1), min(b0), max(b1))
        words = sum(part.size for part in parts if part.kind is not DiffKind.SUBSTITUTION)
        shorter, longer = sorted([sizes_a[first], sizes_b[second]])
        enough = words >= min(FEWEST_WORDS, max(0.6 * shorter, min(longer / 3, 2)))
        in_one_place = longer <= SHORT_SPEECH and _opens_both(alignment, hull)
        if enough or in_one_place or (words and _is_amid_agreement(alignment, hull)):
            shared[first, second] = hull
    return dict(sorted(shared.items(), key=lambda item: item[1].order()))


def _opens_both(alignment: Alignment, run: Run) -> bool:
    """Whether the speeches in which a run lies start in one place, give or take a word or two."""
    a, b = alignment.a, alignment.b
    return SPEECH in a.pauses[max(run.a0 - 2, 0) : run.a0 + 1] and (
        SPEECH in b.pauses[max(run.b0 - 2, 0) : run.b0 + 1]
    )


def _is_amid_agreement(alignment: Alignment, run: Run) -> bool:
    """Whether a few shared words are no accident, since those about them are shared too."""
    for side, kept in enumerate(alignment.kept):
        start, stop = run.span(side)
        around = kept[max(start - FEWEST_WORDS, 0) : stop + FEWEST_WORDS]
        if around.count(1) < 0.9 * len(around):
            return False
    return True


def _by_speech(run: Run, a: Witness, b: Witness) -> Iterator[Run]:
    """A run, parted wherever either witness starts a speech."""
    kind, a0, a1, b0, b1 = run
    if a.speeches[a0] == a.speeches[a1 - 1] and b.speeches[b0] == b.speeches[b1 - 1]:
        yield run
    elif kind is DiffKind.SAME:
        cuts = [n for n in range(1, a1 - a0) if SPEECH in (a.pauses[a0 + n], b.pauses[b0 + n])]
        for m, n in pairwise([0, *cuts, a1 - a0]):
            yield Run(kind, a0 + m, a0 + n, b0 + m, b0 + n)
    else:
        yield Run(kind, a0, a0 + 1, b0, b0 + 1)
