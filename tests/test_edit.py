"""An edition: its file, its decisions, and its text and apparatus in every format."""

import io
import json
import random
import re
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from conftest import run, text_of
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree, html

import playhand
from playhand import PlayhandError
from playhand.collation.witness import Witness
from playhand.editing import editor
from playhand.editing.anchors import Finder, LostError, letters
from playhand.editing.apparatus import meets
from playhand.editing.decisions import Decision
from playhand.editing.edition import Edition
from playhand.editing.file import EditionFile
from playhand.editing.tokens import quotation
from playhand.report.writers import written

Q = """ACT 1
SCENE 1
[Enter Duke and Clown.]
DUKE. The morning breaks upon the eastern hill,
And all the world is fallied with the dew.
Go fetch my horse, and bid the huntsmen wait.
CLOWN. I will, my lord, as fast as legs can go.
DUKE. The king is angry, and the queen is sad,
Yet we will ride until the sun goes down.
CLOWN. Then I shall want my dinner all the day.
DUKE. Away, you knave, and trouble me no more.
[Exeunt.]
"""
F = (
    Q.replace("eastern", "western")
    .replace("fallied", "sullied")
    .replace("fetch my horse", "fetch my good horse")
    .replace("can go.\n", "can go.\n[Exit Clown.]\n")
    .replace("The king is angry, and the queen", "The prince is angry, and the maid")
    .replace("goes down.\n", "goes down.\nNo tempest nor no thunder shall prevent us.\n")
    .replace("DUKE. Away, you knave,", "DUKE. Away,")
)
Q2 = Q.replace("eastern", "westerne").replace("dinner", "supper")
HOSTILE = r"</w:t><script>&amp; \input{x} $%#_^~ ]]> {{ 7*7 }}"
TEI = {"t": "http://www.tei-c.org/ns/1.0"}


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"Q": Q, "Q2": Q2, "F": F}.items():
        Path(f"{name}.txt").write_text(text, "utf-8")
    playhand.edit("play.toml", "Q.txt", "Q2.txt", "F.txt", start=True)
    return tmp_path / "play.toml"


def entries(file, **options):
    return written(playhand.edit(file, **options), "apparatus").partition("\n\n")[2].splitlines()


def lines(file):
    return [f"{line.prefix} {line.text}".strip() for line in playhand.edit(file).text]


