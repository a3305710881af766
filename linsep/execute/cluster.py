"""Running jobs on a Dask cluster. Workers need linsep installed, and no shared disk."""

import logging
import pickle
import sys
import threading
import uuid
from collections import Counter
from collections.abc import Collection, Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import cache, cached_property
from itertools import islice
from time import monotonic, sleep
from typing import TYPE_CHECKING, Any

from linsep.common.errors import InputError
from linsep.common.resources import usable_memory
from linsep.execute.cache import TaskResult
from linsep.execute.opened_files import states_of
from linsep.execute.worker import Assignment, MemoryShares, Worker
from linsep.plan.jobs import Job

if TYPE_CHECKING:
    from distributed import Client, Future
    from distributed import Worker as DaskWorker

CONNECT_SECONDS = 5
MAX_SUBMITTED = 2000
MAX_RESUBMISSIONS = 25  # each after several workers have left; only stops an endless loop
_SECONDS_BETWEEN_COUNTS = 2
_SECONDS_BETWEEN_LOOKS = 0.02
_RUNS_SERVED_AT_ONCE = 2

_of_this_thread = threading.local()
_setting_up = threading.Lock()


class Cluster:
    """Connects when it is first needed, so a fully cached run needs no scheduler."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._threads: int | None = None
        self._counted = -float("inf")
        self._sent: dict[int, Future] = {}
        self._log_levels: dict[logging.Logger, int] = {}

    def slots(self) -> int:
        """How many tasks run at once."""
        return self._count_threads() or 1

    def _count_threads(self) -> int:
        """Count the workers' threads, and say if there are none, since the run then waits."""
        if self._threads is None or monotonic() - self._counted > _SECONDS_BETWEEN_COUNTS:
            with self._connected() as client:
                threads = sum(client.nthreads().values())
            if not threads and self._threads != 0:
                print(
                    f"The scheduler at {self._address} has no workers. Waiting for one: start it "
                    f"with `dask worker {self._address}`, or stop with Ctrl-C.",
                    file=sys.stderr,
                    flush=True,
                )
            self._threads, self._counted = threads, monotonic()
        return self._threads or 0

    def file_states(self, paths: Collection[str]) -> dict[str, str]:
        """Of the files as the workers see them. One on which they disagree is left out."""
        with self._connected() as client:
            while not self._count_threads():
                sleep(_SECONDS_BETWEEN_LOOKS)
            views = list(client.run(states_of, sorted(paths), on_error="ignore").values())
        return {path: views[0][path] for path in paths if len({view[path] for view in views}) == 1}

    def run(
        self, jobs: Sequence[Job], time_limit: float | None
    ) -> Generator[tuple[Job, TaskResult], None, None]:
        """Yield each job's result as it ends."""
        with self._connected() as client:
            from distributed import KilledWorker, as_completed

            waiting, submitted, ending = iter(jobs), {}, as_completed(loop=client.loop)
            run_id, resubmissions = uuid.uuid4().hex, Counter[str]()

            def submit(job: Job) -> None:
                inputs = job.task, self._shared(job.dataset), self._shared(job.method), job.code
                future = client.submit(_run_job, run_id, time_limit, *inputs, pure=False)
                submitted[future.key] = job
                ending.add(future)

            for job in islice(waiting, MAX_SUBMITTED):
                submit(job)
            while submitted:
                while not ending.has_ready():
                    self._count_threads()
                    sleep(_SECONDS_BETWEEN_LOOKS)
                future = next(ending)
                job = submitted.pop(future.key)
                if future.status != "error":
                    result = future.result()
                elif (
                    isinstance(error := future.exception(), KilledWorker)
                    and resubmissions[job.key] < MAX_RESUBMISSIONS
                ):
                    # Dask blames whatever a departing worker had queued. A task runs in a
                    # process of its own, so it cannot have been the cause.
                    resubmissions[job.key] += 1
                    submit(job)
                    continue
                else:
                    result = TaskResult(status=f"{type(error).__name__}: {error}")
                yield job, result
                for job in islice(waiting, 1):
                    submit(job)

    def close(self) -> None:
        if "_client" in vars(self):
            self._client.close()
        for log, level in self._log_levels.items():
            log.setLevel(level)

    def _shared(self, value: object) -> "Future":
        """The value as a Dask task, which unlike `scatter` is restored if its worker dies."""
        if id(value) not in self._sent or self._sent[id(value)].status == "error":
            key = f"linsep-input-{uuid.uuid4().hex}"
            self._sent[id(value)] = self._client.submit(pickle.loads, pickle.dumps(value), key=key)
        return self._sent[id(value)]

    @contextmanager
    def _connected(self) -> Iterator["Client"]:
        client = self._client
        try:
            yield client
        except Exception as error:
            if client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
            raise InputError(
                f"--scheduler {self._address}: the connection was lost. Finished tasks are "
                "kept: run the same command again to go on."
            ) from None

    @cached_property
    def _client(self) -> "Client":
        try:
            from distributed import Client
        except ImportError:
            raise InputError(
                '--scheduler needs Dask. In linsep\'s folder, run: pip install ".[cluster]"'
            ) from None
        # Dask logs a lost connection with its tracebacks; linsep says it in one line.
        for log in map(logging.getLogger, ("distributed", "distributed.client")):
            self._log_levels[log] = log.level
            log.setLevel(logging.CRITICAL + 1)
        try:
            return Client(self._address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(
                f"--scheduler {self._address}: no Dask scheduler answers there ({error}). "
                "Check the address, or start one with `dask scheduler`."
            ) from None


def _run_job(run_id: str, time_limit: float | None, *work: Any) -> TaskResult:
    """On a Dask worker. A process of its own lets a time limit free the core."""
    from distributed import get_worker

    # A later run gets a new process: this one may hold a file as it was when it was read.
    workers: dict[str, Worker] = vars(_of_this_thread)
    workers[run_id] = workers.pop(run_id) if run_id in workers else Worker()
    if len(workers) > _RUNS_SERVED_AT_ONCE:
        workers.pop(next(iter(workers))).close()
    with _setting_up:
        memory = _memory_of(get_worker())
    return memory.run(workers[run_id], Assignment(*work), time_limit)


@cache
def _memory_of(dask_worker: "DaskWorker") -> MemoryShares:
    limit = dask_worker.memory_manager.memory_limit or usable_memory()
    return MemoryShares(dask_worker.state.nthreads, min(limit, usable_memory()))
