"""What a config can claim. docs/statistics.md gives the syntax and the rule that judges it."""

from collections.abc import Collection
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    FiniteFloat,
    PositiveInt,
    model_validator,
)

from linsep.common.errors import suggest
from linsep.common.fields import Several, Share, one_of, or_plain, parse_share
from linsep.common.metrics import MEASURES

SCOPES = THESE_DATA, NEW_ROWS, OTHER_SETS = "these_data", "new_rows", "other_sets"
BATCH_MEASURES = ("ensemble_size", "model_bytes", "forgetting")

_KEYS_OF_KIND = {
    "beats": {"against", "margin"},
    "level": {"against", "margin"},
    "faster": {"against", "margin"},
    "same": {"margin"},
    "first": {"margin"},
    "last": {"margin"},
    "falls": {"margin"},
    "scores": {"at_least", "at_most"},
    "changes": {"at_least", "at_most"},
}
_HIGHEST_SIGNIFICANCE = 0.25
_SMALLEST_MARGIN = 0.05  # in points; anything up to this was surely meant as a fraction


class NoiseFilter(BaseModel):
    """The noise settings that a claim speaks of. A key left out takes all that were run."""

    model_config = ConfigDict(extra="forbid")

    kind: Several[str] = []
    share: Several[Share] = []
    scale: Several[float] = []
    on_test: Several[bool] = []
    rounded: Several[bool] = []


class Claim(BaseModel):
    """A statement about the scores. It must hold for each method, rival and noise setting named.

    Margins and bounds are in points (percent), as in the tables. On a cost, a margin is a factor.
    """

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    text: str = ""
    kind: Literal["beats", "level", "faster", "same", "first", "last", "falls", "scores", "changes"]
    method: Several[str] = []
    against: Several[str] = []
    pairs: dict[str, str] = {}  # each method's own rival, in place of `method` and `against`
    about: Annotated[str, one_of(SCOPES)] | None = None
    margin: FiniteFloat | None = None
    at_least: FiniteFloat | None = None
    at_most: FiniteFloat | None = None
    metric: str | None = None
    noise: NoiseFilter = NoiseFilter()
    pooled: bool = False
    datasets: Several[str] = []
    holds_on: Literal["average", "most", "every"] = "average"
    batch: PositiveInt | Literal["last", "mean", "sum"] | None = None

    @property
    def is_tie(self) -> bool:
        return self.kind in ("level", "same")

    def measure(self, first_metric: str) -> str:
        """The column of the scores that the claim is about."""
        return "fit_seconds" if self.kind == "faster" else self.metric or first_metric

    @property
    def _is_about_a_cost(self) -> bool:
        measure = MEASURES.get(self.measure(""))
        return measure is not None and measure.is_cost

    @model_validator(mode="after")
    def _keys_fit_the_kind(self) -> Self:
        allowed = _KEYS_OF_KIND[self.kind]
        for key in ("against", "margin", "at_least", "at_most"):
            if key not in allowed and getattr(self, key) not in (None, []):
                takes = " and ".join(sorted(allowed))
                raise ValueError(f"a '{self.kind}' claim takes {takes}, not '{key}'")
        if self.pairs:
            self._check_pairs()
        else:
            self._check_method_and_rivals()
        if self.about == OTHER_SETS and (self.holds_on != "average" or self.kind == "same"):
            raise ValueError(
                "a claim on each set, or on most, cannot speak of other sets. "
                "Write `about: these_data` or `about: new_rows`"
            )
        if "at_least" in allowed and self.at_least is None and self.at_most is None:
            raise ValueError(f"a '{self.kind}' claim needs 'at_least', 'at_most' or both")
        if self.kind == "same" and len(set(self.datasets)) < 2:
            raise ValueError("a 'same' claim needs two 'datasets' or more, to hold to the first")
        if self.kind == "faster" and self.metric not in (None, "fit_seconds"):
            raise ValueError("a 'faster' claim is about fit_seconds: leave out 'metric'")
        if self.kind == "changes" and self.batch in ("mean", "sum"):
            raise ValueError("a 'changes' claim runs from the first batch to one later batch")
        if self.kind in ("falls", "changes") and self._is_about_a_cost:
            raise ValueError(f"a '{self.kind}' claim is about a score, not about {self.metric}")
        return self

    def _check_pairs(self) -> None:
        if "against" not in _KEYS_OF_KIND[self.kind]:
            raise ValueError(f"a '{self.kind}' claim names no rival, so it takes no 'pairs'")
        if self.method or self.against:
            raise ValueError("'pairs' takes the place of 'method' and 'against': leave those out")
        if same := [method for method, rival in self.pairs.items() if method == rival]:
            raise ValueError(f"'{same[0]}' is paired with itself: name its rival")

    def _check_method_and_rivals(self) -> None:
        if not self.method and self.kind not in ("same", "falls", "scores", "changes"):
            raise ValueError(f"a '{self.kind}' claim needs 'method': the label it speaks of")
        if "against" in _KEYS_OF_KIND[self.kind] and not self.against:
            raise ValueError(f"a '{self.kind}' claim needs 'against': one label, or a list")
        if both := set(self.method) & set(self.against):
            raise ValueError(f"'{both.pop()}' is in both 'method' and 'against': keep it in one")

    @model_validator(mode="after")
    def _numbers_make_sense(self) -> Self:
        bounds = [bound for bound in (self.at_least, self.at_most) if bound is not None]
        if bounds != sorted(bounds):
            raise ValueError("'at_least' is above 'at_most': swap them")
        if self.is_tie and (self.margin or 0) <= 0:
            raise ValueError(f"a '{self.kind}' claim needs a 'margin' above 0: how close is enough")
        if self._is_about_a_cost:
            least = int(self.is_tie)
            if self.margin is not None and self.margin <= least:
                raise ValueError(f"a margin on a cost is a factor above {least}, such as 2")
        elif self.margin and abs(self.margin) <= _SMALLEST_MARGIN:
            raise ValueError(_in_points("margin", self.margin))
        elif self.kind == "scores" and self.metric != "forgetting" and 0 < bounds[-1] <= 1:
            raise ValueError(_in_points("a bound", bounds[-1]))
        return self


