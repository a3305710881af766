import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as reference

from linsep.algorithms.contract import Predictions
from linsep.common.metrics import METRICS, confusion_of
from linsep.evaluate.scoring import scored


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.integers(0, 10**6), st.integers(2, 4))
def test_metrics_equal_scikit_learns(seed, classes):
    rng = np.random.default_rng(seed)
    truth = np.append(np.arange(classes), rng.integers(classes, size=20))
    said = rng.integers(rng.integers(1, classes + 1), size=len(truth))
    scores = rng.integers(5, size=(len(truth), classes)).astype(float)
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
    }
    given_scores = scores[:, 1] if classes == 2 else scores
    confusions = confusion_of(truth, np.array([truth, said]), classes)
    assert expected.keys() == METRICS.keys()
    for metric, value in expected.items():
        assert METRICS[metric](confusions[1], truth, given_scores) == pytest.approx(value)
        if of_confusion := METRICS[metric].of_confusion:
            assert of_confusion(confusions) == pytest.approx([1, value])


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
