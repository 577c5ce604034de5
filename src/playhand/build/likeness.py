"""Learning the table by which a collation tells an accident from a variant."""

import csv
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from playhand.collation.likeness.evidence import Use, weigh
from playhand.collation.likeness.table import (
    ALL_WORDS,
    FORM,
    STEPS,
    Network,
    Table,
    class_of,
    edit_names,
    pair_name,
)
from playhand.collation.witness import Witness
from playhand.corpus.catalogue import Work
from playhand.language.context import code
from playhand.language.variants import letters

HELD_OUT = ("edward-ii", "spanish-tragedy", "pericles")
"""These plays teach or measure the network, as do all that have two early editions."""
FEWEST_USES, FEWEST_PAIRS = 2, 4
"""Rarer words and forms, and rarer pairs of words, are not kept."""
MOST_SPELLINGS = 8
"""Pairs of spellings that are taken from one word."""
COMMON_FORMS = 24_000
NEIGHBOURS = {1: 4, 2: 3, 3: 1}
"""At each edit distance, the forms of other words that are set against a common one."""
LEAST_WEIGHT = 0.05
NETWORKS, UNITS, RIDGE = 6, 16, 20
"""So many networks are fitted from different starts, and their log odds are averaged."""

_PLAIN = re.compile("[a-z']+")


class Labelled(NamedTuple):
    """Two readings, the play that they are from, and whether they differ by accident."""

    play: str
    a: Use
    b: Use
    is_accident: bool


@dataclass
class Counts:
    words: Counter[str] = field(default_factory=Counter)
    pairs: Counter[tuple[str, str]] = field(default_factory=Counter)
    spellings: Counter[tuple[str, str]] = field(default_factory=Counter)
    """The plays in which each form stands for each word."""

    def add(self, witness: Witness) -> None:
        stopped = ((witness.stop_at(at), word) for at, word in enumerate(witness.regular))
        words = [token for tokens in stopped for token in tokens if token]
        self.words.update(words)
        self.pairs.update(pairwise(words))
        self.spellings.update(set(zip(map(letters, witness.printed), witness.regular, strict=True)))

    def forms(self) -> Counter[str]:
        """About how many plays have each form."""
        plays = Counter[str]()
        for (form, _), count in sorted(self.spellings.items()):
            plays[form] = max(plays[form], count)
        return plays


def is_counted(work: Work) -> bool:
    """Whether a play may be counted. A reading that is labelled must not vouch for itself."""
    early = [edition for edition in work.editions if edition.siglum != "folger"]
    return len(early) == 1 and work.id not in HELD_OUT


def read_labels(path: Path) -> list[Labelled]:
    with path.open(encoding="utf-8", newline="") as file:
        return [
            Labelled(row["play"], _use(row, "a"), _use(row, "b"), row["label"] == "none")
            for row in csv.DictReader(file)
        ]


def _use(row: dict[str, str], side: str) -> Use:
    before, *words, after = row[f"{side}_words"].split()
    flags = row[f"{side}_is"].split()
    here, there = map(int, row[f"{side}_uses"].split())
    forms, is_name, is_modern = tuple(row[side].split()), "name" in flags, "modern" in flags
    return Use(forms, tuple(words), before, after, is_name, is_modern, here, there)


def counted(counts: Counts) -> Table:
    """A table with its counts and the weights of its edits, but no network yet."""
    named = Counter[int]()
    for name, count in _named(counts):
        named[code(name)] += count
    codes = sorted(named)
    log_counts = np.round(STEPS * np.log2([named[key] for key in codes])).astype(np.uint8)
    untrained = Network(np.zeros((0, 0)), np.zeros(0))
    return Table(np.array(codes, np.uint32), log_counts, _edit_weights(counts), untrained)


