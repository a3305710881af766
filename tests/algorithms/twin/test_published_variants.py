"""The published twins against a general solver, and the cases in which each becomes its parent."""

import cvxpy as cp
import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.base import clone
from sklearn.datasets import load_wine, make_moons
from sklearn.metrics import recall_score
from sklearn.preprocessing import scale

from linsep import (
    GBLSTSVM,
    GBTSVM,
    IFTSVM,
    IFWLSTSVM,
    KNNTSVM,
    LSTSVM,
    RELSTSVM,
    TBSVM,
    TPMSVM,
    TWSVM,
    BoundedTSVM,
    PinGTSVM,
)
from linsep.algorithms.parts.granular_balls import GranularBalls
from linsep.algorithms.parts.training_pair import TrainingPair
from linsep.solvers.twin import bounded_descent
from tests.algorithms.parts.weights_by_loops import densities, links_and_frontier, scores
from tests.algorithms.twin.samples import features_of, kernel_params, nearer, overlapping

METHODS = [TBSVM, RELSTSVM, PinGTSVM, TPMSVM, IFTSVM, IFWLSTSVM, KNNTSVM, GBTSVM, GBLSTSVM]
VARIANTS = [
    *(method() for method in METHODS),
    TPMSVM(tau=0.5),
    KNNTSVM(loss="square"),
    *(BoundedTSVM(loss=loss) for loss in bounded_descent.LOSSES),
]
X, y = overlapping(50)
NEW = np.random.default_rng(1).normal(size=(30, 4))
PENALTIES, RIDGE = (0.5, 3), 0.1
COMMON = {"C2": PENALTIES[0], "C": PENALTIES[1], "ridge": RIDGE}
each_kernel = pytest.mark.parametrize("sigma", [None, 1.5])
each_variant = pytest.mark.parametrize("variant", VARIANTS, ids=repr)


def half_square(u):
    return cp.square(u) / 2


def gram(rows, sigma):
    return rows @ rows.T if sigma is None else features_of(rows, rows, sigma)[:, :-1]


def solved(loss, sigma, decision, rows=X, labels=y, p=1, q=1, margin=1, ridges=(RIDGE, RIDGE)):
    """The decision values on NEW, with each plane from Clarabel."""
    features, planes = features_of(rows, rows, sigma), []
    p, q, margin = (each * np.ones(len(rows)) for each in (p, q, margin))
    for side, C in enumerate(PENALTIES):
        z, own = cp.Variable(features.shape[1]), labels == side
        closeness = p[own] @ cp.square(features[own] @ z) + ridges[side] * cp.sum_squares(z)
        push = q[~own] @ loss(margin[~own] + features[~own] @ z)
        cp.Problem(cp.Minimize(closeness / 2 + C * push)).solve(cp.CLARABEL)
        w = z.value[:-1]
        length = np.sqrt(w @ w if sigma is None else w @ gram(rows, sigma) @ w)
        planes.append(z.value / length if decision == "distance" else z.value)
    return nearer(features_of(NEW, rows, sigma) @ np.transpose(planes))


def values(model, sigma, rows=X, labels=y):
    model = clone(model).set_params(**kernel_params(sigma)).fit(rows, labels)
    assert model.converged_
    return model.decision_function(NEW)


def assert_close(found, expected):
    assert np.ptp(expected) > 0.05
    np.testing.assert_allclose(found, expected, atol=1e-3)


@each_kernel
def test_tbsvm_has_a_ridge_for_each_plane(sigma):
    expected = solved(cp.pos, sigma, "distance", ridges=(2, RIDGE))
    assert_close(values(TBSVM(ridge2=2, **COMMON), sigma), expected)


@each_kernel
def test_relstsvm_holds_the_other_class_at_its_planes_energy(sigma):
    model = RELSTSVM(energy=0.6, energy2=0.9, **COMMON)
    expected = solved(half_square, sigma, "value", margin=np.where(y == 0, 0.6, 0.9))
    assert_close(values(model, sigma), expected)


@each_kernel
def test_pingtsvm_solves_the_primal_with_its_upper_bound(sigma):
    rows = X + 1.5 * y[:, None]
    expected = solved(lambda u: cp.maximum(u, -0.3 * u), sigma, "distance", rows)
    assert_close(values(PinGTSVM(tau=0.3, **COMMON), sigma, rows), expected)


@each_kernel
def test_iftsvm_multiplies_the_hinge_by_scores_and_class_weights(sigma):
    s, weights = scores(gram(X, sigma), y), np.array([2, 0.5])[y]
    model = IFTSVM(class_weight={0: 2, 1: 0.5}, **COMMON)
    assert_close(values(model, sigma), solved(cp.pos, sigma, "distance", p=weights, q=s * weights))
    assert s[model.set_params(**kernel_params(sigma)).fit(X, y).support_].all()


