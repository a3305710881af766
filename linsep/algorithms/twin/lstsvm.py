"""The least squares twin SVM."""

from typing import ClassVar

from linsep.algorithms.twin.base import TwinClassifier
from linsep.algorithms.twin.parts import Parts, Square


class LSTSVM(TwinClassifier):
    """The least squares twin SVM (Kumar and Gopal 2009): one linear system for each plane.

    With E the plane's own class and F the other, z minimises ½|Ez|² + ½C|Fz + 1|² + ½ridge|z|².
    That needs only EᵀE and FᵀF, which are summed block by block, so the linear and reduced forms
    take any number of rows. The parameters are those of `TwinClassifier`.

    >>> model = LSTSVM(kernel="linear").fit([[0], [1], [4], [5]], [0, 0, 1, 1])
    >>> model.predict([[0.5], [6]]).tolist()
    [0, 1]
    """

    solver_name = "Cholesky"
    rotation_invariant: ClassVar[bool] = True
    _holds_features: ClassVar[bool] = False

    def parts(self) -> Parts:
        return Parts(Square())