def change(path, old, new):
    text = Path(path).read_text("utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), "utf-8")


def test_the_apparatus_groups_the_witnesses_that_agree(file):
    assert entries(file) == [
        "1.1.1 eastern] Q; westerne Q2, F",
        "1.1.2 fallied] Q, Q2; sullied F",
        "1.1.3 my] Q, Q2; my good F",
        "1.1.4 SD after go] not in Q, Q2; [Exit Clown.] F",
        "1.1.5 king] Q, Q2; prince F",
        "1.1.5 queen] Q, Q2; maid F",
        "1.1.6 after down] not in Q, Q2; No tempest nor no thunder shall prevent us F",
        "1.1.7 dinner] Q, F; supper Q2",
        "1.1.8 you knave] Q, Q2; not in F",
    ]


def test_the_directions_of_two_scenes_have_an_entry_each(file):
    scene = "SCENE 2\n[Enter {}.]\nQUEEN. How slow the weary hours do pass away.\n"
    Path("Q.txt").write_text(Q + scene.format("the Queen"), "utf-8")
    Path("F.txt").write_text(Q.replace("Exeunt", "Exit") + scene.format("Isabel alone"), "utf-8")
    change(file, 'Q2 = "Q2.txt"', "")
    assert entries(file) == [
        "1.1.8 SD [Exeunt.]] Q; [Exit.] F",
        "1.2.0 SD [Enter the Queen.]] Q; [Enter Isabel alone.] F",
    ]


def test_the_house_style_is_a_few_settings(file):
    change(file, '"not in"', '"om."')
    change(file, "subst = false", "subst = true")
    change(file, "order = []", 'order = ["F"]')
    found = entries(file)
    assert found[0] == "1.1.1 eastern] Q; western F, Q2 subst."
    assert found[-1] == "1.1.8 you knave] Q, Q2; om. F"


@pytest.mark.parametrize(
    ("decision", "line", "entry"),
    [
        (
            {"at": "1.1.1", "adopt": "F"},
            "DUKE. The morning breaks upon the western hill,",
            "1.1.1 western] Q2, F; eastern Q",
        ),
        (
            {"at": "1.1.2", "adopt": "F", "spelt": "sully'd"},
            "And all the world is sully'd with the dew.",
            "1.1.2 sully'd] F; fallied Q, Q2",
        ),
        (
            {"at": "1.1.6", "adopt": "F"},
            "No tempest nor no thunder shall prevent us.",
            "1.1.7 No tempest nor no thunder shall prevent us] F; not in Q, Q2",
        ),
        (
            {"at": "1.1.8", "words": "knave", "adopt": "F"},
            "DUKE. Away, and trouble me no more.",
            "1.1.8 after Away] not in F; you knave Q, Q2",
        ),
        (
            {"at": "1.1.4", "adopt": "F"},
            "[Exit Clown.]",
            "1.1.4 SD [Exit Clown.]] F; not in Q, Q2",
        ),
        (
            {"at": "1.1", "words": "fallied", "emend": "solid", "source": "Pope", "note": "Why."},
            "And all the world is solid with the dew.",
            "1.1.2 solid] Pope; fallied Q, Q2; sullied F. Why.",
        ),
        (
            {"at": "1.1.2", "words": "dew", "emend": "dew?"},
            "And all the world is fallied with the dew?",
            "1.1.2 dew?] this edn; dew. Q, Q2, F",
        ),
        (
            {"at": "1.1.2", "words": "the", "occurrence": 2, "emend": "this"},
            "And all the world is fallied with this dew.",
            "1.1.2 this] this edn; the Q, Q2, F",
        ),
        (
            {"at": "1.1.2", "after": "dew", "direction": "[Horns.]"},
            "[Horns.]",
            "1.1.2 SD [Horns.]] this edn; not in Q, Q2, F",
        ),
        (
            {"at": "1.1.7", "words": "Clown", "speaker": "PAGE.", "source": "Capell"},
            "PAGE. Then I shall want my dinner all the day.",
            "1.1.7 SP PAGE.] Capell; CLOWN. Q, Q2, F",
        ),
        (
            {"at": "1.1.2", "witness": "Q", "words": "fallied", "correct": "sullied"},
            "And all the world is sullied with the dew.",
            "1.1.2 sullied] Q, F; fallied Q2",
        ),
        (
            {"at": "1.1.7", "witness": "Q2", "words": "supper", "correct": "hot supper"},
            "CLOWN. Then I shall want my dinner all the day.",
            "1.1.7 dinner] Q, F; hot supper Q2",
        ),
        (
            {"at": "1.1.5", "words": "king ... queen", "join": True},
            "DUKE. The king is angry, and the queen is sad,",
            "1.1.5 king is angry, and the queen] Q, Q2; prince is angry, and the maid F",
        ),
        (
            {"at": "1.1.3", "words": "horse", "align": "F", "reads": "good horse"},
            "Go fetch my horse, and bid the huntsmen wait.",
            "1.1.3 horse] Q, Q2; good horse F",
        ),
        (
            {"at": "1.1.1", "kind": "spelling", "witness": "Q2"},
            "DUKE. The morning breaks upon the eastern hill,",
            "1.1.1 eastern] Q, Q2; western F",
        ),
        (
            {"at": "1.1.3", "words": "huntsmen", "note": "Perhaps mutes."},
            "Go fetch my horse, and bid the huntsmen wait.",
            "1.1.3 huntsmen] Perhaps mutes.",
        ),
    ],
)
def test_each_decision_is_applied_and_can_be_undone(file, decision, line, entry):
    before = lines(file), entries(file)
    playhand.edit(file, **decision)
    assert line in lines(file) and entry in entries(file)
    playhand.edit(file, undo=1)
    assert (lines(file), entries(file)) == before


def test_an_entry_can_be_left_out_or_split(file):
    before = entries(file)
    assert entries(file, at="1.1.7", omit=True) == before[:7] + before[8:]
    assert entries(file, at="1.1.8", words="knave", omit=True) == before[:7]
    change("F.txt", "huntsmen wait", "falconers stay")
    assert "1.1.3 huntsmen wait] Q, Q2; falconers stay F" in entries(file)
    split = entries(file, at="1.1.3", words="wait", align="F", reads="stay")
    assert split[3:5] == ["1.1.3 huntsmen] Q, Q2; falconers F", "1.1.3 wait] Q, Q2; stay F"]


@pytest.mark.parametrize(
    ("decision", "remedy"),
    [
        ({"at": "1.1.2", "words": "the", "emend": "a"}, "--occurrence"),
        ({"at": "1.1.2", "words": "moon", "emend": "a"}, "It has: And all"),
        ({"at": "9.9", "words": "dew", "emend": "a"}, "from 1.1.0 to 1.1.8"),
        ({"at": "1.1.2", "adopt": "Z"}, "Choose from Q, Q2, F"),
        ({"at": "1.1.2", "words": "dew", "adopt": "F"}, "same as the base"),
        ({"at": "1.1.2", "words": "dew"}, "Say what is decided"),
        ({"at": "1.1.2", "words": "dew", "omit": True}, "no entry"),
        ({"at": "1.1.1", "words": "western hill", "emend": "x"}, "Undo that first"),
        ({"at": "1.1.2", "adopt": "F", "part": "7"}, "7"),
        ({"at": "1.1.2", "words": "dew", "after": "the", "emend": "a"}, "not both"),
        ({"undo": 2}, "has 1"),
    ],
)
def test_a_bad_decision_is_refused_and_not_recorded(file, decision, remedy):
    playhand.edit(file, at="1.1.1", adopt="F")
    before = file.read_bytes()
    with pytest.raises(PlayhandError, match=remedy):
        playhand.edit(file, **decision)
    assert file.read_bytes() == before


def test_decisions_outlast_a_new_witness_and_a_changed_base_or_are_listed(file):
    playhand.edit(file, at="1.1.2", adopt="F")
    playhand.edit(file, at="1.1.7", adopt="Q2")
    Path("F2.txt").write_text(F.replace("sullied", "soiled"), "utf-8")
    change(file, 'F = "F.txt"', 'F = "F.txt"\nF2 = "F2.txt"')
    change("Q.txt", "DUKE. The morning", "DUKE. Good morrow, all.\nThe morning")
    change("Q.txt", "my dinner", "my breakfast")
    assert "1.1.3 sullied] F; fallied Q, Q2; soiled F2" in entries(file)
    done = run("edit", file, "-o", "out.docx")
    assert done.returncode == 3
    assert re.search(r"Decision 2 \(adopt, “dinner”, line \d+ of play.toml\) is not", done.stderr)
    assert b"is not applied" in ZipFile("out.docx").read("word/document.xml")


def test_an_adoption_outlasts_a_change_to_the_next_word(file):
    playhand.edit(file, at="1.1.5", words="king", adopt="F")
    change("Q.txt", "king is angry", "king looks angry")
    assert "DUKE. The prince looks angry, and the queen is sad," in lines(file)


def test_decisions_keep_their_words_or_are_lost_as_the_base_is_rewritten():
    applied = 0
    for seed in range(30):
        rng = random.Random(seed)
        rows = random_play(rng)
        at = rng.randrange(1, len(rows))
        rows[at:at] = ["Now my lord will go."]
        base = Witness("A", text_of("\n".join(rows)))
        start = base.pieces.texts.index("Now ") + 1
        anchor = Finder(base.pieces.texts).anchor((start, start + 2))
        file = EditionFile.new(Path("play.toml"), "Play", "A", {"A": "A"})
        file = file.with_decision(Decision(**vars(anchor), emend="zeal"))
        head = altered(rows[:at], rng, 2) if at > 7 else rows[:at]
        tail = altered(rows[at + 1 :], rng, 2) if len(rows) - at > 8 else rows[at + 1 :]
        rewritten = text_of("\n".join([*head, rows[at], *tail]))
        edition = Edition(file, {"A": Witness("A", rewritten)})
        text = "".join(token.text for token in edition.text.tokens)
        assert ("Now zeal will go." in text) == ("zeal" in text) == (not edition.lost)
        applied += not edition.lost
    assert applied > 25


def test_the_editors_own_text_is_not_cited(file):
    Path("mine.txt").write_text(Q.replace("eastern", "western").replace("dew", "rain"), "utf-8")
    change(file, 'base = "Q"', 'base = "mine.txt"')
    found = entries(file)
    assert found[0] == "1.1.1 western] Q2, F; eastern Q"
    assert found[2] == "1.1.2 rain] this edn; dew Q, Q2, F"


def test_a_word_file_is_taken_for_the_editors_text_and_found_from_any_folder(file, monkeypatch):
    Path("mine.docx").write_bytes(written(playhand.edit(file), "docx"))
    playhand.edit("books/new.toml", "mine.docx", "Q.txt", start=True)
    saved = tomllib.loads(Path("books/new.toml").read_text("utf-8"))
    assert (saved["base"], saved["witnesses"]) == ("../mine.docx", {"Q": "../Q.txt"})
    monkeypatch.chdir("books")
    assert "Yet we will ride until the sun goes down." in lines("new.toml")


def test_the_file_keeps_the_editors_comments_and_line_ends(file):
    written_by_hand = '\n[[decision]] # mine\nwords = "dew"\n# hm\nnote = """a\n[[decision]]\n"""\n'
    file.write_bytes((file.read_text("utf-8") + written_by_hand).replace("\n", "\r\n").encode())
    before = file.read_bytes()
    playhand.edit(file, at="1.1.1", adopt="F")
    assert file.read_bytes().startswith(before)
    result = playhand.edit(file, undo=1)
    assert [decision.action for decision in result.decisions] == ["adopt"]
    after = file.read_bytes()
    assert b"# mine" in after and b"\n# hm" in after and after.count(b"\n") == after.count(b"\r\n")


def test_a_change_made_meanwhile_is_never_overwritten(file):
    edition = editor.open_edition(file)
    editor.record(editor.open_edition(file), Decision(line="1.1.1", adopt="F"))
    theirs = file.read_bytes()
    with pytest.raises(PlayhandError, match="changed meanwhile"):
        editor.record(edition, Decision(line="1.1.2", adopt="F"))
    with pytest.raises(PlayhandError, match="may hold decisions"):
        playhand.edit(file, "Q.txt", "F.txt", start=True)
    Path(".play.toml.lock").touch()
    with pytest.raises(PlayhandError, match="Another window"):
        playhand.edit(file, undo=1)
    assert file.read_bytes() == theirs


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("edition = 1", "edition = 2", "line 2: .*Upgrade"),
        ('base = "Q"', "base = “Q”", "line 4: .*straight quotation marks"),
        ('"F.txt"', '"gone.txt"', "line 9: Cannot open"),
        ("subst = false", 'subst = "no"', "line 13: Write subst as true or false"),
        ("order = []", 'order = ["Z"]', "line 14: .*Choose from Q, Q2, F"),
        ("[style]", "[stile]", "line 11: There is no setting stile"),
        ("every = 5", 'every = 5\n[[decision]]\nwords = "a"\nemmend = "b"', "line 18: .*emend"),
        ("every = 5", 'every = 5\n[[decision]]\nwords = "a"', "line 16: Say what is decided"),
        ("every = 5", 'every = 5\n[decision]\nwords = "a"', "line 16: .*two pairs"),
    ],
)
def test_a_mistake_in_the_file_is_refused_with_its_line(file, old, new, message):
    change(file, old, new)
    with pytest.raises(PlayhandError, match=message):
        playhand.edit(file)


