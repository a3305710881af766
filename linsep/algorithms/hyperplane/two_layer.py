"""Two layers of threshold units, which XOR needs."""

from typing import Any, ClassVar

import numpy as np

from linsep.algorithms.constraints import StrOptions
from linsep.algorithms.hyperplane.base import COUNT, Problem
from linsep.algorithms.hyperplane.perceptron import Perceptron
from linsep.solvers.hyperplane.plane import Outcome, Plane, standardised


class TwoLayerPerceptron(Perceptron):
    """A hidden layer of threshold units under Rosenblatt's output neurons.

    With `weights="learned"`, each hidden unit is a random plane that parts two training rows of
    different classes, and the output layer is learned by Rosenblatt's rule. `weights="xor"` is
    the fixed construction "OR and not AND" for two inputs of 0 and 1, and learns nothing.
    `coef_` and `margin_` refer to the hidden units' outputs.

    Examples
    --------
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> TwoLayerPerceptron(random_state=0).fit(X, y).predict(X).tolist()
    [0, 1, 1, 0]
    """

    _parameter_constraints: ClassVar[dict[str, list]] = {
        "weights": [StrOptions({"learned", "xor"})],
        "n_hidden": [COUNT],
        "max_passes": [COUNT],
        "random_state": ["random_state"],
    }
    rate, shuffle, average, fit_intercept = 1.0, True, True, True

    def __init__(
        self,
        weights: str = "learned",
        n_hidden: int = 200,
        max_passes: int = 200,
        random_state: Any = None,
    ) -> None:
        self.weights = weights
        self.n_hidden = n_hidden
        self.max_passes = max_passes
        self.random_state = random_state

    def _fit_problems(self, X: np.ndarray, problems: list[Problem]) -> None:
        if self.weights == "learned":
            self._draw_hidden_layer(X, problems)
        elif X.shape[1] == 2 and len(problems) == 1:
            self.hidden_coef_, self.hidden_intercept_ = np.ones((2, 2)), np.array([-0.5, -1.5])
        else:
            raise ValueError("weights='xor' needs two features and two classes: use 'learned'.")
        super()._fit_problems(self._hidden_outputs(X), problems)

    def _draw_hidden_layer(self, X: np.ndarray, problems: list[Problem]) -> None:
        rng = self._generator()
        Z, centre, scale = standardised(X)
        ends = np.empty((2, self.n_hidden), int)
        for turn, problem in enumerate(problems):
            for side, sign in zip(ends, (1, -1), strict=True):
                units = side[turn :: len(problems)]
                rows = np.flatnonzero(problem.signs == sign)
                units[:] = rng.choice(rows if rows.size else len(X), len(units))
        start, span = Z[ends[1]], Z[ends[0]] - Z[ends[1]]
        # Tilted at random: planes square to XOR's edges would only repeat its inputs.
        normals = span + rng.standard_normal(span.shape) * span.std(axis=0)
        points = start + rng.random((self.n_hidden, 1)) * span
        self.hidden_coef_ = normals / scale
        self.hidden_intercept_ = -(normals * points).sum(axis=1) - self.hidden_coef_ @ centre

    def _search(self, X: np.ndarray, signs: np.ndarray) -> Plane:
        if self.weights == "learned":
            return super()._search(X, signs)
        weights, bias = np.array([1.0, -1.0]), -0.5
        fits = np.array_equal(X @ weights + bias > 0, signs > 0)
        return Plane(weights, bias, 0, Outcome.CONVERGED if fits else Outcome.OUT_OF_STEPS)

    def _hidden_outputs(self, X: np.ndarray) -> np.ndarray:
        return (X @ self.hidden_coef_.T + self.hidden_intercept_ > 0).astype(float)

    def _plane_scores(self, X: np.ndarray) -> np.ndarray:
        return super()._plane_scores(self._hidden_outputs(X))

    def _is_linear(self) -> bool:
        return False
