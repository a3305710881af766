"""The granular-ball least squares twin SVM."""

from dataclasses import replace
from typing import ClassVar

from linsep.algorithms.parts.parameters import with_parameters
from linsep.algorithms.twin.gbtsvm import GBTSVM
from linsep.algorithms.twin.parts import Parts, Square


@with_parameters
class GBLSTSVM(GBTSVM):
    """The granular-ball least squares twin SVM (Tanveer, Sharma, Quadir and Sajid).

    With E and F the centres of `GBTSVM`'s balls, and r the radii of F's, each plane minimises
    ½|Ez|² + ½C|Fz + 1 + r|² + ½ridge|z|². It decides by the planes' values, as its authors'
    code does. The parameters are those of `GBTSVM`, and so is the reconstructed kernel form.

    >>> GBLSTSVM().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]
    """

    solver_name = "Cholesky"
    rotation_invariant: ClassVar[bool] = True

    decision: str = "value"

    def parts(self) -> Parts:
        return replace(super().parts(), loss=Square())
