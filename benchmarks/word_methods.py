"""Measure the published methods, and entropy: python benchmarks/word_methods.py"""

from collections import defaultdict
from itertools import chain

import numpy as np
from pages import publish

import playhand
from playhand.attribution.candidates import secure_authors
from playhand.attribution.methods.networks import Networks
from playhand.corpus.corpus import CATALOGUE
from playhand.corpus.families import FOLDS
from playhand.features.source import Source, canons

SETTINGS = {
    "delta": [
        "",
        *(f"measure={m}" for m in ("eder", "argamon", "minmax")),
        "measure=cosine,words=2000",
    ],
    "zeta": [""],
    "networks": ["", "shuffle=true", "words=100"],
    "phrases": ["", "rarity=5,divided=false,power=1"],
    "markers": ["", "function_words=false"],
    "verse": [""],
}
RIVALS = ["all", "eight", "Jonson", "Fletcher", "Middleton", "Marlowe", "Marlowe,Greene,Peele"]
PAIRS = [("Jonson", "Shakespeare"), ("Marlowe", "Shakespeare"), ("Fletcher", "Marlowe")]
THE_TALK = ["The talk", "4.4", "9.5", "over 16", "Jonson–Shakespeare", "Fletcher–Marlowe"]
THE_TALK += ["almost all", "11 of 11", ""]


def accuracies():
    for method, choices in SETTINGS.items():
        for settings in choices:
            cells = []
            for authors, words in (("eight", 2000), ("eight", 1000), ("benchmark", 2000)):
                result = playhand.validate(
                    method=method, settings=settings, candidates=authors, words=words
                )
                (own,) = result.summary
                cells.append(f"{100 * own.right:.1f} / {100 * own.mean_per_author:.1f}")
            yield method, f"`{settings}`" if settings else "default", *cells


def rules():
    """The published rules, with profiles of the eight alone: one rule depends on who is there."""
    eight = secure_authors(CATALOGUE, "eight")
    for rule in ("talk", "shared", "smoothed"):
        right = defaultdict(list)
        for fold in range(FOLDS):
            held = [w for w in CATALOGUE.secure_works if w.canon in eight and w.fold == fold]
            kept = canons(CATALOGUE.without(held))
            model = Networks(100, rule=rule).profiles(
                {name: kept[name] for name in eight}, CATALOGUE
            )
            for work in held:
                source = Source(work.edition, CATALOGUE)
                nearest = model.score(source, source.segments(2000)).argmax(axis=1)
                right[work.canon] += [eight[author] == work.canon for author in nearest]
        shares = np.mean([*chain(*right.values())]), np.mean([*map(np.mean, right.values())])
        yield f"`{rule}`", " / ".join(f"{100 * share:.1f}" for share in shares)


def zetas():
    for rivals in RIVALS:
        result = playhand.zeta(against=rivals)
        yield (
            f"`{rivals}`",
            *(f"{share:.1%}" for share in (result.right, *(s.right for s in result.sides))),
        )


def profiles():
    for rule, words in (("talk", 100), ("shared", 100), ("smoothed", 250)):
        result = playhand.networks(rule=rule, words=words)
        means = {(e.a, e.b): e.mean for e in result.entropies}
        ends = ("–".join(end(means, key=means.get)) for end in (min, max))
        plays = sorted(result.plays, key=lambda play: -play.entropies["Shakespeare"])
        sizes = [playhand.text(play.title).lines[-1].stop for play in plays]
        with_length = np.corrcoef(sizes, [play.entropies["Shakespeare"] for play in plays])[0, 1]
        yield (
            f"`{rule}`, {words} words",
            *(f"{means[pair]:.1f}" for pair in PAIRS),
            *ends,
            f"{sum(play.nearest == 'Shakespeare' for play in plays)} of {len(plays)}",
            f"{sum(not play.secure for play in plays[:11])} of 11",
            f"{with_length:.2f}",
        )


if __name__ == "__main__":
    head = "Method", "Settings", "8 authors, 2,000 words", "8, 1,000", "17, 2,000"
    publish("The other methods", [head, *accuracies()])
    publish("Rules of the networks", [("Rule, 100 words", "8 authors, 2,000 words"), *rules()])
    publish("Zeta", [("Shakespeare against", "Right", "His segments", "Theirs"), *zetas()])
    head = ["Rule", *map("–".join, PAIRS), "Lowest", "Highest", "Plays nearest Shakespeare"]
    head += ["Shared, of the furthest", "Correlation with length"]
    publish("Profiles", [head, THE_TALK, *profiles()])
    orders = playhand.entropy("hamlet@folger").orders
    rows = ((o.context, f"{o.bits:.2f}", f"{o.redundancy:.0%}") for o in orders)
    publish("Entropy", [("Context in *Hamlet*", "Bits", "Redundancy"), *rows])
