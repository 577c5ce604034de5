"""Models and trials. The default verdict's ship ready, so that a first attribution is quick.

Those serve only for the catalogue and the settings from which they were made. `validate` never
uses them: it holds the plays out afresh.
"""

import hashlib
from functools import cache
from importlib.resources import files

import numpy as np

from playhand.attribution import pairs, trials
from playhand.attribution.methods.protocol import Method, Model
from playhand.attribution.methods.rare_words import RareWords
from playhand.attribution.methods.verdict import Verdict, VerdictModel
from playhand.attribution.trials import LADDER, Trials, tried_works
from playhand.attribution.typicality import Typicality
from playhand.core.arrays import Arrays, Floats
from playhand.core.cache import cached
from playhand.corpus.corpus import CATALOGUE, Corpus
from playhand.features.terms import reference

TABLE = "verdict.npz"
ONE_PLAY = "one_play"
MODEL_ARRAYS = ("columns", "origin", "directions", "rates")


def fitted(method: Method, corpus: Corpus) -> Model:
    if not _serves(method, corpus):
        return _fitted(method, corpus)
    columns, origin, directions, rates = map(shipped().__getitem__, MODEL_ARRAYS)
    authors = tuple(author.name for author in corpus.secure_authors)
    rare = RareWords(shipped()["rare_weights"], shipped()["rare_rates"], float(shipped()["words"]))
    return VerdictModel(authors, columns, origin, directions, rates, rare, Verdict.segment)


def ladder(method: Method, corpus: Corpus) -> dict[int, Trials]:
    if _serves(method, corpus):
        return {size: _trials(size) for size in LADDER}
    return trials.ladder(method, corpus)


def one_play_trials(method: Method, corpus: Corpus) -> Trials:
    return _trials(ONE_PLAY) if _serves(method, corpus) else trials.one_play_trials(method, corpus)


def pair_trials(corpus: Corpus) -> Floats:
    if _serves(Verdict(), corpus):
        return np.asarray(shipped()["pairs"], float)
    return pairs.pair_trials(corpus)


def typicality(corpus: Corpus) -> Typicality:
    if _serves(Verdict(), corpus):
        return Typicality(shipped()["typical_rates"], shipped()["typical_limits"])
    return _typicality(corpus)


@cache
def stamp() -> str:
    """A hash of all that the shipped model and trials depend on."""
    works = [(w.id, w.claimed, w.fold, w.series, w.date) for w in tried_works(CATALOGUE)]
    authors = [(author.name, len(author.canon)) for author in CATALOGUE.secure_authors]
    sources = reference(CATALOGUE).sha256, Verdict(), works, authors
    return hashlib.sha256(repr(sources).encode()).hexdigest()


@cache
def shipped() -> Arrays:
    with (files(__package__) / "data" / TABLE).open("rb") as file, np.load(file) as arrays:
        return dict(arrays)


@cached
def _fitted(method: Method, corpus: Corpus) -> Model:
    return method.fit(corpus)


@cached
def _typicality(corpus: Corpus) -> Typicality:
    return Typicality.fit(corpus)


def _serves(method: Method, corpus: Corpus) -> bool:
    return method == Verdict() and corpus.is_catalogue and str(shipped()["stamp"]) == stamp()


@cache
def _trials(name: object) -> Trials:
    scores = shipped()[f"{name}_scores"].astype(np.float32)
    return Trials.of(CATALOGUE, scores, shipped()[f"{name}_works"])
