"""Rules for estimators' parameters. Only this module touches scikit-learn's private validation."""

from typing import Any

from sklearn.utils._param_validation import HasMethods, Interval, Options, StrOptions

__all__ = ["HasMethods", "Interval", "Options", "StrOptions", "check_parameters", "options_of"]


def check_parameters(value: Any) -> None:
    """Raise ValueError if this is an estimator, and its parameters break its own rules."""
    if hasattr(value, "_parameter_constraints") and not isinstance(value, type):
        value._validate_params()


def options_of(estimator_class: type, parameter: str) -> list[Any]:
    """The values that the class lists for a parameter, such as the names of kernels."""
    rules = getattr(estimator_class, "_parameter_constraints", {}).get(parameter, [])
    return [option for rule in rules for option in getattr(rule, "options", ())]
