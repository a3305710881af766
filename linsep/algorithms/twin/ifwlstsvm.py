"""The intuitionistic fuzzy weighted least squares twin SVM."""

from typing import Any

from linsep.algorithms.constraints import COUNT, WIDTH
from linsep.algorithms.contract import Setting
from linsep.algorithms.estimator import parameter
from linsep.algorithms.parts.intuitionistic import IntuitionisticScores
from linsep.algorithms.parts.neighbour_weights import SquaredDensity
from linsep.algorithms.parts.training_set import TrainingSet
from linsep.algorithms.twin.base import DEFAULT_RIDGE
from linsep.algorithms.twin.lstsvm import LSTSVM
from linsep.algorithms.twin.parts import Parts, Square
from linsep.algorithms.twin.tbsvm import RIDGE_GRID


class IFWLSTSVM(LSTSVM):
    """The intuitionistic fuzzy weighted least squares twin SVM.

    With E the plane's own class and F the other, z = (b, w) minimises::

        ½ Σ ρ_i²(E_i z)² + ½C Σ s_j²(F_j z + 1)² + ½ridge‖z‖²

    The score s is `IFTSVM`'s, and ρ = Σ exp(−d²/2h²) over a row's nearest rows of its own class.
    The width h is a reconstruction, since the paper's exp(−d²/σ) changes with the features' unit.

    References
    ----------
    Tanveer, Ganaie, Bhattacharjee and Lin (2023). IEEE Transactions on Cybernetics 53, 4400.

    Examples
    --------
    >>> X, y = [[0], [1], [2], [6], [7], [8]], [0, 0, 0, 1, 1, 1]
    >>> IFWLSTSVM().fit(X, y).predict([[0.5], [7.5]]).tolist()
    [0, 1]
    """

    solver_name = LSTSVM.solver_name
    references = ("tanveer2023",)
    reconstruction = (
        "IFW-LSTSVM's neighbour weights are a reconstruction: their width follows the data's "
        "scale here, where the paper ties it to the kernel's σ."
    )
    rotation_invariant = True

    n_neighbors: int = parameter(3, COUNT, grid=[1, 2, 3, 4, 6], doc="The rows in the sum ρ.")
    neighbor_width: Any = parameter(
        "scale",
        *WIDTH,
        doc="h: a number, or a multiple of 'scale' as for `sigma`. The distances d are between "
        "the input rows, whatever the kernel.",
    )
    ridge: float = parameter(DEFAULT_RIDGE, grid=RIDGE_GRID)
    decision: str = "distance"

    def parts(self) -> Parts:
        return Parts(
            Square(),
            own_weights=SquaredDensity(self.n_neighbors, self.neighbor_width),
            other_weights=IntuitionisticScores(self._kernel(), power=2),
        )

    def _resolved(self, data: TrainingSet) -> Setting:
        return super()._resolved(data) | {"neighbor_width": data.width(self.neighbor_width)}
