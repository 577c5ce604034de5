"""The forms in which a collation is written. None of them loses anything."""

import csv
import io
import json
import subprocess
import tempfile
from collections import Counter
from itertools import islice, product
from pathlib import Path
from zipfile import ZipFile

import pytest
from conftest import DIALOGUE, program, run, speech, text_of
from hypothesis import example, given, settings
from hypothesis import strategies as st
from lxml import etree, html

import playhand
from playhand.collation.kinds import MIRRORED, OF_WORDING, SUBSTANTIVE
from playhand.collation.witness import Witness
from playhand.report.writers import written

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
WORDS = (
    "sir Sir, haue have my selfe myselfe th'other th' the king Kinge. (good) round-wombed tis it is"
)
WORDS += " &amp; &lt;b&gt; 12 — lord Lo: mad made ne're neuer w•ll will"

line = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=7).map(" ".join)
element = st.one_of(
    line.map("<l>{}</l>".format),
    line.map("<p>{}</p>".format),
    st.sampled_from(["Exit.", "Enter Kent.", "Enter Kent &amp; all."]).map(
        "<stage>{}</stage>".format
    ),
    st.sampled_from(["Kent.", "Ken.", "Lear.", "1."]).map("</sp><sp><speaker>{}</speaker>".format),
)


@st.composite
def editions(draw, most):
    """A made-up scene, and others made from it by cutting, adding and moving lines."""
    first = draw(st.lists(element, max_size=10))
    scenes = [first]
    for _ in range(draw(st.integers(1, most - 1))):
        scenes.append(own := list(first))
        for _ in range(draw(st.integers(0, 4))):
            taken = (
                own.pop(draw(st.integers(0, len(own) - 1))) if own and draw(st.booleans()) else ""
            )
            own.insert(draw(st.integers(0, len(own))), draw(st.just(taken) | st.just("") | element))
    return [
        f"<sp><l>{draw(st.sampled_from(['So', 'Soe', 'Now']))}</l>{''.join(s)}</sp>" for s in scenes
    ]


def compare(bodies, order=None, **options):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{name}.xml") for name in "ABCD"[: len(bodies)]]
        for path, body in zip(paths, bodies, strict=True):
            path.write_text(f"<TEI><text><body>{body}</body></text></TEI>", "utf-8")
        return playhand.compare(*(paths[n] for n in order or range(len(paths))), **options)


def whole(witness):
    return "".join(f"{line.printed}\n" for line in witness.text.lines)


def from_tei(content, siglum):
    body = etree.fromstring(content.encode()).find(".//{*}body")
    for reading in list(body.iter("{*}rdg")):
        if f"#{siglum}" not in reading.get("wit").split():
            reading.getparent().remove(reading)
    return "".join(body.itertext())


def word_body(content):
    return etree.fromstring(ZipFile(io.BytesIO(content)).read("word/document.xml"))


def from_word(content, dropped):
    """The lines that are left when every change of one kind, ins or del, is dropped."""
    text = ""
    for paragraph in word_body(content).iter(f"{W}p"):
        if paragraph.find(f"{W}pPr/{W}pStyle[@{W}val='PlayLine']") is not None:
            runs = (r for r in paragraph.iter(f"{W}r") if r.getparent().tag != W + dropped)
            text += "".join("".join(r.itertext()) for r in runs if r.find(f"{W}tab") is None)
            text += "\n" * (paragraph.find(f"{W}pPr/{W}rPr/{W}{dropped}") is None)
    return text


def check_nothing_is_lost(result):
    table, tei = json.loads(written(result, "json"))["table"], written(result, "tei")
    for witness in result.collation.witnesses:
        assert "".join(row["readings"][witness.siglum] for row in table) == whole(witness)
        assert from_tei(tei, witness.siglum) == whole(witness)
    for comparison in result.collation.comparisons:
        for side, witness in enumerate(comparison.witnesses):
            runs = comparison.alignment.all_runs
            differing = (n for r in runs if r.kind in OF_WORDING for n in range(*r.span(side)))
            assert all(witness.pieces.of_word[n] in comparison.owners[side] for n in differing)
            assert sorted(n for r in runs for n in range(*r.span(side))) == list(
                range(len(witness))
            )


