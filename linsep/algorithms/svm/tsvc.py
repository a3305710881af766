"""Total support vector classification."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

from linsep.algorithms.parts import uncertainty
from linsep.algorithms.parts.features import TrainingPair
from linsep.algorithms.parts.kernels import gaussian_gradients, kernel_matrix, row_blocks
from linsep.algorithms.parts.pair_model import TIE_TOLERANCE, PairModel
from linsep.algorithms.parts.pairwise import ClassWeight
from linsep.algorithms.svm.svm import SVM, Machine


class TSVC(SVM):
    """Total support vector classification (Bi and Zhang 2004), reconstructed without the paper.

    An SVM on rows that may move by δ in their own favour. Two steps alternate: fit `SVM` to the
    moved rows; move each row by δ along the decision function's gradient, toward its own side.
    δ, `delta_scale`, `tol` and `max_rounds` are those of `ULSTSVM`.

    >>> TSVC().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]
    """

    reconstruction = (
        "TSVC is a reconstruction: the original paper was not available, and the ULSTSVM paper "
        "does not give TSVC's δ or stopping rule, so it takes ULSTSVM's."
    )
    _parameter_constraints: ClassVar[dict[str, list]] = {
        **SVM._parameter_constraints,
        **uncertainty.CONSTRAINTS,
    }

    def __init__(
        self,
        C: float = 1.0,
        kernel: str = "rbf",
        sigma: float = 1.0,
        delta_scale: float = 1.0,
        tol: float = 0.1,
        max_rounds: int = 20,
        class_weight: ClassWeight = None,
    ) -> None:
        super().__init__(C, kernel, sigma, class_weight)
        self.delta_scale = delta_scale
        self.tol = tol
        self.max_rounds = max_rounds

    def _finish(
        self, pair: TrainingPair, weights: tuple[float, float], machine: Machine
    ) -> PairModel:
        model, objectives, settled = uncertainty.until_settled(
            self._rounds(pair, weights, machine), self.tol, self.max_rounds
        )
        model.converged &= settled
        model.diagnostics = {"objective_by_round": objectives}
        return model

    def _rounds(
        self, pair: TrainingPair, weights: tuple[float, float], machine: Machine
    ) -> Iterator[tuple[PairModel, float]]:
        reach = self.delta_scale * uncertainty.input_radii(pair) * np.where(pair.positive, 1, -1)
        moved = pair
        while True:
            model = self._model(moved, machine)
            yield model, machine.objective
            X = pair.X + reach[:, None] * _uphill(model, pair.X)
            if not np.array_equal(X, moved.X):
                moved = TrainingPair(X, pair.positive)
                machine = self._solve(moved, weights, machine.coefficients)


def _uphill(model: PairModel, X: np.ndarray) -> np.ndarray:
    """The decision function's gradient at each row, scaled to length 1, or else 0."""
    weights, gradients = model.planes[1:, 0], np.zeros_like(X)
    if model.centres is not None:
        for block in row_blocks(len(X), len(weights)):
            kernel = kernel_matrix("rbf", X[block], model.centres, model.sigma)
            gradients[block] = gaussian_gradients(
                X[block], model.centres, model.sigma, weights, kernel
            )
    elif np.ptp(X @ weights) > TIE_TOLERANCE:  # Otherwise w is rounding error, with no direction.
        gradients[:] = weights
    lengths = np.linalg.norm(gradients, axis=1, keepdims=True)
    return np.divide(gradients, lengths, out=gradients, where=lengths > 0)
