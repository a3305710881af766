"""Numbers and names as a reader sees them."""

import re
from collections.abc import Iterable
from math import isnan

MISSING = "–"
SELECTION_TITLES = {"nested": "nested", "best_on_test": "best on test (optimistic)"}
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


def one_line(text: object) -> str:
    """Without line breaks and control codes, which would end a table's row or steer a terminal."""
    return _CONTROLS.sub(" ", str(text))


def fixed(value: float, digits: int = 1, signed: bool = False) -> str:
    if isnan(value):
        return MISSING
    return f"{value:{'+' if signed else ''}z.{digits}f}".replace("-", "−")


def significant(value: float, digits: int = 3) -> str:
    return MISSING if isnan(value) else f"{float(f'{value:.{digits}g}'):g}".replace("-", "−")


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else fixed(p, 3)


def with_interval(mean: str, low: str, high: str) -> str:
    return mean if MISSING in (low, high) else f"{mean} ({low} to {high})"


def percent(share: float) -> str:
    return f"{100 * share:g}%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Iterable[object], most: int = 12) -> str:
    words = [str(name) for name in names]
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def listed_in_full(names: Iterable[object]) -> str:
    names = list(names)
    return listed(names, len(names))


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def first_sentence(text: str) -> str:
    return re.split(r"(?<=\.) (?=[A-Z†‡§*])", text, maxsplit=1)[0]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def shortened(text: str, width: int) -> str:
    """Cut in the middle, since names from one folder often differ only at the end."""
    text = one_line(text)
    return text if len(text) <= width else f"{text[: width // 2]}…{text[-((width - 1) // 2) :]}"
