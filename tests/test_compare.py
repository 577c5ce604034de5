"""What a collation says of made-up lines, and of whole plays."""

import re
from functools import cache
from itertools import chain

import folger_marks
import labelled
import planting
import pytest
import variant_sample
from conftest import DIALOGUE, speech

import playhand
from playhand.corpus.editions import read_edition
from playhand.corpus.lookup import find_edition

OPENING = "The olde King hath sent vs letters from the sea, and bids vs come to night.\n"
CLOSING = "\nWherefore we must prouide our selues of horses ere the morning.\n"


@pytest.fixture
def compare(tmp_path):
    def compare(*texts, **settings):
        paths = [tmp_path / f"{name}.txt" for name in "ABCD"[: len(texts)]]
        for path, text in zip(paths, texts, strict=True):
            xml = f"<TEI><text><body>{text}</body></text></TEI>"
            path.write_text(xml if text.startswith("<") else text, "utf-8")
        return playhand.compare(*paths, **settings)

    return compare


def found(result):
    return [(d.kind, d.a and d.a.text, d.b and d.b.text) for d in result.differences]


@pytest.mark.parametrize(
    ("a", "b", "kind"),
    [
        ("allwaies", "alwayes", "spelling"),
        ("Gloster", "Gloucester", "spelling"),
        ("Gonorill", "Gonerill", "spelling"),
        ("weighed", "weigh'd", "spelling"),
        ("Lo:", "Lord:", "spelling"),
        ("heere", "heare", "spelling"),
        ("vertne", "vertue", "slip"),
        ("fuch", "such", "slip"),
        ("lago", "Iago", "slip"),
        ("thmke", "thinke", "slip"),
        ("delurer", "deliuer", "slip"),
        ("strenghles", "strengthlesse", "slip"),
        ("quickenes", "quicknes", "spelling"),
        ("va•ant", "valiant", "damage"),
        ("primogenitie", "primogenitiue", "doubtful"),
        ("coniects", "conceits", "doubtful"),
        ("swaggrer", "swagger", "substitution"),
        ("a'shal", "shall", "substitution"),
        ("time", "tune", "substitution"),
        ("of", "off", "doubtful"),
        ("fight", "sight", "doubtful"),
        ("you", "ye", "form"),
        ("them", "'em", "form"),
        ("14", "fourteene", "spelling"),
        ("300", "three hundred", "spelling"),
        ("150", "a hundred and fiftie", "spelling"),
        ("3000", "three hundred", "substitution"),
        ("wroong", "wrung", "spelling"),
        ("lackies", "Lacqueyes", "spelling"),
        ("endur", "endure", "spelling"),
        ("horrowes", "horrors", "doubtful"),
        ("sneakeup", "Sneake-Cuppe", "substitution"),
        ("14", "fifteene", "substitution"),
        ("Kingdomes", "Kingdome", "substitution"),
        ("equalities", "qualities", "substitution"),
        ("Gentlemen", "Gentleman", "substitution"),
        ("dearer", "deere", "substitution"),
        ("mad", "made", "substitution"),
        ("hath", "has", "form"),
        ("very good newes", "tidings", "substitution"),
        ("my selfe", "myselfe", "division"),
        ("round wombed", "round-wombed", "division"),
        ("hedge hogges", "hedgehogs", "division"),
        ("it is", "tis", "contraction"),
        ("I will", "Ile", "contraction"),
        ("in the", "i'th'", "contraction"),
        ("neuer", "ne're", "contraction"),
        ("w•ll", "will", "damage"),
        ("rest,", "rest;", "punctuation"),
    ],
)
def test_each_kind_of_difference(compare, a, b, kind):
    result = compare(*(f"{OPENING}Hee sayes that {x} doth follow vs.{CLOSING}" for x in (a, b)))
    assert found(result) == [(kind, a.rstrip(":"), b.rstrip(":"))]
    assert result.differences[0].substantive == (
        kind in ("substitution", "contraction", "doubtful", "form")
    )


def test_a_slip_that_makes_a_word_is_known_by_the_words_around_it(compare):
    def kinds(line, x, y):
        texts = (OPENING + line.format(word) + CLOSING for word in (x, y))
        return [kind for kind, *_ in found(compare(*texts))]

    assert kinds("I haue {} my way.", "lost", "loft") == ["slip"]
    assert kinds("Vpon my {} it is true.", "soule", "foule") == ["slip"]
    assert kinds("He is a man of {} and wit.", "fame", "same") == ["slip"]
    assert kinds("They {} the Duke.", "fought", "sought") == ["doubtful"]
    assert kinds("It was a goodly {} to vs.", "eare", "care") == ["doubtful"]


