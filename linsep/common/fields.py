"""Config keys that accept more spellings than they keep, and say so in the JSON Schema."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import core_schema

from linsep.common.errors import suggest

Item = TypeVar("Item")


@dataclass(frozen=True)
class Spelt:
    """Converts a value before it is checked. `also` gives the schema of the other spellings."""

    convert: Callable[[object], object]
    also: Callable[[dict[str, Any]], dict[str, Any]]

    def __get_pydantic_core_schema__(
        self, source: object, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        return core_schema.no_info_before_validator_function(self.convert, handler(source))

    def __get_pydantic_json_schema__(
        self, schema: core_schema.CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        kept = handler(schema)
        return {"anyOf": [kept, self.also(kept)]}


def or_plain(convert: Callable[[object], object], *json_types: str) -> Spelt:
    return Spelt(convert, lambda kept: {"type": list(json_types)})


def one_of(choices: Collection[str]) -> BeforeValidator:
    """One of some words, in any letter case."""

    def chosen(value: object) -> str:
        word = str(value).strip().lower().replace("-", "_").replace(" ", "_")
        if word not in choices:
            raise ValueError(f"'{value}' is not known. {suggest(value, choices)}")
        return word

    return BeforeValidator(chosen, json_schema_input_type=Literal[*choices])


def as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def parse_share(value: object) -> float:
    """A share from 0 to 1, written as 0.4 or 40%."""
    text = str(value).strip()
    try:
        share = Decimal(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        too_low, too_high = share < 0, share > 1
    except ArithmeticError:
        raise ValueError(f"'{value}' is not a share. Write it as 0.4 or 40%.") from None
    if too_low or too_high:
        meant_percent = too_high and share <= 100 and not text.endswith("%")
        fix = f"Did you mean {text}%?" if meant_percent else "Write one from 0% to 100%."
        raise ValueError(f"a share of {text} is {'below 0%' if too_low else 'above 100%'}. {fix}")
    return float(share)


OR_ONE = Spelt(as_list, lambda kept: kept["items"])
Several = Annotated[list[Item], OR_ONE]
Share = Annotated[float, or_plain(parse_share, "string")]
