"""Whether a data set can bear the folds and methods that a config asks of it."""

import math

import numpy as np

from linsep.config.schema import Folds
from linsep.data.dataset import Dataset
from linsep.data.prepare.preparer import encoded_width
from linsep.evaluate.folds import scheme_of
from linsep.plan.method import Method


def fold_problem(dataset: Dataset, folds: Folds, searches: bool) -> tuple[str, str] | None:
    """The key under `validation` that is at fault, and why."""
    scheme = scheme_of(dataset)
    if scheme == "training":
        return None
    training = dataset.y if dataset.test_rows is None else dataset.y[~dataset.test_rows]
    counts = np.bincount(training, minlength=len(dataset.classes))
    rarest = int(np.where(counts > 0, counts, len(training)).argmin())
    count, name = int(counts[rarest]), dataset.classes[rarest]
    if scheme != "holdout" and folds.folds > count:
        mend = f"Use {count} folds or fewer." if count > 1 else "Mend or remove that row."
        return "folds", (
            f"{folds.folds} folds are more than the {count} rows of '{name}', "
            f"the rarest class of {dataset.name}. {mend}"
        )
    if dataset.groups is not None and scheme == "groups":
        groups = len(np.unique(dataset.groups))
        if folds.folds > groups:
            return "folds", (
                f"{dataset.name} has {groups} groups, fewer than the {folds.folds} folds. "
                f"Use {groups}, to leave one group out at a time."
            )
        if searches and groups - math.ceil(groups / folds.folds) < 2:
            return "inner_folds", (
                f"a training part of {dataset.name} has one group, too few to choose parameters "
                "by. Fix them with `grid: {}`."
            )
    left = count if scheme == "holdout" else count - math.ceil(count / folds.folds)
    key = "inner_folds"
    if folds.train_rows is not None and folds.train_rows * count // len(training) < left:
        key, left = "train_rows", folds.train_rows * count // len(training)
    if left < (folds.inner_folds if searches else 1):
        need = f" for {folds.inner_folds} inner folds" * searches
        return key, (
            f"a training part of {dataset.name} has {left} rows of class '{name}', too few{need}. "
            "Train on more rows, use fewer inner folds, or tune nothing with `grid: {}`."
        )
    return None


def size_problem(dataset: Dataset, folds: Folds, method: Method) -> str | None:
    """Why the method cannot hold a training part in memory."""
    rows = len(dataset.y)
    if dataset.test_rows is not None:
        rows = int((~dataset.test_rows).sum())
    elif not dataset.score_on_training:
        rows -= rows // folds.folds
    for lattice in method.grid.lattices:
        for corner in ((0,) * len(lattice.shape), tuple(length - 1 for length in lattice.shape)):
            estimator = method.estimator(0).set_params(**method.settings(lattice.cell(corner), 0))
            if not hasattr(estimator, "check_size"):
                return None
            try:
                estimator.check_size(
                    min(rows, folds.train_rows or rows), encoded_width(dataset.columns)
                )
            except ValueError as error:
                return f"on {dataset.name}: {error}"
    return None
