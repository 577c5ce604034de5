"""What the workbench cites, keeps and accepts."""

import io
import json
import random
from math import log2
from zipfile import ZipFile, is_zipfile

import pytest
from conftest import DIALOGUE
from lxml import html

import playhand
from playhand.corpus.filters import years
from playhand.language.information import ALPHABET, Game
from playhand.report.page import chance
from playhand.texts import Scene
from playhand.texts.references import in_figures
from playhand.web import uploads
from playhand.web.app import create_app


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYHAND_DATA", str(tmp_path / "data"))
    return create_app().test_client()


def parsed(response):
    assert response.status_code == 200, html.fromstring(response.text).xpath("//*[@role]/text()")
    return html.fromstring(response.text)


def sent(client, tool, **form):
    return parsed(client.post(f"/{tool}", data=form, follow_redirects=True))


def cited(client, address):
    """A page's heading, its sentence to cite, its settings, and its result."""
    page = parsed(client.get(address))
    parts = (
        page.xpath(f"string({path})")
        for path in ("//h1", "//blockquote/span", "//blockquote/small")
    )
    return *parts, json.loads(client.get(f"{address}&format=json").text)


def corpus():
    texts = {"Ann_One": "hath", "Ann_Two": "hath thus", "Bob_One": "has", "Bob_Two": "has so"}
    return [
        (io.BytesIO(DIALOGUE.replace("hath", words).encode() * 5), f"{name}.txt")
        for name, words in texts.items()
    ]


def test_a_scene_is_headed_and_cited_as_that_scene(shared, client):
    heading, sentence, _, result = cited(client, "/verse?text=H8&part=3.1")
    assert heading.endswith("Henry VIII (Folio, 1623), 3.1") and "1623), 3.1," in sentence
    assert f"{result['total']['feminine']} of {result['total']['lines']} pentameters" in sentence
    assert all(name in sentence for name in result["provenance"]["settings"]["candidates"])


def test_a_verdict_is_cited_with_its_lines_sureness_and_rivals(shared, client):
    scene = playhand.text("H8", part="3.2.1-252").lines
    selection = f"words {scene[0].start + 1}-{scene[-1].stop}"
    for tool, part in (("annotate", selection), ("attribute", "3.2.1-252")):
        heading, sentence, _, result = cited(client, f"/{tool}?text=H8&part={part}&alone=on")
        (unit,) = result["units"]
        assert "1623), 3.2.1-25" in heading and "1623), 3.2.1-25" in sentence
        assert f"{unit['author']} is named for these {unit['words']:,} words" in sentence
        assert sentence.endswith(f"probability of {chance(unit['probability'])}.")
        assert all(name in sentence for name in unit["probabilities"])


def test_hands_are_cited_with_their_words(shared, client):
    _, sentence, _, result = cited(client, "/attribute?text=H8&by=2,000")
    assert result["units"][0]["words"] == 2000
    assert all(
        f"{hand['words']:,} words by {hand['author']}" in sentence for hand in result["hands"]
    )


def test_a_validation_is_cited_at_its_own_length(client):
    _, sentence, settings, result = cited(client, "/validate?words=500&method=delta")
    assert "segments of 500 words" in sentence and "; words: 500" in settings
    assert f"{result['summary'][0]['right']:.1%} right" in sentence


def test_an_untestable_claim_is_not_cited_as_tested(shared, client):
    _, sentence, _, result = cited(client, "/claims?title=Spanish Tragedy")
    assert {claim["status"] for claim in result["claims"]} == {"untestable"}
    assert "was not tested" in sentence and "retested" not in sentence


def test_a_corpus_is_cited_as_a_corpus_and_offers_its_own_candidates(client):
    page = sent(client, "search", phrase="hath", new_corpus=corpus())
    assert page.xpath("string(//blockquote/span)").endswith(
        f"{playhand.__version__}, with the corpus my-corpus. “hath” was found 10 times in 4 works."
    )
    form = parsed(client.get(parsed(client.get("/files")).xpath("//main//li//a/@href")[0]))
    assert form.xpath("//*[@name='candidates']/@value") == ["Ann", "Bob"]
    assert form.xpath("//*[@name='corpus']/option[@selected]/text()") == uploads.corpora()


