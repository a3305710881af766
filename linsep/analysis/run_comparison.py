"""Whether two runs agree. Times, verdicts and figures are ignored; docs/reports.md has the rule."""

from dataclasses import dataclass
from math import ceil, sqrt

import numpy as np
import pandas as pd

from linsep.analysis.results import NoiseSetting
from linsep.common.metrics import METRICS
from linsep.common.wording import counted, fixed, listed, one_line
from linsep.store.run import KEY_COLUMNS, NOISE_COLUMNS, StoredRun

TOLERANCE = 0.015
# Rounding on another CPU can make a search pick another setting, which changes a few answers.
ROWS_PER_OTHER_SETTING = 3
MAX_OTHER_SETTINGS = 0.2  # the share of the folds for which that is allowed
_METHOD = ["algorithm", *NOISE_COLUMNS, "selection"]


@dataclass(frozen=True)
class RunComparison:
    differences: list[str]
    summary: str


def compare(a: StoredRun, b: StoredRun, subset: bool = False) -> RunComparison:
    """With `subset`, `b` may hold only some of the rows of `a`."""
    rows = a.scores.merge(b.scores, "outer", KEY_COLUMNS, suffixes=("_a", "_b"), indicator=True)
    differences = _data_differences(a, b)
    differences += _lone_rows(rows[rows["_merge"] == "right_only"], "second")
    if not subset:
        differences += _lone_rows(rows[rows["_merge"] == "left_only"], "first")
    rows = rows[rows["_merge"] == "both"]
    ok_a, ok_b = rows["status_a"] == "ok", rows["status_b"] == "ok"
    differences += _status_differences(rows[ok_a != ok_b])

    scored, largest = rows[ok_a & ok_b], 0.0
    imbalance = a.datasets.set_index("dataset")["imbalance"]
    for metric in METRICS:
        in_a, in_b = metric in a.scores, metric in b.scores
        if in_a and in_b and len(scored):
            means = _means(scored, metric, imbalance)
            differences += _score_differences(means, metric)
            largest = max(largest, np.nan_to_num((means["b"] - means["a"]).abs().max()))
        elif in_a != in_b:
            differences.append(f"{metric} is only in the {'first' if in_a else 'second'} run")
    if not len(scored):
        differences.append("the runs have no finished row in common, so no score was compared")

    part = f" (a subset of {len(a.scores):,})" if subset and len(rows) < len(a.scores) else ""
    outcome = counted(len(differences), "difference") if differences else "The runs agree"
    summary = (
        f"{outcome}: {counted(len(rows), 'row')}{part} compared, and the largest change in a mean "
        f"score is {100 * largest:.2f} points (tolerance {100 * TOLERANCE:g})."
    )
    return RunComparison([one_line(difference) for difference in differences], summary)


def _data_differences(a: StoredRun, b: StoredRun) -> list[str]:
    both = a.datasets.merge(b.datasets, on="dataset")
    prints = both[["dataset", "fingerprint_x", "fingerprint_y"]].itertuples(index=False)
    return [
        f"{name}: the data differ (fingerprint {first[:12]} against {second[:12]})"
        for name, first, second in prints
        if first and second and first != second  # an old folder may have recorded none
    ]


def _lone_rows(rows: pd.DataFrame, side: str) -> list[str]:
    return [
        f"{label} on {listed(own['dataset'].unique(), 5)}: "
        f"{counted(len(own), 'row')} only in the {side} run"
        for label, own in rows.groupby("algorithm")
    ]


def _status_differences(rows: pd.DataFrame) -> list[str]:
    groups = rows.groupby(["algorithm", "dataset", "status_a", "status_b"]).size()
    return [
        f"{label} on {name}: the status of {counted(count, 'row')} is '{first}' against '{second}'"
        for (label, name, first, second), count in groups.items()
    ]


def _means(rows: pd.DataFrame, metric: str, imbalance: pd.Series) -> pd.DataFrame:
    """Each set's and method's mean score in the two runs, and how far apart they may be."""
    # A row of the rare class moves every metric but accuracy by more than its share of the rows.
    weight = 1 if METRICS[metric].weighs_rows_equally else 1 + rows["dataset"].map(imbalance)
    frame = rows[["dataset", *_METHOD]].assign(
        a=rows[f"{metric}_a"],
        b=rows[f"{metric}_b"],
        other=rows["params_a"].fillna("") != rows["params_b"].fillna(""),
        worth=weight / rows["test_rows_a"],
    )
    groups = frame.groupby([*_METHOD, "dataset"])
    means = groups[["a", "b"]].mean(skipna=False)
    folds = groups.size()
    excused = np.minimum(groups["other"].sum(), (folds * MAX_OTHER_SETTINGS).round(9).map(ceil))
    allowance = excused * ROWS_PER_OTHER_SETTING * groups["worth"].mean() / folds
    return means.assign(tolerance=TOLERANCE + allowance)


def _score_differences(means: pd.DataFrame, metric: str) -> list[str]:
    differences, measure = [], METRICS[metric]

    def shown(value: float) -> str:
        return fixed(measure.scale * value, 2 if measure.is_percent else 4)

    for (label, *noise, selection), sets in means.groupby(level=_METHOD):
        checks = [(key[-1], *numbers) for key, *numbers in sets.itertuples()]
        if len(known := sets.dropna()) > 1:
            # Chance changes on different sets cancel, so their mean has a smaller tolerance.
            first, second, tolerance = known.mean()
            checks.append((f"{len(known)} sets", first, second, tolerance / sqrt(len(known))))
        differences += [
            f"{label} on {where} ({NoiseSetting(*noise).title}, {selection}): mean {metric} "
            f"{shown(first)} against {shown(second)}, "
            f"beyond the tolerance of {shown(tolerance)}{' points' * measure.is_percent}"
            for where, first, second, tolerance in checks
            if abs(second - first) > tolerance or np.isnan(first) != np.isnan(second)
        ]
    return differences
