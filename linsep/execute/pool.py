"""Running jobs on this machine's cores."""

import queue
import threading
from collections import deque
from collections.abc import Generator, Sequence

from linsep.execute.task_result import TaskResult
from linsep.execute.worker import Worker
from linsep.plan.jobs import Job


def run_locally(
    jobs: Sequence[Job], n_workers: int, time_limit: float | None
) -> Generator[tuple[Job, TaskResult], None, None]:
    """Yield each job's outcome as it ends. Closing the generator ends every worker."""
    waiting = deque(jobs)
    finished: queue.SimpleQueue[tuple[Job, TaskResult] | BaseException] = queue.SimpleQueue()

    def feed(worker: Worker) -> None:
        try:
            while True:
                try:
                    job = waiting.popleft()
                except IndexError:
                    return
                finished.put((job, worker.run(job.task, job.dataset, job.method, time_limit)))
        except BaseException as error:
            finished.put(error)

    workers = [Worker() for _ in range(min(n_workers, len(jobs)))]
    try:
        for worker in workers:
            threading.Thread(target=feed, args=(worker,), daemon=True).start()
        for _ in jobs:
            if isinstance(item := finished.get(), BaseException):
                raise item
            yield item
    finally:
        waiting.clear()
        for worker in workers:
            worker.close()
