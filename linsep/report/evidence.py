"""A judged claim as a reader meets it: one sentence, a plot, and the detail behind them."""

from collections.abc import Iterator, Sequence
from math import isnan, nan

import numpy as np

from linsep.analysis.fairness import tuning_caveats
from linsep.analysis.intervals import INCONCLUSIVE, REPRODUCED, Estimate
from linsep.analysis.results import Results
from linsep.analysis.verdicts import Finding, Judgement
from linsep.common.wording import capital, counted, listed, percent
from linsep.config.claims import NEW_ROWS, THESE_DATA, Claim
from linsep.report import effect_words as words
from linsep.report.next_steps import next_step, omission_texts
from linsep.report.verdict_blocks import IntervalPlot, Span, Verdict

_MAX_ROWS = 40  # of a plot, and of the detail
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
    return Verdict(
        _statement(judgement.claim),
        judgement.verdict,
        _sentence(judgement),
        judgement.selection if judgement.results.selections != ["nested"] else "",
        " ".join(_omissions(judgement)),
        judgement.about,
        next_step(judgement),
        list(_details(judgement)),
        _plot(judgement),
    )


def caveats_of(judgement: Judgement) -> list[str]:
    """What qualifies this verdict, and may qualify others too."""
    named = {label for finding in judgement.findings for label in finding.comparison.labels}
    return [*tuning_caveats(judgement), *judgement.results.reconstructions(named)]