@each_kernel
def test_ifwlstsvm_squares_both_weights(sigma):
    p, q = densities(X, y, 4, np.sqrt(4 * X.var() / 2)) ** 2, scores(gram(X, sigma), y) ** 2
    expected = solved(half_square, sigma, "distance", p=p, q=q)
    assert_close(values(IFWLSTSVM(n_neighbors=4, **COMMON), sigma), expected)


@each_kernel
@pytest.mark.parametrize(("name", "loss"), [("hinge", cp.pos), ("square", half_square)])
def test_knntsvm_weighs_by_links_and_pushes_only_neighbours(sigma, name, loss):
    p, q = links_and_frontier(X, y, 3)
    expected = solved(loss, sigma, "distance", p=p, q=q)
    assert_close(values(KNNTSVM(n_neighbors=3, loss=name, **COMMON), sigma), expected)


@each_kernel
@pytest.mark.parametrize(
    ("method", "loss", "decision"), [(GBTSVM, cp.pos, "distance"), (GBLSTSVM, half_square, "value")]
)
def test_ball_twins_push_each_centre_by_its_radius(sigma, method, loss, decision):
    balls = GranularBalls(0.9, 2)(TrainingPair(X, y == 1))
    expected = solved(loss, sigma, decision, balls.X, balls.positive, margin=balls.margins)
    assert_close(values(method(min_rows=2, **COMMON), sigma), expected)


@each_kernel
@pytest.mark.parametrize("tau", [0, 0.4])
def test_tpmsvm_is_the_bisector_of_its_two_primal_solutions(sigma, tau):
    nu, C, shift = 1.3, 3, 1.5 * y[:, None]
    spectrum, basis = np.linalg.eigh(gram(np.vstack([X + shift, NEW]), sigma))
    features, new = np.split(basis * np.sqrt(spectrum.clip(0)), [len(X)])
    expected, on_the_edge = 0, []
    for side, sign in enumerate([-1, 1]):
        w, b, own = cp.Variable(features.shape[1]), cp.Variable(), y == side
        f = sign * (features @ w + b)
        loss = nu * cp.mean(f[~own]) + C * cp.mean(cp.maximum(-f[own], tau * f[own]))
        problem = cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + loss))
        problem.solve(cp.CLARABEL, tol_gap_abs=1e-12, tol_gap_rel=1e-12)
        expected += (new @ w.value + b.value) / np.linalg.norm(w.value)
        on_the_edge += list(np.flatnonzero(own & ((f.value < 1e-6) | (tau > 0))))
    model = TPMSVM(C=C, nu=nu, tau=tau, **kernel_params(sigma)).fit(X + shift, y)
    assert_close(model.decision_function(NEW), expected)
    assert model.support_.tolist() == sorted(on_the_edge)


def test_tpmsvm_with_nu_at_c_points_from_mean_to_mean():
    difference = X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0)
    model = TPMSVM(C=2, nu=2, kernel="linear").fit(X, y)
    np.testing.assert_allclose(model.coef_[0], 2 * difference / np.linalg.norm(difference))
    assert model.score(X, y) > 0.6


def test_tpmsvm_gives_the_larger_class_where_no_plane_has_a_direction():
    rows = np.random.default_rng(0).normal(size=(200, 2))
    model = TPMSVM(nu=0.1, kernel="linear").fit(rows, np.arange(200) % 3 > 0)
    assert not model.coef_.any()
    assert model.predict(rows).all()


def test_tpmsvms_grid_keeps_nu_below_c():
    grid = TPMSVM(C=0.1).default_grid()
    assert (list(grid), max(grid["nu"])) == (["sigma", "nu"], pytest.approx(0.09))


BOUNDED = {
    "wave": lambda u, a, lam: u**2 * np.exp(a * u) / (1 + lam * u**2 * np.exp(a * u)),
    "guardian": lambda u, a, lam: 1 - 1 / (1 + u * (np.exp(a * u) - 1)),
    "roboss": lambda u, a, lam: lam * (1 - (a * u + 1) * np.exp(-a * u)) * (u > 0),
}


@each_kernel
@pytest.mark.parametrize("loss", BOUNDED)
@pytest.mark.parametrize("seed", range(3))
def test_a_general_solver_cannot_improve_on_a_bounded_twins_planes(sigma, loss, seed):
    C, a, lam = 2 ** np.random.default_rng(seed).uniform([-3, -2, -1], [5, 2, 1])
    rows, labels = overlapping(30, seed=seed)
    model = BoundedTSVM(C, loss=loss, a=a, lam=lam, **kernel_params(sigma)).fit(rows, labels)
    assert model.converged_
    assert 0 < model.gradient_norm_ < 1e-4
    features = np.roll(features_of(rows, rows, sigma), 1, axis=1)

    def objective(z, own):
        f = features @ z
        push = BOUNDED[loss](1 + f[~own], a, lam).sum()
        return (f[own] @ f[own] + model.ridge * z @ z) / 2 + C * push

    for side, z in enumerate((model.models_[0].planes * [-1, 1]).T):
        own = labels == side
        polished = minimize(objective, z, args=(own,), options={"maxiter": 30})
        assert polished.fun == pytest.approx(objective(z, own), rel=1e-7)
        assert objective(z, own) < objective(0 * z, own)


