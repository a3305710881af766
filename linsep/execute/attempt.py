"""Running one task inside a worker process, and catching whatever it raises."""

import traceback
import warnings
from contextlib import ExitStack
from functools import cache
from time import perf_counter

from numba.core.event import install_timer
from sklearn.exceptions import ConvergenceWarning

from linsep.common.errors import NotEnoughMemoryError
from linsep.common.resources import set_memory_for_a_task
from linsep.data.dataset import Dataset
from linsep.evaluate.protocols import evaluate
from linsep.execute.cache import TaskResult
from linsep.execute.opened_files import OpenedFiles
from linsep.plan.code_keys import code_key
from linsep.plan.method import Method
from linsep.plan.provenance import machine, versions
from linsep.plan.task import Task

_checked_codes: set[str] = set()
_opened_files = cache(OpenedFiles)


def attempt(task: Task, dataset: Dataset, method: Method, code: str, memory: int) -> TaskResult:
    # Fits that stop at their cap are flagged in the scores instead.
    warnings.filterwarnings("ignore", category=ConvergenceWarning)
    set_memory_for_a_task(memory)
    result, start = TaskResult([], *machine()), perf_counter()
    try:
        if _is_as_planned(method, code):
            _evaluate_into(result, task, dataset, method, start)
        else:
            result.status = (
                f"a worker has other code or versions than the run began with: {versions()}. "
                "After an edit, run again. On a cluster, install the same everywhere."
            )
    except (Exception, SystemExit) as error:
        first_line = str(error).strip().partition("\n")[0][:300]
        result.status = f"{type(error).__name__}: {first_line}"
        result.traceback = traceback.format_exc()
        result.out_of_memory = isinstance(error, MemoryError | NotEnoughMemoryError)
    return result


def _is_as_planned(method: Method, code: str) -> bool:
    """Whether this worker has the code that the task's key stands for."""
    if code not in _checked_codes and code_key(method) == code:
        _checked_codes.add(code)
    return code in _checked_codes


def _evaluate_into(
    result: TaskResult, task: Task, dataset: Dataset, method: Method, start: float
) -> None:
    is_watched = method.runs_outside_code
    compiling: list[float] = []
    with ExitStack() as stack:
        if is_watched:
            stack.enter_context(_opened_files().watching())
        for name in method.names:
            method.named(name)
        importing = perf_counter() - start
        stack.enter_context(install_timer("numba:compiler_lock", compiling.append))
        result.records = [vars(record) for record in evaluate(task, dataset, method)]
    result.setup_seconds = importing + sum(compiling)
    if is_watched:
        result.files_read = _opened_files().states()
