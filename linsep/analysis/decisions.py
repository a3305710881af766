"""A verdict on one comparison or several. A config's claims and a study's both end here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf, isnan
from typing import Generic, Literal, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from linsep.analysis.intervals import (
    ALPHA,
    DIGITS,
    INCONCLUSIVE,
    NOT_REPRODUCED,
    REPRODUCED,
    Estimate,
    Target,
    allow_for_ties,
    mean_of,
    verdict_from,
)
from linsep.analysis.rank_tests import wins_ties_losses
from linsep.analysis.rule import Rule
from linsep.config.claims import OTHER_SETS

Needs = Literal["all", "any"]


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One comparison, judged. Each estimate has an entry for every set of the claim."""

    rule: Rule
    sets: Estimate  # what the verdict rests on
    for_planning: Estimate  # the same, with a guess where too few repeats give no error
    repeats: int
    name: str = ""

    @cached_property
    def verdict(self) -> str:
        return self.rule.verdict(self.sets)

    @cached_property
    def effect(self) -> Estimate:
        return self.rule.average(self.sets)

    @cached_property
    def set_means(self) -> np.ndarray:
        """The effects that the mean is taken over. Sets that share rows give one."""
        return self.rule.by_source(self.sets).mean

    @property
    def rests_on_tied_sets(self) -> bool:
        """Whether all sets tie, so that only their number bounds the effect on other sets."""
        return self.rule.for_other_sets and len(set(self.set_means.round(DIGITS))) == 1

    @property
    def median(self) -> float:
        return float(np.median(self.set_means))

    @property
    def wins_ties_losses(self) -> tuple[int, int, int]:
        """The sets whose effect is above 0, at it, and below it."""
        return wins_ties_losses(self.set_means)


AnyFinding = TypeVar("AnyFinding", bound=Finding)


class Decision(Generic[AnyFinding]):
    """A claim that needs all of its findings to hold, or any one."""

    def __init__(
        self,
        findings: Sequence[AnyFinding],
        target: Target,
        about: str,
        datasets: Sequence[str],
        alpha: float = ALPHA,
    ) -> None:
        self.findings, self.target, self.about = findings, target, about
        self.datasets, self.alpha = datasets, alpha
        self.needs_all = all(finding.rule.needs_all for finding in findings)
        self.verdict = self._joined(finding.verdict for finding in findings)

    def _joined(self, verdicts: Iterable[str]) -> str:
        found = set(verdicts)
        if self.needs_all:
            return verdict_from(found == {REPRODUCED}, NOT_REPRODUCED in found)
        return verdict_from(REPRODUCED in found, found == {NOT_REPRODUCED})

    @cached_property
    def ordered(self) -> list[AnyFinding]:
        """First the finding that decides the verdict, or comes closest to overturning it."""

        def strength(finding: Finding) -> tuple[int, float]:
            mean = finding.effect.mean
            room = -inf if isnan(mean) else self.target.room(mean)
            return [NOT_REPRODUCED, INCONCLUSIVE, REPRODUCED].index(finding.verdict), room

        return sorted(self.findings, key=strength, reverse=not self.needs_all)

    def left_out(self, finding: Finding) -> list[str]:
        """The sets on which it has no scores."""
        means = zip(self.datasets, finding.sets.mean, strict=False)
        return [name for name, mean in means if isnan(mean)]

    def deciding_sets(self) -> dict[str, list[str]]:
        """For each other verdict, the sets whose removal, one at a time, would give it."""
        sources = self.findings[0].rule.sources if self.findings else []
        changes: dict[str, list[str]] = {}
        for source in sources if len(sources) > 2 else []:
            verdict = self._joined(f.rule.without(source).verdict(f.sets) for f in self.findings)
            if verdict != self.verdict:
                names = " with ".join(self.datasets[position] for position in source)
                changes.setdefault(verdict, []).append(names)
        return changes


def judge_samples(
    samples: Mapping[str, ArrayLike], target: Target, about: str, needs: Needs = "all"
) -> Decision[Finding]:
    """Judge the mean of each named sample of independent effects.

    About other sets, a sample is a Series with an effect for each data set. Otherwise it has an
    effect for each trial. If all trials tie, another is taken to differ by one unit.
    """
    if about == OTHER_SETS:
        table = pd.DataFrame({name: pd.Series(each, dtype=float) for name, each in samples.items()})
        sets = {name: Estimate(table[name].to_numpy()) for name in samples}
        return _decision(sets, target, about, needs, list(map(str, table.index)))
    trials = {name: np.asarray(each, dtype=float) for name, each in samples.items()}
    means = {name: allow_for_ties(mean_of(each), each, 1.0) for name, each in trials.items()}
    return judge_estimates(means, target, about, needs)


def judge_estimates(
    estimates: Mapping[str, Estimate], target: Target, about: str = "", needs: Needs = "all"
) -> Decision[Finding]:
    """As `judge_samples`, from means of trials whose errors are known."""
    sets = {name: Estimate.stacked([each]) for name, each in estimates.items()}
    return _decision(sets, target, about, needs, [])


def _decision(
    parts: Mapping[str, Estimate], target: Target, about: str, needs: Needs, datasets: list[str]
) -> Decision[Finding]:
    rule = Rule(
        target,
        [[position] for position in range(len(datasets) or 1)],
        for_other_sets=bool(datasets),
        comparisons=len(parts),
        needs_all=needs == "all",
    )
    findings = [
        Finding(rule=rule, sets=sets, for_planning=sets, repeats=_trials(sets), name=name)
        for name, sets in parts.items()
    ]
    return Decision(findings, target, about, datasets)


def _trials(sets: Estimate) -> int:
    return int(np.nan_to_num(sets.freedom[0], posinf=0)) + 1
