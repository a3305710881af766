"""Kernel ridge fits, their evidence and their leave-one-out scores, against plain oracles."""

import numpy as np
import pytest
from scipy.linalg import null_space
from scipy.optimize import minimize_scalar
from scipy.spatial.distance import cdist
from scipy.special import softmax
from scipy.stats import multivariate_normal

from linsep.solvers.averaged import reduced
from linsep.solvers.averaged.combining import softmax_calibration, stacking_weights
from linsep.solvers.averaged.exact import ExactRidge, evidence_by_ridge, log_evidence

GROUPS = [np.array([0, 7, 9]), np.arange(20, 32), np.array([3, 4])]


def problem(rows=40, classes=3):
    rng = np.random.default_rng(rows)
    X = rng.standard_normal((rows, 4))
    y = (X[:, :classes] + rng.standard_normal((rows, classes))).argmax(axis=1)
    return cdist(X, X, "sqeuclidean") / 8, np.eye(classes)[y], rng.uniform(0.3, 3, rows)


def refit(kernel, ridge, targets, weights, kept, centres=None):
    """Scores of all rows, by least squares on the kept rows with the penalty as further rows."""
    centres = kept if centres is None else centres
    values, vectors = np.linalg.eigh(kernel[np.ix_(centres, centres)])
    root = np.sqrt(ridge * np.maximum(values, 0))[:, None] * vectors.T
    features, roots = np.insert(kernel[:, centres], 0, 1, axis=1), np.sqrt(weights[kept])[:, None]
    left = np.vstack([roots * features[kept], np.insert(root, 0, 0, axis=1)])
    right = np.vstack([roots * targets[kept], np.zeros((len(centres), targets.shape[1]))])
    return features @ np.linalg.lstsq(left, right)[0]


def left_out_by_refitting(kernel, ridge, targets, weights, centres=None):
    rows, scores = np.arange(len(targets)), np.empty_like(targets)
    for group in [*rows[:, None], *GROUPS]:
        kept = np.setdiff1d(rows, group)
        scores[group] = refit(kernel, ridge, targets, weights, kept, centres)[group]
    return scores


@pytest.mark.parametrize(("width", "ridge"), [(1 / 16, 1 / 64), (2, 1), (8, 256)])
def test_an_exact_fit_and_its_left_out_scores_are_those_of_refitting(width, ridge):
    distances, targets, weights = problem()
    kernel = np.exp(-width * distances)
    oracle = kernel, ridge * (1 - kernel.mean()), targets, weights
    found = ExactRidge(distances, width, ridge, targets, weights).solve(GROUPS)
    scores = kernel @ found.coefficients + found.intercept
    np.testing.assert_allclose(scores, refit(*oracle, np.arange(40)), atol=1e-7)
    np.testing.assert_allclose(found.left_out, left_out_by_refitting(*oracle), atol=1e-7)


@pytest.mark.parametrize("block_rows", [8, 2048])
def test_a_reduced_fit_and_its_left_out_scores_are_those_of_refitting(block_rows, monkeypatch):
    monkeypatch.setattr(reduced, "_BLOCK_ROWS", block_rows)
    distances, targets, weights = problem()
    kernel, centres, rows = np.exp(-2 * distances), np.arange(0, 40, 4), np.arange(40)
    oracle = kernel, 0.5 * (1 - kernel[::4, ::4].mean()), targets, weights
    fit = reduced.ReducedRidge(lambda at: distances[at, ::4], centres, 2, 0.5, targets, weights)
    found = fit.solve(GROUPS, rows[:35])
    scores = kernel[:, centres] @ found.coefficients + found.intercept
    np.testing.assert_allclose(scores, refit(*oracle, rows, centres), atol=1e-6)
    expected = left_out_by_refitting(*oracle, centres)
    np.testing.assert_allclose(found.left_out, expected[:35], atol=1e-6)


def gaussian_log_density(blocks, width, ridge):
    """At the best common scale, on each block's subspace orthogonal to 1."""
    parts = []
    for distances, targets, weights in blocks:
        kernel, basis = np.exp(-width * distances), null_space(np.ones((1, len(targets))))
        covariance = kernel / (1 - kernel.mean()) + np.diag(ridge / weights)
        parts.append((basis.T @ targets[:, 0], basis.T @ covariance @ basis))

    def minus_log_density(log_scale):
        scale = np.exp(log_scale)
        return -sum(multivariate_normal.logpdf(y, cov=scale * cov) for y, cov in parts)

    return -minimize_scalar(minus_log_density, bounds=(-12, 6)).fun


@pytest.mark.parametrize("sizes", [(30,), (20, 25)])
def test_differences_of_evidence_are_those_of_a_gaussians_log_density(sizes):
    blocks, ridges = [problem(rows, classes=2) for rows in sizes], np.array([1 / 64, 1, 16])
    by_form, by_factor, expected = [], [], []
    for width in (1 / 16, 2, 8):
        by_form += [*log_evidence([evidence_by_ridge(d, width, ridges, *b) for d, *b in blocks])]
        for ridge in ridges:
            terms = [ExactRidge(d, width, ridge, *b).evidence() for d, *b in blocks]
            by_factor.append(log_evidence(terms))
            expected.append(gaussian_log_density(blocks, width, ridge))
    np.testing.assert_allclose(np.diff(by_form), np.diff(expected), atol=1e-6)
    np.testing.assert_allclose(np.diff(by_factor), np.diff(expected), atol=1e-6)


@pytest.mark.parametrize(
    ("width", "ridge"), [(1 / 16, 4**-5), (1 / 16, 1 / 64), (2, 4**-5), (128, 1)]
)
def test_single_precision_is_used_only_where_it_is_accurate(width, ridge):
    distances, targets, weights = problem(450)
    kernel = np.exp(-width * distances)
    found = ExactRidge(distances, width, ridge, targets, weights).solve([])
    expected = refit(kernel, ridge * (1 - kernel.mean()), targets, weights, np.arange(450))
    np.testing.assert_allclose(kernel @ found.coefficients + found.intercept, expected, atol=0.01)


def test_calibration_recovers_the_slope_and_biases_that_drew_the_labels():
    rng, biases = np.random.default_rng(0), np.array([1.0, -0.25, -0.75])
    scores = rng.uniform(size=(20_000, 3))
    targets = rng.multinomial(1, softmax(6 * scores + biases, axis=1))
    slope, found = softmax_calibration(scores, targets, np.ones(len(scores)))
    assert slope == pytest.approx(6, rel=0.03)
    assert found == pytest.approx(biases, abs=0.05)


def test_stacking_weighs_independent_errors_by_their_precision():
    rng = np.random.default_rng(0)
    targets = rng.uniform(size=(20_000, 2))
    scores = targets + np.array([1, 2])[:, None, None] * rng.standard_normal((2, 20_000, 2))
    assert stacking_weights(scores, targets, np.ones(20_000)) == pytest.approx([0.8, 0.2], abs=0.01)


@pytest.mark.parametrize(("width", "ridge"), [(1 / 16, 1 / 16), (2, 1 / 256)])
def test_a_large_group_is_left_out_accurately_in_single_precision(width, ridge):
    distances, targets, weights = problem(450)
    kernel = np.exp(-width * distances)
    fit = ExactRidge(distances, width, ridge, targets, weights)
    assert fit._lower.dtype == np.float32
    expected = refit(kernel, ridge * (1 - kernel.mean()), targets, weights, np.arange(200, 450))
    np.testing.assert_allclose(
        fit.solve([np.arange(200)]).left_out[:200], expected[:200], atol=0.01
    )
