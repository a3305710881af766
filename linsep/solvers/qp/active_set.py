"""An active-set method for min ½αᵀQα − pᵀα within bounds, and optionally with Σα fixed.

Each step is Newton's on the free variables, cut short at the first bound. The Cholesky factor
RᵀR of their block of Q is updated as variables come and go. The block carries a tiny extra
diagonal, `damping`: where Q is singular, the step then runs along the null space to a bound.
"""

import numpy as np

from linsep.solvers.compiled import compiled

_compiled = compiled(fastmath=True, error_model="numpy")
_ENTERING_AT_ONCE = 8


@_compiled
def active_set_steps(
    Q: np.ndarray,
    gradient: np.ndarray,
    alpha: np.ndarray,
    lower: np.ndarray,
    upper: np.ndarray,
    scale: float,
    fix_sum: bool,
    tolerance: float,
) -> None:
    """Step until no optimality condition is broken by more than `tolerance`. Works in place.

    `scale` is Q's largest entry.
    """
    n, count = len(alpha), 0
    settled, slope, step, ones = alpha.copy(), np.empty(n), np.empty(n), np.empty(n)
    free, is_free = np.empty(n, np.int64), np.zeros(n, np.bool_)
    for i in range(n):
        if lower[i] < alpha[i] < upper[i]:
            free[count], slope[count], is_free[i] = i, gradient[i], True
            count += 1
    # On steps that keep Σα, adding a constant to Q changes nothing but the conditioning.
    R, lift = np.empty((n, n)), scale if fix_sum else 0.0
    damping = _factorise(Q, free, count, lift, 1e-12 * scale, R)
    for _ in range(10 * n):
        _newton_step(R, count, slope, step, ones, fix_sum)
        length, blocked = 1.0, -1
        for k in range(count):
            i = free[k]
            room = (upper[i] if step[k] > 0 else lower[i]) - alpha[i]
            if abs(room) < length * abs(step[k]):
                length, blocked = abs(room / step[k]), k
        for k in range(count):
            i = free[k]
            alpha[i] = min(max(alpha[i] + length * step[k], lower[i]), upper[i])
            slope[k] = (1 - length) * slope[k] - length * damping * step[k]
        if blocked >= 0:
            i = free[blocked]
            alpha[i] = upper[i] if step[blocked] > 0 else lower[i]
            is_free[i] = False
            _remove(R, count, blocked)
            count -= 1
            for k in range(blocked, count):
                free[k], slope[k] = free[k + 1], slope[k + 1]
            continue

        for i in range(n):
            if alpha[i] != settled[i]:
                add_multiple(gradient, alpha[i] - settled[i], Q[i])
                settled[i] = alpha[i]
        level = 0.0
        for k in range(count):
            slope[k] = gradient[free[k]]
            if fix_sum:
                level += slope[k] / count
        for added in range(_ENTERING_AT_ONCE):
            worst, entering = tolerance, -1
            for i in range(n):
                excess = gradient[i] - level
                can_move = alpha[i] > lower[i] if excess > 0 else alpha[i] < upper[i]
                if abs(excess) > worst and can_move and not (added and is_free[i]):
                    worst, entering = abs(excess), i
            if entering < 0 and not added:
                return
            if entering < 0 or is_free[entering]:
                break
            for k in range(count):
                step[k] = Q[entering, free[k]] + lift
            _append(R, count, step, Q[entering, entering] + lift, damping)
            free[count], slope[count], is_free[entering] = entering, gradient[entering], True
            count += 1


@compiled
def _factorise(
    Q: np.ndarray, free: np.ndarray, count: int, lift: float, damping: float, R: np.ndarray
) -> float:
    """Fill R. Returns the damping, which is raised if rounding has made the block indefinite."""
    block = np.empty((count, count))
    while count and damping < np.inf:
        for k in range(count):
            row = Q[free[k]]
            for j in range(count):
                block[k, j] = row[free[j]] + lift
            block[k, k] += damping
        try:
            factor = np.linalg.cholesky(block.T)
        except Exception:
            damping *= 100
            continue
        for k in range(count):
            for j in range(k, count):
                R[k, j] = factor[j, k]
        break
    return damping


@_compiled
def _append(R: np.ndarray, count: int, column: np.ndarray, corner: float, damping: float) -> None:
    _solve_transposed(R, count, column)
    for k in range(count):
        R[k, count] = column[k]
    R[count, count] = np.sqrt(max(corner - _dot(column[:count], column), 0.0) + damping)


@_compiled
def _newton_step(
    R: np.ndarray, count: int, slope: np.ndarray, step: np.ndarray, ones: np.ndarray, fix_sum: bool
) -> None:
    if fix_sum:
        _centre(slope, count)
    for k in range(count):
        step[k], ones[k] = -slope[k], 1.0
    _solve_transposed(R, count, step)
    if fix_sum and count:
        _solve_transposed(R, count, ones)
        along = _dot(ones[:count], step) / _dot(ones[:count], ones)
        add_multiple(step[:count], -along, ones)
    for k in range(count - 1, -1, -1):
        step[k] = (step[k] - _dot(step[k + 1 : count], R[k, k + 1 :])) / R[k, k]
    if fix_sum:
        _centre(step, count)


@_compiled
def _solve_transposed(R: np.ndarray, count: int, vector: np.ndarray) -> None:
    for k in range(count):
        vector[k] /= R[k, k]
        add_multiple(vector[k + 1 : count], -vector[k], R[k, k + 1 :])


@_compiled
def _remove(R: np.ndarray, count: int, column: int) -> None:
    """Drop a column, and rotate neighbouring rows until R is triangular again."""
    for k in range(count):
        row = R[k, max(column, k - 1) : count]
        for j in range(len(row) - 1):
            row[j] = row[j + 1]
    for k in range(column, count - 1):
        above, below = R[k, k : count - 1], R[k + 1, k : count - 1]
        length = np.sqrt(above[0] ** 2 + below[0] ** 2)
        cosine, sine = above[0] / length, below[0] / length
        for j in range(len(above)):
            first, second = above[j], below[j]
            above[j], below[j] = cosine * first + sine * second, cosine * second - sine * first


@_compiled
def _centre(vector: np.ndarray, count: int) -> None:
    total = 0.0
    for k in range(count):
        total += vector[k]
    for k in range(count):
        vector[k] -= total / count


@_compiled
def add_multiple(target: np.ndarray, factor: float, source: np.ndarray) -> None:
    for j in range(len(target)):
        target[j] += factor * source[j]


@_compiled
def _dot(left: np.ndarray, right: np.ndarray) -> float:
    total = 0.0
    for j in range(len(left)):
        total += left[j] * right[j]
    return total
