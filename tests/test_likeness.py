"""Whether two readings are one word: the rulings, the learned table, and how it is learned."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from conftest import DIALOGUE, text_of
from hypothesis import given
from hypothesis import strategies as st

import playhand
from playhand.build import likeness as learning
from playhand.collation.likeness.evidence import Use, weigh
from playhand.collation.likeness.judgement import likeness, may_be_alike
from playhand.collation.likeness.table import FORM, pack, shipped, unpack
from playhand.collation.witness import Witness
from playhand.core.errors import ReadError
from playhand.language.spelling import speller
from playhand.language.variants import number

LABELS = Path(__file__).parents[1] / "benchmarks" / "likeness-labels.csv"


def use(forms, before="the", after="of"):
    words = tuple(map(speller().regular, forms))
    return Use(tuple(forms), words, before, after, False, False, 1, 0)


readings = st.lists(st.text("aeufstn'•1", min_size=1, max_size=6), min_size=1, max_size=2)


@given(readings, readings)
def test_any_two_readings_are_judged_alike_in_either_order(a, b):
    assert likeness(use(a), use(b)) == likeness(use(b), use(a))


@given(st.sampled_from(learning.read_labels(LABELS)), st.text("aeiyl1'w", min_size=1, max_size=3))
def test_the_quick_refusal_agrees_with_the_judgement(example, stray):
    for x, y in [
        (example.a.forms[0], example.b.forms[0]),
        (stray, stray[::-1] + "e"),
        (stray, "i"),
    ]:
        a, b = use([x]), use([y])
        assert may_be_alike((x, *a.words), (y, *b.words)) or likeness(a, b) is None


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("14", 14),
        ("twenty one", 21),
        ("four score and ten", 90),
        ("a hundred and fifty", 150),
        ("twenty five thousand three hundred", 25_300),
        ("three and", None),
        ("a", None),
        ("3rd", None),
    ],
)
def test_numbers_in_words(words, value):
    assert number(words.split()) == value


def test_the_shipped_network_is_of_todays_evidence():
    """After a change to the evidence, run `playhand corpus rebuild-likeness`."""
    table, examples = shipped(), learning.read_labels(LABELS)[::10]
    said = [table.network.probability(weigh(e.a, e.b, table).numbers) > 0.5 for e in examples]
    assert np.mean(np.equal(said, [each.is_accident for each in examples])) > 0.87


def test_no_labelled_variant_is_hidden_by_the_network():
    variants = [each for each in learning.read_labels(LABELS)[::3] if not each.is_accident]
    kinds = Counter(likeness(each.a, each.b) for each in variants)
    assert kinds["slip"] == kinds["division"] == kinds["damage"] == 0 < kinds["doubtful"]


def test_a_table_keeps_its_counts_and_learns_from_labels():
    counts = learning.Counts()
    for _ in range(4):
        counts.add(Witness("", text_of(DIALOGUE)))
    for word in ["sad", "bad", "mad", "lad", "had", "pad", "dad", "fad"]:
        counts.spellings.update({(word, word): 2, (word + "de", word): 2})
    examples = learning.read_labels(LABELS)[::50]
    table = unpack(pack(learning.taught(learning.counted(counts), examples)))
    for name, count in [("you", counts.words["you"]), ("pray you", counts.pairs["pray", "you"])]:
        assert table.count(name) == pytest.approx(count, rel=0.1) and count >= 4
    assert (table.count(FORM + "sadde"), table.count("you pray")) == (2, 0)
    assert table.attraction("pray", "you") > table.attraction("you", "pray")
    assert table.spelling_odds("gad", "gadde") > table.spelling_odds("gad", "had")


def test_rebuilding_needs_labels(tmp_path):
    (path := tmp_path / "labels.csv").write_text("a,b\n1,2\n")
    with pytest.raises(ReadError, match="labelled readings"):
        playhand.rebuild_likeness(path)
