"""The equal error rates of `same-hand`, beside LambdaG's: python benchmarks/same_hand.py

The peer is lambdag 0.2.0 from PyPI. It is slow, so both are also tried on a sample of the pairs.
LambdaG reads the same regular spelling, with all but function words masked by part of speech.
"""

import random

import numpy as np
from lambdag import LambdaGMethod
from pages import publish

from playhand.attribution.crowd import sole_author
from playhand.attribution.methods.verdict import Verdict
from playhand.attribution.pairs import ROUNDS, Pair, likeness, paired, rounds
from playhand.attribution.prepared import pair_trials
from playhand.attribution.same_hand import PairModel, equal_error_rate
from playhand.attribution.trials import tried_works
from playhand.corpus.corpus import CATALOGUE
from playhand.features.source import Source
from playhand.language.classes import masked

SAMPLES = {500: 150, 2000: 100, 8000: 50}
"""For each length, the pairs of each kind that the peer is given."""
REFERENCE_PLAYS, REFERENCES, ORDER = 20, 3, 4


def sentences(source, passage):
    spoken, (start, stop) = source.text.spoken, passage.spans[0]
    words = zip(masked(spoken.regular[start:stop]), spoken.mark[start:stop], strict=True)
    return "".join(word + (" . " if {*".?!:"} & {*mark} else " ") for word, mark in words)


def all_pairs():
    for size in SAMPLES:
        errors = PairModel.of(pair_trials(CATALOGUE), size).errors(0)
        yield f"{size:,}", *(f"{row.equal_error_rate:.1%} of {row.pairs:,}" for row in errors)


def beside_the_peer():
    """On the first round by author, so that neither method knows any author of a pair."""
    works, chance = list(rounds(CATALOGUE))[ROUNDS], random.Random(0)
    fitted = Verdict().fit_with_covariance(CATALOGUE.without(works))
    others = chance.sample([w for w in tried_works(CATALOGUE) if w not in works], REFERENCE_PLAYS)
    sources = (Source(work.edition, CATALOGUE) for work in others)
    reference = {"others": [sentences(source, source.whole) for source in sources]}
    peer = LambdaGMethod("tokens", ORDER, "kneser_ney", False, True, REFERENCES, random_seed=0)
    for size, count in SAMPLES.items():
        pieces, pairs = paired(CATALOGUE, works, size)
        each = [(source, passage) for source, passages in pieces for passage in passages]
        names = [sole_author(CATALOGUE.works[source.origin.work]) for source, _ in each]
        cosines, model = likeness(*fitted, pieces), PairModel.of(pair_trials(CATALOGUE), size)
        ours, theirs = [], []
        for kind in (Pair.ONE_AUTHOR, Pair.TWO_AUTHORS):
            chosen = [(a, b) for a, b, found in pairs if found == kind][:count]
            ours.append(model.log_ratios(np.array([cosines[pair] for pair in chosen])))
            problems = [
                (sentences(*each[a]), names[a], sentences(*each[b]), names[b]) for a, b in chosen
            ]
            theirs.append(peer.lambdag(problems, reference))
        yield f"{size:,}", str(2 * count), *(f"{equal_error_rate(*s):.1%}" for s in (ours, theirs))


if __name__ == "__main__":
    publish("One hand or two", [["Words", "Authors with a canon", "Without"], *all_pairs()])
    publish("Beside LambdaG", [["Words", "Pairs", "Playhand", "LambdaG"], *beside_the_peer()])
