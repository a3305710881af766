"""Looking over all columns at once for those that need a closer look, and then taking it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from linsep.data.columns import non_features
from linsep.data.columns.feature_matrix import FeatureMatrix
from linsep.data.formats.raw_table import column_words
from linsep.data.limits import LARGEST_VALUE
from linsep.data.row_hashes import row_blocks

EMPTY = "it is empty"
_NINES = (9, 99, 99.9, 999, 999.9, 999.99, 9999, 99_999, 999_999)
_SENTINELS = (*(-nines for nines in _NINES), *_NINES[1:])


@dataclass
class Findings:
    reasons: dict[int, str]  # why the column at each of these positions is no feature
    questions: list[str] = field(default_factory=list)  # for the user to settle
    doubts: list[str] = field(default_factory=list)  # notes on columns that stay


def screen(features: FeatureMatrix, targets: list[np.ndarray], trusted: set[str]) -> Findings:
    """`targets` are the label, and what `positive:` makes of it. `trusted` columns stay."""
    table, columns, (low, high) = features.table, features.columns, features.extremes
    found = Findings(dict.fromkeys(np.flatnonzero(np.isnan(low)).tolist(), EMPTY))
    if table.curated:
        return found
    X, targets = features.X[: table.train_count], [y[: table.train_count] for y in targets]
    is_open = np.array([column.name not in trusted for column in columns], bool)
    is_open &= (low >= -LARGEST_VALUE) & (high <= LARGEST_VALUE)
    for y in targets:
        for at in np.flatnonzero(is_open & _may_copy(X, y)).tolist():
            if non_features.copies_label(X[:, at], y):
                found.reasons[at], is_open[at] = non_features.COPY, False
    for at in np.flatnonzero(is_open & _may_be_id_or_date(features)).tolist():
        name, is_nominal = columns[at].name, columns[at].categories is not None
        values = np.ascontiguousarray(X[:, at])
        if reason := non_features.reason_from_values(table, name, values, is_nominal):
            found.reasons[at], is_open[at] = reason, False
        elif not is_nominal and any(non_features.may_tell_by_order(values, y) for y in targets):
            found.questions.append(
                f"{table.source}, {column_words(name)}: its values sort the rows by class, as a"
                " record number or date does in a sorted file. If it is one, list it under"
                " `drop:`. If it is a measurement, list it under `keep:`."
            )
        elif non_features.date_sized(low[at], high[at]):
            found.doubts.append(
                f"The values of {column_words(name)} could be dates. If they are, list it under"
                " `drop:`."
            )
    numeric = np.array([column.categories is None for column in columns], bool)
    numeric[list(found.reasons)] = False
    found.questions += [*_totals(features, numeric), *_sentinels(features, numeric & is_open)]
    return found


def _may_copy(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The columns that, in a sample of rows, have a value of its own for each class."""
    rows = np.union1d(np.unique(y, return_index=True)[1], np.arange(len(y))[:: 1 + len(y) // 50])
    rows = rows[np.argsort(y[rows], kind="stable")]
    upper, lower, same_class = X[rows[:-1]], X[rows[1:]], np.diff(y[rows]) == 0
    varies_within = np.any(((upper < lower) | (upper > lower))[same_class], axis=0)
    return ~varies_within & np.all((upper != lower)[~same_class], axis=0)


def _may_be_id_or_date(features: FeatureMatrix) -> np.ndarray:
    (low, high), head = features.extremes, features.X[:50]
    whole = ~np.any(head > np.floor(head), axis=0)
    spread = high >= low + features.table.train_count / 5
    by_kind = [
        column.categories is not None or non_features.has_telling_name(column.name)
        for column in features.columns
    ]
    return (whole & spread) | (low > non_features.SMALLEST_DATE) | np.array(by_kind, bool)


def _sentinels(features: FeatureMatrix, among: np.ndarray) -> Iterator[str]:
    """A question for each number such as −999 that lies far from the rest of its column."""
    for extremes in features.extremes:
        for at in np.flatnonzero(among & np.isin(extremes, _SENTINELS)).tolist():
            values, mark = features.X[:, at], extremes[at]
            if _stands_out(mark, values):
                rows = np.flatnonzero(values == mark)
                yield (
                    f"{features.table.place(rows, features.columns[at].name)}: {mark:g} is far from"
                    " the other values, and often marks a missing one. If so, say"
                    f" `missing: {mark:g}`. If it is real, list the column under `keep:`."
                )


def _totals(features: FeatureMatrix, among: np.ndarray) -> Iterator[str]:
    """A last row of sums, with no word to give it away."""
    X, table, (low, high) = features.X, features.table, features.extremes
    enough = max(2, among.sum() / 2)
    could_be = among & (X[-1] != 0) & ((low < 0) | (X[-1] == high))
    if len(X) < non_features.FEWEST_ROWS or could_be.sum() < enough:
        return
    sums = np.zeros(X.shape[1])
    with np.errstate(invalid="ignore", over="ignore"):
        for block in row_blocks(X[:-1]):
            quick = np.ones(len(block)) @ block
            sums += np.nansum(block, axis=0) if np.isnan(quick).any() else quick
        agree = np.isclose(sums, X[-1], rtol=1e-4, atol=0)
    if np.sum(could_be & agree) >= enough:
        yield (
            f"{table.source_of(len(X) - 1)}, row {table.rows[-1]}: this row holds the totals of the"
            " columns. Delete it."
        )


def _stands_out(mark: float, values: np.ndarray) -> bool:
    others = values[(values != mark) & ~np.isnan(values)]
    is_short = abs(mark) < 100  # one 99 or −9 is easily real
    if len(others) < 5 or (is_short and np.count_nonzero(values == mark) < 2):
        return False
    low, high = others.min(), others.max()
    if mark < 0 <= low and not is_short:
        return True
    return bool(low < high and max(low - mark, mark - high) > 3 * (high - low))
