"""The granular-ball least squares twin SVM."""

from dataclasses import replace

from linsep.algorithms.twin.gbtsvm import GBTSVM
from linsep.algorithms.twin.parts import Parts, Square


class GBLSTSVM(GBTSVM):
    """The granular-ball least squares twin SVM. Its kernel form is a reconstruction.

    With E and F the centres of `GBTSVM`'s balls, and r the radii of F's, z = (b, w) minimises::

        ½‖Ez‖² + ½C‖Fz + 1 + r‖² + ½ridge‖z‖²

    It decides by the planes' values, as its authors' code does.

    References
    ----------
    Tanveer, Sharma, Quadir and Sajid. Their code is at https://github.com/mtanveer1/GBLSTSVM.

    Examples
    --------
    >>> GBLSTSVM().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]
    """

    solver_name = "Cholesky"
    references = ("tanveer2024",)
    reconstruction = GBTSVM.reconstruction
    rotation_invariant = True

    decision: str = "value"

    def parts(self) -> Parts:
        return replace(super().parts(), loss=Square())
