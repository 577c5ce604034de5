import itertools

import numpy as np
import pytest
from conftest import DIALOGUE, text_of
from hypothesis import given
from hypothesis import strategies as st

import playhand
from playhand.attribution.candidates import choose_field
from playhand.attribution.hands.account import Account
from playhand.attribution.hands.boundaries import (
    LONGEST,
    placed_changes,
    runs_of,
    shipped_changes,
)
from playhand.attribution.hands.diarisation import Diarisation, Variation
from playhand.attribution.hands.division import Division
from playhand.attribution.hands.markov import best_path, state_chances
from playhand.attribution.subject import open_subject
from playhand.attribution.trials import OUTSIDER
from playhand.build.verdict import changes_in
from playhand.core.errors import RequestError
from playhand.corpus.corpus import CATALOGUE
from playhand.corpus.lookup import find_edition
from playhand.report.writers import written
from playhand.texts import Passage


@given(st.integers(0, 999), st.integers(1, 5))
def test_the_chain_agrees_with_trying_every_path(seed, length):
    chance = np.random.default_rng(seed)
    evidence, costs = chance.normal(size=(length, 3)), chance.uniform(0.1, 3, length)

    def worth(path):
        return evidence[np.arange(length), path].sum() - costs[1:] @ (np.diff(path) != 0)

    paths = list(itertools.product(range(3), repeat=length))
    assert worth(best_path(evidence, costs)) == pytest.approx(max(map(worth, paths)))
    expected = sum(np.exp(worth(path)) * np.eye(3)[list(path)] for path in paths)
    assert state_chances(evidence, costs) == pytest.approx(expected / expected[0].sum())


@given(st.lists(st.sampled_from(["a ", "king, ", "lord\n"]), min_size=1, max_size=200))
def test_runs_cover_a_passage(words):
    text = text_of("".join(words))
    runs = runs_of(text, Passage("", ((0, len(text)),)), set())
    assert [0, *(run.stop for run in runs)] == [*(run.start for run in runs), len(text)]
    assert max(map(len, runs)) <= LONGEST


def test_a_change_is_moved_to_where_the_evidence_turns():
    text = text_of(DIALOGUE * 100)

    def leads(_, runs):
        return np.array([2.0 if run.start < 1440 else -2.0 for run in runs])

    (change,) = placed_changes(text, Passage("", ((0, len(text)),)), [1750], leads)
    assert 1350 < change.earliest < 1440 <= change.at < 1460 < change.latest < 1550


def divided(means, same=0.01):
    """The path through noisy blocks about some means, among eight authors who score 4 each."""
    chance, play = np.random.default_rng(0), np.arange(40).repeat(15)
    truth = np.where(play < 32, play % 8, OUTSIDER)
    centres = 4 * np.eye(9)[truth, :8] + chance.normal(0, 0.5, (40, 8))[play]
    variation = Variation.fit(centres + chance.normal(0, 0.7, centres.shape), play, truth)
    scores, blocks = means + chance.normal(0, 1.4, means.shape), len(means)
    diarisation = Diarisation(variation, scores, np.full(blocks, 250), np.zeros(blocks, bool))

    def naming(chosen):
        """The first author's, for the blocks that score high for him, and else an outsider's."""
        his = 0.99 if scores[chosen, 0].mean() > 2 else same
        return np.array([his, 1 - his])

    return diarisation.path(naming)


AUTHOR, NOBODY = 4 * np.eye(8)[0], np.zeros(8)
TURNS = np.repeat([0, 1, 0], [30, 20, 30])


def test_a_hand_is_found_that_is_no_known_authors():
    path = divided(np.array([AUTHOR, NOBODY])[TURNS])
    assert path.max() == 1
    assert np.mean((path != path[0]) == TURNS) > 0.95


def test_one_hand_is_left_whole_and_one_authors_two_manners_are_merged():
    assert not divided(np.tile(AUTHOR, (80, 1))).any()
    assert not divided(np.array([AUTHOR, NOBODY])[TURNS], same=0.99).any()


@pytest.fixture
def splice(shared, tmp_path):
    """A file of Jonson and then Fletcher, and the lines of each."""
    parts = [
        playhand.text(t, part=p).lines for t, p in [("Volpone", "1.1-1.2"), ("Bonduca", "1.1")]
    ]
    (path := tmp_path / "splice.txt").write_text(
        "\n".join(line.text for lines in parts for line in lines), "utf-8"
    )
    return path, parts


