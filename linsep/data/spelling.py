"""When two spellings name one class or category."""

import re
import unicodedata
from decimal import Decimal

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?", re.ASCII)


def spelling_key(text: str) -> str:
    """What is left without case, spaces and the form of a number: 1, 1.0 and +1 share a key."""
    folded = unicodedata.normalize("NFC", text).casefold().strip().replace("−", "-")
    if _NUMBER.fullmatch(folded):
        return format((Decimal(folded) + 0).normalize(), "f")
    return "".join(folded.split())


def natural_order(text: str) -> tuple[bool, float, str, str]:
    """A sort key: numbers first and by value, then words."""
    key = spelling_key(text)
    is_number = bool(_NUMBER.fullmatch(key))
    return not is_number, float(key) if is_number else 0.0, key, text


def as_text(cell: object) -> str:
    """A cell as a person would type it: 2.0 is "2"."""
    if isinstance(cell, float):
        return repr(float(cell)).removesuffix(".0")
    return str(cell)
