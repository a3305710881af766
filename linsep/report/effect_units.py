"""A claim's effects as a page shows them: as numbers with their unit, and as spans of a plot."""

from dataclasses import dataclass
from math import ceil, exp, inf, isfinite, isnan, nan
from typing import Self

import numpy as np

from linsep.analysis.intervals import ALPHA, DIGITS, Estimate, Target
from linsep.analysis.verdicts import Judgement
from linsep.common.wording import fixed, significant, with_interval
from linsep.report.blocks import IntervalPlot, Span

MAX_ROWS = 48  # of a plot, and of the detail under it


@dataclass(frozen=True)
class EffectUnits:
    """How a claim's effects are shown."""

    suffix: str = ""
    is_ratio: bool = False  # effects are logarithms, and are shown as factors
    alpha: float = ALPHA
    limits: tuple[float, float] = (-inf, inf)
    decimals: int | None = None
    figures: int = 4  # significant ones, where there are no `decimals`
    is_signed: bool = False

    @classmethod
    def of(cls, judgement: Judgement) -> Self:
        effects, measure = judgement.effects, judgement.effects.measure
        suffix = "×" if effects.is_ratio else ""
        if measure.is_percent:
            suffix = " points" if effects.is_difference else "%"
        return cls(
            suffix,
            effects.is_ratio,
            judgement.alpha,
            effects.limits,
            decimals=None if measure.is_cost else 2 if measure.is_percent else 4,
            figures=3,
            is_signed=effects.is_signed,
        )

    def ends(self, effect: Estimate) -> tuple[float, ...]:
        """The effect and the ends of its interval, which stop where the measure does."""
        values = effect.mean, *effect.interval(self.alpha)
        return tuple(np.clip(values, *self.limits).tolist())

    def shown(self, value: float) -> float:
        return exp(min(value, 700)) if self.is_ratio and value != inf else value

    def numbers(self, effect: Estimate) -> tuple[float, ...]:
        return tuple(map(self.shown, self.ends(effect)))

    def number(self, value: float) -> str:
        if self.decimals is None:
            return significant(self.shown(value), self.figures)
        return fixed(value, self.decimals, self.is_signed)

    def effect(self, effect: Estimate, with_unit: bool = True) -> str:
        """As in "+1.20 points (+0.40 to +2.00)"."""
        mean, low, high = map(self.number, self.ends(effect))
        mean += self.suffix if with_unit and isfinite(effect.mean) else ""
        return mean if low == high else with_interval(mean, low, high)

    def interval(self, effect: Estimate) -> str:
        _, low, high = map(self.number, self.ends(effect))
        return f"{low} to {high}"

    def needed(self, target: Target) -> str:
        return target.in_words(self.shown(target.low), self.shown(target.high))

    def size(self, value: float) -> str:
        """As in "1 point" or "0.5 points"."""
        return significant(value, 4) + (self.suffix.rstrip("s") if value == 1 else self.suffix)

    def bound(self, value: float) -> str:
        """A round size that is above `value`."""
        step = 10.0 ** (1 - (self.decimals or 2))
        return self.size(round(step * ceil(value / step + 1e-9), DIGITS))

    def span(self, effect: Estimate, verdict: str, wider: Estimate | None = None) -> Span:
        mean, low, high = self.ends(effect)
        _, wide_low, wide_high = self.ends(wider or Estimate(nan))
        return Span(mean, low, high, wide_low, wide_high, verdict)

    def plot(self, spans: list[Span], target: Target, deciding: int = 0) -> IntervalPlot | None:
        known = [span for span in spans if not isnan(span.mean)][:MAX_ROWS]
        return (
            IntervalPlot(known, target.low, target.high, self.is_ratio, deciding) if known else None
        )
