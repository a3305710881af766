"""Wendemuth's perceptron learning for data that may be inseparable."""

from functools import partial
from numbers import Integral, Real
from typing import Any, ClassVar

import numpy as np

from linsep.algorithms.constraints import Interval, Options, StrOptions
from linsep.algorithms.hyperplane.base import COUNT, POSITIVE, SHARE, PlaneClassifier
from linsep.solvers.hyperplane.maxover import maxover
from linsep.solvers.hyperplane.plane import (
    Outcome,
    Plane,
    in_original_units,
    narrowest_spread,
    plane_of,
    signed_patterns,
)


class Maxover(PlaneClassifier):
    """The algorithms of Wendemuth's "Learning the unlearnable" (1995).

    Algorithm 1 maximises the least stability, 2 corrects random errors, and 3 corrects the
    mildest error first, which locally minimises their count. The bias is a constant feature,
    appended after the rows are centred and given one common scale; so algorithm 1 comes near
    the widest margin only if that plane passes near the centre.

    Parameters
    ----------
    algorithm : 1, 2, 3, or "auto": run 1 and, if it leaves errors, go on with 3.
    kappa : 2 and 3 correct rows whose stability is at most this.
    tol : 1 stops when its stability is proved to be within this share of the best.
    max_steps : the cap on corrections, for each algorithm run.
    min_margin : the thinnest margin of interest, as a share of the narrowest column's deviation.

    Examples
    --------
    >>> X, y = [[0], [1], [2], [3], [4], [5], [6]], [0, 0, 0, 1, 1, 1, 1]
    >>> Maxover().fit(X, y).predict([[1.5], [3.5]]).tolist()
    [0, 1]
    """

    solver_name = "Wendemuth's corrections"
    _parameter_constraints: ClassVar[dict[str, list]] = {
        "algorithm": [StrOptions({"auto"}), Options(Integral, {1, 2, 3})],
        "kappa": [Interval(Real, 0, None, closed="left")],
        "tol": [SHARE],
        "max_steps": [COUNT],
        "min_margin": [POSITIVE],
        "fit_intercept": ["boolean"],
        "random_state": ["random_state"],
    }

    def __init__(
        self,
        algorithm: int | str = "auto",
        kappa: float = 0.0,
        tol: float = 0.05,
        max_steps: int = 20_000,
        min_margin: float = 1e-4,
        fit_intercept: bool = True,
        random_state: Any = None,
    ) -> None:
        self.algorithm = algorithm
        self.kappa = kappa
        self.tol = tol
        self.max_steps = max_steps
        self.min_margin = min_margin
        self.fit_intercept = fit_intercept
        self.random_state = random_state

    def _search(self, X: np.ndarray, signs: np.ndarray) -> Plane:
        centre, scale = np.zeros(X.shape[1]), 1.0
        if self.fit_intercept:
            centre, scale = X.mean(axis=0), float(np.sqrt(X.var(axis=0).mean())) or 1.0
        X = (X - centre) / scale
        Z = signed_patterns(X, signs, self.fit_intercept)
        run = partial(
            maxover,
            Z,
            max_steps=self.max_steps,
            rng=self._generator(),
            kappa=float(self.kappa),
            tol=self.tol,
            floor=self.min_margin * narrowest_spread(X),
        )
        J, steps, outcome = run(1 if self.algorithm == "auto" else int(self.algorithm))
        if self.algorithm == "auto" and (Z @ J).min() <= 0:
            J, more_steps, last_outcome = run(3, start=J)
            steps += more_steps
            outcome = outcome if last_outcome == Outcome.OUT_OF_STEPS else last_outcome
        return in_original_units(plane_of(J, self.fit_intercept, steps, outcome), centre, scale)
