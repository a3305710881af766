"""The ordinary soft-margin SVM, as a baseline."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from sklearn.svm import SVC

from linsep.algorithms.parts.features import TrainingPair
from linsep.algorithms.parts.pair_model import PairModel
from linsep.algorithms.parts.pairwise import ClassWeight, PairwiseClassifier
from linsep.solvers.qp.box_qp import solve_box_qp

MAX_DENSE_ROWS = 4000


class Machine(NamedTuple):
    """f(x) = Σ_i coefficients_i K(x_i, x) + bias, where coefficients_i = y_i α_i."""

    coefficients: np.ndarray
    bias: float
    objective: float
    converged: bool


class SVM(PairwiseClassifier):
    """The soft-margin SVM (Cortes and Vapnik 1995), with the twin SVMs' σ and grid.

    It minimises ½|w|² + C Σ max(0, 1 − y_i f(x_i)). Up to 4,000 rows the dual is solved exactly
    from the whole kernel matrix; beyond that by libsvm, which does not hold one.

    >>> SVM().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]
    """

    solver_name = "SMO and active set"

    def __init__(
        self,
        C: float = 1.0,
        kernel: str = "rbf",
        sigma: float = 1.0,
        class_weight: ClassWeight = None,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.sigma = sigma
        self.class_weight = class_weight

    def _fit_path(
        self, pair: TrainingPair, weights: tuple[float, float], path: Sequence[Self]
    ) -> list[PairModel]:
        models, start, previous_C = [], None, 1.0
        for variant in path:
            machine = variant._solve(
                pair, weights, None if start is None else start * (variant.C / previous_C)
            )
            start, previous_C = machine.coefficients, variant.C
            models.append(variant._finish(pair, weights, machine))
        return models

    def _finish(
        self, pair: TrainingPair, weights: tuple[float, float], machine: Machine
    ) -> PairModel:
        """The model, given the ordinary SVM on the training rows."""
        return self._model(pair, machine)

    def _solve(
        self, pair: TrainingPair, weights: tuple[float, float], start: np.ndarray | None
    ) -> Machine:
        if len(pair.X) > MAX_DENSE_ROWS:
            return self._solve_with_libsvm(pair, weights)
        signs = np.where(pair.positive, 1.0, -1.0)
        bounds = self.C * np.where(pair.positive, weights[1], -weights[0])
        middle = pair.X.mean(axis=0)
        if self.kernel == "linear":
            centred = pair.X - middle
            kernel = pair.remember("linear kernel", None, lambda: centred @ centred.T)
        else:
            kernel = pair.kernel(self.sigma)
        solution = solve_box_qp(
            kernel, signs, np.minimum(bounds, 0), np.maximum(bounds, 0), start, total=0.0
        )
        shift = solution.alpha @ centred @ middle if self.kernel == "linear" else 0.0
        return Machine(
            solution.alpha, solution.bias - shift, -solution.objective, solution.converged
        )

    def _solve_with_libsvm(self, pair: TrainingPair, weights: tuple[float, float]) -> Machine:
        gamma, class_weight = 0.5 / self.sigma**2, dict(enumerate(weights))
        svc = SVC(C=self.C, kernel=self.kernel, gamma=gamma, class_weight=class_weight)
        svc.fit(pair.X, pair.positive.astype(int))
        on_support, bias = svc.dual_coef_[0], svc.intercept_[0]
        coefficients = np.zeros(len(pair.X))
        coefficients[svc.support_] = on_support
        squared_norm = on_support @ (svc.decision_function(svc.support_vectors_) - bias)
        objective = np.abs(on_support).sum() - squared_norm / 2
        return Machine(coefficients, bias, objective, svc.fit_status_ == 0)

    def _model(self, pair: TrainingPair, machine: Machine) -> PairModel:
        if self.kernel == "linear":
            centres, weights = None, machine.coefficients @ pair.X
        else:
            support = np.flatnonzero(machine.coefficients)
            centres, weights = pair.X[support], machine.coefficients[support]
        plane = np.append(machine.bias, weights)[:, None]
        return PairModel(plane, centres, self.sigma, pair.larger_class, machine.converged)
