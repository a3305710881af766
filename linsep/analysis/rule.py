"""The rule that turns each set's effect into a verdict. docs/statistics.md states it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from math import nan

import numpy as np
from scipy.special import chdtrc, stdtr

from linsep.analysis import standard_errors
from linsep.analysis.intervals import ALPHA, DIGITS, Estimate, Target, verdict_from


@dataclass(frozen=True)
class Rule:
    """How one of a claim's comparisons is judged."""

    target: Target
    sources: Sequence[Sequence[int]]  # the sets' positions, grouped where they share rows
    holds_on: str = "average"
    for_other_sets: bool = False
    alpha: float = ALPHA
    comparisons: int = 1
    needs_all: bool = True  # of the comparisons; otherwise any one will do
    cannot_refute: Collection[int] = ()  # the positions of sets
    span: float = nan  # by how much another set could differ, if all of these tie

    def level(self, to_show: bool) -> float:
        """The significance level, divided among the comparisons where one alone can decide."""
        return self.alpha if to_show == self.needs_all else self.alpha / self.comparisons

    def verdict(self, sets: Estimate) -> str:
        return verdict_from(*self.decide(sets))

    def decide(self, sets: Estimate) -> tuple[np.ndarray, np.ndarray]:
        """Whether the comparison is shown, and whether it is refuted."""
        shown, refuted = self._decide(sets)
        if self.cannot_refute:
            is_barred = np.isin(np.arange(sets.mean.shape[-1]), list(self.cannot_refute))
            rest = replace(sets, mean=np.where(is_barred, nan, sets.mean))
            refuted = refuted & self._decide(rest)[1]
        return shown, refuted & ~shown

    def without(self, source: Sequence[int]) -> "Rule":
        return replace(self, sources=[other for other in self.sources if other != source])

    def by_source(self, sets: Estimate) -> Estimate:
        """One estimate for each source that has scores."""
        has_scores = ~np.isnan(sets.mean).reshape(-1, sets.mean.shape[-1]).any(0)
        known = ([at for at in source if has_scores[at]] for source in self.sources)
        return _one_for_each(list(filter(None, known)), sets)

    def average(self, sets: Estimate) -> Estimate:
        """Over the sources that have scores."""
        sources = self.by_source(sets)
        if not sources.mean.shape[-1]:
            return Estimate(np.full(sets.mean.shape[:-1], nan))
        if self.for_other_sets:
            return standard_errors.over_sets(sources, self.span)
        return standard_errors.mean_of_independent(sources)

    def _decide(self, sets: Estimate) -> tuple[np.ndarray, np.ndarray]:
        inside, outside = self._p_values(sets)
        return inside <= self.level(to_show=True) / 2, outside <= self.level(to_show=False) / 2

    def _p_values(self, sets: Estimate) -> tuple[np.ndarray, np.ndarray]:
        if self.holds_on == "average":
            return p_values(self.average(sets), self.target)
        count = len(self.sources)
        if self.holds_on == "most":
            needed, sources = count // 2 + 1, _one_for_each(self.sources, sets)
            inside, outside = p_values(_with_shared_skew(sources), self.target)
        else:
            needed, each = count, p_values(_with_shared_skew(sets), self.target)
            worst = [each[0][..., source].max(-1) for source in self.sources]
            bonferroni = [len(source) * each[1][..., source].min(-1) for source in self.sources]
            inside, outside = np.stack(worst, axis=-1), np.stack(bonferroni, axis=-1).clip(max=1)
        return partial_conjunction(inside, needed), partial_conjunction(outside, count - needed + 1)


def _one_for_each(sources: Sequence[Sequence[int]], sets: Estimate) -> Estimate:
    if all(len(source) == 1 for source in sources):
        return sets.take([source[0] for source in sources])
    return Estimate.stacked(standard_errors.mean_of_dependent(sets.take(s)) for s in sources)


def _with_shared_skew(sets: Estimate) -> Estimate:
    """Fisher's method adds up a skew that the sets share, so their mean skew is what matters."""
    known = np.count_nonzero(~np.isnan(sets.skew), axis=-1, keepdims=True)
    return replace(sets, skew=np.nansum(sets.skew, -1, keepdims=True) / known.clip(min=1))


def p_values(effect: Estimate, target: Target) -> tuple[np.ndarray, np.ndarray]:
    """One that is small if the effect is surely in the range, and one if it is surely outside."""
    is_exact, skew = np.round(effect.error, DIGITS) == 0, np.nan_to_num(effect.skew)
    error = np.where(is_exact, 1.0, effect.error)
    below, above = (target.low - effect.mean) / error, (effect.mean - target.high) / error
    depth = np.minimum(_allow_for_skew(-below, skew), _allow_for_skew(-above, -skew))
    excess = np.maximum(_allow_for_skew(below, -skew), _allow_for_skew(above, skew))
    inside = stdtr(effect.freedom, -depth)
    # From one end of a narrow range, chance can also take the estimate out past the other.
    width = (target.high - target.low) / error
    outside = stdtr(effect.freedom, -excess) + stdtr(effect.freedom, -excess - width)
    holds, is_unknown = target.holds(effect.mean), np.isnan(inside)
    return (
        np.where(is_unknown, 1.0, np.where(is_exact, ~holds, inside)),
        np.where(is_unknown, 1.0, np.where(is_exact, holds, np.minimum(outside, 1))),
    )


def _allow_for_skew(t: np.ndarray, skew: np.ndarray) -> np.ndarray:
    """Johnson's correction of t, wherever it lowers t. The bounds keep the result rising with t."""
    return t + np.clip(skew, -0.75, 0) * (2 * np.minimum(t**2, 4) + 1) / 6


def partial_conjunction(p: np.ndarray, needed: int) -> np.ndarray:
    """Benjamini and Heller's p-value for "at least `needed` of these effects are real"."""
    largest = np.sort(p, axis=-1)[..., needed - 1 :]
    with np.errstate(divide="ignore"):
        return chdtrc(2 * largest.shape[-1], -2 * np.log(largest).sum(-1))
