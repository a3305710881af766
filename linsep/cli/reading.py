"""The options that say how to read DATA. Each is also a key of a data set in a config."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from linsep.errors import InputError

if TYPE_CHECKING:
    from linsep.data.spec import DataSpec


def _repeatable(metavar: str, what: str) -> Any:
    return Option(metavar=metavar, help=f"{what} Repeatable.")


Label = Annotated[
    str | None, Option(metavar="COLUMN", help="The label's name, or position from 1.")
]
Positive = Annotated[list[str] | None, _repeatable("CLASS", "The positive class.")]
Drop = Annotated[list[str] | None, _repeatable("COLUMN", "Leave this out.")]
Keep = Annotated[list[str] | None, _repeatable("COLUMN", "Use this, whatever it looks like.")]
Nominal = Annotated[list[str] | None, _repeatable("COLUMN", "Read this as categories.")]
Missing = Annotated[list[str] | None, _repeatable("TEXT", "A mark of a missing value.")]
Header = Annotated[bool | None, Option(help="Whether the first row holds names.")]
Delimiter = Annotated[str | None, Option(metavar="MARK", help="Between cells.")]
Decimal = Annotated[str | None, Option(metavar="MARK", help="A point or a comma.")]
Encoding = Annotated[str | None, Option(metavar="NAME", help="Such as cp1252.")]
Sheet = Annotated[str | None, Option(metavar="NAME", help="A workbook's sheet.")]


def specs_of(data: str, options: dict[str, Any]) -> list["DataSpec"]:
    """One for each data set that DATA names, with the options that were given."""
    from pydantic import ValidationError

    from linsep.data.loading import expand
    from linsep.data.spec import DataSpec

    given = {key: value for key, value in options.items() if value not in (None, [])}
    try:
        spec = DataSpec.model_validate(DataSpec.from_text(data).model_dump() | given)
    except ValidationError as error:
        faults = error.errors()
        raise InputError(
            *(f"--{f['loc'][0]}: {f['msg']}." if f["loc"] else "DATA is empty." for f in faults)
        ) from None
    return expand(spec, Path())
