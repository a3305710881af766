"""Scores from 0 to 1 (MCC: from −1), computed from a confusion matrix with true classes in rows.

With two classes, class 1 is the positive one. With more, scores are macro-averaged.
"""

from collections.abc import Callable

import numpy as np

METRIC_TITLES = {
    "accuracy": "accuracy",
    "f1": "F1",
    "balanced_accuracy": "balanced accuracy",
    "precision": "precision",
    "recall": "recall",
    "gmean": "G-mean",
    "mcc": "MCC",
    "auc": "AUC",
}


def confusion_of(truth: np.ndarray, predicted: np.ndarray, n_classes: int) -> np.ndarray:
    counts = np.bincount(truth * n_classes + predicted, minlength=n_classes**2)
    return counts.reshape(n_classes, n_classes)


def _class_average(confusion: np.ndarray, totals: np.ndarray) -> float:
    shares = np.divide(confusion.diagonal(), totals, out=np.zeros(len(totals)), where=totals > 0)
    if len(confusion) == 2:
        return float(shares[1])
    return float(shares[confusion.sum(0) + confusion.sum(1) > 0].mean())


def _recalls(confusion: np.ndarray) -> np.ndarray:
    totals = confusion.sum(1)
    return confusion.diagonal()[totals > 0] / totals[totals > 0]


def _gmean(confusion: np.ndarray) -> float:
    recalls = _recalls(confusion)
    return float(np.prod(recalls ** (1 / len(recalls))))


def _mcc(confusion: np.ndarray) -> float:
    true, said = confusion.sum(1).astype(float), confusion.sum(0).astype(float)
    rows = true.sum()
    spread = (rows**2 - true @ true) * (rows**2 - said @ said)
    return float((confusion.trace() * rows - true @ said) / np.sqrt(spread)) if spread else 0.0


FROM_CONFUSION: dict[str, Callable[[np.ndarray], float]] = {
    "accuracy": lambda confusion: float(confusion.trace() / confusion.sum()),
    "f1": lambda confusion: _class_average(confusion, (confusion.sum(0) + confusion.sum(1)) / 2),
    "balanced_accuracy": lambda confusion: float(_recalls(confusion).mean()),
    "precision": lambda confusion: _class_average(confusion, confusion.sum(0)),
    "recall": lambda confusion: _class_average(confusion, confusion.sum(1)),
    "gmean": _gmean,
    "mcc": _mcc,
}


def _binary_auc(is_positive: np.ndarray, scores: np.ndarray) -> float:
    negatives, positives = np.sort(scores[~is_positive]), scores[is_positive]
    if not len(negatives) or not len(positives):
        return np.nan
    below = np.searchsorted(negatives, positives) + np.searchsorted(negatives, positives, "right")
    return float(below.sum() / (2 * len(negatives) * len(positives)))


def auc(truth: np.ndarray, scores: np.ndarray | None) -> float:
    """Area under the ROC curve, each class against the rest. NaN without scores or two classes."""
    if scores is None:
        return np.nan
    if scores.ndim == 1:
        return _binary_auc(truth == 1, scores)
    return float(np.mean([_binary_auc(truth == k, scores[:, k]) for k in np.unique(truth)]))


def score_of(
    metric: str, truth: np.ndarray, predicted: np.ndarray, scores: np.ndarray | None, n_classes: int
) -> float:
    if metric == "auc":
        return auc(truth, scores)
    return FROM_CONFUSION[metric](confusion_of(truth, predicted, n_classes))


def trivial_score(metric: str, class_counts: np.ndarray) -> float:
    """The best score that one constant answer gets on rows with these class counts."""
    if metric == "auc":
        return 0.5
    answers = np.eye(len(class_counts), dtype=int)
    return max(FROM_CONFUSION[metric](np.outer(class_counts, answer)) for answer in answers)
