"""Numbers and ranges as researchers write them: 1e-7, 2^-7, 10^-7..10^7."""

import math
import re
from decimal import Decimal
from typing import Any

from linsep.common.relative import times_scale

MAX_VALUES = 1000

_DECIMAL = r"[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d{1,3})?"
_POWER = rf"({_DECIMAL})\s*(?:\^|\*\*)\s*[({{]?({_DECIMAL})[)}}]?"
_STEP = rf"(?:\s+step\s+({_DECIMAL}))?"
_POWER_RANGE = re.compile(rf"{_POWER}\s*\.\.\.?\s*{_POWER}{_STEP}")
_PLAIN_RANGE = re.compile(rf"({_DECIMAL})\s*\.\.\.?\s*({_DECIMAL}){_STEP}")
_TIMES_SCALE = re.compile(r"(.+?)\s*[*×]\s*scale|scale\s*[*×]\s*(.+)", re.IGNORECASE)
_RANGE_HELP = "Write a range as 2^-7..2^7, 2^-6..2^6 step 2, 1..5 or 0..0.1 step 0.01."


def parse_value(value: object) -> Any:
    """Turn text that spells a number, or None, into one; likewise inside lists and mappings."""
    if isinstance(value, list | tuple):
        return [parse_value(item) for item in value]
    if isinstance(value, dict):
        return {key: parse_value(item) for key, item in value.items()}
    if not isinstance(value, str):
        return value.tolist() if hasattr(value, "tolist") else value
    text = _tidy(value)
    if power := re.fullmatch(_POWER, text):
        return _power(*power.groups())
    if re.fullmatch(_DECIMAL, text):
        return _plain(Decimal(text), whole=text.lstrip("+-").isdigit())
    if relative := _TIMES_SCALE.fullmatch(text):
        multiple = parse_value(relative[1] or relative[2])
        return times_scale(multiple) if isinstance(multiple, int | float) else value
    return None if text == "None" else value


def parse_values(value: Any) -> list[Any]:
    """The values of one axis of a grid: a range, a list (of ranges too) or a single value."""
    if isinstance(value, range) or getattr(value, "ndim", 0) > 0:
        value = list(value)
    values: list[object] = []
    for item in value if isinstance(value, list | tuple) else [value]:
        is_range = isinstance(item, str) and re.search(r"[\d)}]\s*\.\.", item)
        values += _range(_tidy(item)) if is_range else [parse_value(item)]
        if len(values) > MAX_VALUES:
            raise ValueError(f"over {MAX_VALUES:,} values, which is the limit. Use fewer.")
    if not values:
        raise ValueError("no values. List some, or remove the parameter from the grid.")
    return values


def _tidy(text: str) -> str:
    return text.strip().replace("−", "-")


def _plain(number: Decimal, whole: bool) -> int | float:
    return int(number) if whole else float(number)


def _power(base: str, exponent: str | Decimal) -> int | float:
    try:
        result = float(Decimal(base) ** Decimal(exponent))
    except ArithmeticError:
        result = math.inf
    if not math.isfinite(result) or Decimal(base) <= 0:
        raise ValueError(f"{base}^{exponent} is out of range. Use a positive base, and less of it.")
    # A whole number stays one, so that 2^3 can be a count of trees.
    return int(result) if result.is_integer() and 1 <= result < 2**53 else result


def _steps(first: str, last: str, step: str | None) -> list[Decimal]:
    start, stop, stride = Decimal(first), Decimal(last), Decimal(step or 1)
    if stride <= 0 or stop < start:
        raise ValueError(f"a range must rise, by a positive step. {_RANGE_HELP}")
    if (stop - start) / stride >= MAX_VALUES:
        raise ValueError(f"the range has over {MAX_VALUES:,} values, the limit. Use a larger step.")
    return [start + stride * count for count in range(int((stop - start) / stride) + 1)]


def _range(text: str) -> list[Any]:
    if relative := _TIMES_SCALE.fullmatch(text):
        return [times_scale(multiple) for multiple in _range(relative[1] or relative[2])]
    if powers := _POWER_RANGE.fullmatch(text):
        base, first, other_base, last, step = powers.groups()
        if Decimal(base) != Decimal(other_base):
            raise ValueError(f"both ends of '{text}' need the same base. {_RANGE_HELP}")
        return [_power(base, exponent) for exponent in _steps(first, last, step)]
    if plain := _PLAIN_RANGE.fullmatch(text):
        whole = all(part.lstrip("+-").isdigit() for part in plain.groups() if part)
        if not whole and plain[3] is None:
            raise ValueError(f"the range '{text}' needs a step. {_RANGE_HELP}")
        return [_plain(number, whole) for number in _steps(plain[1], plain[2], plain[3])]
    raise ValueError(f"'{text}' is not a range. {_RANGE_HELP}")
