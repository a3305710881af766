import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as reference

from linsep.algorithms.contract import Predictions
from linsep.common.metrics import METRICS, confusion_of, has_collapsed, tally_in, tally_of
from linsep.evaluate.scoring import scored


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.integers(0, 10**6), st.integers(2, 4))
def test_metrics_equal_scikit_learns(seed, classes):
    rng = np.random.default_rng(seed)
    truth = np.append(np.arange(classes), rng.integers(classes, size=20))
    said = rng.integers(rng.integers(1, classes + 1), size=len(truth))
    scores = rng.integers(5, size=(len(truth), classes)).astype(float)
    probabilities = (scores + np.eye(classes)[said]) / (scores.sum(1, keepdims=True) + 1)
    how = {"average": "binary" if classes == 2 else "macro", "zero_division": 0}
    areas = [reference.roc_auc_score(truth == k, scores[:, k]) for k in range(classes)]
    precisions = [
        reference.average_precision_score(truth == k, scores[:, k]) for k in range(classes)
    ]
    rejected = [reference.recall_score(truth != k, said != k) for k in range(classes)]
    expected = {
        "average_precision": precisions[1] if classes == 2 else np.mean(precisions),
        "specificity": rejected[1] if classes == 2 else np.mean(rejected),
        "accuracy": reference.accuracy_score(truth, said),
        "f1": reference.f1_score(truth, said, **how),
        "precision": reference.precision_score(truth, said, **how),
        "recall": reference.recall_score(truth, said, **how),
        "balanced_accuracy": reference.balanced_accuracy_score(truth, said),
        "mcc": reference.matthews_corrcoef(truth, said),
        "gmean": reference.recall_score(truth, said, average=None).prod() ** (1 / classes),
        "auc": areas[1] if classes == 2 else np.mean(areas),
        "log_loss": reference.log_loss(truth, probabilities),
        "brier": reference.brier_score_loss(truth, probabilities),
    }
    given_scores = scores[:, 1] if classes == 2 else scores
    confusion = confusion_of(truth, said, classes)
    assert np.array_equal(confusion, reference.confusion_matrix(truth, said))
    tally = tally_of(truth, said, classes)
    assert np.array_equal(tally, tally_in({"confusion": confusion.tolist()}))
    assert expected.keys() == METRICS.keys()
    for metric, value in expected.items():
        assert METRICS[metric](tally, truth, given_scores, probabilities) == pytest.approx(value)
        if of_tally := METRICS[metric].of_tally:
            stack = tally_of(truth, np.array([truth, said]), classes)
            assert of_tally(stack) == pytest.approx([1, value])


@pytest.mark.parametrize("classes", [2, 3, 60])
@pytest.mark.parametrize("name", METRICS)
def test_no_constant_answer_beats_the_one_reported(name, classes):
    metric, counts = METRICS[name], np.random.default_rng(classes).integers(1, 9, classes)
    truth = np.repeat(np.arange(classes), counts)
    ties = np.zeros(len(truth) if classes == 2 else (len(truth), classes))
    shares = np.tile(counts / len(truth), (len(truth), 1))
    scores = [
        metric(tally_of(truth, np.full(len(truth), answer), classes), truth, ties, shares)
        for answer in range(classes)
    ]
    assert metric.of_constant_answer(counts) == pytest.approx(max(scores))


@pytest.mark.parametrize(
    ("confusion", "metric", "expected"),
    [
        ([[5, 0], [5, 0]], "accuracy", True),
        ([[0, 90], [0, 10]], "accuracy", True),
        ([[90, 0], [10, 0]], "accuracy", False),  # the dominant class
        ([[90, 0], [10, 0]], "f1", True),
        ([[2, 0], [2, 0]], "accuracy", False),  # too few rows to tell
        ([[0, 30], [0, 0]], "accuracy", False),  # one subject, misjudged
        ([[3, 7], [8, 2]], "accuracy", True),  # 25%
        ([[1, 29], [1, 9]], "accuracy", True),
        ([[4, 6], [6, 4]], "accuracy", False),  # guessing
        ([[450, 550], [550, 450]], "accuracy", False),  # below chance, but not far
        ([[3, 4, 3], [4, 3, 3], [4, 4, 2]], "accuracy", False),  # 27% on three classes
    ],
)
def test_a_collapse_is_one_answer_or_a_score_far_below_chance(confusion, metric, expected):
    assert has_collapsed(tally_in({"confusion": confusion}), metric) is expected


def test_trivial_score_is_the_best_constant_answer():
    counts = np.array([142_050, 22_810])
    assert METRICS["accuracy"].of_constant_answer(counts) == pytest.approx(142_050 / 164_860)
    assert METRICS["f1"].of_constant_answer(counts) == pytest.approx(
        2 * 22_810 / (164_860 + 22_810)
    )
    assert METRICS["auc"].of_constant_answer(counts) == 0.5
    assert METRICS["average_precision"].of_constant_answer(counts) == pytest.approx(
        22_810 / 164_860
    )


def test_stored_roc_curve_encloses_the_auc():
    rng = np.random.default_rng(0)
    truth = rng.integers(2, size=2000)
    scores = (truth + rng.normal(size=2000)).round(1)
    record = scored(truth, Predictions((scores > 0.5).astype(int), scores, True), 2)
    area = np.trapezoid(record.details["roc"], dx=1 / 50)
    assert area == pytest.approx(reference.roc_auc_score(truth, scores), abs=0.005)
