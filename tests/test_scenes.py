import random
from dataclasses import replace

import pytest
from conftest import DIALOGUE, speech, tei
from hypothesis import given
from hypothesis import strategies as st

import playhand
from playhand.core.errors import RequestError
from playhand.corpus.alignments import shipped, standardised
from playhand.corpus.corpus import CATALOGUE
from playhand.corpus.editions import open_edition, read_edition
from playhand.corpus.lookup import find_edition
from playhand.corpus.standard import standard_starts
from playhand.readers.staging import cleared_stages
from playhand.texts import Passage, Scene
from playhand.texts.references import select


def div(kind, n, inside):
    return f'<div type="{kind}" n="{n}">{inside}</div>'


def act(n, *scenes):
    return div("act", n, "".join(div("scene", scene, speech()) for scene in scenes))


def episode(names, ending="Exeunt."):
    said = "".join(speech(DIALOGUE, name) for name in names)
    return f"<stage>Enter {' and '.join(names)}.</stage>{said}<stage>{ending}</stage>"


def refs(text):
    return " ".join(scene.ref for scene in text.scenes)


FIRST, SECOND = episode(["Kent", "Lear"]), episode(["Edgar", "Fool"])


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (act(5, 1, 2, 3, 3, 5), "5.1 5.2 5.3 5.4 5.5"),
        (div("act", 3, div("scene", 1, speech(DIALOGUE * 150)) * 2), "3.1 3.2"),
        (act(2, 100, 2, 3), "2.1 2.2 2.3"),
        ("".join(act(n, 1) for n in (1, 2, 1, 4, 5)), "1.1 2.1 3.1 4.1 5.1"),
        (act(1, 1) + act(1, 2) + act(2, 1) + act(2, 2), "1.1 1.2 2.1 2.2"),
        (act(3, 1, 2) + act(2, 3) + act(3, 4), "3.1 3.2 3.3 3.4"),
        (div("prologue", "", speech()) * 2 + act(1, 1, 2), "prologue prologue2 1.1 1.2"),
        (FIRST + SECOND, "inf1 inf2"),
        (
            div("act", 1, FIRST + SECOND) + div("act", 2, FIRST + SECOND),
            "1.inf1 1.inf2 2.inf1 2.inf2",
        ),
        (div("act", 1, FIRST) + div("act", 3, SECOND), "1+2.inf1 3.inf1"),
        ("".join(div("act", n, FIRST) for n in (1, 3, 3)), "inf1 inf2 inf3"),
        (
            div("act", 1, div("scene", 1, FIRST + SECOND) + div("scene", 3, FIRST)),
            "1.inf1 1.inf2 1.3",
        ),
    ],
)
def test_references_are_mended_or_marked_as_inferred(body, expected):
    assert refs(tei(body)) == expected


@pytest.mark.parametrize(
    ("ending", "clears"), [("Exeunt.", True), ("Exeunt. Manet Kent.", False), ("Kneels.", False)]
)
def test_a_scene_ends_only_when_the_stage_clears(ending, clears):
    joined = f"<stage>Enter Edgar.</stage>{speech(DIALOGUE, 'Edgar')}"
    assert bool(cleared_stages(tei(episode(["Kent", "Lear"], ending) + joined))) == clears


def test_inferred_scenes_are_mostly_the_marked_ones(shared):
    texts = [read_edition(find_edition(title)) for title in ("Tn", "Oth", "WT", "JC", "Cor")]
    marked = {(text.title, scene.start) for text in texts for scene in text.scenes[1:]}
    inferred = {(text.title, start) for text in texts for start in cleared_stages(text)}
    assert len(marked & inferred) > 0.8 * max(len(marked), len(inferred))


@pytest.mark.parametrize(
    "title", ["Henry VIII", "3 Henry VI", "2 Henry VI", "Tempest", "Cymbeline"]
)
def test_the_folio_takes_the_folgers_scenes(shared, title):
    folio, folger = (open_edition(find_edition(f"{title}@{e}")) for e in ("f", "folger"))
    assert refs(folio) == refs(folger)
    for ours, theirs in zip(folio.scenes, folger.scenes, strict=True):
        assert abs(ours.start - theirs.start) < 0.02 * len(folger)


def test_a_cut_scene_leaves_a_gap_and_one_that_lost_its_opening_is_still_found(shared):
    assert "4.2 4.4" in refs(open_edition(find_edition("lear@f")))
    assert "3.5 4.1 4.2" in refs(open_edition(find_edition("merchant of venice@q1")))


