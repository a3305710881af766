"""Reading DATA for a command: an option for each key of a data set, and a file's questions."""

import functools
import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from linsep.common.errors import InputError

if TYPE_CHECKING:
    from linsep.data.dataset import Dataset
    from linsep.data.questions import Keys, Question
    from linsep.data.spec import DataSpec

Command = Callable[..., None]
Data = Annotated[
    str,
    typer.Argument(metavar="DATA", help="A catalogue name, uci:ID, a file, a folder or a glob."),
]

FOLD_OPTIONS = ("test", "test_labels", "given_folds", "groups", "duplicates")
COLUMN_OPTIONS = (
    *("label", "positive", "labels", "columns", "drop", "keep", "nominal", "class_spellings"),
    "codes",
)
_NO_OPTIONS = ("name", "path", "as", "params", "groups_inferred")


def with_reading_options(*but: str) -> Callable[[Command], Command]:
    """Give a command an option for each key of `DataSpec`, but those named.

    The command gets the options that were used as its argument `reading`.
    """

    class ReadingCommand(TyperCommand):
        """Adds the options when it is called, which spares other commands pydantic's import."""

        def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
            self.params += _options(but)
            return super().parse_args(ctx, args)

    def decorate(command: Command) -> Command:
        own = dict(inspect.signature(command).parameters)
        del own["reading"]

        @functools.wraps(command)
        def wrapped(**arguments: object) -> None:
            given = {key: arguments.pop(key) for key in list(arguments) if key not in own}
            command(reading=_as_keys(given), **arguments)

        signature = inspect.Signature(list(own.values()))
        vars(wrapped).update(__signature__=signature, command_class=ReadingCommand)
        return wrapped

    return decorate


def _options(but: tuple[str, ...]) -> list[Any]:
    from linsep.data.spec import DataSpec

    def command() -> None:
        """Typer makes options only from a function's signature."""

    parameters = [
        inspect.Parameter(
            key, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_option(key, schema)
        )
        for key, schema in DataSpec.model_json_schema()["properties"].items()
        if key not in (*but, *_NO_OPTIONS)
    ]
    vars(command)["__signature__"] = inspect.Signature(parameters)
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    app = typer.Typer(add_completion=False)
    app.command()(command)
    return typer.main.get_command(app).params


def _option(key: str, schema: dict[str, Any]) -> object:
    from linsep.data.spec import FILE_KEYS

    forms, about = _forms(schema), schema["description"]
    types = [form.get("type") for form in forms]
    if all(each in ("boolean", "null") for each in types):
        return Annotated[bool | None, typer.Option(help=about)]
    choices = "|".join(choice for form in forms for choice in form.get("enum", ()))
    metavar = "FILE" if key in FILE_KEYS else "COLUMN" if "integer" in types else choices or "TEXT"
    if "array" in types:
        about += " Repeatable."
        return Annotated[list[str] | None, typer.Option(metavar=metavar, help=about)]
    return Annotated[str | None, typer.Option(metavar=metavar, help=about)]


def _forms(schema: dict[str, Any]) -> list[dict[str, Any]]:
    """The alternatives that a JSON Schema allows."""
    return [form for each in schema.get("anyOf", ()) for form in _forms(each)] or [schema]


def _as_keys(options: dict[str, object]) -> dict[str, object]:
    """The options that were used, as a config would spell them."""
    keys = {}
    for key, value in options.items():
        if isinstance(value, list | tuple):
            value = value[0] if len(value) == 1 else list(value)
        if value not in (None, []):
            keys[key] = False if key == "groups" and str(value).lower() == "false" else value
    return keys


def spec_of(data: str, reading: dict[str, object]) -> "DataSpec":
    from pydantic import ValidationError

    from linsep.data.spec import DataSpec, key_for

    try:
        return DataSpec.model_validate({key_for(data): data} | reading)
    except ValidationError as error:
        raise InputError(
            *(
                f"--{str(fault['loc'][0]).replace('_', '-')}:"
                f" {fault['msg'].removeprefix('Value error, ').removesuffix('.')}."
                if fault["loc"]
                else "DATA is empty."
                for fault in error.errors()
            )
        ) from None


def specs_of(data: str, reading: dict[str, object]) -> list["DataSpec"]:
    """One for each data set that DATA names."""
    from linsep.data.loading import expand

    return expand(spec_of(data, reading), Path())


def load_one(data: str, reading: dict[str, object]) -> tuple["DataSpec", "Dataset"]:
    """The one data set that DATA names, and its spec with any answers."""
    specs = specs_of(data, reading)
    if len(specs) > 1:
        raise InputError(f"{data}: this names {len(specs)} data sets. Name one of them.")
    loaded, problems = load_each(specs)
    if problems:
        raise InputError(*problems)
    return loaded[0]


def load_each(specs: list["DataSpec"]) -> tuple[list[tuple["DataSpec", "Dataset"]], list[str]]:
    """The data sets that can be read, each with its spec, and the problems of the others.

    At a terminal a file's questions are asked, and the answers become part of its spec.
    """
    loaded, problems, answers = [], list[str](), dict[str, "Keys"]()
    for spec in specs:
        try:
            loaded.append(_load_asking(spec, answers))
        except InputError as error:
            problems += error.problems
    return loaded, problems


def _load_asking(spec: "DataSpec", answers: dict[str, "Keys"]) -> tuple["DataSpec", "Dataset"]:
    """`answers` are those given so far, by their choices, so that a folder asks each only once."""
    from linsep.data.loading import load
    from linsep.data.questions import Questions, answered, entry

    while True:
        try:
            return spec, load(spec, Path())
        except Questions as asked:
            if not sys.stdin.isatty():
                raise
            for remark in asked.problems[1:]:  # such as that the table may need transposing
                print(remark, file=sys.stderr)
            before = entry(spec)
            for question in asked.questions:
                choices = repr(list(question.choices.values()))
                if choices not in answers:
                    answers[choices] = _ask(question)
                spec = answered(spec, answers[choices])
                if "label" in answers[choices]:
                    break  # the other questions depend on the label
            if entry(spec) == before:  # no key reaches it, as with the header of a file of labels
                raise


def _ask(question: "Question") -> "Keys":
    from linsep.data.questions import as_yaml

    elsewhere = not sys.stdout.isatty() and sys.stderr.isatty()  # as in `inspect --json > file`
    by_number = {str(number): choice for number, choice in enumerate(question.choices, 1)}
    lines = [
        f"  {n}. {each}   `{as_yaml(question.choices[each])}`" for n, each in by_number.items()
    ]
    print(f"{question.text}:", *lines, sep="\n", file=sys.stderr if elsewhere else None)
    while (answer := typer.prompt("Type its number", "1", err=elsewhere).strip()) not in by_number:
        continue
    return question.choices[by_number[answer]]
