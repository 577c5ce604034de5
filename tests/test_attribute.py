import csv

import pytest
from conftest import DIALOGUE, table

import playhand
from playhand.attribution.methods.registry import METHODS
from playhand.core.errors import RequestError
from playhand.corpus.lookup import find_edition
from playhand.report.writers import written


def names(result):
    return [candidate.name for candidate in result.candidates]


def saved(folder, content, name="play.txt"):
    (folder / name).write_text(content, "utf-8")
    return folder / name


def lines_of(title, part=None):
    return "".join(f"{line.text}\n" for line in playhand.text(title, part=part).lines)


def test_henry_viii_agrees_with_spedding(shared):
    spedding = {
        unit: row["author"]
        for row in table(shared / "published/divisions.csv")
        for unit in row["units"].split(";")
        if row["play"] == "Henry VIII"
    }
    for edition in ("f", "folger"):
        units = [u for u in playhand.attribute(f"H8@{edition}").units if u.ref in spedding]
        assert len(units) == 17
        scenes = [unit for unit in units if unit.ref[0].isdigit()]
        assert sum(unit.best == spedding[unit.ref] for unit in scenes) >= len(scenes) - 2
        assert [unit.author for unit in units] == [spedding[unit.ref] for unit in units]


def test_a_divided_scene_is_shown_as_divided():
    result = playhand.attribute("H8")
    (unit,) = (unit for unit in result.units if unit.ref == "3.2")
    assert (unit.author, unit.outcome) == (None, "divided")
    assert (
        {part.author for part in unit.parts} == set(unit.plausible) == {"Fletcher", "Shakespeare"}
    )
    assert sum(part.words for part in unit.parts) == unit.words
    assert [part.words for part in unit.parts] == pytest.approx([2100, 1700], abs=200)
    assert f"Divided: Fletcher ({unit.parts[0].words:,})" in written(result, "text")


def test_the_rest_of_the_play_decides_a_scene_that_cannot_stand_alone():
    together, apart = (playhand.attribute("H8", alone=alone) for alone in (False, True))
    assert (apart.hands, apart.shares) == ([], [])
    for a, b in zip(together.units, apart.units, strict=True):
        assert (a.best, a.probabilities, a.alone) == (b.best, b.probabilities, b.answer)
    assert (together.units[-1].author, apart.units[-1].author) == ("Fletcher", None)


def test_the_spreadsheet_says_what_the_page_says():
    result = playhand.attribute("Changeling")
    rows, (table, *_) = csv.DictReader(written(result, "csv").splitlines()), result.page().tables
    for row, shown, unit in zip(rows, table.rows, result.units, strict=True):
        assert (row["answer"], row["by_itself"]) == (shown[2], shown[4])
        theirs = sum(float(row[name]) for name in names(result))
        assert theirs + unit.alone.someone_else == pytest.approx(1, abs=0.002)


def test_authors_who_cannot_be_parted_are_given_as_a_set():
    (unit,) = (result := playhand.attribute("Titus", part="1", by="whole", alone=True)).units
    assert (unit.author, unit.outcome) == (None, "too close to call")
    assert {"Peele", "Kyd"} <= set(unit.plausible) and "Shakespeare" not in unit.plausible
    assert result.page().tables[0].rows[0][2].startswith("(Peele")


def test_one_author_against_everyone_else():
    result = playhand.attribute("H8", candidates="Shakespeare")
    units = {unit.ref: unit for unit in result.units}
    assert (units["1.2"].author, units["3.1"].author) == ("Shakespeare", None)
    assert (units["3.1"].plausible, units["3.1"].runner_up) == ([None], "Fletcher")
    assert result.prior > 0.8


def test_an_outsider_is_held_out_of_the_crowd_and_gets_no_name():
    result = playhand.attribute("Fleer", by="whole")
    assert (result.units[0].author, result.units[0].plausible[0]) == (None, None)
    assert any("Cupid's Whirligig; The Fleer" in note for note in result.notes)
    assert 0.15 < result.prior < 0.35


def test_a_later_canon_is_a_candidate():
    assert playhand.attribute("Albovine", by="whole").units[0].author == "Davenant"


