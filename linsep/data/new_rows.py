"""Rows to be labelled by a fitted model: from a file to a data frame, and on to a matrix."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
from sklearn.base import BaseEstimator, TransformerMixin

from linsep.common.errors import InputError
from linsep.common.wording import listed
from linsep.data.columns.categories import categorise
from linsep.data.columns.feature_matrix import FeatureMatrix
from linsep.data.columns.numerals import MISSING_MARKS, NumberReader
from linsep.data.columns.spelling import as_text, quoted, spelling_key
from linsep.data.dataset import Column, Dataset
from linsep.data.formats.files import read_table
from linsep.data.formats.joining import with_zero_columns
from linsep.data.formats.raw_table import (
    TEXT,
    Cells,
    RawTable,
    as_text_cells,
    numbered,
    unique_names,
)
from linsep.data.spec import DataSpec

UNSEEN = -1  # the code of a category that the training data did not have


class FrameEncoder(TransformerMixin, BaseEstimator):
    """Turn a raw data frame into rows like those of `Dataset.X`.

    Columns are matched by name, in any order, and others are ignored. `missing` lists further
    marks of a missing value.
    """

    def __init__(self, columns: Sequence[Column], missing: Sequence[str] = ()) -> None:
        self.columns = columns
        self.missing = missing

    def fit(self, X: pd.DataFrame, y: object = None) -> Self:
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def transform(self, X: pd.DataFrame) -> np.ndarray:
        frame = pd.DataFrame(X)
        names = unique_names([str(name) for name in frame.columns])
        wanted = [column.name for column in self.columns]
        if list(frame.columns) == list(range(len(wanted))) and not set(wanted) <= set(names):
            names = wanted  # an array, or a frame with no names
        cells = {name: _cells(frame.iloc[:, position]) for position, name in enumerate(names)}
        table = RawTable("the data frame", cells, np.arange(len(frame)) + 1)
        found = _matched(table, self.columns)
        numbers = _numeric_columns(table, found, ".", self.missing)
        parsed = {
            column: numbers[name] if name in numbers else _codes(cells[name], column, self.missing)
            for column, name in found.items()
        }
        return FeatureMatrix.of(table, parsed).X


def read_new_rows(
    path: Path, dataset: Dataset, spec: DataSpec, given: DataSpec | None = None
) -> pd.DataFrame:
    """Every column of a file, with or without the label, ready for `FrameEncoder`.

    Features take the data set's names, and numeric ones come as numbers. The rest is text, spelt
    as in the file. `attrs["notes"]` says how the file was read, and names any new category.
    `spec` is how the training data was read, and `given` holds any options for this file.
    """
    features = [column.name for column in dataset.columns]
    known = dataset.source_columns or (*features, dataset.label)
    by_position = set(features) <= set(numbered(len(known)))
    remembered = DataSpec(
        path=str(path),
        header=False if by_position else None,
        encoding=spec.encoding,
        merged_cells=spec.merged_cells,
    )
    how = remembered.model_copy(update=given.model_dump(exclude_defaults=True) if given else {})
    table = replace(read_table(path, str(path), how, known), decimal=dataset.decimal)
    if by_position and how.header:  # a header that the training file did not have
        table = replace(table, named=False)
    missing = [*spec.missing, *how.missing]
    if table.sparse:
        table = with_zero_columns(table, features)
    elif not table.named:
        table = _with_names(table, list(known), dataset.label, features)
    found = _matched(table, dataset.columns)
    if faults := [table.faults[name] for name in found.values() if name in table.faults]:
        raise InputError(*faults)
    numbers = _numeric_columns(table, found, how.decimal, missing)
    renamed = {name: column.name for column, name in found.items()}
    frame = pd.DataFrame(
        {
            renamed.get(name, name): numbers[name]
            if name in numbers
            else as_text_cells(cells).to_pandas()
            for name, cells in table.columns.items()
        }
    )
    frame.attrs["notes"] = [*table.notes]
    for column in (column for column in dataset.columns if column.categories is not None):
        codes = _codes(table.columns[found[column]], column, missing)
        frame[column.name] = frame[column.name].mask(np.isnan(codes), "")
        if len(unseen := np.flatnonzero(codes == UNSEEN)):
            frame.attrs["notes"].append(
                f"{table.place(unseen, found[column])}: {quoted(frame[column.name][unseen[0]])} is"
                " not in the training data, so it counts as none of the known categories."
            )
    return frame


def read_columns(path: Path, numbers: Sequence[str], texts: Sequence[str]) -> pd.DataFrame:
    """Those of the named columns that a file has. The index holds its row numbers."""
    table = read_table(path, str(path), DataSpec(path=str(path), header=True), [*numbers, *texts])
    found = {wanted: name for wanted in (*numbers, *texts) if (name := table.named_like(wanted))}
    reader = NumberReader(table, [name for wanted, name in found.items() if wanted in numbers])
    columns = {
        wanted: reader.require(name)
        if wanted in numbers
        else as_text_cells(table.columns[name]).to_pylist()
        for wanted, name in found.items()
    }
    return pd.DataFrame(columns, index=table.rows)


def class_codes(cells: Sequence[str], classes: Sequence[str]) -> np.ndarray:
    """Each cell's position in `classes`, or −1. A spelling such as 1.0 for 1 counts."""
    codes = _codes(pa.array(list(cells), TEXT), Column("", tuple(classes)), ())
    return np.nan_to_num(codes, nan=UNSEEN).astype(int)


