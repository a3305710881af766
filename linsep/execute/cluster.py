"""Running jobs on a Dask cluster. Workers need linsep installed, and no shared disk."""

import pickle
import threading
import uuid
from collections.abc import Generator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from linsep.errors import InputError
from linsep.execute.task_result import TaskResult
from linsep.execute.worker import Worker
from linsep.plan.jobs import Job
from linsep.plan.provenance import code_key, versions
from linsep.plan.task import Task

CONNECT_SECONDS = 5
MAX_SUBMITTED = 2000

_of_this_thread = threading.local()


def run_on_cluster(
    jobs: Sequence[Job], address: str, time_limit: float | None
) -> Generator[tuple[Job, TaskResult], None, None]:
    """Yield each job's outcome as it ends. Dask runs the jobs of a lost worker again."""
    with _connect(address) as client:
        from distributed import as_completed

        sent: dict[int, Any] = {}

        def shared(value: Any) -> Any:
            # A task rather than `scatter`: the scheduler can then restore what dies with a worker.
            if id(value) not in sent:
                key = f"linsep-input-{uuid.uuid4().hex}"
                sent[id(value)] = client.submit(pickle.loads, pickle.dumps(value), key=key)
            return sent[id(value)]

        waiting, submitted, ending = iter(jobs), {}, as_completed(loop=client.loop)

        def submit(count: int) -> None:
            for job in islice(waiting, count):
                inputs = job.task, shared(job.dataset), shared(job.method), job.code, time_limit
                future = client.submit(_run_job, *inputs, pure=False)
                submitted[future.key] = job
                ending.add(future)

        submit(MAX_SUBMITTED)
        for future in ending:
            try:
                outcome = future.result()
            except Exception as error:
                if future.status != "error":
                    raise InputError(
                        f"--scheduler {address}: the connection was lost. Finished tasks are "
                        "kept: run the same command again to go on."
                    ) from None
                outcome = TaskResult(status=f"{type(error).__name__}: {error}")
            yield submitted.pop(future.key), outcome
            submit(1)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            '--scheduler needs Dask. In linsep\'s folder, run: pip install ".[cluster]"'
        ) from None
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(
            f"--scheduler {address}: no Dask scheduler answers there ({error}). "
            "Check the address, or start one with `dask scheduler`."
        ) from None


_code_key_here = lru_cache(maxsize=64)(code_key)


def _run_job(task: Task, dataset: Any, method: Any, code: str, limit: float | None) -> TaskResult:
    """On a Dask worker. A process of its own lets a time limit free the core."""
    if _code_key_here(method) != code:
        return TaskResult(
            status=f"a cluster worker has other code or versions than the client: {versions()}. "
            "Install the same on both."
        )
    if not hasattr(_of_this_thread, "worker"):
        _of_this_thread.worker = Worker()
    return _of_this_thread.worker.run(task, dataset, method, limit)
