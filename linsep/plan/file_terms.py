"""Classes and columns as a config names them, and as an estimator must be given them.

A config uses the data file's own. An estimator sees classes as codes from 0, and a matrix with the
numeric columns first and the others one-hot.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from linsep.common.errors import suggest
from linsep.common.wording import listed
from linsep.data.columns.spelling import natural_order, spelling_key
from linsep.data.dataset import Dataset

ROLES = ("negative", "positive")  # other names for the two classes, in the order of their codes

# Parameters of scikit-learn and the libraries that follow it, by how they speak of classes.
_KEYED_BY_CLASS = ("class_weight", "class_weights", "sampling_strategy")
_IN_CLASS_ORDER = ("priors", "class_prior", "class_weights")
_ONE_CLASS = ("pos_label", "constant")
_COLUMNS = "categorical_features"


def may_name_terms(key: str, value: object) -> bool:
    """Whether a parameter's value can depend on the data set's classes or columns."""
    name = _last(key)
    return value is not None and (
        isinstance(value, dict)
        or name in (*_ONE_CLASS, _COLUMNS)
        or (isinstance(value, list) and name in (*_KEYED_BY_CLASS, *_IN_CLASS_ORDER))
    )


@dataclass(frozen=True)
class FileTerms:
    classes: tuple[str, ...]  # in the order of their codes
    numeric: tuple[str, ...]  # in the order of the estimator's columns
    features: tuple[str, ...]
    file_columns: tuple[str, ...]  # with the label, and those that were dropped

    @classmethod
    def of(cls, dataset: Dataset) -> Self:
        features = tuple(column.name for column in dataset.columns)
        numeric = tuple(column.name for column in dataset.columns if column.categories is None)
        return cls(dataset.classes, numeric, features, dataset.source_columns or features)

    def coded(self, key: str, value: Any) -> Any:
        """A parameter's value for the estimator. Raises ValueError for an unknown name."""
        name, is_list = _last(key), isinstance(value, list | tuple | np.ndarray)
        if isinstance(value, dict) and (name in _KEYED_BY_CLASS or self._are_the_classes(value)):
            return dict(zip(self._codes(name, value), value.values(), strict=True))
        if name == "sampling_strategy" and is_list:
            return self._codes(name, value)
        if name in _IN_CLASS_ORDER and is_list and len(value) == len(self.classes):
            ranked = sorted(self.classes, key=natural_order)
            return [value[ranked.index(each)] for each in self.classes]
        if name in _ONE_CLASS and value is not None:
            return self._codes(name, [value])[0]
        if name == _COLUMNS and (is_list or value == "auto"):
            # A column of words is one-hot already, and so needs no position.
            named = self._features(value if is_list else [])
            return [position for position, each in enumerate(self.numeric) if each in named]
        return value

    def _code(self, written: object) -> int | None:
        if (text := str(written)) in self.classes:
            return self.classes.index(text)
        for names in (self.classes, ROLES if len(self.classes) == 2 else ()):
            if spelling_key(text) in (keys := list(map(spelling_key, names))):
                return keys.index(spelling_key(text))
        return None

    def _are_the_classes(self, keys: Iterable[object]) -> bool:
        return {self._code(key) for key in keys} == set(range(len(self.classes)))

    def _codes(self, parameter: str, names: Iterable[object]) -> list[int]:
        codes = []
        for name in names:
            if (code := self._code(name)) is None:
                roles = ", or write `negative` and `positive`" if len(self.classes) == 2 else ""
                raise ValueError(
                    f"{parameter} names the class '{name}', but the classes are "
                    f"{listed(map(repr, self.classes))}. Name those{roles}."
                )
            if code in codes:
                raise ValueError(f"{parameter} names the class '{self.classes[code]}' twice.")
            codes.append(code)
        return codes

    def _features(self, written: Sequence[Any] | np.ndarray) -> list[str]:
        """From names, positions from 0, or a true or false for each column."""
        if len(written) and all(isinstance(each, bool | np.bool_) for each in written):
            columns = self.features if len(written) == len(self.features) else self.file_columns
            if len(written) != len(columns):
                raise ValueError(
                    f"{_COLUMNS} has {len(written)} values for {len(self.features)} features. "
                    "List the categorical columns by name."
                )
            written = [name for name, chosen in zip(columns, written, strict=True) if chosen]
        names = []
        for each in written:
            count = len(self.file_columns)
            is_position = isinstance(each, int | np.integer) and -count <= each < count
            names.append(name := self.file_columns[each] if is_position else str(each))
            if name not in self.features:
                said = f"column {each}, '{name}'" if is_position else f"'{name}'"
                raise ValueError(
                    f"{_COLUMNS} names {said}, which is not a feature. Positions count the file's "
                    f"columns from 0. {suggest(name, self.features)}"
                )
        return names


def with_class_names(key: str, value: object, classes: Sequence[str]) -> Any:
    """A parameter's value that speaks of classes by their codes, as a config must write it."""
    name, names = _last(key), {str(code): each for code, each in enumerate(classes)}
    if isinstance(value, dict) and (name in _KEYED_BY_CLASS or {*map(str, value)} == {*names}):
        return {names.get(str(code), code): item for code, item in value.items()}
    if isinstance(value, dict) and value.get("strategy") == "constant" and "constant" in value:
        return value | {"constant": names.get(str(value["constant"]), value["constant"])}
    if isinstance(value, dict):
        return {inner: with_class_names(str(inner), item, classes) for inner, item in value.items()}
    if isinstance(value, list) and name == "sampling_strategy":
        return [names.get(str(code), code) for code in value]
    if isinstance(value, list) and name in _IN_CLASS_ORDER and len(value) == len(classes):
        return [value[classes.index(each)] for each in sorted(classes, key=natural_order)]
    if isinstance(value, list):
        return [with_class_names("", item, classes) for item in value]
    return names.get(str(value), value) if name == "pos_label" else value


def grid_with_class_names(
    parts: list[dict[str, list[object]]], classes: Sequence[str]
) -> list[dict[str, list[object]]]:
    return [
        {key: [with_class_names(key, value, classes) for value in part[key]] for key in part}
        for part in parts
    ]


def _last(key: str) -> str:
    """Without the path of a step or an inner estimator."""
    return key.rpartition("__")[2]
