import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

from linsep.solvers.linalg.low_rank import RowSpan
from linsep.solvers.linalg.shifted import ShiftedSystems
from linsep.solvers.linalg.threads import blas_threads_for


@given(st.integers(0, 999), st.integers(1, 9), st.sampled_from([1, 3, 7, 30]), st.booleans())
def test_shifted_systems_match_a_solve_for_each_weight(seed, size, count, has_own):
    rng = np.random.default_rng(seed)
    own, other = (rows.T @ rows for rows in rng.normal(size=(2, 4, size)))
    weights, columns = 2.0 ** rng.integers(-7, 8, count), rng.normal(size=(size, count))
    A = own + 0.1 * np.eye(size) if has_own else np.eye(size)
    systems = ShiftedSystems(own, other, 0.1) if has_own else ShiftedSystems(None, other)
    expected = [np.linalg.solve(A + c * other, b) for c, b in zip(weights, columns.T, strict=True)]
    np.testing.assert_allclose(systems.solve(weights, columns).T, expected, atol=1e-8)


@given(st.integers(0, 999), st.integers(0, 6))
def test_a_row_span_keeps_lengths_and_values_at_any_rank(seed, rank):
    rng = np.random.default_rng(seed)
    rows = rng.normal(size=(6, rank)) @ rng.normal(size=(rank, 20))
    span = RowSpan(rows)
    weights = span.coordinates.T @ rng.normal(size=(6, 2))
    np.testing.assert_allclose(rows @ (span @ weights), span.coordinates @ weights, atol=1e-7)
    np.testing.assert_allclose(np.linalg.norm(span @ weights), np.linalg.norm(weights), atol=1e-7)


def test_small_matrices_get_one_thread_and_the_limit_is_put_back():
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    with threadpool_limits(2):
        allowed = threads()  # a solver's own BLAS may be built for one thread
        assert 2 in allowed
        with blas_threads_for(30):
            assert threads() == {1}
        with blas_threads_for(5000):
            assert threads() == allowed
