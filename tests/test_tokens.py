"""The tokeniser, against a slow one that reads a word at a time."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import pytest
from conftest import DIALOGUE
from hypothesis import given, settings
from hypothesis import strategies as st

from playhand.corpus.editions import read_edition
from playhand.corpus.lookup import find_edition
from playhand.language import tokenise, tokens
from playhand.language.classes import guessed_class
from playhand.language.context import (
    FEWEST_MODERN,
    LINE_ENDS,
    MARGINS,
    OLD_SHARE,
    POINTED,
    REACH,
    RECENT,
    Style,
    code,
)
from playhand.language.division import COMPOUND, LONGEST_WORD, WordPiece, joined, pieces
from playhand.language.spelling import speller
from playhand.language.tokens import Tokeniser, possible_words

WEIGHTS = dict(zip(speller().weights.keys.tolist(), speller().weights.values.tolist(), strict=True))


@dataclass
class Word:
    piece: WordPiece | None
    printed: str
    line: int
    gap: str
    mark: str = ""
    style: Style = Style.UNCLEAR
    regular: str = ""


def slow_pieces(lines):
    """Each piece with its line, what is printed before it, and the mark after it."""
    found = []
    for number, line in enumerate(lines):
        parts = COMPOUND.split(line)
        for gap, compound, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
            for piece in pieces(compound, speller()):
                found.append(Word(piece, piece.printed, number, gap))
                gap = piece.hyphen
            found[-1].mark = after.strip()
    archaic = [word.piece.folded in speller().old_spellings for word in found]
    for at, word in enumerate(found):
        near = archaic[max(at - REACH, 0) : at + REACH + 1]
        if sum(near) >= OLD_SHARE * len(near):
            word.style = Style.OLD
        elif len(found) >= FEWEST_MODERN:
            word.style = Style.MODERN
        word.regular = word.piece.readings[word.style]
    return found


def slow_joins(found):
    words = []
    for word in found:
        both = None
        if words and words[-1].line == word.line and not words[-1].mark:
            before = words[-2].regular if len(words) > 1 else ""
            both = joined(before, words[-1].regular, word.regular, word.piece.folded, speller())
        if both:
            printed = words.pop().printed + word.gap + word.printed
            word = replace(word, piece=None, printed=printed, regular=both)
        words.append(word)
    return words


def slow_evidence(words, at, model):
    """The sum of the weights of the clues around a word."""

    def gap(place):
        if not 0 <= place < len(words):
            return 0
        ends_line = place == len(words) - 1 or words[place + 1].line != words[place].line
        return LINE_ENDS * ends_line + POINTED * bool(words[place].mark)

    def word(place):
        return code(words[place].regular) if 0 <= place < len(words) else 0

    def word_class(place):
        regular = words[place].regular if 0 <= place < len(words) else None
        return (
            0 if regular is None else code(speller().classes.get(regular) or guessed_class(regular))
        )

    before, after = gap(at - 1) if at else 3, gap(at)
    clues = [(0, 0, 4 * before + after)]
    for role, name in ((1, word), (6, word_class)):
        clues.append((role, before, name(at - 1) if before < 3 else 0))
        clues.append((role + 1, after, name(at + 1) if after < 3 else 0))
        clues.append((role + 2, before, name(at - 2) if before < 3 else 0))
        clues.append((role + 3, after | gap(at + 1), name(at + 2) if after < 3 else 0))
        clues += [(role + 4, 0, name(place)) for place in range(at - RECENT, at)]
    return sum(WEIGHTS.get(model << 40 | 4 * role + n << 32 | name, 0) for role, n, name in clues)


def slow_tokenise(lines):
    words = slow_joins(slow_pieces(lines))
    regular = [word.regular for word in words]
    for at, word in enumerate(words):
        if word.piece and (homograph := speller().homographs.get(word.piece.folded)):
            evidence = slow_evidence(words, at, homograph.model) + homograph.bias
            stays = homograph.first == word.piece.folded and evidence <= MARGINS[word.style]
            is_second = evidence + homograph.odds > 0 and not stays
            regular[at] = homograph.second if is_second else homograph.first
    return [(w.printed, word, w.line, w.mark) for w, word in zip(words, regular, strict=True)]


def rows(tokens):
    return [token[:4] for token in tokens]


WORDS = "I then too more my ſelfe to day morrow 't ’s 'll is i' th' th'other o're & "
WORDS += "frō yᵉ 3 000 2d bee heele"
GAPS = [" ", " ", " ", "", "-", "‐", ",", ", ", "  ", "\n", "\xa0", "—", " ? ", "\ud800", "\0", "_"]
LINES = st.lists(
    st.lists(st.tuples(st.sampled_from(WORDS.split()), st.sampled_from(GAPS)), max_size=12).map(
        lambda pairs: "".join(word + gap for word, gap in pairs)
    )
    | st.text(max_size=20),
    max_size=4,
)


@settings(max_examples=400)
@given(LINES)
def test_any_lines_are_read_as_a_word_at_a_time(lines):
    assert rows(tokenise(lines)) == slow_tokenise(lines)


@pytest.mark.parametrize("name", ["lear@q1", "lear@folger", "Volpone"])
def test_a_play_is_read_as_a_word_at_a_time(shared, name):
    lines = [line.printed for line in read_edition(find_edition(name)).lines[:1200]]
    assert rows(tokenise(lines)) == slow_tokenise(lines)


@given(LINES)
def test_each_word_is_at_its_byte_and_survives_pickling(lines):
    found = tokenise(lines)
    assert pickle.loads(pickle.dumps(found)) == found
    for printed, _, line, _, start in found:
        assert lines[line].encode(errors="surrogatepass")[start:].startswith(printed.encode())


def test_a_homograph_may_be_either_word():
    assert possible_words("more then my selfe") == [("more",), ("then", "than"), ("myself",)]


def test_joined_words_do_not_grow_without_end():
    assert max(map(len, tokenise(["king" + " 's" * 500]).regular)) <= LONGEST_WORD + 2


def test_threads_share_a_tokeniser():
    texts = [[f"{word}{letter}e then my selfe" for word in WORDS.split()] for letter in "bcdfglmn"]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(Tokeniser(speller()).tokens, texts))
    assert list(map(rows, found)) == list(map(slow_tokenise, texts))


def test_what_is_remembered_is_bounded(monkeypatch):
    monkeypatch.setattr(tokens, "MOST_REMEMBERED", 50)
    tokenise([DIALOGUE])
    assert tokenise(["haue"]).regular == ("have",)
    assert tokens._tokeniser().forms.bytes == len("haue")
