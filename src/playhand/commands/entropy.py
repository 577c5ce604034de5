"""Measure how predictable a text's letters are, or try guessing them yourself."""

import random
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, islice, pairwise, permutations
from math import log2
from typing import Annotated

from playhand.attribution.subject import Subject, open_subject
from playhand.commands.shared.declaration import Option, command
from playhand.commands.shared.options import (
    Part,
    Spelling,
    TextArgument,
    TextSpelling,
    check_spelling,
)
from playhand.core.checks import check_range
from playhand.core.errors import RequestError
from playhand.core.inputs import TextName
from playhand.corpus.corpus import CATALOGUE
from playhand.language.information import (
    ALPHABET,
    ContextEntropy,
    Divergence,
    Game,
    LetterFrequency,
    entropies,
    frequencies,
    relative_entropy,
    spelt,
)
from playhand.report import figures
from playhand.report.page import Drawing, Page, Table, percent, several
from playhand.report.places import Linked, Place
from playhand.report.result import Result, provenance, unwritten

FEWEST_SIGNS = 100
FEW_SIGNS = 20_000
MOST_TEXTS = 12
GAME_WORDS = 10
BIGRAMS_SHOWN = 15


@dataclass(frozen=True)
class Entropies(Result):
    citation = "The entropy of the letters was estimated"

    orders: list[ContextEntropy]
    letters: list[LetterFrequency]
    bigrams: list[LetterFrequency]
    relative: list[Divergence]

    def page(self) -> Page:
        part = str(self.provenance.settings["part"] or "")
        names = enumerate(dict.fromkeys(order.text for order in self.orders))
        cells = {name: Linked(name, Place(part, at)) for at, name in names}
        orders = [
            [
                cells[o.text],
                str(o.context),
                f"{o.bits:.3f}",
                percent(o.redundancy, 1),
                f"{o.bits_as_counted:.3f}",
            ]
            for o in self.orders
        ]
        relative = [
            [cells[d.a], cells[d.b], f"{d.letters:.4f}", f"{d.bigrams:.4f}"] for d in self.relative
        ]
        titles = " and ".join(cells)
        return Page(
            title=f"Entropy of {self.with_part(titles)}",
            records=map(vars, self.orders),
            lead=[
                _finding(self.orders),
                "With 27 signs equally likely, the letters and the space, each would carry 4.755 "
                "bits.",
            ],
            tables=[
                Table(
                    "Bits per sign, given the signs before it",
                    ["Text", ">Context", ">Held out", ">Redundancy", ">As counted"],
                    orders,
                    "Quote the held-out figure. The last column falls towards 0 in any text, since "
                    "a long context is seldom seen twice.",
                ),
                Table(
                    "Relative entropy, in bits", ["From", "To", ">Letters", ">Bigrams"], relative
                ),
                _frequencies("Letters", self.letters, 26, cells),
                _frequencies("The commonest bigrams", self.bigrams, BIGRAMS_SHOWN, cells),
            ],
            figures={
                "orders": Drawing(
                    "Bits per sign at each length of context.",
                    lambda: figures.letters.orders(self.orders),
                ),
                "letters": Drawing(
                    "The frequency of each letter.",
                    lambda: figures.letters.frequencies(self.letters),
                ),
            },
        )


@dataclass(frozen=True)
class Guessing(Result):
    """A game that an interface is to play with its user."""

    game: Game = unwritten()

    def page(self) -> Page:
        return Page("Shannon's guessing game", [], ["Play it at a terminal, or in the workbench."])


