import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from experiments.general_solver import box_qp, svm_dual
from linsep.solvers.qp.box_qp import GramBoxQP, solve_box_qp
from linsep.solvers.qp.tall_qp import solve_tall_qp

problems = given(st.integers(0, 999), st.sampled_from([1, 3, 20, 80]), st.integers(-7, 10))


def rows_and_bounds(seed, rank, power):
    """Repeated rows and a low rank make Q singular."""
    rng = np.random.default_rng(seed)
    rows = (rng.normal(size=(50, rank)) + 0.3)[rng.integers(50, size=60)]
    return rows, 2.0**power * rng.uniform(0.5, 1, 60)


@problems
def test_the_dense_solver_matches_clarabel(seed, rank, power):
    rows, upper = rows_and_bounds(seed, rank, power)
    solution = GramBoxQP(rows).solve(1.0, 0.0, upper)
    assert solution.converged
    assert ((solution.alpha >= 0) & (solution.alpha <= upper)).all()
    assert solution.objective == pytest.approx(box_qp(rows @ rows.T, upper).objective, 1e-6, 1e-7)


@problems
def test_the_tall_solver_matches_the_dense_one_with_bounds_on_both_sides(seed, rank, power):
    rows, upper = rows_and_bounds(seed, rank, power)
    _, objective, _, converged = solve_tall_qp(rows, np.ones(60), -upper / 3, upper, None)
    assert converged
    assert objective == pytest.approx(GramBoxQP(rows).solve(1.0, -upper / 3, upper).objective)


@problems
def test_a_zero_sum_is_kept_and_matches_clarabel(seed, rank, power):
    rows, upper = rows_and_bounds(seed, rank, power)
    y = np.arange(60) % 3 == 0
    signs = 2.0 * y - 1
    solution = solve_box_qp(rows @ rows.T, signs, -upper * ~y, upper * y, zero_sum=True)
    assert solution.converged
    assert abs(solution.alpha.sum()) < 1e-10 * upper.max()
    best = svm_dual(rows @ rows.T, y, upper).objective
    assert -solution.objective == pytest.approx(best, 1e-6, 1e-7)


@pytest.mark.parametrize(("lower", "upper"), [(0, np.inf), (1, 0)])
def test_bad_bounds_are_refused(lower, upper):
    with pytest.raises(ValueError, match="bounds"):
        GramBoxQP(np.eye(3)).solve(1.0, lower, upper)
