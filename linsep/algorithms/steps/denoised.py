"""Any classifier, behind the step that takes added noise out of its rows."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator

from linsep.algorithms.estimator import fixed, parameter
from linsep.algorithms.steps.denoise import Denoise
from linsep.algorithms.steps.with_steps import WithSteps
from linsep.algorithms.svm.svm import SVM


class Denoised(WithSteps):
    """Any classifier, behind a step that takes added noise out of its rows.

    This is linsep's own method. It fits a mixture of clean rows, N(μ, Σ), and noisy ones,
    N(μ, Σ + D), by EM. A row that is noisy with probability g then becomes::

        x − g·D(Σ + D)⁻¹(x − μ)

    It finds noise mostly by values that repeat in no other row, so it does nothing against noise
    that was rounded like the clean values.

    Attributes
    ----------
    noise_probability_ : array
        Each training row's probability of being noisy.

    Examples
    --------
    >>> import numpy as np
    >>> draws = np.random.default_rng(0)
    >>> X = draws.integers(1, 6, (200, 4)).astype(float)
    >>> y = X.sum(axis=1) > 12
    >>> X[:80] += draws.normal(size=(80, 4))
    >>> noisy = Denoised().fit(X, y).noise_probability_ > 0.5
    >>> int(noisy[:80].sum()), int(noisy[80:].sum())
    (80, 0)
    """

    estimator: Any = parameter(None, doc="The classifier. None means `SVM()`.")
    steps: Any = fixed((("denoise", Denoise()),))

    @property
    def noise_probability_(self) -> np.ndarray:
        return self.steps_[0].noise_probability_

    def _method(self) -> BaseEstimator:
        return SVM() if self.estimator is None else self.estimator

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"format": 2}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state.pop("format", 1) == 1 and state["estimator"] is None:
            state["estimator"] = SVM(sigma=1.0)  # the first release's default
        if "denoiser_" in state:  # format 1 held the step's fitted state itself
            step = Denoise()
            step.denoiser_ = state.pop("denoiser_")
            step.noise_probability_ = state.pop("noise_probability_")
            state["steps_"] = [step]
        super().__setstate__(state)
