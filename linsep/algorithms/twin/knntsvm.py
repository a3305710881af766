"""The twin SVM weighted by nearest neighbours."""

from typing import ClassVar

from linsep.algorithms.constraints import StrOptions
from linsep.algorithms.parts.neighbour_weights import Frontier, Links
from linsep.algorithms.parts.parameters import COUNT, parameter, with_parameters
from linsep.algorithms.twin.parts import Hinge, Parts, Square
from linsep.algorithms.twin.twsvm import TWSVM


@with_parameters
class KNNTSVM(TWSVM):
    """The weighted twin SVM with local information (Ye, Zhao, Gao and Zheng 2012), reconstructed.

    Each plane minimises ½Σ p_i (E_i z)² + C Σ q_j max(0, 1 + F_j z) + ½ridge|z|². Two rows are
    linked if either is among the other's `n_neighbors` nearest, and p counts a row's links within
    its class. q is 1 for the neighbours of the plane's own class, and otherwise 0; if the classes
    lie so far apart that there are none, it is 1 for all. `loss="square"` gives KNN-LSTSVM.

    >>> X, y = [[0], [1], [2], [6], [7], [8]], [0, 0, 0, 1, 1, 1]
    >>> KNNTSVM(n_neighbors=2).fit(X, y).predict([[0.5], [7.5]]).tolist()
    [0, 1]
    """

    reconstruction = (
        "The KNN-weighted twin SVM is a reconstruction: its weights come from a later thesis and "
        "code by others, as the original paper was not available."
    )
    rotation_invariant: ClassVar[bool] = True

    n_neighbors: int = parameter(5, COUNT, grid=[2, 3, 5, 9, 15])
    loss: str = parameter("hinge", StrOptions({"hinge", "square"}))
    decision: str = "distance"

    def parts(self) -> Parts:
        return Parts(
            Hinge() if self.loss == "hinge" else Square(),
            own_weights=Links(self.n_neighbors),
            other_weights=Frontier(self.n_neighbors),
        )
