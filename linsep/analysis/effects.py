"""What a claim measures: its comparisons, the range that they need, and each one's values."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf, log, nan
from typing import NamedTuple

import numpy as np

from linsep.analysis.intervals import Target
from linsep.analysis.results import NoiseSetting, Results, ScoreKey, distinct
from linsep.common.metrics import MEASURES
from linsep.config.claims import Claim

_SMALLEST_COST = 1e-12  # keeps the logarithm of an empty ensemble finite
_UNKNOWN = np.array([[nan]])


class Comparison(NamedTuple):
    """One of the things that must all hold for a claim to hold."""

    method: str
    rival: str | None
    settings: Sequence[NoiseSetting]

    @property
    def labels(self) -> list[str]:
        return [self.method] if self.rival is None else [self.method, self.rival]


class Effects:
    """One claim under one selection. Effects are in points, or logarithms of ratios."""

    def __init__(self, results: Results, claim: Claim, selection: str) -> None:
        self.claim, self.selection = claim, selection
        self.column = claim.measure(results.metrics[0])
        self.measure = MEASURES[self.column]
        self.is_ratio = self.measure.is_cost and claim.kind != "scores"
        # Whether the effect is the rival's value less the method's.
        self.is_turned = self.measure.higher_is_better == (claim.kind == "last")
        self._read_sets = claim.datasets or list(results.datasets)
        self.datasets = self._read_sets[1:] if claim.kind == "same" else self._read_sets
        self.target = self._target()
        groups = self._setting_groups(results.all_settings)
        self.comparisons = [
            Comparison(method, rival, settings)
            for method, rival in self._pairs(list(results.methods))
            for settings in groups
        ]

    @property
    def limits(self) -> tuple[float, float]:
        """What the effect cannot pass."""
        if self.claim.kind != "scores":
            return -inf, inf
        unit = 1 if self.measure.is_cost else 100
        return unit * self.measure.lowest, unit * self.measure.highest

    def _target(self) -> Target:
        claim = self.claim
        if claim.kind in ("scores", "changes"):
            low = -inf if claim.at_least is None else claim.at_least
            high = inf if claim.at_most is None else claim.at_most
            # A bound that no score can pass would only be crossed by the interval.
            if low > self.limits[0] and high >= self.limits[1]:
                return Target(low)
            if low <= self.limits[0] and high < self.limits[1]:
                return Target(high=high)
            return Target(low, high)
        margin = log(claim.margin or 1) if self.is_ratio else claim.margin or 0.0
        return Target(-margin, margin) if claim.is_tie else Target(margin, inf, not margin)

    def _pairs(self, labels: list[str]) -> list[tuple[str, str | None]]:
        claim = self.claim
        if claim.pairs:
            return list(claim.pairs.items())
        rivals: Sequence[str | None] = claim.against or [None]
        if claim.kind in ("first", "last"):
            rivals = [label for label in labels if label not in claim.method]
        return [(method, rival) for method in claim.method or labels for rival in rivals]

    def _setting_groups(self, everything: list[NoiseSetting]) -> list[list[NoiseSetting]]:
        def named(setting: NoiseSetting, *fields: str) -> bool:
            wanted = {name: getattr(self.claim.noise, name) for name in fields}
            actual = replace(setting, share=round(setting.share, 9))
            wanted["share"] = [round(share, 9) for share in self.claim.noise.share]
            return all(getattr(actual, name) in among for name, among in wanted.items() if among)

        fields = "kind", "scale", "on_test", "rounded"
        settings = distinct([setting for setting in everything if named(setting, *fields)])
        if self.claim.kind != "falls":
            return [settings] if self.claim.pooled and settings else [[s] for s in settings]
        clean = [s for s in everything if not s.share and named(s)][:1]
        sweeps: dict[NoiseSetting, list[NoiseSetting]] = {}
        for setting in settings:
            if setting.share:
                sweeps.setdefault(replace(setting, share=0), [*clean]).append(setting)
        return [sweep for sweep in sweeps.values() if len(sweep) > 1]

    def cells(self, dataset: str, label: str, comparison: Comparison) -> list[ScoreKey]:
        return [ScoreKey(dataset, label, noise, self.selection) for noise in comparison.settings]

    def cells_read(self, comparison: Comparison) -> set[ScoreKey]:
        return {
            cell
            for dataset in self._read_sets
            for label in comparison.labels
            for cell in self.cells(dataset, label, comparison)
        }

    def sample(self, results: Results, dataset: str, comparison: Comparison) -> np.ndarray:
        """The effect in each repeat and fold of one set. It holds NaN if a score is missing."""
        claim, method = self.claim, comparison.method

        def values(label: str, on: str = dataset, batch: int | None = None) -> np.ndarray:
            return self._values(results, self.cells(on, label, comparison), batch or claim.batch)

        own = values(method)
        if claim.kind == "falls":
            shares = np.array([setting.share for setting in comparison.settings])
            centred = shares - shares.mean()
            return -np.ptp(shares) * np.tensordot(centred, own, 1) / (centred @ centred)
        if claim.kind == "changes":
            return _difference(own, values(method, batch=1))
        if claim.kind == "same":
            return _difference(own, values(method, on=claim.datasets[0]))
        if comparison.rival is None:
            return own.mean(0)
        if self.column == "fit_seconds" and self._machines_differ(results, dataset, comparison):
            return _UNKNOWN
        lead = _difference(own, values(comparison.rival))
        return -lead if self.is_turned else lead

    def _values(
        self, results: Results, cells: list[ScoreKey], batch: int | str | None
    ) -> np.ndarray:
        """Settings × repeats × folds."""
        table = _aligned([results.sample(cell, self.column, batch) for cell in cells])
        if self.is_ratio:
            return np.log(table.clip(min=_SMALLEST_COST))
        return table if self.measure.is_cost else 100 * table

    def _machines_differ(self, results: Results, dataset: str, comparison: Comparison) -> bool:
        """Times compare only if each fold's two fits were made on one machine."""
        own, other = (
            [results.columns["machine"][results.rows(cell)].tolist() for cell in cells]
            for cells in (self.cells(dataset, label, comparison) for label in comparison.labels)
        )
        return own != other


def _aligned(samples: Sequence[np.ndarray]) -> np.ndarray:
    """Stacked, on the repeats that all have. If their folds differ, each repeat has one mean."""
    repeats = min(sample.shape[-2] for sample in samples)
    if len({sample.shape[-1] for sample in samples}) > 1:
        samples = [sample.mean(-1, keepdims=True) for sample in samples]
    return np.array([sample[..., :repeats, :] for sample in samples])


def _difference(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    first, second = _aligned([first, second])
    return (first - second).mean(0)
