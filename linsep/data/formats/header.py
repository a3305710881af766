"""Whether a table's first row names its columns."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linsep.data.columns.numerals import MISSING_NUMBERS, is_number
from linsep.data.columns.spelling import natural_order, spelling_key

_SAMPLE = 200


def is_word(text: str) -> bool:
    return text not in MISSING_NUMBERS and not is_number(text)


def holds_numbers(cells: Sequence[str]) -> bool:
    return sum(map(is_number, cells)) > sum(map(is_word, cells))


def is_header(columns: Sequence[pa.Array]) -> bool | None:
    """Judge the columns' first cells against the cells below them. None if it could be either."""
    if len(columns) > _SAMPLE:
        columns = [*columns[: _SAMPLE // 2], *columns[-_SAMPLE // 2 :]]
    if len(columns[0]) == 1:
        return not any(is_number(column[0].as_py()) for column in columns)
    words, numbers, new, recurring, fractions = 0, [], [], 0, False
    for column in columns:
        first, *below = column[:_SAMPLE].to_pylist()
        if first in MISSING_NUMBERS:
            continue
        if holds_numbers(below):
            words += is_word(first)
            numbers += [natural_order(first)[1]] * is_number(first)
            fractions |= any(natural_order(cell)[1] % 1 for cell in below[:20])
        elif _recurs(column):
            recurring += 1
        else:
            # Only among repeated values does a new one stand out.
            new.append(2 * len(set(below)) <= len(below))

    if not numbers:
        for_header = words + sum(new)
        return None if for_header == recurring > 0 else for_header >= recurring
    if words > len(numbers):
        return True
    if words and len(numbers) == 1 and is_number(columns[-1][0].as_py()):
        return None
    if words or (new and new[-1] and not recurring):
        return True if _run_in_order(numbers) and not recurring else None
    if len(numbers) >= 3 and not recurring and _counts_columns(numbers):
        if len(numbers) >= 6 or not _recurs(columns[-1]):
            return True
        return None if fractions or len(columns[0]) > 20 else False
    return False


def _recurs(column: pa.Array) -> bool:
    folded = pc.utf8_lower(column)
    if pc.equal(folded[1:], folded[0]).true_count:
        return True
    first, *below = column[:_SAMPLE].to_pylist()
    return is_word(first) and spelling_key(first) in map(spelling_key, set(below))


def _run_in_order(numbers: list[float]) -> bool:
    """As years and wavelengths do, where they name columns."""
    steps = np.diff(numbers)
    in_order = bool(np.all(steps > 0) or np.all(steps < 0))
    return in_order and (len(numbers) > 3 or not any(number % 1 for number in numbers))


def _counts_columns(numbers: list[float]) -> bool:
    """0, 1, 2, …, as pandas writes over columns that have no names."""
    return numbers[0] in (0, 1) and bool(np.all(np.diff(numbers) == 1))
