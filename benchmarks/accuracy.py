"""Measure every figure in docs/accuracy.md: python benchmarks/accuracy.py

It reads nearly all the texts, so set PLAYHAND_MIRROR if you have a copy of them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from rapidfuzz.distance import LCSseq

import playhand
from playhand.corpus.catalogue import Work, authors, works
from playhand.corpus.editions import read_edition
from playhand.corpus.lookup import find_edition
from playhand.readers.staging import cleared_stages
from playhand.texts import Kind, Text

Row = tuple[object, ...]


def benchmark() -> Iterator[Row]:
    yield (
        "Method",
        "Authors",
        "Words",
        "Right",
        "Mean per author",
        "Named",
        "Right when named",
        "Named, author absent",
    )
    runs = [("verdict", group, n) for group in ("eight", "benchmark") for n in (2000, 1000, 500)]
    for method, group, words in runs:
        (s,) = playhand.validate(method=method, candidates=group, words=words).summary
        right = f"{s.right:.1%} ({100 * s.right_low:.1f}–{100 * s.right_high:.1f})"
        interval = f"({100 * s.mean_per_author_low:.1f}–{100 * s.mean_per_author_high:.1f})"
        shares = (s.named, s.right_when_named, s.named_without_true_author)
        mean = f"{s.mean_per_author:.1%} {interval}"
        yield method, s.authors, words, right, mean, *(f"{share:.1%}" for share in shares)


def agreement() -> Iterator[Row]:
    yield "Text", "Units", "Nearest agrees", "Named, agrees", "Named, disagrees"
    for name in ("H8@f", "H8@folger", "Kinsmen", "Pericles", "Timon", "Titus", "Spanish Curate"):
        result = playhand.attribute(name)
        units = [unit for unit in result.units if len(unit.claimed) == 1]
        nearest = sum([unit.best] == unit.claimed for unit in units)
        named = sum([unit.author] == unit.claimed for unit in units)
        against = [f"{u.ref} ({u.author})" for u in units if u.author not in (None, *u.claimed)]
        yield result.title, len(units), nearest, named, ", ".join(against) or "none"


def two_editions() -> Iterator[Row]:
    yield "Units", "Same nearest candidate", "Same `author`, counting null", "Different names"
    pairs = list(zip(*(playhand.attribute(f"H8@{e}").units for e in ("f", "folger")), strict=True))
    yield (
        len(pairs),
        sum(a.best == b.best for a, b in pairs),
        sum(a.author == b.author for a, b in pairs),
        sum(bool(a.author and b.author and a.author != b.author) for a, b in pairs),
    )


def outsiders() -> Iterator[Row]:
    yield "Plays by authors with no canon", "Segments", "Given an author", "Most often"
    plays = [work for work in works().values() if _by_an_outsider(work)]
    units = [u for w in plays for u in playhand.attribute(w.id, by=2000).units if u.words == 2000]
    named = Counter(unit.author for unit in units if unit.author)
    commonest = ", ".join(f"{name} ({count})" for name, count in named.most_common(3))
    yield len(plays), len(units), f"{named.total() / len(units):.1%}", commonest


def _by_an_outsider(work: Work) -> bool:
    is_play = work.genre not in ("masque", "poem", "entertainment", "dialogue")
    unknown = not work.disputed and not authors()[work.claimed[0]].canon
    return is_play and unknown and 1585 < work.date < 1642


def spelling() -> Iterator[Row]:
    yield "Play", "As printed, ignoring case", "Regular"
    totals = [0, 0, 0]
    for title in ("Tempest", "Julius Caesar", "Twelfth Night", "Coriolanus"):
        a, b = (read_edition(find_edition(f"{title}@{e}")).spoken for e in ("f", "folger"))
        printed = LCSseq.similarity(*([word.lower() for word in side.printed] for side in (a, b)))
        counts = printed, LCSseq.similarity(a.regular, b.regular), len(b.regular)
        totals = [total + count for total, count in zip(totals, counts, strict=True)]
        yield title, *(f"{count / counts[2]:.2%}" for count in counts[:2])
    yield "All four", *(f"{count / totals[2]:.2%}" for count in totals[:2])


def scenes() -> Iterator[Row]:
    """The rule sees no marks. Its weights were set on every other play of this list."""
    yield "Plays", "Number", "Marked breaks", "Found", "Inferred breaks that are marked"
    first = [work.editions[0] for work in works().values()]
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
        yield source, n["plays"], n["true"], *shares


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
    for table in (benchmark, agreement, two_editions, outsiders, spelling, scenes):
        head, *rows = table()
        print(f"\n{table.__name__}\n")
        for row in (head, ["---"] * len(head), *rows):
            print("|", " | ".join(map(str, row)), "|", flush=True)
