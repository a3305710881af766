"""The bounded losses, as a part of a twin SVM."""

from dataclasses import dataclass

import numpy as np

from linsep.algorithms.twin.problem import PlaneProblem
from linsep.solvers.twin.bounded_descent import LOSSES, descend


@dataclass(frozen=True)
class Bounded:
    """A loss for `Parts` that levels off, so that no row can cost more than a fixed amount.

    The three forms are::

        wave      h/(1 + λh),  with h = u²exp(au)
        guardian  h/(1 + h),   with h = u(exp(au) − 1)
        roboss    λ(1 − (au + 1)exp(−au)) for u > 0, and otherwise 0

    Parameters
    ----------
    name : {'wave', 'guardian', 'roboss'}
        The form.
    a : float, default=1.0
        The larger it is, the sooner the loss levels off.
    lam : float, default=1.0
        λ.
    """

    name: str
    a: float = 1.0
    lam: float = 1.0

    def __post_init__(self) -> None:
        if self.name not in LOSSES:
            raise ValueError(f"There is no bounded loss {self.name!r}. Use one of {LOSSES}.")
        if (self.name != "wave" and self.a == 0) or (self.name == "roboss" and self.lam == 0):
            zero = "a" if self.a == 0 else "lam"
            raise ValueError(f"With {zero}=0 the {self.name} loss is 0 everywhere. Raise {zero}.")

    def solve(self, problem: PlaneProblem, C: float) -> np.ndarray:
        return self.descend(problem, C)[0]

    def descend(self, problem: PlaneProblem, C: float) -> tuple[np.ndarray, float]:
        """The local minimum reached from z = 0, and its gradient's norm as a share of the first."""
        count, width = problem.other.shape
        in_rows, ones = count <= width, np.ones(count)
        matrix = problem.dual.Q if in_rows else problem.factor.whiten(problem.other)
        x, gradient_norm, converged = descend(
            np.ascontiguousarray(matrix),
            in_rows,
            problem.margin * ones,
            C * problem.other_weight * ones,
            (LOSSES.index(self.name), float(self.a), float(self.lam)),
        )
        problem.converged &= converged
        return -(problem.dual.plane(x) if in_rows else problem.factor.unwhiten(x)), gradient_norm
