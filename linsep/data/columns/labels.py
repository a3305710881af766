"""Reading the label, and saying why a column cannot be one."""

import re
from collections.abc import Sequence

import numpy as np

from linsep.common.errors import InputError
from linsep.data.columns.categories import Categories, categorise
from linsep.data.columns.numerals import is_number
from linsep.data.columns.spelling import quoted, spelling_key
from linsep.data.formats.raw_table import Cells, RawTable, column_words
from linsep.data.limits import MAX_CLASSES

MAX_MEASURED_CLASSES = 20  # more values than this, with fractions, are measurements


def read_label(table: RawTable, name: str, missing: Sequence[str], exact: bool) -> Categories:
    cells = table.columns[name]
    if (count := count_values(cells)) > 10 * MAX_CLASSES:  # too many to be worth sorting out
        raise InputError(_too_many(table, name, count))
    label = categorise(cells, missing, exact=exact)
    if len(label.names) > MAX_CLASSES or is_measured(label.names, len(cells)):
        raise InputError(_too_many(table, name, len(label.names)))
    if problems := _faults(table, name, label):
        raise InputError(*problems)
    return label


def count_values(cells: Cells) -> int:
    return len(np.unique(cells) if isinstance(cells, np.ndarray) else cells.unique())


def is_measured(values: Sequence[str], rows: int) -> bool:
    """Whether a column has too many different values to be classes."""
    if len(values) > max(2, rows / 2):
        return True
    return len(values) > MAX_MEASURED_CLASSES and any(
        is_number(text) and "." in spelling_key(text) for text in values
    )


def _too_many(table: RawTable, name: str, count: int) -> str:
    fault = "so it looks like a measurement or an ID"
    if count > MAX_CLASSES:
        fault += f", and the limit is {MAX_CLASSES:,} classes"
    return (
        f"{table.source}, {column_words(name)}: the label has {count:,} different values in"
        f" {len(table.rows):,} rows, {fault}. Name the column of classes with `label:`."
    )


def _faults(table: RawTable, name: str, label: Categories) -> list[str]:
    problems = []
    if len(unlabelled := np.flatnonzero(label.codes < 0)):
        problems.append(
            f"{table.place(unlabelled, name)}: the row has no label. Name another column with"
            " `label:`, or fill it in."
        )
        if str(table.columns[name][unlabelled[0]]) == "NA":
            problems[-1] += " If NA is a class, list the column under `keep:`."
    counts = np.bincount(label.codes + 1)[1:]
    finite = np.array([bool(re.search(r"\d", t)) and is_number(t) for t in label.names], bool)
    if (
        name not in table.nominal
        and finite.sum() >= 2
        and counts[finite].sum() >= 0.9 * counts.sum()
    ):
        problems += [
            f"{table.place(np.flatnonzero(label.codes == code), name)}:"
            f" {quoted(label.names[code])} stands among numbered classes. Correct it."
            for code in np.flatnonzero(~finite & (counts <= 2))
        ]
    if len(label.names) == 1:
        problems.append(
            f"{table.source}, {column_words(name)}: there is a single class,"
            f" {quoted(label.names[0])}, and a classifier needs two. Name another column with"
            " `label:`."
        )
    trained = np.isin(label.codes, label.codes[: table.train_count])
    if len(unseen := np.flatnonzero(~trained & (label.codes >= 0))):
        problems.append(
            f"{table.place(unseen, name)}: class {quoted(label.names[label.codes[unseen[0]]])}"
            f" is not in {table.source}. Spell the classes of both files alike."
        )
    return problems


def lone_class_notes(table: RawTable, label: Categories) -> list[str]:
    """A class of one row is usually a typing error."""
    lone = np.flatnonzero(np.bincount(label.codes)[label.codes] == 1)
    return [
        f"Class {quoted(label.names[label.codes[position]])} has a single row,"
        f" row {table.rows[position]}."
        for position in lone[:3]
    ]