def shared_caveats(judgements: Sequence[Judgement], results: Results) -> list[str]:
    """Each caveat once, with the claims that it bears on."""
    numbers: dict[str, dict[int, None]] = {}
    for index, judgement in enumerate(judgements):
        for caveat in caveats_of(judgement):
            numbers.setdefault(caveat, {})[index // len(results.selections) + 1] = None
    return [
        caveat
        if len(claims) == len(results.run.info.config.claims)
        else f"{'Claims' if len(claims) > 1 else 'Claim'} {listed(claims)}: {caveat}"
        for caveat, claims in numbers.items()
    ]


def _statement(claim: Claim) -> str:
    if claim.pairs and not claim.text:
        pairs = (f"{method} {_VERBS[claim.kind]} {rival}" for method, rival in claim.pairs.items())
        return f"{listed(pairs)}."
    subject = listed(claim.method) or "Every method"
    return claim.text or f"{subject} {_VERBS[claim.kind]} {listed(claim.against)}".strip() + "."


def wider_effect(judgement: Judgement, finding: Finding) -> Estimate:
    """Beside a verdict about these data, the interval for new rows. Otherwise it has none."""
    schemes = {judgement.results.datasets[name].scheme for name in judgement.datasets}
    if judgement.about != THESE_DATA or schemes == {"training"}:
        return Estimate(nan)
    return finding.rule.average(finding.on_new_rows).item()


def _wider_text(judgement: Judgement, finding: Finding) -> str:
    if isnan((wider := wider_effect(judgement, finding)).error):
        return ""
    _, low, high = words.number_texts(judgement, wider)
    return f" On new rows it could be {low} to {high}."


def _sentence(judgement: Judgement) -> str:
    if not judgement.findings:
        return "The run has no scores under the noise that this claim names."
    deciding, count = judgement.ordered[0], len(judgement.findings)
    if isnan(deciding.effect.mean):
        text = f"{words.subject_text(judgement, deciding.comparison)} is unknown."
    elif judgement.holds_on == "average":
        text = _on_average(judgement, deciding)
    else:
        text = _set_by_set(judgement, deciding)
    if count == 1:
        return text if text.startswith(tuple(deciding.comparison.labels)) else capital(text)
    held = sum(finding.verdict == REPRODUCED for finding in judgement.findings)
    tally = f" ({held} shown to hold)" if 0 < held < count else ""
    return f"In the weakest of {count} comparisons{tally}, {text}"


def _on_average(judgement: Judgement, finding: Finding) -> str:
    found = f"is {words.effect_text(judgement, finding.effect, with_unit=True)}"
    if judgement.verdict == INCONCLUSIVE and isnan(finding.effect.error):
        found += ", but with no interval"
    elif judgement.verdict == INCONCLUSIVE and not finding.is_withheld:
        _, low, high = words.number_texts(judgement, finding.effect)
        found = f"could be anywhere from {low} to {high}{words.unit(judgement)}"
    return (
        f"{words.subject_text(judgement, finding.comparison)} {found}{_after(judgement, finding)}; "
        f"the claim needs {words.range_text(judgement)}.{_wider_text(judgement, finding)}"
    )


def _set_by_set(judgement: Judgement, finding: Finding) -> str:
    is_open = judgement.verdict == INCONCLUSIVE and not finding.is_withheld
    stated = words.as_claimed_text(judgement, finding.comparison, "seems" if is_open else "is")
    seen = int(judgement.target.holds(finding.sets.mean).sum())
    doubt = ", but chance could change that" if is_open else ""
    wanted = "most" if judgement.holds_on == "most" else "all"
    sets = f"{seen} of {len(judgement.datasets)} sets{_after(judgement, finding)}"
    return f"{stated} on {sets}{doubt}; the claim needs {wanted}."


def _after(judgement: Judgement, finding: Finding) -> str:
    """Claims stop at different looks, so one effect can have two values on a page."""
    return f" after {counted(finding.repeats, 'repeat')}" if judgement.looks else ""


def _omissions(judgement: Judgement) -> Iterator[str]:
    yield from omission_texts(judgement.omissions())
    missing = {name: None for found in judgement.findings for name in judgement.left_out(found)}
    if missing:
        is_timed = judgement.effects.column == "fit_seconds"
        or_machines = ", or times from different machines" if is_timed else ""
        yield f"Left out for missing scores{or_machines}: {listed(missing)}."
    if judgement.findings and _is_for_one_seed(judgement):
        yield "This is for this seed only: there is one repeat."


def _is_for_one_seed(judgement: Judgement) -> bool:
    schemes = {judgement.results.datasets[name].scheme for name in judgement.datasets}
    unsplit = {NEW_ROWS: {"holdout", "training"}, THESE_DATA: {"training"}}
    has_one = judgement.ordered[0].repeats == 1 and not judgement.effects.measure.is_cost
    return has_one and bool(schemes & unsplit.get(judgement.about, set()))


def _details(judgement: Judgement) -> Iterator[str]:
    if not judgement.findings:
        return
    sets = judgement.datasets
    where = f"on {sets[0]}" if len(sets) == 1 else f"over {counted(len(sets), 'set')}"
    if len(judgement.sources) < len(sets):
        where += f" from {counted(len(judgement.sources), 'independent source')}"
    level = percent(round(1 - judgement.alpha, 4))
    looks = f", to allow for {len(judgement.looks)} looks" if len(judgement.looks) > 1 else ""
    yield f"{words.quantity_text(judgement)} {where}. Intervals are at {level}{looks}."
    for finding in judgement.ordered[:_MAX_ROWS]:
        yield from _finding_details(judgement, finding)


def _finding_details(judgement: Judgement, finding: Finding) -> Iterator[str]:
    on_average = "" if judgement.holds_on == "average" else " on average"
    yield (
        f"{words.comparison_text(judgement, finding.comparison)}: {finding.verdict}, at "
        f"{words.effect_text(judgement, finding.effect, with_unit=True)}{on_average} after "
        f"{counted(finding.repeats, 'repeat')}.{_wider_text(judgement, finding)}"
    )
    is_outside = judgement.target.excludes(*finding.effect.interval(judgement.alpha))
    if finding.verdict == INCONCLUSIVE and is_outside and not (on_average or finding.is_withheld):
        yield f"As one of {len(judgement.findings)} comparisons, it needs more to refute the claim."
    if on_average and finding is judgement.ordered[0]:
        each = (
            f"{judgement.datasets[at]} {words.effect_text(judgement, finding.sets.take(at).item())}"
            for at in _sets_in_order(judgement, finding)[:_MAX_ROWS]
        )
        yield f"Its sets, as plotted: {'; '.join(each)}."
    for label in finding.comparison.labels:
        if weak := [name for name, labels in finding.weak.items() if label in labels]:
            yield f"{label} does not beat the constant answer on {listed(weak)}."


def _sets_in_order(judgement: Judgement, finding: Finding) -> list[int]:
    """Those with scores, the least favourable first."""
    means = finding.sets.mean
    known = np.flatnonzero(~np.isnan(means)).tolist()
    return sorted(known, key=lambda position: judgement.target.room(means[position]))


def _plot(judgement: Judgement) -> IntervalPlot | None:
    if not judgement.findings or isnan((deciding := judgement.ordered[0]).effect.mean):
        return None

    def span(effect: Estimate, wider: Estimate, verdict: str) -> Span:
        mean, low, high = words.interval(judgement, effect)
        _, wide_low, wide_high = words.interval(judgement, wider)
        return Span(mean, low, high, wide_low, wide_high, verdict)

    deciding_row = 0
    if judgement.holds_on == "average":
        spans = [
            span(found.effect, wider_effect(judgement, found), found.verdict)
            for found in judgement.ordered
            if not isnan(found.effect.mean)
        ]
    else:
        spans = []
        for position in _sets_in_order(judgement, deciding):
            effect = deciding.sets.take(position).item()
            own = judgement.target.verdict(*effect.interval(judgement.alpha))
            spans.append(span(effect, deciding.on_new_rows.take(position).item(), own))
        if judgement.holds_on == "most":
            deciding_row = (min(len(spans), _MAX_ROWS) - 1) // 2
    target, is_ratio = judgement.target, judgement.effects.is_ratio
    return IntervalPlot(spans[:_MAX_ROWS], target.low, target.high, is_ratio, deciding_row)
