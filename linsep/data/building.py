"""From a table of cells to a `Dataset`: the label, the features, and what is left out."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pyarrow.compute as pc

from linsep.data.columns import non_features
from linsep.data.columns.categories import Categories, categorise
from linsep.data.columns.classes import find_classes, with_positive
from linsep.data.columns.labels import choose_label, lone_class_notes, read_label
from linsep.data.columns.numerals import MISSING_MARKS, NumberReader
from linsep.data.columns.spelling import quoted
from linsep.data.dataset import Column, Dataset
from linsep.data.formats.raw_table import RawTable, column_words
from linsep.data.limits import check_shape
from linsep.data.spec import DataSpec
from linsep.errors import InputError

_MAX_PROBLEMS = 10
_EMPTY = "it is empty"


def build(table: RawTable, spec: DataSpec) -> Dataset:
    """Raises one InputError with all that is wrong."""
    return _Builder(table, spec).dataset()


class _Builder:
    def __init__(self, table: RawTable, spec: DataSpec) -> None:
        self.table, self.spec = table, spec
        self.problems: list[str] = []
        self.notes = list(table.notes)
        self.left_out: dict[str, list[str]] = defaultdict(list)  # reason: columns
        self.label, self.groups = "", None
        with self._collecting():
            self.label, notes = choose_label(table, spec.label)
            self.notes += notes
        if spec.groups is not None:
            self.groups = next(iter(self._find([spec.groups], "groups")), None)
        self.drop = self._find(spec.drop, "drop")
        self.keep = self._find(spec.keep, "keep")
        self.nominal = self._find(spec.nominal, "nominal") | table.nominal
        for key, names in (("drop", self.drop), ("groups", {self.groups})):
            if self.label in names:
                self.problems.append(
                    f"{table.source}: {key}: {column_words(self.label)} is the label."
                    " Name the right label with `label:`."
                )
        self._raise_problems()

    def dataset(self) -> Dataset:
        table, label, positive, groups = self.table, None, None, None
        targets = []  # the label, and what `positive:` makes of it
        with self._collecting():
            label = read_label(table, self.label, self._missing(self.label))
            targets.append(label.codes)
            if self.spec.positive is not None:
                positive = find_classes(self.spec.positive, label.names, table.source)
                targets.append(np.isin(label.codes, positive).astype(int))
        with self._collecting():
            groups = self._read_groups()
        features = self._read_features(targets)
        self._refuse_totals([values for c, values in features.items() if c.categories is None])
        left_out = [_left_out_note(reason, names) for reason, names in self.left_out.items()]
        if not features and not self.problems:
            mend = " ".join(left_out) or "Is `delimiter:` needed, or is `drop:` too long?"
            self.problems.append(f"{table.source}: no column is left beside the label. {mend}")
        self._raise_problems()
        assert label is not None
        self._note_merges(self.label, label)
        if not table.curated:
            self.notes += lone_class_notes(table, label) + non_features.doubts(features)
        self._check_width(list(features))
        dataset = Dataset(
            self.spec.shown_name,
            side_by_side(list(features.values())),
            label.codes,
            tuple(features),
            label.names,
            self.label,
            groups=groups,
            test_rows=np.arange(len(table.rows)) >= table.train_count if table.test_count else None,
            notes=(*self.notes, *left_out),
            source_columns=tuple(table.columns),
        )
        return with_positive(dataset, positive)

    def _read_features(self, targets: list[np.ndarray]) -> dict[Column, np.ndarray]:
        unused = {self.label, self.groups, *self.drop}
        names = []
        for name in (name for name in self.table.columns if name not in unused):
            if reason := self._reason_before_parsing(name):
                self.left_out[reason].append(name)
            else:
                names.append(name)
        numbers = NumberReader(self.table, names, self.spec.decimal, self.spec.missing)
        features = {}
        for name in names:
            with self._collecting():
                column, values = self._read_feature(name, numbers)
                if np.isnan(values).all():
                    self.left_out[_EMPTY].append(name)
                elif reason := self._reason_after_parsing(column, values, targets):
                    self.left_out[reason].append(name)
                else:
                    features[column] = values
        return features

    def _reason_before_parsing(self, name: str) -> str | None:
        if name in self.keep:
            return None
        if name in self.table.left_out or self.table.curated:
            return self.table.left_out.get(name)
        return non_features.reason_from_text(name, self.table.columns[name])

    def _reason_after_parsing(
        self, column: Column, values: np.ndarray, targets: list[np.ndarray]
    ) -> str | None:
        if column.name in self.keep or self.table.curated:
            return None
        is_nominal = column.categories is not None
        return non_features.reason_from_values(self.table, column.name, values, is_nominal, targets)

    def _read_feature(self, name: str, numbers: NumberReader) -> tuple[Column, np.ndarray]:
        if name not in self.nominal and (values := numbers.read(name)) is not None:
            return Column(name), values
        cells, missing = self.table.columns[name], self._missing(name)
        found = categorise(cells, missing, exact=name in self.table.nominal)
        if found.merged and len(found.names) == 1:  # as in AA, Aa, aa: the case is the meaning
            found = categorise(cells, missing, exact=True)
        self._note_merges(name, found)
        if name not in self.nominal and "NA" in missing and pc.equal(cells, "NA").true_count:
            self.notes.append(
                f"In {column_words(name)}, NA is read as missing. If it is a category, list the"
                " column under `keep:`."
            )
        return Column(name, found.names), np.where(found.codes < 0, np.nan, found.codes)

    def _read_groups(self) -> np.ndarray | None:
        if self.groups is None:
            return None
        codes = categorise(self.table.columns[self.groups], self._missing(self.groups)).codes
        if len(gaps := np.flatnonzero(codes < 0)):
            place = self.table.place(gaps, self.groups)
            raise InputError(f"{place}: the row has no group. Fill it in, or delete the row.")
        return codes

    def _missing(self, name: str) -> list[str]:
        as_it_stands = name in self.keep or name in self.table.nominal
        marks = [mark for mark in MISSING_MARKS if not (as_it_stands and mark == "NA")]
        return [*marks, *self.spec.missing]

    def _note_merges(self, name: str, found: Categories) -> None:
        if found.merged:
            self.notes.append(f"In {column_words(name)}, {found.merge_note()}")

    def _refuse_totals(self, columns: list[np.ndarray]) -> None:
        """A last row of sums, with no word to give it away."""
        if self.table.curated or len(self.table.rows) < 10:
            return
        sums = np.array([(np.nansum(values[:-1]), values[-1]) for values in columns]).reshape(-1, 2)
        agree = np.isclose(sums[:, 0], sums[:, 1], rtol=1e-4, atol=0) & (sums[:, 0] != 0)
        if agree.sum() >= max(2, len(columns) / 2):
            self.problems.append(
                f"{self.table.test_source or self.table.source}, row {self.table.rows[-1]}:"
                " this row holds the totals of the columns. Delete it."
            )

    def _check_width(self, columns: list[Column]) -> None:
        widest = max(columns, key=lambda column: column.width)
        check_shape(
            f"{self.table.source}, one-hot encoded",
            len(self.table.rows),
            sum(column.width for column in columns),
            f"List {column_words(widest.name)}, with {widest.width:,} categories, under `drop:`.",
        )

    def _find(self, wanted: list[str | int], key: str) -> set[str]:
        found = set()
        for column in wanted:
            with self._collecting():
                found.add(self.table.find(column, key))
        return found

    @contextmanager
    def _collecting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.problems += error.problems

    def _raise_problems(self) -> None:
        if (more := len(self.problems) - _MAX_PROBLEMS) > 0:
            self.problems[_MAX_PROBLEMS:] = [f"{self.table.source}: and {more:,} more problems."]
        if self.problems:
            raise InputError(*self.problems)


def _left_out_note(reason: str, names: list[str]) -> str:
    listed = ", ".join(map(quoted, names[:5])) + f" and {len(names) - 5:,} more" * (len(names) > 5)
    mend = "" if reason == _EMPTY else " `keep:` overrides this."
    return f"Not trained on, as {reason}: {listed}.{mend}"


def side_by_side(columns: list[np.ndarray]) -> np.ndarray:
    """A row-major matrix, filled in blocks that fit the processor's cache."""
    X = np.empty((len(columns[0]), len(columns)))
    for start in range(0, len(X), 4096):
        X[start : start + 4096] = np.array([column[start : start + 4096] for column in columns]).T
    return X
