"""What is measured of a model. The metrics score its answers on test rows.

With two classes, class 1 is the positive one. With more, scores are macro-averaged. A confusion
matrix has the true classes in rows, and the functions take a stack of matrices at once.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, kw_only=True)
class Measure:
    """A column of the scores."""

    title: str
    lowest: float = 0.0
    highest: float = 1.0
    higher_is_better: bool = True

    @property
    def is_cost(self) -> bool:
        """Costs have no upper end, and are compared as ratios."""
        return math.isinf(self.highest)


@dataclass(frozen=True, kw_only=True)
class Metric(Measure):
    """It has one of the two functions: of confusion matrices, or of one class's decision values."""

    of_confusion: Callable[[np.ndarray], np.ndarray] | None = None
    of_ranking: Callable[[np.ndarray, np.ndarray], float] | None = None
    # An error on a row of the rare class moves most metrics by more than that row's share.
    weighs_rows_equally: bool = False

    @property
    def needs_scores(self) -> bool:
        return self.of_ranking is not None

    def __call__(
        self, confusion: np.ndarray, truth: np.ndarray, scores: np.ndarray | None
    ) -> float:
        """NaN if it needs decision values and there are none, or only one class is tested."""
        if self.of_confusion is not None:
            return float(self.of_confusion(confusion))
        assert self.of_ranking is not None
        if scores is None or len(tested := np.unique(truth)) < 2:
            return math.nan
        if scores.ndim == 1:
            return self.of_ranking(truth == 1, scores)
        return float(np.mean([self.of_ranking(truth == k, scores[:, k]) for k in tested]))

    def of_constant_answer(self, class_counts: np.ndarray) -> float:
        """The best score that one answer for all rows gets, given the rows of each class."""
        count = len(class_counts)
        if self.of_confusion is not None:
            answers = np.eye(count, dtype=int)[:, None, :]
            return float(self.of_confusion(class_counts[:, None] * answers).max())
        truth = np.repeat(np.arange(count), class_counts)
        ties = np.zeros(len(truth) if count == 2 else (len(truth), count))
        return self(np.diag(class_counts), truth, ties)


def confusion_of(truth: np.ndarray, predicted: np.ndarray, n_classes: int) -> np.ndarray:
    """One matrix, or one for each row of a two-dimensional `predicted`."""
    stack = predicted.shape[:-1]
    offsets = np.arange(math.prod(stack)).reshape(*stack, 1) * n_classes**2
    places = (truth * n_classes + offsets + predicted).ravel()
    counts = np.bincount(places, minlength=offsets.size * n_classes**2)
    return counts.reshape(*stack, n_classes, n_classes)


def _hits(confusion: np.ndarray) -> np.ndarray:
    return confusion.diagonal(axis1=-2, axis2=-1)


def _share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return np.divide(part, whole, out=np.zeros(np.shape(whole)), where=whole > 0)


def _class_average(confusion: np.ndarray, hits: np.ndarray, totals: np.ndarray) -> np.ndarray:
    shares = _share(hits, totals)
    if confusion.shape[-1] == 2:
        return shares[..., 1]
    return shares.mean(axis=-1, where=confusion.sum(-1) + confusion.sum(-2) > 0)


def _accuracy(confusion: np.ndarray) -> np.ndarray:
    return _hits(confusion).sum(-1) / confusion.sum((-2, -1))


def _f1(confusion: np.ndarray) -> np.ndarray:
    return _class_average(confusion, 2 * _hits(confusion), confusion.sum(-1) + confusion.sum(-2))


def _precision(confusion: np.ndarray) -> np.ndarray:
    return _class_average(confusion, _hits(confusion), confusion.sum(-2))


def _recall(confusion: np.ndarray) -> np.ndarray:
    return _class_average(confusion, _hits(confusion), confusion.sum(-1))


def _specificity(confusion: np.ndarray) -> np.ndarray:
    true = confusion.sum(-1)
    negatives = true.sum(-1, keepdims=True) - true
    false_alarms = confusion.sum(-2) - _hits(confusion)
    return _class_average(confusion, negatives - false_alarms, negatives)


def _balanced_accuracy(confusion: np.ndarray) -> np.ndarray:
    true = confusion.sum(-1)
    return _share(_hits(confusion), true).mean(axis=-1, where=true > 0)


def _gmean(confusion: np.ndarray) -> np.ndarray:
    true = confusion.sum(-1)
    roots = _share(_hits(confusion), true) ** (1 / (true > 0).sum(-1, keepdims=True))
    return roots.prod(axis=-1, where=true > 0)


def _mcc(confusion: np.ndarray) -> np.ndarray:
    true, said = confusion.sum(-1).astype(float), confusion.sum(-2).astype(float)
    rows = true.sum(-1)
    spread = (rows**2 - np.vecdot(true, true)) * (rows**2 - np.vecdot(said, said))
    return _share(_hits(confusion).sum(-1) * rows - np.vecdot(true, said), np.sqrt(spread))


def _auc(is_positive: np.ndarray, scores: np.ndarray) -> float:
    negatives, positives = np.sort(scores[~is_positive]), scores[is_positive]
    below = np.searchsorted(negatives, positives) + np.searchsorted(negatives, positives, "right")
    return float(below.sum() / (2 * len(negatives) * len(positives)))


def _average_precision(is_positive: np.ndarray, scores: np.ndarray) -> float:
    """The mean precision, over the thresholds that the positive rows set."""
    thresholds = np.sort(scores[is_positive])
    hits = len(thresholds) - np.searchsorted(thresholds, thresholds)
    called = len(scores) - np.searchsorted(np.sort(scores), thresholds)
    return float(np.mean(hits / called))


METRICS = {
    "accuracy": Metric(title="accuracy", of_confusion=_accuracy, weighs_rows_equally=True),
    "f1": Metric(title="F1", of_confusion=_f1),
    "balanced_accuracy": Metric(title="balanced accuracy", of_confusion=_balanced_accuracy),
    "precision": Metric(title="precision", of_confusion=_precision),
    "recall": Metric(title="recall", of_confusion=_recall),
    "specificity": Metric(title="specificity", of_confusion=_specificity),
    "gmean": Metric(title="G-mean", of_confusion=_gmean),
    "mcc": Metric(title="MCC", of_confusion=_mcc, lowest=-1.0),
    "auc": Metric(title="AUC", of_ranking=_auc),
    "average_precision": Metric(title="average precision", of_ranking=_average_precision),
}

MEASURES: dict[str, Measure] = {
    **METRICS,
    "fit_seconds": Measure(title="training time", highest=math.inf, higher_is_better=False),
    "ensemble_size": Measure(title="ensemble size", highest=math.inf, higher_is_better=False),
    "model_bytes": Measure(title="model size", highest=math.inf, higher_is_better=False),
    "forgetting": Measure(title="forgetting", lowest=-1.0, higher_is_better=False),
}
