"""A stored run's scores, looked up by data set, method, noise setting and selection."""

from collections.abc import Container, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from linsep.analysis import jackknife, standard_errors
from linsep.analysis.intervals import Estimate, Estimates
from linsep.common.metrics import METRICS
from linsep.common.wording import percent
from linsep.config.repeats import UntilDecided
from linsep.store.run import NOISE_COLUMNS, StoredRun

_NO_ROWS = np.array([], dtype=int)


@dataclass(frozen=True)
class NoiseSetting:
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
        scale = f" × {self.scale:g}" if self.scale != 1 else ""
        tested = " on test rows too" if self.on_test else ""
        kind = f"rounded {self.kind}" if self.rounded else self.kind
        return f"{kind} noise{scale}{tested}"


class ScoreKey(NamedTuple):
    """One number of a score table: the folds of one method on one set."""

    dataset: str
    label: str
    setting: NoiseSetting
    selection: str


def distinct(settings: Sequence[NoiseSetting]) -> list[NoiseSetting]:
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
        self.alpha: float = run.info.config.significance
        self.facts = run.datasets.set_index("dataset").to_dict("index")
        self.columns = {name: column.to_numpy() for name, column in run.scores.items()}

        order = np.lexsort([self.columns[name] for name in ("batch", "fold", "repeat")])
        keys = ["dataset", "algorithm", *NOISE_COLUMNS, "selection"]
        self._rows = {
            ScoreKey(
                dataset, label, NoiseSetting(*(np.asarray(value).item() for value in noise)), how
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
        self._overlaps = self._test_shares()
        self.shared_repeats: int | None = None  # set if only this many are looked at
        if isinstance(run.info.config.validation.repeats, UntilDecided):
            last = min(self.columns["repeat"][rows[-1]] for rows in self._rows.values())
            self.shared_repeats = int(last) + 1

    def up_to(self, repeats: int | None) -> "Results":
        """The same run, with only its first repeats, or with all that each cell has."""
        view = copy(self)
        view.shared_repeats = repeats
        return view

    @cached_property
    def is_tuned(self) -> bool:
        return bool((self.run.scores["cells_total"] > 1).any())

    def rows(self, cell: ScoreKey) -> np.ndarray:
        """Positions in the scores, in order of repeat, fold and batch."""
        rows = self._rows.get(cell, _NO_ROWS)
        if self.shared_repeats is None:
            return rows
        return rows[self.columns["repeat"][rows] < self.shared_repeats]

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
        """A row for each repeat, paired between methods. Its mean is that repeat's score.

        The columns are the folds. Where folds have no scores of their own, as with a fixed test
        file or pooled predictions, they are the jackknife's values, or else there is one column.
        """
        values, rows = self.values(cell, measure, batch), self.last_rows(cell)
        counts = np.unique(self.columns["repeat"][rows], return_counts=True)[1]
        if np.isnan(values).any() or len(values) != len(rows) or np.ptp(counts):
            return np.array([[np.nan]])
        table = values.reshape(len(counts), -1)
        if measure not in METRICS or not self._needs_jackknife(cell.dataset):
            return table
        spreads = [self._jackknife(measure, cell.dataset, own) for own in rows.reshape(table.shape)]
        if any(len(spread) == 1 for spread in spreads):
            return table[:, :1]
        return table[:, :1] + np.array(spreads)

    def _needs_jackknife(self, dataset: str) -> bool:
        return self.datasets[dataset].scheme == "holdout" or self.datasets[dataset].pooled

    def _jackknife(self, metric: str, dataset: str, rows: np.ndarray) -> np.ndarray:
        """For one repeat's rows of the scores."""
        split, fits = self.run.splits[dataset], [self.run.details[row] for row in rows]
        if any("confusion" not in fit for fit in fits):
            return np.zeros(1)
        labels = np.array(split["labels"])
        if self.datasets[dataset].scheme == "holdout":
            return jackknife.over_rows(metric, labels[np.array(split["folds"][0]) == 0], fits[0])
        fold_of_rows = np.array(split["folds"][self.columns["repeat"][rows[0]]])
        truths = (labels[fold_of_rows == fold] for fold in self.columns["fold"][rows])
        return jackknife.over_folds(metric, truths, fits)

    def within(self, dataset: str, sample: np.ndarray) -> Estimate:
        """The mean of a `sample` of scores, with its error on new rows."""
        return self.on_new_rows(dataset, sample).item()

    def on_new_rows(self, dataset: str, sample: np.ndarray, is_score: bool = True) -> Estimates:
        info, columns = self.datasets[dataset], sample.shape[1]
        if info.scheme == "training":
            return self.on_these_data(dataset, sample, is_score)
        overlap = self._overlaps.get(dataset, 0.0)
        if not (is_score and self._needs_jackknife(dataset)):
            return standard_errors.over_folds(sample, overlap)
        if columns == 1:
            return Estimates.of(sample.mean())
        if info.scheme == "holdout":
            return standard_errors.over_test_rows(sample)
        return standard_errors.over_folds(sample, max(overlap, 1 / (columns - 1)))

    def on_these_data(self, dataset: str, sample: np.ndarray, is_score: bool = True) -> Estimates:
        if self.datasets[dataset].scheme != "training":
            return standard_errors.over_repeats(sample)
        if is_score and sample.size == 1:
            return Estimates.of(sample.mean(), 0.0)  # exact, for its seed
        return standard_errors.over_folds(sample, 0.0)

    def tested_classes(self, cell: ScoreKey) -> np.ndarray:
        """How many distinct rows of each class the cell is tested on."""
        rows = self.last_rows(cell)
        first = rows[self.columns["repeat"][rows] == self.columns["repeat"][rows[0]]]
        confusions = [self.run.details[row].get("confusion") for row in first]
        if None not in confusions:
            return np.sum(confusions, axis=(0, 2))
        return np.bincount(self.run.splits[cell.dataset]["labels"], minlength=2)

    def _test_shares(self) -> dict[str, float]:
        """By data set: the rows tested in a fold, over the other rows."""
        tested = self.run.scores.groupby("dataset")["test_rows"].mean()
        return {
            name: min(1.0, tested[name] / max(1, self.facts[name]["rows"] - tested[name]))
            for name, dataset in self.datasets.items()
            if dataset.scheme not in ("training", "holdout") and name in tested
        }

    def sources(self, datasets: Sequence[str]) -> list[list[str]]:
        """The sets, grouped where they share rows."""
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

    def parameter_values(self, dataset: str, label: str) -> dict[str, list[Any]]:
        """The values that the config gives each parameter, searched or fixed."""
        config = self.run.info.config
        entries = [entry.params for entry in config.algorithms if entry.shown_name == label]
        entries += [
            data.algorithms[label].params
            for data in config.datasets
            if data.shown_name == dataset and label in data.algorithms
        ]
        fixed = {name: [value] for params in entries for name, value in params.items()}
        return fixed | self.datasets[dataset].grids.get(label, self.methods[label].grid)

    def grid(self, dataset: str, label: str) -> dict[str, list[Any]]:
        """The parameters that were searched, each with its sorted values."""
        grid = self.datasets[dataset].grids.get(label, self.methods[label].grid)
        return {name: values for name, values in grid.items() if len(values) > 1}
