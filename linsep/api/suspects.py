"""The rows whose labels are most likely wrong, by `AveragedLSSVM`'s leave-one-out fits."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from linsep.algorithms.averaged.classifier import AveragedLSSVM
from linsep.common.errors import InputError
from linsep.data.dataset import Dataset
from linsep.data.prepare.preparer import Preparer

_FEWEST_ROWS = 10


@dataclass(frozen=True)
class LabelCheck:
    table: pd.DataFrame  # every row, the most suspect first
    disputed: np.ndarray  # for each row of the table, whether another class is likelier
    stands_out: bool  # whether any disputed row lies well inside another class
    constant_agreement: float  # the share of the labels that the commonest class has

    @property
    def suspects(self) -> pd.DataFrame:
        return self.table[self.disputed & self.stands_out]


def check_labels(dataset: Dataset) -> LabelCheck:
    """Each row is judged by a model that was solved without it, its copies and its subject."""
    if len(dataset.y) < _FEWEST_ROWS:
        raise InputError(
            f"{dataset.name}: each label is checked against the other rows, and"
            f" {len(dataset.y)} rows are too few. Give at least {_FEWEST_ROWS}."
        )
    X, model = Preparer(dataset.columns).fit_transform(dataset.X), AveragedLSSVM()
    probabilities = np.zeros((len(X), len(dataset.classes)))
    left_out = model.fit_leave_one_out(X, dataset.y, dataset.groups)
    probabilities[:, model.classes_] = left_out

    rows, classes = np.arange(len(X)), np.array(dataset.classes, object)
    of_label, suggested = probabilities[rows, dataset.y], probabilities.argmax(axis=1)
    answers = {
        "label": classes[dataset.y],
        "suggested": classes[suggested],
        "probability": (1 - of_label).round(4),
    }
    order = np.argsort(of_label, kind="stable")
    return LabelCheck(
        pd.DataFrame(_whereabouts(dataset, set(answers)) | answers).iloc[order],
        (suggested != dataset.y)[order],
        _stands_out(probabilities, dataset.y),
        dataset.class_counts.max() / len(X),
    )


def _stands_out(probabilities: np.ndarray, y: np.ndarray) -> bool:
    """Whether some row leans to another class at least half as far as that class's rows do.

    Rows beside a boundary are predicted wrongly now and then, however clean their labels are.
    """
    logs = np.log(np.maximum(probabilities, np.finfo(float).tiny))
    suggested = logs.argmax(axis=1)
    disputed = np.flatnonzero(suggested != y)
    of_classes = pd.DataFrame(logs).groupby(y).mean().reindex(range(logs.shape[1])).to_numpy()
    other, given = suggested[disputed], y[disputed]
    usual_lead = of_classes[other, other] - of_classes[other, given]
    return bool((logs[disputed, other] - logs[disputed, given] >= usual_lead / 2).any())


def _whereabouts(dataset: Dataset, taken: set[str]) -> dict[str, object]:
    """The columns by which the user finds a row: its number, file, line and IDs."""
    rows, places = np.arange(len(dataset.y)), dataset.places
    if places is None:
        return {"row": rows + 1, "line": None}
    starts, names = map(np.array, zip(*places.files, strict=True))
    file = np.searchsorted(starts, rows, side="right") - 1
    columns: dict[str, object] = {"file": names[file]} if len(names) > 1 else {}
    columns |= {"row": rows - starts[file] + 1, "line": places.lines}
    for name, values in places.ids.items():
        while name in columns or name in taken:
            name += " (input)"
        columns[name] = values.to_pylist()
    return columns