def test_a_rewritten_text_gets_standard_numbers_where_it_has_the_scenes(shared):
    scenes = refs(open_edition(find_edition("hamlet@q1")))
    assert "2.1 2.2 3.1 2.2 3.2" in scenes
    assert "4.5 inf1 4.7" in scenes  # Horatio's scene with the Queen is in no other edition.
    lines = playhand.text("hamlet@q1", part="2.2").lines
    assert {line.scene for line in lines} == {"2"} and "fishmonger" in str(lines)


@pytest.mark.parametrize(
    ("name", "ref", "words"),
    [
        ("hamlet@q1", "3.1.64", "To be, or not to be"),
        ("hamlet@q2", "5.2.395", "the rest is silence"),
        ("lear@q1", "1.1.5", "equalities"),
        ("lear@f", "5.3.372", "Neuer, neuer"),
        ("H8", "3.2.420", "A long farewell"),
    ],
)
def test_early_editions_take_the_folgers_lines(shared, name, ref, words):
    lines = playhand.text(name, part=ref).lines
    assert words in lines[-1].text and len(lines) < 4


def test_the_shipped_lines_are_those_of_the_folger_text(shared):
    folger = read_edition(find_edition("macbeth@folger"))
    unnumbered = replace(folger, lines=tuple(line._replace(number=None) for line in folger.lines))
    assert standardised(unnumbered, "macbeth").standard_lines == folger.line_numbers


def test_every_standard_scene_is_found_in_its_own_edition(shared):
    for work, starts in standard_starts().items():
        if not starts[0].words:
            found = refs(open_edition(CATALOGUE.works[work].edition)).split()
            assert {start.ref for start in starts} <= set(found), work
            assert not any("inf" in ref for ref in found), work


SCENES = [
    Scene(ref, 10 * n, 10 * n + 10)
    for n, ref in enumerate(["prologue", "1.1", "1.2", "1.10", "2.1", "2.2"])
]


@pytest.mark.parametrize(
    ("part", "spans"),
    [
        ("1.1", ((10, 20),)),
        ("1", ((10, 40),)),
        ("1.2–2.1", ((20, 50),)),
        ("1.1-2", ((10, 30),)),
        ("2.2, Prologue", ((0, 10), (50, 60))),
    ],
)
def test_parts(part, spans):
    assert select(part, SCENES, "A play").spans == spans


def test_a_range_takes_its_places_wherever_they_stand():
    names = ["2.2.1", "3.1.5", "2.2.9", "3.1.7", "3.chorus.1", "3.2.1", "4.chorus.1", "4.1.1"]
    places = [Scene(ref, n, n + 1) for n, ref in enumerate(names)]
    parts = {"2.2": ((0, 1), (2, 3)), "3.1.6-20": ((3, 4),), "3.1.7-3.2.1": ((3, 6),)}
    parts |= {"3": ((1, 2), (3, 6)), "4": ((6, 8),)}
    assert {part: select(part, places, "A play").spans for part in parts} == parts


@pytest.mark.parametrize(
    ("part", "cause"), [("3", "no part"), ("", "no part"), ("2-1", "backwards")]
)
def test_bad_parts(part, cause):
    with pytest.raises(RequestError, match=cause):
        select(part, SCENES, "A play")


def test_part_of_a_scene_does_not_pass_for_the_whole():
    passage = Passage.of("", [(10, 25)])
    assert [unit.ref for unit in passage.by_scene(SCENES)] == ["1.1", "1.2 (part)"]
    assert [unit.ref for unit in passage.by_act(SCENES)] == ["1 (part)"]


@given(st.lists(st.tuples(st.integers(0, 60), st.integers(0, 60))), st.integers(1, 20))
def test_passages_agree_with_sets_of_words(spans, size):
    def words(passage):
        return [word for span in passage.spans for word in range(*span)]

    passage = Passage.of("", spans)
    assert words(passage) == sorted({word for span in spans for word in range(*span)})
    if passage:
        blocks = passage.blocks(size)
        assert [word for block in blocks for word in words(block)] == words(passage)
        assert all(len(block) == size for block in blocks[:-1])


def test_the_shipped_alignments_are_fresh(shared):
    """After a change to the readers, the spelling or the matcher, run `playhand corpus rebuild`."""
    editions = [e for work in standard_starts() for e in CATALOGUE.works[work].editions]
    assert shipped()[0].keys() == {edition.sha256 for edition in editions}
    for edition in [find_edition("hamlet@q1"), *random.Random(0).sample(editions, 25)]:
        fresh = standardised(read_edition(edition), edition.work)
        assert open_edition(edition) == fresh, edition.key
