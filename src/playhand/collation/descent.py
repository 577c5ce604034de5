"""The descent of some editions: each link of their stemma, and the readings behind it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from playhand.collation.agreements import UNKNOWN, VariantMatrix, agree, differ
from playhand.collation.relations import is_reprint
from playhand.collation.stemma import NEGLIGIBLE, Stemma
from playhand.collation.witness import Witness
from playhand.core.arrays import Flags
from playhand.texts import Span

FEWEST_READINGS = 5
"""A link that rests on fewer is thin."""
LEEWAY = 1.5
"""A branch within this factor of NEGLIGIBLE might have been judged the other way."""
LOST_TEXTS = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"


@dataclass(frozen=True)
class Link:
    """A text, and the nearest from which it descends. A Greek letter is a lost text."""

    witness: str
    source: str | None
    lost: bool
    date: int | None
    copies: list[str]
    """Any other copies of the same edition."""
    shared: int
    """The readings that it has from its source, against the texts on the source's other side."""
    departures: int | None
    """None if the source's readings cannot be told."""
    against: int
    """Those of its departures from its source in which it agrees with such texts."""
    direction: str
    """`dates`, `omissions` or `divergence`; empty if nothing shows which way the link runs."""
    second_source: str | None
    thin: bool
    doubts: list[str]


@dataclass(frozen=True)
class Agreement:
    a: str
    b: str
    places: int
    """The places of variation at which both can be read."""
    agree: int
    alone: int
    """Those at which they agree, and no other text agrees with them."""


@dataclass(frozen=True)
class SharedReading:
    """A reading that bears on a link."""

    witness: str
    source: str
    bearing: str
    """`for`, `against` or `second source`."""
    ref: str
    weight: int
    reading: str
    witnesses: list[str]
    others: dict[str, str]
    spans: dict[str, Span]
    """The words of the text that is quoted, and of the first that differs from it."""


