"""Timing a fit without the compilation that its first call may set off."""

from collections.abc import Callable
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
from numba.core.event import install_timer


class Timing(NamedTuple):
    seconds: float  # less any spent compiling
    compiled: bool


def timed(call: Callable[..., Any], *arguments: Any, **keywords: Any) -> Timing:
    compiling: list[float] = []
    # numba holds this lock both to compile and to load what it compiled earlier.
    with install_timer("numba:compiler_lock", compiling.append):
        start = perf_counter()
        call(*arguments, **keywords)
        seconds = perf_counter() - start
    return Timing(seconds - sum(compiling), bool(compiling))


def timed_fit(build: Callable[[], Any], X: np.ndarray, y: np.ndarray) -> tuple[Any, float]:
    """A fitted model and the seconds that `fit` took. A fit that compiled is done again."""
    for _ in range(2):
        model = build()
        timing = timed(model.fit, X.copy(), y.copy())
        if not timing.compiled:
            break
    return model, timing.seconds
