"""The columns of words, their hash table and their pieces, against slow and obvious ways."""

import pickle
import re

import numpy as np
from conftest import DIALOGUE
from hypothesis import given
from hypothesis import strategies as st

from playhand.collation.witness import Witness
from playhand.core.columns import Column
from playhand.core.hashing import HashTable
from playhand.language import tokenise
from playhand.language.unregulated import as_printed
from playhand.readers.draft import tidy
from playhand.texts import Kind, Line, Scene, Text

STRINGS = st.lists(st.sampled_from(["", "a", "b", "é", "a\0", "ab"]), max_size=12)


@given(st.lists(STRINGS, max_size=4))
def test_columns_join_as_lists_do(lists):
    whole = [string for strings in lists for string in strings[::-2]]
    joined = Column.joined(Column.of(strings)[::-2] for strings in lists)
    assert list(joined.strings()) == list(pickle.loads(pickle.dumps(joined)).strings()) == whole
    assert joined.dictionary.tolist() == list(dict.fromkeys(whole))
    assert joined.map(len, int).tolist() == list(map(len, whole))


def test_a_hash_table_agrees_with_a_dict_as_it_grows():
    rng, table, plain = np.random.default_rng(0), HashTable(np.int64(-1)), {}
    keys = rng.permutation(np.append(np.arange(3000) << 40, rng.integers(1, 2**63, 3000)))
    for part in np.split(keys, [0, 1, 200, 300, 4000]):
        table.add(part, part // 7)
        plain |= {key: key // 7 for key in part.tolist() if key}
        assert table.get(keys).tolist() == [plain.get(key, -1) for key in keys.tolist()]


def slow_pieces(line, words):
    pieces, start, end = [], 0, 0
    for printed, _, _, _, byte in words:
        place = len(line.encode()[:byte].decode())
        assert line.startswith(printed, place)
        if end:
            cut = end + re.search(r"(?<=\s)\S*$|[(\[“]*$", line[end:place]).start()
            pieces.append(line[start:cut])
            start = cut
        end = place + len(printed)
    return [*pieces, line[start:] + "\n"]


SCRAPS = st.sampled_from([*DIALOGUE.split()[:8], "ſo", "my selfe", *" " * 6, *"([“”,-—?"])
LINES = st.builds(
    Line,
    st.lists(SCRAPS, max_size=8).map("".join).map(tidy).filter(bool),
    st.sampled_from(Kind),
    number=st.none() | st.integers(1, 9),
)


@given(st.lists(LINES, max_size=8), st.sampled_from([tokenise, as_printed]))
def test_pieces_are_cut_as_a_line_at_a_time(lines, cut):
    text = Text("", "", tuple(lines), cut([line.printed for line in lines]))
    expected = [
        piece
        for at, line in enumerate(lines)
        for piece in slow_pieces(line.printed, [word for word in text.spoken if word[2] == at])
    ]
    assert Witness("", text).pieces.texts == expected


@given(st.lists(LINES, max_size=12), st.sets(st.integers(0, 12)))
def test_lines_are_numbered_as_by_counting_on_from_the_editors(lines, breaks):
    text = Text("", "", tuple(lines), tokenise([line.printed for line in lines]))
    edges = sorted({0, len(text), *(text.line_starts[at] for at in breaks if at < len(lines))})
    scenes = tuple(Scene(str(at), *edges[at : at + 2]) for at in range(len(edges) - 1))
    text, expected = text.described(scenes=scenes), []
    for ref, start, stop in scenes:
        number = 0
        for word in range(start, stop):
            if word == start or text.spoken.line[word] != text.spoken.line[word - 1]:
                number = max(lines[text.spoken.line[word]].number or 0, number + 1)
            expected.append(f"{ref}.{number}")
    assert text.refs == [text.ref(word) for word in range(len(text))] == expected