class Descent:
    """The stemma of two or more editions. Each is given as its copies, and the first is used."""

    def __init__(
        self, editions: Sequence[Sequence[Witness]], dates: Mapping[str, int | None]
    ) -> None:
        self._copies = sorted(editions, key=lambda copies: copies[0])
        self.witnesses = texts = [copies[0] for copies in self._copies]
        self.matrix = VariantMatrix.of(texts)
        known = ([dates.get(copy.siglum) for copy in copies] for copies in self._copies)
        self._years = [min(filter(None, some), default=None) for some in known]
        years = _with_modern_last(texts, self._years)
        self.stemma = Stemma(self.matrix, years, lambda a, b: is_reprint(texts[a], texts[b]))
        self._names = {at: witness.siglum for at, witness in enumerate(texts)}
        self._order = list(self._from(self.stemma.root))
        letters = (letter for letter in LOST_TEXTS if letter not in dates)
        self._names |= zip(filter(self.stemma.is_lost, self._order), letters, strict=False)

    def links(self) -> list[Link]:
        """One for each text. A source comes before what descends from it."""
        return list(map(self._link, self._order))

    def agreements(self) -> Iterator[Agreement]:
        states = self.matrix.states
        extant = [node for node in self._order if not self.stemma.is_lost(node)]
        for a, b in combinations(extant, 2):
            same, unlike = agree(states[a], states[b]), differ(states[a], states[b])
            alone = same & ((states == states[a]).sum(axis=0) == 2)
            counts = int((same | unlike).sum()), int(same.sum()), int(alone.sum())
            yield Agreement(self._names[a], self._names[b], *counts)

    def readings(self) -> Iterator[SharedReading]:
        """Link by link, the most telling first."""
        for node in self._order[1:]:
            source = self.stemma.parents[node]
            yield from self._listed(node, source, "for", self._shared(node))
            yield from self._listed(node, source, "against", self._against(node))
        for witness, lender, places, _ in self.stemma.borrowings:
            yield from self._listed(witness, lender, "second source", places)

    def _from(self, node: int) -> Iterator[int]:
        """A node and all beneath it, with the earliest branch first."""
        stemma = self.stemma

        def earliest(child: int) -> tuple[int, str]:
            heirs = stemma.witnesses_beyond(child, node)
            return min((stemma.dates[at] or 0, self._names[at]) for at in heirs)

        yield node
        for child in sorted(stemma.children(node), key=earliest):
            yield from self._from(child)

    def _link(self, node: int) -> Link:
        stemma, names = self.stemma, self._names
        lost = stemma.is_lost(node)
        date = None if lost else self._years[node]
        copies = [] if lost else sorted(copy.siglum for copy in self._copies[node][1:])
        if node == stemma.root:
            return Link(names[node], None, lost, date, copies, 0, None, 0, "", None, False, [])
        source, doubts = stemma.parents[node], list(self._doubts(node))
        departures = differ(stemma.states[node], stemma.states[source])
        return Link(
            names[node],
            names[source],
            lost,
            date,
            copies,
            int(self._shared(node).sum()),
            None if stemma.is_unattested(source) else int(departures.sum()),
            int(self._against(node).sum()),
            stemma.direction(node),
            next((names[b.lender] for b in stemma.borrowings if b.witness == node), None),
            bool(doubts),
            doubts,
        )

    def _outside(self, node: int) -> list[int]:
        """The source's own source; or if it is the first text, its other heirs."""
        source = self.stemma.parents[node]
        above = self.stemma.parents.get(source)
        if above is None:
            return sorted(self.stemma.tree[source] - {node})
        if self.stemma.is_unattested(above):
            return list(self.stemma.tree[above] - {source})
        return [above]

    def _shared(self, node: int) -> Flags:
        states = self.stemma.states
        source = states[self.stemma.parents[node]]
        outside = [differ(source, states[other]) for other in self._outside(node)]
        return np.asarray(agree(states[node], source) & np.any(outside, axis=0))

    def _against(self, node: int) -> Flags:
        states = self.stemma.states
        outside = [agree(states[node], states[other]) for other in self._outside(node)]
        departures = differ(states[node], states[self.stemma.parents[node]])
        return np.asarray(departures & np.any(outside, axis=0))

    def _doubts(self, node: int) -> Iterator[str]:
        stemma, parent = self.stemma, self.stemma.parents[node]
        name, source = self._names[node], self._names[parent]
        if not stemma.direction(node):
            yield f"Neither dates nor omissions show that {source} comes before {name}."
        if not self._outside(node):
            yield f"No third text shows whether {name} is from {source} itself or from one like it."
            return
        if not stemma.is_lost(parent) and len(stemma.tree[parent]) > 1:
            departures = stemma.length(parent, node)
            against = stemma.weight(self._against(node))
            if against > NEGLIGIBLE / LEEWAY * (departures - against):
                yield f"{name} often lacks {source}'s own readings, and may be from a text like it."
            is_undated = self._years[parent] is None and not stemma.is_lost(node)
            if is_undated and not is_reprint(self.witnesses[parent], self.witnesses[node]):
                yield f"{source} is undated, and may be a later blend of {name} with another text."
        for lost, other in ((parent, node), (node, parent)):
            is_fork = stemma.is_lost(lost) and not any(map(stemma.is_unattested, (lost, other)))
            if is_fork and stemma.slightness(lost, other) < NEGLIGIBLE * LEEWAY:
                yield f"{source} and {name} differ little, and may be one text."
                break
        is_archetype = parent == stemma.root and stemma.is_lost(parent)
        if not is_archetype and (shared := int(self._shared(node).sum())) < FEWEST_READINGS:
            yield f"The readings that {name} shares with {source} are too few: {shared}."

    def _listed(
        self, node: int, source: int, bearing: str, places: Flags
    ) -> Iterator[SharedReading]:
        matrix = self.matrix
        states = matrix.states[node] if bearing == "second source" else self.stemma.states[node]
        for place in sorted(np.flatnonzero(places).tolist(), key=lambda at: -matrix.weights[at]):
            column = matrix.states[:, place].tolist()
            known = [at for at in self._order if at < len(column) and column[at] != UNKNOWN]
            holders = [at for at in known if column[at] == states[place]]
            quoted = node if node in holders else holders[0]
            refs = self.witnesses[quoted].text.refs
            differing = [at for at in known if at not in holders]
            yield SharedReading(
                self._names[node],
                self._names[source],
                bearing,
                refs[min(matrix.starts[quoted, place], len(refs) - 1)],
                int(matrix.weights[place]),
                self._quoted(quoted, place),
                [self._names[at] for at in holders],
                {self._names[at]: self._quoted(at, place) for at in differing},
                {self._names[at]: self._span(at, place) for at in [quoted, *differing[:1]]},
            )

    def _quoted(self, at: int, place: int) -> str:
        return self.witnesses[at].quoted(*self._span(at, place))

    def _span(self, at: int, place: int) -> Span:
        start = int(self.matrix.starts[at, place])
        return start, start + int(self.matrix.sizes[at, place])


def _with_modern_last(texts: list[Witness], years: list[int | None]) -> list[int | None]:
    """The years, with an undated text in modern spelling put after those in old spelling."""
    if len({text.modern for text in texts}) == 1:
        return years
    old = None if any(years) else 1
    last = max(year or 1 for year in years) + 1
    return [year or (last if text.modern else old) for text, year in zip(texts, years, strict=True)]
