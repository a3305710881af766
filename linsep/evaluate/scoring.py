"""Checking and scoring a model's answers: on one fold, or on all of a repeat's folds pooled."""

import base64
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from sklearn.base import BaseEstimator

from linsep.algorithms.contract import Predictions
from linsep.common.metrics import (
    MANY_CLASSES,
    METRICS,
    confusion_of,
    has_collapsed,
    tally_in,
    tally_of,
)
from linsep.data.dataset import Dataset
from linsep.plan.task import Record, Task

MAX_ROWS_WITH_SCORES = 20_000
ROC_POINTS = 51
FOR_POOLING = "for_pooling"  # a key of `details`, until the folds are pooled


def needs_scores(task: Task, n_classes: int) -> bool:
    """Decision values take rows × classes numbers, so with many classes a metric must need them."""
    return n_classes <= MANY_CLASSES or bool(task.extra_outputs)


def checked(
    predictions: Predictions, n_rows: int, n_classes: int, trained_on: np.ndarray
) -> Predictions:
    """With labels as class codes, and scores that cover every class or else are None."""
    labels, scores = predictions.labels.ravel(), predictions.scores
    if len(labels) != n_rows:
        raise ValueError(f"predict gave {len(labels)} labels for {n_rows} rows")
    are_codes = labels.dtype.kind in "iu" and labels.min() >= 0 and labels.max() < n_classes
    if not are_codes and len(strange := labels[~np.isin(labels, np.arange(n_classes))]):
        raise ValueError(
            f"predict gave the label {strange[0]}, but fit was given 0 to {n_classes - 1}"
        )
    if scores is not None and np.isnan(scores).any():
        raise ValueError("the model's decision values hold NaN")
    if scores is not None and scores.shape != (
        (n_rows,) if n_classes == 2 else (n_rows, n_classes)
    ):
        scores = _for_all_classes(scores, np.unique(trained_on), n_classes)
    return Predictions(labels.astype(int, copy=False), scores, predictions.converged)


def _for_all_classes(scores: np.ndarray, known: np.ndarray, n_classes: int) -> np.ndarray | None:
    """A class that the training rows lacked gets the lowest score."""
    scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
    if n_classes == 2 or scores.shape[1:] != known.shape:
        return None
    widened = np.full((len(scores), n_classes), -np.inf)
    widened[:, known] = scores
    return widened


def own_probabilities(
    model: BaseEstimator, X: np.ndarray, n_classes: int, trained_on: np.ndarray
) -> np.ndarray | None:
    """What `predict_proba` gives, with 0 for a class that the training rows lacked."""
    if not hasattr(model, "predict_proba"):
        return None
    given = np.asarray(model.predict_proba(X), float)
    known = np.arange(n_classes) if given.shape[1:] == (n_classes,) else np.unique(trained_on)
    if given.shape != (X.shape[0], len(known)) or not np.allclose(given.sum(1), 1, atol=1e-3):
        raise ValueError("predict_proba must give each row a probability for each class, of sum 1")
    probabilities = np.zeros((len(given), n_classes))
    probabilities[:, known] = given
    return probabilities


def scored(
    truth: np.ndarray,
    answers: Predictions,
    n_classes: int,
    probabilities: np.ndarray | None = None,
) -> Record:
    """From `checked` answers: every metric, the counts behind them, and the ROC curve."""
    labels = answers.labels.astype(int)
    tally = tally_of(truth, labels, n_classes)
    columns: dict[str, float | bool] = {
        name: metric(tally, truth, answers.scores, probabilities)
        for name, metric in METRICS.items()
    }
    columns |= {"converged": answers.converged, "collapsed": False, "test_rows": len(truth)}
    details: dict[str, object] = (
        {"confusion": confusion_of(truth, labels, n_classes).tolist()}
        if n_classes <= MANY_CLASSES
        else {"tally": tally.tolist()}
    )
    if answers.scores is not None and n_classes == 2 and np.ptp(truth):
        details["roc"] = _roc(truth, answers.scores)
    return Record(columns=columns, details=details)


def scored_fold(
    task: Task,
    dataset: Dataset,
    truth: np.ndarray,
    answers: Predictions,
    is_pooled: bool,
    probabilities: np.ndarray | None = None,
) -> Record:
    """As `scored`, with the `collapsed` flag and the answer for each row of a test fold."""
    n_classes, scores = len(dataset.classes), answers.scores
    record = scored(truth, answers, n_classes, probabilities)
    tally, details = tally_of(truth, answers.labels, n_classes), record.details
    record.columns["collapsed"] = has_collapsed(tally, task.metric)
    details["predicted"] = answers.labels.tolist()
    if scores is not None and scores.ndim == 1 and len(dataset.y) <= MAX_ROWS_WITH_SCORES:
        details["score"] = scores.tolist() if is_pooled else _in_few_digits(scores)
    if probabilities is not None:
        details["losses"] = {
            name: metric.row_losses(truth, probabilities).round(6).tolist()
            for name, metric in METRICS.items()
            if metric.row_losses is not None
        }
    if is_pooled:
        packed = b"" if scores is None else base64.b64encode(scores.astype("<f8").tobytes())
        details[FOR_POOLING] = {"truth": truth.tolist(), "scores": packed.decode()}
    return record


def needs_pooling(task: Task, tested: np.ndarray) -> bool:
    """Whether outer or inner folds are scored as one. `tested` has each fold's classes.

    A fold that lacks a class has no meaningful F1, MCC or AUC.
    """
    if len(tested) == 1 or task.pooled is not None:
        return len(tested) > 1 and bool(task.pooled)
    return bool((tested != tested.any(axis=0)).any())


def pooled(records: Sequence[Record], is_complete: bool) -> list[Record]:
    """The folds' records, each with the scores of all their predictions together.

    If a fold failed, the scores are NaN.
    """
    scores = _pooled_scores(records) if is_complete else dict.fromkeys(METRICS, np.nan)
    return [
        replace(
            record,
            columns=record.columns | scores,
            details={key: value for key, value in record.details.items() if key != FOR_POOLING},
        )
        for record in records
    ]


def _pooled_scores(records: Sequence[Record]) -> dict[str, float]:
    parts = [record.details[FOR_POOLING] for record in records]
    truth = np.concatenate([part["truth"] for part in parts])
    tally = np.sum(np.array([tally_in(record.details) for record in records]), axis=0)
    scores = None
    if all(part["scores"] for part in parts):
        scores = np.frombuffer(b"".join(base64.b64decode(part["scores"]) for part in parts), "<f8")
        scores = scores if len(scores) == len(truth) else scores.reshape(len(truth), -1)
    rows = [len(part["truth"]) for part in parts]
    return {
        name: float(np.average([record.columns[name] for record in records], weights=rows))
        if metric.needs_probabilities
        else metric(tally, truth, scores)
        for name, metric in METRICS.items()
    }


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
