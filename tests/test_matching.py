"""The fast kernels against slow, obvious ones."""

from itertools import combinations, pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import playhand
from playhand.collation import edits, warping
from playhand.collation.matching import Box, Matcher, gap_cost, gaps, rising

units = st.lists(st.integers(0, 3), max_size=40)
words = st.lists(st.integers(0, 3), min_size=1, max_size=70)
REGAN = (
    "Sir, I am made Of the self-same mettle that my sister is",
    "I am made of that self mettle as my sister",
)
SIR = "But I have, sir, a son by order of law", "But I have a son, sir, by order of law"


def slow_distance(a, b, replacing):
    row = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        last, row = row, [i]
        for j, y in enumerate(b, 1):
            row.append(min(last[j] + 1, row[-1] + 1, last[j - 1] + replacing * (x != y)))
    return row[-1]


def slow_warping(a, b):
    cost = {(-1, -1): 0}
    for i, j in product(range(len(a)), range(len(b))):
        ways = [cost[way] for way in ((i - 1, j - 1), (i - 1, j), (i, j - 1)) if way in cost]
        cost[i, j] = (a[i] != b[j]) + min(ways)
    return cost


@given(st.lists(st.integers(0, 9), max_size=9))
def test_rising_keeps_as_many_as_can_be_kept(values):
    pairs = list(enumerate(values))
    choices = [c for n in range(len(pairs) + 1) for c in combinations(pairs, n)]
    possible = [list(c) for c in choices if all(x[1] < y[1] for x, y in pairwise(c))]
    assert rising(pairs) in [c for c in possible if len(c) == len(possible[-1])]


@given(st.sets(st.tuples(st.integers(0, 25), st.integers(0, 25)), max_size=7))
def test_the_chain_is_the_best_of_all_choices(cells):
    matcher = Matcher([n % 5 * n for n in range(26)], range(26))
    offered = sorted(Box(a, a + 1, b, b + 1) for a, b in cells)

    def worth(chain):
        spaces = [gap.sizes for gap in gaps(matcher.whole, chain)]
        return sum(map(matcher.bits, chain)) - sum(gap_cost(*sizes) for sizes in spaces)

    choices = (c for n in range(len(offered) + 1) for c in combinations(offered, n))
    chains = [c for c in choices if all(x.a0 < y.a0 and x.b0 < y.b0 for x, y in pairwise(c))]
    assert worth(matcher.chain(matcher.whole, offered)) == pytest.approx(max(map(worth, chains)))


@given(units, units)
def test_matches_are_equal_words_in_order(a, b):
    matcher = Matcher(a, b)
    matches = matcher.matches(matcher.whole)
    assert all(a[m.a0 : m.a1] == b[m.b0 : m.b1] != [] for m in matches)
    assert all(x.a1 <= y.a0 and x.b1 <= y.b0 for x, y in pairwise(matches))


def test_endless_repetition_is_still_matched():
    matcher = Matcher("ab" * 3000, "ab" * 2000)
    assert sum(match.sizes[0] for match in matcher.matches(matcher.whole)) == 4000


@given(words, words)
def test_warping_agrees_with_the_textbook(a, b):
    result, cost = warping.warping(a, b), slow_warping(a, b)
    path = list(map(tuple, result.path.tolist()))
    assert (path[0], path[-1]) == ((0, 0), (len(a) - 1, len(b) - 1))
    assert {(q[0] - p[0], q[1] - p[1]) for p, q in pairwise(path)} <= {(1, 1), (1, 0), (0, 1)}
    assert result.cost == cost[path[-1]] == sum(a[i] != b[j] for i, j in path)
    assert result.grid.tolist() == [[cost[i, j] for j in range(len(b))] for i in range(len(a))]


@pytest.mark.parametrize("size", [253, 254, 255, 256, 700])
def test_warping_survives_the_largest_cost_that_its_integers_hold(size):
    a, b = ["x"] * size, ["y", "z"] * 20
    result, cost = warping.warping(a, b), slow_warping(a, b)
    assert result.cost == len(result.path) == size
    rows, columns = range(0, size, result.stride), range(0, 40, result.stride)
    assert result.grid.tolist() == [[cost[i, j] for j in columns] for i in rows]


@given(units, units)
def test_edits_cost_the_distance_and_account_for_every_unit(a, b):
    scripts = edits.keystrokes(a, b), edits.levenshtein(a, b), edits.with_moves(a, b, 1)
    costs = [sum(edit.cost for edit in script) for script in scripts]
    assert costs[:2] == [slow_distance(a, b, 2), slow_distance(a, b, 1)]
    assert abs(len(a) - len(b)) <= costs[2] <= costs[0]
    for script in scripts:
        gone = [n for edit in script for n in range(edit.box.a0, edit.box.a1)]
        come = [n for edit in script for n in range(edit.box.b0, edit.box.b1)]
        assert (len(gone), len(come)) == (len(set(gone)), len(set(come)))
        kept = [unit for n, unit in enumerate(a) if n not in gone]
        assert kept == [unit for n, unit in enumerate(b) if n not in come]
        moves = [edit.box for edit in script if edit.action == "move"]
        assert all(a[box.a0 : box.a1] == b[box.b0 : box.b1] for box in moves)


def distances(first, second, **settings):
    result = playhand.distance(first, second, **settings)
    return {(row.measure, row.as_typed): row.distance for row in result.distances}


@pytest.mark.parametrize(("pair", "expected"), [(REGAN, [18, 22, 19]), (SIR, [8, 12, 9])])
def test_the_talks_distances(pair, expected):
    found = distances(*pair)
    keys = ("keystrokes", False), ("keystrokes", True), ("levenshtein", True)
    assert [found[key] for key in keys] == expected


def test_a_moved_sir_is_one_edit():
    assert distances(*SIR)["moves", False] == distances(*SIR, by="word")["moves", False] == 1
    edits = playhand.distance(*SIR, by="word").edits
    (move,) = (edit for edit in edits if (edit.measure, edit.as_typed) == ("moves", False))
    assert (move.action, SIR[0][move.a_start : move.a_stop], move.b_start) == ("move", "sir", 18)


def test_distance_from_nothing_and_between_files(tmp_path):
    assert distances("", "a son")["keystrokes", False] == 4
    assert set(distances("", "").values()) == {0}
    assert set(distances("belovèd", "belove\u0300d").values()) == {0}
    for name, line in zip("qf", SIR, strict=True):
        (tmp_path / f"{name}.txt").write_text(line.replace(" by", "\r\nby"))
    assert distances(str(tmp_path / "q.txt"), tmp_path / "f.txt") == distances(*SIR)
    with pytest.raises(playhand.PlayhandError, match="No such file"):
        playhand.distance("missing.txt", "words")
