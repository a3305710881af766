"""What it would take to decide an open claim, if its estimates hold."""

from collections.abc import Sequence
from math import ceil, inf, isfinite, prod
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri, stdtrit

from linsep.analysis.intervals import ALPHA, DIGITS, INCONCLUSIVE, Estimate, Estimates, Target
from linsep.analysis.rule import Rule, verdict_on_parts
from linsep.analysis.verdicts import Finding, Judgement
from linsep.config.repeats import MIN_REPEATS

POWER = 0.8
GIVE_UP_BELOW = 0.1  # the chance of deciding a claim by the cap
MAX_REPEATS = 100  # without `until_decided`, an effect that needs more is too close to the margin
MAX_SETS = 1000
_DRAWS = 1000


class Need(NamedTuple):
    repeats: float  # infinite if no number up to the cap will do, NaN if there is no telling
    is_limited_by_data: bool = False  # not even endless repeats would decide it
    sets: float = inf


def need_of(judgement: Judgement) -> Need:
    """A claim falls with its first comparison to fail, and stands only with its last to hold."""
    cap = max([MAX_REPEATS, *judgement.looks])
    waiting = [found for found in judgement.findings if found.verdict == INCONCLUSIVE]
    needs = [(_need(found, cap), _leans_against(found)) for found in waiting]
    if any(np.isnan(need.repeats) for need, _ in needs):
        return Need(np.nan)
    if against := [need for need, is_against in needs if is_against]:
        return min(against)
    return max((need for need, _ in needs), default=Need(np.nan))


def _leans_against(finding: Finding) -> bool:
    exact = Estimates.of(finding.sets.mean, 0.0)
    if finding.rule.holds_on == "average":
        return not finding.rule.target.holds(finding.effect.mean)
    return bool(finding.rule.decide(exact)[1])


def _need(finding: Finding, cap: int) -> Need:
    rule, sets, done = finding.rule, finding.for_planning, finding.repeats
    effect = rule.average(sets)
    if np.isnan(effect.error):
        return Need(np.nan)
    if rule.holds_on != "average":
        if not any(rule.decide(Estimates.of(sets.mean, sets.floor, sets.freedom))):
            return Need(inf, is_limited_by_data=bool(np.any(sets.floor > 0)))
        return Need(_repeats_by_simulation(rule, sets, done, cap))

    room = rule.target.room(float(effect.mean))
    alpha = rule.alpha if room > 0 else rule.alpha / rule.comparisons
    gap, critical = round(abs(room), DIGITS), float(stdtrit(effect.freedom, 1 - alpha / 2))
    error, floor = float(effect.error), float(effect.floor)
    count = sets_needed(error, len(rule.sources), gap, alpha) if rule.for_other_sets else inf
    if critical * floor > gap:
        return Need(inf, True, count)
    repeats = repeats_needed(done, gap, error, critical, floor)
    return Need(repeats if repeats <= cap else inf, False, count)


def repeats_needed(done: int, gap: float, error: float, critical: float, floor: float = 0) -> float:
    """For an interval to clear an edge `gap` away, four times in five."""
    allowed = (gap / (critical + ndtri(POWER))) ** 2 - floor**2
    if allowed <= 0:
        return inf
    return max(ceil(done * (error**2 - floor**2) / allowed), done + 1, MIN_REPEATS)


def sets_needed(error: float, count: int, gap: float, alpha: float) -> float:
    counts = np.arange(count + 1, MAX_SETS + 1)
    enough = counts[stdtrit(counts - 1, 1 - alpha / 2) * error * np.sqrt(count / counts) < gap]
    return int(enough[0]) if len(enough) else inf


def draws_needed(
    parts: Sequence[Estimate], target: Target, needs_all: bool, are_sets: bool
) -> float:
    """The trials or sets that would decide an open claim on plain means, as `verdict_on_parts`."""

    def count(part: Estimate, alpha: float) -> float:
        done, gap = int(part.freedom) + 1, round(abs(target.room(part.mean)), DIGITS)
        if are_sets:
            return sets_needed(part.error, done, gap, alpha)
        trials = repeats_needed(done, gap, part.error, stdtrit(part.freedom, 1 - alpha / 2))
        return trials if trials <= MAX_REPEATS * done else inf

    _, verdicts = verdict_on_parts(parts, target, needs_all)
    waiting = [part for part, own in zip(parts, verdicts, strict=True) if own == INCONCLUSIVE]
    if any(np.isnan(part.error) for part in waiting):
        return np.nan
    if deciding_alone := [part for part in waiting if target.holds(part.mean) != needs_all]:
        return min(count(part, ALPHA / len(parts)) for part in deciding_alone)
    return max(count(part, ALPHA) for part in waiting)


def _repeats_by_simulation(rule: Rule, sets: Estimates, done: int, cap: int) -> float:
    for repeats in (3, 5, 10, 15, 20, 30, 40, 60, 80, cap):
        if repeats > done:
            later = sets.after(repeats / done)
            if sum(_chances(rule, later, later.error**2 - later.floor**2)) >= POWER:
                return repeats
    return inf


def chances_at(rule: Rule, sets: Estimates, growth: float) -> tuple[float, float]:
    """That a comparison is shown, and that it is refuted, at `growth` times the repeats."""
    later = sets.after(growth)
    return _chances(rule, later, sets.error**2 - later.error**2)


def _chances(rule: Rule, later: Estimates, variance_of_means: np.ndarray) -> tuple[float, float]:
    noise = np.random.RandomState(0).standard_normal((_DRAWS // 2, len(later.mean)))
    moves = np.vstack([noise, -noise]) * np.sqrt(np.nan_to_num(variance_of_means).clip(0))
    shown, refuted = rule.decide(Estimates.of(later.mean + moves, *later[1:]))
    return float(shown.mean()), float(refuted.mean())


def worth_repeating(judgement: Judgement, cap: int) -> list[int]:
    """The positions of the open comparisons that may still decide the claim by `cap` repeats.

    The comparisons are taken to be independent.
    """
    chances = {
        position: chances_at(found.rule, found.sets, cap / found.repeats)
        if isfinite(found.effect.mean)
        else (0.0, 0.0)
        for position, found in enumerate(judgement.findings)
        if found.verdict == INCONCLUSIVE
    }
    all_shown = prod(shown for shown, _ in chances.values())
    any_refuted = 1 - prod(1 - refuted for _, refuted in chances.values())
    if all_shown + any_refuted < GIVE_UP_BELOW:
        return []
    likely = [at for at, (_, refuted) in chances.items() if all_shown + refuted >= GIVE_UP_BELOW]
    return likely or list(chances)
