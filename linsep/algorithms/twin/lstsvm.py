"""The least squares twin SVM."""

from linsep.algorithms.twin.base import TwinClassifier
from linsep.algorithms.twin.parts import Parts, Square


class LSTSVM(TwinClassifier):
    """The least squares twin SVM: one linear system for each plane.

    With E the plane's own class and F the other, z = (b, w) minimises::

        ½‖Ez‖² + ½C‖Fz + 1‖² + ½ridge‖z‖²

    That needs only EᵀE and FᵀF, which are summed block by block, so the linear and reduced forms
    take any number of rows.

    References
    ----------
    Kumar and Gopal (2009).

    Examples
    --------
    >>> model = LSTSVM(kernel="linear").fit([[0], [1], [4], [5]], [0, 0, 1, 1])
    >>> model.predict([[0.5], [6]]).tolist()
    [0, 1]
    """

    solver_name = "Cholesky"
    references = ("kumar2009",)
    rotation_invariant = True
    _holds_features = False

    def parts(self) -> Parts:
        return Parts(Square())
