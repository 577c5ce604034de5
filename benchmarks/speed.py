"""Time each job as whole processes: python benchmarks/speed.py

PLAYHAND_MIRROR must be a folder of the texts. Most jobs start with an empty cache.
Those that need the index share one. To time the peers too, set COLLATEX_PYTHON and
FASTSTYLOMETRY_PYTHON, each to the Python of an environment that has it.
"""

import os
import platform
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playhand.corpus.lookup import find_edition

REPEATS = 3

PAIRS = ["othello@q1", "lear@q1", "hamlet@q2", "1-henry-iv@q1", "2-henry-iv@q", "richard-ii@q1"]
PAIRS += ["richard-iii@q1", "titus@q1", "troilus@q", "much-ado-about-nothing@q"]
FOLDER = """
import sys, pathlib, playhand
from playhand.corpus.catalogue import works
for work in [work for work in works().values() if work.fold is not None][:150]:
    lines = playhand.text(work.id).lines
    path = pathlib.Path(sys.argv[1], f"{work.canon}_{work.id}.txt")
    path.write_text("".join(line.text + "\\n" for line in lines), "utf-8")
"""
FASTSTYLOMETRY = """
import sys, pathlib, faststylometry as peer
known, tested = peer.Corpus(), peer.Corpus()
for place, path in enumerate(sorted(pathlib.Path(sys.argv[1]).iterdir())):
    (known if place else tested).add_book(*path.stem.split("_"), path.read_text("utf-8"))
for corpus in (known, tested):
    corpus.tokenise(peer.tokenise_remove_pronouns_en)
peer.calculate_burrows_delta(known, tested, vocab_size=500)
"""
COLLATEX = """
import sys
from collatex import Collation, collate
collation = Collation()
for siglum, words in zip("QF", sys.argv[1:]):
    collation.add_plain_witness(siglum, words)
str(collate(collation))
"""


