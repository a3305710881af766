"""Checking and scoring one model's answers."""

from typing import Any

import numpy as np

from linsep.algorithms.contract import Predictions
from linsep.common.metrics import METRICS, confusion_of
from linsep.data.dataset import Dataset
from linsep.plan.task import Record

MAX_ROWS_WITH_SCORES = 20_000
ROC_POINTS = 51
FOR_POOLING = "for_pooling"  # a key of `details`, until the folds are put together


def checked(
    predictions: Predictions, n_rows: int, n_classes: int, trained_on: np.ndarray
) -> Predictions:
    """With labels as class codes, and scores that cover every class or else are None."""
    labels, scores = predictions.labels.ravel(), predictions.scores
    if len(labels) != n_rows:
        raise ValueError(f"predict gave {len(labels)} labels for {n_rows} rows")
    if labels.dtype.kind not in "iu" or labels.min() < 0 or labels.max() >= n_classes:
        if len(strange := labels[~np.isin(labels, np.arange(n_classes))]):
            raise ValueError(
                f"predict gave the label {strange[0]}, but fit was given 0 to {n_classes - 1}"
            )
        labels = labels.astype(int)
    if scores is not None and np.isnan(scores).any():
        raise ValueError("the model's decision values hold NaN")
    if scores is not None and scores.shape != (
        (n_rows,) if n_classes == 2 else (n_rows, n_classes)
    ):
        scores = _for_all_classes(scores, np.unique(trained_on), n_classes)
    return Predictions(labels, scores, predictions.converged)


def _for_all_classes(scores: np.ndarray, known: np.ndarray, n_classes: int) -> np.ndarray | None:
    """A class that the training rows lacked gets the lowest score."""
    scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
    if n_classes == 2 or scores.shape[1:] != known.shape:
        return None
    widened = np.full((len(scores), n_classes), -np.inf)
    widened[:, known] = scores
    return widened


def metrics_of(
    confusion: np.ndarray, truth: np.ndarray, scores: np.ndarray | None
) -> dict[str, float]:
    return {name: metric(confusion, truth, scores) for name, metric in METRICS.items()}


def scored(truth: np.ndarray, answers: Predictions, n_classes: int) -> Record:
    """From `checked` answers: every metric, the confusion matrix and the ROC curve."""
    confusion = confusion_of(truth, answers.labels.astype(int), n_classes)
    columns: dict[str, Any] = metrics_of(confusion, truth, answers.scores)
    columns |= {"converged": answers.converged, "collapsed": False, "test_rows": len(truth)}
    details: dict[str, Any] = {"confusion": confusion.tolist()}
    if answers.scores is not None and n_classes == 2 and confusion.sum(1).all():
        details["roc"] = _roc(truth, answers.scores)
    return Record(columns=columns, details=details)


def out_of_fold(
    dataset: Dataset, answers: Predictions, truth: np.ndarray, pooled: bool
) -> dict[str, Any]:
    details: dict[str, Any] = {"predicted": answers.labels.tolist()}
    scores = answers.scores
    if scores is not None and scores.ndim == 1 and len(dataset.y) <= MAX_ROWS_WITH_SCORES:
        details["score"] = scores.tolist() if pooled else _in_few_digits(scores)
    if pooled:
        values = None if scores is None else scores.tolist()
        details[FOR_POOLING] = {"truth": truth.tolist(), "scores": values}
    return details


def _in_few_digits(scores: np.ndarray) -> list[float]:
    """Rounded to save space, but never so that two scores tie and the AUC changes."""
    distinct = len(np.unique(scores))
    for digits in (4, 6, 9):
        rounded = [float(f"{score:.{digits}g}") for score in scores.tolist()]
        if len(set(rounded)) == distinct:
            return rounded
    return list(scores.tolist())


def _roc(truth: np.ndarray, scores: np.ndarray) -> list[float]:
    order = np.argsort(-scores, kind="stable")
    ranked = scores[order]
    ends = np.append(np.flatnonzero(ranked[1:] != ranked[:-1]), len(scores) - 1)
    hits = np.append(0, np.cumsum(truth[order])[ends])
    false_alarms = np.append(0, ends + 1) - hits
    rates = np.interp(
        np.linspace(0, 1, ROC_POINTS), false_alarms / false_alarms[-1], hits / hits[-1]
    )
    return list(rates.round(3).tolist())
