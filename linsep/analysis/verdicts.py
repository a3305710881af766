"""Verdicts on a run's claims. docs/statistics.md states the rule."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import inf, isfinite, log, nan
from typing import NamedTuple

import numpy as np
from scipy.special import bdtr

from linsep.analysis.intervals import (
    ALPHA,
    INCONCLUSIVE,
    NOT_REPRODUCED,
    REPRODUCED,
    Estimate,
    Target,
    all_hold,
    mean_of,
)
from linsep.analysis.results import Results, ScoreKey, Setting, distinct
from linsep.config.claims import COSTS, Claim

_SMALLEST_COST = 1e-12  # keeps the logarithm of an empty ensemble finite


class Comparison(NamedTuple):
    """One of the things that must all hold for a claim to hold."""

    method: str
    rival: str | None
    settings: Sequence[Setting]


@dataclass
class Finding:
    comparison: Comparison
    verdict: str
    effect: Estimate
    by_set: dict[str, Estimate]
    left_out: list[str]
    set_verdicts: Counter[str] = field(default_factory=Counter)  # empty if judged on the average


class Judgement:
    """One claim under one selection."""

    def __init__(self, results: Results, claim: Claim, selection: str) -> None:
        self.results, self.claim, self.selection = results, claim, selection
        self.measure = claim.measure(results.metrics[0])
        self.is_ratio = self.measure in COSTS and claim.kind != "scores"
        self.datasets = claim.datasets or list(results.datasets)
        self.holds_on = claim.holds_on
        if claim.kind == "same":
            self.datasets, self.holds_on = self.datasets[1:], "every"
        self.target = self._target()
        comparisons = self._comparisons()
        self.findings = [self._find(each, ALPHA / len(comparisons)) for each in comparisons]
        self.verdict = all_hold(finding.verdict for finding in self.findings)

    def _target(self) -> Target:
        claim = self.claim
        if claim.kind in ("scores", "changes"):
            low, high = claim.at_least, claim.at_most
            return Target(-inf if low is None else low, inf if high is None else high)
        margin = log(claim.margin or 1) if self.is_ratio else claim.margin or 0.0
        return Target(-margin, margin) if claim.is_tie else Target(margin, inf, not margin)

    def _comparisons(self) -> list[Comparison]:
        claim, labels = self.claim, list(self.results.methods)
        rivals: Sequence[str | None] = claim.against or [None]
        if claim.kind in ("first", "last"):
            rivals = [label for label in labels if label not in claim.method]
        return [
            Comparison(method, rival, settings)
            for method in claim.method or labels
            for rival in rivals
            for settings in self._setting_groups()
        ]

    def _setting_groups(self) -> list[list[Setting]]:
        def named(setting: Setting, *fields: str) -> bool:
            wanted = {name: getattr(self.claim.noise, name) for name in fields}
            actual = replace(setting, share=round(setting.share, 9))
            wanted["share"] = [round(share, 9) for share in self.claim.noise.share]
            return all(getattr(actual, name) in among for name, among in wanted.items() if among)

        everything = self.results.all_settings
        settings = distinct([s for s in everything if named(s, "kind", "scale", "on_test")])
        if self.claim.kind != "falls":
            return [settings] if self.claim.pooled and settings else [[s] for s in settings]
        clean = [s for s in everything if not s.share and named(s)][:1]
        sweeps: dict[Setting, list[Setting]] = {}
        for setting in settings:
            if setting.share:
                sweeps.setdefault(replace(setting, share=0), [*clean]).append(setting)
        return [sweep for sweep in sweeps.values() if len(sweep) > 1]

    def _sample(
        self, dataset: str, label: str, settings: Sequence[Setting], batch: int | str | None
    ) -> np.ndarray:
        """A row for each setting, in points or as a logarithm."""
        cells = [ScoreKey(dataset, label, setting, self.selection) for setting in settings]
        samples = [self.results.sample(cell, self.measure, batch) for cell in cells]
        table = np.array(np.broadcast_arrays(*samples))
        if self.is_ratio:
            return np.log(table.clip(min=_SMALLEST_COST))
        return table if self.measure in COSTS else 100 * table

    def _effects(self, dataset: str, comparison: Comparison) -> np.ndarray:
        """The effect in each fold of one set."""
        method, rival, settings = comparison
        own = self._sample(dataset, method, settings, self.claim.batch)
        if self.claim.kind == "falls":
            shares = np.array([setting.share for setting in settings])
            centred = shares - shares.mean()
            return -np.ptp(shares) * (centred @ own) / (centred @ centred)
        if self.claim.kind == "changes":
            return (own - self._sample(dataset, method, settings, 1)).mean(0)
        if self.claim.kind == "same":
            first = self._sample(self.claim.datasets[0], method, settings, self.claim.batch)
            return (own - first).mean(0) if own.shape == first.shape else np.array([nan])
        if rival is None:
            return own.mean(0)
        if self.measure == "fit_seconds" and self._machines_differ(dataset, comparison):
            return np.array([nan])
        lead = (own - self._sample(dataset, rival, settings, self.claim.batch)).mean(0)
        return -lead if self.less_is_better != (self.claim.kind == "last") else lead

    @property
    def less_is_better(self) -> bool:
        return self.measure in (*COSTS, "forgetting")

    def _machines_differ(self, dataset: str, comparison: Comparison) -> bool:
        """Times compare only if each fold's two fits were made on one machine."""
        machine = self.results.columns["machine"]
        for setting in comparison.settings:
            own, other = (
                machine[self.results.rows(ScoreKey(dataset, str(label), setting, self.selection))]
                for label in comparison[:2]
            )
            if not np.array_equal(own, other):
                return True
        return False

    def _find(self, comparison: Comparison, alpha: float) -> Finding:
        exact = self.measure != "fit_seconds"
        by_set = {}
        for name in self.datasets:
            effects = self._effects(name, comparison)
            if not np.isnan(effects).any():
                by_set[name] = self.results.within(name, effects, exact)
        left_out = [name for name in self.datasets if name not in by_set]
        sources = self.results.sources(list(by_set))
        effect = mean_of([np.mean([by_set[name].mean for name in same]) for same in sources])
        if len(by_set) == 1:
            (effect,) = by_set.values()
        finding = Finding(comparison, self._verdict(effect, alpha), effect, by_set, left_out)

        # One data set under several protocols has no average to test: each must hold.
        one_source = len(by_set) > 1 and len(sources) == 1
        if len(self.datasets) > 1 and (self.holds_on != "average" or one_source):
            self._judge_set_by_set(finding, alpha)
        return finding

    def _judge_set_by_set(self, finding: Finding, alpha: float) -> None:
        total, most = len(self.datasets), self.holds_on == "most"
        needed = total // 2 + 1 if most else total
        each_alpha = alpha if most else alpha / total
        counts = Counter(self._verdict(effect, each_alpha) for effect in finding.by_set.values())
        finding.set_verdicts = counts
        if counts[REPRODUCED] >= needed:
            finding.verdict = REPRODUCED
        elif counts[NOT_REPRODUCED] > total - needed:
            finding.verdict = NOT_REPRODUCED
        else:
            finding.verdict = self._sign_test(finding, alpha) if most else INCONCLUSIVE

    def _sign_test(self, finding: Finding, alpha: float) -> str:
        """Sets too small to decide alone can still agree too often for chance."""
        total = len(self.datasets)
        if len(self.results.sources(self.datasets)) < total:
            return INCONCLUSIVE
        seen = self.seen_on(finding)
        if bdtr(total - seen, total, 0.5) <= ALPHA / 2:
            return REPRODUCED
        # Chance alone throws a small set's mean out of a band, so a band is not refuted this way.
        is_band = isfinite(self.target.high - self.target.low)
        if not is_band and bdtr(seen + len(finding.left_out), total, 0.5) <= alpha / 2:
            return NOT_REPRODUCED
        return INCONCLUSIVE

    def seen_on(self, finding: Finding) -> int:
        """On how many sets the mean effect is as claimed."""
        return sum(self.target.holds(effect.mean) for effect in finding.by_set.values())

    def _verdict(self, effect: Estimate, refuting_alpha: float) -> str:
        """One failed part refutes a claim, so the parts share the 5% risk of a false refutation."""
        verdict = self.target.verdict(*effect.interval())
        if verdict == NOT_REPRODUCED:
            return self.target.verdict(*effect.interval(refuting_alpha))
        return verdict


def judge_claims(results: Results) -> list[Judgement]:
    claims = results.run.info.config.claims
    return [Judgement(results, claim, how) for claim in claims for how in results.selections]
