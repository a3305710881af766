"""A claim's effects, comparisons and range, as a reader sees them."""

from math import exp, isfinite

from linsep.analysis.effects import Comparison
from linsep.analysis.intervals import Estimate
from linsep.analysis.verdicts import Judgement
from linsep.common.wording import capital, fixed, percent, significant, with_interval

_BATCHES = {"sum": "summed over batches", "mean": "mean over batches", "last": "last batch"}


def interval(judgement: Judgement, effect: Estimate) -> tuple[float, ...]:
    """The effect and the ends of its interval, which stop where the measure does."""
    lowest, highest = judgement.effects.limits
    values = effect.mean, *effect.interval(judgement.alpha)
    return tuple(min(max(value, lowest), highest) for value in values)


def numbers(judgement: Judgement, effect: Estimate) -> tuple[float, ...]:
    """As `interval`, but a ratio is a factor and not its logarithm."""
    values = interval(judgement, effect)
    return tuple(exp(min(value, 700)) for value in values) if judgement.effects.is_ratio else values


def number_texts(judgement: Judgement, effect: Estimate) -> list[str]:
    if judgement.effects.measure.is_cost:
        return [significant(value) for value in numbers(judgement, effect)]
    is_signed = judgement.claim.kind not in ("scores", "falls")
    return [fixed(value, 2, is_signed) for value in numbers(judgement, effect)]


def effect_text(judgement: Judgement, effect: Estimate, with_unit: bool = False) -> str:
    mean, low, high = number_texts(judgement, effect)
    if with_unit and isfinite(effect.mean):
        mean += unit(judgement)
    return mean if low == high else with_interval(mean, low, high)


def unit(judgement: Judgement) -> str:
    if judgement.effects.measure.is_cost:
        return "×" if judgement.effects.is_ratio else ""
    return "%" if judgement.claim.kind == "scores" else " points"


def methods_text(judgement: Judgement, comparison: Comparison) -> str:
    labels = comparison.labels[::-1] if judgement.effects.is_turned else comparison.labels
    return (" ÷ " if judgement.effects.is_ratio else " − ").join(labels)


def noise_text(judgement: Judgement, comparison: Comparison) -> str:
    settings = comparison.settings
    if judgement.claim.kind == "falls":
        span = f"{percent(settings[0].share)} to {percent(settings[-1].share)}"
        return f" from {span} {settings[-1].family_title}"
    if len(settings) > 1:
        return f" over {len(settings)} noise settings"
    return f" with {settings[0].title}" if len(judgement.results.settings) > 1 else ""


def comparison_text(judgement: Judgement, comparison: Comparison) -> str:
    return methods_text(judgement, comparison) + noise_text(judgement, comparison)


def measure_text(judgement: Judgement) -> str:
    prefix = {"falls": "fall in ", "changes": "change in ", "same": "difference in "}
    return prefix.get(judgement.claim.kind, "") + judgement.effects.measure.title


def subject_text(judgement: Judgement, comparison: Comparison) -> str:
    """The effect, as the subject of a sentence: "A's lead over B in accuracy"."""
    measure, noise = measure_text(judgement), noise_text(judgement, comparison)
    if comparison.rival is None:
        return f"the {measure} of {comparison.method}{noise}"
    ahead, behind = _ahead_and_behind(judgement, comparison)
    if judgement.effects.is_ratio:
        first, second = comparison.labels[:: -1 if judgement.effects.is_turned else 1]
        return f"{first}'s {measure}{noise}, as a multiple of {second}'s,"
    return f"{ahead}'s lead over {behind} in {measure}{noise}"


def as_claimed_text(judgement: Judgement, comparison: Comparison, verb: str) -> str:
    """What the claim wants of each set: "A is within 2 points of B in accuracy"."""
    if comparison.rival is None:
        wanted = f"{range_text(judgement)}{unit(judgement)}"
        return f"{subject_text(judgement, comparison)} {verb} {wanted}"
    ahead, behind = _ahead_and_behind(judgement, comparison)
    relation = "ahead of"
    if margin := judgement.claim.margin:
        size = significant(margin, 4) + (" point" if margin == 1 else unit(judgement))
        if judgement.effects.is_ratio:
            size = f"a factor of {significant(margin, 4)}"
        relation = f"within {size} of" if judgement.claim.is_tie else f"at least {size} ahead of"
    noise = noise_text(judgement, comparison)
    return f"{ahead} {verb} {relation} {behind} in {measure_text(judgement)}{noise}"


def _ahead_and_behind(judgement: Judgement, comparison: Comparison) -> list[str]:
    return comparison.labels[:: -1 if judgement.claim.kind == "last" else 1]


def quantity_text(judgement: Judgement) -> str:
    claim, text = judgement.claim, capital(measure_text(judgement))
    if claim.kind == "same":
        text += f" from {claim.datasets[0]}"
    if not judgement.results.has_batches:
        return text
    which = claim.batch or ("sum" if judgement.effects.column == "fit_seconds" else "last")
    since = "first batch to " if claim.kind == "changes" else ""
    return f"{text} ({since}{_BATCHES.get(str(which), f'batch {which}')})"


def range_text(judgement: Judgement) -> str:
    target = judgement.target
    ends = [exp(end) if judgement.effects.is_ratio else end for end in (target.low, target.high)]
    return target.in_words(*ends)


def needs_text(judgement: Judgement) -> str:
    where = {"average": "", "most": " on most sets", "every": " on every set"}
    return range_text(judgement) + where[judgement.holds_on]
