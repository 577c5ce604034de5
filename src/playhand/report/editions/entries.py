"""The variants of a collation, each with every witness's reading, ready to be listed."""

from collections.abc import Iterator
from typing import NamedTuple

from playhand.collation.alignment import Alignment
from playhand.collation.changes import Change
from playhand.collation.comparison import Difference
from playhand.collation.table import Row, Table
from playhand.collation.witness import Witness
from playhand.tasks.compare import Collation
from playhand.texts import Kind, Span

NEAR = 16
"""Words. A move within so few is quoted whole, as a change of word order."""
CONTEXT = 4

_LABELS = {
    Change.DIVISION: "word division",
    Change.PREFIX: "form of prefix",
    Change.DIRECTION: "stage direction",
    Change.DIRECTION_SPELLING: "spelling of direction",
}
_OF_PREFIXES = {Change.PREFIX, Change.RENAMING, Change.SPEAKER}


class Quotation(NamedTuple):
    sigla: list[str]
    text: str
    """Empty if these witnesses have nothing here."""
    before: str = ""
    after: str = ""
    elsewhere: str = ""
    """Where they have a passage that has moved."""


class Entry(NamedTuple):
    ref: str
    label: str
    quotations: list[Quotation]
    tag: str = ""
    """SP for a speech prefix, and SD for a stage direction."""


def label(kind: str, a: str, b: str) -> str:
    """A kind of difference in plain words."""
    labels = _LABELS | {Change.ONLY_A: f"only in {a}", Change.ONLY_B: f"only in {b}"}
    return labels.get(Change(kind), str(kind))


def entries(result: Collation) -> Iterator[Entry]:
    """The substantive variants, or else the kinds that were asked for."""
    chosen = result.provenance.settings["kinds"] is not None
    if len(result.witnesses) > 2 and not chosen:
        yield from (_of_row(result.rows, row) for row in result.rows.variants() if row.substantive)
        return
    listed = {id(d) for d in result.differences if chosen or d.substantive}
    for comparison in result.comparisons:
        own = [difference for difference in comparison.differences if id(difference) in listed]
        yield from _of_pair(own, comparison.alignment)


def _of_pair(differences: list[Difference], alignment: Alignment) -> Iterator[Entry]:
    """An entry for each difference, but one for all that lie within a change of word order."""
    witnesses = alignment.a, alignment.b
    orders: list[dict[int, tuple[Span, ...]]] = [{}, {}]
    for move in (d for d in differences if d.kind is Change.MOVED):
        if spans := _widened(alignment, move):
            for side, span in enumerate(spans):
                orders[side] |= dict.fromkeys(range(*span), spans)
    quoted = set()
    for difference in differences:
        words = [
            orders[side].get(word)
            for side, reading in enumerate((difference.a, difference.b))
            if reading and difference.substantive and difference.kind is not Change.SPEAKER
            for word in range(reading.start, reading.stop)
        ]
        if len(set(words)) != 1 or not (spans := words[0]):
            yield _of_difference(difference, alignment)
        elif spans not in quoted:
            quoted.add(spans)
            texts = [witness.quoted(*span) for witness, span in zip(witnesses, spans, strict=True)]
            quotations = list(map(_in_context, witnesses, spans, texts))
            yield Entry(_lines(alignment.a, spans[0]), "word order", quotations)


def _of_difference(difference: Difference, alignment: Alignment) -> Entry:
    kind, witnesses = difference.kind, (alignment.a, alignment.b)
    readings = difference.a, difference.b
    side, first = next((side, reading) for side, reading in enumerate(readings) if reading)
    name = label(kind, alignment.a.siglum, alignment.b.siglum)
    texts = [reading.text if reading else "" for reading in readings]
    if kind in _OF_PREFIXES or kind is Change.DIRECTION or first.start == first.stop:
        quotations = [Quotation([w.siglum], text) for w, text in zip(witnesses, texts, strict=True)]
        return Entry(
            first.ref,
            name,
            quotations,
            "SP" if kind in _OF_PREFIXES and first.start < first.stop else "SD",
        )
    place = alignment.counterpart(side, first.start)
    spans = [(reading.start, reading.stop) if reading else (place, place) for reading in readings]
    quotations = list(map(_in_context, witnesses, spans, texts))
    if kind is Change.MOVED:
        quotations[1] = quotations[1]._replace(elsewhere=_place(alignment, spans[1]))
    return Entry(_lines(witnesses[side], spans[side]), name, quotations)


def _widened(alignment: Alignment, move: Difference) -> tuple[Span, ...] | None:
    """Both ends of a short move, and the words that it passes."""
    a, b = ((reading.start, reading.stop) for reading in (move.a, move.b) if reading)
    in_a, in_b = (*a, alignment.counterpart(1, b[0])), (*b, alignment.counterpart(0, a[0]))
    spans = tuple((min(places), max(places)) for places in (in_a, in_b))
    return spans if all(stop - start <= NEAR for start, stop in spans) else None


def _place(alignment: Alignment, span: Span) -> str:
    """Where B has a moved passage, told by A's lines: the passage keeps its own numbers."""
    place = alignment.counterpart(1, span[0])
    return f"after {alignment.a.text.refs[place - 1]}" if place else "at the start"


def _of_row(table: Table, row: Row) -> Entry:
    quotations = []
    for first, sigla in table.groups(row).items():
        witness, start, stop = table.witnesses[first], row.starts[first], row.stops[first]
        span = witness.pieces.words_before[start], witness.pieces.words_before[stop]
        spoken = span[1] - span[0] == stop - start
        text = witness.quoted(*span) if spoken else _with_asides(witness, start, stop)
        quotation = _in_context(witness, span, text)
        quotations.append(
            quotation._replace(sigla=sigla, elsewhere="elsewhere" * row.elsewhere[first])
        )
    return Entry(row.ref, "", quotations)


def _with_asides(witness: Witness, start: int, stop: int) -> str:
    """Some pieces on one line, with any prefix in capitals and any direction in parentheses."""
    parts = []
    for text, kind in zip(
        witness.pieces.texts[start:stop], witness.pieces.kinds[start:stop], strict=True
    ):
        direction = f"({text.strip().strip('()[]')}) "
        parts.append({Kind.PREFIX: text.upper(), Kind.DIRECTION: direction}.get(kind, text))
    return " ".join("".join(parts).split())


def _in_context(witness: Witness, span: Span, text: str) -> Quotation:
    start, stop = span
    before = "".join(witness.pointed[max(start - CONTEXT, 0) : start])
    after = "".join(witness.pointed[stop : stop + CONTEXT]).rstrip()
    if start < stop and text == witness.quoted(start, stop):
        before, after = before + witness.before[start], witness.after[stop - 1] + after
    else:
        after = " " + after
    return Quotation([witness.siglum], text, before.replace("\n", " "), after.replace("\n", " "))


def _lines(witness: Witness, span: Span) -> str:
    """A reference such as 1.1.42, 1.1.42–48 or 4.2.100–4.3.66."""
    first, last = witness.text.refs[span[0]], witness.text.refs[span[1] - 1]
    scene, _, line = last.rpartition(".")
    return first if first == last else f"{first}–{line if first.startswith(scene + '.') else last}"


def shortened(text: str, most: int) -> str:
    """A long reading by its first and last words."""
    words = text.split()
    return (
        text if len(words) <= most else " ".join([*words[: most // 2], "…", *words[-(most // 3) :]])
    )
