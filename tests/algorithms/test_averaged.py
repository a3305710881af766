"""AveragedLSSVM as a whole. Its solvers have their own oracles."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from scipy.special import expit, softmax
from scipy.stats import percentileofscore
from sklearn.datasets import make_blobs
from sklearn.metrics import log_loss, recall_score

from linsep import AveragedLSSVM
from linsep.algorithms.averaged import averaging
from linsep.algorithms.averaged.members import RIDGES, WIDTHS
from linsep.algorithms.averaged.rows import distinct_rows
from linsep.algorithms.averaged.views import Views


def logistic(rows, seed=0, bias=0.0):
    """Rows, labels, and the true chance of class 1."""
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((rows, 5))
    chances = expit(2 * X[:, 0] - X[:, 1] + bias)
    return X, (rng.random(rows) < chances).astype(int), chances


X_NEW, Y_NEW, CHANCES = logistic(3000, seed=99)


def rows_of(X, y, groups=None):
    return distinct_rows(X, y, np.ones(len(y)), groups)[0]


def test_the_average_is_that_of_all_members_by_eigendecomposition(monkeypatch):
    monkeypatch.setattr(averaging, "_LEAST_SHARE", 0)
    rows, new = rows_of(*logistic(40)[:2]), X_NEW[:20]
    views, priors = Views(rows, with_gradient=False), rows.targets.mean(axis=0)
    evidence, scores = [], []
    for view in views.views:
        points = view.points(views.scales[view.scale](np.vstack([rows.X, new])))
        distances = cdist(points, points[:40], "cityblock" if view.manhattan else "sqeuclidean")
        for width in WIDTHS:
            kernel = np.exp(-width * distances / distances[:40].mean())
            kernel -= kernel[:40].mean(axis=0)
            kernel -= kernel.mean(axis=1, keepdims=True)
            kernel /= kernel.diagonal().mean()
            values, vectors = np.linalg.eigh(kernel[:40])
            rotated = vectors.T @ (rows.targets - priors)
            for ridge in RIDGES:
                shifted = (values + ridge)[:, None]
                misfit = 39 * np.log((rotated**2 / shifted).sum())
                evidence.append(-(misfit + np.log(shifted).sum() - np.log(ridge)) / 2)
                scores.append(priors + kernel[40:] @ vectors @ (rotated / shifted))
    expected = np.tensordot(softmax(np.array(evidence) / 3), scores, 1)
    np.testing.assert_allclose(
        averaging._average(rows, np.arange(40)).model(new), expected, 0, 1e-7
    )


def test_a_new_value_gets_its_mid_rank_among_the_training_rows():
    column, new = np.array([1.0, 2, 2, 2, 5, 9]), np.array([0.0, 2, 3, 9, 50])
    X = np.column_stack([column, np.arange(6)])
    scale = Views(rows_of(X, np.arange(6) % 2), with_gradient=False).scales[1]
    seen, expected = (percentileofscore(column, values, "mean") for values in (column, new))
    found = scale(np.column_stack([new, new]))[:, 0]
    np.testing.assert_allclose(found, (expected - seen.mean()) / seen.std())


@pytest.mark.parametrize("rows", [300, 700, 1200])
def test_probabilities_are_close_to_the_true_ones(rows):
    found = AveragedLSSVM().fit(*logistic(rows)[:2]).predict_proba(X_NEW)[:, 1]
    assert np.abs(found - CHANCES).mean() < 0.06


def test_the_order_of_rows_and_the_units_of_columns_change_nothing():
    X, y, _ = logistic(80)
    units = np.array([1e-150, 1, 1e150, 3, 1e6])
    expected = AveragedLSSVM().fit(X, y).predict_proba(X_NEW)
    found = AveragedLSSVM().fit(X[::-1] * units, y[::-1]).predict_proba(X_NEW * units)
    np.testing.assert_allclose(found, expected, atol=1e-5)


def test_copies_count_once():
    X, y, _ = logistic(80)
    copies = np.repeat(np.arange(80), np.random.default_rng(0).integers(1, 6, 80))
    for weight in (None, "balanced"):
        plain, copied = (AveragedLSSVM(weight).fit(X[at], y[at]) for at in (slice(None), copies))
        np.testing.assert_allclose(copied.predict_proba(X_NEW), plain.predict_proba(X_NEW))


def test_rows_that_repeat_by_chance_all_count():
    X = np.random.default_rng(0).integers(0, 2, (200, 2))
    model = AveragedLSSVM().fit(X, X[:, 0] ^ X[:, 1])
    chances = model.predict_proba([[0, 0], [0, 1], [1, 0], [1, 1]])[:, 1]
    assert chances == pytest.approx([0, 1, 1, 0], abs=0.02)


def test_a_subjects_rows_do_not_fool_it():
    X, y, _ = logistic(120)
    rng = np.random.default_rng(1)
    subjects = np.repeat(np.arange(120), rng.integers(2, 5, 120))
    visits = X[subjects] + 0.03 * rng.standard_normal((len(subjects), 5))
    plain, fooled, grouped = (
        log_loss(Y_NEW, model.predict_proba(X_NEW))
        for model in (
            AveragedLSSVM().fit(X, y),
            AveragedLSSVM().fit(visits, y[subjects]),
            AveragedLSSVM().fit(visits, y[subjects], groups=[f"s{each}" for each in subjects]),
        )
    )
    assert grouped < plain + 0.02 < fooled - 0.1


def test_each_sample_holds_one_row_of_every_subject_and_together_all_rows():
    X, y, _ = logistic(30)
    subjects = np.repeat(np.arange(30), 3)
    rows = rows_of(X[subjects] + np.arange(90)[:, None] / 1e4, y[subjects], subjects)
    samples = rows.samples(1000)
    assert [sorted(rows.groups[sample]) for sample in samples] == [list(range(30))] * 3
    assert sorted(np.concatenate(samples)) == list(range(90))


def test_a_few_large_sites_keep_their_rows_worth():
    X, y, _ = logistic(300)
    assert rows_of(X, y, np.arange(300) % 3).weights.sum() > 280


def test_sample_weights_choose_between_conflicting_labels_and_only_ratios_matter():
    X, y, _ = logistic(300)
    y[150:] = 1 - y[150:]
    weights = np.repeat([1, 1e-3], 150)
    model = AveragedLSSVM().fit(X, y, weights)
    assert model.score(X_NEW, Y_NEW) > 0.77
    scaled = AveragedLSSVM().fit(X, y, 1e9 * weights)
    np.testing.assert_allclose(scaled.predict_proba(X_NEW), model.predict_proba(X_NEW), atol=1e-6)


def test_a_row_of_weight_zero_is_left_out():
    X, y, _ = logistic(60)
    weighted = AveragedLSSVM().fit(X, y, np.arange(60) < 40, groups=np.arange(60) // 2)
    plain = AveragedLSSVM().fit(X[:40], y[:40], groups=np.arange(40) // 2)
    np.testing.assert_allclose(weighted.predict_proba(X_NEW), plain.predict_proba(X_NEW))


def test_class_weights_multiply_the_odds_and_balanced_ones_find_a_rare_class():
    (X, y, _), (X_new, y_new, _) = logistic(250, bias=-4), logistic(3000, seed=1, bias=-4)
    plain, fivefold, balanced = (AveragedLSSVM(w).fit(X, y) for w in (None, {1: 5}, "balanced"))
    odds = fivefold.decision_function(X_new) - plain.decision_function(X_new)
    np.testing.assert_allclose(odds, np.log(5))
    assert recall_score(y_new, plain.predict(X_new)) < 0.5
    assert recall_score(y_new, balanced.predict(X_new), average=None).min() > 0.7


def test_columns_that_matter_only_together_are_found():
    X = np.random.default_rng(0).standard_normal((2600, 15))
    y = X[:, 0] * X[:, 1] > 0
    assert AveragedLSSVM().fit(X[:600], y[:600]).score(X[600:], y[600:]) > 0.94


def test_wide_noise_gives_no_confidence():
    X, y = np.random.default_rng(0).standard_normal((140, 1000)), np.arange(40) % 2
    model = AveragedLSSVM()
    left_out = model.fit_leave_one_out(X[:40], y)
    assert (left_out.argmax(axis=1) == y).mean() < 0.75
    assert model.predict_proba(X[40:]).max(axis=1).mean() < 0.62


def test_many_rows_are_fitted_on_a_fixed_number_of_centres(monkeypatch):
    monkeypatch.setattr(averaging, "MOST_ROWS_SOLVED_EXACTLY", 500)
    monkeypatch.setattr(averaging, "CENTRES", 150)
    X, y = make_blobs(2500, 6, centers=26, random_state=0)
    model = AveragedLSSVM()
    left_out = model.fit_leave_one_out(X[:1500], y[:1500], groups=np.arange(1500) // 3)
    assert model.diagnostics()["centres"] == 150
    assert model.score(X[1500:], y[1500:]) > 0.99
    assert (left_out.argmax(axis=1) == y[:1500]).mean() > 0.99


@pytest.mark.parametrize(
    ("X", "y", "groups"),
    [
        ([[0], [1]], [0, 1], None),
        (np.ones((30, 3)), np.arange(30) % 3, None),
        (np.ones((500, 3)), np.arange(500) % 3, None),
        (np.ones((2, 1)), [0, 1], [0, 1]),
        (np.eye(12), np.arange(12), None),
        (np.arange(40.0)[:, None], np.arange(40) == 7, None),
        (np.arange(40.0)[:, None], np.arange(40) > 19, np.zeros(40)),
        (np.arange(40.0)[:, None], np.arange(40) > 19, np.arange(40) > 19),
        (np.arange(40.0)[:, None], np.arange(40) > 19, pd.Series([None, "a", None, "b"] * 10)),
        (np.append(np.arange(449.0), 1e30)[:, None], np.arange(450) > 200, None),
    ],
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_degenerate_rows_give_probabilities(X, y, groups):
    model = AveragedLSSVM()
    left_out = model.fit_leave_one_out(X, y, groups)
    for found in (left_out, model.predict_proba(X), model.predict_proba(np.add(X, 1e250))):
        np.testing.assert_allclose(found.sum(axis=1), 1)


def test_groups_of_the_wrong_length_are_refused():
    with pytest.raises(ValueError, match="groups needs one value for each of 20 rows"):
        AveragedLSSVM().fit(*logistic(20)[:2], groups=[1, 2])
