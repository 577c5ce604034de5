"""How often a method is right on works that it has not seen."""

from collections import Counter
from dataclasses import asdict, dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from playhand.attribution.accuracy import Accuracy, Verdicts, accuracy, held_out_verdicts
from playhand.attribution.canons import named, secure_authors
from playhand.attribution.methods import find_method
from playhand.attribution.settings import Settings
from playhand.attribution.trials import LADDER, Trials, columns_of, consecutive
from playhand.errors import RequestError
from playhand.features.reference import reference
from playhand.features.tally import Floats
from playhand.tasks.candidates import Names
from playhand.tasks.result import Result, provenance

BANDS = (0.0, 0.5, 0.75, 0.9, 0.99, 1.0)


@dataclass(frozen=True)
class Summary:
    """Shares from 0 to 1. Those from `named` on weight every author equally."""

    method: str
    words: int
    authors: int
    works: int
    segments: int
    right: float
    right_low: float
    right_high: float
    mean_per_author: float
    mean_per_author_low: float
    mean_per_author_high: float
    named: float | None
    right_when_named: float | None
    named_without_true_author: float | None


@dataclass(frozen=True)
class AuthorAccuracy:
    author: str
    works: int
    segments: int
    right: float
    low: float
    high: float
    mistaken_for: str | None


@dataclass(frozen=True)
class Band:
    """Verdicts whose probability lay in one range, with authors weighted equally."""

    low: float
    high: float
    segments: int
    stated: float | None
    right: float | None


@dataclass(frozen=True)
class Validation(Result):
    summary: list[Summary]
    authors: list[AuthorAccuracy]
    calibration: list[Band]


def validate(
    *,
    method: str = "verdict",
    settings: Settings = "",
    candidates: Names = "eight",
    words: int = 2000,
    seed: int = 0,
) -> Validation:
    """Cut the candidates' secure works into segments, and attribute each with its fold held out."""
    chosen, names = find_method(method, settings), named(candidates)
    if not LADDER[0] <= words <= LADDER[-1]:
        raise RequestError(f"Choose segments of {LADDER[0]} to {LADDER[-1]:,} words, not {words}.")
    if seed < 0:
        raise RequestError(f"The seed cannot be {seed}. Choose 0 or more.")
    columns, trials = columns_of(names), consecutive(chosen, words)
    if not len(trials.work):
        raise RequestError(f"There is not enough verse in {words} words. Choose 250 or more.")
    own = trials.among(columns)
    untested = [
        name for name, column in zip(names, columns, strict=True) if column not in own.truth
    ]
    reason = f"{', '.join(untested)}: too little secure work to hold any out"
    if len(names) - len(untested) < 2:
        raise RequestError(f"Cannot test {reason}. Name two authors who have several works each.")
    measured, verdicts = accuracy(own, columns, seed), held_out_verdicts(trials, columns)
    asked = {"method": method, "candidates": names, "words": words}
    return Validation(
        summary=[_summary(method, words, own, columns, measured, verdicts)],
        authors=[_author(author, own, columns, measured) for author in measured.by_author],
        calibration=_bands(own, columns, verdicts),
        notes=[f"Rivals only, and not tested, are {reason}."] * bool(untested)
        + ["Segments with not enough verse are left out."] * (method.strip().lower() == "verse"),
        provenance=provenance(
            {**asked, "method_settings": asdict(chosen)},
            [("reference table", reference().sha256)],
            seed,
        ),
    )


def _summary(
    method: str, words: int, own: Trials, columns: list[int], measured: Accuracy, verdicts: Verdicts
) -> Summary:
    return Summary(
        method,
        words,
        len(columns),
        len(np.unique(own.work)),
        len(own.work),
        *measured.right,
        *measured.mean_per_author,
        named=_mean(verdicts.named, own.weights),
        right_when_named=_mean(own.right(columns), own.weights * verdicts.named),
        named_without_true_author=_mean(verdicts.named_as_stranger, own.weights),
    )


def _author(author: int, own: Trials, columns: list[int], measured: Accuracy) -> AuthorAccuracy:
    his = own.among([author])
    errors = Counter(his.nearest(columns)[~his.right(columns)].tolist()).most_common(1)
    return AuthorAccuracy(
        secure_authors()[author].name,
        len(np.unique(his.work)),
        len(his.work),
        *measured.by_author[author],
        mistaken_for=secure_authors()[errors[0][0]].name if errors else None,
    )


def _bands(own: Trials, columns: list[int], verdicts: Verdicts) -> list[Band]:
    bands = []
    for low, high in pairwise(BANDS):
        inside = (low <= verdicts.probability) & (verdicts.probability < high)
        stated, right = (
            _mean(values, own.weights * inside)
            for values in (verdicts.probability, own.right(columns))
        )
        bands.append(Band(low, high, int(inside.sum()), stated, right))
    return bands


def _mean(values: Floats | NDArray[np.bool_], weights: Floats) -> float | None:
    return round(float(np.average(values, weights=weights)), 4) if weights.any() else None