@pytest.mark.parametrize("tool", ["text", "warp", "editions", "search", "markers"])
def test_no_download_holds_the_path_of_an_upload(client, tmp_path, tool):
    form = {"pasted0": DIALOGUE * 4, "pasted1": DIALOGUE.replace("hath", "has") * 4}
    if tool in ("search", "markers"):
        form |= {"phrase": "hath", "new_corpus": corpus()}
        form["new_file"] = io.BytesIO(b"hath / has"), "mine.txt"
        form["pasted0"] = "He hath a daily beauty in his life, and has no more\n" * 20
    links = sent(client, tool, **form).xpath("//a[contains(@class, 'download')]/@href")
    assert len(links) >= 6
    for link in (link for link in links if "figure=" not in link):
        response = client.get(link)
        contents = [response.data]
        if is_zipfile(file := io.BytesIO(response.data)):
            contents = list(map(ZipFile(file).read, ZipFile(file).namelist()))
        assert response.status_code == 200
        assert not any(tmp_path.name.encode() in content for content in contents), link


def test_a_corpus_that_is_all_held_out_is_explained(client):
    form = {"pasted0": DIALOGUE * 4, "new_file": (io.BytesIO(b"hath / has"), "mine.txt")}
    response = client.post("/markers", data=form | {"new_corpus": corpus()}, follow_redirects=True)
    assert response.status_code == 400 and "is held out" in response.text


def test_files_are_told_apart_opened_and_removed_singly(client, tmp_path):
    # This is how 0.3.0 stored a paste, and how its bookmarks name one.
    (stored := tmp_path / "data/uploads/0123456789abcdef/Passage 1.txt").parent.mkdir(parents=True)
    stored.write_text(DIALOGUE)
    bookmark = "/text?text=Passage+1.txt+%28upload+0123456789abcdef%29"
    sent(client, "text", pasted0="Good morrow to you all, my gentle lords")
    (old,) = parsed(client.get("/files")).xpath("//main//li[contains(., 'I pray you sir')]")
    assert "court" in parsed(client.get(old.xpath(".//a[.='Read']/@href")[0])).text_content()
    asking = parsed(client.get(old.xpath(".//a[.='Remove…']/@href")[0]))
    assert "Good morrow" not in asking.text_content() and client.get(bookmark).status_code == 200
    left = sent(client, "files", remove=asking.xpath("//button[@name='remove']/@value")[0])
    assert "Good morrow" in left.text_content() and not stored.parent.exists()


def test_a_paste_is_kept_on_asking_for_more_choices(client):
    page = sent(client, "attribute", pasted0=DIALOGUE, form="on")
    assert page.xpath("//*[@name='text0']/@value") == uploads.handles() != []


@pytest.mark.parametrize("parts", [["words 1-40", ""], ["words 1-40", "words 21-64"]])
def test_word_networks_take_a_part_of_each_text(client, parts):
    texts = {"pasted0": DIALOGUE * 2, "pasted1": DIALOGUE.replace("the", "and") * 2}
    page = sent(client, "networks", part=parts, word_list="the,and,you", **texts)
    assert page.xpath("string(//blockquote/code)").count("--part") == 2


def test_what_a_scholar_types_is_understood(shared, client):
    distance = sent(client, "distance", first="None", second="Nor")
    assert distance.xpath("string(//blockquote/code)") == "playhand distance None Nor"
    assert years("1603-08") == years("1603-8") == range(1603, 1609)
    assert in_figures("III.i-IV.xii.7", [Scene("3.1", 0, 1)]) == "3.1-4.12.7"
    assert in_figures("II.1.4", [Scene("II.1.4", 0, 1)]) == "II.1.4"
    assert playhand.text("H8", part="III.i").lines == playhand.text("H8", part="3.1").lines
    shown = playhand.markers("H8", part="3.1", candidates="Fletcher,Kyd", show="thou,em").total
    assert {"thou-forms", "'em"} <= {row.marker for row in shown}
    works = playhand.catalogue(author="Anonymous").works
    assert works and all(set(work.claimed) == set(work.rejected) for work in works)


def test_the_game_scores_bad_play_badly():
    hidden = "to be or not to be that is the question"
    assert Game(hidden, [1] * len(hidden)).bounds() == (0, 0)
    assert Game(hidden, [27] * len(hidden)).bounds() == pytest.approx([log2(27)] * 2)
    assert "bits a sign" in Game(hidden, [1, 1, 9] * 13).score()
    for seed in range(20):
        game, chance = Game(hidden), random.Random(seed)
        while not game.over:
            game.guess(chance.choice(ALPHABET))
        assert "cannot be told from blind" in game.score()
