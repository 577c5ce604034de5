"""Measure who is named, and how rightly: python benchmarks/hands.py [SECTION ...]

The sections are alone, calibration, plays, splices, scenes, collaborations, folder, genres and
claims. All use the default candidates unless they say otherwise, and hold out what they test.
"""

import random
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from functools import cache
from html import escape
from itertools import pairwise
from pathlib import Path

import numpy as np
from pages import publish

import playhand
from playhand.attribution.calibration.calibrator import usual_fields
from playhand.attribution.calibration.judging import Judge
from playhand.attribution.calibration.open_set import prior_of
from playhand.attribution.candidates import choose_field, named
from playhand.attribution.claims.controls import controls
from playhand.attribution.claims.retesting import claimed_passage, weighed
from playhand.attribution.crowd import NOT_PLAYS, crowd, sole_author
from playhand.attribution.hands.account import Account
from playhand.attribution.hands.division import Division
from playhand.attribution.methods.verdict import Verdict
from playhand.attribution.prepared import ladder
from playhand.attribution.subject import open_subject
from playhand.attribution.trials import OUTSIDER, columns_of, tried_folds, tried_works
from playhand.attribution.units import divide
from playhand.attribution.validation.accuracy import held_out_calibrators
from playhand.corpus.corpus import CATALOGUE
from playhand.corpus.download import fetch
from playhand.corpus.retests import Retest
from playhand.features.source import Source
from playhand.texts import Passage

WORKS = tried_works(CATALOGUE)
BENCHMARK = [work for work in WORKS if work.fold is not None]
SEVENTEEN = named(CATALOGUE, "benchmark")
HALVES = {"Set the constants (0–4)": range(5), "Unseen (5–9)": range(5, 10)}
SPLICES, FORGOTTEN = 100, 40
"""In the first so many splices, one author's canon is also taken out of the model."""
SAMPLES = {
    "Unseen folds, 100 splices": (range(5, 10), range(SPLICES)),
    "Unseen folds, 200 more": (range(5, 10), range(SPLICES, 3 * SPLICES)),
    "Folds 0–4, 100 splices": (range(5), range(SPLICES)),
}
MIXTURES = 200


def percent(part, whole=1):
    return f"{part / whole:.1%}"


def length(work):
    return len(Source(work.edition, CATALOGUE).whole)


@cache
def passages(size, seventeen=False):
    """The trials of one length, each passage's candidates, and its held-out chances."""
    trials = ladder(Verdict(), CATALOGUE)[size]
    fields = usual_fields(CATALOGUE)[trials.work]
    if seventeen:
        fields[:] = np.isin(range(fields.shape[1]), columns_of(CATALOGUE, SEVENTEEN))
    chances, coverage = np.zeros(fields.shape), np.zeros(len(fields))
    is_named = np.zeros(len(fields), bool)
    for rows, calibrator in held_out_calibrators(trials, CATALOGUE, size):
        found = calibrator.chances(trials.scores[rows], size, fields[rows])
        chances[rows], is_named[rows] = found[:, :-1], calibrator.names(found, size, fields[rows])
        for at in set(trials.work[rows].tolist()):
            coverage[trials.work == at] = calibrator.coverage(size, WORKS[at].date)
    return trials, fields, chances * fields, coverage, is_named


def alone():
    def rows():
        for size in (250, 500, 1000, 2000, 4000, 8000):
            trials, _, chances, _, is_named = passages(size)
            theirs = np.isin(trials.truth, seventeen := columns_of(CATALOGUE, SEVENTEEN))
            right = chances.argmax(1) == trials.truth
            removed = (trials.truth == OUTSIDER) & (trials.author != OUTSIDER)
            shares = (
                trials.right(seventeen)[theirs],
                (passages(size, True)[2].argmax(axis=1) == trials.truth)[theirs],
                (is_named & right)[theirs],
                (is_named & ~right)[theirs],
                is_named[trials.author == OUTSIDER],
                is_named[removed],
            )
            yield f"{size:,}", *(percent(share.mean()) for share in shares)

    among = ["Nearest right, of 17", "Likeliest right, of 17"]
    others = ["Outsiders' named", "Named with the author removed"]
    publish("Passages", [["Words", *among, "Rightly named", "Wrongly named", *others], *rows()])


