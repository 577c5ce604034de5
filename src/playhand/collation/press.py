"""Copies of one edition: telling them from other editions, and listing their press variants."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from playhand.collation.comparison import Comparison, compared
from playhand.collation.kinds import OF_WORDING, SUBSTANTIVE, DiffKind
from playhand.collation.matching import rising
from playhand.collation.variant import Variant
from playhand.collation.witness import Witness, typed
from playhand.language.illegible import is_damaged
from playhand.texts import Span

MOST_ACCIDENTALS, MOST_REWORDED, STRAY = 0.03, 0.005, 0.0005
"""For each word. Copies differ in no more wording than accidentals, but for a stray few places."""

_ACCIDENTALS = {DiffKind.SPELLING, DiffKind.PUNCTUATION, DiffKind.DIVISION, DiffKind.SLIP}
_NOT_OF_THE_PRESS = {DiffKind.TAGGING, DiffKind.LINEATION}
_SIGNATURE = re.compile(r"(.*\D)(\d+)([rv])")


@dataclass(frozen=True)
class EditionCopies:
    edition: str
    """The siglum of the copy that stands for them all, and gives the lines and the pages."""
    copies: list[str]


@dataclass(frozen=True)
class PressReading:
    text: str
    copies: list[str]
    start: int
    stop: int
    """Its spoken words, in the first of those copies."""


@dataclass(frozen=True)
class PressVariant:
    """A place where copies of one edition differ, in legible type."""

    edition: str
    forme: str
    page: str
    ref: str
    substantive: bool
    readings: list[PressReading]
    lost: list[str]
    """The copies that are damaged here."""


def is_same_edition(a: Witness, b: Witness) -> bool:
    """Whether two witnesses are so alike, even in spelling, as to be from one setting of type."""
    comparison, words = compared(a, b), min(len(a), len(b))
    tally = Counter(variant.kind for variant in comparison.variants)
    accidentals, reworded = (sum(map(tally.__getitem__, k)) for k in (_ACCIDENTALS, OF_WORDING))
    most_reworded = min(max(accidentals, STRAY * words), MOST_REWORDED * words)
    alike = accidentals <= MOST_ACCIDENTALS * words and reworded <= most_reworded
    return alike and comparison.alignment.related


def by_soundness(witnesses: Sequence[Witness]) -> list[Witness]:
    """Those with signatures first, and then the least damaged, however they were given."""
    return sorted(witnesses, key=lambda w: (not leaves_in_gathering(w), len(w.text.lacunae), w))


def by_edition(witnesses: Sequence[Witness]) -> list[list[Witness]]:
    """The copies of each edition, with the soundest first."""
    editions: list[list[Witness]] = []
    for witness in by_soundness(witnesses):
        copies = next((found for found in editions if is_same_edition(found[0], witness)), None)
        if copies is None:
            editions.append([witness])
        else:
            copies.append(witness)
    return editions


def press_variants(copies: Sequence[Witness]) -> Iterator[PressVariant]:
    """In the order of the book. Each copy is collated with the first only, so that 32 are quick."""
    base, *others = copies
    collated = [_Copy(base, other) for other in others]
    leaves = leaves_in_gathering(base)
    for span in _merged(span for copy in collated for span in copy.telling):
        found = {base: span} | {copy.witness: copy.opposite(span) for copy in collated}
        lost = {copy.witness for copy in collated if copy.is_lost(span)}
        lost |= {witness for witness, pieces in found.items() if _is_damaged(witness, pieces)}
        groups: dict[tuple[str, ...], list[Witness]] = {}
        for witness in sorted(found.keys() - lost, key=attrgetter("siglum")):
            groups.setdefault(_printed(witness, found[witness]), []).append(witness)
        if len(groups) > 1:
            piece = min(span[0], len(base.pieces.texts) - 1)
            page = base.location(piece).page
            sigla = ([witness.siglum for witness in group] for group in groups.values())
            wordings = {_wording(group[0], found[group[0]]) for group in groups.values()}
            starts, stops = (
                [group[0].pieces.words_before[found[group[0]][end]] for group in groups.values()]
                for end in (0, 1)
            )
            yield PressVariant(
                base.siglum,
                forme(page.signature, leaves),
                page.signature or page.number or page.facsimile,
                base.piece_refs[piece],
                len(wordings) > 1
                and (base in lost or any(copy.is_substantive(span) for copy in collated)),
                list(map(PressReading, _trimmed(list(groups)), sigla, starts, stops)),
                sorted(witness.siglum for witness in lost),
            )


def leaves_in_gathering(witness: Witness) -> int:
    """The highest leaf among a witness's signatures: 4 in a quarto, 6 in a folio in sixes."""
    lines = range(len(witness.text.lines))
    signatures = {witness.text.line_location(line).page.signature for line in lines}
    parsed = filter(None, map(_SIGNATURE.fullmatch, signatures))
    return max((int(found[2]) for found in parsed), default=0)


