import numpy as np
import pytest
from scipy.special import softmax
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import make_classification
from sklearn.frozen import FrozenEstimator
from sklearn.svm import LinearSVC

from linsep.algorithms.calibration import Calibration, scores_to_calibrate
from linsep.algorithms.contract import Predictions


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_two_classes_get_platts_sigmoid_whatever_the_scale(unit):
    X, y = make_classification(300, weights=[0.8], flip_y=0.1, random_state=0)
    model = LinearSVC().fit(X[:100], y[:100])
    oracle = CalibratedClassifierCV(FrozenEstimator(model)).fit(X[100:], y[100:])
    scores = unit * model.decision_function(X)
    probabilities = Calibration.of(scores[100:], y[100:], 2).probabilities(scores)
    assert probabilities == pytest.approx(oracle.predict_proba(X), abs=1e-3)


def test_more_classes_get_back_the_probabilities_that_drew_their_labels():
    rng = np.random.default_rng(0)
    scores = rng.normal(size=(20_000, 4))
    true = softmax(2 * scores + [1, 0, 0, -2], axis=1)
    y = (rng.random((len(true), 1)) > true.cumsum(1)).sum(1)
    shifted = 50 * scores + [0, 30, 0, 0]
    assert Calibration.of(shifted, y, 4).probabilities(shifted) == pytest.approx(true, abs=0.04)


@pytest.mark.parametrize("scores", [np.ones(100), -np.arange(100.0)])
def test_scores_that_say_nothing_or_the_opposite_give_the_class_shares(scores):
    y = (np.arange(100) >= 80).astype(int)
    positive = Calibration.of(scores, y, 2).probabilities(scores)[:, 1]
    assert positive == pytest.approx(0.2, abs=0.005)


def test_bare_labels_get_the_share_of_right_answers_and_never_certainty():
    said = np.repeat([0, 1], 500)
    for wrong in (0, 100):
        y = np.where(np.arange(1000) % 500 < wrong, 1 - said, said)
        scores = scores_to_calibrate(Predictions(said, None, True), 2)
        sure = Calibration.of(scores, y, 2).probabilities(scores).max(axis=1)
        assert sure == pytest.approx(1 - wrong / 500, abs=0.005)
        assert sure.max() < 0.999


def test_a_class_that_training_lacked_is_unlikely_but_possible():
    y = np.arange(30) % 3
    scores = np.eye(3)[y]
    scores[:10, 2] = -np.inf
    probabilities = Calibration.of(scores, y, 3).probabilities(scores)
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert 0 < probabilities[0, 2] < probabilities[0, 0]
