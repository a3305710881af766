"""Wendemuth's perceptron learning for data that may be inseparable."""

from functools import partial
from numbers import Integral
from typing import Any

import numpy as np

from linsep.algorithms.constraints import COUNT, NOT_NEGATIVE, POSITIVE, Options, StrOptions
from linsep.algorithms.estimator import parameter
from linsep.algorithms.hyperplane.base import (
    MIN_MARGIN_DOC,
    SEED,
    TOLERANCE,
    PlaneClassifier,
    generator,
)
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
    """Wendemuth's perceptron algorithms, for classes that may be inseparable.

    A row's stability is its signed distance from the plane. Algorithm 1 maximises the least
    stability, 2 corrects random errors, and 3 corrects the mildest error first, which locally
    minimises their count. The bias is a constant feature, appended after the rows are centred and
    given one common scale. So algorithm 1 nears the widest margin only if that plane passes near
    the centre.

    References
    ----------
    Wendemuth (1995). Learning the unlearnable. Journal of Physics A 28, 5423.

    Examples
    --------
    >>> X, y = [[0], [1], [2], [3], [4], [5], [6]], [0, 0, 0, 1, 1, 1, 1]
    >>> Maxover().fit(X, y).predict([[1.5], [3.5]]).tolist()
    [0, 1]
    """

    algorithm: int | str = parameter(
        "auto",
        StrOptions({"auto"}),
        Options(Integral, {1, 2, 3}),
        doc="'auto' runs 1 and, if that leaves errors, goes on with 3.",
    )
    kappa: float = parameter(
        0.0, NOT_NEGATIVE, doc="Algorithms 2 and 3 correct rows whose stability is at most this."
    )
    tol: float = parameter(
        0.05, TOLERANCE, doc="Algorithm 1 stops once it is proved within this share of the best."
    )
    max_steps: int = parameter(20_000, COUNT, doc="The cap on corrections, for each algorithm run.")
    min_margin: float = parameter(1e-4, POSITIVE, doc=MIN_MARGIN_DOC)
    random_state: Any = SEED

    solver_name = "Wendemuth's corrections"
    references = ("wendemuth1995",)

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
            rng=generator(self.random_state),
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
