"""Real signals, real workers and a real Dask cluster on loopback."""

import contextlib
import os
import random
import resource
import signal
import socket
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path
from statistics import fmean
from types import SimpleNamespace

import pandas as pd
import psutil
import pytest

from linsep.common.locations import tasks_folder
from linsep.execute.runner import RunOptions, run_jobs
from tests.support import (
    CENTROID,
    LINSEP,
    contents,
    jobs_of,
    linsep,
    scores_in,
    write,
    write_centroid,
)

TASKS = 60
CONFIG = """
    datasets: [heart]
    algorithms: m.py:Centroid
    noise: 40%
    validation: {folds: 10, repeats: 6}
    """


def write_experiment(folder):
    write_centroid(folder / "m.py", "import time; time.sleep(0.1)")
    write(folder / "c.yaml", CONFIG)


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    write_experiment(folder)
    ended = linsep("run", "c.yaml", cwd=folder, env=os.environ | {"LINSEP_CACHE": str(folder)})
    assert ended.returncode == 0, ended.stderr
    return scores_in(folder / "results/c")


def heed_ctrl_c():
    """A test run started in the background ignores SIGINT, and its children would too."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.fixture
def start(here):
    """Starts processes, and ends those that a test leaves."""
    write_experiment(here)
    started = []

    def begin(*command, **options):
        pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE} | options
        as_in_a_terminal = {"start_new_session": True, "preexec_fn": heed_ctrl_c}
        started.append(subprocess.Popen(command, text=True, **as_in_a_terminal, **pipes))
        return started[-1]

    yield begin
    for process in started:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def stored():
    return len(list(tasks_folder().rglob("*.gz")))


def wait_until(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_gone(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_signals_at_random_moments_lose_nothing_and_leave_no_worker(start, unbroken):
    chance = random.Random(0)
    for stop in (signal.SIGINT, signal.SIGKILL, signal.SIGTERM, signal.SIGKILL):
        enough = stored() + chance.randint(1, 5)
        run = start(*LINSEP, "run", "c.yaml", "--jobs", "2")
        wait_until(lambda enough=enough: stored() >= enough)
        workers = psutil.Process(run.pid).children(recursive=True)
        time.sleep(chance.uniform(0, 0.15))
        os.killpg(run.pid, stop)
        _, said = run.communicate(timeout=60)
        assert len(workers) == 2
        wait_until(lambda workers=workers: all(map(is_gone, workers)))
        if stop != signal.SIGKILL:
            assert run.returncode == 130
            assert "run the same command again" in said
            assert "Traceback" not in said
    kept = stored()
    assert 4 <= kept < TASKS
    assert f"{kept} reused" in linsep("run", "c.yaml").stdout
    pd.testing.assert_frame_equal(scores_in("results/c"), unbroken)


def test_ctrl_c_ends_a_task_under_way(start, here):
    write_centroid("m.py", f"open({str(here / 'begun')!r}, 'w'); import time; time.sleep(9999)")
    run = start(*LINSEP, "run", "c.yaml", "--jobs", "1")
    wait_until(Path("begun").exists)
    (worker,) = psutil.Process(run.pid).children()
    os.killpg(run.pid, signal.SIGINT)
    assert run.wait(timeout=60) == 130
    assert is_gone(worker)


def test_a_killed_worker_is_replaced(start, unbroken):
    run = start(*LINSEP, "run", "c.yaml", "--jobs", "2")
    wait_until(lambda: stored() >= 3)
    psutil.Process(run.pid).children()[0].kill()
    assert run.wait(timeout=300) == 0
    pd.testing.assert_frame_equal(scores_in("results/c"), unbroken)


def test_writes_that_fail_as_on_a_full_disk_lose_nothing(start, unbroken):
    def limit_files_to(size):
        return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    assert linsep("run", "c.yaml", "--set", "validation.repeats=1").returncode == 0
    before = contents("results")
    for size, place in ((200, tasks_folder()), (4000, "results/c")):
        ended = linsep("run", "c.yaml", preexec_fn=limit_files_to(size))
        assert ended.returncode == 1
        assert f"Cannot write to {place}" in ended.stderr
        assert "Traceback" not in ended.stderr
        assert contents("results") == before
    assert f"{TASKS} reused" in linsep("run", "c.yaml").stdout
    pd.testing.assert_frame_equal(scores_in("results/c"), unbroken)


def test_two_runs_at_once_share_a_cache_and_a_folder(start, unbroken):
    runs = [start(*LINSEP, "run", "c.yaml", "--jobs", "2") for _ in range(2)]
    assert [run.wait(timeout=300) for run in runs] == [0, 0]
    pd.testing.assert_frame_equal(scores_in("results/c"), unbroken)
    assert f"({TASKS} cached)" in linsep("run", "c.yaml", "--dry-run").stdout


def free_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


@pytest.fixture
def cluster(start, tmp_path_factory):
    """A scheduler that blames a task at the first loss of a worker, and a way to add workers."""
    address, dask = free_address(), [sys.executable, "-m", "dask"]
    local, quiet = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"], subprocess.DEVNULL
    impatient = os.environ | {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0"}
    scheduler = start(*dask, "scheduler", "--host", address, *local, env=impatient, stderr=quiet)
    elsewhere = tmp_path_factory.mktemp("workers")

    def add_worker():
        options = ["--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", *local]
        own = os.environ | {"LINSEP_CACHE": str(elsewhere)}
        return start(*dask, "worker", address, *options, cwd=elsewhere, env=own, stderr=quiet)

    from distributed import Client

    Client(address, timeout=120).close()
    return SimpleNamespace(address=address, scheduler=scheduler, folder=elsewhere, add=add_worker)


def test_a_cluster_whose_workers_leave_gives_the_local_scores(start, unbroken, cluster):
    run = start(*LINSEP, "run", "c.yaml", "--scheduler", cluster.address)
    assert any("has no workers" in line for line in islice(run.stderr, 2))
    for stop in (signal.SIGTERM, signal.SIGKILL):
        enough, worker = stored() + 3, cluster.add()
        wait_until(lambda enough=enough: stored() >= enough)
        os.killpg(worker.pid, stop)
    assert stored() < TASKS
    cluster.add()
    assert run.wait(timeout=300) == 0, run.stderr.read()
    pd.testing.assert_frame_equal(scores_in("results/c"), unbroken)


def test_a_cluster_heeds_its_own_files_and_the_time_limit_and_may_be_lost(start, cluster):
    cluster.add()
    write("m.py", "FLIP = int(open('flip').read())" + CENTROID.format(in_fit="y = y ^ FLIP"))
    write("flip", "0")
    jobs, means = jobs_of({"datasets": "heart", "algorithms": "m.py:Centroid"}), []
    for flip, reused in (("0", 0), ("0", len(jobs)), ("1", 0)):
        write(cluster.folder / "flip", flip)
        outcomes, progress = run_jobs(jobs, RunOptions(scheduler=cluster.address))
        assert progress.reused == reused
        means.append(fmean(each.records[0]["columns"]["accuracy"] for each in outcomes.values()))
    assert means[2] == pytest.approx(1 - means[0])

    write_centroid("m.py", "open('begun', 'w'); import time; time.sleep(9999)")
    stuck = jobs_of({"datasets": "heart", "algorithms": "m.py:Centroid"})[:1]
    (late,) = run_jobs(stuck, RunOptions(scheduler=cluster.address), time_limit=0.01)[0].values()
    assert late.status.startswith("timeout")

    (cluster.folder / "begun").unlink(missing_ok=True)
    run = start(*LINSEP, "run", "c.yaml", "--scheduler", cluster.address)
    wait_until((cluster.folder / "begun").exists)
    os.killpg(cluster.scheduler.pid, signal.SIGKILL)
    said = run.communicate(timeout=120)[1]
    assert run.returncode == 2
    assert "the connection was lost" in said
    assert len(said.splitlines()) == 2, said


def test_an_unreachable_scheduler_is_named(start, closed_port):
    address = f"tcp://127.0.0.1:{closed_port}"
    ended = linsep("run", "c.yaml", "--scheduler", address)
    assert ended.returncode == 2
    assert f"--scheduler {address}: no Dask scheduler answers" in ended.stderr
    assert "Traceback" not in ended.stderr