def test_a_text_unlike_the_trials_gets_no_name(tmp_path):
    sentence = (
        "I'm sure I've ne'er heard on't, and 'tas e'en undone me, sir; push, I'd ha' told you.\n"
    )
    for text in (saved(tmp_path, sentence * 100), "Double Falsehood"):
        for alone in (False, True):
            (unit,) = playhand.attribute(text, by="whole", alone=alone).units
            assert (unit.author, unit.outcome) == (None, "unlike the texts of the trials")


def test_a_poem_is_never_as_sure_as_a_play(shared):
    (unit,) = playhand.attribute("Sonnets", part="words 1-4000", by="whole").units
    assert unit.author == "Shakespeare" and unit.probability < 0.975


def test_folio_and_folger_agree():
    folio, folger = (playhand.attribute(f"H8@{edition}").units for edition in ("f", "folger"))
    assert [unit.ref for unit in folio] == [unit.ref for unit in folger]
    assert sum(a.best == b.best for a, b in zip(folio, folger, strict=True)) >= 0.9 * len(folio)


@pytest.mark.parametrize("title", ["H8", "Antony and Cleopatra", "Arden", "Tamburlaine"])
@pytest.mark.parametrize("method", ["verdict", "delta"])
def test_every_unit_is_coherent(title, method):
    result = playhand.attribute(title, method=method)
    assert [unit.start for unit in result.units[1:]] == [unit.stop for unit in result.units[:-1]]
    for unit in result.units:
        assert sorted(unit.probabilities) == names(result)
        assert sum(unit.probabilities.values()) == pytest.approx(1)
        assert max(unit.probabilities.values()) == unit.probabilities[unit.best] < 1
        assert unit.author in (unit.likeliest, None) and unit.alone.author in (unit.best, None)
        assert unit.author in (None, unit.parts[0].author) and unit.likeliest in names(result)
        assert unit.probability + unit.someone_else <= 1.001
        if unit.words < 100 or unit.probability < 0.8:
            assert unit.author is None


def test_default_candidates_are_contemporaries_and_claimed_authors():
    henry = names(playhand.attribute("H8"))
    assert {"Shakespeare", "Fletcher", "Jonson", "Beaumont"} <= set(henry)
    assert not {"Marlowe", "Shirley"} & set(henry)
    assert {"Fletcher", "Shakespeare", "Shirley"} < set(
        names(playhand.attribute("Double Falsehood"))
    )


def test_a_file_gets_the_large_canons_or_those_of_its_date(tmp_path):
    path = saved(tmp_path, DIALOGUE * 5)
    assert len(names(playhand.attribute(path))) == 24
    dated = names(playhand.attribute(path, date=1590))
    assert {"Kyd", "Marlowe"} <= set(dated)
    assert "Fletcher" not in dated


def test_the_wrong_candidates_get_no_verdict():
    result = playhand.attribute("H8", by="act", candidates=["Lyly", "Kyd"])
    assert [unit.ref for unit in result.units] == ["prologue", "1", "2", "3", "4", "5", "epilogue"]
    assert all(unit.author is None for unit in result.units)


def test_the_nearest_is_not_offered_when_nobody_fits():
    result = playhand.attribute("Volpone", by="whole", candidates="Fletcher,Shakespeare,Marston")
    assert (result.units[0].author, result.units[0].outcome) == (None, "no candidate stands out")
    assert result.units[0].best not in written(result, "text").partition("Who was considered")[0]


def test_the_reliability_of_one_play_is_borrowed():
    result = playhand.attribute("Pericles", by="whole")
    found = {candidate.name: candidate for candidate in result.candidates}
    assert (found["Wilkins"].borrowed, found["Shakespeare"].borrowed) == (True, False)
    assert 0.3 < found["Wilkins"].recognised < found["Shakespeare"].recognised
    assert "(borrowed)" in written(result, "text")


def test_every_methods_evidence(shared):
    result = playhand.attribute(
        "H8", part="3.1,5.3.1-30", candidates="Fletcher,Shakespeare", evidence=True
    )
    verse, prose = result.evidence[: len(METHODS)], result.evidence[len(METHODS) :]
    assert [own.method for own in verse] == list(METHODS)
    assert (verse[0].best, verse[0].accuracy) == (result.units[0].best, result.units[0].accuracy)
    for own in verse:
        assert own.dissents == (own.best != verse[0].best)
        assert own.lines and all(line.ref.startswith("3.1.") for line in own.lines)
    assert all(" ye" in f" {line.text.lower()}" for line in verse[0].lines if line.term == "ye")
    assert (prose[-1].best, prose[-1].outcome) == (None, "not enough verse")
    assert "Every method" in written(result, "text")
    assert "<summary>3.1: the lines" in written(result, "html")


