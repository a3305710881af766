"""The least squares twin SVM for uncertain data."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Self

import numpy as np

from linsep.algorithms.constraints import StrOptions
from linsep.algorithms.parts.pair_model import PairModel
from linsep.algorithms.parts.parameters import COUNT, NOT_NEGATIVE, parameter, with_parameters
from linsep.algorithms.parts.training_pair import TrainingPair
from linsep.algorithms.parts.uncertainty import class_radii, input_radii, until_settled
from linsep.algorithms.twin.lstsvm import LSTSVM
from linsep.algorithms.twin.moved_planes import Round, moved_features, moved_inputs, objective_of
from linsep.algorithms.twin.parts import Parts, Square
from linsep.algorithms.twin.planes import twin_models
from linsep.algorithms.twin.updated_planes import updated_rounds


@with_parameters
class ULSTSVM(LSTSVM):
    """LSTSVM for uncertain data (Liu, Xiao and Liu 2024), reconstructed from the paper's prose.

    Each row may move by up to δ, its mean distance to its 0.1n nearest neighbours. Two steps
    alternate: solve `LSTSVM` on the moved rows; move each row to lower both objectives.

    >>> ULSTSVM().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]

    Parameters, beyond those of `TwinClassifier`
    ----------
    delta_scale : multiplies δ; 0 gives LSTSVM.
    perturb : with the rbf or poly kernel, move the rows of the kernel matrix ("kernel"), or move
        the rows themselves and compute the kernel again ("input").
    tol : stop when a round changes the objective by less than this share.
    max_rounds : the most times that the rows move.
    """

    solver_name = "Cholesky with low-rank updates"
    reconstruction = (
        "ULSTSVM is a reconstruction from its paper's prose: the equations, among them the update "
        "of the noise vectors and the kernel form, were not available."
    )
    rotation_invariant: ClassVar[bool] = True

    delta_scale: float = parameter(1.0, NOT_NEGATIVE)
    perturb: str = parameter("kernel", StrOptions({"kernel", "input"}))
    tol: float = parameter(0.1, NOT_NEGATIVE)
    max_rounds: int = parameter(20, COUNT)

    def _fit_pair(self, pair: TrainingPair, path: Sequence[Self]) -> list[PairModel]:
        return [variant._alternate(self._rows(pair)) for variant in path]

    def _alternate(self, pair: TrainingPair) -> PairModel:
        (problem, sides), objectives, settled = until_settled(
            self._rounds(pair), self.tol, self.max_rounds
        )
        (model,) = twin_models(problem, *sides, self.decision)
        model.converged &= settled
        model.diagnostics = {"objective_by_round": objectives}
        return model

    def _rounds(self, pair: TrainingPair) -> Iterator[Round]:
        """Poses and solves each round's problems afresh, so that any `solve_plane` will do."""
        unmoved = problems = self._problems(pair)
        penalties = self._penalties()
        moves_inputs = self.perturb == "input" and not self._kernel().is_explicit
        if not moves_inputs and self._plain_square() and self.parts() == Parts(Square()):
            radii = [self.delta_scale * r for r in class_radii(pair, unmoved[0].space)]
            yield from updated_rounds(problems, penalties, radii)
        while True:
            sides = [
                self._solve_planes(problem, np.array([C]))
                for problem, C in zip(problems, penalties, strict=True)
            ]
            planes = np.column_stack([side.weights[0, 0] for side in sides])
            yield (problems[0], sides), objective_of(problems, penalties, planes)
            if moves_inputs:
                reach = self.delta_scale * input_radii(pair)
                problems = self._problems(moved_inputs(pair, problems[0], planes, penalties, reach))
            else:
                radii = [self.delta_scale * r for r in class_radii(pair, unmoved[0].space)]
                problems = moved_features(unmoved, planes, penalties, radii)