def calibration():
    """Outsiders are mixed in at their prior, and every candidate counts the same."""

    def rows():
        for size in (250, 500, 2000, 8000):
            trials, fields, chances, coverage, is_named = passages(size)
            outside, top = trials.truth == OUTSIDER, chances.max(axis=1)
            prior = 1 - (prior_of(fields)[:, :-1] * fields).sum(axis=1).mean()
            weights = np.where(outside, prior / outside.sum(), 0)
            known = trials.where(~outside).weights
            weights[~outside] = (1 - prior) * known / known.sum()
            right = chances.argmax(axis=1) == trials.truth
            answers = np.column_stack([chances, 1 - chances.sum(axis=1)])
            ranked, true = -np.sort(-answers), answers[np.arange(len(top)), trials.truth]
            sizes = 1 + (ranked.cumsum(axis=1) <= coverage[:, None]).sum(axis=1)
            held = (answers > true[:, None]).sum(axis=1) < sizes
            early = np.array([work.date < 1595 for work in WORKS])[trials.work]
            bands = [
                is_named & (top >= low) & (top < high)
                for low, high in ((0.8, 0.9), (0.9, 1), (0.99, 1))
            ]
            yield (
                f"{size:,}",
                *(
                    percent(np.average(right[b], weights=weights[b])) if b.any() else "–"
                    for b in bands
                ),
                *(
                    f"{percent(np.average(held[p], weights=weights[p]))} "
                    f"({np.average(sizes[p], weights=weights[p]):.1f})"
                    for p in (early, ~early)
                ),
            )

    sure = ["Right at 80–90%", "At 90% or more", "At 99% or more"]
    held = ["`plausible` holds (size), before 1595", "From 1595"]
    publish("Calibration", [["Words", *sure, *held], *rows()])


def named_words(judged):
    """The words that go to each author, given each unit's length, answer and parts."""
    words = Counter()
    for size, answer, parts in judged:
        if answer.outcome == "divided":
            for part in parts:
                words[part.author] += part.words
        else:
            words[answer.author] += size
    return words


def attributed(work):
    """What `attribute` does, but with the work's whole fold held out, so that ten models serve."""
    subject, folds = open_subject(work.id, CATALOGUE), tried_folds(CATALOGUE)
    held = [
        other for other, fold in zip(WORKS, folds, strict=True) if fold == folds[WORKS.index(work)]
    ]
    field, source = choose_field(subject, None, None), subject.source
    names = {n: "" for n in field.names if CATALOGUE.without(held).authors[n].canon}
    field = replace(field, reasons=names, held_out=held, outsiders=[])
    division = Division(source, source.whole, field, may_read=False)
    account, units = Account(division, division.judge), divide(source, source.whole, "scene")
    judged = zip(units, account.in_context(units), strict=True)
    return named_words((len(unit), *found) for unit, found in judged), len(account.hands)


def plays():
    outsiders = [work for work in crowd(CATALOGUE) if length(work) > 6000]
    later = [work for work in CATALOGUE.secure_works if work.fold is None]
    groups = {
        **{name: [w for w in BENCHMARK if w.fold in folds] for name, folds in HALVES.items()},
        "Other large canons": [w for w in later if not CATALOGUE.authors[w.canon].small],
        "Outsiders": outsiders,
    }

    def rows():
        for name, works in groups.items():
            total, one, misnamed = Counter(), 0, []
            for work in works:
                words, hands = attributed(work)
                wrong = words.keys() - {None, work.canon}
                total.update(all=words.total(), wrong=sum(map(words.get, wrong)))
                total.update(right=words[work.canon] if work.canon else 0)
                one += hands == 1
                misnamed += [f"{work.title} ({', '.join(wrong)})"] if wrong else []
            shares = (percent(total[kind], total["all"]) for kind in ("right", "wrong"))
            yield name, str(len(works)), *shares, str(one), "; ".join(misnamed)

    columns = ["Plays", "Number", "Right", "Wrong", "One hand", "With a wrong name"]
    publish("Whole plays", [columns, *rows()])


