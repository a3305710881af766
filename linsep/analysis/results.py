"""A stored run's scores, looked up by data set, method, noise setting and selection."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from linsep.analysis.intervals import Estimate, mean_of
from linsep.analysis.jackknife import pseudo_values
from linsep.metrics import METRICS
from linsep.store.run import NOISE_COLUMNS, StoredRun
from linsep.wording import percent

_NO_ROWS = np.array([], dtype=int)


@dataclass(frozen=True)
class Setting:
    """The noise columns of the scores."""

    kind: str
    share: float
    scale: float
    on_test: bool
    rounded: bool = False
    classes: str = "all"

    @property
    def title(self) -> str:
        if not self.share:
            return "no noise"
        if self.classes != "all":
            return f"{self.family_title} ({self.classes})"
        return f"{percent(self.share)} {self.family_title}"

    @property
    def family_title(self) -> str:
        scale = f" × {self.scale:g}" * (self.scale != 1)
        kind = f"rounded {self.kind}" if self.rounded else self.kind
        return f"{kind} noise{scale}{' on test rows too' * self.on_test}"


class ScoreKey(NamedTuple):
    """One number of a score table: the folds of one method on one set."""

    dataset: str
    label: str
    setting: Setting
    selection: str


def distinct(settings: Sequence[Setting]) -> list[Setting]:
    """A share of 0 is the same experiment whatever its kind: keep the first."""
    clean = [setting for setting in settings if not setting.share]
    return clean[:1] + [setting for setting in settings if setting.share]


class Results:
    def __init__(self, run: StoredRun) -> None:
        self.run = run
        self.methods = {method.label: method for method in run.info.algorithms}
        self.datasets = {dataset.name: dataset for dataset in run.info.datasets}
        self.metrics: list[str] = run.info.config.metrics
        self.reference: str | None = run.info.config.reference
        self.facts = run.datasets.set_index("dataset").to_dict("index")
        self.columns = {name: column.to_numpy() for name, column in run.scores.items()}

        order = np.lexsort([self.columns[name] for name in ("batch", "fold", "repeat")])
        keys = ["dataset", "algorithm", *NOISE_COLUMNS, "selection"]
        self._rows = {
            ScoreKey(
                dataset, label, Setting(*(np.asarray(value).item() for value in noise)), how
            ): (order[positions])
            for (dataset, label, *noise, how), positions in (
                run.scores.iloc[order].groupby(keys, sort=False).indices.items()
            )
        }
        self.all_settings = sorted(
            {cell.setting for cell in self._rows},
            key=lambda s: (s.share > 0, s.kind, s.on_test, s.rounded, s.scale, s.share, s.classes),
        )
        self.settings = distinct(self.all_settings)
        self.selections = sorted({cell.selection for cell in self._rows}, key="nested".__ne__)
        self.headline = self.selections[0]
        self.has_batches = bool(self.columns["batch"].any())

    @cached_property
    def is_tuned(self) -> bool:
        return bool((self.run.scores["cells_total"] > 1).any())

    def rows(self, cell: ScoreKey) -> np.ndarray:
        """Positions in the scores, in order of repeat, fold and batch."""
        return self._rows.get(cell, _NO_ROWS)

    def failures(self, cell: ScoreKey) -> int:
        return int((self.columns["status"][self.rows(cell)] != "ok").sum())

    def last_rows(self, cell: ScoreKey) -> np.ndarray:
        """A row for each repeat and fold: in a batch run, that of the last batch."""
        rows = self.rows(cell)
        return rows[np.append(self._unit_starts(rows), len(rows)) - 1] if len(rows) else rows

    def details(self, cell: ScoreKey, key: str) -> list[Any]:
        found = (self.run.details[row].get(key) for row in self.last_rows(cell))
        return [value for value in found if value is not None]

    def values(self, cell: ScoreKey, measure: str, batch: int | str | None = None) -> np.ndarray:
        """A value for each repeat and fold. One NaN stands for a cell that is absent or failed."""
        rows = self.rows(cell)
        if not len(rows) or self.failures(cell) or measure not in self.columns:
            return np.array([np.nan])
        column = self.columns[measure]
        batch = batch or ("sum" if measure == "fit_seconds" else "last")
        if batch == "last" or not self.has_batches:
            return column[self.last_rows(cell)].astype(float)
        if isinstance(batch, int):
            rows = rows[self.columns["batch"][rows] == batch]
            return column[rows].astype(float) if len(rows) else np.array([np.nan])
        units = np.split(column[rows].astype(float), self._unit_starts(rows))
        combine = np.sum if batch == "sum" else np.mean
        known = [unit[~np.isnan(unit)] for unit in units]  # nothing is forgotten in batch 1
        return np.array([combine(unit) if len(unit) else np.nan for unit in known])

    def _unit_starts(self, rows: np.ndarray) -> np.ndarray:
        repeat, fold = self.columns["repeat"][rows], self.columns["fold"][rows]
        return np.flatnonzero(np.diff(repeat) | np.diff(fold)) + 1

    def sample(self, cell: ScoreKey, measure: str, batch: int | str | None = None) -> np.ndarray:
        """Values whose spread shows how sure the mean is, paired between methods."""
        values = self.values(cell, measure, batch)
        fixed_test = self.datasets[cell.dataset].scheme == "holdout"
        if fixed_test and measure in METRICS and not np.isnan(values).any():
            return values.mean() + self._jackknife(cell, measure)
        return values

    def _jackknife(self, cell: ScoreKey, metric: str) -> np.ndarray:
        """A fixed test file has no folds, so the spread comes from leaving out its rows."""
        split = self.run.splits[cell.dataset]
        truth = np.array(split["labels"])[np.array(split["folds"][0]) == 0]
        fits = [self.run.details[row] for row in self.rows(cell)]
        return np.mean([pseudo_values(metric, truth, fit) for fit in fits], axis=0)

    def within(self, dataset: str, sample: np.ndarray, exact: bool = True) -> Estimate:
        """The mean of a sample from one set. `exact` is False for times, which always vary."""
        if exact and len(sample) == 1 and self.datasets[dataset].scheme == "training":
            return Estimate(float(sample[0]), 0.0)
        return mean_of(sample, self._overlaps.get(dataset, 0.0))

    @cached_property
    def _overlaps(self) -> dict[str, float]:
        tested = self.run.scores.groupby("dataset")["test_rows"].mean()
        return {
            name: min(1.0, tested[name] / max(1, self.facts[name]["rows"] - tested[name]))
            for name, dataset in self.datasets.items()
            if dataset.scheme not in ("training", "holdout") and name in tested
        }

    def sources(self, datasets: Sequence[str]) -> list[list[str]]:
        """The sets, grouped where they are the same data under different protocols."""
        groups: dict[str, list[str]] = {}
        for name in datasets:
            groups.setdefault(self.datasets[name].source, []).append(name)
        return list(groups.values())

    def reconstructions(self, labels: Container[str | None]) -> list[str]:
        """What these methods say of being rebuilt without their original formulas."""
        notes = {label: method.reconstruction for label, method in self.methods.items()}
        return [
            note if note.startswith((f"{label} ", f"{label}'s ")) else f"{label}: {note}"
            for label, note in notes.items()
            if note and label in labels
        ]

    def machines(self, cell: ScoreKey) -> set[str]:
        return {name for name in self.columns["machine"][self.rows(cell)] if isinstance(name, str)}

    def grid(self, dataset: str, label: str) -> dict[str, list[Any]]:
        """The parameters that were searched, each with its sorted values."""
        grid = self.datasets[dataset].grids.get(label, self.methods[label].grid)
        return {name: values for name, values in grid.items() if len(values) > 1}
