"""From a config's raw values to a checked `Config`, or to messages that say what to fix."""

from collections.abc import Sequence
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from linsep.common.errors import InputError, suggest
from linsep.config.schema import Config
from linsep.config.source import SINGULAR, Source

_EXAMPLES: dict[str | int, str] = {
    "datasets": "[heart, my_data.csv]",
    "algorithms": "[lstsvm, svm]",
    "name": "svm",
}


def checked_config(source: Source) -> Config:
    values = source.in_plural()
    for plural, singular in SINGULAR.items():
        if singular in values:
            raise InputError(source.problem([singular], f"'{plural}' is there too. Keep one."))
    try:
        return Config.model_validate(values)
    except ValidationError as error:
        faults = error.errors()
    # A misspelt key is also a missing one, and one message is enough.
    misspelt = {fault["loc"][:-1] for fault in faults if fault["type"] == "extra_forbidden"}
    by_place = {
        _without_type_tags(fault["loc"]): _message(fault)
        for fault in reversed(faults)
        if not (fault["type"] == "missing" and fault["loc"][:-1] in misspelt)
    }
    raise InputError(*(source.problem(*problem) for problem in reversed(by_place.items())))


def json_schema() -> dict[str, Any]:
    schema = Config.model_json_schema()
    for plural, singular in SINGULAR.items():
        schema["properties"][singular] = schema["properties"][plural]
    schema["properties"]["extends"] = {
        "type": "string",
        "description": "A shipped config or a path. `algorithms` adds to its own.",
    }
    schema["properties"]["rivals"] = {
        "type": ["array", "string"],
        "items": {"type": "string"},
        "description": "With `extends`: the labels of the inherited methods to keep.",
    }
    del schema["required"]
    complete = [{"oneOf": [{"required": [key]} for key in pair]} for pair in SINGULAR.items()]
    schema["anyOf"] = [{"allOf": complete}, {"required": ["extends"]}]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


def _without_type_tags(place: Sequence[str | int]) -> tuple[str | int, ...]:
    """pydantic adds a union member's type to the place, as in `int` or `list[str]`."""
    for depth, part in enumerate(place):
        if isinstance(part, str) and (part in ("int", "str", "constrained-int") or "[" in part):
            return tuple(place[:depth])
    return tuple(place)


def _message(fault: ErrorDetails) -> str:
    *outer, key = fault["loc"] or [""]
    if fault["type"] == "extra_forbidden":
        unspaced = " Put a space after the colon." if ":" in str(key) else ""
        if str(key).removesuffix("%").isdigit():
            return "unknown key. Write decimals with a point, and a list in [brackets]."
        known = _keys_at(outer) if outer else [*_keys_at(outer), "extends", "rivals"]
        return f"unknown key.{unspaced} {suggest(key, known)}"
    if fault["type"] == "missing":
        return f"this key is missing. Add it, as in `{key}: {_EXAMPLES.get(key, '…')}`."
    if fault["type"] == "value_error":
        said = str(fault["ctx"]["error"])
        return said if said.endswith((".", "?")) else f"{said}."
    if fault["type"] in ("model_type", "dict_type"):
        keys = ", ".join(_keys_at(fault["loc"])) or "parameters"
        return f"this takes keys and values ({keys}), not {_short(fault['input'])}."
    wanted = fault["msg"].replace("Input should", "it should").replace(" after validation", "")
    return f"{_short(fault['input'])} will not do: {wanted}."


def _short(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}…"


def _keys_at(place: Sequence[str | int]) -> list[str]:
    model: type[BaseModel] | None = Config
    by_name = False
    for part in place:
        if by_name or isinstance(part, int):
            by_name = False
            continue
        field = model.model_fields.get(part) if model else None
        model = _model_within(field.annotation) if field else None
        by_name = field is not None and getattr(field.annotation, "__origin__", None) is dict
    return [field.alias or name for name, field in model.model_fields.items()] if model else []


def _model_within(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_within, get_args(annotation))), None)
