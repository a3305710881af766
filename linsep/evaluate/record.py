"""What one tested model leaves behind: a row of scores.csv and the details that figures need."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from linsep.algorithms.contract import Predictions
from linsep.data.dataset import Dataset
from linsep.metrics import FROM_CONFUSION, auc, confusion_of

MAX_ROWS_WITH_SCORES = 20_000
ROC_POINTS = 51


@dataclass
class Record:
    """`columns` go to scores.csv and `details` to details.json.gz. Both hold plain JSON values."""

    fold: int = 0
    batch: int = 0
    columns: dict[str, Any] = field(default_factory=dict)
    details: dict[str, Any] = field(default_factory=dict)


def scored(dataset: Dataset, truth: np.ndarray, predictions: Predictions) -> Record:
    """A record with every metric, `converged`, `test_rows`, the confusion matrix and the ROC curve.

    Scores for more than two classes must have a column for each class of the data set, or be None.
    """
    n_classes = len(dataset.classes)
    labels, scores = checked(predictions, len(truth), n_classes)
    confusion = confusion_of(truth, labels, n_classes)
    columns: dict[str, Any] = {name: score(confusion) for name, score in FROM_CONFUSION.items()}
    columns |= {
        "auc": auc(truth, scores),
        "converged": predictions.converged,
        "test_rows": len(truth),
    }
    details: dict[str, Any] = {"confusion": confusion.tolist()}
    if scores is not None and n_classes == 2 and confusion.sum(1).all():
        details["roc"] = _roc(truth, scores)
    return Record(columns=columns, details=details)


def out_of_fold(dataset: Dataset, predictions: Predictions) -> dict[str, Any]:
    details: dict[str, Any] = {"predicted": predictions.labels.astype(int).tolist()}
    scores = predictions.scores
    if scores is not None and scores.ndim == 1 and len(dataset.y) <= MAX_ROWS_WITH_SCORES:
        details["score"] = [float(f"{score:.4g}") for score in scores]
    return details


def checked(
    predictions: Predictions, n_rows: int, n_classes: int
) -> tuple[np.ndarray, np.ndarray | None]:
    """Labels as class codes, and the scores if they cover every class."""
    labels, scores = predictions.labels.ravel(), predictions.scores
    if len(labels) != n_rows:
        raise ValueError(f"predict gave {len(labels)} labels for {n_rows} rows")
    strange = ~np.isin(labels, np.arange(n_classes))
    if strange.any():
        raise ValueError(
            f"predict gave the label {labels[strange][0]}, but fit was given 0 to {n_classes - 1}"
        )
    if scores is not None and np.isnan(scores).any():
        raise ValueError("the model's decision values hold NaN")
    expected = (n_rows,) if n_classes == 2 else (n_rows, n_classes)
    return labels.astype(int), scores if scores is not None and scores.shape == expected else None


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
