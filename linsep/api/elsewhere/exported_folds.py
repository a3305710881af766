"""Exactly what the methods saw in each fold, as CSV and MATLAB files."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.io import savemat

from linsep.api.elsewhere.fold_files import dataset_stems, fold_stem, noise_stems, y_values
from linsep.data.dataset import Dataset
from linsep.evaluate.folds import Fold, fold_of_rows, inner_folds, prepare_fold
from linsep.plan.jobs import tasks_of
from linsep.plan.plan import Plan
from linsep.plan.task import Task
from linsep.store.csv_text import write_csv

_OWN_COLUMNS = ("row", "inner_fold", "class", "y")


def write_folds(plan: Plan, folder: Path) -> None:
    folders = dataset_stems([planned.dataset.name for planned in plan.dataset_plans])
    noises = noise_stems(plan)
    for planned in plan.dataset_plans:
        dataset, home = planned.dataset, folder / folders[planned.dataset.name]
        home.mkdir()
        for noise, task in tasks_of(plan, planned):
            for fold, _ in task.protocol.places(task, dataset):
                stem = home / fold_stem(noises[noise], task.repeat, fold)
                if not stem.with_suffix(".mat").exists():  # both selections have the same folds
                    _write_fold(task, dataset, fold, stem)


def _write_fold(task: Task, dataset: Dataset, number: int, stem: Path) -> None:
    fold = prepare_fold(task, dataset, number)
    X, y, X_test, y_test = fold.split
    tested = np.flatnonzero(fold_of_rows(task, dataset) == number)
    inner = np.zeros(len(y), int)
    for count, (_, held) in enumerate(inner_folds(task, dataset, number, y, fold.train), 1):
        inner[held] = count
    names, classes = _feature_names(dataset, fold), np.array(dataset.classes, dtype=object)
    values = y_values(len(classes))
    parts = {
        "train": ({"row": fold.train + 1, "inner_fold": inner}, X, y),
        "test": ({"row": tested + 1}, X_test, y_test),
    }
    variables = {"classes": classes, "features": np.array(names, dtype=object)}
    for part, (columns, features, codes) in parts.items():
        about = pd.DataFrame(columns | {"class": classes[codes], "y": values[codes]})
        table = pd.concat([about, pd.DataFrame(features, columns=names)], axis=1)
        write_csv(table, stem.with_name(f"{stem.name}_{part}.csv"))
        variables |= {f"X_{part}": features, f"y_{part}": values[codes].astype(float)}
        variables[f"row_{part}"] = columns["row"].astype(float)
    variables["inner_fold"] = inner.astype(float)
    savemat(stem.with_suffix(".mat"), variables, oned_as="column", do_compression=True)


def _feature_names(dataset: Dataset, fold: Fold) -> list[str]:
    names = fold.preparer.get_feature_names_out()
    return [f"{name} (feature)" if name in _OWN_COLUMNS else name for name in names]