def test_a_name_that_each_witness_keeps_to_is_no_slip(compare):
    def kinds(*names):
        lines = "He went to {0} then.\nAnd all of {0} knew him.\nI would {0} had neuer seene him."
        return {kind for kind, *_ in found(compare(*(OPENING + lines.format(n) for n in names)))}

    assert kinds("Wertenberg", "Wittenberg") == {"doubtful"}
    assert kinds("Bullenbrooke", "Bullingbrooke") == {"spelling"}


def test_a_character_who_entered_under_the_other_name_is_only_renamed(compare):
    def speakers(entrance):
        lines = ["Well said, my noble Scot.", "I cannot flatter.", "Do so, and tis well."]
        scenes = (
            f"<stage>{entrance}</stage>"
            + "".join(speech(line, name) + speech("Nay then.", "Doug.") for line in lines)
            + speech(DIALOGUE, "Hot.")
            for name in ("Per.", "Hot.")
        )
        return {kind for kind, *_ in found(compare(*scenes))}

    assert speakers("Enter Hotspur and Douglas.") == {"renaming"}
    assert speakers("Enter Hotspur, Percy and Douglas.") == {"speaker"}


@pytest.mark.parametrize(
    ("a", "b", "kind"),
    [
        ("Enter Constables.", "Enter Constable.", "direction"),
        ("Exeunt. Manent Kent.", "Exeunt. Manet Kent.", "direction"),
        ("Enter Kent.", "Re-enter Kent.", "direction"),
        ("Enter a Lord.", "Enter an old Lord.", "direction"),
        ("Exeunt amb.", "Exeunt ambo.", "direction_spelling"),
        ("Giue the K. a paper.", "Giue the King a paper.", "direction_spelling"),
        ("Exit Mendozo.", "Exit Mendoza.", "direction_spelling"),
    ],
)
def test_directions_in_other_words_or_other_spellings(compare, a, b, kind):
    scenes = (f"{speech(DIALOGUE, 'Mend.')}<stage>{words}</stage>" for words in (a, b))
    assert found(compare(*scenes)) == [(kind, a, b)]


def test_a_direction_given_as_speech_is_known_beside_another_direction(compare):
    words, before = "They enter and passe by.", "<stage>Enter the Army.</stage>"
    first = speech(DIALOGUE, "King.") + before + f"<sp><l>Stand by.</l><l>{words}</l></sp>"
    second = first.replace(before, "").replace(f"<l>{words}</l>", f"<stage>{words}</stage>")
    kinds = [kind for kind, *_ in found(compare(first, second))]
    assert sorted(kinds) == ["direction", "tagging"]


def test_a_prefix_that_a_file_may_have_dropped_is_no_change_of_speaker(compare):
    def kinds(name, second):
        first = speech("Ah Gentlemen!", "Fau.") + speech("What ailes Faustus?", name)
        return [kind for kind, *_ in found(compare(first, second))]

    run_on = "<sp><speaker>Fau.</speaker><l>Ah Gentlemen!</l><l>{}What ailes Faustus?</l></sp>"
    lost = '<sp><speaker><gap reason="illegible" extent="1 span"/></speaker><l>{}</l></sp>'
    assert kinds("Wag.", run_on.format("")) == ["speaker"]
    assert kinds("2. Sch.", run_on.format("2. ")) == ["prefix"]
    blotted = speech("Ah Gentlemen!", "Fau.") + lost.format("What ailes Faustus?")
    assert kinds("Wag.", blotted) == ["damage"]


def test_a_change_is_not_lost_in_a_redivision_beside_it(compare):
    lines = (f"{OPENING}Grace my {words} the plot." for words in ("wares for why", "ware for-why"))
    assert found(compare(*lines))[0] == ("substitution", "wares", "ware")


def test_modern_editions_mean_their_homophones(compare):
    lines = (f"I am too much in the {word}, my lord." for word in ("sun", "son"))
    assert found(compare(*lines)) == [("substitution", "sun", "son")]


def test_a_transcribers_choices_are_no_difference(compare):
    assert (
        compare("So ſhe’s gone — ‘away’\r\n", "So she's gone—'away'").pairs[0].relation
        == "identical"
    )


