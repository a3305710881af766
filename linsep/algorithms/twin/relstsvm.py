"""The robust energy-based least squares twin SVM."""

from linsep.algorithms.constraints import POSITIVE
from linsep.algorithms.estimator import parameter
from linsep.algorithms.twin.base import DEFAULT_RIDGE
from linsep.algorithms.twin.lstsvm import LSTSVM
from linsep.algorithms.twin.parts import Parts, Square
from linsep.algorithms.twin.tbsvm import RIDGE_GRID


class RELSTSVM(LSTSVM):
    """The robust energy-based least squares twin SVM.

    With E the plane's own class and F the other, z = (b, w) minimises::

        ½‖Ez‖² + ½C‖Fz + e‖² + ½ridge‖z‖²

    That is the energy e times `LSTSVM`'s plane. So only the ratio of the two planes' energies
    matters, and the default grid moves one of them. A class gains rows as its plane's energy falls.
    With `decision="distance"` the energies have no effect.

    References
    ----------
    Tanveer, Khan and Ho (2016).

    Examples
    --------
    >>> X, y = [[0], [1], [4], [5]], [0, 0, 1, 1]
    >>> [int(RELSTSVM(energy=e).fit(X, y).predict([[2.4]])[0]) for e in (1, 0.5)]
    [0, 1]
    """

    solver_name = LSTSVM.solver_name
    references = ("tanveer2016",)
    rotation_invariant = True

    energy: float = parameter(
        1.0, POSITIVE, grid=[0.5, 0.8, 1.0, 1.25, 2.0], doc="e for the plane of `classes_[1]`."
    )
    energy2: float = parameter(1.0, POSITIVE, doc="e for the plane of `classes_[0]`.")
    ridge: float = parameter(DEFAULT_RIDGE, grid=RIDGE_GRID)

    def parts(self) -> Parts:
        return Parts(Square(energies=(self.energy2, self.energy)))

    def _margin_levels(self) -> tuple[tuple[float, ...], ...]:
        return (self.energy2,), (-self.energy,)
