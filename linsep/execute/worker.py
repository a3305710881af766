"""Worker processes as the runner sees them, and their shares of the memory.

Each is a plain subprocess, since a member of a multiprocessing pool cannot be killed alone.
"""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import psutil

from linsep.data.dataset import Dataset
from linsep.execute.cache import TaskResult
from linsep.plan.jobs import Job
from linsep.plan.method import Method
from linsep.plan.task import Task

_ONE_THREAD = dict.fromkeys(
    [f"{library}_NUM_THREADS" for library in ("OMP", "OPENBLAS", "MKL", "BLIS", "NUMBA")]
    + ["VECLIB_MAXIMUM_THREADS", "LOKY_MAX_CPU_COUNT"],
    "1",
)
# By default glibc hands each freed kernel matrix back, and the next one faults its pages in again.
_REUSE_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(2**25), "MALLOC_TRIM_THRESHOLD_": str(2**28)}
_KILLED = -9  # as by the kernel, when memory runs out
TIMEOUT = "timeout"


class Assignment(NamedTuple):
    task: Task
    dataset: Dataset
    method: Method
    code: str  # the key of the code that is meant to run

    @classmethod
    def of(cls, job: Job) -> "Assignment":
        return cls(job.task, job.dataset, job.method, job.code)


class Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._held: tuple[Dataset | None, Method | None] = (None, None)
        self._closed = False
        self._lock = threading.Lock()

    def run(self, work: Assignment, limit: float | None, memory: int) -> TaskResult:
        """A worker that dies gets one more try, since the cause may lie outside the task."""
        for _ in range(2):
            late = threading.Event()
            try:
                return self._run_once(work, limit, memory, late)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                exit_status = self._stop()
            if late.is_set():
                return TaskResult(status=f"{TIMEOUT}: stopped at the time limit of {limit:g} s")
        return TaskResult(
            status=f"the worker died twice (exit status {exit_status}); it may have run out of "
            "memory, or the method may have crashed",
            out_of_memory=exit_status == _KILLED,
        )

    def close(self) -> None:
        """May be called from another thread, and ends a task under way."""
        with self._lock:
            self._closed = True
            self._kill()
        self._stop()

    def _run_once(
        self, work: Assignment, limit: float | None, memory: int, late: threading.Event
    ) -> TaskResult:
        asked = perf_counter()
        process = self._process or self._start()
        ready, inputs = perf_counter(), (work.dataset, work.method)
        news = [None if new is old else new for new, old in zip(inputs, self._held, strict=True)]
        _send(process, pickle.dumps((work.task, *news, work.code, memory), pickle.HIGHEST_PROTOCOL))
        self._held = inputs
        result = TaskResult.decode(self._reply(process, limit, late))
        result.start_seconds = ready - asked
        result.seconds = max(perf_counter() - ready - result.setup_seconds, 1e-6)
        return result

    def _reply(
        self, process: "subprocess.Popen[bytes]", limit: float | None, late: threading.Event
    ) -> bytes:
        if limit is None:
            return _receive(process)

        def give_up() -> None:
            late.set()
            self._kill()

        timer = threading.Timer(limit, give_up)
        timer.daemon = True
        timer.start()
        try:
            return _receive(process)
        finally:
            timer.cancel()

    def _start(self) -> "subprocess.Popen[bytes]":
        with self._lock:
            if self._closed:
                raise EOFError
            process = self._process = subprocess.Popen(
                [sys.executable, "-P", str(Path(__file__).with_name("worker_main.py"))],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=_REUSE_MEMORY | os.environ | _ONE_THREAD,
            )
        _send(process, sys.path)
        _receive(process)
        return process

    def _kill(self) -> None:
        if (process := self._process) is not None and process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                children = psutil.Process(process.pid).children(recursive=True)
                process.kill()
                for child in children:
                    child.kill()

    def _stop(self) -> int | None:
        with self._lock:
            self._kill()
            process, self._process, self._held = self._process, None, (None, None)
        if process is None:
            return None
        with suppress(OSError), process:  # closes the pipes, and waits
            pass
        return process.wait()


def _send(process: "subprocess.Popen[bytes]", message: object) -> None:
    assert process.stdin is not None
    pickle.dump(message, process.stdin)
    process.stdin.flush()


def _receive(process: "subprocess.Popen[bytes]") -> bytes:
    assert process.stdout is not None
    return bytes(pickle.load(process.stdout))


class MemoryShares:
    """Each task has an equal share. One that needs more waits for others to end, and takes theirs.

    So the number of workers never decides whether a task fails.
    """

    def __init__(self, shares: int, memory: int) -> None:
        self._shares, self._memory = shares, memory
        self._free = threading.Semaphore(shares)
        self._turn = threading.Lock()

    def run(self, worker: Worker, work: Assignment, time_limit: float | None) -> TaskResult:
        taken = 1
        while True:
            with self._turn:
                for _ in range(taken):
                    self._free.acquire()
            try:
                result = worker.run(work, time_limit, self._memory * taken // self._shares)
            finally:
                self._free.release(taken)
            if not result.out_of_memory or taken == self._shares:
                return result
            taken = min(2 * taken, self._shares)
