"""Rules for estimators' parameters. Only this module touches scikit-learn's private validation."""

from sklearn.utils._param_validation import HasMethods, Interval, Options, StrOptions

__all__ = ["HasMethods", "Interval", "Options", "StrOptions"]