@command(
    "Entropy",
    ("Methods", 8),
    {"Hamlet": "text=Hamlet"},
    texts=["A text", "Another, if you wish"],
    needs=1,
)
def entropy(
    *texts: TextArgument,
    part: Part = None,
    spelling: TextSpelling = "regular",
    order: Annotated[int, Option("The most letters of context.", "Letters of context", "")] = 5,
    guess: Annotated[
        bool, Option("Play Shannon's guessing game on a few words.", recorded=False)
    ] = False,
    seed: Annotated[
        int | None, Option("For the game: the same number picks the same words.", recorded=False)
    ] = None,
) -> Entropies | Guessing:
    """How predictable a text's letters are.

    Example: playhand entropy Hamlet --guess
    """
    if guess:
        if len(texts) != 1 or texts[0] == "-":
            raise RequestError("The game needs one text, as a title or a file.")
        return Guessing(game(texts[0], part, spelling, seed))
    if not 1 <= len(texts) <= MOST_TEXTS:
        raise RequestError(f"Give from 1 to {MOST_TEXTS} texts, as in hamlet@q2.")
    check_range("order", order, 0, 10)
    subjects = [open_subject(text, CATALOGUE) for text in texts]
    titles = [subject.source.title for subject in subjects]
    names = [t if titles.count(t) == 1 else f"{t} ({n})" for n, t in enumerate(titles, 1)]
    signs = {name: _signs(s, part, spelling) for name, s in zip(names, subjects, strict=True)}
    orders, letters, bigrams, notes = [], [], [], []
    for name, run in signs.items():
        if len(run) < FEWEST_SIGNS:
            raise RequestError(
                f"{name} has {len(run)} letters from a to z. Give at least {FEWEST_SIGNS}."
            )
        if len(run) < FEW_SIGNS:
            notes.append(f"{name} is short, so its entropy is overstated and its rates are rough.")
        for context, (bits, counted) in enumerate(entropies(run, order)):
            orders.append(
                ContextEntropy(name, context, bits, 1 - bits / log2(len(ALPHABET)), counted)
            )
        letters += frequencies(name, Counter(run.replace(" ", "")))
        bigrams += frequencies(name, Counter(a + b for a, b in pairwise(run) if " " not in (a, b)))
    relative = [
        Divergence(
            a, b, relative_entropy(signs[a], signs[b], 1), relative_entropy(signs[a], signs[b], 2)
        )
        for a, b in permutations(signs, 2)
    ]
    made = provenance(*(subject.hashes for subject in subjects))
    return Entropies(orders, letters, bigrams, relative, notes=notes, provenance=made)


def game(
    text: TextName, part: str | None = None, spelling: Spelling = "regular", seed: int | None = None
) -> Game:
    """A game on a few words, taken at random from a text."""
    if not (words := _signs(open_subject(text, CATALOGUE), part, spelling).split()):
        raise RequestError(f"{text} has no letters from a to z. Give an English text.")
    start = random.Random(seed).randrange(max(len(words) - GAME_WORDS, 0) + 1)
    return Game(" ".join(words[start : start + GAME_WORDS]))


def _finding(orders: list[ContextEntropy]) -> str:
    """Each text's lowest held-out figure."""
    lowest = (min(rows, key=lambda o: o.bits) for _, rows in groupby(orders, lambda o: o.text))
    listed = "; ".join(
        f"{o.bits:.3f} bits in {o.text}, given {several(o.context, 'sign')} before it"
        for o in lowest
    )
    return f"On held-out text, a letter or space carries about {listed}."


def _signs(subject: Subject, part: str | None, spelling: Spelling) -> str:
    check_spelling(spelling)
    words = getattr(subject.source.text.spoken, spelling)
    return spelt([word for span in subject.source.part(part).spans for word in words[slice(*span)]])


def _frequencies(
    title: str, counted: list[LetterFrequency], most: int, cells: dict[str, Linked]
) -> Table:
    rows = [
        [cells[f.text], f.letters, f"{f.count:,}", percent(f.share, 2), f"{1 / f.share:,.0f}"]
        for _, group in groupby(counted, lambda frequency: frequency.text)
        for f in islice(group, most)
    ]
    caption = f"These are {len(rows):,} of {len(counted):,}. JSON has them all."
    columns = ["Text", "Letters", ">Count", ">Share", ">One in"]
    return Table(title, columns, rows, caption if len(rows) < len(counted) else "")
