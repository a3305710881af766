"""From an entry under `algorithms` to a `Method` that is known to build."""

import inspect
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from linsep.algorithms.registry import ALGORITHMS
from linsep.config.schema import Algorithm, Tuning
from linsep.errors import suggest
from linsep.plan.grid import Grid, tied_names
from linsep.plan.method import Method, is_estimator_entry, names_within
from linsep.plan.plugins import Plugin

_YES_OR_NO = {"yes": True, "on": True, "no": False, "off": False}


class MethodProblem(Exception):
    """`place` is the key at fault, within the algorithm's entry."""

    def __init__(self, place: tuple[str, ...], message: str) -> None:
        super().__init__(message)
        self.place = place


def method_of(entry: Algorithm, override: Tuning, folder: Path, default_grid: bool) -> Method:
    """`override` holds what one data set changes. Importing a plug-in runs its code."""
    name = entry.name if ":" in entry.name else re.sub(r"[-\s]", "", entry.name).lower()
    if override.grid is None:
        parts, params = entry.grid, entry.params | override.params
        _check_no_clash(entry)
    else:
        searched = _names_in(override.grid)
        inherited = {key: value for key, value in entry.params.items() if key not in searched}
        parts, params = override.grid, inherited | override.params
        _check_no_clash(override)
    method = Method(name, {}, Grid.of([{}]), entry.denoise)
    for used in [name, *names_within([params, parts])]:
        method = _with_code_of(used, method, folder)
    estimator_class = method.estimator_class(name)
    if lacking := [need for need in ("fit", "predict") if not hasattr(estimator_class, need)]:
        raise MethodProblem(("name",), f"{name} has no `{lacking[0]}`. Name a classifier.")

    method = replace(method, params=_checked_params(method, name, params, ("params",)))
    estimator = _built(method, ("params",))
    if parts is None:
        own = getattr(estimator, "default_grid", {}) if default_grid else {}
        own = own() if callable(own) else own
        parts = Tuning.model_validate({"grid": own}).grid or [{}]
    parts = [
        {key: _checked_axis(method, key, values) for key, values in part.items()} for part in parts
    ]
    try:
        return replace(method, grid=Grid.of(parts, without=params))
    except ValueError as error:
        raise MethodProblem(("grid",), str(error)) from None


def _names_in(parts: list[dict[str, Any]]) -> list[str]:
    return [name for part in parts for key in part for name in tied_names(key)]


def _check_no_clash(tuning: Tuning) -> None:
    for part in tuning.grid or []:
        names = _names_in([part])
        for name in names:
            if name in tuning.params:
                raise MethodProblem(("grid", name), "it is fixed under `params` too. Keep one.")
            if names.count(name) > 1:
                raise MethodProblem(("grid", name), "it is on two axes of the grid. Keep one.")


def _with_code_of(name: str, method: Method, folder: Path) -> Method:
    if name in ALGORITHMS or name in method.plugins:
        return method
    source = name.rpartition(":")[0]
    if not source:
        hint = suggest(name, ALGORITHMS, most_listed=len(ALGORITHMS))
        own = " Name your own as file.py:Class or package.module:Class." * ("." in name)
        raise MethodProblem(("name",), f"there is no algorithm '{name}'.{own} {hint}")
    try:
        if plugin := plugin_at(source, folder):
            method = replace(method, plugins=method.plugins | {name: plugin})
        method.estimator_class(name)
    except MethodProblem:
        raise
    except (Exception, SystemExit) as error:
        message = f"{source} cannot be loaded. {type(error).__name__}: {error}"
        raise MethodProblem(("name",), message + _line_of(error)) from None
    return method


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


def _checked_params(
    method: Method, name: str, params: dict[str, Any], place: tuple[str, ...]
) -> dict[str, Any]:
    estimator_class = method.estimator_class(name)
    accepted = inspect.signature(estimator_class).parameters
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in accepted.values())
    checked = {}
    for key, value in params.items():
        if key.partition("__")[0] not in accepted and not takes_any:
            message = f"{name} has no parameter '{key}'. {suggest(key, accepted)}"
            raise MethodProblem((*place, key), message)
        if key in accepted and isinstance(accepted[key].default, bool):
            value = _YES_OR_NO.get(str(value).lower(), value)
        if isinstance(value, str):
            value = _spelt_as_declared(estimator_class, key, value)
        if is_estimator_entry(value):
            inner = (*place, key, "params")
            inner_params = _checked_params(method, value["name"], value.get("params") or {}, inner)
            value = {"name": value["name"], "params": inner_params}
        checked[key] = value
    return checked


def _spelt_as_declared(estimator_class: type, key: str, word: str) -> str:
    """`kernel: RBF` is `rbf`."""
    rules = getattr(estimator_class, "_parameter_constraints", {}).get(key, [])
    options = [option for rule in rules for option in getattr(rule, "options", ())]
    alike = [option for option in options if str(option).lower() == word.lower()]
    return alike[0] if len(alike) == 1 and isinstance(alike[0], str) else word


def _checked_axis(method: Method, key: str, values: list[Any]) -> list[Any]:
    checked = []
    for value in values:
        cell = _checked_params(
            method, method.name, dict.fromkeys(tied_names(key), value), ("grid",)
        )
        _built(replace(method, params=method.params | cell), ("grid", key))
        checked.append(next(iter(cell.values())))
    return checked


def _built(method: Method, place: tuple[str, ...]) -> Any:
    try:
        estimator = method.plain_estimator()
        for part in [estimator, *estimator.get_params().values()]:
            if hasattr(part, "_parameter_constraints") and not isinstance(part, type):
                part._validate_params()
    except Exception as error:
        raise MethodProblem(place, str(error)) from None
    return estimator
