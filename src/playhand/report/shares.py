"""A text's hands and their shares, as a strip, sentences and tables."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle

from playhand.attribution.calibration.judging import Finding, Outcome
from playhand.attribution.hands.account import Hand, Share
from playhand.report.figures.style import COLOURS, GREY, SHADES
from playhand.report.page import Swatch, Table, percent, several
from playhand.report.places import Linked, Place
from playhand.report.verdicts import alternatives, said, sureness

UNDECIDED = Swatch("undecided", "", GREY)
_NUMBERS = dict(enumerate(["One", "Two", "Three", "Four", "Five"], 1))


class Palette:
    """A colour for each author and each hand, so that the strip and the figures agree."""

    def __init__(self, hands: Sequence[Hand], units: Sequence[Finding] = ()) -> None:
        words: Counter[str] = Counter()
        for unit in units:
            words[unit.likeliest] += unit.words if unit.outcome.points else 0
        names = [hand.author for hand in hands if hand.author]
        names += [name for name, _ in (+words).most_common()]
        self.authors = {
            name: Swatch(name, name.split()[-1][:2], colour)
            for name, colour in zip(dict.fromkeys(names), cycle(COLOURS))
        }
        shades = cycle(SHADES)
        self.hands = {
            hand.number: self.authors[hand.author]
            if hand.author
            else Swatch(f"hand {hand.number}, not named", str(hand.number), next(shades))
            for hand in hands
        }

    def parts(self, unit: Finding, shares: Sequence[Share]) -> list[tuple[Swatch, int]]:
        """A unit's author; or else its hands in turn, unless it is doubted to be a named one's."""
        if unit.author in self.authors:
            return [(self.authors[unit.author], unit.words)]
        sizes = ((s, min(s.stop, unit.stop) - max(s.start, unit.start)) for s in shares)
        within = [(share, size) for share, size in sizes if size > 0]
        is_nameless = bool(within) and not any(share.author for share, _ in within)
        if unit.outcome is not Outcome.DIVIDED and not is_nameless:
            return [(UNDECIDED, unit.words)]
        return [(self.hands[share.hand], size) for share, size in within]


def hands_found(hands: Sequence[Hand]) -> str:
    """Each hand's words, its author and the chance of that, as a sentence."""
    listed = "; ".join(f"{hand.words:,} words by {_who(hand)}" for hand in hands)
    number = _NUMBERS.get(len(hands), len(hands))
    found = f"{number} {'hands were' if hands[1:] else 'hand was'} found: {listed}."
    named = {hand.author for hand in hands if hand.author}
    if any(named.intersection(h.plausible) for h in hands if h.outcome is Outcome.UNSURE):
        return f"{found} Since one author may be both, the division itself may be mistaken."
    return found


def hands_table(hands: Sequence[Hand], shares: Sequence[Share], caption: str = "") -> Table:
    words, rows = sum(hand.words for hand in hands), []
    for hand in hands:
        spans = [(share.start, share.stop) for share in shares if share.hand == hand.number]
        where = Linked(
            several(len(spans), "share"),
            Place.of_spans(spans)._replace(said=f"The marked words are by {_who(hand)}."),
        )
        size = f"{hand.words:,} of {words:,}", percent(hand.words / words)
        rows.append([str(hand.number), said(hand), sureness(hand), *size, where])
    if not all(hand.author for hand in hands):
        caption = (
            "A hand is found by its likeness to itself, and needs no name. What stands in brackets "
            f"is all that can be said of who it is. {caption}"
        )
    columns = ["Hand", "Author", ">Prob.", ">Words", ">Of the text", "In"]
    return Table("Hands", columns, rows, caption.strip())


def shares_table(shares: Sequence[Share]) -> Table:
    rows = [
        [
            share.author or f"(hand {share.hand})",
            f"{share.words:,}",
            share_cell(f"{share.first_ref} {share.first_line}", share),
            Linked(
                f"{share.last_ref} {share.last_line}", Place.of_words(share.stop - 1, share.stop)
            ),
            _boundary_cell(share, before),
        ]
        for before, share in zip([*shares[:1], *shares], shares, strict=False)
    ]
    columns = ["Author", ">Words", "First line", "Last line", "Starts between"]
    caption = "A share is a stretch by one hand. Its true start may lie anywhere between two lines."
    return Table("Shares", columns, rows, caption)


def share_cell(label: str, share: Share) -> Linked:
    said = f"With the whole text in view, the marked words go to {_name(share)}."
    return Linked(label, Place.of_words(share.start, share.stop)._replace(said=said))


def _name(share: Share) -> str:
    return share.author or f"hand {share.hand} (not named)"


def _boundary_cell(share: Share, before: Share) -> str:
    if not (edge := share.boundary):
        return ""
    said = f"Among the marked words, the text passes from {_name(before)} to {_name(share)}."
    doubtful = Place.of_words(edge.earliest, edge.latest + 1)._replace(said=said)
    return Linked(f"{edge.earliest_ref} and {edge.latest_ref}", doubtful)


def _who(hand: Hand) -> str:
    if hand.author:
        return f"{hand.author}, with a probability of {sureness(hand)}"
    if hand.outcome is Outcome.NO_FIT:
        return f"someone who is not a candidate, with a probability of {sureness(hand)}"
    if hand.outcome is Outcome.UNSURE:
        return f"a hand that is not named, but may be {alternatives(hand.plausible)}"
    return f"a hand that is not named {said(hand)}"
