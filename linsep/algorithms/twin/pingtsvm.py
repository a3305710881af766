"""The general twin SVM with the pinball loss."""

from typing import ClassVar

from linsep.algorithms.parts.parameters import SHARE, parameter, with_parameters
from linsep.algorithms.twin.parts import Parts, Pinball
from linsep.algorithms.twin.twsvm import TWSVM


@with_parameters
class PinGTSVM(TWSVM):
    """The general twin SVM with the pinball loss (Tanveer, Sharma and Suganthan 2019).

    Each plane minimises ½|Ez|² + C Σ max(u_j, −τu_j) + ½ridge|z|², where u = 1 + Fz. Rows beyond
    the margin pay too, so the plane follows a quantile of the other class and not its noisy edge.
    `tau` is τ, from 0, which gives `TBSVM`, to 1. The dual has −τC ≤ α ≤ C. The released code
    leaves out the upper bound, and so solves a hard-margin problem.

    >>> PinGTSVM(tau=0.5).fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]
    """

    rotation_invariant: ClassVar[bool] = True

    tau: float = parameter(0.2, SHARE, grid=[0.0, 0.05, 0.1, 0.2, 0.5, 1.0])
    decision: str = "distance"

    def parts(self) -> Parts:
        return Parts(Pinball(self.tau))