def test_a_splice_of_two_plays(splice):
    path, parts = splice
    result = playhand.shares(path)
    edge = sum(line.stop - line.start for line in parts[0])
    jonson, fletcher = result.shares
    assert (jonson.author, fletcher.author) == ("Jonson", "Fletcher")
    assert jonson.start == 0 and jonson.stop == fletcher.start == pytest.approx(edge, abs=100)
    assert fletcher.boundary.earliest <= edge <= fletcher.boundary.latest
    assert (jonson.first_line, fletcher.last_line) == (parts[0][0].text, parts[1][-1].text)
    assert sum(hand.percent for hand in result.hands) == pytest.approx(100)
    assert result.held_out == ["Bonduca", "Volpone"]
    assert written(result, "csv").startswith("start,stop,author")
    assert b"Jonson" in written(result, "svg")
    whole = playhand.attribute(path, by="whole")
    assert (whole.shares, whole.hands) == (result.shares, result.hands)
    assert (whole.units[0].author, whole.units[0].outcome) == (None, "divided")


def test_the_candidates_name_the_hands_but_do_not_move_them(splice):
    usual, one = (playhand.shares(splice[0], candidates=names) for names in (None, "Jonson"))
    assert [share.start for share in one.shares] == [share.start for share in usual.shares]
    assert [share.author for share in one.shares] == ["Jonson", None]
    assert b"not named" in written(one, "svg")


@pytest.mark.parametrize("title", ["H8", "Changeling", "Kinsmen"])
def test_attribute_gives_the_same_shares_without_the_text(shared, title):
    ours, theirs = playhand.attribute(title), playhand.shares(title)
    assert ours.hands == theirs.hands
    for a, b in zip(ours.shares, theirs.shares, strict=True):
        assert (a.start, a.stop, a.author) == (b.start, b.stop, b.author)
    edition = find_edition(title)
    assert shipped_changes()[edition.key] == changes_in(edition)


@pytest.mark.parametrize(
    ("title", "author"),
    [("Changeling", "Middleton"), ("Fair Quarrel", "Middleton"), ("Maid's Tragedy", "Fletcher")],
)
def test_a_partner_with_a_small_canon_is_a_hand_with_no_name(title, author):
    hands = {hand.author: hand.percent for hand in playhand.attribute(title).hands}
    assert hands.keys() == {author, None}
    assert 20 < hands[author] < 60


def test_a_play_by_one_author_is_one_share(shared):
    (share,) = playhand.shares("Duchess of Malfi").shares
    assert (share.author, share.boundary) == ("Webster", None)


def test_a_prose_plot_is_no_second_hand():
    assert [hand.author for hand in playhand.attribute("1 Henry IV").hands] == ["Shakespeare"]


def test_a_hand_is_no_surer_of_its_name_than_of_being_a_hand():
    subject = open_subject("Swaggering Damsel", CATALOGUE)
    source, field = subject.source, choose_field(subject, None, None)
    division = Division(source, source.whole, field, may_read=False)
    (apart, passage), (_, both) = division.readings(1)
    assert len(passage) < 1000 and len(both) == len(source.whole)
    (alone,) = division.judge.findings(source, [passage])
    hand = Account(division, division.judge).hands[1]
    assert alone.author and not hand.author
    assert hand.probability == pytest.approx(apart * alone.probability, abs=0.05)


def test_a_stranger_is_given_no_name(shared):
    result = playhand.shares("Bonduca", candidates="Lyly,Jonson")
    assert {share.author for share in result.shares} == {None}
    assert "(someone else)" in written(result, "text")


def test_a_part_in_two_pieces(shared):
    result = playhand.shares("H8", part="1.2,3.1")
    assert [share.author for share in result.shares] == ["Shakespeare", "Fletcher"]
    units = playhand.attribute("H8", part="1.2,3.1").units
    assert sum(share.words for share in result.shares) == sum(unit.words for unit in units)


def test_the_limits(tmp_path):
    for copies, message in ((1, "too short"), (5000, "over 150,000 words")):
        (path := tmp_path / "play.txt").write_text(DIALOGUE * copies)
        with pytest.raises(RequestError, match=message):
            playhand.shares(path)
    path.write_text(DIALOGUE * 4)
    assert b"Score" in written(playhand.shares(path), "svg")
