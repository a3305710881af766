"""Finding the code that a name in a config stands for."""

import inspect
import re
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from linsep.algorithms.registry import ALGORITHMS, BUILT_IN
from linsep.plan.method import (
    Method,
)
from linsep.plan.plugins import Plugin


class MethodProblem(Exception):
    """`place` is the key at fault, within the algorithm's entry."""

    def __init__(self, place: tuple[str, ...], message: str) -> None:
        super().__init__(message)
        self.place = place


def with_code_of(
    name: str, method: Method, folder: Path, place: tuple[str, ...] = ("name",)
) -> Method:
    if name in BUILT_IN or name in method.plugins:
        return method
    source = name.rpartition(":")[0]
    if not source:
        raise MethodProblem(place, f"there is no algorithm '{name}'. {_hint_for(name)}")
    try:
        if plugin := plugin_at(source, folder):
            method = replace(method, plugins=method.plugins | {name: plugin})
        method.named(name)
    except MethodProblem:
        raise
    except (Exception, SystemExit) as error:
        message = f"{source} cannot be loaded. {type(error).__name__}: {error}"
        raise MethodProblem(place, message + _line_of(error)) from None
    return method


def class_named(method: Method, name: str) -> type:
    try:
        return method.estimator_class(name)
    except ValueError as error:
        raise MethodProblem(("name",), str(error)) from None


def _hint_for(name: str) -> str:
    """Offers only another spelling of the same name: one letter more is often another method."""

    def letters(word: str) -> list[str]:
        return sorted(word.lower().removesuffix("classifier").replace("_", "").replace("+", "p"))

    alike = [known for known in ALGORITHMS if letters(known) == letters(name)]
    if not alike and not re.search(r"sv[mcr]$|^learn|^.{,4}$", name):
        alike = get_close_matches(name, ALGORITHMS, n=1, cutoff=0.82)
    if alike:
        return f"Did you mean '{alike[0]}'?"
    return (
        "Name your own as file.py:Class or package.module:Class. "
        f"Choose from: {', '.join(ALGORITHMS)}."
    )


def _line_of(error: BaseException) -> str:
    frames = inspect.getinnerframes(error.__traceback__) if error.__traceback__ else []
    own = [frame for frame in frames if "plugins" in Path(frame.filename).parent.parts]
    return f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""


def plugin_at(source: str, folder: Path) -> Plugin | None:
    """A file, or a module that lies beside the config. None for an installed module."""
    if source.endswith(".py"):
        path = folder / source
        if not path.is_file():
            raise MethodProblem(("name",), f"there is no file {path}. Paths start at the config.")
        if stored := re.fullmatch(r"(plugins/[0-9a-f]{8})/(.+)", source):  # in a run's folder
            return Plugin.read(folder / stored[1], stored[2])
        return Plugin.read(path.parent, path.name)
    stem = source.replace(".", "/")
    entries = [name for name in (f"{stem}.py", f"{stem}/__init__.py") if (folder / name).is_file()]
    return Plugin.read(folder, entries[0]) if entries and not stem.startswith("linsep/") else None
