"""The intuitionistic fuzzy weighted least squares twin SVM."""

from typing import Any, ClassVar

from linsep.algorithms.parts.intuitionistic import IntuitionisticScores
from linsep.algorithms.parts.neighbour_weights import SquaredDensity
from linsep.algorithms.parts.parameters import COUNT, parameter, with_parameters
from linsep.algorithms.parts.training_set import TrainingSet
from linsep.algorithms.parts.width import VALID_WIDTHS
from linsep.algorithms.twin.base import DEFAULT_RIDGE
from linsep.algorithms.twin.lstsvm import LSTSVM
from linsep.algorithms.twin.parts import Parts, Square
from linsep.algorithms.twin.tbsvm import RIDGE_GRID


@with_parameters
class IFWLSTSVM(LSTSVM):
    """The intuitionistic fuzzy weighted LSTSVM (Tanveer, Ganaie, Bhattacharjee and Lin 2023).

    Each plane minimises ½Σ ρ_i²(E_i z)² + ½C Σ s_j²(F_j z + 1)² + ½ridge|z|². The score s is
    `IFTSVM`'s, and ρ = Σ exp(−d²/2h²) over a row's nearest rows of its own class.

    >>> X, y = [[0], [1], [2], [6], [7], [8]], [0, 0, 0, 1, 1, 1]
    >>> IFWLSTSVM().fit(X, y).predict([[0.5], [7.5]]).tolist()
    [0, 1]

    Parameters, beyond those of `TwinClassifier`
    ----------
    n_neighbors : how many rows that sum takes.
    neighbor_width : h, a number or a multiple of "scale", with d between the rows whatever the
        kernel. This is a reconstruction: the paper's exp(−d²/σ) changes with the features' unit.
    """

    reconstruction = (
        "IFW-LSTSVM's neighbour weights are a reconstruction: their width follows the data's "
        "scale here, where the paper ties it to the kernel's σ."
    )
    rotation_invariant: ClassVar[bool] = True

    n_neighbors: int = parameter(3, COUNT, grid=[1, 2, 3, 4, 6])
    neighbor_width: Any = parameter("scale", *VALID_WIDTHS)
    ridge: float = parameter(DEFAULT_RIDGE, grid=RIDGE_GRID)
    decision: str = "distance"

    def parts(self) -> Parts:
        return Parts(
            Square(),
            own_weights=SquaredDensity(self.n_neighbors, self.neighbor_width),
            other_weights=IntuitionisticScores(self._kernel(), power=2),
        )

    def _settled(self, data: TrainingSet) -> dict[str, Any]:
        return super()._settled(data) | {"neighbor_width": data.width(self.neighbor_width)}
