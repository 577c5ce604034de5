"""The store, on made-up books of 10 and 30 million words."""

import shutil
import subprocess
import sys
from pathlib import Path

from pages import publish
from timing import REPEATS, playhand

SIZES = (10, 30)
EEBO = 1500
QUESTIONS = {
    "A phrase": ["search", "the quality of merc*"],
    "*of the*": ["search", "of the"],
    "A scene's rare phrases": ["phrases", "Changeling", "--part", "3"],
}


def main(folder: Path) -> None:
    publish("The store", rows(folder))


def rows(folder: Path):
    yield "Million words", "Indexing", "Million a second", "Disk", *QUESTIONS
    found = []
    playhand("corpus", "index")  # The books are made from it.
    for size in SIZES:
        books, data = folder / "books", folder / "data"
        generating = [sys.executable, Path(__file__).with_name("generating.py"), books, str(size)]
        subprocess.run(generating, check=True)
        adding = playhand("corpus", "add", books, PLAYHAND_DATA=data)
        disk = sum(path.stat().st_size for path in data.rglob("*.shard")) / 1e9
        asked = [
            playhand(*own, "--among", "books", repeats=REPEATS, PLAYHAND_DATA=data)
            for own in QUESTIONS.values()
        ]
        yield size, adding, f"{size / adding.seconds:.2f}", f"{disk:.2f} GB", *asked
        found.append([size, adding.seconds, disk, *(own.seconds for own in asked)])
        shutil.rmtree(data)
    first, last = found[0], found[-1]
    _, adding, disk, *asked = (
        a + (b - a) * (EEBO - first[0]) / (last[0] - first[0])
        for a, b in zip(first, last, strict=True)
    )
    yield (
        f"{EEBO:,}, projected",
        f"{adding / 60:.0f} min",
        "",
        f"{disk:.0f} GB",
        *(f"{own:.0f} s" for own in asked),
    )
