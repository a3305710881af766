"""The twin bounded SVM."""

from typing import ClassVar

from linsep.algorithms.parts.parameters import (
    NOT_NEGATIVE,
    parameter,
    powers_of_two,
    with_parameters,
)
from linsep.algorithms.parts.training_pair import TrainingPair
from linsep.algorithms.twin.base import DEFAULT_RIDGE
from linsep.algorithms.twin.problem import PlaneProblem
from linsep.algorithms.twin.twsvm import TWSVM

# From the ridge that the other twins hold fixed, to the top of the released codes' range.
RIDGE_GRID = powers_of_two(-7, 5, step=2)


@with_parameters
class TBSVM(TWSVM):
    """The twin bounded SVM (Shao, Zhang, Wang and Deng 2011).

    It is `TWSVM` with the ridge tuned as a regulariser, and a row goes to the plane at the
    smaller distance. `ridge2` is the ridge for the plane of `classes_[0]`; by default `ridge`.

    >>> TBSVM(ridge=0.5).fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]
    """

    rotation_invariant: ClassVar[bool] = True

    ridge: float = parameter(DEFAULT_RIDGE, grid=RIDGE_GRID)
    ridge2: float | None = parameter(None, NOT_NEGATIVE, None, kw_only=True)
    decision: str = "distance"

    def _problems(self, pair: TrainingPair) -> list[PlaneProblem]:
        negative, positive = super()._problems(pair)
        if self.ridge2 is not None:
            negative.ridge = self.ridge2
        return [negative, positive]
