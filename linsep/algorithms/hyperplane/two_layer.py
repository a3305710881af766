"""Two layers of threshold units, which XOR needs."""

import numpy as np

from linsep.algorithms.constraints import COUNT, StrOptions
from linsep.algorithms.estimator import fixed, parameter
from linsep.algorithms.hyperplane.base import Dichotomy, generator
from linsep.algorithms.hyperplane.perceptron import Perceptron
from linsep.solvers.hyperplane.plane import Outcome, Plane, standardised


class TwoLayerPerceptron(Perceptron):
    """A hidden layer of threshold units under Rosenblatt's output neurons.

    The hidden layer makes classes such as XOR's separable. `coef_` and `margin_` refer to its
    outputs.

    References
    ----------
    Rosenblatt (1958).

    Examples
    --------
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> TwoLayerPerceptron(random_state=0).fit(X, y).predict(X).tolist()
    [0, 1, 1, 0]
    """

    weights: str = parameter(
        "learned",
        StrOptions({"learned", "xor"}),
        doc="With 'learned', each hidden unit is a random plane between two training rows of "
        "different classes, and Rosenblatt's rule learns the output layer. 'xor' is the fixed "
        "network 'OR and not AND' for two inputs of 0 and 1, and learns nothing.",
    )
    n_hidden: int = parameter(200, COUNT, doc="The hidden units.")
    max_passes: int = 200
    rate: float = fixed(1.0)
    shuffle: bool = fixed(True)
    average: bool = fixed(True)
    fit_intercept: bool = fixed(True)

    solver_name = Perceptron.solver_name
    references = Perceptron.references

    def _fit_problems(self, X: np.ndarray, problems: list[Dichotomy]) -> None:
        if self.weights == "learned":
            self._draw_hidden_layer(X, problems)
        elif X.shape[1] == 2 and len(problems) == 1:
            self.hidden_coef_, self.hidden_intercept_ = np.ones((2, 2)), np.array([-0.5, -1.5])
        else:
            raise ValueError("weights='xor' needs two features and two classes: use 'learned'.")
        super()._fit_problems(self._hidden_outputs(X), problems)

    def _draw_hidden_layer(self, X: np.ndarray, problems: list[Dichotomy]) -> None:
        rng = generator(self.random_state)
        Z, centre, scale = standardised(X)
        ends = np.empty((2, self.n_hidden), int)
        for turn, problem in enumerate(problems):
            for side, sign in zip(ends, (1, -1), strict=True):
                units = side[turn :: len(problems)]
                rows = np.flatnonzero(problem.signs == sign)
                units[:] = rng.choice(rows if rows.size else len(X), len(units))
        start, span = Z[ends[1]], Z[ends[0]] - Z[ends[1]]
        # Tilted at random: planes perpendicular to XOR's edges would only repeat its inputs.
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
