"""What to do about an inconclusive verdict, and which sets a verdict hangs on."""

from collections.abc import Iterator, Mapping
from math import isfinite, isnan

from linsep.analysis.forecast import need_of
from linsep.analysis.intervals import INCONCLUSIVE
from linsep.analysis.verdicts import Judgement
from linsep.common.wording import counted, listed
from linsep.config.claims import OTHER_SETS
from linsep.config.repeats import MIN_REPEATS

_TOO_CLOSE = "The effect is too close to the margin for repeats to decide it."


def omission_texts(changes: Mapping[str, list[str]]) -> Iterator[str]:
    for verdict, names in changes.items():
        which = names[0] if len(names) == 1 else f"any one of {listed(names, 6)}"
        yield f"Without {which} the verdict would be {verdict}."


def next_step(judgement: Judgement) -> str:
    if judgement.verdict != INCONCLUSIVE:
        return ""
    if not judgement.findings:
        return "Run the noise that the claim names."
    if withheld := [found for found in judgement.findings if found.is_withheld]:
        labels = {label: 0 for found in withheld for own in found.weak.values() for label in own}
        return (
            "A reconstruction that does not beat the constant answer cannot refute a claim: "
            f"tune or repair {listed(labels)}."
        )
    deciding = judgement.ordered[0]
    is_blocked = judgement.holds_on == "every" and judgement.left_out(deciding)
    if isnan(deciding.effect.mean) or is_blocked:
        return "Supply the missing scores."
    if judgement.about == OTHER_SETS and isnan(deciding.effect.error):
        return "One data set says nothing of others: add more."
    return _from_forecast(judgement)


def _from_forecast(judgement: Judgement) -> str:
    need, done = need_of(judgement), judgement.ordered[0].repeats
    if isnan(need.repeats):
        if done < MIN_REPEATS:
            return f"There is no interval yet: set validation.repeats to {MIN_REPEATS} or more."
        return "This measure has no interval on new rows here: ask `about: these_data`."
    sets = f"{need.sets:,} sets" if isfinite(need.sets) else ""
    if isfinite(need.repeats):
        repeats = int(need.repeats)
        text = f"About {repeats} repeats{_minutes(judgement, repeats - done)}"
        return f"{text}{f', or {sets},' if sets else ''} should decide this."
    if sets:
        return f"More repeats are unlikely to decide this; about {sets} would, if the effect holds."
    if not need.is_limited_by_data:
        return _TOO_CLOSE
    if judgement.about == OTHER_SETS:
        return "More repeats are unlikely to decide this: it is too close to the margin."
    return "More repeats are unlikely to decide this: it takes more rows."


def _minutes(judgement: Judgement, more: int) -> str:
    """On one core, for the cells that would be run again."""
    results = judgement.results
    scores, seconds = results.run.scores, results.run.info.work_seconds
    timed = [label for label, method in results.methods.items() if not method.taken_from]
    if not seconds or not timed:
        return ""
    if judgement.looks:
        effects, first = judgement.effects, results.up_to(1)
        cells = set().union(*map(effects.cells_read, effects.comparisons))
        rows = sum(len(first.rows(cell)) for cell in cells)
    else:
        rows = int((scores["repeat"] == 0).sum())
    minutes = more * rows * seconds / scores["algorithm"].isin(timed).sum() / 60
    if minutes < 1:
        return " (under a minute more)"
    return f" ({counted(round(float(f'{minutes:.1g}')), 'minute')} more on one core)"
