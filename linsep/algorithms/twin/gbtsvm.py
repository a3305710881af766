"""The granular-ball twin SVM."""

from typing import ClassVar

from linsep.algorithms.parts.granular_balls import GranularBalls
from linsep.algorithms.parts.parameters import COUNT, SHARE, parameter, with_parameters
from linsep.algorithms.twin.parts import Hinge, Parts
from linsep.algorithms.twin.twsvm import TWSVM


@with_parameters
class GBTSVM(TWSVM):
    """The granular-ball twin SVM (Quadir, Sajid and Tanveer 2025), its kernel form reconstructed.

    It is `TWSVM` on the centres of clusters, the balls, and one of radius r must lie at −1 − r or
    below. A ball has its larger class's label, so a few wrong labels inside it are outvoted.

    >>> GBTSVM().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]

    Parameters, beyond those of `TwinClassifier`
    ----------
    purity : a ball is split in two until one class has this share of it.
    min_rows : smaller balls are dropped. The paper keeps all; its code drops the smallest.
    """

    reconstruction = (
        "The granular-ball twins' kernel form is a reconstruction: the released code is linear. "
        "Balls are made from the rows as they are, and their centres are the kernel's centres."
    )
    rotation_invariant: ClassVar[bool] = True

    purity: float = parameter(0.9, SHARE, grid=[0.7, 0.8, 0.9, 0.95, 0.985])
    min_rows: int = parameter(1, COUNT, grid=[1, 2, 4])
    decision: str = "distance"

    def parts(self) -> Parts:
        return Parts(Hinge(), rows=GranularBalls(self.purity, self.min_rows, self.random_state))
