"""Values of a parameter grid, written as papers write them."""

import json
from collections.abc import Sequence
from math import isclose, log
from typing import Any

from linsep.wording import significant

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _base_of(values: Sequence[Any]) -> int | None:
    """2 or 10, if the values are a wide run of its powers."""
    if not all(is_number(value) and 0 < value < float("inf") for value in values):
        return None
    for base in (10, 2):
        powers = (isclose(value, base ** round(log(value, base))) for value in values)
        if len(values) > 2 and max(values) > 10 * min(values) and all(powers):
            return base
    return None


def value_text(value: Any, among: Sequence[Any]) -> str:
    if not is_number(value):
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    if base := _base_of([*among, value]):
        return f"{base}{str(round(log(value, base))).translate(_SUPERSCRIPTS)}"
    return str(value) if isinstance(value, int) else significant(value, 4)


def range_text(values: Sequence[Any]) -> str:
    texts = [value_text(value, values) for value in values]
    return ", ".join(texts) if len(texts) <= 4 else f"{texts[0]} … {texts[-1]} ({len(texts)})"


def parameter_title(name: str) -> str:
    return "σ" if name == "sigma" else name
