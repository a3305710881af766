"""Any verdict in words and as a plot. evidence.py adds what only a run's claims have."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from math import ceil, exp, inf, isfinite, isnan, nan

import numpy as np

from linsep.analysis.decisions import Decision, Finding, judge_estimates
from linsep.analysis.forecast import need_of
from linsep.analysis.intervals import (
    ALPHA,
    DIGITS,
    INCONCLUSIVE,
    NOT_REPRODUCED,
    REPRODUCED,
    Estimate,
    Target,
)
from linsep.common.wording import capital, fixed, listed, sentences, significant, with_interval
from linsep.config.claims import OTHER_SETS
from linsep.report.blocks import IntervalPlot, Span, Verdict

MAX_ROWS = 48  # of a plot, and of the detail
MAX_GROWTH = 100  # a forecast names at most this many repeats, or times the trials made

# An estimate; several, by name; an exact value; or a value with the ends of its own interval.
Checked = Estimate | Mapping[str, Estimate] | float | tuple[float, float, float]
_OUTCOMES = {REPRODUCED: "passed", NOT_REPRODUCED: "failed", INCONCLUSIVE: "undecided"}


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


def over_sets_text(finding: Finding, units: EffectUnits, leader: str = "") -> str:
    """Beside a mean over sets, which a few of them can carry. `leader` gains from a plus."""
    if (count := len(means := finding.set_means)) < 2:
        return ""
    median = f"The median is {units.number(finding.median)}"
    if not leader:
        inside = finding.rule.target.holds(means).sum()
        return f"{median}, and the effect is in that range on {inside} of {count} sets."
    wins, ties, _ = finding.wins_ties_losses
    return (
        f"{median}; {leader} wins on {wins} of {count} sets{f' and ties on {ties}' * bool(ties)}."
    )


def notes_on_sets(decision: Decision, why_missing: str = "") -> Iterator[str]:
    for verdict, names in decision.hinge_sets().items():
        which = names[0] if len(names) == 1 else f"any one of {listed(names, 6)}"
        yield f"Without {which} the verdict would be {verdict}."
    if missing := {name: 0 for found in decision.findings for name in decision.left_out(found)}:
        yield f"Left out for missing scores{why_missing}: {listed(missing)}."


def forecast_text(
    decision: Decision, noun: str, cap: int, cost: Callable[[int], str] = lambda count: ""
) -> str:
    """What would decide it, in sets and in up to `cap` repeats or trials.

    It is empty if the effect has no interval.
    """
    deciding = decision.ordered[0]
    if decision.about == OTHER_SETS and len(deciding.set_means) < 2:
        return "One data set gives no interval for other sets: add more."
    if deciding.rests_on_tied_sets:
        return "These sets all tie, which does not show how much others would differ: add more."
    need = need_of(decision, cap)
    if isnan(need.repeats):
        return ""
    sets = f"{need.sets:,} sets" if isfinite(need.sets) else ""
    if isfinite(need.repeats):
        more = f"About {need.repeats:,} {noun}{cost(int(need.repeats))}"
        return f"{more}{f', or {sets},' if sets else ''} should decide this."
    if sets and cap:
        return f"More {noun} are unlikely to decide this; about {sets} should, if the effect holds."
    if sets:
        return f"About {sets} should decide this."
    if need.is_limited_by_data and decision.about != OTHER_SETS:
        return f"More {noun} are unlikely to decide this: it takes more rows."
    return "The effect is too close to the margin to decide."


def study_verdict(
    claim: str, decision: Decision[Finding], unit: str = "", is_ratio: bool = False
) -> Verdict:
    """For what `judge_samples` found. With `is_ratio`, the effects and target are logarithms."""
    units, deciding, step = EffectUnits(is_ratio=is_ratio), decision.ordered[0], ""
    if decision.verdict == INCONCLUSIVE:
        cap = 0 if decision.about == OTHER_SETS else MAX_GROWTH * deciding.repeats
        step = forecast_text(decision, "trials", cap) or "One value gives no interval: add more."
    evidence = _study_sentence(decision, units, unit, "claim")
    return Verdict(
        claim,
        decision.verdict,
        sentences(evidence, over_sets_text(deciding, units)),
        note=sentences(*notes_on_sets(decision)),
        about=decision.about,
        next_step=step,
        details=[
            f"{found.name}: {units.effect(found.effect)} {unit}".strip()
            for found in decision.ordered
            if len(decision.findings) > 1
        ],
        plot=units.plot(
            [units.span(f.effect, f.verdict) for f in decision.ordered], decision.target
        ),
    )


def check_verdict(what: str, effect: Checked, target: Target, unit: str = "") -> Verdict:
    """A test of linsep against a theorem or a target, which passes or fails."""
    units = EffectUnits()
    if isinstance(effect, tuple):
        found = f"{with_interval(*map(units.number, effect))} {unit}".strip()
        evidence = f"{found}; the check needs {units.needed(target)}."
        return Verdict(what, _OUTCOMES[target.verdict(*effect[1:])], evidence)
    if not isinstance(effect, Mapping):
        effect = {"": effect if isinstance(effect, Estimate) else Estimate(effect, 0.0)}
    decision = judge_estimates(effect, target)
    evidence = _study_sentence(decision, units, unit, "check")
    return Verdict(what, _OUTCOMES[decision.verdict], evidence)


def _study_sentence(decision: Decision[Finding], units: EffectUnits, unit: str, noun: str) -> str:
    deciding, count = decision.ordered[0], len(decision.findings)
    found = units.effect(deciding.effect)
    if decision.verdict == INCONCLUSIVE and not isnan(deciding.effect.error):
        found = f"anywhere from {units.interval(deciding.effect)}"
    if count > 1:
        which = "weakest" if decision.needs_all else "best"
        found = f"in the {which} of {count} cases ({deciding.name}), {found}"
    return (
        f"{capital(f'{found} {unit}'.strip())}; the {noun} needs {units.needed(decision.target)}."
    )
