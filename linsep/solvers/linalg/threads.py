"""One BLAS thread for small matrices.

More gain nothing there, and on a busy machine each call waits for whichever thread is last to run.
"""

from contextlib import AbstractContextManager, nullcontext
from functools import cache

from threadpoolctl import ThreadpoolController

_LEAST_SIDE_FOR_THREADS = 1000


def blas_threads_for(side: int) -> AbstractContextManager[object]:
    """A context for work on matrices whose shorter side is this long."""
    if side >= _LEAST_SIDE_FOR_THREADS or all(
        each.num_threads == 1 for each in _blas().lib_controllers
    ):
        return nullcontext()
    return _blas().limit(limits=1)


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