def timed(arguments: list[str], cache: str) -> tuple[float, float]:
    """Seconds, and peak memory in MB."""
    environment = os.environ | {"PLAYHAND_CACHE": cache}
    quiet = subprocess.DEVNULL
    began = time.perf_counter()
    process = subprocess.Popen(arguments, env=environment, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {arguments}")
    return time.perf_counter() - began, usage.ru_maxrss / (
        2**20 if sys.platform == "darwin" else 1024
    )


def spoken(name: str) -> str:
    """From another process: one that is timed starts with as much memory as this one has."""
    command = [sys.executable, "-m", "playhand", "text", name]
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout


def joined(quartos: list[str], folder: str) -> list[str]:
    """A file of some quartos one after another, and a file of their Folio texts."""
    paths = [Path(folder, f"{len(quartos)}{siglum}.txt") for siglum in "qf"]
    paths[0].write_text("".join(map(spoken, quartos)), "utf-8")
    paths[1].write_text("".join(spoken(name.partition("@")[0] + "@f") for name in quartos), "utf-8")
    return list(map(str, paths))


def main(folder: str) -> None:
    def file(name: str) -> str:
        return str(Path(os.environ["PLAYHAND_MIRROR"]) / find_edition(name).path)

    command = [sys.executable, "-m", "playhand"]
    jobs = {
        '`attribute "Henry VIII"`': [*command, "attribute", "Henry VIII"],
        "The same, as HTML": [*command, "attribute", "Henry VIII", "--format", "html"],
        "The same, from Python": [sys.executable, "-c", "import playhand as p; p.attribute('H8')"],
        "`attribute` a TEI file of 17,000 words": [*command, "attribute", file("Cruel Brother")],
        "`attribute` a TEI file of 35,000 words": [*command, "attribute", file("Bartholomew Fair")],
        "`attribute` plain text of 25,000 words": [*command, "attribute", file("lear@gutenberg")],
        "`validate`": [*command, "validate"],
        '`shares "Henry VIII"`': [*command, "shares", "Henry VIII"],
        "`shares` of a TEI file": [*command, "shares", file("Cruel Brother")],
        "`verse` of a TEI file": [*command, "verse", file("Cruel Brother")],
        "`verse` of the catalogue": [*command, "verse"],
        "`markers H8`": [*command, "markers", "H8"],
        "`directions H8`": [*command, "directions", "H8"],
        "`text` of a TEI file": [*command, "text", file("Cruel Brother")],
        "`compare lear@q1 lear@f`": [*command, "compare", "lear@q1", "lear@f"],
        "The same, as a page": [*command, "compare", "lear@q1", "lear@f", "--format", "html"],
        "The same, from Python ": [
            sys.executable,
            "-c",
            "import playhand as p; p.compare('lear@q1', 'lear@f')",
        ],
        "`compare` three *Hamlet*s": [*command, "compare", "hamlet@q1", "hamlet@q2", "hamlet@f"],
        "`compare` one play as plain text": [*command, "compare", *joined(PAIRS[:1], folder)],
        "`compare` ten plays joined": [*command, "compare", *joined(PAIRS, folder)],
        "`warp hamlet@q2 hamlet@f`": [*command, "warp", "hamlet@q2", "hamlet@f"],
        "The same, as PNG": [*command, "warp", "hamlet@q2", "hamlet@f", "--format", "png"],
        "`distance` of two lines": [
            *command,
            "distance",
            "I have, sir, a son",
            "I have a son, sir",
        ],
        "`catalogue`": [*command, "catalogue"],
        "`--help`": [*command, "--help"],
    }
    if peer := os.environ.get("COLLATEX_PYTHON"):
        plain = (re.sub(r"[^a-z\s]", "", spoken(name).lower()) for name in ("lear@q1", "lear@f"))
        openings = (" ".join(text.split()[:1000]) for text in plain)
        jobs["CollateX, the first 1,000 words of *Lear*"] = [peer, "-c", COLLATEX, *openings]
    (plays := Path(folder, "plays")).mkdir()
    subprocess.run([sys.executable, "-c", FOLDER, plays], check=True)
    jobs["`delta`, a folder of 150 plays"] = [*command, "delta", str(plays)]
    if peer := os.environ.get("FASTSTYLOMETRY_PYTHON"):
        jobs["faststylometry, the same folder"] = [peer, "-c", FASTSTYLOMETRY, str(plays)]
    jobs["`zeta`, one author against the rest of it"] = [
        *command,
        "zeta",
        str(plays),
        "--author",
        "Fletcher",
    ]
    jobs["`entropy Hamlet`"] = [*command, "entropy", "Hamlet"]
    indexed = {
        "`search`, whose first run builds the index": [*command, "search", "sea of troubl*"],
        "`search` for a collocation": [*command, "search", "my lord", "--within", "10"],
        "`phrases Hamlet`": [*command, "phrases", "Hamlet"],
        "The same, as JSON": [*command, "phrases", "Hamlet", "--format", "json"],
        "`zeta Coriolanus`": [*command, "zeta", "Coriolanus"],
        "`delta` of the eight authors' works": [*command, "delta"],
        "`networks`": [*command, "networks"],
        "`attribute H8 --method networks`": [*command, "attribute", "H8", "--method", "networks"],
        "`attribute H8 --method phrases`": [*command, "attribute", "H8", "--method", "phrases"],
    }
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| Job | First run | Later runs | Peak memory |\n|---|---|---|---|")
    for name, arguments in (jobs | indexed).items():
        with tempfile.TemporaryDirectory() as own:
            cache = f"{folder}/indexed" if name in indexed else own
            (first, memory), *later = (timed(arguments, cache) for _ in range(1 + REPEATS))
        usual = statistics.median(seconds for seconds, _ in later)
        print(f"| {name} | {first:.1f} s | {usual:.2f} s | {memory:.0f} MB |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
