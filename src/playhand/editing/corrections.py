"""Putting right a transcription, before it is collated."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import replace

from playhand.collation.witness import Witness
from playhand.editing.anchors import LostError
from playhand.editing.tokens import UNSPOKEN, edges
from playhand.language.tokens import tokenise
from playhand.texts import Kind, Scene, Span, Tokens


def check_correctable(witness: Witness, span: Span, others: Mapping[Span, str]) -> None:
    start, stop = span
    if start == stop or witness.pieces.lines[start] != witness.pieces.lines[stop - 1]:
        raise LostError("A correction is of some words within one line of the witness.")
    if any(start < other[1] and other[0] < stop for other in others):
        raise LostError("An earlier decision corrects the same words. Undo one of the two.")


def corrected(witness: Witness, corrections: Mapping[Span, str]) -> Witness:
    """A witness with other words in place of some of its pieces. It has the same lines."""
    if not corrections:
        return witness
    text, pieces = witness.text, witness.pieces
    texts, lines = list(pieces.texts), list(text.lines)
    for (start, stop), typed in corrections.items():
        opening, words, closing = edges(" ".join(typed.split()))
        old_opening, _, old_closing = edges("".join(texts[start:stop]))
        if closing or pieces.kinds[start] in UNSPOKEN:
            old_closing = closing + old_closing[len(old_closing.rstrip()) :]
        texts[start:stop] = [""] * (stop - start)
        texts[start] = (opening or old_opening) + words + old_closing
    tokens = text.tokens
    for at in sorted({pieces.lines[start] for start, _ in corrections}, reverse=True):
        printed = "".join(texts[bisect_left(pieces.lines, at) : bisect_right(pieces.lines, at)])
        lines[at] = line = lines[at]._replace(printed=printed.rstrip("\n"))
        found = tokenise([line.printed])
        start, stop = tokens.lines.searchsorted([at, at + 1])
        parts = tokens[:start], replace(found, lines=found.lines + at), tokens[stop:]
        tokens = Tokens.joined(parts)
        if line.kind is Kind.PREFIX:
            speaker = edges(line.printed)[1]
            lines = [x._replace(speaker=speaker) if x.speech == line.speech else x for x in lines]
    new_text = replace(text, lines=tuple(lines), tokens=tokens, standard_lines=(), one_sided=())

    def moved(word: int) -> int:
        if word == len(text):
            return len(new_text)
        line = text.spoken.line[word]
        start, stop = new_text.line_starts[line : line + 2]
        return min(start + word - text.line_starts[line], stop)

    scenes = tuple(Scene(ref, moved(start), moved(stop)) for ref, start, stop in text.scenes)
    return Witness(witness.siglum, replace(new_text, scenes=scenes))
