"""The concordance, against looking at every place, and on lines as students type them."""

import re
from itertools import product

import pytest
from conftest import text_of
from hypothesis import given
from hypothesis import strategies as st
from test_phrases import WORDS, places, rows, shelve, works

import playhand
from playhand.indexing.matching import in_any_order, in_order, word_for_word
from playhand.indexing.patterns import Arc, Word, arcs_of, read_pattern
from playhand.indexing.vocabulary import Vocabulary
from playhand.indexing.words import WordIndex
from playhand.report.page import Table
from playhand.report.writers import FORMATS, written


@given(works, st.permutations(WORDS), st.integers(1, 3), st.integers(0, 6))
def test_the_concordance(texts, order, size, within):
    wanted, index = order[:size], shelve(texts)

    def holds(own):
        return set(wanted) <= set(own) if within else own == wanted

    expected = [
        (start + a, start + b)
        for start, own in places(texts)
        for a in range(len(own))
        for b in range(a + 1, min(a + (within or size), len(own)) + 1)
        if holds(own[a:b]) and not holds(own[a + 1 : b]) and not holds(own[a : b - 1])
    ]
    pattern = tuple(Word((word,)) for word in wanted)
    found = in_any_order(index, pattern, within) if within else word_for_word(index, pattern)
    assert rows(found) == expected


few = st.lists(st.sampled_from(WORDS), min_size=1, max_size=2)


@given(works, st.lists(few, min_size=3, max_size=3), few, few, st.integers(0, 1))
def test_every_path_through_the_arcs_is_followed(texts, plain, other, joined, at):
    ways = [(n, n + 1, words) for n, words in enumerate(plain)]
    ways += [(at, at + 1, other), (at, at + 2, joined)]
    paths = [
        [word for *_, words in path for word in words]
        for size in (2, 3)
        for path in product(ways, repeat=size)
        if [0, *(way[1] for way in path)] == [*(way[0] for way in path), 3]
    ]
    expected = {
        (start + a, start + a + len(path))
        for (start, own), path in product(places(texts), paths)
        for a in range(len(own))
        if own[a : a + len(path)] == path
    }
    arcs = [Arc(a, b, tuple(Word((word,)) for word in words)) for a, b, words in ways]
    found = rows(in_order(shelve(texts), arcs))
    assert set(found) <= expected
    assert [start for start, _ in found] == sorted({start for start, _ in expected})


@given(
    st.text("ab*?[", min_size=1, max_size=5),
    st.lists(st.text("abé", min_size=1, max_size=4), min_size=1, unique=True),
)
def test_wildcards(pattern, words):
    fits = re.compile(re.escape(pattern).replace(r"\*", ".*").replace(r"\?", ".")).fullmatch
    found = Vocabulary(Vocabulary.packed(words)).fitting([pattern])
    assert found.tolist() == [bool(fits(word)) for word in words]


@pytest.mark.parametrize(
    ("typed", "printed", "uses"),
    [
        ("moonlight", "by Moone light, by Moone-light, by moonlight", 3),
        ("moon light", "by Moone light, by Moone-light, by moonlight", 3),
        ("moon-l*", "by Moone light, by Moone-light, by moonlight", 3),
        ("moonlight", "the moone, light as it is", 0),
        ("often", "one of ten", 0),
        ("not able", "a notable knaue", 0),
        ("go in to the house", "goe into the house", 1),
        ("come tomorrow night", "come to\nmorrow night", 1),
        ("selfe am I", "my selfe am I", 1),
        ("I know my", "I know my selfe", 1),
        ("the expense of spirit", "Th'expence of Spirit", 1),
        ("th' expense of spirit", "the expence of Spirit", 1),
        ("a smell in the nose", "a smell i'th' nose, a smell i' the nose, a smell o'th' nose", 2),
        ("'tis true 'tis pity", "it is true, 'tis pittie", 1),
        ("in the", "i'th' nose", 0),
        ("vnkin*", "most vnkinde, most unkind", 1),
        ("unkin*", "most vnkinde, most unkind", 2),
        ("lo?e me", "loue me, or love me not", 2),
    ],
)
def test_word_division_and_printed_spelling(typed, printed, uses):
    arcs = arcs_of(read_pattern(typed, printed=True))
    assert len(rows(in_order(WordIndex.of([text_of(printed)]), arcs))) == uses


def test_a_table_that_is_cut_says_so():
    table = Table("Authors", ["Name"], [["Ann"], ["Bob"], ["Cy"]], "By uses.")
    assert table.cut(3) == table
    assert table.cut(2).rows == [["Ann"], ["Bob"]]
    assert table.cut(2).caption == "By uses. These are the first 2 of 3. JSON has them all."


def test_search_in_any_spelling(shared):
    result = playhand.search("Sea of trouble*", date="1590-1610")
    assert [(hit.work, hit.ref, hit.match) for hit in result.hits] == [
        ("Hamlet", "3.1.67", "Sea of troubles, ")
    ]
    assert all("troubles" in written(result, format) for format in FORMATS)
    assert playhand.search("kisse the Rodde").hits == playhand.search("kiss the rod?").hits != []
    assert {hit.author for hit in playhand.search("rod kiss", within=4, author="Shirley").hits} == {
        "Shirley"
    }
    assert playhand.search("xyzzy plugh").total == 0


@pytest.mark.parametrize(
    ("phrase", "work", "edition"),
    [
        ("ill met by moonlight", "A Midsummer Night's Dream", "Folio, 1623"),
        ("full fathom five", "The Tempest", "Folger"),
        ("the lady doth protest too much", "Hamlet", "Q2, 1604"),
        ("to be or not to be, I there's the point", "Hamlet", "Q1, 1603"),
        ("too too sullied flesh", "Hamlet", "Folger"),
    ],
)
def test_a_work_counts_once_in_the_first_edition_that_has_the_words(shared, phrase, work, edition):
    result = playhand.search(phrase)
    assert [(hit.work, hit.edition) for hit in result.hits] == [(work, edition)]
    assert [(row.author, row.hits, row.works) for row in result.authors] == [("Shakespeare", 1, 1)]
    assert edition in written(result, "text")


def test_every_edition_can_be_listed(shared):
    assert "The Winter's Tale" in [h.work for h in playhand.search("from head to heel").hits]
    result = playhand.search("a sea of troubles", every_edition=True, author="Shakespeare")
    editions = {hit.edition for hit in result.hits}
    assert {"Folio, 1623", "Q2, 1604", "Folger"} <= editions and "Q1, 1603" not in editions
    assert (result.total, result.authors[0].works) == (len(editions), 1)
    assert "--every-edition" in playhand.search("Fortinbras").notes[-1]


@pytest.mark.parametrize(
    ("phrase", "work", "ref"),
    [
        ("Alas, poor Yorick, I knew him well", "Hamlet", "5.1.190"),
        ("tommorow and tommorow and tommorow", "Macbeth", "5.5.22"),
        ("all that glitters is not gold", "The Merchant of Venice", "2.7.73"),
    ],
)
def test_a_misquotation_is_offered_its_source(shared, phrase, work, ref):
    result = playhand.search(phrase, author="Shakespeare")
    assert (result.total, result.nearest[0].work, result.nearest[0].ref) == (0, work, ref)
    assert "The nearest passages" in written(result, "text")
