"""The manual's examples are run as they are printed."""

import re
import shlex
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from lxml import html

import playhand
from playhand.cli import app
from playhand.report.writers import written

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text("utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}
ONLY_PARSED = r"^serve|rebuild|--guess|--scheduler|--every-method|shuffle=true|--corpus my-corpus"
"""These wait for a person or a cluster, rewrite the package, or take a minute."""


def commands():
    found = re.findall(r"^playhand (.*)", "".join(PAGES.values()), re.M)
    return list(dict.fromkeys(tuple(shlex.split(own, comments=True)) for own in found))


def act(title, part="2"):
    return written(playhand.text(title, part=part), "text")


@pytest.fixture
def samples(shared, tmp_path, monkeypatch):
    """The user's files that the examples name."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PLAYHAND_DATA", str(tmp_path / "data"))
    canons = {"Fletcher": ["Bonduca", "Valentinian"], "Massinger": ["Bondman", "Roman Actor"]}
    files = {f"my-folder/{a}_{t}.txt": act(t) for a, titles in canons.items() for t in titles}
    files |= dict.fromkeys(
        ["my-play.txt", "my-play.docx", "my-scene.txt", "disputed.txt"], act("Fatal Dowry")
    )
    files |= dict.fromkeys(["quarto.txt", "my-quarto.txt", "my-books/a.txt"], act("othello@q1"))
    files |= dict.fromkeys(["folio.xml", "my-folio.txt"], act("othello@f"))
    files["my-markers.txt"] = "oaths: push, tush"
    files["my-claims.csv"] = re.search(r"```text\n(text,.*\n.*)", PAGES[ROOT / "docs/claims.md"])[1]
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, "utf-8")


def test_every_command_parses():
    assert len(commands()) > 50
    for command in commands():
        app.parse_args(command, exit_on_error=False)


def output_of(command, capsys):
    app(command, result_action="return_value")
    shown = capsys.readouterr().out
    if "-o" not in command:
        return shown
    path = Path(command[command.index("-o") + 1])
    saved = ZipFile(path).read("word/document.xml") if path.suffix == ".docx" else path.read_bytes()
    return saved.decode(errors="replace")


def test_every_example_shows_what_it_should(samples, capsys):
    expected, wrong = tomllib.loads((ROOT / "tests/examples.toml").read_text("utf-8")), []
    for command in sorted(commands(), key=lambda words: "--frequencies" in words):
        typed = " ".join(f'"{word}"' if " " in word else word for word in command)
        if not re.search(ONLY_PARSED, typed):
            pattern = next(shown for key, shown in expected.items() if re.search(key, typed))
            if not re.search(pattern, output := output_of(command, capsys)):
                wrong.append((typed, pattern, output[:600]))
    assert wrong == []


def test_the_readme_shows_what_its_first_command_prints():
    table = re.search(r"(?s)```text\n(.*?)\n\.\.\.", PAGES[ROOT / "README.md"])[1]
    printed = [
        line.split() for line in written(playhand.attribute("Henry VIII"), "text").split("\n")
    ]
    assert [line for line in table.splitlines() if line.split() not in printed] == []


def test_the_notebook_runs_and_shows_tables_and_figures(shared, capsys):
    names = {}
    for cell in re.findall(r"(?s)```python\n(.*?)```", PAGES[ROOT / "docs/python.md"]):
        exec(cell, names)
    assert "4.3.1 Why the King of Fraunce" in capsys.readouterr().out
    for result in (names["result"], names["lear"]):
        cell = html.fromstring(result._repr_html_())
        assert cell.xpath("//table") and cell.xpath("//figure//svg") and not cell.xpath("//script")


def test_every_link_leads_somewhere():
    for path, page in PAGES.items():
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page):
            target = (path.parent / name).resolve() if name else path
            assert target.exists(), (path, name)
            headings = re.findall(r"^#+ (.*)", PAGES.get(target, ""), re.M)
            slugs = {re.sub(r"[^\w -]", "", own.lower()).replace(" ", "-") for own in headings}
            assert not anchor or anchor in slugs, (path, anchor)


def test_every_command_has_an_example_in_its_help():
    groups = [app, app["corpus"]]
    own = [group[name] for group in groups for name in group if name[0] != "-" and name != "corpus"]
    assert len(own) > 25
    for command in own:
        example = re.search("Example: playhand (.*)", command.help_epilogue or command.help)[1]
        assert app.parse_args(shlex.split(example))[0] is command.default_command


def test_every_source_of_a_claim_is_in_the_bibliography():
    rows = re.findall(r"(?m)^\| (.*?) \|", PAGES[ROOT / "docs/bibliography.md"])
    listed = {name for row in rows for name in row.split(", ")}
    assert {claim.source for claim in playhand.catalogue().claims} - listed == set()
