"""Which works are held out together: the parts of a play, and texts that share passages."""

import zlib
from collections.abc import Iterable

from playhand.core.cache import cached
from playhand.corpus.catalogue import Work, catalogued
from playhand.corpus.copies import Fingerprints, fingerprint, fingerprints, work_of
from playhand.corpus.corpus import Corpus, corpus_table
from playhand.corpus.numbered import user_texts

FOLDS = 10


@corpus_table
def families(corpus: Corpus) -> dict[str, str]:
    """The name of each work's family, by its id."""
    return _with_user_families(corpus) if corpus.user_works else _catalogue_families()


def to_hold_out(corpus: Corpus, tested: Iterable[Work]) -> list[Work]:
    """The secure works that may not judge these: themselves, and the rest of their families."""
    related = {families(corpus)[work.id] for work in tested}
    return [
        work for work in corpus.secure_works if related and families(corpus)[work.id] in related
    ]


def folds(corpus: Corpus) -> list[int]:
    """Each secure work's fold: the benchmark's, or else one for each of its author's families."""
    family, by_family = families(corpus), dict[str, int]()
    for work in corpus.secure_works:
        canon = corpus.authors[work.byline].canon
        place = [family[other.id] for other in canon].index(family[work.id])
        spread = (zlib.crc32(canon[0].id.encode()) + place) % FOLDS
        by_family.setdefault(family[work.id], spread if work.fold is None else work.fold)
    return [by_family[family[work.id]] for work in corpus.secure_works]


def in_fold(corpus: Corpus, fold: int) -> list[Work]:
    pairs = zip(corpus.secure_works, folds(corpus), strict=True)
    return [work for work, number in pairs if number == fold]


def _catalogue_families() -> dict[str, str]:
    return {id: work.series or id for id, work in catalogued().items()}


@cached
def _with_user_families(corpus: Corpus) -> dict[str, str]:
    family, known = _catalogue_families(), Fingerprints(fingerprints(corpus))
    for work in corpus.user_works:
        phrases = fingerprint(user_texts(corpus)[work.edition.key], stride=1)
        found = (work_of(corpus, key).id for key in known.copies(phrases))
        family[work.id] = work.series or next((family[id] for id in found if id in family), work.id)
    return family
