"""What each witness reads at a variant, as text."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

from playhand.collation.kinds import OF_PREFIXES, DiffKind
from playhand.collation.variant import Variant
from playhand.collation.witness import Witness
from playhand.texts import Kind, Span
from playhand.texts.pages import Location

UNSPOKEN = (Kind.PREFIX, Kind.DIRECTION)


@dataclass(frozen=True)
class Reading:
    """What one witness has at a difference. `start` and `stop` count its spoken words."""

    witness: str
    ref: str
    start: int
    stop: int
    text: str
    page: str
    signature: str
    facsimile: str
    through_line: int | None


def reading_of(variant: Variant, side: int, witness: Witness) -> Reading | None:
    """One side's reading; or None, if it has nothing there."""
    (start, stop), pieces = variant.run.span(side), variant.pieces[side]
    if start == stop:
        if not pieces:
            return None
        start = stop = witness.pieces.words_before[pieces[0]]
        text = " ".join(witness.pieces.texts[piece].strip() for piece in pieces)
        return _reading(witness, pieces[0], (start, stop), text)
    if variant.kind in OF_PREFIXES or tag_of(variant, side, witness) == "SP":
        text = witness.speaker(start)
    elif variant.kind is DiffKind.PUNCTUATION:
        text = "".join(witness.punctuated[start:stop]).replace("\n", " ").strip()
    elif variant.kind is DiffKind.LINEATION:
        text = lined(witness, (start, stop))
    else:
        text = witness.quoted(start, stop)
    return _reading(witness, witness.pieces.of_word[start], (start, stop), text)


def _reading(witness: Witness, piece: int, span: Span, text: str) -> Reading:
    page, through_line = witness.location(piece)
    return Reading(witness.siglum, witness.piece_refs[piece], *span, text, *page, through_line)


def cited_page(location: Location) -> str:
    """Where to look, as in `sig. B2v, line 412, image 015`. Empty if the file does not say."""
    page, line = location
    parts = {"sig.": page.signature, "p.": page.number, "line": line, "image": page.facsimile}
    return ", ".join(f"{name} {value}" for name, value in parts.items() if value)


def tag_of(variant: Variant, side: int, witness: Witness) -> str:
    """SP if a side's pieces are all prefixes, SD if they are all directions, and else nothing."""
    pieces, kinds = variant.pieces[side], witness.pieces.kinds
    if (
        not pieces
        or kinds[pieces[0]] not in UNSPOKEN
        or any(kinds[p] not in UNSPOKEN for p in pieces)
    ):
        return ""
    return "SP" if kinds[pieces[0]] is Kind.PREFIX else "SD"


def lined(witness: Witness, span: Span, unspoken: Collection[int] = ()) -> str:
    """Some words and their punctuation, with a slash between lines of verse.

    Of the prefixes and directions among them, those in `unspoken` are given too: a prefix in
    capitals, and a direction in parentheses.
    """
    pieces, parts = witness.pieces, []
    for piece in sorted([*pieces.of_word[slice(*span)], *unspoken]):
        text, kind = pieces.texts[piece], pieces.kinds[piece]
        if kind is Kind.PREFIX:
            text = text.upper()
        elif kind is Kind.DIRECTION:
            text = f"({text.strip().strip('()[]')}) "
        parts.append(text.replace("\n", " / ") if kind is Kind.VERSE else text)
    return " ".join("".join(parts).split()).strip(" /")


def quoted(witness: Witness, span: Span, unspoken: Collection[int] = ()) -> str:
    """The same, without the punctuation before the first word and after the last."""
    start, stop = span
    text, words = lined(witness, span, unspoken), witness.pieces.of_word
    if start < stop and all(piece > words[start] for piece in unspoken):
        opening = " ".join(witness.before[start].split())
        if "(" not in opening or ")" not in text.removesuffix(witness.after[stop - 1].strip()):
            text = text.removeprefix(opening).lstrip()
    if start < stop and all(piece < words[stop - 1] for piece in unspoken):
        closing = " ".join(witness.after[stop - 1].split())
        text = text.removesuffix(closing).rstrip()
        if ")" in closing and text.count("(") > text.count(")"):
            text += ")"
    return text


def lines_of(witness: Witness, span: Span) -> str:
    """A reference such as 1.1.42, 1.1.42–48 or 4.2.100–4.3.66.

    Words that run on into a scene which the standard numbers put earlier have a range in each, as
    in 3.1.153–176,2.2.187–222.
    """
    refs = witness.text.refs
    first, last = refs[span[0]], refs[span[1] - 1]
    if first == last or not _is_backward(first, last):
        return _range(first, last)
    turns = [step for step in pairwise(refs[slice(*span)]) if _is_backward(*step)]
    if not turns:  # They pass through a scene with no standard number.
        return f"{first},{last}"
    return f"{_range(first, turns[0][0])},{_range(turns[-1][1], last)}"


def _range(first: str, last: str) -> str:
    scene, _, line = last.rpartition(".")
    return first if first == last else f"{first}–{line if first.startswith(scene + '.') else last}"


def _is_backward(first: str, second: str) -> bool:
    """Whether both references are numbers, and the second is the earlier."""
    x, y = first.split("."), second.split(".")
    return all(map(str.isdecimal, x + y)) and list(map(int, y)) < list(map(int, x))


def line_before(witness: Witness, place: int) -> str:
    """The line of the word before a place, or at the very start, of the first word."""
    return witness.text.refs[max(place - 1, 0)]
