"""Rosenblatt's rule for one output neuron.

    o = 1 if w·x + b > 0, else 0        w ← w + α (t − o) x        b ← b + α (t − o)

It starts at zero and stops after a pass that changes nothing.
"""

import numpy as np

from linsep.solvers.compiled import compiled
from linsep.solvers.hyperplane.plane import Outcome, Plane, add_row, row_dot


def rosenblatt(
    X: np.ndarray,
    targets: np.ndarray,
    *,
    max_passes: int,
    rate: float = 1.0,
    fit_intercept: bool = True,
    average: bool = False,
    rng: np.random.Generator | None = None,
) -> Plane:
    """Learn the boolean `targets`; a step is an update. With `rng`, each pass is shuffled.

    With `average`, a run that never converges returns its mean weights instead of its last.
    """
    X = np.require(X, np.float64, "C")
    targets = np.require(targets, np.bool_, "C")
    order = np.arange(len(X))
    # The last entries are the bias's. `dated` sums each change times the moment it was made.
    weights, dated = np.zeros((2, X.shape[1] + 1))
    passes_per_call = max_passes if rng is None else 1
    updates = 0
    for first_pass in range(0, max_passes, passes_per_call):
        if rng is not None:
            rng.shuffle(order)
        made, settled = _run_passes(
            X, targets, order, weights, dated, rate, fit_intercept, first_pass, passes_per_call
        )
        updates += made
        if settled:
            return Plane(weights[:-1], float(weights[-1]), updates, Outcome.CONVERGED)
    if average:
        weights = weights - dated / (max_passes * len(X))
    return Plane(weights[:-1], float(weights[-1]), updates, Outcome.OUT_OF_STEPS)


@compiled
def _run_passes(
    X: np.ndarray,
    targets: np.ndarray,
    order: np.ndarray,
    weights: np.ndarray,
    dated: np.ndarray,
    rate: float,
    fit_intercept: bool,
    first_pass: int,
    passes: int,
) -> tuple[int, bool]:
    w, dated_w = weights[:-1], dated[:-1]
    updates, moment = 0, first_pass * len(order)
    for _ in range(passes):
        before = updates
        for i in order:
            if (row_dot(X, i, w) + weights[-1] > 0) != targets[i]:
                change = rate if targets[i] else -rate
                add_row(w, change, X, i)
                add_row(dated_w, change * moment, X, i)
                if fit_intercept:
                    weights[-1] += change
                    dated[-1] += change * moment
                updates += 1
            moment += 1
        if updates == before:
            return updates, True
    return updates, False
