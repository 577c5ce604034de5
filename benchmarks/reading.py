"""Measure the readers, and the rule for inferred scenes: python benchmarks/reading.py"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from pages import publish
from rapidfuzz.distance import LCSseq

from playhand.corpus.corpus import CATALOGUE
from playhand.corpus.editions import read_edition
from playhand.corpus.lookup import find_edition
from playhand.readers.staging import cleared_stages
from playhand.texts import Kind, Text

Row = tuple[object, ...]


def readers() -> Iterator[Row]:
    yield "First", "Second", "Words", "Found", "Prefixes"
    lears = [
        ("lear@folger", f"lear@{own}") for own in ("folger-txt", "folger-xml", "gutenberg", "bosak")
    ]
    for pair in [*lears, ("lear@f", "lear@gutenberg-f"), ("merchant@q1", "merchant@ise-q1")]:
        a, b = (read_edition(find_edition(name)) for name in pair)
        found = LCSseq.similarity(a.spoken.regular, b.spoken.regular) / len(a)
        prefixes = (f"{sum(line.kind is Kind.PREFIX for line in own.lines):,}" for own in (a, b))
        yield (
            *(f"`{name}`" for name in pair),
            f"{len(a):,} / {len(b):,}",
            f"{found:.2%}",
            " / ".join(prefixes),
        )


def scenes() -> Iterator[Row]:
    """The rule sees no marks. Its weights were set on every other play of this list."""
    yield "Source", "Plays", "Marked breaks", "Found", "Inferred breaks that are marked"
    first = [work.edition for work in CATALOGUE.works.values()]
    editions = [e for e in first if e.format == "bodleian" or "engdracor" in e.path]
    editions.sort(key=lambda e: (e.format, e.path))
    marked = [(e, text) for e in editions if _marks_cleared_stages(text := read_edition(e))]
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for edition, text in marked[1::2]:
        true = {scene.start for scene in text.scenes if scene.name.isdigit()}
        frames = {scene.start for scene in text.scenes} - true | {min(true)}
        true, found = true - frames, set(cleared_stages(text)) - frames
        tallies[edition.format].update(
            plays=1, true=len(true), found=len(found), both=len(true & found)
        )
    for source, n in tallies.items():
        shares = (f"{n['both'] / n[whole]:.0%}" for whole in ("true", "found"))
        yield (
            "Bodleian Folio" if source == "bodleian" else "EngDraCor",
            n["plays"],
            n["true"],
            *shares,
        )


def _marks_cleared_stages(text: Text) -> bool:
    """Whether an edition marks all its scenes, and not a new one at every entrance."""
    numbered = [scene for scene in text.scenes if scene.name.isdigit()]
    entrances = {
        start
        for line, start in zip(text.lines, text.line_starts, strict=False)
        if line.kind is Kind.DIRECTION and "enter" in line.printed.lower()
    }
    return (
        not any(scene.inferred for scene in text.scenes)
        and 10 <= len(numbered) < len(entrances) / 1.8
        and sum(scene.start in entrances for scene in numbered) > 0.6 * len(numbered)
    )


if __name__ == "__main__":
    publish("Readers", readers())
    publish("Inferred scenes", scenes())