def _with_names(table: RawTable, known: list[str], label: str, features: list[str]) -> RawTable:
    """Name bare columns after the training file's: all, all but the label, or the features."""
    choices = [known, [name for name in known if name != label], features]
    cells = list(table.columns.values())
    names = next((names for names in choices if len(names) == len(cells)), None)
    if names is None:
        raise InputError(
            f"{table.source}: it has {len(cells)} columns and no header. Give it the training"
            f" data's {len(known)} columns, or those without the label, or only the"
            f" {len(features)} features."
        )
    return replace(table, columns=dict(zip(names, cells, strict=True)))


def _matched(table: RawTable, columns: Sequence[Column]) -> dict[Column, str]:
    """The table's name for each feature."""
    found = {column: name for column in columns if (name := table.named_like(column.name))}
    if absent := [quoted(column.name) for column in columns if column not in found]:
        noun, them = ("columns", "them") if len(absent) > 1 else ("column", "it")
        raise InputError(
            f"{table.source}: the model needs the {noun} {listed(absent)}. Add or rename"
            f" {them}; cells may be empty."
        )
    return found


def _numeric_columns(
    table: RawTable, found: dict[Column, str], decimal: str | None, missing: Sequence[str]
) -> dict[str, np.ndarray]:
    names = [name for column, name in found.items() if column.categories is None]
    reader = NumberReader(table, names, decimal, missing)
    numbers = {name: reader.require(name) for name in names}
    matrix = FeatureMatrix.of(table, {Column(name): values for name, values in numbers.items()})
    if problems := list(matrix.huge_values()):
        raise InputError(*problems)
    return numbers


def _codes(cells: Cells, column: Column, missing: Sequence[str]) -> np.ndarray:
    exact = {name: code for code, name in enumerate(column.categories or ())}
    uses = Counter(map(spelling_key, exact))
    loose = {key: code for name, code in exact.items() if uses[key := spelling_key(name)] == 1}
    marks = [mark for mark in (*MISSING_MARKS, *missing) if mark not in exact]
    found = categorise(cells, marks, exact=True)
    codes = [exact.get(name, loose.get(spelling_key(name), UNSEEN)) for name in found.names]
    return np.array([*codes, np.nan])[found.codes]


def _cells(series: pd.Series) -> Cells:
    if series.dtype.kind in "iuf":
        return series.to_numpy(float, na_value=np.nan)
    cells = zip(series.tolist(), series.isna(), strict=True)
    return pa.array(["" if absent else as_text(cell).strip() for cell, absent in cells], TEXT)
