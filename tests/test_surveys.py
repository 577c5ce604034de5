import csv
import io
import json
import re
from dataclasses import replace

import causes
import pytest
from conftest import run, tei, text_of

import playhand
from playhand.attribution.calibration.judging import Judge
from playhand.attribution.candidates import Field
from playhand.attribution.claims import marlowe, prepared
from playhand.attribution.claims.controls import controls
from playhand.attribution.claims.status import status
from playhand.attribution.methods.verdict import Verdict
from playhand.collation.relations import Study
from playhand.collation.roles import speaking_parts
from playhand.collation.witness import Witness
from playhand.commands.editions import metre_of
from playhand.corpus.corpus import CATALOGUE
from playhand.corpus.lookup import find_work
from playhand.corpus.retests import published, read_claims
from playhand.report.writers import FORMATS, written

SPEECHES = """\
KING. Go fetch the keeper of the western gate,
And bid him bring the prisoner to our court,
For we will hear the prisoner plead himself.
DUKE. My gracious lord, he cannot stand for cold,
Nor hath he tasted bread these seven days.
KING. Then let a litter bear him through the town.
DUKE. It shall be done before the time of prayer,
Although the sight will move the common sort.
KING. We fear no murmur of the common sort.
"""


def only_variant(old, new):
    assert SPEECHES.count(old) == 1
    texts = (text_of(own) for own in (SPEECHES, SPEECHES.replace(old, new)))
    (variant,) = Study(*map(Witness, "AB", texts), metre_of).variants
    return variant


@pytest.mark.parametrize(
    ("old", "new", "sign", "cause"),
    [
        ("to our court,\nFor we will hear the prisoner ", "", "eye-skip", "error"),
        ("a litter", "a a litter", "dittography", "error"),
        ("the sight", "the fight", "long s", "error"),
        ("the time", "the tune", "minims", "error"),
        ("KING. Then let a litter bear him through the town.\n", "", "clean cut", "deliberate"),
        ("seven days.", "seven days, and bid him bring the prisoner.", "anticipation", "error"),
    ],
)
def test_each_sign_is_found(old, new, sign, cause):
    variant = only_variant(old, new)
    assert (variant.cause, variant.signs[0][: len(sign)]) == (cause, sign)


@pytest.mark.parametrize(("old", "new"), [("western", "northern"), ("Go fetch", "Go, go fetch")])
def test_another_word_or_a_rhetorical_repeat_is_undecided(old, new):
    assert only_variant(old, new).cause == "undecided"


def test_abbreviations_are_one_part_unless_they_fit_two():
    names = ["Polon", "Pol", "Cord", "Corn", "Cor"]
    text = tei("".join(f"<sp><speaker>{name}.</speaker><l>Ay</l></sp>" for name in names))
    assert speaking_parts(Witness("", text)) == ["Polon", "Polon", "Cord", "Corn", "Cor"]


def test_planted_gaps_are_told_apart(shared):
    tally = causes.trial("Twelfth Night", 1) + causes.trial("Epicoene", 2)
    assert sum(tally[pair] for pair in causes.CAUSES.items()) >= 0.9 * tally.total()


@pytest.mark.parametrize(
    ("a", "b", "relation"),
    [
        ("merchant of venice@q1", "merchant of venice@q2", "reprint"),
        ("lear@q1", "lear@f", "revised"),
        ("hamlet@q1", "hamlet@f", "rewritten"),
        ("Tempest", "Macbeth", "unrelated"),
    ],
)
def test_relations(shared, a, b, relation):
    result = playhand.editions(a, b)
    assert result.pairs[0].relation == relation
    assert all(relation in written(result, format) for format in ("text", "json", "html"))
    if relation == "rewritten":  # The classic finding.
        assert [part.speaker for part in result.parts[:2]] == ["Volt", "Marcell"]


