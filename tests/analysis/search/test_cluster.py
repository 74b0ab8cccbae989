"""Against a real scheduler and two workers, all on this machine's loopback address."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from importlib.metadata import version

import pytest

from tests.cli.shell import complaint
from tui_life.analysis.search import cluster
from tui_life.analysis.search.batches import Batch, BatchRunner
from tui_life.analysis.search.searching import run_search
from tui_life.analysis.search.series import Series
from tui_life.errors import UserError

pytest.importorskip("distributed")

QUIET = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def dask(tmp_path):
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *QUIET, "--scheduler-file", str(tmp_path / "address")]
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0")
        workers = [start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", str(tmp_path)) for _ in "12"]
        for _ in range(1200):
            if (tmp_path / "address").exists() and (text := (tmp_path / "address").read_text()).endswith("}"):
                break
            time.sleep(0.1)
        yield json.loads(text)["address"], workers


def test_a_worker_that_is_killed_changes_nothing(dask, monkeypatch):
    (address, workers), said, series = dask, [], Series(root="k_cluster")
    monkeypatch.setattr(cluster.DaskWorkers, "batch_seconds", 0.02)
    monkeypatch.setattr(cluster, "_SECONDS_BETWEEN_CORE_COUNTS", 0)
    machines = cluster.DaskWorkers(address, said.append)
    while machines.wanted < 4:
        time.sleep(0.1)
    killed_at = None
    for results in run_search(series, 200, machines):
        if killed_at is None and results.soups:
            workers[0].kill()
            killed_at = results.soups
    assert 0 < killed_at < 200 and said[-2:] == ["the cluster has 2 cores", "the cluster has 1 core"]
    assert results == list(run_search(series, 200))[-1]


def test_an_address_where_nothing_answers_gets_one_line(monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        assert "no Dask scheduler answers" in complaint(f"census --soups 5 --cluster {address}")


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install distributed" in complaint("census --soups 5 --cluster nowhere")


def test_a_worker_runs_a_batch_only_under_the_same_release():
    batch = Batch(Series(), range(5, 7), quick=False)
    assert cluster._BatchCall(batch, version("tui-life"))().results == BatchRunner().run(batch).results
    with pytest.raises(ImportError):
        cluster._BatchCall(batch, "0.0.0")()


def test_an_empty_address_is_refused():
    with pytest.raises(UserError, match="scheduler's address"):
        cluster.DaskWorkers(" ", print)
