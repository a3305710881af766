"""Which column is the label, and whether it can be one."""

import re
from collections.abc import Sequence

import numpy as np

from linsep.data.columns.categories import Categories, categorise
from linsep.data.columns.numerals import is_number
from linsep.data.columns.spelling import quoted, spelling_key
from linsep.data.formats.raw_table import RawTable, column_words
from linsep.data.limits import MAX_CLASSES
from linsep.errors import InputError

_LABEL_NAMES = ("class", "label", "target", "outcome", "diagnosis", "y")
_MAX_MEASURED_CLASSES = 20  # more values than this, with fractions, are measurements


def choose_label(table: RawTable, wanted: str | int | None) -> tuple[str, list[str]]:
    """The label's column, and notes that say how it was chosen."""
    if wanted is not None:
        return table.find(wanted, "label"), []
    if table.label is not None:
        declared = f"The label is {column_words(table.label)}, as the format declares."
        return table.label, [] if table.curated else [declared]
    *others, last = table.columns
    note = f"The label is the last column, {quoted(last)}."
    likelier = [name for name in others if spelling_key(name) in _LABEL_NAMES[:-1]]
    if likelier and spelling_key(last) not in _LABEL_NAMES:
        note += f" If it should be {quoted(likelier[0])}, say so with `label:`."
    return last, [note]


def read_label(table: RawTable, name: str, missing: Sequence[str]) -> Categories:
    label = categorise(table.columns[name], missing)
    if problems := _too_many_classes(table, name, label) or _faults(table, name, label):
        raise InputError(*problems)
    return label


def _too_many_classes(table: RawTable, name: str, label: Categories) -> list[str]:
    count, rows = len(label.names), len(table.rows)
    measured = count > _MAX_MEASURED_CLASSES and any(
        is_number(text) and "." in spelling_key(text) for text in label.names
    )
    if count > max(2, rows / 2) or measured:
        fault = "so it looks like a measurement or an ID"
    elif count > MAX_CLASSES:
        fault = f"and the limit is {MAX_CLASSES:,} classes"
    else:
        return []
    return [
        f"{table.source}, {column_words(name)}: the label has {count:,} different values in"
        f" {rows:,} rows, {fault}. Name the column of classes with `label:`."
    ]


def _faults(table: RawTable, name: str, label: Categories) -> list[str]:
    problems = []
    if len(unlabelled := np.flatnonzero(label.codes < 0)):
        cell = str(table.columns[name][unlabelled[0]])
        mend = " If NA is a class, list the column under `keep:`." * (cell == "NA")
        problems.append(
            f"{table.place(unlabelled, name)}: the row has no label. Fill it in or delete the"
            f" row, or name another column with `label:`.{mend}"
        )
    counts = np.bincount(label.codes + 1)[1:]
    finite = np.array([bool(re.search(r"\d", t)) and is_number(t) for t in label.names], bool)
    if finite.sum() >= 2 and counts[finite].sum() >= 0.9 * counts.sum():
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
    """A class of one row is usually a slip of the pen."""
    lone = np.flatnonzero(np.bincount(label.codes)[label.codes] == 1)
    return [
        f"Class {quoted(label.names[label.codes[position]])} has a single row,"
        f" row {table.rows[position]}."
        for position in lone[:3]
    ]
