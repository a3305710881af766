"""The keys of a config. docs/config.md is the manual, and `linsep schema` prints this as JSON."""

from collections.abc import Iterator
from itertools import product
from pathlib import PurePath
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    model_validator,
)

from linsep.config.batches import Batches
from linsep.config.claims import Claim
from linsep.config.values import parse_value, parse_values
from linsep.data.prepare.noise import NOISE_KINDS, Noise
from linsep.data.prepare.preparer import SCALES
from linsep.data.spec import DataSpec
from linsep.fields import OR_ONE, Item, Several, Share, one_of, or_plain
from linsep.metrics import METRIC_TITLES

SELECTIONS = ("nested", "best_on_test")

Entries = Annotated[list[Item], Field(min_length=1), OR_ONE]
Distinct = Annotated[Entries[Item], AfterValidator(lambda items: list(dict.fromkeys(items)))]
TwoOrMore = Annotated[int, Field(ge=2)]
Params = dict[str, Annotated[Any, BeforeValidator(parse_value)]]
Axis = Annotated[list[Any], BeforeValidator(parse_values, json_schema_input_type=Any)]
Size = Annotated[float, Field(ge=0, allow_inf_nan=False), or_plain(parse_value, "string")]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _empty_keys_take_defaults(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        known = cls.model_fields
        return {key: item for key, item in values.items() if item is not None or key not in known}


class Tuning(Section):
    params: Params = Field(default={}, description="Fixed parameters.")
    grid: Entries[dict[str, Axis]] | None = Field(
        default=None,
        description="Values to search. Default: the method's own grid; {} tunes nothing.",
    )


class Algorithm(Tuning):
    name: str = Field(description="A built-in name, package.module:Class or file.py:Class.")
    label: str | None = Field(default=None, min_length=1, description="The name shown in tables.")
    denoise: bool = Field(default=False, description="Take added noise out of the rows first.")

    @property
    def shown_name(self) -> str:
        return self.label or self.name + " (denoised)" * self.denoise


class Folds(Section):
    folds: TwoOrMore = 10
    inner_folds: TwoOrMore = 3
    repeats: Annotated[int, Field(ge=1)] = 1
    train_rows: TwoOrMore | None = Field(
        default=None, description="Train on a stratified subsample."
    )


class Validation(Folds):
    selection: Distinct[Annotated[str, one_of(SELECTIONS)]] = ["nested"]


class Data(DataSpec):
    validation: Folds | None = Field(default=None, description="Other folds for this data set.")
    algorithms: dict[str, Tuning] = Field(
        default={}, description="Other parameters here, by label."
    )
    batches: Batches | None = Field(default=None, description="Other batches for this data set.")


class NoiseSweep(Section):
    """Every combination of the values is run."""

    kind: Distinct[Annotated[str, one_of(NOISE_KINDS)]] = ["gaussian"]
    share: Distinct[Share] = Field(default=[], description="The share of rows, as 0.4 or 40%.")
    scale: Distinct[Size] = Field(default=[1.0], description="A multiplier on the noise's size.")
    on_test: Distinct[bool] = Field(default=[False], description="Disturb the test rows too.")

    @model_validator(mode="after")
    def _says_how_much(self) -> "NoiseSweep":
        if not self.share and self.kind != ["none"]:
            raise ValueError("say how many rows get noise, as in `share: 40%`")
        return self

    def settings(self) -> Iterator[Noise]:
        for setting in product(self.kind, self.share or [0.0], self.scale, self.on_test):
            yield Noise() if setting[0] == "none" else Noise(*setting)

    @property
    def size(self) -> int:
        return len(self.kind) * max(len(self.share), 1) * len(self.scale) * len(self.on_test)


def _noise_entry(value: Any) -> Any:
    """`noise: 40%` and `noise: none` stand for whole entries."""
    if isinstance(value, dict | NoiseSweep):
        return value
    return {"kind": value} if str(value).lower() in NOISE_KINDS else {"share": value}


def _budget(value: Any) -> Any:
    if str(value).lower() == "all":
        return "all"
    if type(value) is not int or value < 1:
        raise ValueError(f"'{value}' is no budget. Write a whole number of cells, or `all`.")
    return value


class Search(Section):
    budget: Annotated[int | Literal["all"], BeforeValidator(_budget)] = Field(
        default=30, description="Cells tried in each search."
    )


def _data_entry(value: Any) -> Any:
    return Data.from_text(str(value)) if isinstance(value, str | PurePath) else value


def _algorithm_entry(value: Any) -> Any:
    return {"name": value} if isinstance(value, str) else value


class Config(Section):
    """A linsep experiment."""

    name: str | None = Field(default=None, min_length=1, description="Default: the file's stem.")
    description: str = ""
    seed: Annotated[int, Field(ge=0)] = 0
    datasets: Entries[Annotated[Data, or_plain(_data_entry, "string")]]
    algorithms: Entries[Annotated[Algorithm, or_plain(_algorithm_entry, "string")]]
    noise: Entries[Annotated[NoiseSweep, or_plain(_noise_entry, "string", "number")]] = [
        NoiseSweep(kind=["none"])
    ]
    scale: Annotated[str, one_of(SCALES)] = "standard"
    validation: Validation = Validation()
    search: Search = Search()
    metrics: Distinct[Annotated[str, one_of(METRIC_TITLES)]] = Field(
        default=["accuracy", "f1"], description="The first picks the parameters."
    )
    batches: Batches | None = Field(default=None, description="Feed the data batch by batch.")
    reference: str | None = Field(default=None, description="Count wins against this label.")
    claims: Several[Claim] = []
    time_limit: Annotated[float, Field(gt=0, le=1e6)] | None = Field(
        default=None, description="Seconds after which a task is stopped and marked failed."
    )

    def noise_settings(self) -> list[Noise]:
        return list(dict.fromkeys(noise for sweep in self.noise for noise in sweep.settings()))
