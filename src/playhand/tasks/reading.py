"""How a file was read, so that a user can check it."""

from collections import Counter
from dataclasses import dataclass

from playhand.attribution.judging import fewest_known
from playhand.language.letters import ILLEGIBLE, fold
from playhand.language.spelling import speller
from playhand.tasks.result import Result, provenance
from playhand.tasks.subject import Subject
from playhand.texts import Kind, Passage

UNKNOWN_LISTED = 30


@dataclass(frozen=True)
class Piece:
    kind: str
    """dialogue, prefix, direction or ignored."""
    words: int
    text: str


@dataclass(frozen=True)
class Count:
    name: str
    count: int


@dataclass(frozen=True)
class Reading(Result):
    title: str
    format: str
    words: dict[str, int]
    unrecognised: float
    """The share of spoken words that the spelling table lacks, the illegible among them."""
    illegible: float
    scenes: list[Count]
    speakers: list[Count]
    unknown: list[Count]
    pieces: list[Piece]


def reading(subject: Subject, passage: Passage, settings: dict[str, object]) -> Reading:
    source = subject.source
    text = source.text if passage == source.whole else source.text.excerpt(passage)
    sizes, names = Counter(text.tokens.line), {Kind.PREFIX: "prefix", Kind.DIRECTION: "direction"}
    pieces = [Piece("ignored", *piece) for piece in text.ignored]
    pieces += [
        Piece(names.get(own.kind, "dialogue"), sizes[at], own.printed)
        for at, own in enumerate(text.lines)
    ]
    uses = Counter(text.spoken.regular)
    forms = Counter(zip(text.spoken.printed, text.spoken.regular, strict=True))
    unknown = Counter[str]()
    for (printed, word), count in forms.items():
        if not (speller().seen(word) or speller().seen(fold(printed))):
            unknown[word] += count
    english = source.count([passage]).known[0] >= fewest_known()
    speakers = Counter(line.speaker for line in text.lines if line.kind is Kind.PREFIX)
    size = max(len(text), 1)
    return Reading(
        text.title,
        text.form,
        {
            k: sum(p.words for p in pieces if p.kind == k)
            for k in ("dialogue", *names.values(), "ignored")
        },
        round(unknown.total() / size, 4),
        round(sum(n for word, n in uses.items() if ILLEGIBLE in word or "◊" in word) / size, 4),
        [Count(scene.ref, scene.stop - scene.start) for scene in text.scenes],
        [Count(*item) for item in speakers.most_common()],
        [Count(*item) for item in unknown.most_common(UNKNOWN_LISTED)],
        pieces,
        notes=["It is not English, or is too illegible, for a verdict against the drama."]
        * (not english)
        + subject.notes,
        provenance=provenance(settings, subject.hashes),
    )
