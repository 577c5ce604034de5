"""An Alignment: labelled runs over the spoken words of two witnesses."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, zip_longest
from operator import itemgetter

from rapidfuzz import fuzz

from playhand.collation.damage import with_damage
from playhand.collation.gap_placement import settled
from playhand.collation.kinds import LIKE_WORDS, ONLY, SAME_WORDS, DiffKind
from playhand.collation.matching import Box, gaps
from playhand.collation.moves import find_moves, hull
from playhand.collation.roles import abbreviates, name_of
from playhand.collation.runs import Run
from playhand.collation.witness import SPEECH, Witness
from playhand.collation.word_matching import WordMatcher
from playhand.language.letters import skeleton
from playhand.texts import Kind, Span

LONGEST_SUBSTITUTION = 24
"""Words. Longer passages with nothing in common are each said to be in one witness only."""
LOPSIDED = 4
"""A substitution's longer reading has at most so many more words than twice the shorter."""
LIKENESS = 70
"""Out of 100, letter by letter. So alike, two words at a long gap's edge are a substitution."""
SHORTEST_STAGED = 6
"""Fewer spoken words are the same as a direction only if they are all of it, exactly."""
MOST_AT_ONE_PLACE = 4
"""Runs that can meet between two words."""
RELATED = 0.15
"""Of the shorter text's words. Different plays share under 2%, and the loosest quartos 40%."""

_KEPT = SAME_WORDS | LIKE_WORDS | {DiffKind.TAGGING, DiffKind.DIRECTION}


@dataclass(frozen=True)
class Alignment:
    """Every spoken word of each witness is in exactly one run, of `runs` or of `carried`."""

    a: Witness
    b: Witness
    runs: list[Run]
    """The words that are not moved, in the order of both witnesses."""
    moves: list[Run]
    carried: list[list[Run]]
    """The runs within each move."""

    def flipped(self) -> "Alignment":
        runs, moves, *carried = (
            [run.flipped() for run in runs] for runs in (self.runs, self.moves, *self.carried)
        )
        return Alignment(self.b, self.a, runs, moves, carried)

    @property
    def witnesses(self) -> tuple[Witness, Witness]:
        return self.a, self.b

    @cached_property
    def shared(self) -> float:
        """The share of the shorter witness's words that the other has too."""
        shorter = min(self.kept, key=lambda kept: (len(kept), kept.count(1)))
        return shorter.count(1) / len(shorter) if shorter else 0

    @cached_property
    def words_kept(self) -> int:
        """How many words, of both witnesses together, the other has too."""
        return sum(kept.count(1) for kept in self.kept)

    @property
    def related(self) -> bool:
        return self.shared >= RELATED

    @cached_property
    def all_runs(self) -> list[Run]:
        return [*self.runs, *(run for runs in self.carried for run in runs)]

    def opposite(self, side: int, place: int) -> list[int]:
        """The places in the other witness that stand against one in A (side 0) or in B (side 1).

        A place lies between words. There is none opposite the middle of a substitution.
        """
        runs, starts = self._in_order[side]
        found = [] if place else [0]
        last = bisect_right(starts, place)
        for run in reversed(runs[max(last - MOST_AT_ONE_PLACE, 0) : last]):
            (start, stop), other = run.span(side), run.span(1 - side)
            found += compress(other, (place == start, place == stop))
            if run.kind is DiffKind.SAME and start < place < stop:
                found.append(other[0] + place - start)
        return found

    def matching(self, word: int) -> Run:
        """The run that has a word of A; or if they are the same there, just that word in each."""
        runs, starts = self._in_order[0]
        last = bisect_right(starts, word)
        run = next(runs[at] for at in reversed(range(last)) if word < runs[at].a1)
        other = run.b0 + word - run.a0
        return Run(run.kind, word, word + 1, other, other + 1) if run.kind is DiffKind.SAME else run

    def counterpart(self, side: int, place: int) -> int:
        """The nearest place in the other witness, passing over any move that starts here."""
        runs, starts = self._unmoved[side]
        if not (last := bisect_right(starts, place)):
            return 0
        (start, _), other = runs[last - 1].span(side), runs[last - 1].span(1 - side)
        return min(other[0] + place - start, other[1])

    @cached_property
    def _in_order(self) -> list[tuple[list[Run], list[int]]]:
        return [_indexed(self.all_runs, side) for side in (0, 1)]

    @cached_property
    def _unmoved(self) -> list[tuple[list[Run], list[int]]]:
        return [_indexed(self.runs, side) for side in (0, 1)]

    @cached_property
    def kept(self) -> tuple[bytearray, bytearray]:
        """For each word of A and of B, whether the other has it, in any guise or place."""
        a, b = bytearray(len(self.a)), bytearray(len(self.b))
        for kind, a0, a1, b0, b1 in self.all_runs:
            if kind in _KEPT:
                a[a0:a1], b[b0:b1] = b"\1" * (a1 - a0), b"\1" * (b1 - b0)
        return a, b


