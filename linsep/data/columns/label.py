"""Reading the label's classes, and choosing the positive one."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linsep.common.errors import InputError, suggest
from linsep.data.columns.categories import Categories, categorise, count_values
from linsep.data.columns.numerals import NumberReader, is_number
from linsep.data.columns.spelling import quoted, spelling_key
from linsep.data.dataset import Dataset
from linsep.data.formats.raw_table import RawTable, column_words
from linsep.data.limits import MAX_CLASSES

MAX_NUMERIC_CLASSES = 20  # more numbers than this, with fractions, are measurements


def read_label(table: RawTable, name: str, missing: Sequence[str], exact: bool) -> Categories:
    cells = table.columns[name]
    count = count_values(cells)
    if count <= 10 * MAX_CLASSES:  # more are not worth sorting out
        label = categorise(cells, missing, exact=exact)
        if (count := len(label.names)) <= MAX_CLASSES and not is_measured(label):
            if problems := _faults(table, name, label):
                raise InputError(*problems)
            return label
    limit = f", and the limit is {MAX_CLASSES:,} classes" if count > MAX_CLASSES else ""
    raise InputError(
        f"{table.source}, {column_words(name)}: the label has {count:,} different values in"
        f" {len(cells):,} rows, so it looks like a measurement or an ID{limit}. Name the column of"
        " classes with `label:`."
    )


def read_one_hot(table: RawTable, names: Sequence[str]) -> Categories:
    """A label with a column for each class, which gives the class its name."""
    numbers = NumberReader(table, names)
    block = np.column_stack([numbers.require(name) for name in names])
    is_one_hot = ((block == 1).sum(axis=1) == 1) & ((block != 0).sum(axis=1) == 1)
    if len(rows := np.flatnonzero(~is_one_hot)):
        raise InputError(
            f"{table.place(rows, names[0])}: the label's columns must hold one 1 in each row, and"
            " otherwise 0. Correct the row, or name a single column with `label:`."
        )
    used, codes = np.unique(block.argmax(axis=1), return_inverse=True)
    return Categories(codes, tuple(names[position] for position in used), ())


def is_measured(values: Categories) -> bool:
    """Whether a column has too many different values to be classes."""
    if len(values.names) > max(2, len(values.codes) / 2):
        return True
    return len(values.names) > MAX_NUMERIC_CLASSES and any(map(is_fraction, values.names))


def is_fraction(text: str) -> bool:
    return is_number(text) and "." in spelling_key(text)


def _faults(table: RawTable, name: str, label: Categories) -> list[str]:
    problems = []
    if len(unlabelled := np.flatnonzero(label.codes < 0)):
        problems.append(
            f"{table.place(unlabelled, name)}: the row has no label. Name another column with"
            " `label:`, or fill it in."
        )
        if str(table.columns[name][unlabelled[0]]) == "NA":
            problems[-1] += " If NA is a class, list the column under `keep:`."
    counts = label.counts
    finite = np.array([bool(re.search(r"\d", t)) and is_number(t) for t in label.names], bool)
    are_numbered = finite.sum() >= 2 and counts[finite].sum() >= 0.9 * counts.sum()
    if are_numbered and name not in table.nominal:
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


def find_classes(named: str | list[str], classes: tuple[str, ...], source: str) -> list[int]:
    """The positions of the classes that `positive:` names."""
    names = [named] if isinstance(named, str) else named
    loose = {spelling_key(name): position for position, name in enumerate(classes)}
    known = {n: classes.index(n) if n in classes else loose.get(spelling_key(n), -1) for n in names}
    if unknown := [f"'{name}'. {suggest(name, classes)}" for name in names if known[name] < 0]:
        raise InputError(*(f"{source}: positive: there is no class {each}" for each in unknown))
    chosen = sorted(set(known.values()))
    if not 0 < len(chosen) < len(classes):
        raise InputError(
            f"{source}: positive: name at least one class, and leave at least one out."
        )
    return chosen


def with_positive(dataset: Dataset, chosen: list[int] | None) -> Dataset:
    """Code the chosen classes as 1 and the rest as 0. Of two classes, the default is the rarer."""
    classes, counts = dataset.classes, dataset.class_counts
    if chosen is None:
        if len(classes) > 2:
            return dataset
        chosen = [int(counts[1] <= counts[0])]
    others = [name for position, name in enumerate(classes) if position not in chosen]
    positive_name = " + ".join(classes[position] for position in chosen)
    negative_name = others[0] if len(others) == 1 else "rest"
    if len(others) > 1 and spelling_key(positive_name) == "rest":
        negative_name = "others"
    y = np.isin(dataset.y, chosen).astype(np.int64)
    return replace(dataset, y=y, classes=(negative_name, positive_name))
