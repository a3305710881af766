"""One worker process, seen from outside. Unlike a pool's, it can be killed alone."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from linsep.data.dataset import Dataset
from linsep.execute.task_result import TaskResult
from linsep.plan.method import Method
from linsep.plan.task import Task

_ONE_THREAD = dict.fromkeys(
    [f"{library}_NUM_THREADS" for library in ("OMP", "OPENBLAS", "MKL", "BLIS", "NUMBA")]
    + ["VECLIB_MAXIMUM_THREADS", "LOKY_MAX_CPU_COUNT"],
    "1",
)
# By default glibc hands each freed kernel matrix back, and the next one faults its pages in again.
_REUSE_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(2**25), "MALLOC_TRIM_THRESHOLD_": str(2**28)}


class Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._held: tuple[Dataset | None, Method | None] = (None, None)
        self._closed = False
        self._lock = threading.Lock()

    def run(self, task: Task, dataset: Dataset, method: Method, limit: float | None) -> TaskResult:
        """A worker that dies gets one more try, since the cause may lie outside the task."""
        for _ in range(2):
            late = threading.Event()
            try:
                return self._run_once(task, dataset, method, limit, late)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                exit_status = self._stop()
            if late.is_set():
                return TaskResult(status=f"timeout: stopped at the time limit of {limit:g} s")
        return TaskResult(
            status=f"the worker died twice (exit status {exit_status}); it may have run out of "
            "memory, or the method may have crashed"
        )

    def close(self) -> None:
        """May be called from another thread, and ends a task under way."""
        with self._lock:
            self._closed = True
            self._kill()
        self._stop()

    def _run_once(
        self,
        task: Task,
        dataset: Dataset,
        method: Method,
        limit: float | None,
        late: threading.Event,
    ) -> TaskResult:
        process = self._process or self._start()
        news = [
            None if new is old else new
            for new, old in zip((dataset, method), self._held, strict=True)
        ]
        _send(process, pickle.dumps((task, *news), pickle.HIGHEST_PROTOCOL))
        self._held = dataset, method
        if limit is None:
            return TaskResult.decode(_receive(process))

        def give_up() -> None:
            late.set()
            self._kill()

        timer = threading.Timer(limit, give_up)
        timer.start()
        try:
            return TaskResult.decode(_receive(process))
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


def _send(process: "subprocess.Popen[bytes]", message: Any) -> None:
    assert process.stdin is not None
    pickle.dump(message, process.stdin)
    process.stdin.flush()


def _receive(process: "subprocess.Popen[bytes]") -> bytes:
    assert process.stdout is not None
    return bytes(pickle.load(process.stdout))