def align(a: Witness, b: Witness) -> Alignment:
    """The runs that account for every spoken word of both witnesses."""
    wording = WordMatcher(a, b)
    chain = settled(wording)
    moves, unmatched = find_moves(wording, chain)
    runs = _matched(wording, chain)
    for gap in gaps(wording.whole, filter(lambda match: max(match.sizes), chain)):
        for in_a, in_b in zip_longest(*unmatched.spans(gap)):
            runs += _gap_runs(a, b, Box(*(in_a or (gap.a1,) * 2), *(in_b or (gap.b1,) * 2)))
    carried = [
        _matched(wording, move)
        + [run for gap in gaps(hull(move), move) for run in _gap_runs(a, b, gap)]
        for move in moves
    ]
    hulls = [Run(DiffKind.MOVED, *hull(move)) for move in moves]
    runs, *carried = (with_damage(a, b, sorted(part, key=Run.order)) for part in (runs, *carried))
    return Alignment(a, b, [_retagged(a, b, run) for run in runs], hulls, carried)


def staged(a: Witness, b: Witness, run: Run) -> list[int]:
    """The directions, or the prefix, that hold the words which one witness alone seems to have.

    Transcribers sometimes tag a letter as a stage direction, or an exit or a prefix as speech.
    """
    if run.kind not in (*ONLY, DiffKind.TAGGING, DiffKind.DIRECTION):
        return []
    side = int(run.b0 < run.b1)
    speaking, other = (a, b)[side], (b, a)[side]
    (start, stop), place = run.span(side), run.span(1 - side)[0]
    spoken = " ".join(speaking.regular[start:stop])
    for kind, reach in ((Kind.DIRECTION, SHORTEST_STAGED), (Kind.PREFIX, 0)):
        theirs = other.near(kind, place, reach)
        mine = speaking.near(kind, start, reach + stop - start)
        joint = kind is Kind.PREFIX and other.wording(*theirs).count(" ") > speaking.wording(
            *mine
        ).count(" ")
        unshared = kind is Kind.DIRECTION and not any(
            _reads_alike(spoken, speaking, [piece]) for piece in mine if theirs
        )
        if len(theirs) > len(mine) or joint or unshared:
            for piece in theirs:
                if _reads_alike(spoken, other, [piece]):
                    return [piece]
    directions = other.near(Kind.DIRECTION, place, SHORTEST_STAGED)
    wording = other.wording(*directions)
    as_long = (
        run.size >= SHORTEST_STAGED and 0.8 * run.size < len(wording.split()) < 3 * run.size + 20
    )
    return directions if as_long and fuzz.partial_ratio(spoken, wording) >= LIKENESS + 10 else []


def _retagged(a: Witness, b: Witness, run: Run) -> Run:
    """The run, under another kind if the witness that lacks its words has them unspoken."""
    if not (pieces := staged(a, b, run)):
        return run
    spoken = " ".join(a.regular[run.a0 : run.a1] + b.regular[run.b0 : run.b1])
    same = _reads_alike(spoken, b if run.a0 < run.a1 else a, pieces)
    return run._replace(kind=DiffKind.TAGGING if same else DiffKind.DIRECTION)


def _reads_alike(spoken: str, other: Witness, pieces: list[int]) -> bool:
    """Whether some spoken words are those of some directions, or name the speaker of a prefix."""
    wording = other.wording(*pieces)
    if other.pieces.kinds[pieces[0]] is Kind.PREFIX and spoken.count(" ") <= wording.count(" "):
        x, y = name_of(spoken), name_of(other.pieces.texts[pieces[0]])
        return x == y or (min(len(x), len(y)) > 2 and abbreviates(x, y))
    return skeleton(spoken.replace(" ", "")) == skeleton(wording.replace(" ", ""))


