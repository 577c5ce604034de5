"""The workbench from end to end: the real command, and a real browser."""

import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest
from conftest import DIALOGUE, SHARED, program, run, start
from test_edit import F, Q

import playhand
from playhand.report.writers import written

FOUR_FRAMES = "async () => { for (let n = 4; n--; ) await new Promise(requestAnimationFrame) }"


@contextmanager
def serving(data, port=0, **folders):
    folders |= {"PLAYHAND_DATA": data, "PLAYHAND_MIRROR": SHARED / "texts"}
    server = start("serve", "--port", port, "--no-browser", **folders)
    try:
        yield re.search(r"http://\S+", server.stderr.readline())[0]
    finally:
        server.terminate()
        assert "Traceback" not in server.communicate()[1]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    path = program("chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, site):
    page, faults = browser.new_page(), []
    page.set_default_timeout(120_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda own: own.url.startswith((site, "data:")) or faults.append(own.url))
    page.goto(site)
    yield page
    page.close()
    assert faults == []


def test_an_uploaded_play_is_attributed_read_and_tested(shared, page, tmp_path):
    text = written(playhand.text("Bonduca", part="1"), "text")
    (path := tmp_path / "my play.txt").write_text(text, "utf-8")
    page.set_input_files("[action='/attribute'] [type=file]", path)
    page.click("text=Find the hands")
    page.click(".strip a:has-text('Fl')")
    page.click("a:text('marked words by themselves')")
    assert re.search(
        r"Fletcher is named.* with a probability of >?\d+%", page.inner_text("p:text('named')")
    )
    for line in (0, 150):
        page.locator(".line button").nth(line).press("Enter")
    words = re.search(r"[\d,]+", page.inner_text("#test"))[0]
    page.keyboard.press("Enter")
    page.wait_for_selector(f"p:text('these {words} words')")
    page.evaluate(
        "() => { const w = document.querySelectorAll('[data-word]');"
        "getSelection().setBaseAndExtent(w[5].firstChild, 1, w[204].firstChild, 1) }"
    )
    page.wait_for_selector("text=Test these 200 words")


def test_the_two_lears(shared, page):
    page.click("text=How do the two Lears differ?")
    counts = page.locator(".same-line span")
    before = counts.inner_text()
    page.locator(".same-line input").press("End")
    strict = playhand.compare("lear@q1", "lear@f", same_line=1).pairs[0].lines_only_a
    assert before != counts.inner_text() and counts.inner_text().startswith(f"{strict:,} lines")
    page.keyboard.press("n")
    assert page.locator(".row.current").count() == 1
    page.click("#warp summary")
    page.wait_for_selector("#warp polyline[points]")
    page.click("#warp svg")  # The middle of the plot is the middle of the play.
    assert re.match(r"(2\.4|3\.\d)\.", page.inner_text(".row.current small"))


def test_a_collation_of_pasted_passages_is_downloaded(page):
    for place, text in enumerate([DIALOGUE, DIALOGUE.replace("hath", "has")]):
        page.locator("[action='/compare'] summary").nth(place).click()
        page.locator("[action='/compare'] textarea").nth(place).fill(text)
    page.click("text=Collate")
    page.click("summary:text('Download')")
    with page.expect_download() as saving:
        page.click("a:text('CSV')")
    assert saving.value.suggested_filename.endswith(".csv")
    assert ",hath,inf1.2,17,18,has" in saving.value.path().read_text("utf-8")


def test_a_bad_upload_is_explained(page):
    file = {"name": "play.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.7 ..."}
    page.set_input_files("[action='/attribute'] [type=file]", file)
    page.click("text=Find the hands")
    assert re.search("play.pdf.* PDF.*plain text", page.inner_text("[role=alert]"))


def test_long_work_shows_its_progress_and_is_cancelled(shared, browser, tmp_path):
    with serving(tmp_path, PLAYHAND_CACHE=tmp_path / "empty") as site, browser.new_page() as page:
        page.goto(f"{site}editions?all=")
        page.wait_for_selector("#progress :text('Collating')")
        page.click("button:text('Cancel')")
        assert page.inner_text(".error") == "You cancelled this."


def test_the_game_takes_every_key(shared, page, site):
    from playhand.commands.entropy import game

    page.goto(f"{site}guess?text=Hamlet&seed=1")
    page.route("**/guess?*", lambda route: route.abort(), times=1)
    page.keyboard.press("q")
    page.wait_for_selector("#failed")
    page.keyboard.type(hidden := game("Hamlet", seed=1).hidden)
    page.wait_for_selector(f"text=Right first time: {len(hidden)} of {len(hidden)}")
    assert page.locator(".signs").count() == 0


def test_twenty_requests_at_once_all_get_right_answers(site):
    plays = ["H8", "Pericles", "Macbeth", "Arden", "Volpone"]
    asked = [(play, by) for play in plays for by in ("scene", "whole")] * 2

    def get(pair):
        address = f"{site}attribute?text={pair[0]}&by={pair[1]}&format=json"
        return json.load(build_opener(ProxyHandler({})).open(address))

    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(get, asked))
    assert answers == [json.loads(written(playhand.attribute(p, by=by), "json")) for p, by in asked]


