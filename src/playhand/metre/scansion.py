"""A text's lines as verse, prose or song, with every syllable of the verse in its place."""

import re
from dataclasses import dataclass

import numpy as np

from playhand.core.ranges import members
from playhand.metre.lattice import WordLines, choose, ending_weights, trace_back
from playhand.metre.lineation import IRREGULAR, LineGroups, Medium, PrintedLines, lineate
from playhand.metre.prosody import PLACES, WIDTHS, After, Array, Prosody, as_said, prosody
from playhand.metre.rhyme import rhymed
from playhand.texts import Kind, Text

MOST_PARTS = 5
"""How many printed lines may share one verse."""
AROUND = 100
USUAL_FEMININE, USUAL_WEIGHT = 0.25, 20
"""The rate of feminine endings in all the drama, and how many neighbouring lines it is worth."""


@dataclass(frozen=True, eq=False)
class Scansion:
    """A scanned text. The first columns have a row for each line, a shared verse being one."""

    starts: Array
    stops: Array
    media: Array
    endings: Array
    """For each last place, how much likelier the line is as such verse than unmetred."""
    rhymed: Array
    marks: Array
    """From here on, a row for each spoken word. This is its punctuation, as an `After`."""
    after: Array
    rows: Array
    shapes: Array
    places: Array
    slips: Array


def scan(
    text: Text, table: Prosody | None = None, rng: np.random.Generator | None = None
) -> Scansion:
    """The likeliest scansion; or, for learning a table, one drawn by `rng`."""
    table, words = table or prosody(), as_said(text.spoken)
    edges = np.unique(text.line_starts)
    ends, marks, plain = edges[1:] - 1, pauses(text), table.rows(words)
    rows, after = table.refined(plain, words), marks.copy()
    after[ends] = After.BREAK
    syllables = np.add.reduceat(WIDTHS[table.shapes[plain, 0]], edges[:-1])
    groups = _groups(text, edges, syllables)
    starts, stops = edges[groups.first], edges[groups.first + groups.size]
    endings, brief = np.zeros((len(starts), PLACES)), stops - starts < PLACES
    endings[brief] = ending_weights(table, _lines(starts[brief], stops[brief], rows, after)[1])

    rhymes = rhymed(table, plain, ends, marks[ends] > After.NOTHING)
    printed = _printed(text, edges, marks, syllables, rhymes)
    chosen, media = lineate(printed, groups, endings.sum(axis=1))
    starts, stops, verse = starts[chosen], stops[chosen], media == Medium.VERSE
    endings, scanned = _smoothed_endings(endings[chosen], verse), verse & brief[chosen]

    places, lines = _lines(starts[scanned], stops[scanned], rows, after)
    reading = np.zeros((3, len(words)), int)
    reading[:, places] = trace_back(table, lines, choose(endings[scanned], rng), rng)
    after[stops - 1] = After.END
    rhymes = rhymed(table, plain, stops - 1, marks[stops - 1] == After.STOP)
    return Scansion(starts, stops, media, endings, rhymes & verse, marks, after, rows, *reading)


def _lines(starts: Array, stops: Array, rows: Array, after: Array) -> tuple[Array, WordLines]:
    places = members(starts, stops - starts)
    lines = WordLines(stops - starts, rows[places], after[places])
    lines.after[lines.sizes.cumsum() - 1] = After.END
    return places, lines


def _smoothed_endings(endings: Array, verse: Array) -> Array:
    """The endings, with a line that could end either way leaning as its neighbours do."""
    shares = endings[:, 10:12] / (endings.sum(axis=1, keepdims=True) + IRREGULAR) * verse[:, None]
    usual = np.array([1 - USUAL_FEMININE, USUAL_FEMININE])
    lines, lean = np.arange(len(endings)), np.ones_like(shares)
    low, high = np.maximum(lines - AROUND, 0), np.minimum(lines + AROUND + 1, len(lines))
    for _ in range(4):
        leant = shares * lean
        leant *= (shares.sum(axis=1) / (leant.sum(axis=1) + 1e-12))[:, None]
        totals = np.pad(leant.cumsum(axis=0), [(1, 0), (0, 0)])
        near = totals[high] - totals[low] - leant + USUAL_WEIGHT * usual
        lean = near / near.sum(axis=1, keepdims=True) / usual
    return np.hstack([endings[:, :10], endings[:, 10:12] * lean, endings[:, 12:]])


def pauses(text: Text) -> Array:
    """The punctuation after each spoken word, as an `After`."""
    return text.spoken.marks.map(_pause, int)


def _pause(mark: str) -> int:
    return After.STOP if re.search("[.:;?!]", mark) else bool(re.search(r"[,()—–―…-]", mark))


def _groups(text: Text, edges: Array, syllables: Array) -> LineGroups:
    """Each line, and each run of lines in one scene that has about the syllables of one verse."""
    totals = np.append(0, syllables.cumsum())
    scenes = np.searchsorted([scene.start for scene in text.scenes], edges[:-1], "right")
    firsts = [np.arange(len(syllables))]
    for size in range(2, MOST_PARTS + 1):
        together = totals[size:] - totals[:-size]
        near = np.flatnonzero((together >= 8) & (together <= 14))
        firsts.append(near[scenes[near] == scenes[near + size - 1]])
    sizes = np.repeat(np.arange(1, MOST_PARTS + 1), list(map(len, firsts)))
    return LineGroups(np.concatenate(firsts), sizes)


def _printed(
    text: Text, edges: Array, marks: Array, syllables: Array, rhymes: Array
) -> PrintedLines:
    firsts = edges[:-1].tolist()
    lines = [text.lines[text.spoken.line[at]] for at in firsts]
    speeches = np.array([line.speech for line in lines])
    closes = np.diff(speeches, append=-1) != 0
    if not speeches.any():  # With no speakers named, any full stop may end a speech.
        closes |= marks[edges[1:] - 1] == After.STOP
    small = np.array([text.spoken.printed[at].lstrip("'’‘").islower() for at in firsts])
    as_prose = np.array([line.kind is Kind.PROSE for line in lines])
    return PrintedLines(syllables, closes, rhymes, small + 2 * as_prose)
