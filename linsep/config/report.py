"""The `report:` part of a config. It changes how scores are shown, and never a score."""

from collections.abc import Collection, Iterator
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from linsep.common.errors import suggest
from linsep.common.fields import Several


class ReportSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    decimals: Annotated[int, Field(ge=0, le=4)] = Field(
        default=1, description="Decimal places of the scores, which are in percent."
    )
    constant_answer: bool = Field(
        default=True, description="Show the score of always answering one class."
    )
    bands: bool | None = Field(
        default=None,
        description="95% intervals on curves: true for bands, false for none. Default: thin bars.",
    )
    sensitivity: Annotated[Several[str], Field(max_length=2)] = Field(
        default=[],
        description="The parameters of the sensitivity figure. Default: the two varied most.",
    )

    def problems(self, searched: Collection[str]) -> Iterator[str]:
        """`searched` holds the parameters of all the run's grids."""
        known = sorted({short for name in searched for short in (name, name.split("__")[-1])})
        for name in self.sensitivity:
            if name not in known:
                hint = suggest(name, known) if known else "Remove the key, or give a grid."
                yield f"no method's grid has a parameter '{name}'. {hint}"