@cache
def lines_of(work):
    text = Source(work.edition, CATALOGUE).text
    sizes = np.diff(text.line_starts).tolist()
    return [(line.printed, words) for line, words in zip(text.lines, sizes, strict=True) if words]


def splice(seed, folds):
    """Two to six shares of 500 to 3,000 words from two plays in turn: their authors and lines."""
    chance, works = random.Random(seed), [work for work in BENCHMARK if work.fold in folds]
    first = chance.choice(works)
    pair = first, chance.choice([work for work in works if work.canon != first.canon])
    left = [lines[chance.randrange(len(lines) // 2) :] for lines in map(lines_of, pair)]
    for turn in range(chance.choice([2, 4, 6])):
        lines = left[turn % 2]
        totals = np.cumsum([words for _, words in lines])
        size = np.searchsorted(totals, chance.randint(500, 3000)) + 1
        if size > len(lines):
            return
        yield pair[turn % 2].canon, lines[:size]
        left[turn % 2] = lines[size:]


def likeliest(shares):
    return np.repeat([share.best for share in shares], [share.words for share in shares])


def with_true_changes(parts, sizes, path):
    """The words that are right if the division is given: the most that a better one could do."""
    subject, words = open_subject(path, CATALOGUE), Counter()
    judge = Judge(Verdict(), choose_field(subject, SEVENTEEN, None))
    spans = list(pairwise(np.minimum(np.cumsum([0, *sizes]), len(subject.source.whole)).tolist()))
    hands = [Passage.of("", spans[turn::2]) for turn in (0, 1)]
    for (author, _), hand in zip(parts, judge.findings(subject.source, hands), strict=False):
        words["true: named"] += hand.words * (hand.author == author)
        words["true: likeliest"] += hand.words * (hand.best == author)
    return words


def tried_splice(parts, path, forget):
    """Words by outcome, and the error at each true change. The file is recognised and held out."""
    path.write_text("\n".join(line for _, lines in parts for line, _ in lines), "utf-8")
    sizes = [sum(words for _, words in lines) for _, lines in parts]
    truth, gone = np.repeat([author for author, _ in parts], sizes), parts[0][0]
    found, rest = playhand.shares(path, candidates=SEVENTEEN), sorted({*SEVENTEEN} - {gone})

    def names(shares):
        given = np.repeat([share.author or "" for share in shares], [s.words for s in shares])
        return np.resize(given, len(truth))

    given, his = names(found.shares), truth == gone
    words = Counter(all=len(truth), right=sum(given == truth))
    words.update(wrong=sum((given != truth) & (given != "")))
    words.update(likeliest=sum(np.resize(likeliest(found.shares), len(truth)) == truth))
    words.update(with_true_changes(parts, sizes, path))
    removals = {"candidate": playhand.shares(path, candidates=rest).shares}
    if forget:
        subject = open_subject(path, CATALOGUE)
        field = choose_field(subject, rest, None)
        field.held_out.extend(CATALOGUE.authors[gone].canon)
        division = Division(subject.source, subject.source.whole, field)
        removals["canon"] = Account(division, division.judge).shares
    for kind, shares in removals.items():
        given = names(shares)
        words.update({(kind, "his"): his.sum(), (kind, "unnamed"): sum(given[his] == "")})
        words.update({(kind, "partner's"): sum(~his), (kind, "right"): sum(given == truth)})
    changes, edges = found.shares[1:], np.cumsum(sizes)[:-1]
    errors = [min((abs(share.start - edge) for share in changes), default=np.inf) for edge in edges]
    held = [any(s.boundary.earliest <= at <= s.boundary.latest for at in edges) for s in changes]
    return words, errors, held


def splices():
    named = [["Splices", "Right", "Wrong", "Likeliest right"]]
    named[0] += ["With the true changes: right", "Likeliest right"]
    rest = [["Splices", "Median error", "Intervals that hold"]]
    rest[0] += ["One is no candidate: his unnamed / partner's right", "His canon is removed too"]
    for name, (folds, seeds) in SAMPLES.items():
        words, errors, held = Counter(), [], []
        for seed in seeds:
            if len(parts := list(splice(seed, folds))) > 1:
                with tempfile.TemporaryDirectory() as folder:
                    forget = seed % SPLICES < FORGOTTEN
                    found = tried_splice(parts, Path(folder, "splice.txt"), forget)
                words, errors, held = words + found[0], errors + found[1], held + found[2]
        kinds = ("right", "wrong", "likeliest", "true: named", "true: likeliest")
        named.append([name, *(percent(words[kind], words["all"]) for kind in kinds)])
        removed = (
            f"{percent(words[k, 'unnamed'], words[k, 'his'])} / "
            + percent(words[k, "right"], words[k, "partner's"])
            for k in ("candidate", "canon")
        )
        rest.append([name, f"{np.median(errors):.0f}", percent(np.mean(held)), *removed])
    publish("Splices", named)
    publish("Splices in detail", rest)


def scenes():
    """The probabilities in context, on mixtures of two plays' scenes. A quarter are outsiders'."""
    chance, stated, right, held = random.Random(0), [], [], []
    outsiders = [work for work in crowd(CATALOGUE) if length(work) > 6000]
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(MIXTURES):
            pair = [chance.choice(outsiders if chance.random() < 0.25 else BENCHMARK) for _ in "ab"]
            second, chosen = chance.choice([0.1, 0.3, 0.5]), []
            for both in zip(*map(scenes_of, pair), strict=False):
                side = int(chance.random() < second)
                chosen.append((pair[side].canon, both[side]))
            body = "".join(
                f"<div type='scene' n='{n}'>{s}</div>" for n, (_, s) in enumerate(chosen, 1)
            )
            (path := Path(folder) / "scenes.xml").write_text(
                f"<TEI xmlns='http://www.tei-c.org/ns/1.0'><text><body>{body}</body></text></TEI>"
            )
            units = playhand.attribute(path).units if len(chosen) > 3 else []
            for unit, (author, _) in (
                zip(units, chosen, strict=False) if len(units) == len(chosen) else ()
            ):
                if unit.outcome.weighed:
                    stated.append(unit.probability if unit.author else 0)
                    right.append(unit.author == author)
                    held.append(author in unit.plausible)
    stated, right = np.array(stated), np.array(right)
    limits = (0.7, 0.8), (0.8, 0.9), (0.9, 1), (0.99, 1)
    bands = [(stated >= low) & (stated < high) for low, high in limits]
    cells = (f"{percent(right[band].mean())} of {band.sum():,}" for band in bands)
    sure = ["Right at 70–80%", "At 80–90%", "At 90% or more", "At 99% or more"]
    row = f"{len(stated):,}", *cells, percent(np.mean(held))
    publish("Scenes in context", [["Scenes", *sure, "`plausible` holds"], row])


def scenes_of(work):
    """Each of a play's scenes of 100 words or more, as TEI speeches."""
    text = Source(work.edition, CATALOGUE).text
    for scene in text.scenes:
        speeches = {}
        for number in dict.fromkeys(text.spoken.line[scene.start : scene.stop]):
            line = text.lines[number]
            speeches.setdefault(line.speech, []).append(f"<l>{escape(line.printed)}</l>")
        if scene.stop - scene.start >= 100:
            yield "".join(f"<sp><speaker>A.</speaker>{''.join(s)}</sp>" for s in speeches.values())


def collaborations():
    agreed = [
        work
        for work in CATALOGUE.members
        if work.date >= 1585
        and len(work.credited) > 1
        and any(claim.standing == "agreed" for claim in work.claims)
    ]
    whole, unclaimed, divided = [], [], 0
    for work in agreed:
        hands = playhand.attribute(work.id).hands
        names = {hand.author for hand in hands}
        whole += [work.title] if len(names) == 1 and None not in names else []
        unclaimed += [f"{work.title} ({name})" for name in names - {None, *work.claimed}]
        divided += len(hands) > 1
    row = str(len(agreed)), str(divided), "; ".join(whole), "; ".join(unclaimed)
    columns = ["Plays", "Divided", "Given wholly to one author", "A name that nobody claims"]
    publish("Collaborations", [columns, row])
    henry = (
        named_words((u.words, u, u.parts) for u in playhand.attribute(f"H8@{text}").units)
        for text in ("f", "folger")
    )
    cells = [percent(words.total() - words[None], words.total()) for words in henry]
    publish("Henry VIII named", [["Words of *Henry VIII* named: Folio", "Folger"], cells])


def folder():
    """Folders of three authors with four plays each, on their other plays and on outsiders'."""

    def rows():
        for trio in (
            "Fletcher Jonson Shakespeare",
            "Brome Massinger Shirley",
            "Chapman Dekker Heywood",
        ):
            authors, found = trio.split(), {True: [], False: []}
            with tempfile.TemporaryDirectory() as path:
                for name in authors:
                    for work in CATALOGUE.authors[name].canon[:4]:
                        Path(path, f"{name}_{work.id}.xml").write_bytes(fetch(work.edition))
                tested = [work for name in authors for work in CATALOGUE.authors[name].canon[4:6]]
                others = (a for a in CATALOGUE.secure_authors if a.name not in authors)
                for work in tested + [author.canon[0] for author in others if not author.small]:
                    units = playhand.attribute(work.id, by=2000, alone=True, corpus=path).units
                    names = [unit.author for unit in units if unit.words == 2000]
                    inside = work.canon in authors
                    found[inside] += [n == work.canon if inside else bool(n) for n in names]
            yield (
                ", ".join(authors),
                *(f"{percent(np.mean(f))} of {len(f)}" for f in found.values()),
            )

    columns = ["Folder", "Their passages rightly named", "Outsiders' passages named"]
    publish("Folders", [columns, *rows()])


def genres():
    """Poems, masques and prose, in passages of 1,000 words, each by itself."""
    found = {}
    for work in CATALOGUE.members:
        if work.genre in NOT_PLAYS and not work.disputed and length(work) >= 1000:
            units = playhand.attribute(work.id, by=1000, alone=True).units
            rows = ((u.author, u.probability, sole_author(work)) for u in units if u.words >= 500)
            found.setdefault(work.genre, []).extend(rows)

    def row(genre, units):
        given = [(name == author, chance) for name, chance, author in units if name]
        right, stated = (percent(x) for x in np.mean(given, axis=0)) if given else "––"
        return genre, str(len(units)), str(len(given)), right, stated

    columns = ["Kind", "Passages", "Named", "Right", "Stated"]
    publish("Poems and masques", [columns, *(row(*item) for item in found.items())])


def claims():
    for c in controls():
        print(f"{c.kind}: {percent(c.supported)} supported, {percent(c.contradicted)} contradicted")
    columns = ["Play", "Author", "Whole share", "Power at 1,000 words", "Pieces"]
    publish("Agreed shares", [[*columns, "Supported", "Contradicted"], *agreed_shares()])


def agreed_shares():
    """The shares that scholars accept, as claims: whole, and in pieces of 1,000 words."""
    for id in ("titus-andronicus", "timon-of-athens", "changeling"):
        subject, work = open_subject(id, CATALOGUE), CATALOGUE.works[id]
        judge = Judge(Verdict(), choose_field(subject, None, None))
        accepted = [c for c in work.claims if c.part and c.standing in ("agreed", "unconfirmed")]
        for author in dict.fromkeys(claim.authors[0] for claim in accepted):
            his = [claim for claim in accepted if claim.authors == (author,)]
            share = claimed_passage(Retest(id, author, his, []), subject.source)
            pieces = [piece for piece in share.blocks(1000) if len(piece) == 1000]
            found = judge.findings(subject.source, [share, *pieces])
            whole, *each = (weighed(judge, author, finding) for finding in found)
            statuses = Counter(status for status, *_ in each)
            said = whole[0] if whole[0] != "undecided" else whole[1]
            counts = len(each), statuses["supported"], statuses["contradicted"]
            yield work.title, author, said, percent(each[0][2] or 0), *map(str, counts)


SECTIONS = (alone, calibration, plays, splices, scenes, collaborations, folder, genres, claims)

if __name__ == "__main__":
    for section in SECTIONS:
        if section.__name__ in sys.argv or not sys.argv[1:]:
            section()
