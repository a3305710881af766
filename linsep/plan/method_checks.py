"""From an entry under `algorithms` to a `Method` that is known to build."""

import inspect
import re
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from linsep.algorithms.constraints import check_parameters, options_of
from linsep.algorithms.contract import default_grid_of
from linsep.algorithms.registry import ALGORITHMS, BUILT_IN, STEPS
from linsep.algorithms.steps.categories import resamples_categories
from linsep.common.errors import suggest
from linsep.config.schema import Algorithm, Step, Tuning
from linsep.plan.file_terms import ROLES, grid_with_class_names
from linsep.plan.grid import Grid, tied_names
from linsep.plan.method import (
    Builder,
    Method,
    arguments_of,
    is_argument,
    is_estimator_entry,
    names_within,
)
from linsep.plan.plugins import plugin_at

_YES_OR_NO = {"yes": True, "on": True, "no": False, "off": False}


class MethodProblem(Exception):
    """`place` is the key at fault, within the algorithm's entry."""

    def __init__(self, place: tuple[str, ...], message: str) -> None:
        super().__init__(message)
        self.place = place


def method_of(entry: Algorithm, override: Tuning, folder: Path, default_grid: bool) -> Method:
    """`override` holds what one data set changes. Importing a plug-in runs its code."""
    if entry.predictions is not None:
        return Method("predictions", {}, Grid.of([{}]), predictions=entry.predictions)
    name = entry.name if ":" in entry.name else re.sub(r"[-\s]", "", entry.name).lower()
    if override.grid is None:
        parts, params = entry.grid, entry.params | override.params
        _check_no_clash(entry)
    else:
        searched = _names_in(override.grid)
        inherited = {key: value for key, value in entry.params.items() if key not in searched}
        parts, params = override.grid, inherited | override.params
        _check_no_clash(override)
    method = _with_steps(Method(name, {}, Grid.of([{}])), entry.steps, folder)
    if name in STEPS:
        raise MethodProblem(("name",), f"{name} is a step. Put it under an algorithm's `steps`.")
    for used in [name, *names_within([params, parts])]:
        method = _with_code_of(used, method, folder)
    estimator_class = _class_named(method, name)
    if lacking := [need for need in ("fit", "predict") if not hasattr(estimator_class, need)]:
        raise MethodProblem(("name",), f"{name} has no `{lacking[0]}`. Name a classifier.")
    method = replace(method, params=_checked_params(method, name, params, ("params",)))
    _check_builds(method, ("params",))
    fixed = set(params)
    if parts is None:
        parts = [{}]
        if default_grid:
            parts, fixed = _default_grid(method)
    parts = [
        {key: _checked_axis(method, key, values) for key, values in part.items()} for part in parts
    ]
    try:
        return replace(method, grid=Grid.of(parts, without=fixed))
    except ValueError as error:
        raise MethodProblem(("grid",), str(error)) from None


def _with_steps(method: Method, steps: list[Step], folder: Path) -> Method:
    for step in steps:
        if step.prefix in (*method.steps, "estimator"):
            raise MethodProblem(
                ("steps",), f"the name '{step.prefix}' is taken. Change it with `as`."
            )
        if ":" not in step.name and step.name not in STEPS:
            message = (
                f"there is no step '{step.name}'. Name `denoise`, or a class with its module, as "
                "in sklearn.decomposition:PCA."
            )
            raise MethodProblem(("steps",), message)
        for used in [step.name, *names_within(step.params)]:
            method = _with_code_of(used, method, folder, ("steps",))
        step_class = _class_named(method, step.name)
        if not hasattr(step_class, "transform") and not hasattr(step_class, "fit_resample"):
            message = f"{step.name} has no `transform` or `fit_resample`, so it is no step."
            raise MethodProblem(("steps",), message)
        earlier = [_class_named(method, entry["name"]) for entry in method.steps.values()]
        if resamples_categories(step_class) and not all(
            hasattr(c, "fit_resample") for c in earlier
        ):
            message = f"{step.name} needs the file's own columns. Put it before any transformer."
            raise MethodProblem(("steps",), message)
        params = _checked_params(method, step.name, step.params, ("steps",))
        entry = {"name": step.name, "params": params}
        method = replace(method, steps=method.steps | {step.prefix: entry})
    return method


