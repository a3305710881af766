"""Timing a fit without any compilation that it starts, and noting if it stopped at its cap."""

import warnings
from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

import numpy as np
from numba.core.event import install_timer
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning

from linsep.algorithms.contract import fit_model


class Timing(NamedTuple):
    seconds: float  # less any spent compiling
    compiled: bool
    hit_cap: bool  # scikit-learn's estimators say so only by a warning


def timed(call: Callable[..., object], *arguments: object, **keywords: object) -> Timing:
    compiling: list[float] = []
    # numba holds this lock both to compile and to load what it compiled earlier.
    with (
        install_timer("numba:compiler_lock", compiling.append),
        warnings.catch_warnings(record=True) as caught,
    ):
        warnings.simplefilter("always", ConvergenceWarning)
        start = perf_counter()
        call(*arguments, **keywords)
        seconds = perf_counter() - start
    others = [each for each in caught if not issubclass(each.category, ConvergenceWarning)]
    for each in others:
        warnings.showwarning(each.message, each.category, each.filename, each.lineno)
    return Timing(seconds - sum(compiling), bool(compiling), len(others) < len(caught))


def timed_fit(
    build: Callable[[], BaseEstimator],
    X: np.ndarray,
    y: np.ndarray,
    groups: np.ndarray | None = None,
) -> tuple[BaseEstimator, Timing]:
    """A fitted model and how its `fit` went. A fit that compiled is done again."""
    for _ in range(2):
        model = build()
        timing = timed(fit_model, model, X.copy(), y.copy(), groups)
        if not timing.compiled:
            break
    return model, timing