def _named(counts: Counts) -> Iterator[tuple[str, int]]:
    yield ALL_WORDS, counts.words.total()
    yield from ((word, n) for word, n in counts.words.items() if n >= FEWEST_USES)
    yield from ((FORM + form, n) for form, n in counts.forms().items() if n >= FEWEST_USES)
    classes = {word: class_of(word) for word in counts.words}
    for (first, second), count in counts.pairs.items():
        yield classes[first], count
        yield f"{classes[first]} {classes[second]}", count
        if count >= FEWEST_PAIRS:
            yield f"{first} {second}", count


def _edit_weights(counts: Counts) -> dict[str, float]:
    """A logistic regression that tells spellings of one word from near forms of two."""
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression

    ranked = sorted(counts.spellings.items(), key=lambda item: (item[1], item[0]))
    word_of = {form: word for (form, word), _ in ranked if _PLAIN.fullmatch(form + word)}
    plays, chance = counts.forms(), random.Random(0)
    forms = [form for form, n in plays.most_common() if n >= FEWEST_USES and form in word_of]
    same = list(_spellings(forms, word_of, chance))
    different = list(_neighbours(forms[:COMMON_FORMS], word_of, chance))
    names = CountVectorizer(analyzer=lambda pair: edit_names(*pair), min_df=5)
    is_same = np.arange(len(same + different)) < len(same)
    model = LogisticRegression(C=0.5, max_iter=500)
    weights = model.fit(names.fit_transform(same + different), is_same).coef_[0]
    found = zip(names.get_feature_names_out(), weights.astype(np.float16).tolist(), strict=True)
    return {name: weight for name, weight in found if abs(weight) >= LEAST_WEIGHT}


def _spellings(
    forms: Iterable[str], word_of: dict[str, str], chance: random.Random
) -> Iterator[tuple[str, str]]:
    by_word: dict[str, set[str]] = defaultdict(set)
    for form in forms:
        by_word[word_of[form]] |= {form, word_of[form]}
    for spellings in by_word.values():
        pairs = list(combinations(sorted(spellings), 2))
        yield from chance.sample(pairs, min(len(pairs), MOST_SPELLINGS))


def _neighbours(
    forms: list[str], word_of: dict[str, str], chance: random.Random
) -> Iterator[tuple[str, str]]:
    for form in chance.sample(forms, len(forms) // 2):
        (distances,) = process.cdist(
            [form], forms, scorer=Levenshtein.distance, score_cutoff=max(NEIGHBOURS)
        )
        for distance, most in NEIGHBOURS.items():
            near = (forms[at] for at in np.flatnonzero(distances == distance)[:200])
            others = [other for other in near if word_of[other] != word_of[form]]
            yield from ((form, other) for other in chance.sample(others, min(len(others), most)))


def taught(table: Table, examples: Sequence[Labelled]) -> Table:
    """A table with the network that some examples teach, and with those that it fails to learn."""
    network = _fitted(table, examples)
    cruxes = (
        pair_name(a.forms, b.forms)
        for _, a, b, is_accident in examples
        if not is_accident and network.probability(weigh(a, b, table).numbers) > 0.5
    )
    return replace(table, network=network, cruxes=frozenset(cruxes))


def _fitted(table: Table, examples: Sequence[Labelled]) -> Network:
    """Several small networks, as one that takes the evidence as it is."""
    from sklearn.neural_network import MLPClassifier

    evidence = np.array([weigh(each.a, each.b, table).numbers for each in examples], float)
    mean, spread = evidence.mean(axis=0), evidence.std(axis=0).clip(min=0.1)
    labels = [each.is_accident for each in examples]
    models = [
        MLPClassifier(
            (UNITS,), alpha=RIDGE, solver="lbfgs", tol=1e-3, max_iter=5000, random_state=n
        )
        for n in range(NETWORKS)
    ]
    for model in models:
        model.fit((evidence - mean) / spread, labels)
    weights = np.hstack([model.coefs_[0] for model in models]) / spread[:, None]
    biases = np.hstack([model.intercepts_[0] for model in models]) - mean @ weights
    output = np.hstack([model.coefs_[1][:, 0] for model in models])
    bias = sum(model.intercepts_[1][0] for model in models)
    return Network(np.vstack([weights, biases]), np.append(output, bias) / NETWORKS)
