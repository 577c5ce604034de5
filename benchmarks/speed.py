"""Time every feature, the peers and the store: python benchmarks/speed.py [features peers scale]

PLAYHAND_MIRROR must be a folder of the texts. docs/speed.md explains the tables.
"""

import compileall
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import peers
import psutil
import scale
from pages import publish
from timing import PLAYHAND, REPEATS, playhand, prepare

from playhand.web import uploads

SESSION = """
import json, sys, time, playhand
for line in sys.stdin:
    task, arguments, options = json.loads(line)
    began = time.perf_counter()
    getattr(playhand, task)(*arguments, **options)
    print(time.perf_counter() - began, flush=True)
"""


def jobs(folder: Path) -> list[tuple[str, str, list, dict]]:
    """The size, the task, its arguments and its options."""
    play, pair = folder / "Fatal Dowry.txt", [folder / f"othello@{own}.txt" for own in ("q1", "f")]
    (scene := folder / "scene.txt").write_text(
        "".join(play.read_text("utf-8").splitlines(True)[:200]), "utf-8"
    )
    alone = (
        "attribute annotate shares verse markers zeta delta networks phrases entropy text".split()
    )
    own = {"corpus": folder / "28"}
    return [
        *(("scene", task, [scene], {}) for task in alone),
        *(
            ("scene", task, ["othello@q1", "othello@f"], {"part": "3.3"})
            for task in ("compare", "warp")
        ),
        (
            "line",
            "distance",
            ["I kissed thee ere I killed thee", "I kist thee ere I kild thee"],
            {},
        ),
        *(("play", task, [play], {}) for task in alone),
        *(("play", task, pair, {}) for task in ("compare", "warp", "editions")),
        *(("title", task, ["Changeling"], {}) for task in ("attribute", "directions")),
        ("title", "claims", ["Timon of Athens"], {}),
        ("two titles", "same_hand", ["Changeling", "Women Beware Women"], {}),
        ("three titles", "editions", [f"hamlet@{siglum}" for siglum in ("q1", "q2", "f")], {}),
        ("28 plays", "attribute", [play], own),
        ("28 plays", "validate", [], own),
        ("catalogue", "search", ["green eyed monster"], {}),
        *(
            ("catalogue", task, [], {})
            for task in "catalogue verse directions delta zeta networks".split()
        ),
        *(("catalogue", task, [], {}) for task in ("validate", "editions", "claims")),
    ]


def address(task: str, arguments: list, options: dict) -> str:
    def given(value):
        if not isinstance(value, Path):
            return value
        files = sorted(value.iterdir()) if value.is_dir() else [value]
        return uploads.keep({own.name: own.read_bytes() for own in files}, value.is_dir())

    names = {"search": ["phrase"], "distance": ["first", "second"], "claims": ["title"]}
    pairs = [*zip(names.get(task, ["text"] * 3), arguments, strict=False), *options.items()]
    return f"{task}?{urlencode([(name, given(value)) for name, value in pairs] or {'all': ''})}"


def features(folder: Path) -> None:
    usage = playhand("--help", repeats=9)
    subprocess.run([*PLAYHAND, "corpus", "fetch"], check=True, capture_output=True)
    index = playhand("corpus", "index")
    publish("Starting", f"`--help` takes {usage}. `corpus index` takes {index}, once.")
    publish("Every feature", rows(folder))


def rows(folder: Path):
    """A cold run has only the texts and the index in its cache."""
    cache, pipe = Path(os.environ["PLAYHAND_CACHE"]), subprocess.PIPE
    session = psutil.Popen([sys.executable, "-c", SESSION], stdin=pipe, stdout=pipe, text=True)
    server = psutil.Popen(
        [*PLAYHAND, "serve", "--port", "0", "--no-browser"], stderr=pipe, text=True
    )
    site = re.search(r"http://\S+", server.stderr.readline())[0]
    time.sleep(3)
    yield "Task", "On", "Command, cold", "Command, warm", "Python", "Web"
    for size, task, arguments, options in jobs(folder):
        for kind in set(cache.glob("computed/*")) - {*cache.glob("computed/_*_index")}:
            shutil.rmtree(kind)
        command = task.replace("_", "-")
        typed = [command, *arguments, *(part for k, v in options.items() for part in (f"--{k}", v))]
        cold = playhand(*typed)
        warm = playhand(*typed, repeats=REPEATS if cold.seconds < 15 else 1)
        print(json.dumps([task, arguments, options], default=str), file=session.stdin, flush=True)
        python, page = float(session.stdout.readline()), site + address(command, arguments, options)
        began = time.perf_counter()
        build_opener(ProxyHandler({})).open(page).read()
        web = time.perf_counter() - began
        yield f"`{command}`", size, cold, warm, f"{python:.2f} s", f"{web:.2f} s"
    sizes = [f"{own.memory_info().rss / 2**20:,.0f} MB" for own in (session, server)]
    session.kill()
    server.kill()
    yield "Memory, after them all", "", "", "", *sizes


if __name__ == "__main__":
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    compileall.compile_dir(Path(uploads.__file__).parents[1], quiet=1)  # As installing does.
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"PLAYHAND_CACHE": f"{scratch}/cache", "PLAYHAND_DATA": f"{scratch}/uploads"}
        prepare(Path(scratch))
        parts = {"features": features, "peers": peers.main, "scale": scale.main}
        for name in sys.argv[1:] or parts:
            parts[name](Path(scratch))