def test_a_moved_word_is_one_difference(compare):
    result = compare(
        "But I have, sir, a son by order of law", "But I have a son, sir, by order of law"
    )
    (moved,) = (d for d in result.differences if d.substantive)
    assert (moved.kind, moved.a.start, moved.b.start, moved.a.text) == ("moved", 3, 5, "sir")


def test_a_cut_is_whole_despite_chance_matches_and_falls_on_the_lines(compare):
    result = compare(
        OPENING + DIALOGUE * 2 + CLOSING, OPENING + "And all the rest of them," + CLOSING
    )
    (cut,) = (d.a for d in result.differences if d.kind == "only_a")
    assert cut.text.startswith("I pray you sir") and cut.text.endswith("so tell")
    result = compare(
        f"{OPENING}The King is dead.\nThe Queene is fled.", f"{OPENING}The Queene is fled."
    )
    assert found(result) == [("only_a", "The King is dead", None)]


def scene(*speakers, direction="Enter Kent and Bastard."):
    lines = (OPENING + DIALOGUE + CLOSING).replace(", ", "\n").splitlines()
    speeches = map(speech, filter(None, lines), speakers)
    return f"<stage>{direction}</stage>{''.join(speeches)}"


def test_a_renaming_is_not_a_speech_given_to_another(compare):
    result = compare(
        scene("Kent.", "Bast.", "Kent.", "Bast.", "Glost.", "Bast.", "Kent.", "Glost."),
        scene(
            *["Kent.", "Edm.", "Kent.", "Edm.", "Glou.", "Edm.", "Glou.", "Glou."],
            direction="Enter Kent and Edmond.",
        ),
    )
    assert set(found(result)) == {
        ("renaming", "Enter Kent and Bastard.", "Enter Kent and Edmond."),
        ("renaming", "Bast", "Edm"),
        ("prefix", "Glost", "Glou"),
        ("speaker", "Kent", "Glou"),
    }


def test_directions_and_lineation(compare):
    words = "I cannot heaue my heart into my mouth", "To say how much I loue your Maiestie"
    verse = (
        f"<stage>Enter Lear.</stage><sp><l>{words[0]}</l><l>{words[1]}</l></sp><stage>Exit.</stage>"
    )
    prose = f"<stage>Enter King Lear.</stage><sp><p>{' '.join(words)}</p></sp>"
    assert found(compare(verse, prose)) == [
        ("direction", "Enter Lear.", "Enter King Lear."),
        ("lineation", " / ".join(words), " ".join(words)),
        ("direction", "Exit.", None),
    ]


def test_a_letter_tagged_as_a_direction_is_not_called_missing(compare):
    letter = "If any man of quality will maintaine it, let him appeare"
    spoken, staged = (
        f"<sp><l>{OPENING}</l><{t}>{letter}</{t}><l>{CLOSING}</l></sp>" for t in ("l", "stage")
    )
    result = compare(spoken, staged)
    assert found(result) == [("tagging", letter, letter)]
    assert result.pairs[0].lines_only_a == 0


def test_spoken_lines_alone_do_not_miss_their_prefixes(compare):
    result = compare(f"<stage>Enter.</stage>{speech(OPENING)}", OPENING)
    assert (result.differences, result.pairs[0].relation) == ([], "identical")
    assert "B: No speech prefixes were found, so they are not compared." in result.notes


def test_the_count_of_lines_follows_its_threshold(compare):
    a = f"{OPENING}Foure dayes we doe allot\nAway with him{CLOSING}"
    b = f"{OPENING}Fiue dayes we doe allot{CLOSING}"
    assert [point.lines_only_a for point in compare(a, b).curve] == [1] * 9 + [2] * 2
    assert compare(a, b, same_line=0.9).pairs[0].lines_only_a == 2


@pytest.mark.parametrize(
    ("texts", "settings", "message"),
    [
        ([OPENING], {}, "from 2 to 32"),
        ([OPENING, " "], {}, "B.txt is empty"),
        ([OPENING] * 2, {"same_line": 50}, "from 0 to 1"),
        ([OPENING] * 2, {"kinds": "typos"}, "no kind 'typos'"),
        ([OPENING] * 2, {"sigla": "Q,Q"}, "2 different sigla"),
        ([OPENING] * 2, {"part": "9.9"}, "no part '9.9'"),
    ],
)
def test_bad_requests(compare, texts, settings, message):
    with pytest.raises(playhand.PlayhandError, match=message):
        compare(*texts, **settings)


