"""A study's effects, judged by the rule for all claims and put into words."""

from collections.abc import Mapping
from dataclasses import replace
from math import exp, isfinite, isnan
from typing import Literal

import pandas as pd

from linsep.analysis.forecast import draws_needed
from linsep.analysis.intervals import ALPHA, INCONCLUSIVE, Estimate, Target, mean_of
from linsep.analysis.rule import verdict_on_parts
from linsep.common.wording import significant, with_interval
from linsep.config.claims import OTHER_SETS
from linsep.report.next_steps import omission_texts
from linsep.report.verdict_blocks import IntervalPlot, Span, Verdict

# An estimate; several, by name; or a value with the ends of its own 95% interval.
Effect = Estimate | Mapping[str, Estimate] | tuple[float, float, float]
Needs = Literal["all", "any"]
_MAX_ROWS = 48


def judged_on_samples(
    claim: str,
    samples: Mapping[str, pd.Series],
    target: Target,
    unit: str,
    needs: Needs,
    is_ratio: bool,
    about: str,
) -> Verdict:
    """Each sample holds independent effects: one a trial or, about other sets, one a named set."""
    parts = {name: mean_of(sample) for name, sample in samples.items()}
    found = replace(judged(claim, parts, target, unit, needs, is_ratio), about=about)
    if about == OTHER_SETS:
        changes = _omissions(list(samples.values()), target, needs)
        changes.pop(found.verdict, None)
        found = replace(found, note=" ".join(omission_texts(changes)))
    if found.verdict != INCONCLUSIVE:
        return found
    count = draws_needed(list(parts.values()), target, needs == "all", about == OTHER_SETS)
    step = "The effect is too close to the margin to decide."
    if isfinite(count):
        step = f"About {count:,} {'sets' if about == OTHER_SETS else 'trials'} should decide this."
    elif isnan(count):
        step = "One value gives no interval: add more."
    return replace(found, next_step=step)


def _omissions(samples: list[pd.Series], target: Target, needs: Needs) -> dict[str, list[str]]:
    """By verdict: the sets that would give it, if any one of them were left out."""
    verdicts: dict[str, list[str]] = {}
    for name in samples[0].index if len(samples[0]) > 2 else []:
        rest = [mean_of(sample.drop(name)) for sample in samples]
        verdicts.setdefault(verdict_on_parts(rest, target, needs == "all")[0], []).append(name)
    return verdicts


def judged(
    claim: str, effect: Effect, target: Target, unit: str, needs: Needs, is_ratio: bool
) -> Verdict:
    """With `is_ratio`, the effects and the target are logarithms, and are shown as factors."""
    if isinstance(effect, tuple):
        verdict = target.verdict(*effect[1:])
        spans = {"": Span(*effect, verdict=verdict)}
    else:
        parts = effect if isinstance(effect, Mapping) else {"": effect}
        verdict, each = verdict_on_parts(list(parts.values()), target, needs_all=needs == "all")
        spans = {
            name: Span(part.mean, *part.interval(ALPHA), verdict=own)
            for (name, part), own in zip(parts.items(), each, strict=True)
        }
    order = sorted(spans, key=lambda name: target.room(spans[name].mean), reverse=needs == "any")

    def shown(value: float) -> float:
        return exp(value) if is_ratio else value

    def in_words(span: Span, is_open: bool = False) -> str:
        mean, low, high = (significant(shown(x), 4) for x in (span.mean, span.low, span.high))
        if is_open and not isnan(span.low):
            return f"anywhere from {low} to {high} {unit}".strip()
        return f"{mean if low == high else with_interval(mean, low, high)} {unit}".strip()

    found = in_words(spans[order[0]], verdict == INCONCLUSIVE)
    wanted = target.in_words(shown(target.low), shown(target.high))
    details = []
    if len(spans) > 1:
        which = "weakest" if needs == "all" else "best"
        found = f"In the {which} of {len(spans)} cases ({order[0]}), {found}"
        details = [f"{name}: {in_words(spans[name])}" for name in order]
    sentence = f"{found[0].upper()}{found[1:]}; the claim needs {wanted}."
    known = [spans[name] for name in order if not isnan(spans[name].mean)][:_MAX_ROWS]
    plot = IntervalPlot(known, target.low, target.high, is_ratio) if known else None
    return Verdict(claim, verdict, sentence, details=details, plot=plot)
