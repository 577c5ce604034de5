"""Scoring every secure work, and the crowd, with a model that has never seen it."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from playhand.attribution.crowd import crowd, sole_author
from playhand.attribution.methods.protocol import Method, Model
from playhand.core.arrays import Flags, Floats, Integers
from playhand.core.cache import cached
from playhand.core.progress import track
from playhand.core.workers import in_parallel
from playhand.corpus.catalogue import Work
from playhand.corpus.corpus import Corpus
from playhand.corpus.families import FOLDS, families, folds
from playhand.features.source import Source
from playhand.features.tables import PERIOD, PROBES, STEP

OUTSIDER = -1
"""In place of an author's column."""
CUT_ROUNDS = 3
AUTHOR_ROUNDS, PLAYS_AS_OUTSIDER = 5, 3
"""Each of so many rounds removes some whole canons, and tests a few plays of each."""
USER_FOLDS = 5
"""A user's own corpus is tried while he waits, and so in fewer folds than the catalogue."""
BORROWED = 3
"""The most passages of one length that are tried from each play of a borrowed crowd."""
USUAL_LENGTH = 2000
LADDER = (*PROBES, STEP, 1000, 2000, 4000, 8000, 16000)
"""The lengths, in words, at which probabilities are calibrated."""


class Round(NamedTuple):
    held_out: list[Work]
    tested: list[Work]


@dataclass(frozen=True, eq=False)
class Trials:
    """Held-out passages of one length, scored against every author with a canon."""

    scores: Floats
    """Minus infinity for an author whose whole canon was held out."""
    work: Integers
    """Each passage's work, by its place among `tried_works`."""
    author_of: Integers
    """The column of each of those works' authors; OUTSIDER for the crowd."""

    @classmethod
    def of(cls, corpus: Corpus, scores: Floats, work: Integers) -> "Trials":
        authors = columns_of(corpus, [secure.byline for secure in corpus.secure_works])
        return cls(scores, work, np.array(authors + [OUTSIDER for _ in crowd(corpus)]))

    @cached_property
    def author(self) -> Integers:
        return self.author_of[self.work]

    @cached_property
    def truth(self) -> Integers:
        """Each passage's author, or OUTSIDER if the model that scored it did not know him."""
        known = np.isfinite(self.scores[np.arange(len(self.work)), self.author])
        return np.where(known, self.author, OUTSIDER)

    @cached_property
    def weights(self) -> Floats:
        """Weights under which every author counts the same."""
        _, author, passages = np.unique(self.author, return_inverse=True, return_counts=True)
        return np.asarray(1 / passages[author], np.float32)

    def nearest(self, candidates: Sequence[int]) -> Integers:
        return np.asarray(np.array(candidates)[self.scores[:, candidates].argmax(axis=1)])

    def right(self, candidates: Sequence[int]) -> Flags:
        return np.asarray(self.nearest(candidates) == self.truth)

    def among(self, candidates: Sequence[int]) -> "Trials":
        """The passages by these authors that could have been given to their author."""
        return self.where(np.isin(self.truth, candidates))

    @property
    def testable(self) -> bool:
        """Whether two authors or more were tested."""
        return len(np.unique(self.truth[self.truth != OUTSIDER])) > 1

    def in_place_of(self, candidate: int, candidates: Sequence[int]) -> Flags:
        """Whether each passage's author would be recognised, if he took a candidate's place.

        The other candidates stand in if any can, as being of the right date.
        """
        rivals = [other for other in candidates if other != candidate]
        trials = self.among(rivals) if len(np.intersect1d(self.truth, rivals)) > 2 else self
        his = np.arange(trials.scores.shape[1]) == trials.truth[:, None]
        others = np.where(his, -np.inf, trials.scores)[:, rivals]
        return np.asarray(trials.scores[his] > others.max(axis=1, initial=-np.inf))

    def without(self, corpus: Corpus, works: Sequence[Work]) -> "Trials":
        ids = {work.id for work in works}
        return self.where(np.array([w.id not in ids for w in tried_works(corpus)])[self.work])

    def where(self, keep: Flags | slice) -> "Trials":
        return replace(self, scores=self.scores[keep], work=self.work[keep])


def tried_works(corpus: Corpus) -> list[Work]:
    return [*corpus.secure_works, *crowd(corpus)]


def tried_folds(corpus: Corpus) -> Integers:
    """The fold of each of the `tried_works`. An outsider has all his plays in one."""
    by_author = (zlib.crc32(sole_author(work).encode()) % FOLDS for work in crowd(corpus))
    rounds = USER_FOLDS if corpus.stands_alone else FOLDS
    return np.array([fold % rounds for fold in (*folds(corpus), *by_author)])


def columns_of(corpus: Corpus, names: Sequence[str]) -> list[int]:
    everyone = [author.name for author in corpus.secure_authors]
    return [everyone.index(name) for name in names]


