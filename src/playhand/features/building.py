"""Building the reference table from the catalogue's texts."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import starmap

from playhand.corpus.catalogue import Edition, own_works, stands_alone, works
from playhand.corpus.editions import on_every_edition, open_edition
from playhand.corpus.standard import standard_starts
from playhand.features.fingerprints import Hashes, fingerprint
from playhand.features.habits import FAMILIES, tally
from playhand.features.reference import PERIOD, PROBES, STEP, TABLE, Entry, Reference, shipped
from playhand.features.tally import Tally, Vocabulary, terms_in
from playhand.memory import remembered
from playhand.progress import track
from playhand.texts import Text

WORDS = 3500
PAIRS = 3700
"""Well above what any method takes, so that a fold's own choice of terms is never cut short."""


def build_reference() -> tuple[Reference, dict[str, Hashes]]:
    """The table of counts, and each edition's fingerprint."""
    secure = [work.editions[0] for work in works().values() if work.canon]
    vocabulary = _chosen(on_every_edition(_terms, secure, "Choosing the vocabulary"))
    editions = list(_editions())
    made = on_every_edition(partial(_made, vocabulary, set(secure)), editions, "Counting")
    entries = {e.key: own for e, (own, _) in zip(editions, made, strict=True) if _is_counted(e)}
    prints = {
        e.key: own for e, (_, own) in zip(editions, made, strict=True) if _is_fingerprinted(e)
    }
    return Reference(vocabulary, entries), prints


def _made(
    vocabulary: Vocabulary, secure: set[Edition], edition: Edition, text: Text
) -> tuple[Entry, Hashes]:
    return entry(text, vocabulary, edition in secure), fingerprint(text.spoken.regular)


@remembered
def own_reference() -> Reference:
    """The counts of the user's texts."""
    texts = dict(_texts([work.editions[0] for work in own_works()], "Counting your corpus"))
    vocabulary = (
        _chosen(starmap(_terms, texts.items())) if stands_alone() else shipped(TABLE).vocabulary
    )
    return Reference(
        vocabulary, {e.key: entry(text, vocabulary, True) for e, text in texts.items()}
    )


@remembered
def own_habits() -> Reference:
    texts = _texts([work.editions[0] for work in own_works()], "Scanning your corpus")
    return Reference(Vocabulary((), ()), {e.key: _habits_entry(e, text) for e, text in texts})


@remembered
def own_prints() -> dict[str, Hashes]:
    texts = _texts([work.editions[0] for work in own_works()], "Reading your corpus")
    return {edition.key: fingerprint(text.spoken.regular) for edition, text in texts}


def _terms(_: Edition, text: Text) -> tuple[Counter[str], Counter[str]]:
    return Counter(text.spoken.regular), Counter(terms_in(text)[1][len(text) :])


def _chosen(plays: Iterable[tuple[Counter[str], Counter[str]]]) -> Vocabulary:
    """The terms with the largest sum of log(1 + count) over the plays: common, and in many."""
    words: dict[str, float] = {}
    pairs: dict[str, float] = {}
    for play in plays:
        for spread, terms in zip((words, pairs), play, strict=True):
            for term, count in terms.items():
                spread[term] = spread.get(term, 0) + math.log1p(count)
    return Vocabulary(_top(words, WORDS), _top(pairs, PAIRS))


def build_habits() -> Reference:
    """The table of verse tests, markers and stage directions."""
    names = (f"{at}:{name}" for at, family in enumerate(FAMILIES) for name in family.names())
    firsts = [work.editions[0] for work in works().values()]
    entries = on_every_edition(_habits_entry, firsts, "Scanning the plays")
    return Reference(
        Vocabulary(tuple(names), ()), {e.key: own for e, own in zip(firsts, entries, strict=True)}
    )


def _habits_entry(edition: Edition, text: Text) -> Entry:
    places = [own for family in FAMILIES for own in family.places(text)]
    cuts = _cuts(text, probed=bool(works()[edition.work].canon))
    return Entry(text.scenes, text.numbering, tally(places, cuts))


def entry(text: Text, vocabulary: Vocabulary, probed: bool) -> Entry:
    return Entry(text.scenes, text.numbering, Tally.of(text, _cuts(text, probed), vocabulary))


def _cuts(text: Text, probed: bool) -> set[int]:
    cuts = {len(text), *(scene.start for scene in text.scenes)}
    if probed:
        periods = range(0, len(text), PERIOD)
        cuts |= {min(start + size, len(text)) for start in periods for size in PROBES}
        cuts |= {*range(0, len(text), STEP)}
    return cuts


def _top(spread: dict[str, float], size: int) -> tuple[str, ...]:
    legible = (term for term in spread if "•" not in term and "◊" not in term)
    return tuple(sorted(legible, key=lambda term: (-round(spread[term], 6), term))[:size])


def _editions() -> Iterator[Edition]:
    for work in works().values():
        for edition in work.editions:
            if _is_counted(edition) or _is_fingerprinted(edition):
                yield edition


def _is_counted(edition: Edition) -> bool:
    work = works()[edition.work]
    if edition == work.editions[0]:
        return bool(work.canon or work.disputed)
    return work.disputed and edition.siglum == "folger"


def _is_fingerprinted(edition: Edition) -> bool:
    """Secure works must be recognised to be held out, and others to get their standard scenes."""
    work = works()[edition.work]
    if edition == work.editions[0]:
        return bool(work.canon) or work.id in standard_starts()
    return bool(work.canon) and edition.format in ("dracor", "bodleian", "tcp", "sqa")


def _texts(editions: list[Edition], label: str) -> Iterator[tuple[Edition, Text]]:
    return ((edition, open_edition(edition)) for edition in track(editions, label, len(editions)))