def test_check_repeats_an_edition_and_writes_nothing(file):
    result = playhand.edit(file, at="1.1.1", adopt="F")
    Path("saved.json").write_text(written(result, "json"), "utf-8")
    before = file.read_bytes()
    assert playhand.check("saved.json").same and file.read_bytes() == before
    assert json.loads(written(result, "json"))["decisions"][0]["ref"] == "1.1.1"


def test_users_text_stays_text_in_every_format(file):
    change(file, 'title = "Q"', f"title = '{HOSTILE}'")
    playhand.edit(
        file, at="1.1.2", words="And ... dew", emend=HOSTILE, source=HOSTILE, note=HOSTILE
    )
    result = playhand.edit(file)
    word = ZipFile(io.BytesIO(written(result, "docx")))
    parts = {name: etree.fromstring(word.read(name)) for name in word.namelist()}
    for name in ("word/document.xml", "word/footnotes.xml"):
        assert HOSTILE in "".join(parts[name].itertext())
    assert HOSTILE in "".join(etree.fromstring(written(result, "tei").encode()).itertext())
    page = html.fromstring(written(result, "html"))
    assert HOSTILE in page.text_content() and not page.xpath("//script | //link | //*[@src]")
    latex = written(result, "tex")
    assert r"\input" not in latex and r"\textbackslash{}input\{x\} \$\%\#\_" in latex