def _indexed(runs: list[Run], side: int) -> tuple[list[Run], list[int]]:
    ordered = sorted(runs, key=itemgetter(1 + 2 * side, 2 + 2 * side))
    return ordered, list(map(itemgetter(1 + 2 * side), ordered))


def _matched(wording: WordMatcher, matches: list[Box]) -> list[Run]:
    """A run for each word that is printed differently, and for each stretch between."""
    runs = []
    a, b = wording.first.printed, wording.second.printed
    for match in matches:
        if match in wording.inexact:
            runs.append(Run(wording.inexact[match], *match))
            continue
        start, shift = match.a0, match.b0 - match.a0
        for at in range(match.a0, match.a1):
            if a[at] != b[at + shift] and (kind := wording.kind(at, at + shift)) != DiffKind.SAME:
                if start < at:
                    runs.append(Run(DiffKind.SAME, start, at, start + shift, at + shift))
                runs.append(Run(kind, at, at + 1, at + shift, at + shift + 1))
                start = at + 1
        if start < match.a1:
            runs.append(Run(DiffKind.SAME, start, match.a1, start + shift, match.b1))
    return runs


def _gap_runs(a: Witness, b: Witness, gap: Box) -> list[Run]:
    """A gap as a substitution, or as passages in one witness only."""
    a0, a1, b0, b1 = gap
    shorter, longer = sorted(gap.sizes)
    if shorter and (cut := _shared_speech_end(a, b, gap)):
        x, y = cut
        return _gap_runs(a, b, Box(a0, x, b0, y)) + _gap_runs(a, b, Box(x, a1, y, b1))
    if shorter and longer <= min(2 * shorter + LOPSIDED, LONGEST_SUBSTITUTION):
        if cut := _shared_line_end(a, b, gap):
            x, y = cut
            return _gap_runs(a, b, Box(a0, x, b0, y)) + _gap_runs(a, b, Box(x, a1, y, b1))
        return [Run(DiffKind.SUBSTITUTION, *gap)]
    head = tail = 0
    while head < shorter and _alike(a, a0 + head, b, b0 + head):
        head += 1
    while head + tail < shorter and _alike(a, a1 - tail - 1, b, b1 - tail - 1):
        tail += 1
    if not head and not tail and shorter <= LOPSIDED:
        # A few words stand in for as many of the passage: at its start, if they end their clause.
        short, start, stop = (a, a0, a1) if a1 - a0 == shorter else (b, b0, b1)
        head = shorter * (short.pauses[start] < short.pauses[stop])
        tail = shorter * (short.pauses[start] > short.pauses[stop])
    runs = [
        Run(DiffKind.SUBSTITUTION, a0, a0 + head, b0, b0 + head),
        Run(DiffKind.ONLY_A, a0 + head, a1 - tail, b0 + head, b0 + head),
        Run(DiffKind.ONLY_B, a1 - tail, a1 - tail, b0 + head, b1 - tail),
        Run(DiffKind.SUBSTITUTION, a1 - tail, a1, b1 - tail, b1),
    ]
    return [run for run in runs if run.a0 < run.a1 or run.b0 < run.b1]


def _shared_speech_end(a: Witness, b: Witness, gap: Box) -> Span | None:
    """Where the speech that runs into a gap ends in each witness, or the one that leaves it starts.

    Part of a speech answers to part of a speech, and not to the whole speeches that lie between.
    """
    in_a, in_b = _pauses(a, gap[:2], SPEECH), _pauses(b, gap[2:], SPEECH)
    if in_a and in_b:
        opening, closing = (in_a[0], in_b[0]), (in_a[-1], in_b[-1])
        for cut in (opening, closing):
            if cut not in ((gap.a0, gap.b0), (gap.a1, gap.b1)):
                return cut
    return None


def _shared_line_end(a: Witness, b: Witness, gap: Box) -> Span | None:
    """Where a speech or a punctuated line ends in both witnesses, and parts a gap in two."""
    cuts = zip(_pauses(a, gap[:2], SPEECH - 1), _pauses(b, gap[2:], SPEECH - 1), strict=False)
    return next((cut for cut in cuts if cut not in ((gap.a0, gap.b0), (gap.a1, gap.b1))), None)


def _pauses(witness: Witness, span: Span, least: int) -> list[int]:
    return [place for place in range(span[0], span[1] + 1) if witness.pauses[place] >= least]


def _alike(a: Witness, x: int, b: Witness, y: int) -> bool:
    return fuzz.ratio(a.regular[x], b.regular[y]) >= LIKENESS
