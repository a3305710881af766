"""Perceptron learning that keeps its best weights "in a pocket".

Both loops take the signed patterns z = y x. A step is one pattern presented.
"""

import numpy as np

from linsep.solvers.compiled import compiled
from linsep.solvers.hyperplane.plane import CONVERGED, OUT_OF_STEPS, add_row, row_dot


@compiled
def best_so_far(Z: np.ndarray, positive: np.ndarray, max_steps: int) -> tuple[np.ndarray, int, int]:
    """Rosenblatt's rule in row order; the weights with the fewest errors after any update.

    As in that rule, a row exactly on the plane is an error only if it is `positive`.
    """
    w, pocket = np.zeros(Z.shape[1]), np.zeros(Z.shape[1])
    fewest = _count_errors(Z, positive, w, len(Z))
    for step in range(max_steps):
        i = step % len(Z)
        if _is_wrong(row_dot(Z, i, w), positive[i]):
            add_row(w, 1.0, Z, i)
            errors = _count_errors(Z, positive, w, fewest)
            if errors < fewest:
                pocket, fewest = w.copy(), errors
        if fewest == 0:
            return pocket, step + 1, CONVERGED
    return pocket, max_steps, OUT_OF_STEPS


@compiled
def gallant(
    Z: np.ndarray, ratchet: bool, max_steps: int, rng: np.random.Generator
) -> tuple[np.ndarray, int, int]:
    """Random draws; the weights with the longest run of correct answers.

    With the ratchet they must also make strictly fewer errors than those that they replace.
    """
    w, pocket = np.zeros(Z.shape[1]), np.zeros(Z.shape[1])
    strict = np.ones(len(Z), np.bool_)
    run = pocket_run = 0
    fewest = len(Z) + 1
    judged = pocketed = False  # of the present w
    for step in range(max_steps):
        i = int(rng.random() * len(Z))
        if row_dot(Z, i, w) <= 0:
            add_row(w, 1.0, Z, i)
            run, judged, pocketed = 0, False, False
            continue
        run += 1
        if run > pocket_run and not judged:
            # Without the ratchet the count only tells when to stop, so one error ends it.
            errors = _count_errors(Z, strict, w, min(fewest, len(Z) + 1 if ratchet else 1))
            if errors == 0:
                return w, step + 1, CONVERGED
            judged, pocketed = True, errors < fewest or not ratchet
            if pocketed:
                pocket, fewest, pocket_run = w.copy(), errors, run
        elif pocketed and not ratchet:
            pocket_run = run
    return pocket, max_steps, OUT_OF_STEPS


@compiled
def _is_wrong(product: float, strict: bool) -> bool:
    return (product < 0) | (strict & (product == 0))


@compiled
def _count_errors(Z: np.ndarray, strict: np.ndarray, w: np.ndarray, limit: int) -> int:
    errors = 0
    for i in range(len(Z)):
        errors += _is_wrong(row_dot(Z, i, w), strict[i])
        if errors >= limit:
            break
    return errors
