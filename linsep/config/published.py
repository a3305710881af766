"""The `published:` part of a config: other people's scores, to be shown beside the run's own."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from linsep.common.errors import suggest
from linsep.common.fields import one_of, or_plain
from linsep.common.metrics import METRICS
from linsep.config.report import NoiseChoice, WrittenNoise
from linsep.data.prepare.noise import Noise

_NUMBER = r"(-?\d+(?:\.\d+)?)\s*%?"
_SCORE = re.compile(rf"{_NUMBER}(?:\s*(?:±|\+/?-)\s*{_NUMBER})?")
_STRICT = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class PublishedScore(BaseModel):
    model_config = _STRICT

    value: Annotated[float, Field(ge=-100, le=100)]
    sd: Annotated[float, Field(ge=0, le=100)] | None = None


def _score(written: object) -> object:
    if isinstance(written, dict | PublishedScore):
        return written
    if not (found := _SCORE.fullmatch(str(written).strip())):
        raise ValueError(f"'{written}' is not a score. Write it in percent, as 85.2 or 85.2 ± 1.3.")
    return {"value": found[1], "sd": found[2]}


class PublishedTable(BaseModel):
    """One source's scores on one metric, under one noise setting."""

    model_config = _STRICT

    source: str = Field(min_length=1, description="The paper and its table.")
    metric: Annotated[str, one_of(METRICS)] = "accuracy"
    noise: WrittenNoise = NoiseChoice(share=0)
    scores: dict[
        str, dict[str, Annotated[PublishedScore, or_plain(_score, "string", "number")]]
    ] = Field(description="By data set and then by method, in the units of the run's tables.")

    @model_validator(mode="after")
    def _is_in_percent(self) -> Self:
        values = [score.value for row in self.scores.values() for score in row.values()]
        if not values:
            raise ValueError("there are no scores. Write them as `heart: {svm: 85.2}`")
        if METRICS[self.metric].is_percent and 0 < max(map(abs, values)) <= 1:
            raise ValueError("no score is above 1. Write them in percent: 85.2, and not 0.852")
        return self

    @property
    def methods(self) -> list[str]:
        return list(dict.fromkeys(label for row in self.scores.values() for label in row))

    def problems(
        self,
        datasets: Collection[str],
        labels: Collection[str],
        metrics: Collection[str],
        noises: Sequence[Noise],
    ) -> Iterator[str]:
        """What this table names that the run does not have."""
        for kind, names, known in [
            ("data set", list(self.scores), datasets),
            ("method", self.methods, labels),
        ]:
            for name in names:
                if name not in known:
                    yield f"the run has no {kind} '{name}'. {suggest(name, known)}"
        if self.metric not in metrics:
            yield f"the run does not measure {self.metric}. Add it to `metrics`."
        yield from self.noise.problems(noises)
