"""A judged claim in words."""

from math import exp, inf, isnan, nan

from linsep.analysis.intervals import INCONCLUSIVE, NOT_REPRODUCED, REPRODUCED, Estimate
from linsep.analysis.verdicts import Comparison, Finding, Judgement
from linsep.config.claims import COSTS
from linsep.metrics import MEASURES
from linsep.report.blocks import Verdict
from linsep.wording import (
    capital,
    counted,
    fixed,
    listed,
    percent,
    significant,
    with_interval,
)

_MAX_SPELT_OUT = 3
_VERBS = {
    "beats": "beats",
    "level": "is level with",
    "faster": "trains faster than",
    "same": "scores the same on these data sets",
    "first": "ranks first",
    "last": "ranks last",
    "falls": "falls as the noise rises",
    "scores": "reaches the stated value",
    "changes": "changes as stated over the batches",
}


def verdict_of(judgement: Judgement) -> Verdict:
    claim, results = judgement.claim, judgement.results
    subject = listed(claim.method) or "Every method"
    statement = (
        claim.text or f"{subject} {_VERBS[claim.kind]} {listed(claim.against)}".strip() + "."
    )
    named = {label for finding in judgement.findings for label in finding.comparison[:2]}
    notes = results.reconstructions(named)
    evidence = _evidence(judgement)
    selection = judgement.selection if results.selections != ["nested"] else ""
    return Verdict(statement, judgement.verdict, evidence, selection, " ".join(notes))


def weakest(judgement: Judgement) -> Finding | None:
    """The finding that decides the verdict, or comes closest to overturning it."""

    def strength(finding: Finding) -> tuple[int, float]:
        mean, target = finding.effect.mean, judgement.target
        room = -inf if isnan(mean) else min(mean - target.low, target.high - mean)
        return [NOT_REPRODUCED, INCONCLUSIVE, REPRODUCED].index(finding.verdict), room

    return min(judgement.findings, key=strength, default=None)


def numbers(judgement: Judgement, effect: Estimate | None) -> tuple[float, ...]:
    """The effect and its interval, in points or as factors."""
    values = (effect.mean, *effect.interval()) if effect else (nan, nan, nan)
    return tuple(exp(min(value, 700)) for value in values) if judgement.is_ratio else values


def effect_text(judgement: Judgement, effect: Estimate) -> str:
    mean, low, high = (_number(judgement, value) for value in numbers(judgement, effect))
    return mean if low == high else with_interval(mean, low, high)


def _number(judgement: Judgement, value: float) -> str:
    if judgement.measure in COSTS:
        return significant(value)
    return fixed(value, 2, signed=judgement.claim.kind not in ("scores", "falls"))


def comparison_text(judgement: Judgement, comparison: Comparison) -> str:
    method, rival, settings = comparison
    text = method
    if rival is not None:
        turned = judgement.less_is_better != (judgement.claim.kind == "last")
        sign = " ÷ " if judgement.is_ratio else " − "
        text = sign.join([rival, method] if turned else [method, rival])
    if judgement.claim.kind == "falls":
        span = f"{percent(settings[0].share)} to {percent(settings[-1].share)}"
        return f"{text} from {span} {settings[-1].family_title}"
    if len(settings) > 1:
        return f"{text} pooled over {len(settings)} noise settings"
    return f"{text} with {settings[0].title}" if len(judgement.results.settings) > 1 else text


def sets_text(judgement: Judgement, finding: Finding) -> str:
    counts = finding.set_verdicts
    if not counts:
        return ""
    if counts[REPRODUCED] == len(judgement.datasets):
        return f"shown on all {counts[REPRODUCED]} sets"
    seen = judgement.seen_on(finding)
    return (
        f"seen on {seen} of {len(judgement.datasets)} sets, shown on {counts[REPRODUCED]}, "
        f"ruled out on {counts[NOT_REPRODUCED]}"
    )


def quantity_text(judgement: Judgement) -> str:
    claim, title = judgement.claim, MEASURES[judgement.measure].title
    prefix = {"falls": "fall in ", "changes": "change in "}.get(claim.kind, "")
    unit = " in %" if claim.kind == "scores" else " in points"
    if judgement.measure in COSTS:
        unit = " as a ratio" * judgement.is_ratio
    batch = ""
    if judgement.results.has_batches:
        which = claim.batch or ("sum" if judgement.measure == "fit_seconds" else "last")
        words = {"sum": "summed over batches", "mean": "mean over batches", "last": "last batch"}
        since = "first batch to " * (claim.kind == "changes")
        batch = f" ({since}{words.get(str(which), f'batch {which}')})"
    return capital(f"{prefix}{title}{unit}{batch}")


def needs_text(judgement: Judgement) -> str:
    target = judgement.target
    ends = [exp(end) if judgement.is_ratio else end for end in (target.low, target.high)]
    where = {"average": "", "most": " on most sets", "every": " on every set"}
    return target.in_words(*ends) + where[judgement.holds_on] * (len(judgement.datasets) > 1)


def _evidence(judgement: Judgement) -> str:
    findings, deciding = judgement.findings, weakest(judgement)
    if deciding is None:
        return "The run has no scores under the noise that this claim names."

    def spelt(finding: Finding) -> str:
        found = effect_text(judgement, finding.effect) if finding.by_set else "no scores"
        text = f"{comparison_text(judgement, finding.comparison)}: {found}"
        return ", ".join(filter(None, [text, sets_text(judgement, finding)]))

    body = "; ".join(map(spelt, findings))
    if len(findings) > _MAX_SPELT_OUT:
        verdicts = [finding.verdict for finding in findings]
        body = (
            f"Of {len(findings)} comparisons {verdicts.count(REPRODUCED)} shown, "
            f"{verdicts.count(NOT_REPRODUCED)} ruled out. The weakest, {spelt(deciding)}"
        )
    sets = judgement.datasets
    where = f"on {sets[0]}" if len(sets) == 1 else f"over {counted(len(sets), 'set')}"
    if judgement.claim.kind == "same":
        where += f" against {judgement.claim.datasets[0]}"
    text = f"{body}. {quantity_text(judgement)} {where}; needs {needs_text(judgement)}."
    if left_out := [name for name in sets if any(name in found.left_out for found in findings)]:
        or_machines = ", or times from different machines" * (judgement.measure == "fit_seconds")
        text += f" Left out for missing scores{or_machines}: {listed(left_out)}."
    if deciding.by_set and not deciding.set_verdicts and isnan(deciding.effect.error):
        text += " A single split gives no interval."
    return text
