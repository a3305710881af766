"""The twin SVM."""

from typing import ClassVar

from linsep.algorithms.twin.base import TwinClassifier
from linsep.algorithms.twin.parts import Hinge, Parts


class TWSVM(TwinClassifier):
    """The twin SVM (Jayadeva, Khemchandani and Chandra 2007): one box QP for each plane.

    With E the plane's own class and F the other, z minimises ½|Ez|² + ½ridge|z|² + CΣξ subject to
    −Fz ≥ 1 − ξ and ξ ≥ 0. The parameters are those of `TwinClassifier`.

    >>> TWSVM().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]
    """

    solver_name = "coordinate descent and active set"
    rotation_invariant: ClassVar[bool] = True

    def parts(self) -> Parts:
        return Parts(Hinge())
