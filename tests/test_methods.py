"""One contract for every method, and each method's arithmetic against a slow oracle."""

import math
import random
import re
import statistics
from dataclasses import FrozenInstanceError
from itertools import permutations

import numpy as np
import pytest
from conftest import DIALOGUE, corpus_of, text_of
from hypothesis import given
from hypothesis import strategies as st

from playhand.attribution.methods import rare_words, verdict
from playhand.attribution.methods.delta import Delta
from playhand.attribution.methods.numerics import mean_root
from playhand.attribution.methods.registry import METHODS, find_method
from playhand.attribution.methods.verdict import Verdict
from playhand.core.errors import RequestError
from playhand.corpus.corpus import CATALOGUE
from playhand.features.source import Source, canons

COMMON = ["the", "and", "of", "my", "love", "lord", "good", "come", "king", "sir"]
HABITS = {"A": "ye", "B": "hath", "C": "thou"}


def play(habit, seed, size=4000):
    """Pentameters with one habitual word. B's mostly end feminine."""
    chance, words = random.Random(seed), []
    while len(words) < size:
        for _ in range(5):
            words += [f" {chance.choice([*COMMON[:4], habit])}", f" {chance.choice(COMMON[4:9])}"]
        words += [" sir"] * (chance.random() < (0.7 if habit == "hath" else 0.1))
        words[-1] += "\n"
    return "".join(words[:size])


PLAYS = {name: [play(habit, f"{name}{n}") for n in range(3)] for name, habit in HABITS.items()}
CORPUS = corpus_of(PLAYS)
CANONS = canons(CORPUS)
UNSEEN = Source(text_of(play("hath", "unseen")), CORPUS)


@pytest.fixture(params=METHODS)
def method(request):
    return find_method(request.param)


def test_a_method_finds_the_author_and_says_why(method):
    model = method.fit(CORPUS)
    scores = model.score(UNSEEN, UNSEEN.segments(1000))
    assert model.authors == ("A", "B", "C")
    assert scores.argmax(axis=1).tolist() == [1] * 4
    clues = model.explain(UNSEEN, UNSEEN.whole, "B", "A")
    assert [c.weight for c in clues] == sorted((c.weight for c in clues), reverse=True)
    assert any(re.search("hath|feminine", c.term) and c.frequent and c.count for c in clues)


@pytest.mark.parametrize("method", [Verdict(pairs=0), Delta()])
def test_a_word_can_count_by_being_scarce(method):
    found = {c.term: c for c in method.fit(CORPUS).explain(UNSEEN, UNSEEN.whole, "B", "A")}
    assert (found["hath"].frequent, found["ye"].frequent) == (True, False)
    assert found["hath"].count == UNSEEN.text.spoken.regular.count("hath")


