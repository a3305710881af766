"""Dividing one machine's memory among the tasks that run on it at once."""

import threading

from linsep.execute.task_result import TaskResult
from linsep.execute.worker import Work, Worker


class MemoryShares:
    """Each task has an equal share. One that needs more waits for others to end, and takes theirs.

    So the number of workers never decides whether a task fails.
    """

    def __init__(self, shares: int, memory: int) -> None:
        self._shares, self._memory = shares, memory
        self._free = threading.Semaphore(shares)
        self._turn = threading.Lock()

    def run(self, worker: Worker, work: Work, time_limit: float | None) -> TaskResult:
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
