"""Full disks, locked files, Ctrl+C, and other things that happen on a user's machine."""

import errno
import ntpath
import os
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import DIALOGUE, run

import playhand
from playhand.core.storage import write_whole

posix = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices and signals")


def failing(monkeypatch, method, number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(Path, method, fail)


def test_a_file_that_is_open_elsewhere_is_kept_and_named(tmp_path, monkeypatch):
    (path := tmp_path / "changes.docx").write_bytes(b"old")
    failing(monkeypatch, "replace", errno.EACCES)
    with pytest.raises(playhand.PlayhandError, match=r"changes\.docx.*open in Word"):
        write_whole(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_a_download_into_a_bad_cache_names_the_variable(shared, tmp_path, monkeypatch, number):
    monkeypatch.setenv("PLAYHAND_CACHE", str(tmp_path))
    failing(monkeypatch, "replace", number)
    with pytest.raises(playhand.PlayhandError, match=f"{os.strerror(number)}.*PLAYHAND_CACHE"):
        playhand.fetch("lear@q1")


def test_a_result_that_cannot_be_cached_is_given_with_one_warning(tmp_path):
    plays = [tmp_path / f"{word}.txt" for word in ("sick", "mad")]
    for play in plays:
        play.write_text(DIALOGUE.replace("sick", play.stem))
    done = run("warp", *plays, PLAYHAND_CACHE=plays[0])
    assert done.returncode == 0 and "mad" in done.stdout
    assert done.stderr.count("PLAYHAND_CACHE") == 1


@posix
@pytest.mark.parametrize(
    "arguments", [["catalogue", "H8"], ["--help"], ["catalogue", "--format", "xlsx"]]
)
def test_a_full_disk_gets_one_line(arguments):
    with Path("/dev/full").open("wb") as full:
        command = [sys.executable, "-m", "playhand", *arguments]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Error: The disk is full") and done.stderr.count("\n") == 1


INTERRUPTED_IMPORT = """
import os, runpy, signal, sys, time

class Interrupter:
    def find_spec(self, name, *_):
        if name == {module!r}:
            try:
                os.kill(os.getpid(), signal.SIGINT)
                time.sleep(5)
            except KeyboardInterrupt:
                raise {error}

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Interrupter())
sys.argv[1:] = ["catalogue"]
runpy.run_module("playhand", run_name="__main__")
"""


@posix
@pytest.mark.parametrize(("module", "error"), [("cyclopts", ""), ("numpy", "ImportError")])
def test_ctrl_c_while_loading_is_quiet(module, error):
    script = INTERRUPTED_IMPORT.format(module=module, error=error)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "")


MASKS = """
import os, signal
from playhand.core.workers import in_parallel, working_on

def hearing(parent):
    deaf = signal.SIGINT in signal.pthread_sigmask(signal.SIG_BLOCK, ())
    return f"{'parent' if os.getpid() == parent else 'worker'} {'deaf' if deaf else 'hears'}"

with working_on(cores=2):
    print(*sorted({*in_parallel(hearing, [os.getpid()] * 4), hearing(os.getpid())}), sep=", ")
"""


@posix
def test_workers_are_born_deaf_to_ctrl_c_and_their_parent_is_not():
    assert subprocess.check_output([sys.executable, "-c", MASKS]) == b"parent hears, worker deaf\n"


def test_a_corpus_on_another_drive_is_listed_by_whole_paths(tmp_path, monkeypatch):
    (play := tmp_path / "Abel_One.txt").write_text(DIALOGUE)
    monkeypatch.setattr(os.path, "relpath", lambda *_: ntpath.relpath("D:/plays", "C:/lists"))
    assert playhand.new_corpus(tmp_path).texts[0]["file"] == play.as_posix()


@posix
@pytest.mark.parametrize(
    ("typed", "flags", "replaced"),
    [(b"y\n", [], True), (b"\n", [], False), (b"\x04", [], False), (b"", ["--overwrite"], True)],
)
def test_a_terminal_asks_before_a_file_is_replaced(tmp_path, typed, flags, replaced):
    (path := tmp_path / "list.csv").write_text("old")
    person, terminal = os.openpty()
    os.write(person, typed)
    command = [sys.executable, "-m", "playhand", "catalogue", "H8", "-o", path, *flags]
    status = subprocess.call(command, stdin=terminal, stdout=terminal, stderr=terminal, timeout=60)
    shown = os.read(person, 9999)
    os.close(person)
    os.close(terminal)
    assert (b"Replace it?" in shown) == (not flags)
    assert (status == 0) == (path.read_text() != "old") == replaced


def test_a_script_replaces_a_file_unasked(tmp_path):
    (path := tmp_path / "list.csv").write_text("old")
    assert run("catalogue", "H8", "-o", path).returncode == 0
    assert "Henry VIII" in path.read_text()
