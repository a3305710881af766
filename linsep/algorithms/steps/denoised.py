"""Any classifier, behind the step that takes added noise out of its rows."""

from typing import Any

import numpy as np

from linsep.algorithms.steps.denoise import Denoise
from linsep.algorithms.steps.with_steps import WithSteps
from linsep.algorithms.svm.svm import SVM


class Denoised(WithSteps):
    """`estimator`, by default an RBF `SVM`, behind the `Denoise` step.

    After `fit`, `noise_probability_` holds each training row's probability of being noisy.

    >>> draws = np.random.default_rng(0)
    >>> X = draws.integers(1, 6, (200, 4)).astype(float)
    >>> y = X.sum(axis=1) > 12
    >>> X[:80] += draws.normal(size=(80, 4))
    >>> noisy = Denoised().fit(X, y).noise_probability_ > 0.5
    >>> int(noisy[:80].sum()), int(noisy[80:].sum())
    (80, 0)
    """

    steps = (("denoise", Denoise()),)

    def __init__(self, estimator: Any = None) -> None:
        self.estimator = estimator

    @property
    def noise_probability_(self) -> np.ndarray:
        return self.steps_[0].noise_probability_

    def _method(self) -> Any:
        return SVM() if self.estimator is None else self.estimator

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"format": 2}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state.pop("format", 1) == 1 and state["estimator"] is None:
            state["estimator"] = SVM(sigma=1.0)  # the default then
        if "denoiser_" in state:  # format 1 held the step's fitted state itself
            step = Denoise()
            step.denoiser_ = state.pop("denoiser_")
            step.noise_probability_ = state.pop("noise_probability_")
            state["steps_"] = [step]
        super().__setstate__(state)
