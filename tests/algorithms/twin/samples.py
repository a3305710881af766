from pathlib import Path

import numpy as np
from sklearn.base import clone

from experiments.general_solver import rbf
from linsep.data.loading import load
from linsep.data.spec import DataSpec


def overlapping(rows=80, features=4, classes=2, seed=0):
    """Classes of unequal size that no plane separates."""
    rng = np.random.default_rng(seed)
    y = np.arange(rows) % (classes + 1) % classes
    return rng.normal(size=(rows, features)) + 0.7 * rng.normal(size=(classes, features))[y], y


def standardised(name, rows=None):
    dataset = load(DataSpec.from_text(name), Path())
    X, y = dataset.X[:rows], dataset.y[:rows]
    return (X - X.mean(axis=0)) / X.std(axis=0), y


def features_of(X, centres, sigma):
    """[K 1], or [X 1] if sigma is None."""
    return np.column_stack([X if sigma is None else rbf(X, centres, sigma), np.ones(len(X))])


def kernel_params(sigma):
    return {"kernel": "linear"} if sigma is None else {"kernel": "rbf", "sigma": sigma}


def stacked_planes(features, y, C, C2, ridge, weights=(1.0, 1.0)):
    """LSTSVM by a stacked least-squares solve: rows (w, b), and both objectives' sum."""
    planes, objective = [], 0.0
    for side, penalty, target in [(0, C2, 1.0), (1, C, -1.0)]:
        roots = np.sqrt(np.where(y == side, 1.0, penalty) * np.array(weights)[y])
        A = np.vstack([roots[:, None] * features, np.sqrt(ridge) * np.eye(features.shape[1])])
        b = np.append(roots * target * (y != side), np.zeros(features.shape[1]))
        planes.append(np.linalg.lstsq(A, b)[0])
        objective += np.sum((A @ planes[-1] - b) ** 2) / 2
    return np.array(planes), objective


def assert_grid_matches_fit(member, settings, X, y, new):
    before = vars(member).copy()
    for setting, shared in zip(settings, member.predict_grid(settings, X, y, new), strict=True):
        model = clone(member).set_params(**setting).fit(X, y)
        if isinstance(shared, Exception):
            raise shared
        np.testing.assert_allclose(shared.scores, model.decision_function(new), 1e-4, 1e-4)
        np.testing.assert_array_equal(shared.labels, model.predict(new))
        assert shared.converged == model.converged_
    assert vars(member) == before


def nearer(values):
    return np.abs(values[:, 0]) - np.abs(values[:, 1])
