"""The one rule that turns each set's effect into a verdict. docs/statistics.md states it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from math import nan

import numpy as np
from scipy.special import chdtrc, stdtr

from linsep.analysis import standard_errors
from linsep.analysis.intervals import ALPHA, DIGITS, Estimate, Estimates, Target, verdict_from


@dataclass(frozen=True)
class Rule:
    target: Target
    sources: Sequence[Sequence[int]]  # the sets' positions, grouped where they share rows
    holds_on: str = "average"
    for_other_sets: bool = False
    alpha: float = ALPHA
    comparisons: int = 1  # any one refutes the claim, so they share the risk of a false refutation
    cannot_refute: Collection[int] = ()
    error_without_spread: float = 0.0  # for other sets, where all these have the same effect

    def verdict(self, sets: Estimates) -> str:
        return verdict_from(*self.decide(sets))

    def decide(self, sets: Estimates) -> tuple[np.ndarray, np.ndarray]:
        """Whether the comparison is shown, and whether it is refuted."""
        shown, refuted = self._decide(sets)
        if self.cannot_refute:
            is_barred = np.isin(np.arange(sets.mean.shape[-1]), list(self.cannot_refute))
            rest = sets._replace(mean=np.where(is_barred, nan, sets.mean))
            refuted = refuted & self._decide(rest)[1]
        return shown, refuted & ~shown

    def without(self, source: Sequence[int]) -> "Rule":
        return replace(self, sources=[other for other in self.sources if other != source])

    def average(self, sets: Estimates) -> Estimates:
        """Over the sets that have scores."""
        known = [kept for source in self.sources if (kept := _known(sets, source))]
        if not known:
            return Estimates.of(np.full(sets.mean.shape[:-1], nan))
        if self.for_other_sets:
            effect = standard_errors.over_sets(_one_for_each(known, sets))
            if np.all(effect.error.round(DIGITS) == 0):
                error = self.error_without_spread
                return Estimates.of(effect.mean, error, floor=error)
            return effect
        return standard_errors.mean_of_independent(_one_for_each(known, sets))

    def _decide(self, sets: Estimates) -> tuple[np.ndarray, np.ndarray]:
        refuting = self.alpha / self.comparisons
        if self.holds_on == "average":
            effect = self.average(sets)
            shown = self.target.contains(*effect.interval(self.alpha))
            return shown, self.target.excludes(*effect.interval(refuting))
        count = len(self.sources)
        needed = count // 2 + 1 if self.holds_on == "most" else count
        inside, outside = self._p_values_by_source(sets)
        return (
            partial_conjunction(inside, needed) <= self.alpha / 2,
            partial_conjunction(outside, count - needed + 1) <= refuting / 2,
        )

    def _p_values_by_source(self, sets: Estimates) -> tuple[np.ndarray, np.ndarray]:
        if self.holds_on == "most":
            return p_values(_one_for_each(self.sources, sets), self.target)
        inside, outside = p_values(sets, self.target)
        worst = [inside[..., source].max(-1) for source in self.sources]
        bonferroni = [len(source) * outside[..., source].min(-1) for source in self.sources]
        return np.stack(worst, axis=-1), np.stack(bonferroni, axis=-1).clip(max=1)


def verdict_on_parts(
    parts: Sequence[Estimate], target: Target, needs_all: bool = True
) -> tuple[str, list[str]]:
    """On a claim that needs all of its parts, or any one; and on each part.

    Whichever verdict a single part can bring about, the parts share its risk.
    """
    shared = ALPHA / len(parts)
    showing, refuting = (ALPHA, shared) if needs_all else (shared, ALPHA)
    shown = [target.contains(*part.interval(showing)) for part in parts]
    refuted = [target.excludes(*part.interval(refuting)) for part in parts]
    whole = (all(shown), any(refuted)) if needs_all else (any(shown), all(refuted))
    return verdict_from(*whole), list(map(verdict_from, shown, refuted))


def _known(sets: Estimates, source: Sequence[int]) -> list[int]:
    return [position for position in source if not np.isnan(sets.mean[..., position]).any()]


def _one_for_each(sources: Sequence[Sequence[int]], sets: Estimates) -> Estimates:
    if all(len(source) == 1 for source in sources):
        return sets.take([source[0] for source in sources])
    return Estimates.stacked(standard_errors.mean_of_dependent(sets.take(s)) for s in sources)


def p_values(sets: Estimates, target: Target) -> tuple[np.ndarray, np.ndarray]:
    """For each set: small if its effect is surely in the range, and small if surely outside."""
    is_exact = np.round(sets.error, DIGITS) == 0
    error = np.where(is_exact, 1.0, sets.error)
    below, above = (target.low - sets.mean) / error, (sets.mean - target.high) / error
    is_known = ~np.isnan(sets.skew)
    skew = np.nansum(sets.skew, -1, keepdims=True) / is_known.sum(-1, keepdims=True).clip(min=1)
    inside = stdtr(sets.freedom, -np.minimum(_wary(-below, skew), _wary(-above, -skew)))
    outside = stdtr(sets.freedom, -np.maximum(_wary(below, -skew), _wary(above, skew)))
    outside = ((2 if target.is_band else 1) * outside).clip(max=1)
    holds, is_unknown = target.holds(sets.mean), np.isnan(inside)
    return (
        np.where(is_unknown, 1.0, np.where(is_exact, ~holds, inside)),
        np.where(is_unknown, 1.0, np.where(is_exact, holds, outside)),
    )


def _wary(t: np.ndarray, skew: np.ndarray) -> np.ndarray:
    """Johnson's correction of t for skew, wherever it lowers t. The bounds keep it rising with t.

    Fisher's method adds up a skew that the sets share, so the more sets, the more it matters.
    """
    return t + skew.clip(-0.75, 0) * (2 * np.minimum(t**2, 4) + 1) / 6


def partial_conjunction(p: np.ndarray, needed: int) -> np.ndarray:
    """Benjamini and Heller's p-value for "at least `needed` of these effects are real"."""
    largest = np.sort(p, axis=-1)[..., needed - 1 :]
    with np.errstate(divide="ignore"):
        return chdtrc(2 * largest.shape[-1], -2 * np.log(largest).sum(-1))
