"""The options that say how to read DATA. Each is also a key of a data set in a config."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from linsep.common.errors import InputError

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
    "labels": _one("FILE", "A file that holds only the labels."),
    "test_labels": _one("FILE", "The same, for the test rows."),
    "given_folds": Annotated[bool | None, Option(help="Whether -tra and -tst files are folds.")],
    "groups": _one("COLUMN", "The column of groups, or false. Default: an ID that repeats."),
    "duplicates": _one("HOW", "Identical rows: together in one fold, or independent."),
    "columns": _many("COLUMN", "Train on this, and on no column that is not listed."),
    "drop": _many("COLUMN", "Leave this out."),
    "keep": _many("COLUMN", "Use this, whatever it looks like."),
    "nominal": _many("COLUMN", "Read this as categories."),
    "class_spellings": _one("HOW", "Classes such as a and A: exact, or merged."),
    "codes": _one("HOW", "Numbers declared as categories: categories, or numbers."),
    "missing": _many("TEXT", "A mark of a missing value."),
    "header": Annotated[bool | None, Option(help="Whether the first row holds names.")],
    "delimiter": _one("MARK", "Between cells."),
    "decimal": _one("MARK", "A point or a comma."),
    "encoding": _one("NAME", "Such as cp1252."),
    "sheet": _one("NAME", "A workbook's sheet."),
    "merged_cells": _one("HOW", "A merged cell's further rows: filled, or empty."),
    "variables": _many("NAME", "A variable of a .mat or .npz file to read."),
}
FOLD_OPTIONS = ("test", "test_labels", "given_folds", "groups", "duplicates")
COLUMN_OPTIONS = (
    *("label", "positive", "labels", "columns", "drop", "keep", "nominal", "class_spellings"),
    "codes",
)


def with_reading_options(*but: str) -> Callable[[Command], Command]:
    """Gives a command the options, but those named. It gets the ones used as `reading`."""
    names = [name for name in _OPTIONS if name not in but]

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def wrapped(**arguments: Any) -> None:
            given = {name: arguments.pop(name) for name in names}
            if str(given.get("groups")).lower() == "false":
                given["groups"] = False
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


def spec_of(data: str, reading: dict[str, Any]) -> "DataSpec":
    from pydantic import ValidationError

    from linsep.data.spec import DataSpec, key_for

    try:
        return DataSpec.model_validate({key_for(data): data} | reading)
    except ValidationError as error:
        raise InputError(*map(_problem, error.errors())) from None


def _problem(fault: Any) -> str:
    if not fault["loc"]:
        return "DATA is empty."
    message = fault["msg"].removeprefix("Value error, ").removesuffix(".")
    return f"--{fault['loc'][0].replace('_', '-')}: {message}."


def specs_of(data: str, reading: dict[str, Any]) -> list["DataSpec"]:
    """One for each data set that DATA names."""
    from linsep.data.loading import expand

    return expand(spec_of(data, reading), Path())


def load_each(specs: list["DataSpec"]) -> tuple[list["Dataset"], list[InputError]]:
    """The data sets that can be read, and the errors of the others."""
    from linsep.data.loading import load

    datasets, errors = [], []
    for spec in specs:
        try:
            datasets.append(load(spec, Path()))
        except InputError as error:
            errors.append(error)
    return datasets, errors


def raise_together(errors: list[InputError]) -> None:
    if errors:
        raise InputError(*(problem for error in errors for problem in error.problems))
