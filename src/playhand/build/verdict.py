"""Building the default verdict's model, its trials, and its changes of hand."""

import io
import json

import numpy as np

from playhand.attribution.candidates import Field
from playhand.attribution.hands.boundaries import Change
from playhand.attribution.hands.division import Division
from playhand.attribution.methods.verdict import Verdict
from playhand.attribution.pairs import pair_trials
from playhand.attribution.prepared import MODEL_ARRAYS, ONE_PLAY, stamp
from playhand.attribution.trials import ladder, one_play_trials
from playhand.attribution.typicality import Typicality
from playhand.core.arrays import Arrays
from playhand.core.progress import track
from playhand.corpus.catalogue import Edition
from playhand.corpus.corpus import CATALOGUE
from playhand.features.source import Source
from playhand.features.terms import reference


def verdict_arrays() -> Arrays:
    model, typical = Verdict().fit(CATALOGUE), Typicality.fit(CATALOGUE)
    arrays: Arrays = {name: getattr(model, name) for name in MODEL_ARRAYS}
    arrays |= {"rare_weights": model.rare.weights, "rare_rates": model.rare.rates}
    arrays |= {"words": np.array(model.rare.words)}
    arrays |= {"typical_rates": typical.rates, "typical_limits": typical.limits}
    one_play = one_play_trials(Verdict(), CATALOGUE)
    for name, trials in [*ladder(Verdict(), CATALOGUE).items(), (ONE_PLAY, one_play)]:
        arrays |= {f"{name}_scores": trials.scores.astype("f2"), f"{name}_works": trials.work}
    return arrays | {"stamp": np.array(stamp())}


def verdict_table() -> bytes:
    arrays = verdict_arrays() | {"pairs": pair_trials(CATALOGUE).astype("f2")}
    np.savez_compressed(file := io.BytesIO(), allow_pickle=False, **arrays)
    return file.getvalue()


def changes_table() -> bytes:
    """Where the hand changes in each disputed play, so that `attribute` need not fetch it."""
    counted = reference(CATALOGUE).texts
    disputed = (work for work in CATALOGUE.members if work.disputed)
    editions = [edition for work in disputed for edition in work.editions if edition.key in counted]
    found = {
        e.key: changes_in(e) for e in track(editions, "Placing changes of hand", len(editions))
    }
    rows = (f"{json.dumps(key)}:{json.dumps(changes)}" for key, changes in found.items() if changes)
    return ("{\n" + ",\n".join(rows) + "\n}\n").encode()


def changes_in(edition: Edition) -> list[Change]:
    source = Source(edition, CATALOGUE)
    return Division(source, source.whole, Field(CATALOGUE, {}, [])).placed()