whole = cache(playhand.compare)


def test_lear(shared):
    result = whole("lear@q1", "lear@f")
    first = [(d.a.ref, d.a.text, d.b.text) for d in result.differences if d.kind == "substitution"]
    assert first[:2] == [("1.1.4", "kingdomes", "Kingdome"), ("1.1.5", "equalities", "qualities")]
    assert {("renaming", "Bast", "Edm"), ("speaker", "Duke", "Edg")} <= set(found(result))
    assert result.pairs[0].lines_only_a == pytest.approx(312, rel=0.1)
    assert result.curve[3].lines_only_b == pytest.approx(118, rel=0.1)


def test_a_part_that_one_edition_lacks(shared):
    result = playhand.compare("lear@f", "lear@q1", part="4.3")
    (cut,) = (d for d in result.differences if d.kind != "direction")
    assert (cut.kind, cut.b.ref, result.witnesses[0].words) == ("only_b", "4.3.1", 0)


def test_the_nunnery_scene_has_moved(shared):
    moves = [d for d in whole("hamlet@q1", "hamlet@f").differences if d.kind == "moved"]
    longest = max(moves, key=lambda move: len(move.a.text))
    assert "To be, or not to be" in longest.a.text and "Nunnery" in longest.b.text


def test_three_witnesses_in_any_order(shared):
    def table(*sigla):
        result = playhand.compare(*(f"hamlet@{siglum}" for siglum in sigla))
        lines = set(result.collation.witnesses[0].text.refs)
        assert all(re.split("[–,]", e.ref)[0] in lines for e in result.entries)
        return [(u.readings, set(map(frozenset, u.groups)), set(u.elsewhere)) for u in result.table]

    refs = [entry.ref for entry in playhand.compare("hamlet@q1", "hamlet@f").entries]
    assert "3.1.176,2.2.187" in refs
    for first, last in re.findall(r"([\d.]+)–(\d+\.[\d.]+)", " ".join(refs)):
        assert [*map(int, first.split("."))] < [*map(int, last.split("."))]
    rows = table("q1", "q2", "f")
    assert rows == table("f", "q1", "q2")
    (slings,) = (row for row in rows if "slings and arrowes" in row[0]["Q2"])
    assert slings[1:] == ({frozenset({"Q1"}), frozenset({"Q2", "F"})}, {"Q1"})


def test_different_plays_are_unrelated_and_a_play_is_itself(shared):
    assert playhand.compare("lear@f", "King Leir").pairs[0].relation == "unrelated"
    assert not playhand.warp("macbeth", "tempest").related
    same = playhand.compare("macbeth", "macbeth")
    assert (same.pairs[0].relation, same.differences) == ("identical", [])


def test_warping_jumps_over_a_cut_scene_and_zooms(shared):
    result = playhand.warp("lear@q1", "lear@f")
    jump = max((s for s in result.path if s.moves == "a"), key=lambda stretch: stretch.steps)
    assert jump.a_ref.startswith("4.3.") and result.related
    a, b = playhand.warp("lear@q1", "lear@f", words="1-200").axes
    assert result.warp_path.words[0][a.stop - 1] == result.warp_path.words[1][b.stop - 1]
    assert (a.start, a.stop, b.start) == (0, 200, 0)


def test_the_folger_editors_passages_are_found_whole(shared):
    recalled, precise = zip(*map(folger_marks.outcomes, folger_marks.PLAYS), strict=True)
    for outcomes in ([*chain(*recalled)], [*chain(*precise)]):
        assert sum(outcome.right for outcome in outcomes) >= 0.95 * len(outcomes) > 40


def test_planted_edits_are_found_and_classed(shared):
    play, donor = (read_edition(find_edition(title)) for title in ("as-you-like-it", "Epicoene"))
    results = [right for seed in range(3) for _, right in planting.trial(play, donor, seed)]
    assert sum(results) >= 0.95 * len(results) > 130


def test_spelling_is_told_from_substance(shared):
    verdicts = [(row, verdict) for row, verdict in labelled.verdicts() if row["sample"] == "random"]
    assert sum((row["label"] == "substantive") == verdict for row, verdict in verdicts) >= 285


def test_few_of_the_labelled_variants_are_hidden(shared):
    rows = [row for row in variant_sample.labels(2) if row["pair"] == "Poetaster"]
    hidden, needless = variant_sample.score(rows, variant_sample.today)
    assert hidden <= 0.02 and needless <= 0.3
