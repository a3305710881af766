"""The twin SVM."""

from linsep.algorithms.twin.base import TwinClassifier
from linsep.algorithms.twin.parts import Hinge, Parts


class TWSVM(TwinClassifier):
    """The twin SVM: one quadratic programme with bounds for each plane.

    With E the plane's own class and F the other, z = (b, w) minimises::

        ½‖Ez‖² + C Σ max(0, 1 + F_j z) + ½ridge‖z‖²

    References
    ----------
    Jayadeva, Khemchandani and Chandra (2007).

    Examples
    --------
    >>> TWSVM().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]
    """

    solver_name = "coordinate descent and active set"
    references = ("jayadeva2007",)
    rotation_invariant = True

    def parts(self) -> Parts:
        return Parts(Hinge())
