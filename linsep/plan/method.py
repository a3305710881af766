"""A method as workers get it: plain data from which its estimator is built."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from linsep.algorithms.registry import ALGORITHMS, algorithm_class
from linsep.errors import suggest
from linsep.plan.grid import Grid
from linsep.plan.plugins import Plugin


def is_estimator_entry(value: Any) -> bool:
    """A parameter's value may itself name an estimator: `{name: ..., params: {...}}`."""
    return isinstance(value, dict) and "name" in value and value.keys() <= {"name", "params"}


def names_within(value: Any) -> Iterator[str]:
    """The names of all estimators inside parameter values."""
    if is_estimator_entry(value):
        yield str(value["name"])
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from names_within(item)


@dataclass(frozen=True, eq=False)
class Method:
    name: str
    params: dict[str, Any]
    grid: Grid
    denoise: bool = False
    plugins: dict[str, Plugin] = field(default_factory=dict)  # by the names that use them

    @property
    def names(self) -> list[str]:
        return sorted({self.name, *names_within([self.params, self.grid.as_written()])})

    def estimator_class(self, name: str) -> type:
        if name in ALGORITHMS:
            return algorithm_class(name)
        source, _, class_name = name.rpartition(":")
        module = self.plugins[name].load() if name in self.plugins else import_module(source)
        found = getattr(module, class_name, None)
        if not isinstance(found, type):
            classes = [key for key, value in vars(module).items() if hasattr(value, "fit")]
            raise ValueError(
                f"{source} has no class '{class_name}'. {suggest(class_name, classes)}"
            )
        if not hasattr(found, "get_params"):
            raise ValueError(
                f"{name} has no get_params. Derive it from sklearn.base.BaseEstimator."
            )
        return found

    def built(self, value: Any) -> Any:
        """A parameter's value, with the estimators that it names made into objects."""
        if is_estimator_entry(value):
            params = value.get("params") or {}
            own = {key: self.built(item) for key, item in params.items() if "__" not in key}
            estimator = self.estimator_class(value["name"])(**own)
            estimator.set_params(**{key: self.built(params[key]) for key in params.keys() - own})
            return estimator
        if isinstance(value, dict):  # a config's keys are all text, but class_weight needs numbers
            return {int(k) if str(k).isdecimal() else k: self.built(v) for k, v in value.items()}
        return [self.built(item) for item in value] if isinstance(value, list) else value

    def plain_estimator(self) -> Any:
        return self.built({"name": self.name, "params": self.params})

    def estimator(self, seed: int) -> Any:
        estimator = self.plain_estimator()
        if self.denoise:
            from linsep.algorithms.steps.denoised import Denoised

            estimator = Denoised(estimator)
        return _seeded(estimator, seed)

    def settings(self, cell: Mapping[str, Any], seed: int) -> dict[str, Any]:
        """A cell of the grid, as `set_params` of `estimator()` takes it."""
        prefix = "estimator__" if self.denoise else ""
        return {prefix + name: _seeded(self.built(value), seed) for name, value in cell.items()}


def _seeded(value: Any, seed: int) -> Any:
    if hasattr(value, "get_params"):
        params = value.get_params()
        unset = [key for key in params if key.endswith("random_state") and params[key] is None]
        value.set_params(**dict.fromkeys(unset, seed))
    return value
