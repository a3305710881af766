"""Values relative to the data's own scale: "scale", and multiples of it such as "2*scale".

The scale is √(features · variance / 2), over the rows that a model is fitted on.
"""

import re
from functools import cache

_MULTIPLE = re.compile(r"(?:(\d+\.?\d*(?:e[-+]?\d+)?)\*)?scale")


def times_scale(multiple: float) -> str:
    return "scale" if multiple == 1 else f"{multiple:.3g}*scale"


def multiple_of_scale(value: object) -> float | None:
    """None for any value that is not relative to the scale."""
    return _multiple(value) if isinstance(value, str) else None


@cache
def _multiple(text: str) -> float | None:
    found = _MULTIPLE.fullmatch(text)
    return float(found[1] or 1) if found else None


def magnitude(value: object) -> float | None:
    """Where a number, or a multiple of the scale, lies on its axis of a grid."""
    return value if isinstance(value, int | float) else multiple_of_scale(value)