def forme(signature: str, leaves: int) -> str:
    """The side of a sheet on which a page was printed, as `B outer` or `B1r:6v`; or nothing."""
    if not (found := _SIGNATURE.fullmatch(signature)):
        return ""
    gathering, leaf, side = found[1], int(found[2]), found[3]
    if leaves == 6:
        first, second = sorted([f"{leaf}{side}", f"{7 - leaf}{'v' if side == 'r' else 'r'}"])
        return f"{gathering}{first}:{second}"
    if leaves in (4, 8):
        return f"{gathering} {'outer' if (leaf % 2 == 1) == (side == 'r') else 'inner'}"
    return ""


class _Copy:
    """A copy, and where it differs from the base. Spans count the base's pieces."""

    def __init__(self, base: Witness, witness: Witness) -> None:
        self.witness, comparison = witness, compared(base, witness)
        self.telling: list[Span] = []
        """Where it differs, or can be read and the base cannot."""
        lost, substantive = [], []
        for variant in comparison.variants:
            span = _span(variant, base)
            if variant.kind is DiffKind.DAMAGE and comparison.is_damaged(variant, 1):
                lost.append(span)
            elif variant.kind not in _NOT_OF_THE_PRESS:
                self.telling.append(span)
            if variant.kind in SUBSTANTIVE:
                substantive.append(span)
        self._lost, self._substantive = _merged(lost), _merged(substantive)
        self._starts, self._stops = _anchors(comparison)

    def opposite(self, span: Span) -> Span:
        """The copy's own pieces at a span, counted from the nearest that answer to the base's."""
        x0, y0 = self._starts[bisect_left(self._starts, (span[0] + 1, 0)) - 1]
        x1, y1 = self._stops[bisect_left(self._stops, (span[1], 0))]
        start = min(y0 + span[0] - x0, y1)
        return start, max(y1 - (x1 - span[1]), start)

    def is_lost(self, span: Span) -> bool:
        return _meets(self._lost, span)

    def is_substantive(self, span: Span) -> bool:
        return _meets(self._substantive, span)


def _anchors(comparison: Comparison) -> tuple[list[Span], list[Span]]:
    """Where the readings that answer to each other start in both copies, and where they stop."""
    a, b = (witness.pieces for witness in comparison.witnesses)
    readings = [([x], [y]) for x, y in comparison.pairs]
    for _, a0, a1, b0, b1 in comparison.alignment.runs:
        in_a, in_b = a.of_word[a0:a1], b.of_word[b0:b1]
        if len(in_a) == len(in_b):
            readings += (([x], [y]) for x, y in zip(in_a, in_b, strict=True))
        elif in_a and in_b:
            readings.append((in_a, in_b))
    starts = rising(sorted((x[0], y[0]) for x, y in readings))
    stops = rising(sorted((x[-1] + 1, y[-1] + 1) for x, y in readings))
    return [(0, 0), *starts], [*stops, (len(a.texts), len(b.texts))]


def _span(variant: Variant, base: Witness) -> Span:
    """A variant's pieces in the base; or if it has none, the pieces on each side of its place."""
    if pieces := variant.pieces[0]:
        return min(pieces), max(pieces) + 1
    words, place = base.pieces.of_word, variant.run.a0
    stop = words[place] + 1 if place < len(words) else len(base.pieces.texts)
    return words[place - 1] if place else 0, stop


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, stop in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(stop, merged[-1][1])
        else:
            merged.append((start, stop))
    return merged


def _meets(spans: list[Span], span: Span) -> bool:
    """Whether a span overlaps any of some that are in order and apart."""
    before = bisect_left(spans, (span[1], 0))
    return before > 0 and spans[before - 1][1] > span[0]


def _is_damaged(witness: Witness, span: Span) -> bool:
    """Whether any of some pieces has lost letters, even if the transcriber has supplied them."""
    pieces, lacunae = witness.pieces, witness.text.lacunae
    if is_damaged("".join(pieces.texts[slice(*span)])):
        return True
    lines, first, last = set(pieces.lines[slice(*span)]), *(pieces.words_before[at] for at in span)
    return any(found.line in lines and first <= found.word <= last for found in lacunae)


def _printed(witness: Witness, span: Span) -> tuple[str, ...]:
    """What some pieces print, without the spaces by which transcribers differ."""
    text = typed("".join(witness.pieces.texts[slice(*span)]))
    return tuple(re.sub(r"\s+(?=[,.:;?!)])|(?<=\()\s+", "", text).split())


def _wording(witness: Witness, span: Span) -> str:
    pieces = witness.pieces
    words = witness.regular[pieces.words_before[span[0]] : pieces.words_before[span[1]]]
    return "".join(words or _printed(witness, span))


def _trimmed(readings: list[tuple[str, ...]]) -> list[str]:
    """The readings without the words that all have at each end, unless that would empty one."""
    while all(len(words) > 1 for words in readings) and len({words[0] for words in readings}) == 1:
        readings = [words[1:] for words in readings]
    while all(len(words) > 1 for words in readings) and len({words[-1] for words in readings}) == 1:
        readings = [words[:-1] for words in readings]
    return [" ".join(words) for words in readings]
