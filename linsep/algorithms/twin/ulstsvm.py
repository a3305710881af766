"""The least squares twin SVM for uncertain data."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, ClassVar, Self

from linsep.algorithms.constraints import StrOptions
from linsep.algorithms.parts import uncertainty
from linsep.algorithms.parts.features import TrainingPair
from linsep.algorithms.parts.pair_model import PairModel
from linsep.algorithms.parts.pairwise import ClassWeight
from linsep.algorithms.twin.base import DEFAULT_RIDGE
from linsep.algorithms.twin.lstsvm import LSTSVM
from linsep.algorithms.twin.moved_planes import Round, move_features, move_inputs


class ULSTSVM(LSTSVM):
    """LSTSVM for uncertain data (Liu, Xiao and Liu 2024), reconstructed from the paper's prose.

    Each row may move by up to δ, its mean distance to its 0.1n nearest neighbours. Two steps
    alternate: solve `LSTSVM` on the moved rows; move each row to lower both objectives.

    >>> ULSTSVM().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]

    Parameters, beyond those of `TwinClassifier`
    ----------
    delta_scale : multiplies δ; 0 gives LSTSVM.
    perturb : with the rbf kernel, move the rows of the kernel matrix ("kernel"), or move the rows
        themselves and compute the kernel again ("input").
    tol : stop when a round changes the objective by less than this share.
    max_rounds : the most times that the rows move.
    """

    solver_name = "Cholesky with low-rank updates"
    reconstruction = (
        "ULSTSVM is a reconstruction from its paper's prose: the equations, among them the update "
        "of the noise vectors and the kernel form, were not available."
    )
    _parameter_constraints: ClassVar[dict[str, list]] = {
        **LSTSVM._parameter_constraints,
        **uncertainty.CONSTRAINTS,
        "perturb": [StrOptions({"kernel", "input"})],
    }

    def __init__(
        self,
        C: float = 1.0,
        C2: float | None = None,
        kernel: str = "rbf",
        sigma: float = 1.0,
        delta_scale: float = 1.0,
        perturb: str = "kernel",
        tol: float = 0.1,
        max_rounds: int = 20,
        ridge: float = DEFAULT_RIDGE,
        decision: str = "value",
        n_centers: int | None = None,
        class_weight: ClassWeight = None,
        random_state: Any = 0,
    ) -> None:
        super().__init__(
            C, C2, kernel, sigma, ridge, decision, n_centers, class_weight, random_state
        )
        self.delta_scale = delta_scale
        self.perturb = perturb
        self.tol = tol
        self.max_rounds = max_rounds

    def _fit_path(
        self, pair: TrainingPair, weights: tuple[float, float], path: Sequence[Self]
    ) -> list[PairModel]:
        return [variant._alternate(pair, weights) for variant in path]

    def _alternate(self, pair: TrainingPair, weights: tuple[float, float]) -> PairModel:
        (space, planes), objectives, settled = uncertainty.until_settled(
            self._rounds(pair, weights), self.tol, self.max_rounds
        )
        model = self._model(pair, space, space.on_centres(planes * [-1, 1]), settled)
        model.diagnostics = {"objective_by_round": objectives}
        return model

    def _rounds(self, pair: TrainingPair, weights: tuple[float, float]) -> Iterator[Round]:
        pose = partial(self._problems, weights=weights)
        moves_inputs = self.perturb == "input" and self.kernel == "rbf"
        measured_in = pair.linear_space if moves_inputs else self._space(pair)
        radii = [self.delta_scale * radii for radii in uncertainty.class_radii(measured_in)]
        if moves_inputs:
            return move_inputs(pair, pose, self.sigma, self._penalties(), radii)
        return move_features(pose(pair), self._penalties(), radii)
