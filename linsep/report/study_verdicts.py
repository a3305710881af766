"""A study's effects, judged by the rule for all claims and put into words."""

from collections.abc import Mapping
from math import exp, isnan
from typing import Literal

from linsep.analysis.intervals import ALPHA, INCONCLUSIVE, Estimate, Target
from linsep.analysis.rule import verdict_on_parts
from linsep.report.verdict_blocks import IntervalPlot, Span, Verdict
from linsep.wording import significant, with_interval

# An estimate; several, by name; or a value with the ends of its own 95% interval.
Effect = Estimate | Mapping[str, Estimate] | tuple[float, float, float]
Needs = Literal["all", "any"]
_MAX_ROWS = 48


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
