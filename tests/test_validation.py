from dataclasses import dataclass, field

import numpy as np
import pytest

import playhand
from playhand.attribution import prepared
from playhand.attribution.calibration.calibrator import Calibrator, threshold
from playhand.attribution.calibration.open_set import conditional_logit, posterior
from playhand.attribution.crowd import crowd, sole_author
from playhand.attribution.trials import (
    LADDER,
    OUTSIDER,
    Trials,
    columns_of,
    run_trials,
    tried_works,
)
from playhand.attribution.validation.accuracy import accuracy
from playhand.build.verdict import verdict_arrays
from playhand.core import cache
from playhand.core.errors import RequestError
from playhand.corpus.corpus import CATALOGUE
from playhand.features.source import canons
from playhand.report.writers import written


def test_the_oldest_results_make_way(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYHAND_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "MOST_KEPT", 2500)
    padding = cache.cached(lambda letter: letter * 1000)
    assert [padding(letter)[0] for letter in "abcd"] == list("abcd")
    assert len(list(tmp_path.glob("computed/*/*"))) == 2


def test_the_verdict_meets_the_benchmark():
    (found,) = playhand.validate().summary
    assert (found.authors, found.works, found.words) == (8, 92, 2000)
    assert found.right >= 0.948
    assert found.mean_per_author >= 0.86
    assert found.segments_named_right >= 0.82
    assert found.segments_named_without_true_author <= 0.05
    assert found.outsiders_named <= 0.05
    assert found.right_low < found.right < found.right_high
    assert found.mean_per_author_low < found.mean_per_author < found.mean_per_author_high


def test_delta_matches_its_published_baseline():
    (found,) = playhand.validate(method="delta").summary
    assert (found.right, found.mean_per_author) == pytest.approx((0.765, 0.64), abs=0.025)


def test_probabilities_mean_what_they_say_on_held_out_folds():
    result = playhand.validate(candidates="benchmark", words=1000)
    assert result.summary[0].right_when_named >= 0.95
    assert result.summary[0].named_without_true_author <= 0.08
    assert result.summary[0].calibration_error <= 0.03
    assert [row.words for row in result.lengths] == list(LADDER)
    assert all(row.right_when_sure >= 0.9 for row in result.lengths)
    for row, author in zip(result.confusion, result.authors, strict=True):
        assert row.nearest[row.author] / sum(row.nearest.values()) == pytest.approx(
            author.right, 1e-3
        )
    for figure in ("calibration", "lengths"):
        assert b"Right" in written(result, "svg", figure=figure)
    assert all(band.right > band.stated - 0.06 for band in result.calibration)


def test_a_canon_of_one_play_is_only_a_rival():
    result = playhand.validate(candidates="Shakespeare,Fletcher,Wilkins")
    assert [row.author for row in result.authors] == ["Fletcher", "Shakespeare"]
    assert "Wilkins" in result.notes[0]
    with pytest.raises(RequestError, match="Wilkins"):
        playhand.validate(candidates="Shakespeare,Wilkins")


@dataclass(frozen=True)
class Spy:
    """Scores 2 if it has seen the tested work, its other part, or any play by that outsider."""

    authors: tuple = ()
    seen: set = field(default_factory=set)
    families = ()

    def fit(self, corpus):
        return Spy(tuple(canons(corpus)), set(map(self.family, tried_works(corpus))))

    def score(self, source, passages):
        seen = self.family(CATALOGUE.works[source.origin.work]) in self.seen
        return np.full((len(passages), len(self.authors)), 1.0 + seen)

    def family(self, work):
        return work.series or work.id if work.canon else sole_author(work)


def test_no_work_is_scored_by_a_model_that_has_seen_it():
    trials = run_trials(Spy(), CATALOGUE, {2000: 2000})[2000]
    assert trials.scores.max() == 1
    assert set(range(len(CATALOGUE.secure_works))) < set(trials.work)
    removed = trials.author[trials.truth == OUTSIDER]
    assert set(removed) == {OUTSIDER, *range(len(CATALOGUE.secure_authors))}


def test_the_crowd_is_of_authors_with_no_canon():
    assert len(crowd(CATALOGUE)) > 60
    assert not any(CATALOGUE.authors[sole_author(work)].canon for work in crowd(CATALOGUE))


def made_up_trials(signal, seed=0):
    """Noise, with the true author's score raised by `signal`."""
    work = np.repeat(np.arange(len(tried_works(CATALOGUE))), 8)
    scores = np.random.default_rng(seed).normal(size=(len(work), len(CATALOGUE.secure_authors)))
    trials = Trials.of(CATALOGUE, scores.astype("f4"), work)
    trials.scores[np.arange(len(work)), trials.truth] += signal * (trials.truth != OUTSIDER)
    return trials


FIELD = columns_of(CATALOGUE, ["Dekker", "Fletcher", "Ford", "Jonson", "Shakespeare"])
MASK = np.isin(range(len(CATALOGUE.secure_authors)), FIELD)


