"""What an entry quotes of one variant: which words, and with what remark."""

import re
from dataclasses import replace
from typing import NamedTuple

from playhand.collation.comparison import Comparison
from playhand.collation.kinds import (
    LIKE_WORDS,
    OF_PREFIXES,
    SAME_WORDS,
    DiffKind,
)
from playhand.collation.readings import (
    UNSPOKEN,
    line_before,
    lined,
    quoted,
    reading_of,
    tag_of,
)
from playhand.collation.variant import Variant
from playhand.collation.witness import Witness
from playhand.language.illegible import lost_extent
from playhand.texts import Kind, Span


class Cited(NamedTuple):
    """A variant of one witness against the first, with the words of each that an entry quotes."""

    comparison: Comparison
    at: int
    """Its index among the comparison's variants."""
    lemma: Span
    reading: Span
    tag: str

    @property
    def variant(self) -> Variant:
        return self.comparison.variants[self.at]


def cite(comparison: Comparison, index: int) -> Cited:
    """A variant with the words to quote. An addition takes in an anchor word, in both."""
    variant, (a, b) = comparison.variants[index], comparison.witnesses
    of_speaker = variant.kind in OF_PREFIXES and variant.run.size
    if tag := "SP" if of_speaker else tag_of(variant, 0, a) or tag_of(variant, 1, b):
        return Cited(comparison, index, variant.run.span(0), variant.run.span(1), tag)
    cited = Cited(comparison, index, variant.extent(0, a), variant.extent(1, b), "")
    (a0, a1), (b0, b1) = cited.lemma, cited.reading
    if a0 < a1 or b0 == b1 or variant.kind is DiffKind.DAMAGE:
        return cited
    before = comparison.alignment.matching(a0 - 1) if a0 else None
    after = comparison.alignment.matching(a1) if a1 < len(a) else None
    shared = SAME_WORDS | LIKE_WORDS
    before = before if before and before.kind in shared and before.b1 == b0 else None
    after = after if after and after.kind in shared and after.b0 == b1 else None
    leads_on = b.pauses[b0] > max(b.pauses[b1], 1)
    if after and (leads_on or not before):
        return cited._replace(lemma=(a0, after.a1), reading=(b0, after.b1))
    if before:
        return cited._replace(lemma=(before.a0, a1), reading=(before.b0, b1))
    if a0:  # The words on both sides differ too, so each witness gives its own.
        return cited._replace(lemma=(a0 - 1, a1), reading=(max(b0 - 1, 0), b1))
    return cited._replace(lemma=(0, 1), reading=(b0, min(b1 + 1, len(b))))


def wording_of(members: list[Cited], side: int, span: Span) -> tuple[str, str]:
    """One side's text in an entry, and any note on it."""
    comparison, variant, tag = members[0].comparison, members[0].variant, members[0].tag
    witness = comparison.witnesses[side]
    if tag or variant.kind is DiffKind.PUNCTUATION:
        return _of_unspoken(members[0], side)
    if variant.kind is DiffKind.LINEATION:
        return _lineation(witness, span)
    if side and comparison.is_distant(variant):
        return "", standing(comparison, span[0])
    kinds = witness.pieces.kinds
    unspoken = {p for one in members for p in one.variant.pieces[side] if kinds[p] in UNSPOKEN}
    if span[1] - span[0] > 1:  # A shared prefix amid the words still says who speaks them.
        first, last = witness.pieces.of_word[span[0]], witness.pieces.of_word[span[1] - 1]
        unspoken.update(p for p in range(first, last) if kinds[p] is Kind.PREFIX)
    text = quoted(witness, span, unspoken)
    if variant.kind is DiffKind.DAMAGE and comparison.is_damaged(variant, side):
        if extent := lost_extent(text):
            return "", f"{extent} lost in"
        if not text:
            return "", "lost in"
    return text, ""


def _of_unspoken(cited: Cited, side: int) -> tuple[str, str]:
    """The text and note of a prefix, a direction or some punctuation."""
    comparison, variant = cited.comparison, cited.variant
    witness = comparison.witnesses[side]
    reading = reading_of(variant, side, witness)
    if not reading:
        return "", ""
    if variant.kind in (DiffKind.TAGGING, DiffKind.DIRECTION) and reading.start < reading.stop:
        return reading.text, "as speech in" if side else ""
    if cited.tag == "SP" and not variant.pieces[side]:
        return "", f"{reading.text} continues in" if reading.text else ""
    if cited.tag == "SD":  # A square bracket would be taken for the lemma's.
        bare = re.sub(r"^\[([^]]*)\]$|^, ", r"\1", reading.text)
        reading = replace(reading, text=bare or reading.text)
    paired = cited.tag == "SD" and all(variant.pieces) and not variant.run.size
    if side and paired and variant.run.b0 not in comparison.alignment.opposite(0, variant.run.a0):
        lemma = comparison.witnesses[0].wording(*variant.pieces[0])
        same = lemma == witness.wording(*variant.pieces[1])
        return "" if same else reading.text, standing(comparison, variant.run.b0)
    return reading.text, ""


def standing(comparison: Comparison, place: int) -> str:
    """Where a place in B is, told by A's lines: `after 2.2.170 in`, with the word if need be."""
    a, opposite = comparison.witnesses[0], comparison.alignment.counterpart(1, place)
    if not opposite:
        return "at the start in"
    refs = a.text.refs
    if refs[opposite - 1 : opposite] == refs[opposite : opposite + 1]:
        return f"after “{a.printed[opposite - 1]}” at {refs[opposite - 1]} in"
    return f"after {refs[opposite - 1]} in"


def _lineation(witness: Witness, span: Span) -> tuple[str, str]:
    """Some lines by their first and last words, or that they are prose."""
    kinds = {witness.text.lines[line].kind for line in witness.text.spoken.line[slice(*span)]}
    lines = [line.split() for line in lined(witness, span).split(" / ")]
    short = (words if len(words) < 5 else [*words[:2], "…", words[-1]] for words in lines)
    note = "as prose in" if kinds == {Kind.PROSE} else "as one line in" if len(lines) == 1 else ""
    return " / ".join(map(" ".join, short)), note


def place_of(comparison: Comparison, variant: Variant) -> str:
    """The line of the first witness at which a variant stands."""
    (a, b), (run, (in_a, in_b)) = comparison.witnesses, variant
    if in_a:
        return a.piece_refs[in_a[0]]
    if in_b and b.opens(in_b[0]) and run.a0 < len(a):
        return a.text.refs[run.a0]
    return line_before(a, run.a0)
