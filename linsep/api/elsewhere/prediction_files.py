"""Reading predictions that were made elsewhere, and finding the fold that each belongs to.

A file says where its rows belong by its columns, or else by having the exported files' names.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from linsep.api.elsewhere.fold_files import dataset_stems, noise_stems, y_values
from linsep.common.errors import InputError, suggest
from linsep.data.dataset import Dataset
from linsep.data.new_rows import class_codes, read_columns
from linsep.evaluate.folds import fold_of_rows
from linsep.plan.plan import DatasetPlan, Plan
from linsep.store.csv_text import unguarded
from linsep.store.run import NOISE_COLUMNS, noise_columns

_NUMBERS = ("row", "repeat", "fold", "score", "predicted_y", "noise_share", "noise_scale")
_TEXTS = ("dataset", "algorithm", "selection", "predicted", *NOISE_COLUMNS)
_FOLD_FILE = re.compile(r"(?P<noise>.+)_repeat(?P<repeat>\d+)_fold(?P<fold>\d+)(_.*)?")
_NOT_PREDICTIONS = re.compile(r"[.~].*|.*_(train|test|folds)")

Place = tuple[str, str, int, int]  # the data set, the stem of its noise, the repeat and the fold


class Answers(NamedTuple):
    source: str
    rows: pd.DataFrame  # row, code and score


def read_predictions(path: Path, plan: Plan, label: str) -> dict[Place, Answers]:
    found: dict[Place, Answers] = {}
    for file in _files(path):
        for place, rows in _folds_in(file, plan, label):
            if place in found:
                raise InputError(f"{found[place].source} and {file} predict one fold. Keep one.")
            found[place] = Answers(str(file), rows)
    return found


def _files(path: Path) -> list[Path]:
    if not path.exists():
        raise InputError(f"{path}: there is no such file or folder of predictions.")
    if path.is_file():
        return [path]
    tables = [file for file in sorted(path.rglob("*")) if file.suffix.lower() == ".csv"]
    files = [file for file in tables if not _NOT_PREDICTIONS.fullmatch(file.stem)]
    # Written beside the exported folds, they leave linsep's own predictions there out of account.
    return [file for file in files if _FOLD_FILE.fullmatch(file.stem)] or files


def _folds_in(file: Path, plan: Plan, label: str) -> Iterator[tuple[Place, pd.DataFrame]]:
    table = read_columns(file, _NUMBERS, [name for name in _TEXTS if name not in _NUMBERS])
    if "row" not in table or not {"predicted", "predicted_y"} & set(table):
        raise InputError(
            f"{file}: its header must name the columns `row`, and `predicted` (a class) or "
            "`predicted_y` (a value of the exported y)."
        )
    table = _of_one_method(table, file, label)
    named = _FOLD_FILE.fullmatch(file.stem)
    defaults: dict[str, Any] = {"score": np.nan, "repeat": int(named["repeat"]) if named else 0}
    defaults |= {"fold": int(named["fold"])} if named else {}
    table = table.assign(**{key: value for key, value in defaults.items() if key not in table})
    for key in ("row", "repeat", "fold"):
        if key in table and len(bad := table.index[table[key] % 1 != 0]):
            raise InputError(f"{file}, row {bad[0]}: `{key}` must be a whole number.")
    table["noise"] = _noise_of(table, file, plan, named["noise"] if named else None)
    table["dataset"] = (
        table["dataset"].map(unguarded) if "dataset" in table else _dataset_of(file, plan)
    )
    dataset_plans = {planned.dataset.name: planned for planned in plan.dataset_plans}
    for (name, noise, repeat), rows in table.groupby(["dataset", "noise", "repeat"]):
        if name not in dataset_plans:
            continue  # a config may run fewer sets than were predicted
        rows = rows.astype({"row": int}).assign(
            code=_codes(rows, dataset_plans[name].dataset, file)
        )
        folds = rows["fold"] if "fold" in rows else _folds_of(rows, dataset_plans[name], file)
        for fold, own in rows.groupby(folds):
            yield (name, noise, int(repeat), int(fold)), own[["row", "code", "score"]]


def _of_one_method(table: pd.DataFrame, file: Path, label: str) -> pd.DataFrame:
    """A file that linsep exported may hold several methods, and both selections."""
    if "selection" in table and table["selection"].nunique() > 1:
        table = table[table["selection"] == "nested"]
    if "algorithm" in table and len(methods := table["algorithm"].map(unguarded).unique()) > 1:
        if label not in methods:
            raise InputError(
                f"{file}: it holds several methods. Use one's name as `label`. "
                + suggest(label, methods)
            )
        table = table[table["algorithm"].map(unguarded) == label]
    return table


def _dataset_of(file: Path, plan: Plan) -> str:
    stems = dataset_stems([planned.dataset.name for planned in plan.dataset_plans])
    own = (file.stem.lower().removesuffix("_predictions"), file.parent.name.lower())
    names = [name for word in own for name, stem in stems.items() if stem == word] or list(stems)
    if len(stems) > 1 and not set(own) & set(stems.values()):
        raise InputError(
            f"{file}: which data set is this? Add a `dataset` column, or put the file in a folder "
            f"with the set's exported name. {suggest(own[1], stems.values())}"
        )
    return names[0]


def _noise_of(table: pd.DataFrame, file: Path, plan: Plan, named: str | None) -> pd.Series:
    """Each row's noise stem; missing where the config does not run that noise."""
    stems = noise_stems(plan)
    columns = [name for name in NOISE_COLUMNS if name in table]
    if not columns and named is not None:
        return pd.Series(named, table.index)
    found = pd.Series(None, table.index, dtype=object)
    for noise, stem in stems.items():
        wanted, matches = noise_columns(noise), pd.Series(True, table.index)
        for name in ["noise_share"] if "noise_share" in columns and not noise.share else columns:
            if name in _NUMBERS:
                matches &= np.isclose(table[name], wanted[name])
            else:
                matches &= table[name].str.lower() == str(wanted[name]).lower()
        if (found[matches].dropna() != stem).any():
            raise InputError(
                f"{file}: which noise is this for? Name the file as the exported fold's, or add "
                f"the columns {', '.join(NOISE_COLUMNS)}."
            )
        found[matches] = stem
    return found


def _codes(rows: pd.DataFrame, dataset: Dataset, file: Path) -> np.ndarray:
    if "predicted" in rows:
        column, known = "predicted", list(dataset.classes)
        codes = class_codes(rows[column].map(unguarded).tolist(), dataset.classes)
    else:
        column, known = "predicted_y", y_values(len(dataset.classes)).tolist()
        codes = pd.Index(known, dtype=float).get_indexer(rows[column])
    if len(bad := rows[column][codes < 0]):
        raise InputError(
            f"{file}, row {bad.index[0]}: `{column}` is '{bad.iloc[0]}', which {dataset.name} does "
            f"not have. Write one of: {', '.join(map(str, known))}."
        )
    return codes


def _folds_of(rows: pd.DataFrame, planned: DatasetPlan, file: Path) -> np.ndarray:
    task = replace(planned.tasks[0], repeat=int(rows["repeat"].iloc[0]))
    folds = pd.Series(fold_of_rows(task, planned.dataset)).reindex(rows["row"] - 1, fill_value=-1)
    if len(bad := rows["row"][folds.to_numpy() < 0]):
        raise InputError(
            f"{file}, row {bad.index[0]}: {planned.dataset.name} has no test row {bad.iloc[0]}. "
            "Rows count from 1, as in the exported files."
        )
    return folds.to_numpy()
