"""Class probabilities on request, through scikit-learn's calibration."""

from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted, validate_data

from linsep.algorithms.parts.parameters import parameter, with_parameters

_FOLDS = 5


def _was_asked_for(model: "Calibrated") -> bool:
    if not model.probability:
        raise AttributeError("predict_proba needs probability=True")
    return True


@with_parameters
class Calibrated:
    """With `probability=True`, `fit` also maps cross-validated scores to probabilities."""

    probability: bool = parameter(False, "boolean", kw_only=True)

    @available_if(_was_asked_for)
    def predict_proba(self, X: Any) -> np.ndarray:
        """Near a boundary, the likeliest class can differ from the one that `predict` gives."""
        check_is_fitted(self, "calibration_")
        return self.calibration_.predict_proba(validate_data(self, X, reset=False))

    def _calibrate(self, X: np.ndarray, y: np.ndarray, weights: np.ndarray | None) -> None:
        vars(self).pop("calibration_", None)
        if not self.probability:
            return
        from sklearn.calibration import CalibratedClassifierCV  # Slow to import.

        if weights is not None:
            X, y, weights = (each[weights > 0] for each in (X, y, weights))
        classes, counts = np.unique(y, return_counts=True)
        if counts.min() < 2:
            raise ValueError(
                f"probability=True needs two rows or more of each class, and the class "
                f"{classes[counts.argmin()]} has one. Add rows, or set probability=False."
            )
        plain = clone(self).set_params(probability=False)
        calibration = CalibratedClassifierCV(plain, cv=min(_FOLDS, counts.min()), ensemble=False)
        self.calibration_ = calibration.fit(X, y, sample_weight=weights)
