"""Timing whole processes, and the texts to time them on."""

import os
import statistics
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

REPEATS = 3
PLAYHAND = [sys.executable, "-m", "playhand"]
_FOLDERS = """
import sys, pathlib, playhand
from playhand.corpus.corpus import CATALOGUE
secure = [work for work in CATALOGUE.works.values() if work.fold is not None]
two = [w for a in ("Fletcher", "Shakespeare") for w in [w for w in secure if w.canon == a][:14]]
for name, chosen in (("150", secure[:150]), ("28", two)):
    (folder := pathlib.Path(sys.argv[1], name)).mkdir()
    for work in chosen:
        text = "".join(line.text + "\\n" for line in playhand.text(work.id).lines)
        (folder / f"{work.canon}_{work.id}.txt").write_text(text, "utf-8")
"""


class Timed(NamedTuple):
    seconds: float
    megabytes: float
    failed: bool = False

    def __str__(self) -> str:
        spent = f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"
        return f"stopped at {spent}" if self.failed else spent


def timed(command: list, most_seconds=900, most_megabytes=10_000, **environment) -> Timed:
    """The memory is the peak of the process, or of it and its workers together."""
    quiet, peak, began = subprocess.DEVNULL, [0], time.perf_counter()
    settings = os.environ | {name: str(value) for name, value in environment.items()}
    process = psutil.Popen(list(map(str, command)), env=settings, stdout=quiet, stderr=quiet)

    def watch() -> None:
        while not done.wait(0.1):
            with suppress(psutil.Error):
                peak.append(sum(p.memory_info().rss for p in [process, *process.children(True)]))
                if peak[-1] > most_megabytes * 2**20 or time.perf_counter() - began > most_seconds:
                    process.kill()

    done = threading.Event()
    threading.Thread(target=watch).start()
    _, status, usage = os.wait4(process.pid, 0)
    done.set()
    own = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Timed(time.perf_counter() - began, max(*peak, own) / 2**20, bool(status))


def playhand(*arguments, repeats: int = 1, **environment) -> Timed:
    runs = [timed([*PLAYHAND, *arguments], **environment) for _ in range(repeats)]
    if any(run.failed for run in runs):
        sys.exit(f"Failed: {arguments}")
    return Timed(*(statistics.median(run[at] for run in runs) for at in (0, 1)))


def spoken(name: str, *options: str) -> str:
    """From another process: one that is timed starts with as much memory as this one has."""
    command = [*PLAYHAND, "text", name, *options]
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout


def prepare(folder: Path) -> None:
    """Plain texts: folders of 150 and 28 plays, and some plays by themselves."""
    subprocess.run([sys.executable, "-c", _FOLDERS, folder], check=True)
    for name in ("Fatal Dowry", "Kinsmen", "othello@q1", "othello@f", "lear@q1", "lear@f"):
        (folder / f"{name}.txt").write_text(spoken(name), "utf-8")
