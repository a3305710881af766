"""Samples of the catalogue's sets, for the studies of AveragedLSSVM."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from linsep.data.loading import load
from linsep.data.prepare.noise import Noise, disturb
from linsep.data.prepare.preparer import Preparer
from linsep.data.spec import DataSpec

MOST_TEST_ROWS = 2000


class Sample(NamedTuple):
    X: np.ndarray
    y: np.ndarray
    is_flipped: np.ndarray
    X_test: np.ndarray
    y_test: np.ndarray


def sample_of(name: str, rows: int, flipped: float, seed: int) -> Sample:
    """Up to so many prepared rows with a share of their labels flipped, and others to test on."""
    dataset = load(DataSpec.from_text(name), Path())
    order = np.random.default_rng([seed, rows]).permutation(len(dataset.y))
    train, test = order[:rows], order[rows : rows + MOST_TEST_ROWS]
    preparer = Preparer(dataset.columns).fit(dataset.X[train])
    X, y = preparer.transform(dataset.X[train]), dataset.y[train]
    if flipped:
        X, y = disturb(
            Noise("label", flipped),
            X,
            y,
            numeric=preparer.numeric_,
            spread=X.std(axis=0),
            n_classes=len(dataset.classes),
            seed=seed,
        )
    X_test = preparer.transform(dataset.X[test])
    return Sample(X, y, y != dataset.y[train], X_test, dataset.y[test])