def check_tracked_changes(result):
    """Accepting gives B's words: all that then differs from B is accidental, or a prefix."""
    content, (a, b) = written(result, "docx"), result.collation.witnesses
    assert from_word(content, "ins") == whole(a)
    (comparison,) = result.collation.comparisons
    kept = [text for piece, text in enumerate(a.pieces.texts) if piece not in comparison.owners[0]]
    wanted = "".join([*kept, *(b.pieces.texts[piece] for piece in comparison.owners[1])])
    accepted = from_word(content, "del")
    assert sorted(filter(str.isalpha, accepted)) == sorted(filter(str.isalpha, wanted))
    rows = [(result.collation.table.texts(row), row) for row in result.collation.table.variants()]
    if all(
        comparison.owners[s].keys() >= set(r.pieces[s])
        for _, r in rows
        if r.substantive
        for s in (0, 1)
    ):
        in_order = "".join(texts[row.substantive] for texts, row in rows)
        assert list(filter(str.isalpha, accepted)) == list(filter(str.isalpha, in_order))


def check_every_form_lists_the_same(result):
    numbers = [entry.number for entry in result.entries]
    assert numbers == list(range(1, len(numbers) + 1))
    assert {d.entry for d in result.differences if d.entry} == set(numbers)
    notes = written(result, "apparatus").partition("\n\n")[2].splitlines()
    assert [note.split()[0] for note in notes] == [entry.ref for entry in result.entries]
    apps = etree.fromstring(written(result, "tei").encode()).iter("{*}app")
    assert {int(n) for app in apps for n in app.get("n", "").split()} == set(numbers)
    page = html.fromstring(written(result, "html"))
    ticked = page.xpath("//form[@id='filters']//input[@checked]/@value")
    marks = (mark.split(":") for stops in page.xpath("//@data-stops") for mark in stops.split())
    assert {name for kind, name in marks if kind in ticked} == set(map(str, numbers))
    assert {number for unit in result.table for number in unit.entries} == set(numbers)
    for entry in result.entries:
        readings = [(reading.text, reading.note) for reading in entry.readings]
        assert len(set(readings)) == len(readings) > 1, entry
    if len(result.witnesses) == 2:
        counts = Counter(entry.kinds[0] for entry in result.entries)
        assert counts == {k: n for k, n in result.pairs[0].counts.items() if k in SUBSTANTIVE}
        assert [d.entry for d in result.differences if d.substantive] == numbers
        rows = csv.DictReader(io.StringIO(written(result, "csv")))
        assert [int(row["entry"]) for row in rows if row["substantive"] == "True"] == numbers
        names = word_body(written(result, "docx")).iter(f"{W}bookmarkStart")
        assert sorted(int(name.get(f"{W}name").split("_")[1]) for name in names) == numbers


@settings(max_examples=60)
@given(editions(3))
def test_every_form_lists_the_same_differences(bodies):
    check_every_form_lists_the_same(compare(bodies))


@given(editions(2))
@example(["<sp><l>So</l></sp><sp><speaker>Kent.</speaker></sp>" + speech("sir", "Lear.")])
def test_a_text_does_not_differ_from_itself(bodies):
    assert compare([bodies[-1]] * 2).differences == []


@given(editions(2))
def test_swapping_the_texts_mirrors_the_differences(bodies):
    forward = Counter((d.kind, d.a, d.b) for d in compare(bodies).differences)
    swapped = compare(bodies, [1, 0]).differences
    assert forward == Counter((MIRRORED.get(d.kind, d.kind), d.b, d.a) for d in swapped)


@given(editions(4))
def test_every_witness_can_be_rebuilt_and_every_form_written(bodies):
    result = compare(bodies)
    check_nothing_is_lost(result)
    assert written(result, "apparatus").startswith("A = A.xml\n")
    assert written(result, "text").startswith("A.xml against B.xml")


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from([*"'’-‐ ,(&•◊1è\u0304", "my", "selfe", "t", "s", "is", "th", "on"]))
)
@example(["MACRO''s"])
def test_any_line_can_be_cut_into_pieces_and_joined_again(parts):
    witness = Witness("", text_of("So " + "".join(parts)))
    assert "".join(witness.pieces.texts) == whole(witness)
    around = zip(witness.before, witness.printed, witness.after, strict=True)
    assert list(map("".join, around)) == witness.punctuated


