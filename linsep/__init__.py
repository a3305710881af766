"""linsep: separating-hyperplane classifiers, and the experiments that compare them."""

import sys
from importlib import import_module
from typing import Any

from linsep.algorithms.pickles import MovedClasses
from linsep.algorithms.registry import ALGORITHMS

sys.meta_path.append(MovedClasses())

_EXPORTS = {
    target.partition(":")[2]: f"linsep.algorithms.{target.partition(':')[0]}"
    for target in ALGORITHMS.values()
} | {
    "Denoised": "linsep.algorithms.steps.denoised",
    "TwinClassifier": "linsep.algorithms.twin.base",
    **dict.fromkeys(["parameter", "with_parameters"], "linsep.algorithms.estimator"),
    **dict.fromkeys(
        ["POSITIVE", "NOT_NEGATIVE", "SHARE", "COUNT"], "linsep.algorithms.constraints"
    ),
    "check_estimator": "linsep.algorithms.checks",
    **dict.fromkeys(["Parts", "Square", "Hinge", "Pinball"], "linsep.algorithms.twin.parts"),
    "InputError": "linsep.common.errors",
    "run": "linsep.api.running",
    "scores_of": "linsep.api.running",
    "load_dataset": "linsep.api.datasets",
    "load_model": "linsep.api.models",
    "load_results": "linsep.api.folders",
    "fit_winner": "linsep.api.winner",
}
__all__ = list(_EXPORTS)


def __getattr__(name: str) -> Any:
    if name not in _EXPORTS:
        raise AttributeError(f"module 'linsep' has no attribute '{name}'")
    return getattr(import_module(_EXPORTS[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_EXPORTS})
