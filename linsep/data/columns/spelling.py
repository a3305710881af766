"""When two spellings name one class, category or column."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|\.\d+)(e[+-]?\d{1,3})?", re.ASCII)


@lru_cache(4096)
def spelling_key(text: str) -> str:
    """What is left without case, spaces, a last full stop and the form of a number.

    So "Ill", " ill" and "ill." share a key, as do 1, 1.0 and +1.
    """
    folded = unicodedata.normalize("NFKC", text).casefold().strip().replace("−", "-")
    if _NUMBER.fullmatch(folded) and not re.search(r",\d{3}", folded):
        return format((Decimal(folded.replace(",", ".")) + 0).normalize(), "f")
    return "".join(folded.split()).removesuffix(".")


def natural_order(text: str) -> tuple[bool, float, str, str]:
    """A sort key: numbers first and by value, then words."""
    key = spelling_key(text)
    is_number = bool(_NUMBER.fullmatch(key)) and "," not in key
    return not is_number, float(key) if is_number else 0.0, key, text


def as_text(cell: object) -> str:
    """A cell as a person would type it: 2.0 is "2"."""
    if isinstance(cell, float):
        return repr(float(cell)).removesuffix(".0")
    return str(cell)


def printable(text: str) -> str:
    """Line breaks and terminal codes, spelt out."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def quoted(text: str, longest: int = 40) -> str:
    """A user's text, fit for one line of a message."""
    return f"'{printable(text if len(text) <= longest else text[: longest - 1] + '…')}'"
