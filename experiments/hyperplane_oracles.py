"""Exact answers from general-purpose solvers, by which the hyperplane methods are judged."""

from itertools import combinations

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, linprog, milp, nnls

from linsep.solvers.hyperplane.plane import signed_patterns

WEIGHT_LIMIT = 1000.0


def lp_separable(X: np.ndarray, signs: np.ndarray, bias: bool = True) -> bool:
    """Whether y (w·x + b) ≥ 1 is feasible."""
    Z = signed_patterns(X, signs, bias)
    result = linprog(np.zeros(Z.shape[1]), -Z, -np.ones(len(Z)), bounds=(None, None))
    if result.status not in (0, 2):
        raise ArithmeticError(result.message)
    return result.status == 0


def qp_shortest(G: np.ndarray, h: np.ndarray) -> np.ndarray | None:
    """The shortest w with G w ≥ h, if there is one, by non-negative least squares."""
    E = np.vstack([G.T, h])
    target = np.eye(len(E))[-1]
    residual = E @ nnls(E, target, maxiter=100 * len(G))[0] - target
    return None if np.linalg.norm(residual) < 1e-7 else -residual[:-1] / residual[-1]


def qp_margin(X: np.ndarray, signs: np.ndarray, bias: bool = True) -> float:
    """The widest margin, or 0 if there is none."""
    if bias:
        G = (X[signs > 0, None] - X[signs < 0]).reshape(-1, X.shape[1]) / 2
    else:
        G = signed_patterns(X, signs, augment=False)
    w = qp_shortest(G, np.ones(len(G)))
    return 0.0 if w is None else float(1 / np.linalg.norm(w))


def fewest_errors(X: np.ndarray, signs: np.ndarray) -> int:
    """Exact at any margin, for a few rows in general position.

    Some best plane can be turned until it meets as many rows as there are columns, and a slight
    tilt then puts each of those on its right side.
    """
    Z = signed_patterns(X, signs, augment=True)
    met = np.array(list(combinations(range(len(X)), X.shape[1])))
    sides = np.linalg.svd(Z[met])[2][:, -1] @ Z.T
    np.put_along_axis(sides, met, 0, axis=1)
    return int(min((sides < 0).sum(axis=1).min(), (sides > 0).sum(axis=1).min()))


def milp_fewest_errors(X: np.ndarray, signs: np.ndarray) -> int:
    """The fewest errors of any plane whose margin is not under about 1 / WEIGHT_LIMIT."""
    Z = signed_patterns(X, signs, augment=True)
    rows, width = Z.shape
    is_switch = np.arange(width + rows) >= width
    excuses = np.diag(1 + WEIGHT_LIMIT * np.abs(Z).sum(axis=1))
    result = milp(
        is_switch.astype(float),
        integrality=is_switch,
        bounds=Bounds(np.where(is_switch, 0, -WEIGHT_LIMIT), np.where(is_switch, 1, WEIGHT_LIMIT)),
        constraints=LinearConstraint(np.hstack([Z, excuses]), lb=1),
    )
    kept = result.x[width:] < 0.5
    if not lp_separable(X[kept], signs[kept]):
        raise ArithmeticError("the rows that the MILP kept are not separable")
    return int(rows - kept.sum())