def test_a_two_part_play_is_held_out_whole():
    result = playhand.attribute("1 Henry IV", by="whole")
    assert result.held_out == ["1 Henry IV", "2 Henry IV"]
    assert next(c.works for c in result.candidates if c.name == "Shakespeare") == 24


@pytest.mark.parametrize(
    ("title", "source"),
    [
        ("Passionate Pilgrim", "Love's Labour's Lost"),
        ("Love's Pilgrimage", "The New Inn"),
        ("The Turk", "The Phoenix"),
        ("Wonder of a Kingdom", "All's Lost by Lust"),
    ],
)
def test_a_shared_passage_is_held_out_by_title_as_by_file(shared, title, source):
    for name in (title, shared / "texts" / find_edition(title).path):
        assert playhand.attribute(name, by="whole").held_out == [source]


def test_a_canon_of_one_play_cannot_judge_itself():
    result = playhand.attribute("Miseries of Enforced Marriage")
    assert "Wilkins" not in names(result)
    assert all(unit.author is None for unit in result.units)


def test_a_file_of_a_reference_play_is_held_out_and_judged_alike(shared, tmp_path):
    original = shared / "texts" / find_edition("Edward II").path
    copy = saved(tmp_path, original.read_text("utf-8") + "\n", "mine.xml")
    ours, theirs = (playhand.attribute(t, candidates="eight") for t in (copy, "Edward II"))
    assert ours.held_out == ["Edward II"]
    assert any("Held out" in note for note in ours.notes)
    assert [unit.probabilities for unit in ours.units] == [u.probabilities for u in theirs.units]


def test_excerpts_of_two_plays_hold_out_both(shared, tmp_path):
    path = saved(tmp_path, lines_of("lear@q1", "2.3") + lines_of("Volpone", "1.1"))
    assert playhand.attribute(path).held_out == ["King Lear", "Volpone"]


def test_a_quotation_does_not_hold_out_another_authors_canon(shared):
    """The Knight of the Burning Pestle, Beaumont's one secure play, quotes Hotspur."""
    result = playhand.attribute(shared / "texts" / find_edition("1H4").path, by="whole", alone=True)
    assert (result.held_out, result.units[0].author) == (
        ["1 Henry IV", "2 Henry IV"],
        "Shakespeare",
    )


def test_a_users_copy_gets_the_standard_scenes(shared):
    units = playhand.attribute(shared / "texts" / find_edition("Arden").path).units
    assert [unit.ref for unit in units] == [*map(str, range(1, 19)), "epilogue"]


def test_runs_of_words_and_parts_of_scenes(shared):
    units = playhand.attribute("H8@folger", part="3.2", by=1000).units
    assert [unit.words for unit in units[:-1]] == [1000] * 3
    assert [unit.claimed for unit in units[::3]] == [["Shakespeare"], ["Fletcher"]]
    (unit,) = playhand.attribute("H8@folger", part="3.2.1-252").units
    assert (unit.ref, unit.claimed) == ("3.2 (part)", ["Shakespeare"])


def test_a_french_scene_gets_no_author():
    (unit,) = playhand.attribute("Henry V", part="3.4").units
    assert (unit.author, unit.outcome) == (None, "too few known words")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"candidates": ","}, "at least one"),
        ({"candidates": "Fletcher,Shakspere"}, "Did you mean Shakespeare"),
        ({"candidates": "Fletcher,Munday"}, "no secure work"),
        ({"date": 1850, "text": "Volpone"}, "writing near 1850"),
        ({"by": 50}, "number of words from 100"),
        ({"by": "act", "text": "Arden"}, "marks no acts"),
        ({"part": "6.1"}, "no part '6.1'"),
        ({"method": "dowsing"}, "verdict, delta, zeta"),
    ],
)
def test_bad_requests(settings, message):
    with pytest.raises(RequestError, match=message):
        playhand.attribute(**{"text": "H8"} | settings)


def test_another_language_gets_no_verdict(tmp_path):
    with pytest.raises(RequestError, match="English"):
        playhand.attribute(saved(tmp_path, "Arma virumque cano, Troiae qui primus ab oris\n" * 30))
