"""Rows that must stay in one fold: those of one subject, and copies of one row."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from linsep.common.errors import InputError
from linsep.common.wording import counted
from linsep.data.columns.non_features import FEWEST_ROWS, holds_ids, names_subjects
from linsep.data.columns.numerals import MISSING_MARKS, blank_out
from linsep.data.dataset import Dataset
from linsep.data.formats.raw_table import Cells, RawTable, column_words
from linsep.data.row_hashes import first_copies
from linsep.data.spec import DataSpec

Groups = np.ndarray | None


def with_inferred_groups(
    dataset: Dataset, table: RawTable, spec: DataSpec, found_ids: Collection[str]
) -> Dataset:
    """`found_ids` are the columns that were left out as IDs. One that the user drops counts too."""
    groups, notes = dataset.groups, list[str]()
    if groups is None and spec.groups is not False and not table.curated:
        used = {dataset.label, *(column.name for column in dataset.columns)}
        ids = {
            name: cells
            for name, cells in table.columns.items()
            if name not in used and (name in found_ids or holds_ids(name, cells))
        }
        groups, notes = _by_ids(ids, [*MISSING_MARKS, *spec.missing], dataset.y)
        if groups is None and not spec.columns:
            _ask_about_subjects(dataset, table.source, {table.find(c, "keep") for c in spec.keep})
    is_users, asked = spec.path is not None or spec.frame is not None, spec.duplicates == "together"
    if asked or (is_users and spec.duplicates is None):
        copies, told = _by_copies(dataset.X, table.train_count, asked)
        groups, notes = groups if copies is None else _joined(groups, copies), notes + told
    dataset = replace(dataset, notes=(*dataset.notes, *notes))
    if groups is None or (dataset.groups is not None and groups.max() == dataset.groups.max()):
        return dataset
    return replace(dataset, groups=groups, groups_inferred=True, named_groups=dataset.groups)


def _by_ids(
    ids: dict[str, Cells], missing: Sequence[str], y: np.ndarray
) -> tuple[Groups, list[str]]:
    """The groups that columns of IDs make, and notes on them."""
    coded = {name: _codes(cells, missing) for name, cells in ids.items()}
    groups, notes = None, []
    for name in sorted(coded, key=lambda name: (not names_subjects(name), -coded[name].max())):
        codes = coded[name]
        count = codes.max() + 1
        # An ID that makes one group of each class is what is being predicted.
        if count == len(codes) or len(np.unique(y * count + codes)) == y.max() + 1:
            continue
        joined = _joined(groups, codes)
        # A second ID such as `visit_id` may link nearly everything.
        if groups is None or FEWEST_ROWS <= joined.max() + 1 <= groups.max():
            groups = joined
            notes.append(
                f"Rows that share a value of {column_words(name)} stay in one fold: it has"
                f" {count:,} values in {len(codes):,} rows. `groups: false` turns this off."
            )
    return groups, notes


def _ask_about_subjects(dataset: Dataset, source: str, kept: set[str]) -> None:
    """A feature whose name says nothing may still mark the runs of rows of one subject."""
    X, y = dataset.X, dataset.y
    class_ends = np.flatnonzero(np.diff(y))
    if len(class_ends) < len(dataset.classes) + 3:
        return
    some_ends, head = class_ends[:30], X[:50]
    may_be = np.all(X[some_ends] != X[some_ends + 1], axis=0)
    may_be &= np.all(head == np.floor(head), axis=0) & np.any(head[1:] == head[:-1], axis=0)
    for at in np.flatnonzero(may_be).tolist():
        name, values = dataset.columns[at].name, X[:, at]
        run_ends = np.flatnonzero(np.diff(values))
        count = len(run_ends) + 1
        is_in_runs = FEWEST_ROWS < count <= len(y) / 2 and count == len(np.unique(values))
        if is_in_runs and np.isin(class_ends, run_ends).all() and name not in kept:
            raise InputError(
                f"{source}, {column_words(name)}: each of its {count:,} values marks one run of"
                " rows with one class, as a subject's ID does. If it is one, name it under"
                " `groups:`. If it is a measurement, list it under `keep:`."
            )


def _by_copies(X: np.ndarray, train_count: int, always: bool) -> tuple[Groups, list[str]]:
    """The groups of identical rows, unless the columns have so few values that rows repeat."""
    first = first_copies(X)
    repeats = int(np.count_nonzero(first != np.arange(len(X))))
    if not repeats:
        return None, []
    told = f"{counted(repeats, 'row')} with the features of an earlier row"
    if not always and (len(X) - repeats <= FEWEST_ROWS or _repeats_are_expected(X)):
        return None, [
            f"It has {told}, as is usual for columns with so few values. They may fall in"
            " different folds; `duplicates: together` prevents that."
        ]
    notes = [f"It has {told}. Copies stay in one fold; `duplicates: independent` turns this off."]
    if seen := int(np.count_nonzero(first[train_count:] < train_count)):
        notes.append(f"Its given test rows include {counted(seen, 'row')} of the training file.")
    return _in_order_of_appearance(first), notes


def _joined(groups: Groups, others: np.ndarray) -> np.ndarray:
    """The finest groups that split none of either."""
    if groups is None:
        return others
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    offset = groups.max() + 1
    size = offset + others.max() + 1
    links = coo_array((np.ones(len(groups)), (groups, offset + others)), shape=(size, size))
    return _in_order_of_appearance(connected_components(links, directed=False)[1][groups])


def _codes(cells: Cells, missing: Sequence[str]) -> np.ndarray:
    """A row without an ID is a group of its own."""
    if not isinstance(cells, np.ndarray):
        encoded = pc.utf8_lower(blank_out(cells, missing)).dictionary_encode()
        cells = encoded.indices.to_numpy(zero_copy_only=False)
    _, codes = np.unique(cells, return_inverse=True)
    return _in_order_of_appearance(np.where(np.isnan(cells), -1 - np.arange(len(cells)), codes))


def _in_order_of_appearance(codes: np.ndarray) -> np.ndarray:
    _, first, positions = np.unique(codes, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[positions]


def _repeats_are_expected(X: np.ndarray) -> bool:
    """Whether a row would have a twin by chance, were the columns independent."""
    twins = float(len(X))
    for values in X[:: 1 + len(X) // 20_000].T:
        shares = np.unique(values, return_counts=True)[1] / len(values)
        if (twins := twins * float(shares @ shares)) < 1:
            return False
    return True
