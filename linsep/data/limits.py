"""How much data is too much. docs/data-files.md states these."""

from linsep.errors import InputError

MOST_BYTES = 2**30  # of a file, unpacked
MOST_CELLS = 200_000_000  # rows × columns, before and after one-hot encoding
MOST_COLUMNS = 100_000  # likewise
MOST_SLOW_CELLS = 50_000_000  # of xlsx and ARFF, whose readers make an object of each cell
MOST_ROWS = 20_000_000
MOST_CLASSES = 1000
MOST_FILES = 1000  # in a folder or glob
LARGEST_VALUE = 1e100  # squares and their sums stay finite


def check_bytes(source: str, size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(
            f"{source}: holds more than {MOST_BYTES / 2**30:g} GiB unpacked, which is the limit."
            " Use a sample of the rows."
        )


def check_shape(
    source: str, rows: int, columns: int, mend: str = "Use a part of it.", *, slow: bool = False
) -> None:
    cells = MOST_SLOW_CELLS if slow else MOST_CELLS
    if rows > MOST_ROWS or columns > MOST_COLUMNS or rows * columns > cells:
        raise InputError(
            f"{source}: {rows:,} rows × {columns:,} columns is past the limit of {MOST_ROWS:,}"
            f" rows, {MOST_COLUMNS:,} columns and {cells:,} cells. {mend}"
        )
