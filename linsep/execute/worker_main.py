"""The program that a worker process runs: tasks in on standard input, outcomes out."""

import os
import pickle
import queue
import signal
import sys
import threading
import traceback
import warnings
from typing import Any, BinaryIO


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C, the runner ends its workers
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    # A method that prints, or asks for input, must not reach the two pipes.
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.path[:] = pickle.load(requests)
    inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()

    from linsep.evaluate import protocols  # noqa: F401  (loaded before a time limit starts)

    def reply(message: bytes) -> None:
        pickle.dump(message, replies)
        replies.flush()

    reply(b"ready")
    dataset = method = None
    while True:
        task, new_dataset, new_method = pickle.loads(inbox.get())
        dataset, method = new_dataset or dataset, new_method or method
        reply(attempt(task, dataset, method))


def _listen(requests: BinaryIO, inbox: "queue.SimpleQueue[Any]") -> None:
    """The pipe closes when the runner dies, however it dies, and the worker goes with it."""
    try:
        while True:
            inbox.put(pickle.load(requests))
    finally:
        os._exit(0)


def attempt(task: Any, dataset: Any, method: Any) -> bytes:
    from sklearn.exceptions import ConvergenceWarning

    from linsep.evaluate.protocols import evaluate
    from linsep.execute.task_result import TaskResult
    from linsep.plan.provenance import machine

    # Fits that stop at their cap are flagged in the scores instead.
    warnings.filterwarnings("ignore", category=ConvergenceWarning)
    try:
        return TaskResult([vars(r) for r in evaluate(task, dataset, method)], *machine()).encode()
    except (Exception, SystemExit) as error:
        first_line = str(error).strip().partition("\n")[0][:300]
        status = f"{type(error).__name__}: {first_line}"
        return TaskResult([], *machine(), status, traceback.format_exc()).encode()


if __name__ == "__main__":
    serve()
