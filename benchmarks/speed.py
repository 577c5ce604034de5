"""Time each job as whole processes: python benchmarks/speed.py

PLAYHAND_MIRROR must be a folder of the texts. Each job starts with an empty cache.
To time CollateX too, set COLLATEX_PYTHON to the Python of an environment that has it.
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

REPEATS = 5

PAIRS = ["othello@q1", "lear@q1", "hamlet@q2", "1-henry-iv@q1", "2-henry-iv@q", "richard-ii@q1"]
PAIRS += ["richard-iii@q1", "titus@q1", "troilus@q", "much-ado-about-nothing@q"]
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
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| Job | First run | Later runs | Peak memory |\n|---|---|---|---|")
    for name, arguments in jobs.items():
        with tempfile.TemporaryDirectory() as cache:
            (first, memory), *later = (timed(arguments, cache) for _ in range(1 + REPEATS))
        usual = statistics.median(seconds for seconds, _ in later)
        print(f"| {name} | {first:.1f} s | {usual:.2f} s | {memory:.0f} MB |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
