"""The twin bounded SVM."""

from linsep.algorithms.constraints import NOT_NEGATIVE
from linsep.algorithms.estimator import parameter, powers_of_two
from linsep.algorithms.parts.training_pair import TrainingPair
from linsep.algorithms.twin.base import DEFAULT_RIDGE
from linsep.algorithms.twin.problem import PlaneProblem
from linsep.algorithms.twin.twsvm import TWSVM

# From the ridge that the other twins hold fixed, to the top of the released codes' range.
RIDGE_GRID = powers_of_two(-7, 5, step=2)


class TBSVM(TWSVM):
    """The twin bounded SVM: `TWSVM` with the ridge tuned as a regulariser.

    With E the plane's own class and F the other, z = (b, w) minimises::

        ½‖Ez‖² + C Σ max(0, 1 + F_j z) + ½ridge‖z‖²

    A row goes to the plane at the smaller distance.

    References
    ----------
    Shao, Zhang, Wang and Deng (2011). IEEE Transactions on Neural Networks 22, 962.

    Examples
    --------
    >>> TBSVM(ridge=0.5).fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[0.5], [4.5]]).tolist()
    [0, 1]
    """

    solver_name = TWSVM.solver_name
    references = ("shao2011",)
    rotation_invariant = True

    ridge: float = parameter(DEFAULT_RIDGE, grid=RIDGE_GRID)
    ridge2: float | None = parameter(
        None,
        NOT_NEGATIVE,
        None,
        kw_only=True,
        doc="The ridge for the plane of `classes_[0]`. None means `ridge`.",
    )
    decision: str = "distance"

    def _problems(self, pair: TrainingPair) -> list[PlaneProblem]:
        negative, positive = super()._problems(pair)
        if self.ridge2 is not None:
            negative.ridge = self.ridge2
        return [negative, positive]
