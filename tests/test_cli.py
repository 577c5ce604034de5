import csv
import json
import re
from pathlib import Path

import pytest
from conftest import DIALOGUE, run, speech, start
from lxml import html

import playhand
from playhand.report.page import chance
from playhand.report.writers import FORMATS, written


def test_two_first_runs_at_once_need_no_texts_and_leave_a_sound_cache(tmp_path):
    arguments = ("attribute", "Henry VIII", "--format", "json")
    runs = [start(*arguments, PLAYHAND_CACHE=tmp_path, OPENBLAS_NUM_THREADS=1) for _ in range(2)]
    first, second = (process.communicate()[0] for process in runs)
    again = run(*arguments, PLAYHAND_CACHE=tmp_path, OPENBLAS_NUM_THREADS=1)
    assert (again.stdout, again.stderr) == (first, "")
    assert first == second
    result = json.loads(first)
    assert {"ref", "words", "best", "author", "probabilities"} <= result["units"][0].keys()
    assert result["provenance"].keys() == {
        "version",
        "settings",
        "seed",
        "hashes",
        "command",
        "options",
    }
    assert [u["best"] for u in result["units"]] == [u.best for u in playhand.attribute("H8").units]


def test_the_terminal_shows_each_scene_and_who_was_considered():
    done = run("attribute", "Henry VIII")
    assert re.search(r"^1\.2 +1,\d{3} +Shakespeare +>?9\d% +Shakespeare", done.stdout, re.M)
    assert re.search(r"^Jonson +writing near 1613", done.stdout, re.M)


def test_the_report_stands_alone(tmp_path):
    assert run("attribute", "H8", "-o", tmp_path / "henry.html").stdout == ""
    page = html.parse(tmp_path / "henry.html")
    assert len(page.xpath("//figure//svg")) == 1
    assert "5.4" in page.xpath("//td/text()")
    assert page.xpath("//script | //link | //*[@src] | //*[@href]") == []


def test_text_from_standard_input():
    done = run("text", "-", "--spelling", "regular", stdin="Haue my selfe\n\n'T is so.\n")
    assert done.stdout == "have myself\n'tis so\n"


def test_users_text_stays_text(tmp_path):
    path = tmp_path / "<b>[bold]\x1b[2J.xml"
    lines = speech("=SUM(A1) &lt;script&gt;x&lt;/script&gt;", "@A") + speech(DIALOGUE * 4)
    path.write_text(f"<TEI><text><body>{lines}</body></text></TEI>")
    text = playhand.text(path)
    row = next(csv.DictReader(written(text, "csv").splitlines()))
    assert (row["speaker"], row["text"]) == ("'@A", "'=SUM(A1) <script>x</script>")
    assert html.fromstring(written(text, "html")).xpath("//script | //b") == []
    assert "<b>[bold]?[2J.xml" in written(playhand.attribute(path), "text")


@pytest.mark.parametrize("format", FORMATS)
def test_every_result_has_every_format(format):
    results = {
        "Fletcher": playhand.attribute("H8", by="whole"),
        "2000" if format in ("csv", "json") else "2,000": playhand.validate(),
        "Henry VIII": playhand.catalogue("H8"),
        "Thomas Kyd": playhand.catalogue(canons=True),
    }
    for expected, result in results.items():
        assert expected in written(result, format)


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        (b"", (), "is empty. Check"),
        (b"<TEI><text>", (), "not well-formed XML.*Mend"),
        (bytes(range(256)), (), "binary file.*Save"),
        (b"good morrow " * 10, (), "20 spoken words. Give at least 100"),
        (DIALOGUE.encode() * 9, ("--candidates", "Bacon,Kyd"), "no author 'Bacon'.*catalogue"),
        (DIALOGUE.encode() * 9, ("-o", "report.rtf"), r"\.html"),
    ],
)
def test_bad_input_gets_one_line_and_a_failing_status(tmp_path, content, arguments, message):
    (path := tmp_path / "play.xml").write_bytes(content)
    done = run("attribute", path, *arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert re.fullmatch(f"Error: .*{message}.*\n", done.stderr)


def test_a_missing_mirror_and_a_missing_file_are_explained(tmp_path):
    assert "PLAYHAND_MIRROR" in run("text", "H8", PLAYHAND_CACHE=tmp_path).stderr
    assert "No such file" in run("attribute", "my-play.xml").stderr


def test_the_input_is_never_overwritten(tmp_path):
    (path := tmp_path / "play.txt").write_text(DIALOGUE)
    assert run("text", path, "--spelling", "regular", "-o", path).returncode == 1
    assert path.read_text() == DIALOGUE


def test_fetch_fills_the_cache(shared, tmp_path):
    done = run("corpus", "fetch", "lear@q1", "--format", "json", PLAYHAND_CACHE=tmp_path)
    (file,) = json.loads(done.stdout)["files"]
    assert Path(file["path"]).is_relative_to(tmp_path)
    assert Path(file["path"]).stat().st_size == file["bytes"]


def test_a_false_title_page_is_not_listed_as_a_live_claim():
    listing = written(playhand.catalogue("Yorkshire Tragedy"), "text")
    assert "Middleton (rejected: Shakespeare)" in listing


def test_a_probability_is_never_shown_as_certain():
    assert [chance(p) for p in (0.5, 0.989, 0.9999)] == ["50%", "99%", ">99%"]