def test_lost_pages_are_no_revision_in_plain_text_but_a_cut_scene_is(shared, tmp_path):
    for name, part in [("q1", None), ("q2", None), ("f", "1-2.8,3.2-4")]:
        text = playhand.text(f"merchant of venice@{name}", part=part)
        (tmp_path / name).write_text(written(text, "text"), "utf-8")
    (pair,) = playhand.editions(tmp_path / "q1", tmp_path / "q2").pairs
    assert (pair.relation, round(pair.lost_words, -2)) == ("reprint", 1700)
    assert playhand.editions(tmp_path / "f", tmp_path / "q2").pairs[0].relation == "revised"


def test_one_edition_is_not_enough():
    with pytest.raises(playhand.PlayhandError, match="Name two editions"):
        playhand.editions("lear@q1")


@pytest.mark.parametrize(
    ("chance", "power", "expected"),
    [
        (0.9, 0.5, "supported"),
        (0.89, 1.0, "undecided"),
        (0.99, 0.4, "undecided"),
        (0.01, 1.0, "undecided"),
        (0.001, 0.9, "contradicted"),
        (0.001, 0.4, "undecided"),
        (0.001, None, "undecided"),
    ],
)
def test_the_rule(chance, power, expected):
    assert status(chance, power) == expected


def test_the_survey_has_every_play_and_author_of_the_talk():
    found = {(own.text, own.author) for own in published(None)}
    assert len({text for text, _ in found}) == 20
    assert {("titus-andronicus", "Middleton"), ("1-henry-vi", "Marlowe")} <= found
    assert {("macbeth", "Shakespeare"), ("london-prodigal", "Shakespeare")} <= found


def test_controls():
    assert controls()[0].supported >= 0.7
    for control in controls():
        assert control.contradicted <= 0.02 if control.true else control.supported <= 0.05


def unlisted(row):
    """Which plays pass a control can turn on the last digit, and their share is compared."""
    return {name: value for name, value in row.items() if name != "control_plays"}


def test_the_shipped_controls_and_variations_are_fresh(shared):
    """After rebuilding the verdict, run `playhand corpus rebuild-claims`."""
    fresh = json.loads(prepared.claims_table())
    assert prepared._shipped()["stamp"] == fresh["stamp"]
    survey = json.loads(written(playhand.claims(), "json"))
    for name in ("controls", "marlowe"):
        assert list(map(unlisted, survey[name])) == [
            pytest.approx(unlisted(row), abs=0.005) for row in fresh[name]
        ]


def test_a_status_does_not_wait_for_the_other_methods(shared, monkeypatch, tmp_path):
    monkeypatch.setattr("playhand.attribution.methods.registry.METHODS", ["verdict", "delta"])
    quick, full = (playhand.claims("Arden", every_method=every) for every in (False, True))
    assert [list(result.claims[0].methods) for result in (quick, full)] == [
        ["verdict"],
        ["verdict", "delta"],
    ]
    assert replace(quick.claims[0], methods={}) == replace(full.claims[0], methods={})
    assert ["Each method" in written(result, "text") for result in (quick, full)] == [False, True]
    saved = json.loads(written(full, "json"))
    del saved["provenance"]["options"]["every_method"]
    (tmp_path / "earlier.json").write_text(json.dumps(saved))
    assert playhand.check(tmp_path / "earlier.json").same


def test_a_claim_follows_its_text(shared, tmp_path):
    (claims := tmp_path / "claims.csv").write_text("Mine\n\nText;Author\nplay.txt;fletcher\n")
    for title, expected in [("Bonduca", "supported"), ("Sejanus", "contradicted")]:
        text = written(playhand.text(title, part="2"), "text")
        (tmp_path / "play.txt").write_text(text, "utf-8")
        (tested,) = playhand.claims(file=claims).claims
        assert tested.status == expected
        assert 0.7 < tested.power <= 1