def _default_grid(method: Method) -> tuple[list[dict[str, list[object]]], set[str]]:
    """The grid, and the parameters that the config has fixed, those of wrapped methods too."""
    builder = Builder(method, 0)
    estimator = builder.classifier()
    fixed = {
        f"{path}__{key}"
        for path, part in estimator.get_params().items()
        for key in builder.given.get(id(part), [])
    }
    parts = Tuning.model_validate({"grid": default_grid_of(estimator)}).grid or [{}]
    # A method's own grid speaks of the codes that its `fit` is given.
    return grid_with_class_names(parts, ROLES), {*fixed, *method.params}


def _names_in(parts: list[dict[str, list[object]]]) -> list[str]:
    return [name for part in parts for key in part for name in tied_names(key)]


def _check_no_clash(tuning: Tuning) -> None:
    for part in tuning.grid or []:
        names = _names_in([part])
        for name in names:
            if name in tuning.params:
                raise MethodProblem(("grid", name), "it is fixed under `params` too. Keep one.")
            if names.count(name) > 1:
                raise MethodProblem(("grid", name), "it is on two axes of the grid. Keep one.")


def _checked_params(
    method: Method, name: str, params: dict[str, Any], place: tuple[str, ...]
) -> dict[str, Any]:
    estimator_class = _class_named(method, name)
    accepted = arguments_of(estimator_class)
    # Only a built wrapper knows the names of its parts, so `_check_builds` judges those.
    has_named_parts = bool(accepted.keys() & {"steps", "estimators"})
    checked = {}
    for key, value in params.items():
        if not (is_argument(estimator_class, key) or "__" in key or has_named_parts):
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
        checked[key] = _with_text_keys(value)
    return checked


def _with_text_keys(value: object) -> object:
    """The value with its keys as text, as YAML gives them and a run's folder stores them."""
    if isinstance(value, dict):
        return {str(key): _with_text_keys(item) for key, item in value.items()}
    return list(map(_with_text_keys, value)) if isinstance(value, list) else value


def _spelt_as_declared(estimator_class: type, key: str, word: str) -> str:
    """`kernel: RBF` is `rbf`."""
    options = options_of(estimator_class, key)
    alike = [option for option in options if str(option).lower() == word.lower()]
    return alike[0] if len(alike) == 1 and isinstance(alike[0], str) else word


def _checked_axis(method: Method, key: str, values: list[object]) -> list[object]:
    checked = []
    for value in values:
        setting = _checked_params(
            method, method.name, dict.fromkeys(tied_names(key), value), ("grid",)
        )
        _check_builds(method, ("grid", key), setting)
        checked.append(next(iter(setting.values())))
    return checked


def _check_builds(
    method: Method, place: tuple[str, ...], setting: dict[str, object] | None = None
) -> None:
    try:
        estimator = method.estimator(0, setting)
        for part in [estimator, *estimator.get_params().values()]:
            check_parameters(part)
        for _, step in estimator.steps if method.steps else ():
            check_parameters(step)
    except Exception as error:
        raise MethodProblem(
            place, _unknown_parameter(method, setting or {}) or str(error)
        ) from None


def _unknown_parameter(method: Method, setting: dict[str, object]) -> str | None:
    estimator_class = method.estimator_class(method.name)
    own = {key: value for key, value in method.params.items() if is_argument(estimator_class, key)}
    try:
        names = replace(method, params=own).estimator(0).get_params()
    except Exception:
        return None
    known = [name.removeprefix("estimator__") if method.steps else name for name in names]
    unknown = [key for key in method.params | setting if key not in known]
    if not unknown:
        return None
    return f"{method.name} has no parameter '{unknown[0]}'. {suggest(unknown[0], known)}"


def _with_code_of(
    name: str, method: Method, folder: Path, place: tuple[str, ...] = ("name",)
) -> Method:
    if name in BUILT_IN or name in method.plugins:
        return method
    source = name.rpartition(":")[0]
    if not source:
        raise MethodProblem(place, f"there is no algorithm '{name}'. {_hint_for(name)}")
    if source.endswith(".py") and not (folder / source).is_file():
        raise MethodProblem(
            place, f"there is no file {folder / source}. Paths start at the config."
        )
    try:
        if plugin := plugin_at(source, folder):
            method = replace(method, plugins=method.plugins | {name: plugin})
        method.named(name)
    except (Exception, SystemExit) as error:
        message = f"{source} cannot be loaded. {type(error).__name__}: {error}"
        raise MethodProblem(place, message + _line_of(error)) from None
    return method


def _class_named(method: Method, name: str) -> type:
    try:
        return method.estimator_class(name)
    except ValueError as error:
        raise MethodProblem(("name",), str(error)) from None


def _hint_for(name: str) -> str:
    """Suggests only respellings, since a name with one more letter is often another method."""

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