def test_it_listens_on_one_loopback_address_and_a_taken_port_is_explained(site):
    port = urlsplit(site).port
    with pytest.raises(OSError):
        socket.create_connection(("127.0.0.2", port), timeout=1)
    assert "is not free" in run("serve", "--port", port, "--no-browser").stderr


def test_a_link_and_back_show_the_same_place_filters_search_and_slider(shared, page, site):
    def state(window):
        window.wait_for_selector(".row.current")
        controls = "#filters input, #search input, .same-line input"
        values = window.eval_on_selector_all(controls, "all => all.map(x => [x.value, x.checked])")
        return window.inner_text(".row.current"), values

    page.set_viewport_size({"width": 2560, "height": 1200})
    page.goto(f"{site}compare?text=lear@q1&text=lear@f&part=3.1-3.2")
    page.locator(".same-line input").press("End")
    page.check("#filters [value=spelling]")
    page.fill("#search [type=search]", "Blowe windes")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("word=.*find=Blowe"))
    before, colleague = state(page), page.context.browser.new_page()
    colleague.goto(page.url)
    assert before[0].startswith("3.2.1") and state(colleague) == before
    colleague.close()
    page.click("nav .name")
    page.go_back()
    assert state(page) == before
    page.evaluate(FOUR_FRAMES)  # In those, the page is still centring the row.
    page.evaluate("scrollBy(0, 1500)")
    page.keyboard.press("n")
    assert re.match(r"3\.2\.\d\d", page.inner_text(".row.current small"))


def test_a_point_of_the_warping_plot_opens_both_texts(shared, page, site):
    page.goto(f"{site}warp?text=Hamlet@q1&text=Hamlet@f&words=1-600")
    page.click("#plot", force=True)
    page.wait_for_selector(".panes.two")
    first, _ = page.eval_on_selector_all("mark", "all => all.map(x => +x.dataset.word)")
    assert abs(first - 300) < 5


def test_a_scene_in_two_places_is_tested_as_it_is_seen(shared, page, site):
    page.goto(f"{site}annotate?text=Hamlet@q1&part=2.2")
    page.wait_for_selector(".line button")
    words = f"{page.locator('[data-word]').count():,} words"
    page.evaluate("getSelection().selectAllChildren(document.querySelector('#marked'))")
    page.click(f"text=Test these {words}")
    page.wait_for_url(re.compile("part=words"))
    page.wait_for_selector(f"p:text('these {words}')")


def test_removing_one_file_asks_first(page, site):
    for opening in ("Keep this one", "Lose this one"):
        page.goto(site)
        page.click("[action='/attribute'] summary")
        page.fill("[action='/attribute'] textarea", f"{opening}, {DIALOGUE}")
        page.click("[action='/attribute'] :text('More choices')")
        page.wait_for_url(re.compile("form=on"))
    page.goto(f"{site}files")
    page.click("li:has-text('Lose this one') a:text('Remove')")
    page.click("button:text('Remove')")
    page.wait_for_selector("li:has-text('Keep this one')")
    assert "Lose this one" not in page.inner_text("main")


def begin_edition(page, site):
    page.goto(f"{site}compare")
    for place, (name, text) in enumerate([("Q.txt", Q), ("F.txt", F)]):
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        page.set_input_files(f"[name=file{place}]", file)
    page.click("button:text('Run')")
    page.click("summary:text('Start an edition')")
    page.click("button:text('Start')")
    page.wait_for_selector("#editor p")


def test_a_decision_made_by_keyboard_survives_a_restart(browser, tmp_path):
    page = browser.new_page()
    with serving(tmp_path) as site:
        begin_edition(page, site)
        page.keyboard.press("n")
        page.wait_for_selector(".choice.pointed")
        for key in ("e", "Tab", "Enter"):
            page.keyboard.press(key)
        page.wait_for_selector(".row[data-decided*='western']")
    page.click(".decided button")
    assert "did not answer" in page.inner_text("#editor [role=alert]")
    with serving(tmp_path) as site:
        page.goto(f"{site}files")
        page.click("text=Go on editing")
        page.click(".row[data-decided*='western']")
        assert page.inner_text(".offers [aria-pressed=true]") == "western F"
        page.click("summary:text('Download')")
        with page.expect_download() as saving:
            page.click("a:text('LaTeX')")
        assert "western" in saving.value.path().read_text("utf-8")
    page.close()


def test_two_windows_on_one_edition_lose_nothing(page, site):
    begin_edition(page, site)
    other = page.context.browser.new_page()
    other.goto(page.url)
    for window in (page, other):
        window.click("#text :text('eastern')")
        window.click("text=Reclass, note or emend")
    page.click(".offers :text('western')")
    page.wait_for_selector(".decided")
    other.fill("[name=emend]", "orient")
    other.keyboard.press("Enter")
    assert "changes the same words" in other.inner_text("#editor [role=alert]")
    assert other.input_value("[name=emend]") == "orient"
    other.fill("[name=note]", "Or orient?")
    other.keyboard.press("Enter")
    other.wait_for_selector(".decided:has-text('Or orient?')")
    other.close()
    page.click("#text :text('fallied')")
    page.click(".offers :text('sullied')")
    page.wait_for_selector(".decided:has-text('sullied')")
    said = page.eval_on_selector_all("#decisions li", "all => all.map(x => x.dataset.said)")
    assert [re.search("western|orient|sullied", x)[0] for x in said] == [
        "western",
        "orient",
        "sullied",
    ]
