"""The general twin SVM with the pinball loss."""

from linsep.algorithms.constraints import SHARE
from linsep.algorithms.estimator import parameter
from linsep.algorithms.twin.parts import Parts, Pinball
from linsep.algorithms.twin.twsvm import TWSVM


class PinGTSVM(TWSVM):
    """The general twin SVM with the pinball loss.

    With E the plane's own class and F the other, z = (b, w) minimises::

        ½‖Ez‖² + C Σ max(u_j, −τu_j) + ½ridge‖z‖²,   where u = 1 + Fz

    Rows beyond the margin pay too, so the plane follows a quantile of the other class and not its
    noisy edge. The dual has −τC ≤ α ≤ C. The authors' code leaves out the upper bound, and so
    solves a hard-margin problem.

    References
    ----------
    Tanveer, Sharma and Suganthan (2019).

    Examples
    --------
    >>> PinGTSVM(tau=0.5).fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]
    """

    solver_name = TWSVM.solver_name
    references = ("tanveer2019",)
    rotation_invariant = True

    tau: float = parameter(
        0.2, SHARE, grid=[0.0, 0.05, 0.1, 0.2, 0.5, 1.0], doc="τ. At 0 the method is `TBSVM`."
    )
    decision: str = "distance"

    def parts(self) -> Parts:
        return Parts(Pinball(self.tau))
