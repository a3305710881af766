"""What is stored, and drawn, of a model on two features."""

from types import SimpleNamespace

import numpy as np
import pytest

from linsep import LSTSVM, SVM
from linsep.data.dataset import Column
from linsep.data.prepare.preparer import Preparer
from linsep.evaluate.boundary import boundary_of
from linsep.evaluate.folds import Fold, Split
from linsep.report.sections.boundaries import answers_in

FLIPPED, MOVED = 3, 7


def stored_for(model):
    rng = np.random.default_rng(0)
    y = np.arange(40) % 2
    raw = (rng.normal(size=(40, 2)) + 3 * y[:, None]) * [10, 0.1] + [500, -2]
    preparer = Preparer([Column("u"), Column("v")]).fit(raw)
    X, noisy_y = preparer.transform(raw), y.copy()
    X[MOVED, 0] += 1
    noisy_y[FLIPPED] ^= 1
    fold = Fold(Split(X, noisy_y, X, y), preparer, np.arange(40))
    dataset = SimpleNamespace(X=raw, y=y)
    return boundary_of(model.fit(X, noisy_y), dataset, fold), dataset, preparer


def test_the_points_are_those_that_the_model_saw():
    model = SVM(kernel="linear")
    stored, dataset, _ = stored_for(model)
    points = np.array(stored["points"])
    expected = np.column_stack([dataset.X, dataset.y])
    expected[MOVED, 0] += dataset.X[:, 0].std()
    expected[FLIPPED, 2] = 1 - expected[FLIPPED, 2]
    np.testing.assert_allclose(points, expected)
    assert stored["noisy"] == [FLIPPED, MOVED]
    assert FLIPPED in stored["support"]
    assert len(stored["support"]) < 20


@pytest.mark.parametrize(("model", "planes"), [(SVM(), 1), (LSTSVM(kernel="linear"), 2)])
def test_the_regions_are_the_models_answers_at_every_pixel(model, planes):
    stored, _, preparer = stored_for(model)
    answers = answers_in(stored)
    centres = (np.linspace(*stored[side], 2 * len(answers) + 1)[1::2] for side in "xy")
    pixels = np.stack(np.meshgrid(*centres), axis=-1).reshape(-1, 2)
    assert (model.predict(preparer.transform(pixels)) != answers.ravel()).mean() < 1e-3
    assert len(stored["planes"]) == planes