@given(editions(2))
def test_rejecting_gives_a_and_accepting_gives_bs_readings(bodies):
    check_tracked_changes(compare(bodies))


@given(editions(4), st.randoms(use_true_random=False))
def test_the_order_of_the_witnesses_does_not_matter(bodies, chance):
    def table(result):
        return [(u.readings, set(map(frozenset, u.groups)), set(u.elsewhere)) for u in result.table]

    order = chance.sample(range(len(bodies)), len(bodies))
    assert table(compare(bodies, order)) == table(compare(bodies))


@settings(max_examples=10)
@given(editions(3))
def test_the_page_holds_every_word_as_text(bodies):
    result = compare(bodies)
    page = html.fromstring(written(result, "html"))
    for side, witness in enumerate(result.collation.witnesses, 1):
        shown = "".join(page.xpath(f"//div[@id='text']//div[@class='row']/div[{side}]//text()"))
        assert "".join(shown.split()) == "".join(whole(witness).split())
    assert page.xpath("//div[@id='text']//b | //link | //*[@src]") == []


@pytest.mark.parametrize("name", ["lear@q1", "hamlet@q1"])
def test_whole_plays_lose_nothing(shared, name):
    result = playhand.compare(name, name.replace("q1", "f"))
    check_nothing_is_lost(result)
    check_tracked_changes(result)
    check_every_form_lists_the_same(result)


QUARTO = speech("for equalities are so weighed, th'other sayes", "Glost.")
QUARTO += speech("But I haue sir a sonne by order of Law, some yeare elder", "Kent.")
FOLIO = speech("for qualities are so weigh'd; the other saies", "Glou.")
FOLIO += speech("But I haue a Sonne, Sir, by order of Law", "Kent.")


def test_the_apparatus():
    assert written(compare([QUARTO, FOLIO], sigla="Q,F"), "apparatus").splitlines()[3:] == [
        "inf1.1 equalities] Q; qualities F",
        "inf1.1 th'] Q; the F",
        "inf1.2 sir a sonne] Q; a Sonne, Sir F",
        "inf1.2 some yeare elder] Q; not in F",
    ]
    spellings = written(compare([QUARTO, FOLIO], kinds="spelling"), "apparatus")
    assert "weighed] A; weigh'd B" in spellings and "equalities" not in spellings
    assert "equalities] A C; qualities B" in written(compare([QUARTO, FOLIO, QUARTO]), "apparatus")


def test_only_substantive_variants_are_tracked():
    assert from_word(written(compare([QUARTO, FOLIO]), "docx"), "del").splitlines() == [
        "Glost.",
        "for qualities are so weighed, the other sayes",
        "Kent.",
        "But I haue a Sonne, Sir by order of Law",
    ]


def test_words_cut_on_both_sides_of_a_prefix_leave_it_and_the_line_ends_alone():
    quarto = speech("Our deerest Regan, speake?", "Lear.") + speech("Sir I am made so", "Reg.")
    folio = speech("Our deerest Regan?", "Lear.") + speech("I am made so", "Reg.")
    accepted = from_word(written(compare([quarto, folio]), "docx"), "del")
    assert accepted.splitlines() == ["Lear.", "Our deerest Regan?", "Reg.", "I am made so"]


