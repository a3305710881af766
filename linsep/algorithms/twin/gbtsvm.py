"""The granular-ball twin SVM."""

from linsep.algorithms.constraints import COUNT, SHARE
from linsep.algorithms.estimator import parameter
from linsep.algorithms.parts.granular_balls import GranularBalls
from linsep.algorithms.twin.parts import Hinge, Parts
from linsep.algorithms.twin.twsvm import TWSVM


class GBTSVM(TWSVM):
    """The granular-ball twin SVM. Its kernel form is a reconstruction.

    The rows are split into clusters, the balls, by 2-means. A ball has its larger class's label, so
    a few wrong labels inside it are outvoted. With E and F the centres of the plane's own class's
    balls and the other's, and r the radii of the latter, z = (b, w) minimises::

        ½‖Ez‖² + C Σ max(0, 1 + r_j + F_j z) + ½ridge‖z‖²

    References
    ----------
    Quadir, Sajid and Tanveer (2025). IEEE Transactions on Neural Networks and Learning Systems 36,
    12444.

    Examples
    --------
    >>> GBTSVM().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]
    """

    solver_name = TWSVM.solver_name
    references = ("quadir2025",)
    reconstruction = (
        "The granular-ball twins' kernel form is a reconstruction: the released code is linear. "
        "Balls are made from the rows as they are, and their centres are the kernel's centres."
    )
    rotation_invariant = True

    purity: float = parameter(
        0.9,
        SHARE,
        grid=[0.7, 0.8, 0.9, 0.95, 0.985],
        doc="A ball is split in two until one class has this share of it.",
    )
    min_rows: int = parameter(
        1,
        COUNT,
        grid=[1, 2, 4],
        doc="Smaller balls are dropped. The paper keeps all, and its code drops the smallest.",
    )
    decision: str = "distance"

    def parts(self) -> Parts:
        return Parts(Hinge(), rows=GranularBalls(self.purity, self.min_rows, self.random_state))
