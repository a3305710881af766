"""The twin SVM weighted by nearest neighbours."""

from linsep.algorithms.constraints import COUNT, StrOptions
from linsep.algorithms.estimator import parameter
from linsep.algorithms.parts.neighbour_weights import Frontier, Links
from linsep.algorithms.twin.parts import Hinge, Parts, Square
from linsep.algorithms.twin.twsvm import TWSVM


class KNNTSVM(TWSVM):
    """The weighted twin SVM with local information, reconstructed from others' work.

    With E the plane's own class and F the other, z = (b, w) minimises::

        ½ Σ p_i (E_i z)² + C Σ q_j max(0, 1 + F_j z) + ½ridge‖z‖²

    Two rows are linked if either is among the other's nearest neighbours, and p counts a row's
    links within its class. q is 1 for the neighbours of the plane's own class, and otherwise 0. If
    the classes lie so far apart that there are none, it is 1 for all.

    References
    ----------
    Ye, Zhao, Gao and Zheng (2012).

    Examples
    --------
    >>> X, y = [[0], [1], [2], [6], [7], [8]], [0, 0, 0, 1, 1, 1]
    >>> KNNTSVM(n_neighbors=2).fit(X, y).predict([[0.5], [7.5]]).tolist()
    [0, 1]
    """

    solver_name = TWSVM.solver_name
    references = ("ye2012",)
    reconstruction = (
        "The KNN-weighted twin SVM is a reconstruction: its weights come from a later thesis and "
        "code by others, as the original paper was not available."
    )
    rotation_invariant = True

    n_neighbors: int = parameter(
        5, COUNT, grid=[2, 3, 5, 9, 15], doc="Neighbours of each row. Ties with the last count."
    )
    loss: str = parameter(
        "hinge", StrOptions({"hinge", "square"}), doc="'square' gives KNN-LSTSVM."
    )
    decision: str = "distance"

    def parts(self) -> Parts:
        return Parts(
            Hinge() if self.loss == "hinge" else Square(),
            own_weights=Links(self.n_neighbors),
            other_weights=Frontier(self.n_neighbors),
        )
