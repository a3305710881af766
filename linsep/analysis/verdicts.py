"""Verdicts on a run's claims. docs/statistics.md states the rule."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf, isnan

import numpy as np

from linsep.analysis import standard_errors
from linsep.analysis.effects import Comparison, Effects
from linsep.analysis.intervals import (
    DIGITS,
    INCONCLUSIVE,
    NOT_REPRODUCED,
    REPRODUCED,
    Estimate,
    Estimates,
    all_hold,
)
from linsep.analysis.results import Results
from linsep.analysis.rule import Rule
from linsep.common.metrics import METRICS
from linsep.config.claims import NEW_ROWS, OTHER_SETS, THESE_DATA, Claim
from linsep.config.repeats import UntilDecided

# A constant answer's mean over unequal folds differs a little from its score on all rows.
_FOLD_ROUNDING = 0.001


@dataclass(frozen=True)
class Finding:
    """One comparison, judged. Each `Estimates` has an entry for every set of the claim."""

    comparison: Comparison
    rule: Rule
    repeats: int
    sets: Estimates  # what the verdict rests on
    on_new_rows: Estimates
    for_planning: Estimates  # as `sets`, with a guess at the errors that too few repeats hide
    # By set: the reconstructions that do not beat the constant answer there.
    weak: dict[str, list[str]]

    @cached_property
    def verdict(self) -> str:
        return self.rule.verdict(self.sets)

    @cached_property
    def effect(self) -> Estimate:
        return self.rule.average(self.sets).item()

    @property
    def is_withheld(self) -> bool:
        """Whether only a weak reconstruction's scores would refute it."""
        unbarred = replace(self.rule, cannot_refute=())
        return bool(self.weak) and unbarred.verdict(self.sets) != self.verdict