def test_word_has_a_real_footnote_for_each_line_with_entries(file):
    word = ZipFile(io.BytesIO(written(playhand.edit(file), "docx")))
    cited = re.findall(rb'footnoteReference w:id="(\d+)"', word.read("word/document.xml"))
    notes = etree.fromstring(word.read("word/footnotes.xml"))[2:]
    assert [note.values()[0].encode() for note in notes] == cited and len(cited) == 8
    said = " ".join("".join(notes[4].itertext()).split())
    assert said == "5 king] Q, Q2; prince F 5 queen] Q, Q2; maid F"


def test_the_tei_of_a_scene_is_valid_and_its_anchors_hold_the_lemmas(shared, tmp_path):
    file = tmp_path / "lear.toml"
    playhand.edit(file, "lear@f", "lear@q1", start=True)
    playhand.edit(file, at="1.1", words="qualities", adopt="Q", note="So most editors.")
    result = playhand.edit(file, at="1.1", words="ponderous", emend="precious", part="1.1")
    source = written(result, "tei")
    tree = etree.fromstring(source.encode())
    etree.RelaxNG(file=str(shared / "schemas/tei_all.rng")).assertValid(tree)
    assert all(tree.xpath(f"//t:{tag}", namespaces=TEI) for tag in ("pb", "sp/t:l", "witness"))
    apps = tree.xpath("//t:app", namespaces=TEI)
    for number, app in enumerate(apps, 1):
        between = source.partition(f'id="from{number}"/>')[2].partition(
            f'<anchor xml:id="to{number}"'
        )
        assert letters(html.fromstring(f"<i>{between[0]}</i>").text_content()) == letters(
            app[0].text or ""
        )
    assert len(apps) > 100