def test_settings_are_read_as_typed():
    method = find_method("Networks", " window=10, rule=Talk,shuffle=yes,decay=.5")
    assert (method.window, method.rule, method.shuffle, method.decay) == (10, "talk", True, 0.5)
    assert find_method("delta", {"words": 50}) == Delta(50)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("width=3", "no setting 'width'"),
        ("window", "Cannot read window"),
        ("window=0", "from 1 to 50"),
        ("decay=nan", "Decay cannot be nan"),
        ("rule=mine", "Choose smoothed, shared, talk"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(RequestError, match=message):
        find_method("networks", settings)


def test_a_score_depends_on_neither_order_nor_company(method):
    passages = UNSEEN.segments(500)
    together = method.fit(CORPUS).score(UNSEEN, passages)
    backwards = corpus_of(dict(zip("CBA", PLAYS.values(), strict=True)))
    alone = method.fit(backwards).score(Source(UNSEEN.text, backwards), passages[2:3])
    assert alone[0, ::-1] == pytest.approx(together[2], rel=0.01, abs=0.01)


def test_small_canons_and_strange_passages_give_finite_scores(method):
    corpus = corpus_of({"A": PLAYS["A"], "B": [play("hath", 1, size=300)]})
    model, strange = method.fit(corpus), Source(text_of("zzz " * 50), corpus)
    assert np.isfinite(model.score(strange, [strange.whole])).all()
    assert model.score(strange, []).shape == (0, 2)


def test_settings_and_models_are_frozen(method):
    for frozen in (method, method.fit(CORPUS)):
        with pytest.raises(FrozenInstanceError):
            frozen.words = 1


def test_delta_is_burrows_mean_distance_of_z_scores():
    def rates(words):
        return {word: words.count(word) / len(words) for word in (*COMMON, *HABITS.values())}

    segments = {
        name: [rates(p.text.spoken.regular[n : n + 2000]) for p in plays for n in (0, 2000)]
        for name, plays in CANONS.items()
    }
    everything = [segment for canon in segments.values() for segment in canon]
    expected = [
        statistics.mean(
            abs(rate - statistics.mean(s[word] for s in canon))
            / statistics.stdev(s[word] for s in everything)
            for word, rate in rates(UNSEEN.text.spoken.regular).items()
        )
        for canon in segments.values()
    ]
    assert -Delta().fit(CORPUS).score(UNSEEN, [UNSEEN.whole])[0] == pytest.approx(expected, 1e-4)


def test_zeta_scores_a_lean_towards_markers_against_that_of_the_others():
    def segments(source):
        return [set(source.text.spoken.regular[n : n + 2000]) for n in (0, 2000)]

    def lean(words, habit):
        return ((habit in words) - len(words & (set(HABITS.values()) - {habit}))) / len(words)

    expected = []
    for name, habit in HABITS.items():
        others = [
            lean(s, habit) for a in CANONS if a != name for w in CANONS[a] for s in segments(w)
        ]
        own = statistics.mean(lean(words, habit) for words in segments(UNSEEN))
        expected.append((own - statistics.mean(others)) / (statistics.pstdev(others) + 1e-3))
    found = find_method("zeta").fit(CORPUS).score(UNSEEN, [UNSEEN.whole])[0]
    assert found == pytest.approx(expected, abs=0.01)


def test_the_verdict_is_a_discriminant_with_the_stated_covariance():
    model, fitted = Verdict(editing=0).fit_with_covariance(CORPUS)

    def values(source):
        counts = source.count(source.segments(1000), *Verdict.families).values
        return np.sqrt(counts.astype(float) + 3 / 8)

    plays = np.array([[values(work) for work in canon] for canon in CANONS.values()])
    within = (plays - plays.mean(axis=2, keepdims=True)).reshape(9, 4, -1) / 2
    axes = np.array([size[0] * axis[0] for _, size, axis in map(np.linalg.svd, within)])
    means, axes = plays.mean(axis=2)[..., model.columns], axes[:, model.columns]
    between = (means - means.mean(axis=1, keepdims=True)).reshape(9, -1)
    offsets = means.mean(axis=1) - means.mean(axis=(0, 1))
    of_plays = (between**2).sum(axis=0) / 6
    variances = (within**2).sum(axis=(0, 1))[model.columns] / 9 + of_plays + 0.01
    of_authors = np.maximum((offsets**2).mean(axis=0) - of_plays / 3, 0)
    ratios = of_authors / variances + verdict.LEAST_RATIO + verdict.FEW_AUTHORS / 3
    covariance = 3 * np.diag(variances * ratios.mean() / ratios) + 0.3 * offsets.T @ offsets / 3
    covariance += (verdict.WITHIN_PLAYS * axes.T @ axes + 3 * between.T @ between) / 9
    solved = offsets @ np.linalg.inv(covariance)
    assert fitted.solve(offsets) == pytest.approx(solved, abs=0.01)
    excess = values(UNSEEN)[:, model.columns] - means.mean(axis=(0, 1))
    expected = excess @ solved.T / np.diag(solved @ offsets.T) ** verdict.LENGTH_POWER
    assert model.score(UNSEEN, UNSEEN.segments(1000)) == pytest.approx(expected, abs=0.01)


@given(st.integers(0, 999))
def test_the_vocabularies_gram_matrix_is_that_of_their_weighted_rows(seed):
    width = 2 * rare_words.STRIP + 7
    uses = np.random.default_rng(seed).integers(width, size=(5, 900))
    has = np.array([np.isin(range(width), row) for row in uses])
    spread = has.sum(axis=0)
    rows = has * (spread > 1) * 0.5 / (spread + 1) ** rare_words.RARITY
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    rows *= lengths.mean() / lengths
    found = rare_words.Vocabularies.of(uses, 9000, width, 0.5).gram()
    assert found == pytest.approx(rows @ rows.T, rel=1e-3)


@given(st.floats(0.001, 200), st.floats(0.3, 60))
def test_the_mean_root_agrees_with_summing_the_poisson_distribution(mean, offset):
    expected = sum(
        math.exp(k * math.log(mean) - mean - math.lgamma(k + 1)) * math.sqrt(k + offset)
        for k in range(600)
    )
    assert mean_root(np.array([mean]), np.array([offset]))[0] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("size", [20, 100, 500, 4000])
def test_the_verdicts_mean_score_does_not_depend_on_length(shared, size):
    """But for rare words, which are meant to fade."""
    model = Verdict(rare=0).fit(CATALOGUE)
    source = Source(CATALOGUE.works["changeling"].edition, CATALOGUE)
    usual, found = (model.score(source, source.segments(n)).mean(axis=0) for n in (2000, size))
    assert model.authors[found.argmax()] == "Middleton"
    assert np.corrcoef(usual, found)[0, 1] > 0.99


def test_a_rare_word_counts_for_the_author_whose_plays_have_it():
    filler = [a + b + c for a in "bcdfghjklmnp" for b in "aeiouy" for c in "bcdfgklmnprstvwxz"]
    plays = {
        name: [" ".join([*filler, *filler, rare, f"once{name * n}"]) for n in (1, 2)]
        for name, rare in {"A": "aardvark", "B": "bustard", "C": "coypu"}.items()
    }
    corpus = corpus_of(plays)
    source = Source(text_of(" ".join([*filler[:200], "bustard"])), corpus)
    model = Verdict(words=100, pairs=0).fit(corpus)
    assert model.rare.score(source, [source.whole]).argmax() == 1
    twice = Source(text_of(" ".join([*filler[:199], "bustard", "bustard"])), corpus)
    _, excess = model.rare.excess(twice, twice.whole)
    assert model.rare.score(twice, [twice.whole])[0] == pytest.approx(
        excess @ model.rare.weights, abs=1e-3
    )
    assert model.explain(source, source.whole, "B", "A")[0].term == "bustard"


def test_a_bare_list_of_words_is_not_judged_by_its_lack_of_punctuation():
    model, words = Verdict().fit(CATALOGUE), DIALOGUE * 20
    bare = Source(text_of(re.sub("[,;.?]", "", words)), CATALOGUE)
    for source, expected in ((bare, False), (Source(text_of(words), CATALOGUE), True)):
        pairs = permutations(["Lyly", "Jonson", "Fletcher", "Shakespeare"], 2)
        clues = [clue for pair in pairs for clue in model.explain(source, source.whole, *pair)]
        assert any("|" in clue.term for clue in clues) == expected