@given(st.randoms(use_true_random=False))
def test_accepting_the_changes_breaks_no_line(chance):
    names = [
        "".join(letters)
        for letters in product("bdgkmz", ["ab", "om", "ig"], "bdgkmpz", ["o", "at"])
    ]
    fresh = iter(f"{name}{name}" for name in chance.sample(names, len(names)))
    first = [list(islice(fresh, 8)) for _ in range(9)]
    second = [line.copy() for line in first]
    for at in (7, 4, 1):
        line, place = second[at], chance.choice([0, 3, 6])
        match chance.choice(["add", "cut", "change", "add line", "cut line"]):
            case "add":
                line[place + place // 3 : place + place // 3] = islice(fresh, 2)
            case "cut":
                del line[place : place + 2]
            case "change":
                line[place : place + 2] = ["Sir", "John", "Falstaff"][: chance.randint(1, 3)]
            case "add line":
                second.insert(at, list(islice(fresh, 8)))
            case "cut line":
                del second[at]
    texts = ["".join(f"<l>{' '.join(line)}</l>" for line in lines) for lines in (first, second)]
    accepted = from_word(written(compare([f"<sp>{text}</sp>" for text in texts]), "docx"), "del")
    assert [line.split() for line in accepted.splitlines()] == second


def test_the_word_file_has_scene_headings_and_line_numbers(shared):
    body = word_body(written(playhand.compare("lear@q1", "lear@f", part="1.1-1.2"), "docx"))
    headings = body.xpath(
        "//w:p[w:pPr/w:pStyle/@w:val='Heading1']//w:t/text()", namespaces=body.nsmap
    )
    assert headings == ["1.1", "1.2"]
    lines = ["".join(paragraph.itertext()) for paragraph in body.iter(f"{W}p")]
    assert any(line.endswith("intent,40") for line in lines)


def test_the_tei_reads_back_as_the_first_witness():
    result = compare([QUARTO, FOLIO])
    assert text_of(written(result, "tei")).spoken.printed == result.collation.witnesses[0].printed


def test_libreoffice_opens_the_word_file_and_sees_the_changes(tmp_path):
    (tmp_path / "lear.docx").write_bytes(written(compare([QUARTO, FOLIO]), "docx"))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [program("soffice"), profile, "--headless", "--convert-to", "fodt", "lear.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    document = etree.parse(tmp_path / "lear.fodt")
    assert document.find(".//{*}deletion") is not None
    assert "qualities" in [mark.tail for mark in document.iter("{*}change-start")] + [
        span.text for span in document.iter("{*}span")
    ]


def test_the_page_filters_and_searches_in_a_browser(tmp_path):
    browser_path = program("chromium")
    from playwright.sync_api import sync_playwright

    path = tmp_path / "lear.html"
    path.write_text(
        written(compare([speech(DIALOGUE) + own for own in (QUARTO, FOLIO)]), "html"), "utf-8"
    )
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=browser_path).new_page()
        page.goto(path.as_uri())

        def is_marked(kind):
            style = "span => getComputedStyle(span).backgroundColor"
            return page.locator(f"#text .{kind}").first.evaluate(style) != "rgba(0, 0, 0, 0)"

        assert (is_marked("substitution"), is_marked("spelling")) == (True, False)
        page.check("input[value=spelling]")
        assert is_marked("spelling")
        page.fill("input[type=search]", "have a son")
        page.keyboard.press("Enter")
        assert "order of Law" in page.inner_text(".current")
        page.click("#previous")
        assert "equalities" in page.inner_text(".current")
        page.check("#fold")
        assert "news from the court" not in page.inner_text("#text")


def test_the_command_writes_each_form_and_spares_its_inputs(tmp_path):
    (a := tmp_path / "q.txt").write_text(DIALOGUE)
    (b := tmp_path / "f.txt").write_text(DIALOGUE.replace("hath", "has"))
    assert "my lord" in run("compare", a, b).stdout
    assert (
        "form,True,inf1.2,17,18,hath,inf1.2,17,18,has"
        in run("compare", a, b, "--format", "csv").stdout
    )
    assert run("warp", a, b, "-o", tmp_path / "plot.pdf").returncode == 0
    assert (tmp_path / "plot.pdf").read_bytes().startswith(b"%PDF")
    assert "cannot be written as stylo" in run("warp", a, b, "--format", "stylo").stderr
    run("compare", a, b, a, "-o", tmp_path / "three.docx")
    three = etree.fromstring(ZipFile(tmp_path / "three.docx").read("word/document.xml"))
    rows = [list(filter(str.strip, row.itertext())) for row in three.iter("{*}tr")]
    assert rows[:2] == [["Line", "A", "B", "C"], ["inf1.2", "hath", "has", "hath"]]
    assert run("compare", a, b, "-o", b).returncode == 1
    assert "has" in b.read_text()
