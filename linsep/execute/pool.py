"""Running jobs on this machine's cores."""

import queue
import threading
from collections import deque
from collections.abc import Callable, Collection, Generator, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from linsep.common.resources import usable_cores, usable_memory
from linsep.execute.cache import TaskResult
from linsep.execute.opened_files import states_of
from linsep.execute.worker import Assignment, MemoryShares, Worker
from linsep.plan.jobs import Job

Item = TypeVar("Item")
Result = TypeVar("Result")
Run = Callable[[Assignment, float | None], TaskResult]  # takes a time limit

# On Windows, Ctrl-C is only noticed when a wait ends.
_LONGEST_WAIT = 0.1


class Pool:
    def __init__(self, workers: int | None) -> None:
        self._workers = workers or usable_cores()

    def slots(self) -> int:
        """How many tasks run at once."""
        return self._workers

    def file_states(self, paths: Collection[str]) -> dict[str, str]:
        return states_of(paths)

    def run(
        self, jobs: Sequence[Job], time_limit: float | None
    ) -> Generator[tuple[Job, TaskResult], None, None]:
        return self.map(lambda run, job: run(Assignment.of(job), time_limit), jobs)

    def map(
        self, do: Callable[[Run, Item], Result], items: Sequence[Item]
    ) -> Generator[tuple[Item, Result], None, None]:
        """Yield each item's result as it ends. Closing the generator ends every worker."""
        waiting = deque(items)
        finished: queue.SimpleQueue[tuple[Item, Result] | BaseException] = queue.SimpleQueue()
        workers = [Worker() for _ in range(min(self._workers, len(items)))]
        memory = MemoryShares(len(workers), usable_memory())

        def serve(worker: Worker) -> None:
            try:
                while True:
                    try:
                        item = waiting.popleft()
                    except IndexError:
                        return
                    finished.put((item, do(partial(memory.run, worker), item)))
            except BaseException as error:
                finished.put(error)

        try:
            for worker in workers:
                threading.Thread(target=serve, args=(worker,), daemon=True).start()
            for _ in items:
                if isinstance(ended := _next_of(finished), BaseException):
                    raise ended
                yield ended
        finally:
            waiting.clear()
            for worker in workers:
                worker.close()

    def close(self) -> None:
        """Nothing to do: the workers end with each call of `map`."""


def _next_of(finished: "queue.SimpleQueue[Item]") -> Item:
    while True:
        with suppress(queue.Empty):
            return finished.get(timeout=_LONGEST_WAIT)
