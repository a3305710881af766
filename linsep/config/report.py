"""The `report:` part of a config. It changes how scores are shown, and never a score."""

from collections.abc import Collection, Iterator, Sequence
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from linsep.common.errors import suggest
from linsep.common.fields import Several, Share, one_of, or_plain
from linsep.common.wording import listed, percent
from linsep.data.prepare.noise import NOISE_KINDS, Noise


class NoiseChoice(BaseModel):
    """Picks one of the run's noise settings. Keys that are left out match anything."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    share: Share
    kind: Annotated[str, one_of(NOISE_KINDS)] | None = None
    scale: float | None = None
    on_test: bool | None = None
    rounded: bool | None = None

    def matches(self, noise: object) -> bool:
        wanted = self.model_dump(exclude_none=True) if self.share else {"share": 0}
        return all(getattr(noise, key) == value for key, value in wanted.items())

    def problems(self, noises: Sequence[Noise]) -> Iterator[str]:
        matching = sum(map(self.matches, noises))
        if not matching:
            shares = listed(dict.fromkeys(percent(noise.share) for noise in noises))
            yield f"the run has no such noise setting. Give `noise` one of its shares: {shares}."
        elif matching > 1 and self.share:
            yield "several noise settings match. Add their `kind`, `scale`, `on_test` or `rounded`."


def _noise(written: object) -> object:
    if isinstance(written, dict | NoiseChoice):
        return written
    return {"share": 0 if str(written).lower() == "none" else written}


WrittenNoise = Annotated[NoiseChoice, or_plain(_noise, "string", "number")]


class ReportSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    decimals: Annotated[int, Field(ge=0, le=4)] = Field(
        default=1, description="Decimal places of percentages. Other scores get two more."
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
    noise: WrittenNoise | None = Field(
        default=None,
        description="The noise setting for sensitivity and other details. Default: the middle one.",
    )

    def problems(self, searched: Collection[str], noises: Sequence[Noise]) -> Iterator[str]:
        """`searched` holds the parameters of all the run's grids."""
        if self.noise:
            yield from self.noise.problems(noises)
        known = sorted({short for name in searched for short in (name, name.split("__")[-1])})
        for name in self.sensitivity:
            if name not in known:
                hint = suggest(name, known) if known else "Remove the key, or give a grid."
                yield f"no method's grid has a parameter '{name}'. {hint}"
