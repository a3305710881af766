import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import brentq, minimize
from scipy.spatial.distance import cdist

from linsep import LSTSVM, ULSTSVM
from linsep.algorithms.parts import uncertainty
from linsep.algorithms.parts.features import FeatureRows
from linsep.algorithms.parts.uncertainty import neighbour_radii
from linsep.solvers.twin.row_moves import row_moves
from tests.algorithms.twin.samples import (
    features_of,
    kernel_params,
    nearer,
    overlapping,
    stacked_planes,
)

READINGS = [(None, "kernel"), (1.5, "kernel"), (30, "kernel"), (1.5, "input")]


def naive_radii(rows, y):
    distances = np.where(y[:, None] == y, cdist(rows, rows), np.inf)
    return np.sort(distances, axis=1)[:, 1 : round(0.1 * len(y)) + 1].mean(axis=1)


def naive_move(M, r, radius, step):
    if step == "full":
        return -radius * M.T @ r / np.linalg.norm(M.T @ r)

    def move(damping):
        return -M.T @ np.linalg.solve(M @ M.T + damping * np.eye(2), r)

    if np.linalg.norm(move(0)) <= radius:
        return move(0)
    return move(brentq(lambda d: np.linalg.norm(move(d)) - radius, 0, 1e9, xtol=1e-16))


def naive_ulstsvm(X, y, sigma, perturb, C, C2, weights, step, rounds):
    """Moves each row by the formula, and solves afresh. Returns scores on X and the objectives."""
    start = X if perturb == "input" else features_of(X, X, sigma)[:, :-1]
    radii, moved, objectives = naive_radii(start, y), start, []
    for _ in range(rounds + 1):

        def embed(rows, centres=moved):
            return features_of(rows, centres, sigma if perturb == "input" else None)

        planes, objective = stacked_planes(embed(moved), y, C, C2, 2**-7, weights)
        objectives.append(objective)
        values, moved = embed(start) @ planes.T, start.copy()
        for i, row in enumerate(start):
            slopes = planes[:, :-1]
            if perturb == "input":
                nudges = 1e-4 * np.eye(len(row))
                slopes = planes @ (embed(row + nudges) - embed(row - nudges)).T / 2e-4
            scale, target = ([C2**0.5, 1], [1, 0]) if y[i] else ([1, C**0.5], [0, -1])
            M, r = np.diag(scale) @ slopes, scale * (values[i] - target)
            moved[i] += naive_move(M, r, radii[i], step)
    return nearer(values), objectives


@pytest.mark.parametrize(("sigma", "perturb"), READINGS)
@pytest.mark.parametrize("step", ["best", "full"])
def test_rounds_match_a_naive_implementation(sigma, perturb, step):
    X, y = overlapping(60)
    scores, objectives = naive_ulstsvm(X, y, sigma, perturb, 4, 0.6, (1.0, 2.0), step, rounds=3)
    model = ULSTSVM(
        C=4, C2=0.6, perturb=perturb, tol=0, max_rounds=3, class_weight={0: 1, 1: 2}
    ).set_params(step=step, **kernel_params(sigma))
    model.fit(X, y)
    np.testing.assert_allclose(model.diagnostics()["objective_by_round"], objectives, rtol=1e-4)
    np.testing.assert_allclose(model.decision_function(X), scores, atol=1e-4)
    assert not model.converged_


@pytest.mark.parametrize(("sigma", "perturb"), READINGS)
def test_rows_that_cannot_move_give_lstsvm(sigma, perturb):
    X, y = overlapping()
    params = {"C": 3, **kernel_params(sigma)}
    np.testing.assert_allclose(
        ULSTSVM(delta_scale=0, perturb=perturb, **params).fit(X, y).decision_function(X),
        LSTSVM(**params).fit(X, y).decision_function(X),
        atol=1e-8,
    )


@given(st.integers(0, 999), st.sampled_from([None, 0.3, 2, 50]), st.integers(-7, 7))
def test_the_objective_never_rises_and_stops_at_the_first_small_change(seed, sigma, power):
    model = ULSTSVM(C=2.0**power, **kernel_params(sigma)).fit(*overlapping(50, seed=seed))
    objectives = np.array(model.diagnostics()["objective_by_round"])
    falls = 1 - objectives[1:] / objectives[:-1]
    assert falls.min() > -1e-7
    assert (falls[:-1] >= 0.1).all()
    assert (falls[-1] < 0.1) == model.converged_


@given(
    st.integers(0, 999),
    st.sampled_from(["general", "parallel", "one zero", "both zero"]),
    st.sampled_from([0.0, 0.1, 1.0, 10.0]),
)
def test_a_rows_move_matches_a_general_optimiser(seed, planes, radius):
    rng = np.random.default_rng(seed)
    M, r = rng.normal(size=(2, 3)), rng.normal(size=2)
    M = {"general": M, "parallel": M[[0, 0]] * [[1], [-2]], "one zero": M * [[0], [1]]}.get(
        planes, 0 * M
    )
    move = row_moves(M[None, None], r[None, :, None], np.array([radius]), False).ravel()

    def loss(delta):
        return np.sum((r + M @ delta) ** 2)

    ball = {"type": "ineq", "fun": lambda unit: 1 - unit @ unit}
    best = minimize(lambda unit: loss(radius * unit), np.zeros(3), constraints=ball, tol=1e-12)
    assert np.linalg.norm(move) <= radius * (1 + 1e-9)
    assert loss(move) == pytest.approx(best.fun, abs=1e-5)


def test_radii_from_a_sample_are_close_to_the_exact_ones():
    X, _ = overlapping(4500, features=7)
    rows = FeatureRows(X, np.arange(len(X)), 7)
    exact = neighbour_radii(rows, 450, sample_size=len(X))
    np.testing.assert_allclose(exact[:50], np.sort(cdist(X[:50], X))[:, 1:451].mean(axis=1))
    errors = np.abs(neighbour_radii(rows, 450) / exact - 1)
    assert 0 < errors.mean() < 0.01
    assert errors.max() < 0.1


def test_radii_of_a_very_large_class_come_from_a_smaller_sample_and_stay_close(monkeypatch):
    rows = FeatureRows(overlapping(1500, features=20)[0], np.arange(1500), 20)
    exact = neighbour_radii(rows, 300)
    monkeypatch.setattr(uncertainty, "MANY_ROWS", 1000)
    errors = np.abs(neighbour_radii(rows, 300) / exact - 1)
    assert 0 < errors.mean() < 0.02
    assert errors.max() < 0.1


def test_neighbours_are_capped_by_the_size_of_the_class():
    rows = FeatureRows(np.array([[0.0], [1.0], [3.0]]), np.arange(3), 1)
    np.testing.assert_allclose(neighbour_radii(rows, 10), [2, 1.5, 2.5])