def _significance(value: Any) -> float:
    if not 0 < (level := parse_share(value)) <= _HIGHEST_SIGNIFICANCE:
        raise ValueError(
            f"'{value}' is not a significance level. Write one above 0 and up to "
            f"{_HIGHEST_SIGNIFICANCE:.0%}: 5% gives 95% intervals."
        )
    return level


Significance = Annotated[float, or_plain(_significance, "string")]


def _in_points(what: str, fraction: float) -> str:
    return f"{what} is in points, as in the tables: write {100 * fraction:g}, not {fraction:g}"


def claim_problems(
    claim: Claim,
    *,
    labels: Collection[str],
    datasets: Collection[str],
    metrics: Collection[str],
    shares: Collection[float],
    kinds: Collection[str] | None = None,
    batches: bool = True,
) -> list[str]:
    """What the claim names that the experiment does not run, each with its fix."""
    measures = [*metrics, "fit_seconds", *(BATCH_MEASURES if batches else ())]
    named: list[tuple[str, Collection[str], Collection[str]]] = [
        ("method", claim.method, labels),
        ("against", claim.against, labels),
        ("pairs", [*claim.pairs, *claim.pairs.values()], labels),
        ("datasets", claim.datasets, datasets),
        ("metric", [claim.metric] if claim.metric else [], measures),
        ("noise.share", _percents(claim.noise.share), _percents(shares)),
        ("noise.kind", claim.noise.kind, claim.noise.kind if kinds is None else kinds),
    ]
    problems = [
        f"{key}: '{name}' is not in this experiment. {suggest(name, known)}"
        for key, names, known in named
        for name in names
        if name not in known
    ]
    if claim.kind == "falls" and len(set(claim.noise.share or shares)) < 2:
        problems.append("a 'falls' claim needs two noise shares or more. List them under 'noise'.")
    if claim.kind in ("first", "last") and set(labels) <= set(claim.method):
        problems.append(f"a '{claim.kind}' claim needs another algorithm to rank against.")
    if not batches and (claim.kind == "changes" or claim.batch is not None):
        problems.append("this claim is about batches, but the experiment has no 'batches'.")
    return problems


def _percents(shares: Collection[float]) -> list[str]:
    return [f"{100 * share:g}%" for share in shares]