WORDS = "the and my lord king horse night sweet fair blood heaven come go not will love".split()


def random_play(rng):
    def line():
        return " ".join(rng.choices(WORDS, k=rng.randint(3, 7))).capitalize() + rng.choice(",.")

    rows = []
    for _ in range(rng.randint(4, 9)):
        rows += [f"{rng.choice(['DUKE', 'CLOWN', 'QUEEN'])}. {line()}", line()]
        rows += rng.choice([[], [line()], ["[Exit Duke.]"], [rows[1]]])
    return rows


def altered(rows, rng, times):
    rows = list(rows)
    for _ in range(times):
        at = rng.randrange(1, len(rows))
        words = rows[at].split()
        if rng.random() < 0.7 and len(words) > 2:
            place = rng.randrange(1, len(words))
            words[place : place + rng.randint(0, 2)] = rng.choices(WORDS, k=rng.randint(0, 2))
            rows[at] = " ".join(words)
        elif rng.random() < 0.5 and len(rows) > 6:
            del rows[at : at + rng.randint(1, 3)]
        else:
            rows.insert(
                rng.randrange(1, len(rows)), rows.pop(at) if rng.random() < 0.5 else rows[at]
            )
    return rows


def random_edition(seed, decisions):
    rng = random.Random(seed)
    rows = random_play(rng)
    texts = {"A": rows, **{siglum: altered(rows, rng, rng.randint(1, 6)) for siglum in "BC"}}
    sources = {
        s: Witness(s, text_of("\n".join(["[Enter Duke.]", *rows]))) for s, rows in texts.items()
    }
    file = EditionFile.new(Path("play.toml"), "Play", "A", {s: s for s in sources})
    edition = Edition(file, sources)
    for _ in range(decisions):
        start = rng.randrange(len(edition.tokens))
        span = start, min(start + rng.choice([0, 1, 1, 2, 15]), len(edition.tokens))
        siglum = rng.choice("BC")
        chosen = rng.choice([{"adopt": siglum}, {"emend": "zeal"}, {"emend": ""}, {"join": True}])
        span = edition.paths[siglum].closure(span) if "adopt" in chosen else span
        file = file.with_decision(Decision(**vars(edition.finder.anchor(span)), **chosen))
    return Edition(file, sources)


