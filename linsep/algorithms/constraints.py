"""Rules for the values of estimators' parameters.

They rest on scikit-learn's private validation, which no other module touches.
"""

from collections.abc import Mapping, Sequence
from math import inf
from numbers import Integral, Real
from typing import Any

from sklearn.utils._param_validation import (
    HasMethods,
    Interval,
    Options,
    StrOptions,
    make_constraint,
)

from linsep.common.relative import multiple_of_scale

__all__ = ["HasMethods", "Interval", "Options", "StrOptions"]


class _MultipleOfScale(StrOptions):
    def is_satisfied_by(self, val: object) -> bool:
        return 0 < (multiple_of_scale(val) or 0) < inf

    def __str__(self) -> str:
        return "'scale' or a multiple of it, such as '2*scale'"


POSITIVE = Interval(Real, 0, None, closed="neither")
NOT_NEGATIVE = Interval(Real, 0, None, closed="left")
SHARE = Interval(Real, 0, 1, closed="both")
COUNT = Interval(Integral, 1, None, closed="left")
WIDTH = (POSITIVE, _MultipleOfScale({"scale"}))

_SHORT_NAMES = {"boolean": "bool", "random_state": "int, RandomState or None", dict: "dict"}


def check_parameters(value: Any) -> None:
    """Raise ValueError if this is an estimator, and its parameters break its own rules."""
    if hasattr(value, "_parameter_constraints") and not isinstance(value, type):
        value._validate_params()


def rules_of(estimator_class: type) -> dict[str, list]:
    """For each parameter, the rules of which its value must meet one."""
    return getattr(estimator_class, "_parameter_constraints", {})


def add_rules(estimator_class: Any, rules: Mapping[str, Sequence[object]]) -> None:
    """Give the class these rules, beside those that it inherits for its other parameters."""
    merged: dict[str, Sequence[object]] = {}
    for base in reversed(estimator_class.__mro__):
        merged |= rules_of(base)
    estimator_class._parameter_constraints = merged | dict(rules)


def options_of(estimator_class: type, parameter: str) -> list[object]:
    """The values that the class lists for a parameter, such as the names of kernels."""
    rules = rules_of(estimator_class).get(parameter, [])
    return [option for rule in rules for option in getattr(rule, "options", ())]


def describe(rule: object) -> str:
    """The rule as a docstring gives it. Raises ValueError for anything that is not a rule."""
    constraint = make_constraint(rule)
    if type(constraint) in (Options, StrOptions):
        return "{" + ", ".join(map(repr, sorted(constraint.options, key=str))) + "}"
    if isinstance(rule, Interval):
        return str(rule).split(" ", 1)[1].replace(" the range", "")
    if isinstance(rule, HasMethods):
        return "estimator"
    return "str" if isinstance(rule, _MultipleOfScale) else _SHORT_NAMES.get(rule, str(constraint))
