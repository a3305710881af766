"""An estimator's parameters as dataclass fields, each with its valid values and default grid."""

from collections import ChainMap
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, make_dataclass
from numbers import Integral, Real
from typing import Any, TypeVar, dataclass_transform

from linsep.algorithms.constraints import Interval

T = TypeVar("T")

POSITIVE = Interval(Real, 0, None, closed="neither")
NOT_NEGATIVE = Interval(Real, 0, None, closed="left")
SHARE = Interval(Real, 0, 1, closed="both")
COUNT = Interval(Integral, 1, None, closed="left")

# A method's own parameters stand between these, in the order that it declares them.
_FIRST = ("estimator", "C", "C2", "kernel", "sigma")
_LAST = ("ridge", "decision", "n_centers", "class_weight", "random_state")


def parameter(default: Any, *valid: Any, grid: Sequence[Any] = (), kw_only: bool = False) -> Any:
    """A parameter whose value must meet one of the `valid` rules, and its axis in `default_grid`.

    An inherited parameter that is declared again keeps the rules and the axis that it omits.
    """
    return field(default=default, kw_only=kw_only, metadata={"valid": valid, "grid": grid})


def fixed(value: Any) -> Any:
    """Takes an inherited parameter away from users, and holds it at this value."""
    return field(default=value, init=False)


@dataclass_transform(eq_default=False)
def with_parameters(cls: type[T]) -> type[T]:
    """Writes the `__init__` that scikit-learn needs, for the class's fields and inherited ones."""
    dataclass(cls, init=False, eq=False, repr=False)
    every = fields(cls)  # type: ignore[arg-type]
    free = sorted((each for each in every if each.init), key=lambda each: _place(each.name))
    copies = [
        (each.name, each.type, field(default=each.default, kw_only=each.kw_only is True))
        for each in free
    ]
    cls.__init__ = vars(make_dataclass(cls.__name__, copies))["__init__"]  # type: ignore[method-assign]
    for attribute, key in [("_parameter_constraints", "valid"), ("_grid_axes", "grid")]:
        own = {each.name: list(each.metadata[key]) for each in free if each.metadata.get(key)}
        inherited = ChainMap(*(vars(base).get(attribute, {}) for base in cls.__mro__))
        setattr(cls, attribute, dict(inherited) | own)
    return cls


def powers_of_two(lowest: int, highest: int, step: int = 1) -> list[float]:
    return [2.0**power for power in range(lowest, highest + 1, step)]


def _place(name: str) -> int:
    if name in _FIRST:
        return _FIRST.index(name) - len(_FIRST)
    return _LAST.index(name) + 1 if name in _LAST else 0
