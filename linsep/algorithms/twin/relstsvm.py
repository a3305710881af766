"""The robust energy-based least squares twin SVM."""

from typing import ClassVar

from linsep.algorithms.parts.parameters import POSITIVE, parameter, with_parameters
from linsep.algorithms.twin.base import DEFAULT_RIDGE
from linsep.algorithms.twin.lstsvm import LSTSVM
from linsep.algorithms.twin.parts import Parts, Square
from linsep.algorithms.twin.tbsvm import RIDGE_GRID


@with_parameters
class RELSTSVM(LSTSVM):
    """The robust energy-based least squares twin SVM (Tanveer, Khan and Ho 2016).

    Each plane minimises ½|Ez|² + ½C|Fz + e|² + ½ridge|z|², where e is `energy` for the plane of
    `classes_[1]` and `energy2` for the other. That is e times `LSTSVM`'s plane, so only the ratio
    of the energies matters, and the default grid moves one of them. A class gains rows as its
    plane's energy falls. With `decision="distance"` the energies have no effect.

    >>> X, y = [[0], [1], [4], [5]], [0, 0, 1, 1]
    >>> [int(RELSTSVM(energy=e).fit(X, y).predict([[2.4]])[0]) for e in (1, 0.5)]
    [0, 1]
    """

    rotation_invariant: ClassVar[bool] = True

    energy: float = parameter(1.0, POSITIVE, grid=[0.5, 0.8, 1.0, 1.25, 2.0])
    energy2: float = parameter(1.0, POSITIVE)
    ridge: float = parameter(DEFAULT_RIDGE, grid=RIDGE_GRID)

    def parts(self) -> Parts:
        return Parts(Square(energies=(self.energy2, self.energy)))
