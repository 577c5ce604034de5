"""Measure how often a method is right on works that it has not seen."""

from dataclasses import asdict, dataclass, replace
from typing import Annotated

from playhand.attribution.candidates import named
from playhand.attribution.methods.registry import METHODS, find_method
from playhand.attribution.trials import LADDER, columns_of, trials_at
from playhand.attribution.validation.assessment import (
    Assessment,
    AuthorAccuracy,
    Band,
    Confusion,
    Summary,
)
from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.options import (
    Candidates,
    Cores,
    CorpusName,
    CorpusSpelling,
    MethodSettings,
    Scheduler,
    open_corpus,
)
from playhand.core.checks import check_range
from playhand.core.errors import RequestError
from playhand.core.progress import track
from playhand.core.workers import working_on
from playhand.features.terms import reference_hash
from playhand.report import figures
from playhand.report.page import Drawing, Page, Table, percent
from playhand.report.result import Result, provenance


@dataclass(frozen=True)
class Validation(Result):
    citation = "Accuracy was measured on held-out works"

    summary: list[Summary]
    lengths: list[Summary]
    authors: list[AuthorAccuracy]
    confusion: list[Confusion]
    calibration: list[Band]

    def page(self) -> Page:
        summary = self.summary[0]
        lead = (
            f"Those are {summary.segments:,} segments of {summary.words:,} words from "
            f"{summary.works} works, among {summary.authors} authors. Each work is judged with its "
            "whole fold held out."
        )
        finding = (
            f"Of {summary.segments:,} segments of {summary.words:,} words, the {summary.method} "
            f"method had {percent(summary.right, 1)} right (95% interval "
            f"{_interval(summary.right_low, summary.right_high)})."
        )
        return Page(
            title=f"How often is the {summary.method} method right?",
            records=map(vars, self.summary),
            lead=[finding, lead],
            tables=[
                _summary(summary),
                _several("By method", "Method", self.summary if self.summary[1:] else []),
                _several("By length", ">Words", self.lengths),
                _authors(self),
                _naming(self),
                _confusion(self),
                _calibration(self),
            ],
            figures={
                "calibration": Drawing(
                    "Stated probability against the share right.",
                    lambda: figures.validation.calibration(self.calibration),
                ),
                "lengths": Drawing(
                    "Accuracy by length of passage.",
                    lambda: figures.validation.lengths(self.lengths),
                ),
            },
        )


@command("How often it is right", ("Authorship", 6), {"Eight authors": "all="})
def validate(
    *,
    method: Annotated[
        str, Option("A method, several parted by commas, or all.", "Method", "", choices=METHODS)
    ] = "verdict",
    settings: MethodSettings = "",
    candidates: Candidates = "eight",
    words: Annotated[
        int, Option("The length of each segment.", "Words in a passage", alias="--by")
    ] = 2000,
    seed: Annotated[int, Option("The seed for resampling works.", restated=True)] = 0,
    cores: Cores = None,
    scheduler: Scheduler = None,
    corpus: CorpusName = None,
    spelling: CorpusSpelling = "regular",
) -> Validation:
    """Each method, tested on plays that it has not seen.

    Example: playhand validate --candidates benchmark --words 1000
    """
    known = open_corpus(corpus, spelling)
    asked = METHODS if method.strip().lower() == "all" else method.split(",")
    methods = list(dict.fromkeys(find_method(name, settings) for name in asked))
    names = named(known, "eight" if candidates is None else candidates)
    if not LADDER[0] <= words <= LADDER[-1]:
        raise RequestError(f"Choose segments of {LADDER[0]} to {LADDER[-1]:,} words, not {words}.")
    check_range("the seed", seed, 0)
    with working_on(cores, scheduler):
        for chosen in methods:
            if not len(trials_at(chosen, known, words).work):
                cause = f"{chosen.abstention} in" if chosen.abstention else "no text to test with"
                raise RequestError(f"There is {cause} {words:,} words. Choose another length.")
        trials_at(methods[0], known, LADDER[0])
    tests = [Assessment(chosen, known, words, columns_of(known, names), seed) for chosen in methods]
    first, notes = tests[0], list(known.notes)
    untested = [
        name for name, at in zip(names, first.columns, strict=True) if at not in first.trials.truth
    ]
    reason = f"{', '.join(untested)}: too little secure work to hold any out"
    if not all(test.possible for test in tests):
        raise RequestError(f"Cannot test {reason}. Name two authors who have several works each.")
    if untested:
        notes.append(f"Rivals only, and not tested, are {reason}.")
    notes += [
        f"The {m.name} method leaves out segments with {m.abstention}."
        for m in methods
        if m.abstention
    ]
    ladder = track((replace(first, words=size) for size in LADDER), "Each length", len(LADDER))
    return Validation(
        [test.summary() for test in tests],
        [test.summary() for test in ladder if test.possible],
        list(map(first.author, first.accuracy.by_author)),
        first.confusion(),
        first.bands(),
        notes=notes,
        provenance=provenance(
            reference_hash(known),
            known.hashes,
            seed=seed,
            candidates=names,
            method_settings=asdict(first.method),
        ),
    )


