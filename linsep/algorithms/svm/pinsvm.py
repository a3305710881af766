"""The SVM with the pinball loss."""

import numpy as np

from linsep.algorithms.constraints import SHARE
from linsep.algorithms.estimator import parameter
from linsep.algorithms.parts.training_pair import TrainingPair
from linsep.algorithms.svm.dual import pinball_bounds
from linsep.algorithms.svm.svm import SVM


class PinSVM(SVM):
    """The SVM with the pinball loss, reconstructed from others' code.

    With u_i = 1 − y_i f(x_i), it minimises::

        ½‖w‖² + C Σ max(u_i, −τu_i)

    Rows beyond the margin pay too, so the plane follows a quantile of each class and not the few
    noisy rows at its edge. Nearly every row is a support vector.

    References
    ----------
    Huang, Shi and Suykens (2014).

    Examples
    --------
    >>> PinSVM(tau=0.5).fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]
    """

    tau: float = parameter(
        0.2, SHARE, grid=[0.0, 0.05, 0.1, 0.2, 0.5, 1.0], doc="τ. At 0 the method is `SVM`."
    )

    solver_name = SVM.solver_name
    references = ("huang2014",)
    reconstruction = (
        "Pin-SVM is a reconstruction: its dual comes from an implementation by others, as the "
        "original paper was not available."
    )

    def _bounds(self, pair: TrainingPair) -> np.ndarray:
        return pinball_bounds(pair, self._row_weights(pair), self.tau)