@each_kernel
def test_roboss_tends_to_the_squared_hinge(sigma):
    model = BoundedTSVM(loss="roboss", a=1e-5, lam=2e10, **COMMON)
    assert_close(values(model, sigma), solved(lambda u: cp.square(cp.pos(u)), sigma, "value"))


def test_a_bounded_loss_ignores_a_far_row_with_a_wrong_label():
    rng = np.random.default_rng(0)
    labels = np.arange(200) % 2
    rows = rng.normal(size=(200, 4)) + 2 * labels[:, None]
    spoiled = np.vstack([rows, np.full(4, 12)]), np.append(labels, 0)
    moves = []
    for model in (LSTSVM(kernel="linear"), BoundedTSVM(kernel="linear", loss="guardian")):
        clean = model.fit(rows, labels).coef_[1]
        moves.append(np.linalg.norm(model.fit(*spoiled).coef_[1] - clean))
    assert moves[1] < moves[0] / 20


def test_a_refit_forgets_the_last_gradient_norm():
    model = BoundedTSVM().fit(X, y).set_params(a=0, lam=0)
    assert model.fit(X, y).gradient_norm_ == clone(model).fit(X, y).gradient_norm_


@each_kernel
@pytest.mark.parametrize(
    ("variant", "parent"),
    [
        (TBSVM(), TWSVM(decision="distance")),
        (PinGTSVM(tau=0), TBSVM()),
        (RELSTSVM(), LSTSVM()),
        (RELSTSVM(energy=0.5, decision="distance"), LSTSVM(decision="distance")),
        (BoundedTSVM(a=0, lam=0), LSTSVM(C=2)),
        (BoundedTSVM(C=1e6, loss="guardian", a=1e-6), LSTSVM(C=2)),
        (
            KNNTSVM(n_neighbors=49, ridge=1),
            TBSVM(C=1 / 16, ridge=1 / 16, C2=1 / 32, ridge2=1 / 32),
        ),
    ],
    ids=repr,
)
def test_a_variant_reduces_to_its_parent(variant, parent, sigma):
    assert np.bincount(y).tolist() == [33, 17]
    assert_close(values(variant, sigma), values(parent, sigma))


@each_kernel
@pytest.mark.parametrize(("variant", "parent"), [(GBTSVM, TBSVM), (GBLSTSVM, LSTSVM)])
def test_one_row_to_a_ball_gives_the_parent(variant, parent, sigma):
    rows, labels = np.outer(np.arange(12) ** 1.3 / 9, np.ones(4)), np.arange(12) % 2
    found = values(variant(purity=1), sigma, rows, labels)
    assert_close(found, values(parent(), sigma, rows, labels))


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (TPMSVM(C=0.25), "nu=0.5 above C=0.25"),
        (BoundedTSVM(loss="guardian", a=0), "Raise a"),
        (BoundedTSVM(loss="roboss", lam=0), "Raise lam"),
    ],
)
def test_a_problem_with_no_answer_is_refused(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, y)


@each_variant
def test_works_untuned(variant):
    wine, moons = load_wine(return_X_y=True), make_moons(200, noise=0.1, random_state=0)
    for kernel, (rows, labels) in [("linear", wine), ("rbf", wine), ("rbf", moons)]:
        rows, model = scale(rows), clone(variant).set_params(kernel=kernel)
        assert model.fit(rows[::2], labels[::2]).score(rows[1::2], labels[1::2]) > 0.85


@each_variant
@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly", "random"])
def test_row_order_class_names_and_repeats_for_weights_change_nothing(variant, kernel):
    rng = np.random.default_rng(len(kernel))
    rows, labels = overlapping(41, seed=len(kernel))
    weights, model = rng.integers(0, 4, 41), clone(variant).set_params(kernel=kernel)
    expected = model.fit(rows, labels, weights).decision_function(NEW)
    repeated = rng.permutation(np.repeat(np.arange(41), weights))
    found = model.fit(rows[repeated], 1 - labels[repeated]).decision_function(NEW)
    np.testing.assert_allclose(-found, expected, atol=1e-4)


@pytest.mark.parametrize("method", [m for m in METHODS if m is not TPMSVM] + [BoundedTSVM])
def test_balanced_weights_find_more_of_a_rare_class(method):
    labels = (np.arange(300) < 40).astype(int)
    rows = np.random.default_rng(0).normal(size=(300, 2)) + labels[:, None]
    plain, balanced = (
        recall_score(labels, method(class_weight=weight).fit(rows, labels).predict(rows))
        for weight in (None, "balanced")
    )
    assert balanced > plain
