import _thread
import signal
import sqlite3
import threading
import time
from dataclasses import replace
from pathlib import Path

import pytest

from linsep.common.resources import memory_for_a_task, usable_memory
from linsep.execute import pool
from linsep.execute.runner import RunOptions, cached_results, run_jobs
from tests.support import CENTROID, jobs_of, write, write_centroid

CONFIG = {"datasets": "heart", "algorithms": "m.py:Centroid", "validation": {"folds": 3}}
READER = """
import glob, importlib, os, sqlite3, sys, tempfile
FLIP = int(open("at" + "_import").read())
sys.path.append(os.path.abspath("lib"))
importlib.import_module("dynamic")

def read_and_write():
    open(os.path.abspath("in" + "_fit")).close()
    glob.glob("parts/*")
    sqlite3.connect("table" + "s").close()
    with open("progress.log", "a") as log, tempfile.TemporaryDirectory() as scratch:
        log.write("fitted")
        open(scratch + "/own", "w").close(), open(scratch + "/own").close()
"""


def accuracy(outcomes):
    return sum(outcome.records[0]["columns"]["accuracy"] for outcome in outcomes.values()) / 3


def test_a_task_is_cached_only_while_the_files_that_it_read_stay_the_same(here, monkeypatch):
    write("m.py", READER + CENTROID.format(in_fit="read_and_write(); y = y ^ FLIP"))
    inputs = [write(name, "0") for name in ("at_import", "in_fit", "lib/dynamic.py", "parts/a")]
    sqlite3.connect("tables").close()
    monkeypatch.syspath_prepend(here / "lib")
    jobs = jobs_of(CONFIG)
    first, progress = run_jobs(jobs, RunOptions(workers=1))
    assert progress.failed == 0

    def cached():
        return len(cached_results(jobs, pool.Pool(1)))

    write("unrelated.txt", "1")
    assert cached() == 3
    for path in [*inputs[:3], *map(Path, ["tables", "parts/b"])]:
        before = path.read_bytes() if path.exists() else None
        path.write_text("1")
        assert cached() == 0, path
        path.unlink() if before is None else path.write_bytes(before)
        assert cached() == 3
    with monkeypatch.context() as elsewhere:
        elsewhere.chdir("parts")
        assert cached() == 0
    write("at_import", "1")
    assert accuracy(run_jobs(jobs, RunOptions(workers=1))[0]) == pytest.approx(1 - accuracy(first))


def test_a_task_that_outgrows_its_share_of_memory_waits_for_more(here, monkeypatch):
    monkeypatch.setattr(pool, "usable_memory", lambda: 4 * 2**30)
    need = "from linsep.common.resources import require_memory as r; r(self.shift*2**30, 'It', '')"
    write_centroid("m.py", need)
    sizes = [{"name": "m.py:Centroid", "label": str(n), "params": {"shift": n}} for n in (3, 5)]
    jobs = jobs_of(CONFIG | {"algorithms": sizes})
    outcomes, _ = run_jobs(
        [*jobs, replace(jobs[0], code="other", key="other")], RunOptions(workers=2)
    )
    assert {outcomes[job.key].status for job in jobs if job.label == "3"} == {"ok"}
    assert "needs about 5.0 GiB of memory, and 4.0 GiB" in outcomes[jobs[-1].key].status
    assert "other code or versions" in outcomes["other"].status


def test_this_machines_memory_does_not_limit_a_clusters_work():
    with RunOptions(scheduler="tcp://127.0.0.1:1").planning():
        assert memory_for_a_task() > 2**60
    assert memory_for_a_task() == usable_memory()


def test_ctrl_c_that_wakes_no_wait_as_on_windows_still_stops_the_run():
    ended, release = [], threading.Event()

    def long_task(run, item):
        time.sleep(0.05)
        _thread.interrupt_main()  # sets a flag, and sends no signal
        release.wait(20)
        ended.append(item)

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            list(pool.Pool(1).map(long_task, ["task"]))
        assert not ended
    finally:
        release.set()
        signal.signal(signal.SIGINT, usual)