def _summary(s: Summary) -> Table:
    mean_interval = _interval(s.mean_per_author_low, s.mean_per_author_high)
    rows = [
        ["Segments right", percent(s.right, 1), _interval(s.right_low, s.right_high)],
        ["Mean per author", percent(s.mean_per_author, 1), mean_interval],
        ["An author is named", percent(s.named, 1), ""],
        ["Right when one is named", percent(s.right_when_named, 1), ""],
        ["One is named with the true author removed", percent(s.named_without_true_author, 1), ""],
        ["One is named for an outsider's segment", percent(s.outsiders_named, 1), ""],
        [f"Right when given at 90% or more ({s.sure:,})", percent(s.right_when_sure, 1), ""],
        ["Expected calibration error", f"{s.calibration_error:.3f}", ""],
    ]
    caption = (
        "Intervals come from resampling works. All rows but the first weight authors equally. "
        "Outsiders are mixed in, at their prior, wherever a name or a probability is checked."
    )
    return Table("Accuracy", ["Measure", ">Share", ">95% interval"], rows, caption)


def _several(title: str, heading: str, summaries: list[Summary]) -> Table:
    rows = [
        [
            s.method if heading == "Method" else f"{s.words:,}",
            percent(s.right, 1),
            _interval(s.right_low, s.right_high),
            percent(s.mean_per_author, 1),
            _interval(s.mean_per_author_low, s.mean_per_author_high),
            percent(s.named, 1),
            percent(s.right_when_sure, 1),
            f"{s.calibration_error:.3f}",
        ]
        for s in summaries
    ]
    columns = [heading, ">Right", ">Interval", ">Per author", ">Interval", ">Named"]
    return Table(title, [*columns, ">Right at 90%", ">Error"], rows)


def _naming(result: Validation) -> Table:
    rows = [
        [
            a.author,
            percent(a.named_right, 1),
            percent(a.named_without_true_author, 1),
            str(a.sure),
            percent(a.right_when_sure, 1),
        ]
        for a in result.authors
    ]
    columns = [">Rightly named", ">Misnamed if he is removed", ">Verdicts for him at 90%", ">Right"]
    return Table("Naming", ["Author", *columns], rows)


def _confusion(result: Validation) -> Table:
    rows = [
        [row.author, ", ".join(f"{name} {count}" for name, count in ranked if count)]
        for row in result.confusion
        for ranked in [sorted(row.nearest.items(), key=lambda item: -item[1])]
    ]
    return Table("Confusion", ["Author", "His segments go to"], rows)


def _authors(result: Validation) -> Table:
    rows = [
        [
            a.author,
            str(a.works),
            str(a.segments),
            percent(a.right, 1),
            _interval(a.low, a.high),
            a.mistaken_for or "",
        ]
        for a in result.authors
    ]
    columns = ["Author", ">Works", ">Segments", ">Right", ">95% interval", "Most mistaken for"]
    return Table("By author", columns, rows)


def _calibration(result: Validation) -> Table:
    rows = [
        [_interval(b.low, b.high, 0), str(b.segments), percent(b.stated, 1), percent(b.right, 1)]
        for b in result.calibration
    ]
    caption = "Each fold's probabilities are calibrated on the other folds."
    return Table("Calibration", ["Probability", ">Segments", ">Stated", ">Right"], rows, caption)


def _interval(low: float, high: float, places: int = 1) -> str:
    return f"{100 * low:.{places}f}–{percent(high, places)}"