class Judgement:
    """One claim under one selection. `stops` gives the repeats to use for each comparison."""

    def __init__(
        self, results: Results, claim: Claim, selection: str, stops: Sequence[int] = ()
    ) -> None:
        self.results, self.claim, self.selection = results, claim, selection
        self.effects = effects = Effects(results, claim, selection)
        self.datasets, self.target = effects.datasets, effects.target
        self.sources = [
            [self.datasets.index(name) for name in names]
            for names in results.sources(self.datasets)
        ]
        self.holds_on = self._holds_on()
        self.about = claim.about or self._default_scope()
        repeats = results.run.info.config.validation.repeats
        self.looks: list[int] = []
        if isinstance(repeats, UntilDecided) and claim.about == THESE_DATA:
            self.looks = repeats.looks
        self.alpha = results.alpha / max(1, len(self.looks))
        views = [results.up_to(stop) for stop in stops]
        if len(views) != len(effects.comparisons):  # as after a merge, which adds rivals
            views = [results] * len(effects.comparisons)
        self.findings = list(map(self._find, views, effects.comparisons))
        self.verdict = all_hold(finding.verdict for finding in self.findings)

    def _holds_on(self) -> str:
        if len(self.datasets) == 1:
            return "average"
        # One data set under several protocols has no average to test: each must hold.
        if self.claim.kind == "same" or (len(self.sources) == 1 and self.claim.about != OTHER_SETS):
            return "every"
        return self.claim.holds_on

    def _default_scope(self) -> str:
        if self.holds_on == "average" and len(self.sources) > 1:
            return OTHER_SETS
        schemes = {self.results.datasets[name].scheme for name in self.datasets}
        return THESE_DATA if schemes == {"training"} else NEW_ROWS

    def _find(self, results: Results, comparison: Comparison) -> Finding:
        samples = {name: self.effects.sample(results, name, comparison) for name in self.datasets}
        scored = [name for name, sample in samples.items() if not np.isnan(sample).any()]
        estimates = [self._estimates(results, comparison, *each) for each in samples.items()]
        these, new, guessed = map(Estimates.stacked, zip(*estimates, strict=True))
        sets = {THESE_DATA: these, NEW_ROWS: new, OTHER_SETS: guessed}[self.about]
        weak = {name: own for name in scored if (own := self._weak(results, name, comparison))}
        rule = Rule(
            self.target,
            self.sources,
            self.holds_on,
            self.about == OTHER_SETS,
            self.alpha,
            len(self.effects.comparisons),
            [self.datasets.index(name) for name in weak],
            self._error_without_spread(results, scored, comparison),
        )
        repeats = min((len(samples[name]) for name in scored), default=0)
        planning = new if self.about == NEW_ROWS else guessed
        return Finding(comparison, rule, repeats, sets, new, planning, weak)

    def _estimates(
        self, results: Results, comparison: Comparison, dataset: str, sample: np.ndarray
    ) -> tuple[Estimates, Estimates, Estimates]:
        """On these data, on new rows, and a guess for these data."""
        scheme, metric = results.datasets[dataset].scheme, METRICS.get(self.effects.column)
        is_exact = self.effects.column != "fit_seconds" if scheme == "training" else bool(metric)
        these = results.on_these_data(dataset, sample, is_exact)
        new = results.on_new_rows(dataset, sample, is_exact)
        if new.error.round(DIGITS) == 0:
            error = self._error_without_spread(results, [dataset], comparison)
            new = Estimates.of(new.mean, error, floor=error)
        by_seed = sample.mean(1, keepdims=True) if scheme == "holdout" else sample
        return these, new, standard_errors.guessed_over_repeats(by_seed)

    def _error_without_spread(
        self, results: Results, datasets: Sequence[str], comparison: Comparison
    ) -> float:
        """A score that never varied is only as sure as its number of test rows makes it."""
        tested = [name for name in datasets if results.datasets[name].scheme != "training"]
        if not (metric := METRICS.get(self.effects.column)) or not tested:
            return 0.0

        def rows(dataset: str) -> int:
            cell = self.effects.cells(dataset, comparison.method, comparison)[0]
            counts = results.tested_classes(cell)
            return int(counts.sum() if metric.weighs_rows_equally else counts[counts > 0].min())

        distinct = sum(max(map(rows, source)) for source in results.sources(tested))
        return standard_errors.without_spread(distinct, self.alpha)

    def _weak(self, results: Results, dataset: str, comparison: Comparison) -> list[str]:
        name = self.effects.column if self.effects.column in METRICS else results.metrics[0]

        def is_weak(label: str) -> bool:
            cells = self.effects.cells(dataset, label, comparison)
            score = np.mean([results.values(cell, name).mean() for cell in cells])
            constant = METRICS[name].of_constant_answer(results.tested_classes(cells[0]))
            return bool(score <= constant + _FOLD_ROUNDING)

        rebuilt = [label for label in comparison.labels if results.methods[label].reconstruction]
        return list(filter(is_weak, rebuilt))

    @cached_property
    def ordered(self) -> list[Finding]:
        """First the finding that decides the verdict, or comes closest to overturning it."""

        def strength(finding: Finding) -> tuple[int, float]:
            mean = finding.effect.mean
            room = -inf if isnan(mean) else self.target.room(mean)
            return [NOT_REPRODUCED, INCONCLUSIVE, REPRODUCED].index(finding.verdict), room

        return sorted(self.findings, key=strength)

    def left_out(self, finding: Finding) -> list[str]:
        return [self.datasets[position] for position in np.flatnonzero(np.isnan(finding.sets.mean))]

    def omissions(self) -> dict[str, list[str]]:
        """By another verdict: the sets that would give it, if any one of them were left out."""
        changes: dict[str, list[str]] = {}
        for source in self.sources if len(self.sources) > 2 else []:
            verdict = all_hold(f.rule.without(source).verdict(f.sets) for f in self.findings)
            if verdict != self.verdict:
                names = " with ".join(self.datasets[position] for position in source)
                changes.setdefault(verdict, []).append(names)
        return changes


def judge_claims(results: Results) -> list[Judgement]:
    schedule = results.run.info.schedule
    stops = {how: dict(enumerate(own)) for how, own in schedule.stops.items()} if schedule else {}
    return [
        Judgement(results, claim, how, stops.get(how, {}).get(position, ()))
        for position, claim in enumerate(results.run.info.config.claims)
        for how in results.selections
    ]
