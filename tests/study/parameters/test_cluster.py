import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

import halfstreet as hs

# The command, but with less patience for a lost worker, and with a word on standard output once two points are done.
WATCHED = """
from halfstreet import progress
from halfstreet.cli import main
from halfstreet.study.parameters import cluster

cluster._REJOIN_SECONDS = 1
with progress.listening(lambda stage, _: stage.startswith("Solved 2 ") and print("begun", flush=True)):
    main()
"""


def test_without_dask_the_extra_is_named(halfstreet, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "halfstreet[cluster]" in halfstreet("sweep akq --in B --from 0 --to 1 --scheduler x").refusal


def test_a_scheduler_that_does_not_answer_is_named(halfstreet, monkeypatch):
    def refuse(*_, **__):
        raise OSError("Timed out")

    monkeypatch.setattr("distributed.Client", refuse)
    assert "no Dask scheduler answers" in halfstreet("sweep akq --in B --from 0 --to 1 --scheduler x").refusal


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler with one worker, both on loopback and on ports that the system picks."""
    file = tmp_path / "scheduler.json"
    common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", file]
    processes = {}
    with ExitStack() as stack:
        for role, *options in ["scheduler", "--port", "0"], ["worker", "--nthreads", "1", "--no-nanny"]:
            environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
            command = [Path(sys.executable).with_name("dask"), role, *options, *common]
            processes[role] = stack.enter_context(subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL))
            stack.callback(processes[role].kill)
        deadline = time.monotonic() + 60
        while not (file.exists() and file.read_text().endswith("}")):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        yield SimpleNamespace(address=json.loads(file.read_text())["address"], **processes)


def test_a_dask_cluster_gives_the_same_answer(cluster):
    arguments = hs.load("akq"), "B", "-1/2", 2
    remote = hs.sweep(*arguments, steps=6, scheduler=cluster.address)
    assert remote.to_json() == hs.sweep(*arguments, steps=6).to_json()
    assert (len(remote.points), len(remote.failed)) == (5, 1)


@pytest.mark.parametrize(
    ("role", "how", "words"),
    [
        ("worker", signal.SIGKILL, "it has no worker"),
        ("scheduler", signal.SIGKILL, "was lost"),
        ("scheduler", signal.SIGTERM, "was lost"),
    ],
)
def test_a_cluster_that_dies_is_one_message_and_what_is_done_is_kept(cluster, tmp_path, role, how, words):
    line = f"sweep kuhn-n -p n=30 --in B --from 1 --to 2 --steps 300 -o part.csv --json --scheduler {cluster.address}"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", WATCHED, *line.split()], cwd=tmp_path, **pipes) as sweep:
        try:
            assert sweep.stdout.readline() == "begun\n"
            getattr(cluster, role).send_signal(how)
            out, errors = sweep.communicate(timeout=60)
        finally:
            sweep.kill()
    table = json.loads(out)
    assert (sweep.returncode, errors, words in errors) == (2, table["error"] + "\n", True)
    assert (len(table["points"]) + len(table["skipped"]), table["failed"]) == (300, [])
    assert (tmp_path / "part.csv").read_text().count("\n") == 1 + len(table["points"]) > 2


def test_boards_are_solved_on_a_cluster_too(cluster):
    game = hs.load({"board": "Qs 9d 2c 2d Jh", "pot": 2, "p1": {"range": "AA, 65s", "bet": 1}, "p2": {"range": "KK"}})
    boards = "Qs 9d 2c 2d Jh, 7s 8d 9c 2d 2h:3"
    remote = hs.sweep(game, boards=boards, scheduler=cluster.address)
    assert remote.to_json() == hs.sweep(game, boards=boards).to_json()