def test_a_weak_test_contradicts_nobody(shared):
    found = {claim.author: claim for claim in playhand.claims("Changeling").claims}
    rowley = found["W. Rowley"]
    assert (rowley.status, rowley.power, found["Middleton"].status) == ("undecided", 0, "supported")
    assert rowley.reason.startswith("consistent with") and "W. Rowley" in rowley.plausible


def test_a_claim_follows_the_canon(shared, tmp_path):
    (corpus := tmp_path / "corpus.csv").write_text(
        "file,author,title,use\ncatalogue,,,\n,,Miseries of Enforced Marriage,no\n"
    )
    before, after = (playhand.claims("Pericles", corpus=own).claims for own in (None, corpus))
    assert [own.author for own in before] == ["Wilkins", "Shakespeare"]
    assert before[0].status != "untestable" == after[0].status


def test_a_passage_is_anchored_to_its_words(shared, tmp_path):
    rows = "text,author,part,from,rivals\nH8,Fletcher,3.2,{},Shakespeare\n"
    (claims := tmp_path / "claims.csv").write_text(rows.format("What should this mean"))
    result = playhand.claims(file=claims)
    assert result.claims[0].opening.startswith("What should this meane")
    assert result.claims[0].candidates == ["Fletcher", "Shakespeare"]
    assert all("Fletcher" in written(result, format) for format in FORMATS)
    assert next(csv.DictReader(written(result, "csv").splitlines()))["author"] == "Fletcher"
    assert result.claims[0].probability > 0.85
    claims.write_text(rows.format("my kingdom for a horse"))
    with pytest.raises(playhand.PlayhandError, match="Cannot find"):
        playhand.claims(file=claims)


def test_marlowe_is_tried_against_his_rivals(shared):
    result = playhand.claims("2 Henry VI")
    alone, rivals, like_size, early = result.marlowe
    assert alone.condition == "Against Shakespeare alone"
    # His contemporaries take some of the probability, however the canons are cut.
    for row in (rivals, like_size, early):
        assert (row.status, row.best) == ("undecided", "Marlowe")
        assert 0.1 < row.probability < alone.probability
    assert len({row.probability for row in (rivals, like_size, early)}) == 3
    assert alone.status == "undecided" and alone.control < 0.1


def test_marlowes_control_is_of_plays_that_are_not_his():
    judge = Judge(Verdict(), Field(CATALOGUE, {"Marlowe": "", "Shakespeare": ""}, []))
    share, plays = marlowe.control(judge, 4000, 0.5)
    assert 0.02 < share < 0.5
    assert {find_work(title).canon for title in plays} & {"Peele", "Kyd"}
    assert "Marlowe" not in {find_work(title).canon for title in plays}


def test_a_claims_date_is_read_as_a_spreadsheet_saves_it():
    rows = "".join(f"H8;Fletcher;{date}\n" for date in ("1613.0", "1,613", "c. 1613", "n/a", ""))
    found = read_claims(io.BytesIO(f"text;author;date\n{rows}".encode()), "claims.csv")
    assert [own.date for own in found] == [1613, 1613, 1613, None, None]


def test_what_has_no_text_is_untestable():
    (tested,) = json.loads(run("claims", "Spanish Tragedy", "--format", "json").stdout)["claims"]
    assert tested["status"] == "untestable"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("play,who\nH8,Kyd", "no header row"),
        ("text,author\n", "has 0 claims"),
        ("text,author\nH8,", "needs a text and an author"),
        ("text,author,date\nH8,Fletcher,soon", "has the date 'soon'"),
        ("text,author\nH8,Bacon", "no author 'Bacon'"),
        ("text,author,part\nH8,Fletcher,1.1,1.2", "more cells"),
    ],
)
def test_a_bad_list_of_claims(tmp_path, content, message):
    (claims := tmp_path / "claims.csv").write_text(content)
    with pytest.raises(playhand.PlayhandError, match=re.escape(message)):
        playhand.claims(file=claims)
