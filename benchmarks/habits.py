"""Measure the verse tests and the markers: python benchmarks/habits.py

The scholars' tables are read from ../shared/published.
"""

import csv
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from pages import publish
from scipy.stats import spearmanr

import playhand
from playhand.attribution.methods.markers import Markers
from playhand.corpus.corpus import CATALOGUE
from playhand.corpus.families import FOLDS, in_fold
from playhand.corpus.lookup import find_edition
from playhand.features.source import Source
from playhand.metre.measures import Measures
from playhand.metre.scansion import scan
from playhand.texts import Kind

HERE = Path(__file__).parent
PUBLISHED = HERE.parents[1] / "shared" / "published"
SPEDDINGS_PARTS = {"1.3+1.4": "1.3,1.4", "3.2a": "3.2.1-252", "3.2b": "3.2.253-999"}
COUNTESS, REST = "1.2-2.2", "1.1,3-5"
HOY = {"ye": 22, "hath": 11, "doth": 18, "'em": 27, "them": 18, "i'th'": 7, "o'th'": 2}
UNSEEN_MARKUP = ["Hamlet", "1 Henry IV", "Much Ado", "Winter's Tale", "Merchant", "Coriolanus"]


def rows(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


@cache
def measured(name):
    text = Source(find_edition(name), CATALOGUE).text
    return Measures(text, scan(text))


def spedding(edition, test="feminine"):
    """His percentage for each unit, and ours. His two parts of 4.2 are joined."""
    counts = {}
    for row in rows(PUBLISHED / "spedding-1850.csv"):
        part = SPEDDINGS_PARTS.get(row["unit"], row["unit"].rstrip("ab"))
        counts[part] = counts.get(part, 0) + np.array(
            [row["redundant_syllables"], row["lines"]], int
        )
    ours = [
        playhand.verse(edition, part=part, by="whole").total.rates[test].rate for part in counts
    ]
    return np.array([100 * hits / lines for hits, lines in counts.values()]), 100 * np.array(ours)


def shakespeare():
    """For each play in both editions: the row of the metrical table, and our two counts."""
    for row in rows(PUBLISHED / "metrical-table.csv"):
        if row["play"] not in ("Pericles", "Two Noble Kinsmen"):
            yield row, *(playhand.verse(f"{row['play']}@{e}").total for e in ("folger", "f"))


def labelled(ending=""):
    """Each model-labelled line's label and the scanner's, in the editions whose keys so end."""
    for row in rows(HERE / "verse-labels.csv"):
        if not row["edition"].endswith(ending):
            continue
        found = measured(row["edition"])
        at = np.searchsorted(found.scansion.stops, int(row["stop"]))
        whole = found.pentameter[at] and found.scansion.stops[at] == int(row["stop"])
        ours = "other" if not whole else "feminine" if found.feminine[at] else "masculine"
        yield row["ending"] if row["ending"] in ("other", "masculine") else "feminine", ours


def media(stripped):
    """Lines by the Folger's markup and by the scanner, perhaps denied that and the speeches."""
    counts = Counter()
    for name in UNSEEN_MARKUP:
        text = given = measured(f"{name}@folger").text
        if stripped:
            kinds = {Kind.PROSE: Kind.VERSE}
            lines = (
                own._replace(kind=kinds.get(own.kind, own.kind), speech=0) for own in text.lines
            )
            given = replace(text, lines=tuple(lines))
        found = Measures(given, scan(given))
        for start, form in zip(found.scansion.starts, found.forms, strict=True):
            counts[text.lines[text.spoken.line[start]].kind, form == "prose"] += 1
    return [
        counts[k, k is Kind.PROSE] / (counts[k, True] + counts[k, False])
        for k in ("verse", Kind.PROSE)
    ]


def held_out(method, authors):
    """Each of these authors' works, and a model that was fitted without its fold."""
    for fold in range(FOLDS):
        held = in_fold(CATALOGUE, fold)
        model = method.fit(CATALOGUE.without(held))
        for work in held:
            if work.canon in authors and work.canon in model.authors:
                yield work, Source(work.edition, CATALOGUE), model


def acts_right(method, pair=("Fletcher", "Massinger")):
    right = []
    for work, source, model in held_out(method, pair):
        acts = [act for act in source.whole.by_act(source.scenes) if act.ref.isdigit()]
        scores = model.score(source, acts)[:, list(map(model.authors.index, pair))]
        right += list(scores.argmax(axis=1) == pair.index(work.canon))
    return int(sum(right)), len(right)


def false_alarms():
    """The p-values of every marker in every held-out scene, against its own author."""
    found = []
    for work, source, model in held_out(Markers(), CATALOGUE.authors):
        counts = model.method.counted(source, source.whole.by_scene(source.scenes))
        found.append(model.distributions.p_values(counts)[:, model.authors.index(work.canon)])
    return np.vstack(found)


def against_spedding():
    for name, edition in ("Folio", "H8@f"), ("Folger", "H8@folger"):
        for test in ("feminine", "feminine_strict"):
            his, ours = spedding(edition, test)
            errors = f"{np.abs(ours - his).mean():.2f}", f"{(ours - his).mean():+.2f}"
            yield name, f"`{test}`", f"{np.corrcoef(his, ours)[0, 1]:.3f}", *errors


def against_the_metrical_table():
    plays = list(shakespeare())
    for name, column, ours in [
        ("Feminine endings (König)", "feminine_pct", lambda u: u.feminine / u.lines),
        ("The same, blank verse", "feminine_pct", lambda u: u.blank_feminine / u.blank),
        ("Run-on lines (König)", "run_on_pct", lambda u: u.run_on / u.lines),
        ("Rhymed lines (Fleay)", "rhymed_pentameter", lambda u: u.rhymed),
        ("Light and weak endings (Ingram)", "light_and_weak_endings", lambda u: u.light + u.weak),
    ]:
        whole = [(row[column], *map(ours, own)) for row, *own in plays if "(" not in row[column]]
        theirs, folger, folio = np.array(whole, float).T
        gap = f"{100 * np.abs(folger - folio).mean():.2f}" if folio.max() < 1 else ""
        yield name, *(f"{spearmanr(theirs, own)[0]:.3f}" for own in (folger, folio)), gap


def countess():
    for name, part in [("The Countess: 1.2, 2.1, 2.2", COUNTESS), ("The rest", REST)]:
        total = playhand.verse("Edward III", part=part).total
        rates = (total.rates[test] for test in ("blank_feminine_strict", "feminine"))
        yield name, f"{total.lines:,}", *(f"{r.rate:.1%} ({r.low:.1%}–{r.high:.1%})" for r in rates)


def labels():
    counts, calls = Counter(labelled()), ("feminine", "masculine", "other")
    yield "Label", "Called feminine", "Called masculine", "Not called a pentameter"
    for label, name in zip(calls, ("Feminine", "Masculine", "No plain pentameter"), strict=True):
        yield name, *(counts[label, call] for call in calls)


def markers_held_out():
    (right, acts), (bare, _) = map(acts_right, (Markers(), Markers(False)))
    found = false_alarms()
    return (
        f"Of {acts} acts of held-out Fletcher and Massinger plays, the markers put {right} on the "
        f"right side, and {bare} without the function words.\nIn held-out scenes, a count has `p` "
        f"under 0.05 against its own author {(found < 0.05).mean():.1%} of the time, and under "
        f"0.01 {(found < 0.01).mean():.1%} of the time."
    )


if __name__ == "__main__":
    head = "Text", "Count", "r", "Mean error", "Bias"
    publish("Spedding on feminine endings", [head, *against_spedding()])
    publish(
        "The metrical table", [("Test", "Folger", "Folio", "Gap"), *against_the_metrical_table()]
    )
    publish("Edward III", [("Scenes", "Lines", "Strict, blank verse", "Inclusive"), *countess()])
    publish("Labelled lines", labels())
    given = {"The markup and speeches": False, "Only the lines": True}
    shares = ((name, *(f"{s:.1%}" for s in media(bare))) for name, bare in given.items())
    publish("Verse or prose", [("Given", "Verse", "Prose"), *shares])
    counts = {row.marker: row.count for row in playhand.markers("Weathercock").total}
    head, ours = ("*A Woman Is a Weathercock*", *HOY), ("Here", *map(counts.get, HOY))
    publish("Hoy's counts", [head, ("Hoy", *HOY.values()), ours])
    publish("Markers held out", markers_held_out())
