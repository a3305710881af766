"""How well one column would serve as the label."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from linsep.data.columns.categories import Categories, categorise
from linsep.data.columns.labels import MAX_MEASURED_CLASSES, count_values, is_measured
from linsep.data.columns.numerals import is_number
from linsep.data.columns.spelling import natural_order, quoted, spelling_key
from linsep.data.formats.raw_table import Cells, RawTable, column_words
from linsep.data.limits import MAX_CLASSES


class Fitness(IntEnum):
    IMPOSSIBLE = 0
    POOR = 1
    DOUBTFUL = 2
    GOOD = 3


@dataclass(frozen=True, eq=False)
class Candidate:
    name: str
    classes: Categories  # of a column that is plainly no label, those of its first rows
    numbers: np.ndarray | None  # the classes' values, if they are all numbers
    fitness: Fitness
    flaw: str  # what keeps it from being good, as in "has 9 missing values"

    @property
    def values(self) -> frozenset[str]:
        return frozenset(map(spelling_key, self.classes.names))

    @property
    def could_be_id(self) -> bool:
        """New text or a new whole number in nearly every row; or no value at all."""
        whole = self.numbers is None or not np.any(self.numbers > np.floor(self.numbers))
        count, rows = len(self.classes.names), len(self.classes.codes)
        return not count or (whole and count >= max(0.9 * rows, 10))

    @property
    def signs(self) -> int:
        """How many habits of a label it has: the codes −1 and 1, and rows sorted by it."""
        codes = self.classes.codes
        is_sorted = np.count_nonzero(np.diff(codes)) < len(self.classes.names) <= len(codes) / 5
        return sum([bool(is_sorted) and len(codes) >= 20, self.values == {"-1", "1"}])

    @property
    def described(self) -> str:
        absent, *counts = np.bincount(self.classes.codes + 1).tolist()
        shown = [
            f"{quoted(n, 20)}: {c:,}" for n, c in zip(self.classes.names[:4], counts, strict=False)
        ]
        if len(counts) > 4:
            shown.append(f"{len(counts) - 4:,} more classes")
        if absent:
            shown.append(f"{absent:,} missing")
        return f"{column_words(self.name)} ({', '.join(shown)})"

    def same_classes_as(self, other: "Candidate") -> bool:
        mine, theirs, count = self.classes.codes, other.classes.codes, len(self.classes.names)
        if len(mine) != len(theirs) or count != len(other.classes.names):
            return False
        return len(np.unique(mine * (count + 1) + theirs)) == count


def weigh(
    table: RawTable,
    name: str,
    missing: Sequence[str],
    most_rows: int | None = None,
    most_values: int = MAX_CLASSES,
) -> Candidate:
    cells: Cells = table.columns[name][:most_rows]
    too_many = count_values(cells[: 5 * most_values]) > most_values
    too_many = too_many or count_values(cells) > most_values
    classes = categorise(cells[:50] if too_many else cells, missing, exact=name in table.nominal)
    numbers = None
    if classes.names and all(map(is_number, classes.names)):
        numbers = np.array([natural_order(text)[1] for text in classes.names])
    if too_many or is_measured(classes.names, len(cells)):
        fitness, flaw = Fitness.IMPOSSIBLE, "has too many different values"
    else:
        fitness, flaw = _fitness(classes, None if name in table.nominal else numbers)
    return Candidate(name, classes, numbers, fitness, flaw)


def _fitness(classes: Categories, numbers: np.ndarray | None) -> tuple[Fitness, str]:
    absent, *counts = np.bincount(classes.codes + 1).tolist()
    if len(counts) < 2:
        return Fitness.IMPOSSIBLE, "has fewer than two values"
    if absent >= max(2, 0.05 * len(classes.codes)):
        return Fitness.POOR, f"has {absent:,} missing values"
    if numbers is not None and np.any(numbers > np.floor(numbers)):
        return Fitness.POOR, "holds fractions"
    if numbers is not None and len(numbers) > 2 and not _are_class_numbers(numbers, counts):
        many = len(numbers) > MAX_MEASURED_CLASSES and not _count_from_one(numbers)
        return Fitness.POOR if many else Fitness.DOUBTFUL, "looks like a quantity"
    if absent:
        return Fitness.DOUBTFUL, "has a missing value"
    return Fitness.GOOD, ""


def _count_from_one(numbers: np.ndarray) -> bool:
    return bool(numbers[0] in (-1, 0, 1) and numbers[-1] <= 1.25 * len(numbers))


def _are_class_numbers(numbers: np.ndarray, counts: list[int]) -> bool:
    if numbers[0] >= -1 and numbers[-1] <= 10:
        return True
    # The histogram of a count has one hump and a thin tail. That of classes is level or ragged.
    one_hump = np.abs(np.diff([0, *counts, 0])).sum() < 3 * max(counts)
    return _count_from_one(numbers) and not (one_hump and 5 * counts[-1] < max(counts))
