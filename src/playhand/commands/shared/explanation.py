"""The result of `text --explain`: how a file was read, so that a user can check it."""

from collections import Counter
from dataclasses import dataclass

from playhand.attribution.subject import Subject
from playhand.attribution.units import fewest_known
from playhand.language.letters import ILLEGIBLE, fold
from playhand.language.spelling import speller
from playhand.report.page import Page, Table, percent, several
from playhand.report.places import unit_cell
from playhand.report.result import Result
from playhand.texts import Kind, Passage

UNKNOWN_LISTED = 30
EXAMPLES = 3
WIDTH = 70


@dataclass(frozen=True)
class ReadPiece:
    kind: str
    """dialogue, prefix, direction or ignored."""
    words: int
    text: str


@dataclass(frozen=True)
class NamedCount:
    name: str
    count: int


@dataclass(frozen=True)
class Explanation(Result):
    title: str
    format: str
    words: dict[str, int]
    unrecognised: float
    """The share of spoken words that the spelling table lacks, the illegible among them."""
    illegible: float
    scenes: list[NamedCount]
    speakers: list[NamedCount]
    unknown: list[NamedCount]
    pieces: list[ReadPiece]

    def page(self) -> Page:
        kinds = {kind: [p for p in self.pieces if p.kind == kind] for kind in self.words}
        rows = [
            [
                kind,
                f"{len(pieces):,}",
                f"{self.words[kind]:,}",
                _examples(pieces, kind == "ignored"),
            ]
            for kind, pieces in kinds.items()
        ]
        caption = "Only the dialogue is counted. HTML and CSV have every line."
        lists = {
            "Scenes (words)": self.scenes,
            "Speakers": self.speakers,
            "Unrecognised": self.unknown,
        }
        scenes = [[unit_cell(scene.name), f"{scene.count:,}"] for scene in self.scenes]
        return Page(
            title=f"How {self.title} was read",
            records=map(vars, self.pieces),
            lead=[
                f"{several(self.words['dialogue'], 'word')} were read as dialogue, in "
                f"{several(len(self.scenes), 'scene')}, with "
                f"{several(len(self.speakers), 'speaker')}.",
                f"Format: {self.format}. Of the spoken words, {percent(self.unrecognised, 1)} are "
                f"not recognised (names among them), and {percent(self.illegible, 1)} are "
                "illegible.",
            ],
            tables=[
                Table("Parts", ["Kind", ">Pieces", ">Words", "For example"], rows, caption),
                Table(
                    "Found", ["", ""], [[name, _listed(counts)] for name, counts in lists.items()]
                ),
            ],
            folded=[
                Table("Every scene", ["Scene", ">Words"], scenes),
                *(
                    Table(f"All the {kind}", ["Text"], [[p.text] for p in pieces])
                    for kind, pieces in kinds.items()
                ),
            ],
        )


def explained(subject: Subject, passage: Passage) -> Explanation:
    source = subject.source
    text = source.text if passage == source.whole else source.text.excerpt(passage)
    sizes, names = Counter(text.tokens.line), {Kind.PREFIX: "prefix", Kind.DIRECTION: "direction"}
    pieces = [ReadPiece("ignored", *piece) for piece in text.ignored]
    pieces += [
        ReadPiece(names.get(line.kind, "dialogue"), sizes[at], line.printed)
        for at, line in enumerate(text.lines)
    ]
    uses = Counter(text.spoken.regular)
    forms = Counter(zip(text.spoken.printed, text.spoken.regular, strict=True))
    unknown = Counter[str]()
    for (printed, word), count in forms.items():
        if not (speller().seen(word) or speller().seen(fold(printed))):
            unknown[word] += count
    english = source.known([passage])[0] >= fewest_known(source.corpus)
    speakers = Counter({line.speech: line.speaker for line in text.lines if line.speaker}.values())
    caution = "It is not English, or is too illegible, for a verdict against the drama."
    size = max(len(text), 1)
    return Explanation(
        text.title,
        text.form,
        {
            k: sum(p.words for p in pieces if p.kind == k)
            for k in ("dialogue", *names.values(), "ignored")
        },
        round(unknown.total() / size, 4),
        round(sum(n for word, n in uses.items() if ILLEGIBLE in word or "◊" in word) / size, 4),
        [NamedCount(scene.ref, scene.stop - scene.start) for scene in text.scenes],
        [NamedCount(*item) for item in speakers.most_common()],
        [NamedCount(*item) for item in unknown.most_common(UNKNOWN_LISTED)],
        pieces,
        notes=subject.notes if english else [caution, *subject.notes],
    )


def _examples(pieces: list[ReadPiece], largest: bool) -> str:
    shown = sorted(pieces, key=lambda piece: -piece.words * largest)[:EXAMPLES]
    return "\n".join(piece.text[:WIDTH] for piece in shown)


def _listed(counts: list[NamedCount]) -> str:
    return ", ".join(f"{row.name} ({row.count:,})" for row in counts) or "none"
