"""Editing in the workbench, without a browser."""

import io
import tomllib
from zipfile import ZipFile

import pytest
from lxml import html
from test_edit import Q2, F, Q

import playhand
from playhand.web import editions
from playhand.web.app import create_app


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYHAND_DATA", str(tmp_path / "data"))
    return create_app().test_client()


class Window:
    """An edition's page, whose forms are sent as its script sends them."""

    def __init__(self, client, address):
        self.client, self.address = client, address
        self.page = html.fromstring(client.get(address).text)

    def at(self, words, picked=""):
        (row,) = self.page.xpath(f"//div[@class='row'][div[contains(@data-regular, '{words}')]]")
        self.query = {"row": row.get("data-pieces"), "picked": picked}
        return self._shown(self.client.get(f"{self.address}/line", query_string=self.query))

    def press(self, label, **typed):
        button = self.panel.xpath(f"//button[starts-with(., '{label}')]")[0]
        form = dict(button.xpath("ancestor::form")[0].form_values()) | typed
        form |= {button.get("name", "pressed"): button.get("value", "")}
        form["texts"] = self.page.xpath("//@data-texts")[0]
        line = f"{self.address}/line"
        return self._shown(self.client.post(line, query_string=self.query, data=form))

    def download(self, format):
        return self.client.get(f"{self.address}?format={format}").data

    @property
    def decisions(self):
        return tomllib.loads(self.download("toml").decode()).get("decision", [])

    def _shown(self, response):
        self.panel = html.fromstring(f"<div>{response.json['panel']}</div>")
        self.error = self.panel.xpath("string(//*[@role='alert'])")
        self.line = "".join(self.panel.xpath("//*[@data-word]/text()")).strip()
        return self


def begun(client, base=0, names=("Q.txt", "Q2.txt", "F.txt")):
    files = zip(names, (Q, Q2.replace("westerne", "northern"), F), strict=True)
    form = {f"file{at}": (io.BytesIO(text.encode()), name) for at, (name, text) in enumerate(files)}
    page = html.fromstring(client.post("/compare", data=form, follow_redirects=True).text)
    start = page.get_element_by_id("start")
    form = {name: start.xpath(f".//*[@name='{name}']/@value") for name in ("text", "siglum")}
    return Window(client, client.post("/edition", data=form | {"base": base}).location)


def test_a_reading_is_chosen_changed_and_taken_back(client):
    window = begun(client).at("morning breaks")
    assert window.press("western").line.endswith("the western hill,")
    assert window.press("northern").line.endswith("the northern hill,")
    assert [(d["words"], d["adopt"]) for d in window.decisions] == [("eastern", "Q2")]
    assert window.press("eastern").line.endswith("the eastern hill,") and not window.decisions


def test_every_download_has_the_decisions_and_so_has_the_command(client, tmp_path):
    window = begun(client).at("morning breaks").press("western")
    window.press("Add the note", note="The <b>sun</b> rises there.")
    assert not window.at("the world is").press("Reclass", kind="spelling").panel.find_class("entry")
    window.at("tempest").press("No tempest")
    first = window.at("you knave").panel.xpath("//@data-word")[1]
    window.at("you knave", first).press("Emend", emend="Begone", source="Rowe")
    word = ZipFile(io.BytesIO(window.download("docx")))
    files = [
        b"".join(map(word.read, word.namelist())),
        *map(window.download, ("tex", "tei", "html")),
    ]
    for content in files:
        assert all(x in content for x in (b"western", b"rises there", b"Begone", b"Rowe"))
        assert b"sullied" not in content
    assert "<b>sun</b>" in html.fromstring(files[-1]).text_content()
    assert not any(tmp_path.name.encode() in x for x in (*files, window.download("toml")))
    edited = playhand.edit(editions.path_of(editions.keys()[0]))
    assert "No tempest nor no thunder shall prevent us." in [line.text for line in edited.text]
    assert [d.action for d in edited.decisions] == ["adopt", "note", "kind", "adopt", "emend"]


def test_two_windows_lose_nothing_and_undo_only_what_they_saw(client):
    first = begun(client).at("morning breaks").press("western")
    second = Window(client, first.address).at("dinner").press("supper")
    first.press("Undo")
    assert [d["reads"] for d in first.decisions] == ["supper"]
    first.at("dinner").press("Undo").at("morning breaks").press("western")
    assert "another window" in second.press("Undo").error
    second.at("fetch my"), first.at("fetch my").press("my good")
    assert "same words" in second.press("my good").error and "my good horse" in second.line
    assert [d["reads"] for d in first.decisions] == ["western", "my good"]


def test_a_change_by_hand_is_kept_and_a_page_with_other_texts_decides_nothing(client):
    window, path = begun(client).at("morning breaks"), editions.path_of(editions.keys()[0])
    path.write_text(f"# Mine.\n{path.read_text('utf-8')}", "utf-8")
    assert window.press("western").download("toml").startswith(b"# Mine.")
    playhand.edit(path, at="1.1", witness="Q", words="morning", correct="early morning")
    assert "Reload" in window.press("northern").error and len(window.decisions) == 2


def test_an_edition_outlasts_its_uploads_and_is_removed_only_by_name(client):
    window = begun(client, base=2, names=["edition.txt"] * 3).at("morning breaks")
    assert "western" in window.line and "eastern" in window.press("eastern").line
    client.post("/files")
    assert "eastern" in Window(create_app().test_client(), window.address).at("morning").line
    (listed,) = html.fromstring(client.get("/files").text).xpath("//li[.//a='Go on editing']")
    assert "C, against A, B. 1 decision." in listed.text_content()
    asking = html.fromstring(client.get(listed.xpath(".//a[.='Remove…']/@href")[0]).text)
    assert editions.keys()
    client.post("/files", data={b.get("name"): b.get("value") for b in asking.iter("button")})
    assert "not among your files" in client.get(window.address).text


def test_an_edition_file_is_opened_with_its_own_files_and_no_others(client, tmp_path):
    def opened(toml, *texts):
        files = [(io.BytesIO(toml), "mine.toml"), *((io.BytesIO(t.encode()), n) for n, t in texts)]
        return client.post("/edition", data={"files": files})

    toml = begun(client).at("morning breaks").press("western").download("toml")
    texts = ("Q.txt", Q), ("Q2.txt", Q2), ("F.txt", F)
    assert "western" in Window(client, opened(toml, *texts).location).at("morning").line
    assert "Cannot open F.txt" in opened(toml, *texts[:2]).text
    (elsewhere := tmp_path / "F.txt").write_text(F)
    refused = opened(toml.replace(b"F.txt", elsewhere.as_posix().encode()), *texts)
    assert "Only an uploaded file" in refused.text and len(editions.keys()) == 2