def chances(trials, tested):
    return Calibrator.fit({500: trials}, CATALOGUE).chances(tested.scores, 500, MASK)


def test_calibration_carries_over_to_fresh_trials_with_outsiders_at_their_prior():
    fresh = made_up_trials(3, seed=1)
    fresh = fresh.where(np.isin(fresh.truth, [*FIELD, OUTSIDER]))
    found = chances(made_up_trials(3), fresh)[:, FIELD]
    weights = fresh.weights * np.where(fresh.truth == OUTSIDER, 5, 1)
    right, top = np.array(FIELD)[found.argmax(axis=1)] == fresh.truth, found.max(axis=1)
    assert np.average(top, weights=weights) == pytest.approx(
        np.average(right, 0, weights), abs=0.06
    )
    assert np.average(right, weights=weights * (top >= threshold(500))) > 0.9


def test_scores_that_rise_and_fall_together_are_read_against_each_other():
    plain, distances = made_up_trials(3), made_up_trials(3)
    distances.scores[:] += np.random.default_rng(1).normal(0, 9, (len(plain.work), 1))
    found, expected = chances(distances, distances), chances(plain, plain)
    assert np.corrcoef(found[:, FIELD].ravel(), expected[:, FIELD].ravel())[0, 1] > 0.95


def test_the_conditional_logit_recovers_its_coefficients():
    chance, prior = np.random.default_rng(0), np.array([0.1, 0.2, 0.3, 0.4])
    features = chance.normal(size=(20_000, 3, 2)).astype("f4")
    drawn = posterior(features @ [1.5, -0.5], prior).cumsum(axis=1) < chance.random((20_000, 1))
    truth = np.array([0, 1, 2, OUTSIDER])[drawn.sum(axis=1)]
    found = conditional_logit(features, truth, np.ones(len(truth)), prior)
    assert found == pytest.approx([1.5, -0.5], abs=0.05)


def test_a_freak_score_does_less_for_an_author_whose_own_plays_do_not_stand_out():
    trials, (weak, strong, *_) = made_up_trials(6), FIELD
    trials.scores[trials.truth == weak, weak] -= 6
    freaks = made_up_trials(0).where(slice(2))
    freaks.scores[[0, 1], [weak, strong]] = 12
    found = chances(trials, freaks)
    assert 1 - found[0, weak] > 0.1 > 0.01 > 1 - found[1, strong]


def test_several_methods_side_by_side():
    result = playhand.validate(method="delta,markers")
    assert [row.method for row in result.summary] == ["delta", "markers"]
    assert "By method" in written(result, "text")


def test_a_useless_method_names_nobody():
    trials = made_up_trials(0)
    assert chances(trials, trials)[:, :-1].max() < 0.3


def test_lengths_are_interpolated_on_a_log_scale_and_fade_below_it():
    calibrator = Calibrator.fit({100: made_up_trials(1), 400: made_up_trials(4)}, CATALOGUE)
    scores = made_up_trials(4).scores[:5]
    ratios = {words: calibrator.log_ratios(scores, words) for words in (50, 100, 200, 400, 9000)}
    assert ratios[200] == pytest.approx((ratios[100] + ratios[400]) / 2)
    assert (ratios[50], ratios[9000]) == (
        pytest.approx(ratios[100] / 2),
        pytest.approx(ratios[400]),
    )


def test_intervals_resample_works_not_passages():
    """Half of 14 plays are wholly wrong. Resampling 112 passages would give only ±9 points."""
    trials = made_up_trials(99).among(columns_of(CATALOGUE, ["Fletcher"]))
    wrong = np.isin(trials.work, np.unique(trials.work)[:7])
    trials.scores[wrong, FIELD[0]] = 999
    assert accuracy(trials, FIELD, seed=0).right == pytest.approx((0.5, 0.25, 0.75), abs=0.04)


def test_a_damaged_or_unwritable_cache_changes_no_answer(tmp_path, monkeypatch):
    calls = []

    @cache.cached
    def double(number):
        calls.append(number)
        return 2 * number

    monkeypatch.setenv("PLAYHAND_CACHE", str(tmp_path))
    assert [double(1), double(1), double(2)] == [2, 2, 4]
    assert calls == [1, 2]
    for path in tmp_path.glob("computed/double/*"):
        path.write_bytes(path.read_bytes()[:-2])
    assert double(1) == 2
    monkeypatch.setenv("PLAYHAND_CACHE", str(path))
    assert double(1) == 2
    assert calls == [1, 2, 1, 1]


def test_the_prepared_verdict_is_what_the_code_makes():
    made, shipped = verdict_arrays(), prepared.shipped()
    assert set(made) | {"pairs"} == set(shipped)
    assert made.pop("stamp") == shipped["stamp"]
    for name, array in made.items():
        assert np.allclose(array, shipped[name], atol=0.01, rtol=0.002), name