def widened(corpus: Corpus, scores: Floats, names: Sequence[str]) -> Floats:
    """Some authors' scores, with a column for every author who has a canon."""
    wide = np.full((len(scores), len(corpus.secure_authors)), -np.inf, np.float32)
    wide[:, columns_of(corpus, names)] = scores
    return wide


def abstains(scores: Floats) -> Flags:
    """Whether each row is all 0, as the verse tests give in prose, having nothing to go on."""
    return np.asarray(~(np.isfinite(scores) & (scores != 0)).any(axis=1))


@cached
def ladder(method: Method, corpus: Corpus) -> dict[int, Trials]:
    """Trials at every length of the LADDER."""
    return run_trials(method, corpus, {size: PERIOD if size in PROBES else size for size in LADDER})


@cached
def trials_at(method: Method, corpus: Corpus, size: int) -> Trials:
    """Trials on every work cut into segments of one length. The PROBES are only a sample."""
    found = ladder(method, corpus) if size in LADDER else run_trials(method, corpus, {size: size})
    return found[size]


@cached
def one_play_trials(method: Method, corpus: Corpus) -> Trials:
    """Trials in which each larger canon is cut to one play, and tested on the rest."""
    steps = {USUAL_LENGTH: USUAL_LENGTH}
    found = _run(method, corpus, steps, list(_cut_rounds(corpus)), "Testing canons of one play")
    return found[USUAL_LENGTH]


def run_trials(method: Method, corpus: Corpus, steps: Mapping[int, int]) -> dict[int, Trials]:
    """A passage of each length at each step through the works: by fold, and then as outsiders."""
    works = tried_works(corpus)
    # A borrowed crowd is only counts, so a method that needs words in order cannot be tried on it.
    tested = works if method.families or not corpus.stands_alone else corpus.secure_works
    fold_of = dict(zip((work.id for work in works), tried_folds(corpus), strict=True))
    rounds = [
        Round(*([work for work in some if fold_of[work.id] == fold] for some in (works, tested)))
        for fold in range(FOLDS)
    ]
    return _run(method, corpus, steps, [*rounds, *_author_rounds(corpus)], "Testing held-out plays")


def _author_rounds(corpus: Corpus) -> Iterator[Round]:
    """Each author in turn as an outsider, if that leaves a crowd of others to stand out from."""
    if len(corpus.secure_authors) >= AUTHOR_ROUNDS:
        for turn in range(AUTHOR_ROUNDS):
            canons = [author.canon for author in corpus.secure_authors[turn::AUTHOR_ROUNDS]]
            samples = (canon[:: -(-len(canon) // PLAYS_AS_OUTSIDER)] for canon in canons)
            yield Round(list(chain(*canons)), list(chain(*samples)))


def _cut_rounds(corpus: Corpus) -> Iterator[Round]:
    larger, family = [a for a in corpus.secure_authors if not a.small], families(corpus)
    for turn in range(CUT_ROUNDS):
        kept = {a.name: a.canon[len(a.canon) // 2] for a in larger[turn::CUT_ROUNDS]}
        rest = [work for work in corpus.secure_works if kept.get(work.byline, work) is not work]
        yield Round(rest, [w for w in rest if family[w.id] != family[kept[w.byline].id]])


def _run(
    method: Method, corpus: Corpus, steps: Mapping[int, int], rounds: list[Round], task: str
) -> dict[int, Trials]:
    jobs = in_parallel(partial(_round_scores, method, corpus, steps), rounds, threads=True)
    found = list(chain.from_iterable(track(jobs, task, len(rounds))))
    place = {work.id: at for at, work in enumerate(tried_works(corpus))}
    places = np.array([place[id] for id, _ in found], int)
    none = np.zeros((0, len(corpus.secure_authors)), np.float32)
    return {
        size: Trials.of(
            corpus,
            np.vstack([none, *(scores[size] for _, scores in found)]),
            places.repeat([len(scores[size]) for _, scores in found]),
        )
        for size in steps
    }


def _round_scores(
    method: Method, corpus: Corpus, steps: Mapping[int, int], turn: Round
) -> list[tuple[str, dict[int, Floats]]]:
    training = corpus.without(turn.held_out)
    if not turn.tested or len(training.secure_authors) < 2:
        return []
    model = method.fit(training)
    return [(work.id, _scored(model, corpus, work, steps)) for work in turn.tested]


def _scored(
    model: Model, corpus: Corpus, work: Work, steps: Mapping[int, int]
) -> dict[int, Floats]:
    """A work's scores at each length, less those on which the method abstains."""
    source = Source(work.edition, corpus)
    cuts = [source.segments(size, step) for size, step in steps.items()]
    if corpus.stands_alone and not work.canon:
        cuts = [passages[:: len(passages) // BORROWED + 1] for passages in cuts]
    scores = widened(corpus, model.score(source, list(chain(*cuts))), model.authors)
    found = np.split(scores, np.cumsum([len(passages) for passages in cuts])[:-1])
    return {size: rows[~abstains(rows)] for size, rows in zip(steps, found, strict=True)}
