"""One core, two cores and a real cluster on loopback give the same, whatever is killed."""

import json
import os
import random
import signal
import subprocess
import sys
import time

import numpy as np
import psutil
import pytest
from conftest import DIALOGUE, run

import playhand
from playhand.attribution.methods.verdict import Verdict
from playhand.attribution.trials import run_trials
from playhand.core.workers import in_parallel, working_on
from playhand.corpus.corpus import CATALOGUE
from playhand.corpus.editions import FEW_TEXTS, map_editions
from playhand.corpus.lookup import find_edition
from playhand.corpus.numbered import NumberedText
from playhand.indexing import adding, store

SMALL_SHARDS = (
    "import sys, playhand, playhand.indexing.adding as a; a.SHARD_BYTES = 1; "
    "playhand.add_books(sys.argv[1], cores=2)"
)


@pytest.fixture
def cluster(tmp_path):
    """The address of a scheduler, and its two workers."""
    file, quiet = tmp_path / "scheduler.json", subprocess.DEVNULL

    def start(name, *options):
        command = [sys.executable, "-m", f"distributed.cli.dask_{name}", "--host", "127.0.0.1"]
        command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        return subprocess.Popen([*command, "--scheduler-file", file, *options], stderr=quiet)

    processes = [start("scheduler", "--port", "0")]
    processes += [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
    from distributed import Client

    with Client(scheduler_file=file, set_as_default=False) as client:
        client.wait_for_workers(2, 60)
    yield json.loads(file.read_text())["address"], processes[1:]
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(adding, "SHARD_BYTES", 1)
    (path := tmp_path / "books").mkdir()
    for number in range(12):
        words = random.Random(number).choices(DIALOGUE.split(), k=40_000)
        (path / f"A_{number}.txt").write_text(" ".join(words))
    return path


def stored(monkeypatch, folder, name, **where):
    monkeypatch.setenv("PLAYHAND_DATA", str(folder.parent / name))
    playhand.add_books(folder, **where)
    return {path.name: path.read_bytes() for path in store.paths()}


def test_a_cluster_agrees_with_the_cores_though_a_worker_is_killed(cluster, folder, monkeypatch):
    (address, workers), add = cluster, store.add
    places = [{"cores": 1}, {"cores": 2}, {"scheduler": address}]
    trials = []
    for where in places:
        with working_on(**where):
            trials.append(
                run_trials(Verdict(words=300, pairs=100), CATALOGUE, {8000: 8000})[8000].scores
            )
    assert np.array_equal(trials[0], trials[1]) and np.array_equal(trials[0], trials[2])
    one, two = (stored(monkeypatch, folder, str(at), **places[at]) for at in (0, 1))
    monkeypatch.setattr(store, "add", lambda *shard: (add(*shard), workers[0].kill()))
    assert one == two == stored(monkeypatch, folder, "cluster", scheduler=address)
    assert (len(one), workers[0].wait()) == (12, -signal.SIGKILL)


def test_a_cluster_makes_tables_and_validates(shared, cluster, tmp_path):
    editions, made = [find_edition("Tempest"), find_edition("Volpone")] * (FEW_TEXTS // 2), []
    for where in ({"cores": 1}, {"scheduler": cluster[0]}):
        with working_on(**where):
            counted = list(map_editions(NumberedText.of, editions, ""))
        made.append([(own.packed, own.words.tolist()) for own in counted])
    assert made[0] == made[1]
    asked = "validate", "--method", "delta", "--format", "json"
    there = run(*asked, "--scheduler", cluster[0], PLAYHAND_CACHE=tmp_path)
    assert json.loads(there.stdout) == json.loads(run(*asked).stdout)


def test_a_cluster_validates_a_users_corpus_that_it_cannot_see(cluster, tmp_path, monkeypatch):
    (folder := tmp_path / "mine").mkdir()
    for author, habit in (("Ann", "hath"), ("Bob", "has")):
        for number in range(3):
            words = random.Random(author * number).choices(
                [*DIALOGUE.split(), *[habit] * 5], k=2500
            )
            (folder / f"{author}_{number}.txt").write_text(" ".join(words))
    monkeypatch.chdir(tmp_path)  # The workers started elsewhere.
    asked = "validate", "--corpus", "mine", "--words", "500", "--format", "json"
    there = run(*asked, "--scheduler", cluster[0], PLAYHAND_CACHE=tmp_path / "cache")
    assert json.loads(there.stdout) == json.loads(run(*asked).stdout)
    assert json.loads(there.stdout)["summary"][0]["right"] > 0.9


def test_a_killed_indexer_leaves_no_workers_and_resumes(folder, monkeypatch):
    whole = stored(monkeypatch, folder, "whole", cores=1)
    monkeypatch.setenv("PLAYHAND_DATA", str(folder.parent / "killed"))
    indexer = psutil.Popen([sys.executable, "-c", SMALL_SHARDS, folder], stderr=subprocess.DEVNULL)
    while not store.paths() and indexer.poll() is None:
        time.sleep(0.002)
    workers = indexer.children()
    indexer.kill()
    indexer.wait()
    assert 0 < len(store.paths()) < 12
    assert stored(monkeypatch, folder, "killed", cores=1) == whole
    assert all(own.status() == "zombie" for own in psutil.wait_procs(workers, 5)[1])


def test_the_work_of_a_killed_process_is_done_again(tmp_path):
    def square(number):
        if number == 0 and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return number**2

    with working_on(cores=2):
        assert list(in_parallel(square, range(9))) == [n**2 for n in range(9)]
        with pytest.raises(playhand.PlayhandError, match="Workers keep dying"):
            list(in_parallel(os._exit, [1]))
    assert (tmp_path / "died").exists()


def test_this_process_works_too_and_errors_come_in_order():
    def job(number):
        if number in (6, 7):
            raise ValueError(number)
        time.sleep(0.2 if number == 0 else 0)
        return os.getpid()

    found = []
    with working_on(cores=2), pytest.raises(ValueError, match="6"):
        found.extend(in_parallel(job, range(9)))
    assert len(found) == 6
    assert found[0] != found[1] == os.getpid()


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ({"cores": 0}, "--cores from 1"),
        ({"scheduler": "nonsense://127.0.0.1"}, "No Dask scheduler"),
    ],
)
def test_a_bad_place_is_explained(where, message):
    with pytest.raises(playhand.PlayhandError, match=message):
        playhand.validate(**where)
