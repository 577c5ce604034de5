"""The reading page, and the links that lead to it."""

import io
import re
from urllib.parse import parse_qsl

import pytest
from conftest import DIALOGUE, run
from lxml import html

import playhand
from playhand.report.writers import written
from playhand.texts import Passage
from playhand.texts.references import line_ranges, word_run, word_runs
from playhand.web.app import create_app
from playhand.web.asking import Query, Question
from playhand.web.tools import tools


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYHAND_DATA", str(tmp_path / "data"))
    return create_app().test_client()


def opened(client, address):
    response = client.get(address)
    assert response.status_code == 200, address
    return html.fromstring(response.text)


def letters(text):
    return re.sub(r"[\W_]", "", text)


def marked(pane):
    return letters("".join(pane.xpath(".//mark/text()")))


def marked_lines(pane):
    return pane.xpath(".//div[contains(@class, 'line')][.//mark]/small/text()")


def test_every_example_fills_in_its_form():
    for tool in tools().values():
        for asked in tool.form.examples.values():
            query = Query(parse_qsl(asked))
            assert set(query) <= {"text", *(field.name for field in tool.fields)}, tool.name
            Question.of(tool, query)


def test_a_difference_opens_in_both_editions(client):
    added = "Good morrow to you all my gentle lords and ladies of this fair realm.\n"
    opening, rest = DIALOGUE.splitlines(keepends=True)
    form = {"pasted0": DIALOGUE, "pasted1": opening + added + rest, "sigla": "Q,F"}
    found = html.fromstring(client.post("/editions", data=form, follow_redirects=True).text)
    link = found.xpath("//table[.//th='Q' and .//th='F']//a/@href")[0]
    assert list(map(marked, opened(client, link).xpath("//article"))) == ["master", letters(added)]


def test_a_unit_is_marked_only_as_far_as_it_was_counted(shared, client):
    asked = "/markers?text=Hamlet@q1&part=2.2&by=1000&candidates=Kyd,Shakespeare"
    links = opened(client, asked).xpath("(//table[.//th='Words'])[1]//a")
    assert len(links) == 3
    for link in links:
        words = int(link.xpath("ancestor::tr/td[2]/text()")[0].replace(",", ""))
        assert len(opened(client, link.get("href")).xpath("//mark")) == words


def test_going_on_reads_every_word_once_with_speakers_directions_and_pages(shared, client):
    address, words, kinds, pages = "/read?text=Macbeth@f", [], set(), []
    while address:
        page = opened(client, address)
        words += page.xpath("//@data-word")
        kinds |= set(page.xpath("//div[@class='reading']/div/@class"))
        pages += page.xpath("//aside/text()")
        address = next(iter(page.xpath("//a[@rel='next']/@href")), None)
    last = playhand.text("Macbeth@f").lines[-1].stop
    assert words == [str(word) for word in range(1, last + 1)]
    assert {"line prefix", "line direction", "line verse"} <= kinds
    assert {"page 131", "page mm1r"} <= set(pages)


def test_a_passage_is_seen_in_another_edition_and_then_collated(shared, client):
    page = opened(client, "/read?text=lear@q1&part=3.2.1-2")
    page = opened(client, page.xpath("//a[starts-with(., 'Folio')]/@href")[0])
    quarto, folio = map(marked, page.xpath("//article"))
    assert quarto.startswith("Blowwind") and folio.startswith("Blowwindes")
    assert page.xpath("//a[starts-with(@href, '/compare?')][contains(@href, '#word=')]")
    lacking = opened(client, "/read?text=lear@f&part=4.3")
    assert "has no part" in lacking.xpath("string(//*[@role='alert'])")


def test_a_hit_in_a_users_corpus_opens_his_file(client):
    texts = {"Ann_One": "hath", "Ann_Two": "hath thus", "Bob_One": "has", "Bob_Two": "hasp"}
    files = [
        (io.BytesIO(DIALOGUE.replace("hath", word).encode() * 5), f"{name}.txt")
        for name, word in texts.items()
    ]
    form = {"phrase": "hasp", "new_corpus": files}
    found = html.fromstring(client.post("/search", data=form, follow_redirects=True).text)
    page = opened(client, found.xpath("//td/a/@href")[0])
    assert marked(page) == "hasp"


def test_a_report_has_no_link_to_a_workbench():
    assert "/read" not in written(playhand.catalogue("Hamlet"), "html")


def test_runs_of_words_are_read_as_they_are_written():
    spans, refs = ((0, 2), (3, 6)), ["1.1.1", "1.1.2", "1.1.3", "1.1.4", "1.2.1", "1.2.2"]
    assert word_run(word_runs(spans), 6, "It") == Passage("words 1-2; 4-6", spans)
    assert line_ranges(Passage("", spans), refs) == "1.1.1-2, 1.1.4-1.2.2"


def test_a_hit_in_an_added_book_opens_the_book(client, tmp_path):
    (folder := tmp_path / "books").mkdir()
    for name, word in {"first": "hath", "second": "hasp"}.items():
        text = DIALOGUE * 60 + DIALOGUE.replace("hath", word) + DIALOGUE * 60
        (folder / f"{name}.txt").write_text(text)
    assert run("corpus", "add", folder).returncode == 0
    found = opened(client, "/search?phrase=he hasp been&among=books")
    page = opened(client, found.xpath("//td/a/@href")[0])
    assert marked(page) == "Hehaspbeen" and page.xpath("string(//h1)").startswith("second")
    following = opened(client, page.xpath("//a[@rel='next']/@href")[0])
    assert int(following.xpath("//@data-word")[0]) == int(page.xpath("//@data-word")[-1]) + 1


def test_a_parallel_in_the_margin_opens_with_both_sides(shared, client):
    page = opened(client, "/annotate?text=H8&part=3.1&parallels=on")
    link = page.xpath("//aside//a")[0]
    here, there = map(marked, opened(client, link.get("href")).xpath("//article"))
    assert there == letters(re.match("“(.*)”", link.text)[1]) and len(here) > 9


def test_a_share_opens_with_its_author_and_a_change_with_both(shared, client):
    page = opened(client, "/shares?text=Timon of Athens")
    for link in page.xpath("//ol[@class='strip']//a")[:2]:
        said = opened(client, link.get("href")).xpath("string(//*[@class='said'])")
        assert link.get("title").partition(",")[0] in said
    change = opened(client, page.xpath("//table[.//th='Starts between']//td[5]/a/@href")[0])
    assert "from Shakespeare to Middleton" in change.xpath("string(//*[@class='said'])")
    assert change.xpath("//mark/preceding::*[@data-word]")[100:]
