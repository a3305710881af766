"""The granular-ball least squares twin SVM."""

from dataclasses import replace
from typing import ClassVar

from linsep.algorithms.twin.gbtsvm import GBTSVM
from linsep.algorithms.twin.parts import Parts, Square


class GBLSTSVM(GBTSVM):
    """The granular-ball least squares twin SVM (Tanveer, Sharma, Quadir and Sajid).

    With E and F the centres of `GBTSVM`'s balls, and r the radii of F's, each plane minimises
    ½|Ez|² + ½C|Fz + 1 + r|² + ½ridge|z|². The parameters are those of `GBTSVM`, and the kernel
    form is a reconstruction, as it is there.

    >>> GBLSTSVM().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]
    """

    solver_name = "Cholesky"
    rotation_invariant: ClassVar[bool] = True

    def parts(self) -> Parts:
        return replace(super().parts(), loss=Square())
