"""The options that say how to read DATA. Each is also a key of a data set in a config."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from linsep.errors import InputError

if TYPE_CHECKING:
    from linsep.data.dataset import Dataset
    from linsep.data.spec import DataSpec

Command = Callable[..., None]
Data = Annotated[
    str, Argument(metavar="DATA", help="A catalogue name, uci:ID, a file, a folder or a glob.")
]


def _one(metavar: str, what: str) -> Any:
    return Annotated[str | None, Option(metavar=metavar, help=what)]


def _many(metavar: str, what: str) -> Any:
    return Annotated[list[str] | None, Option(metavar=metavar, help=f"{what} Repeatable.")]


_OPTIONS = {
    "label": _one("COLUMN", "The label's name, or position from 1."),
    "positive": _many("CLASS", "The positive class."),
    "test": _one("FILE", "A file of fixed test rows."),
    "groups": _one("COLUMN", "The column of groups."),
    "drop": _many("COLUMN", "Leave this out."),
    "keep": _many("COLUMN", "Use this, whatever it looks like."),
    "nominal": _many("COLUMN", "Read this as categories."),
    "missing": _many("TEXT", "A mark of a missing value."),
    "header": Annotated[bool | None, Option(help="Whether the first row holds names.")],
    "delimiter": _one("MARK", "Between cells."),
    "decimal": _one("MARK", "A point or a comma."),
    "encoding": _one("NAME", "Such as cp1252."),
    "sheet": _one("NAME", "A workbook's sheet."),
}


def with_reading_options(*but: str) -> Callable[[Command], Command]:
    """Gives a command the options, but those named. It gets the ones used as `reading`."""
    names = [name for name in _OPTIONS if name not in but]

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def wrapped(**arguments: Any) -> None:
            given = {name: arguments.pop(name) for name in names}
            command(reading={k: v for k, v in given.items() if v not in (None, [])}, **arguments)

        own = [p for p in inspect.signature(command).parameters.values() if p.name != "reading"]
        added = [
            inspect.Parameter(
                n, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_OPTIONS[n]
            )
            for n in names
        ]
        wrapped.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        wrapped.__annotations__ = {p.name: p.annotation for p in [*own, *added]}
        return wrapped

    return decorate


def specs_of(data: str, reading: dict[str, Any]) -> list["DataSpec"]:
    """One for each data set that DATA names."""
    from pydantic import ValidationError

    from linsep.data.loading import expand
    from linsep.data.spec import DataSpec

    try:
        spec = DataSpec.model_validate(DataSpec.from_text(data).model_dump() | reading)
    except ValidationError as error:
        faults = error.errors()
        raise InputError(
            *(f"--{f['loc'][0]}: {f['msg']}." if f["loc"] else "DATA is empty." for f in faults)
        ) from None
    return expand(spec, Path())


def load_each(specs: list["DataSpec"]) -> tuple[list["Dataset"], list[str]]:
    """The data sets that can be read, and the problems of the others."""
    from linsep.data.loading import load

    datasets, problems = [], list[str]()
    for spec in specs:
        try:
            datasets.append(load(spec, Path()))
        except InputError as error:
            problems += error.problems
    return datasets, problems
