"""Timing a fit without the compilation that its first call may set off."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

import numpy as np
from numba.core.event import install_timer


def timed_fit(build: Callable[[], Any], X: np.ndarray, y: np.ndarray) -> tuple[Any, float]:
    """A fitted model and the seconds that `fit` took. A fit that compiled is done again."""
    for _ in range(2):
        compiling: list[float] = []
        model, rows, labels = build(), X.copy(), y.copy()
        # numba holds this lock both to compile and to load what it compiled earlier.
        with install_timer("numba:compiler_lock", compiling.append):
            start = perf_counter()
            model.fit(rows, labels)
            seconds = perf_counter() - start
        if not compiling:
            break
    return model, seconds - sum(compiling)
