"""`validation.repeats`: a number, or `{until_decided: N}`. docs/statistics.md has the method."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict

MIN_REPEATS = 3  # for a verdict about these data
FIRST_LOOK = 5


class UntilDecided(BaseModel):
    """Add repeats, up to this many, while a claim about these data is open."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    until_decided: int

    @property
    def looks(self) -> list[int]:
        """The numbers of repeats at which claims are judged: 5, 10, 20 and so on, then the cap."""
        doubled = (FIRST_LOOK << step for step in range(self.until_decided.bit_length()))
        return [*(look for look in doubled if look < self.until_decided), self.until_decided]


class Schedule(BaseModel):
    """What a run with `until_decided` did, as run.json keeps it."""

    looks: list[int]
    # By selection, claim and comparison: the repeats on which that comparison is judged.
    stops: dict[str, list[list[int]]]


def most_repeats(repeats: int | UntilDecided) -> int:
    return repeats if isinstance(repeats, int) else repeats.until_decided


def _repeats(value: Any) -> int | UntilDecided:
    if isinstance(value, UntilDecided):
        return value
    is_open = isinstance(value, dict) and list(value) == ["until_decided"]
    count = str(value["until_decided"] if is_open else value).removesuffix(".0")
    if not count.isdecimal() or int(count) < 1:
        raise ValueError(
            f"'{value}' is not a number of repeats. Write 1 or more, or `{{until_decided: 40}}`."
        )
    if is_open and int(count) < MIN_REPEATS:
        raise ValueError(f"a verdict takes {MIN_REPEATS} repeats or more. Raise `until_decided`.")
    return UntilDecided(until_decided=int(count)) if is_open else int(count)


Repeats = Annotated[int | UntilDecided, BeforeValidator(_repeats)]
