"""What it would take to decide an open claim, if its estimates are right."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from math import inf, isfinite, isnan, nan, prod, sqrt
from typing import NamedTuple

import numpy as np
from scipy.special import stdtr, stdtrit

from linsep.analysis.decisions import Decision, Finding
from linsep.analysis.intervals import DIGITS, INCONCLUSIVE, NOT_REPRODUCED, Estimate
from linsep.analysis.rule import Rule
from linsep.analysis.verdicts import Judgement
from linsep.config.repeats import MIN_REPEATS

POWER = 0.8
GIVE_UP_BELOW = 0.1  # the chance of deciding a claim by the cap
MAX_SETS = 1000
_DRAWS = 1000


class Need(NamedTuple):
    repeats: float  # infinite if no number up to the cap will do, NaN if there is no interval
    is_limited_by_data: bool = False  # no number of repeats would decide it
    sets: float = inf


def need_of(decision: Decision, cap: int) -> Need:
    """What the easiest comparison that decides the claim alone needs, or else the hardest."""
    waiting = [found for found in decision.findings if found.verdict == INCONCLUSIVE]
    needs = [(_need(found, cap), _leans_against(found) == decision.needs_all) for found in waiting]
    if not needs or any(isnan(need.repeats) for need, _ in needs):
        return Need(nan)
    if alone := [need for need, decides_alone in needs if decides_alone]:
        return min(alone)
    return max(need for need, _ in needs)


def _leans_against(finding: Finding) -> bool:
    if finding.rule.holds_on == "average":
        return not finding.rule.target.holds(finding.effect.mean)
    return bool(finding.rule.decide(Estimate(finding.sets.mean, 0.0))[1])


def _need(finding: Finding, cap: int) -> Need:
    rule, sets, done = finding.rule, finding.for_planning, finding.repeats
    effect = rule.average(sets)
    if isnan(effect.error):
        return Need(nan)
    if rule.holds_on != "average":
        if not any(rule.decide(Estimate(sets.mean, sets.floor, sets.freedom))):
            return Need(inf, is_limited_by_data=bool(np.any(sets.floor > 0)))
        return Need(_repeats_by_simulation(rule, sets, done, cap))
    count = sets_needed(rule, effect) if rule.for_other_sets else inf
    if effect.floor > 0 and power(rule, replace(effect, error=effect.floor)) < 0.5:
        return Need(inf, True, count)
    return Need(repeats_needed(rule, effect, done, cap), False, count)


def power(rule: Rule, effect: Estimate) -> float:
    """The chance that an estimate with this error is decided, if `effect.mean` is the truth."""
    target, error = rule.target, max(effect.error, 10**-DIGITS)
    room = round(target.room(effect.mean), DIGITS)
    critical = stdtrit(effect.freedom, 1 - rule.level(to_show=room > 0) / 2)
    # To be shown, an effect must also stay clear of the range's other end.
    other = target.high - target.low - room if room > 0 else inf
    return float(stdtr(effect.freedom, np.array([abs(room), other]) / error - critical).sum() - 1)


def repeats_needed(rule: Rule, effect: Estimate, done: int, cap: int) -> float:
    """The fewest that decide it four times in five."""

    def later(repeats: int) -> Estimate:
        expected = effect.after(repeats / done)
        return replace(expected, freedom=effect.freedom) if rule.for_other_sets else expected

    return _fewest(rule, later, range(max(done + 1, MIN_REPEATS), cap + 1))


def sets_needed(rule: Rule, effect: Estimate) -> float:
    """The fewest that decide it four times in five."""
    done = int(effect.freedom) + 1

    def later(sets: int) -> Estimate:
        return Estimate(effect.mean, effect.error * sqrt(done / sets), sets - 1)

    return _fewest(rule, later, range(done + 1, MAX_SETS + 1))


def _fewest(rule: Rule, later: Callable[[int], Estimate], counts: range) -> float:
    first = bisect_left(counts, POWER, key=lambda count: power(rule, later(count)))
    return counts[first] if first < len(counts) else inf


def _repeats_by_simulation(rule: Rule, sets: Estimate, done: int, cap: int) -> float:
    for repeats in (3, 5, 10, 15, 20, 30, 40, 60, 80, cap):
        if repeats > done:
            later = sets.after(repeats / done)
            if sum(_chances(rule, later, later.error**2 - later.floor**2)) >= POWER:
                return repeats
    return inf


def chances_at(rule: Rule, sets: Estimate, growth: float) -> tuple[float, float]:
    """That a comparison is shown, and that it is refuted, at `growth` times the repeats."""
    later = sets.after(growth)
    return _chances(rule, later, sets.error**2 - later.error**2)


def _chances(rule: Rule, later: Estimate, variance_of_means: np.ndarray) -> tuple[float, float]:
    noise = np.random.RandomState(0).standard_normal((_DRAWS // 2, len(later.mean)))
    moves = np.vstack([noise, -noise]) * np.sqrt(np.nan_to_num(variance_of_means).clip(0))
    shown, refuted = rule.decide(replace(later, mean=later.mean + moves))
    return float(shown.mean()), float(refuted.mean())


def worth_repeating(judgement: Judgement, cap: int) -> list[int]:
    """The positions of the comparisons that may still decide the claim by `cap` repeats.

    One whose repeats have all tied goes on, whatever its verdict so far: nothing yet shows how
    large a difference would be. The comparisons are taken to be independent.
    """
    tied = [at for at, found in enumerate(judgement.findings) if found.has_only_ties]
    rest = {at: found for at, found in enumerate(judgement.findings) if at not in tied}
    if any(found.verdict == NOT_REPRODUCED for found in rest.values()):
        return []
    chances = {
        position: chances_at(found.rule, found.sets, cap / found.repeats)
        if isfinite(found.effect.mean)
        else (0.0, 0.0)
        for position, found in rest.items()
        if found.verdict == INCONCLUSIVE
    }
    all_shown = prod(shown for shown, _ in chances.values())
    any_refuted = 1 - prod(1 - refuted for _, refuted in chances.values())
    if all_shown + any_refuted < GIVE_UP_BELOW:
        return tied
    likely = [at for at, (_, refuted) in chances.items() if all_shown + refuted >= GIVE_UP_BELOW]
    return sorted(tied + (likely or list(chances)))


def minutes_to_reach(judgement: Judgement, repeats: int) -> float:
    """The further time on one core, at this run's mean time for a row of the scores, or NaN."""
    results, effects = judgement.results, judgement.effects
    scores, seconds = results.run.scores, results.run.info.work_seconds
    if not seconds or not results.computed_here:
        return nan
    if judgement.looks:  # only this claim's tasks would be repeated
        keys = {key for each in effects.comparisons for key in effects.keys_read(each)}
        rows = sum(map(len, map(results.up_to(1).rows, keys)))
    else:
        rows = int((scores["repeat"] == 0).sum())
    more = rows * (repeats - judgement.ordered[0].repeats)
    return float(more * seconds / scores["algorithm"].isin(results.computed_here).sum() / 60)
