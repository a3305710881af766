"""The SVM with the rescaled hinge loss."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy.special import exprel

from linsep.algorithms.parts.pair_model import PairModel
from linsep.algorithms.parts.parameters import COUNT, NOT_NEGATIVE, parameter, with_parameters
from linsep.algorithms.parts.training_pair import TrainingPair
from linsep.algorithms.svm.dual import signs_of
from linsep.algorithms.svm.svm import SVM

_SETTLED = 1e-7


@with_parameters
class RescaledHingeSVM(SVM):
    """The rescaled hinge SVM (Xu, Cao, Hu and Principe 2017), for wrong labels and outliers.

    It lowers ½|w|² + C Σ β(1 − exp(−ηh_i)), where h_i = max(0, 1 − y_i f(x_i)) and
    β = 1/(1 − exp(−η)), so that no row costs more than Cβ. Each round fits an SVM in which row i
    costs Cβη·exp(−ηh_i), with h from the round before, and 0 at first.

    Parameters
    ----------
    eta : η. The larger it is, the sooner a row is given up. 0 gives the limit, `SVM`.
    max_rounds : the paper's 10 rounds. They end sooner once no row's cost changes.

    >>> RescaledHingeSVM().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]
    """

    eta: float = parameter(1.0, NOT_NEGATIVE, grid=[0.0, 0.2, 0.5, 1.0, 2.0, 3.0])
    max_rounds: int = parameter(10, COUNT)

    def _bounds(self, pair: TrainingPair) -> np.ndarray:
        return super()._bounds(pair) / exprel(-self.eta)  # βη, which is 1 at η = 0

    def _fit_pair(self, pair: TrainingPair, path: Sequence[Self]) -> list[PairModel]:
        dual, machines = self._solve_path(pair, path)
        signs, models = signs_of(pair), []
        for machine in machines:
            full_bounds, shares, objectives = machine.bounds, np.ones(len(signs)), []
            costs = full_bounds[1] - full_bounds[0]
            while True:
                hinge = np.maximum(1 - signs * machine.values, 0)
                squared_norm = machine.coefficients @ machine.values  # The bias cancels: Σa = 0.
                objectives.append(
                    float(squared_norm / 2 + costs @ (hinge * exprel(-self.eta * hinge)))
                )
                previous, shares = shares, 1 + np.expm1(-self.eta * hinge)
                if len(objectives) == self.max_rounds or abs(shares - previous).max() < _SETTLED:
                    break
                machine = dual.solve(full_bounds * shares, near=machine)
            models.append(machine.model(pair, self._kernel()))
            models[-1].diagnostics = {"objective_by_round": objectives}
        return models