def recovered(edition, siglum):
    """A witness's letters, from nothing but the edited text and its entries."""
    texts = [token.text for token in edition.text.tokens]
    for entry in reversed(edition.entries):
        for reading in entry.readings:
            if siglum in reading.sigla:
                texts[entry.start : entry.stop] = [reading.text]
    return letters("".join(texts))


@given(st.integers(0, 10**6))
@settings(max_examples=25)
def test_with_no_decisions_the_text_is_the_base(seed):
    edition = random_edition(seed, 0)
    text = edition.text
    printed = "".join(t.text for line in text.lines for t in text.tokens[line.start : line.stop])
    assert printed.splitlines() == [line.printed for line in edition.base.text.lines]


@given(st.integers(0, 10**6), st.integers(0, 5))
def test_each_witness_can_be_recovered_from_the_text_and_apparatus(seed, decisions):
    edition = random_edition(seed, decisions)
    for siglum, witness in edition.witnesses.items():
        expected = letters("".join(witness.pieces.texts))
        prefixes = r"duke|clown|queen"  # One that only repeats the speaker is not substantive.
        assert re.sub(prefixes, "", recovered(edition, siglum)) == re.sub(prefixes, "", expected)
    for entry in edition.entries:
        lemma = quotation(edition.text.tokens[entry.start : entry.stop])
        assert letters(lemma) == letters(entry.lemma.text)


@given(st.integers(0, 10**6))
@settings(max_examples=300)
def test_after_edits_elsewhere_an_anchor_has_the_same_words_or_is_lost(seed):
    rng = random.Random(seed)
    words = [f"{word} " for word in " ".join(random_play(rng)).split()]
    start = rng.randrange(len(words))
    stop = min(start + rng.randint(1, 3), len(words))
    anchor, tracked = Finder(words).anchor((start, stop)), list(enumerate(words))
    for _ in range(rng.randint(1, 6)):
        at, length = rng.randrange(len(tracked)), rng.randint(0, 4)
        held = [n for n, (origin, _) in enumerate(tracked) if start <= origin < stop]
        if at + length <= held[0] or at > held[-1]:
            copied = rng.randrange(len(words))
            copy = [(-1 - n, words[n]) for n in range(copied, min(copied + 9, len(words)))]
            typed = [(len(words), f"{rng.choice(WORDS)} ")]
            tracked[at : at + length] = rng.choice([copy, typed, []])
    origins = [origin for origin, _ in tracked]
    first = start - len(anchor.before.split())
    context, at = (
        range(first, stop + len(anchor.after.split())),
        origins.index(start) - start + first,
    )
    is_intact = origins[at : at + len(context)] == list(context)
    finder = Finder([word for _, word in tracked])
    try:
        found = origins[slice(*finder.locate(anchor))]
    except LostError:
        assert not is_intact or len(finder.matches(anchor.words, anchor.before, anchor.after)) > 1
    else:
        # To copy a passage and rewrite the original is to move it, and the anchor may follow.
        moved = not is_intact and found == [-1 - n for n in range(start, stop)]
        assert found == list(range(start, stop)) or moved


@given(st.integers(0, 10**6), st.integers(0, 5), st.integers(0, 6))
def test_the_entries_at_some_pieces_are_those_of_the_whole_apparatus(seed, decisions, size):
    edition = random_edition(seed, decisions)
    start = random.Random(seed).randrange(len(edition.tokens) - size)
    every, window = edition.entries_at((0, len(edition.tokens))), (start, start + size)
    assert edition.entries_at(window) == [each for each in every if meets(each[0], window)]
