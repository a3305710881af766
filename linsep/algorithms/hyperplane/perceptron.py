"""Rosenblatt's perceptron."""

from typing import Any

import numpy as np
from sklearn.utils import Tags, column_or_1d
from sklearn.utils.multiclass import is_multilabel

from linsep.algorithms.constraints import COUNT, POSITIVE
from linsep.algorithms.estimator import parameter
from linsep.algorithms.hyperplane.base import SEED, Dichotomy, PlaneClassifier, generator
from linsep.algorithms.parts.one_vs_one import encode_labels
from linsep.solvers.hyperplane.plane import Plane
from linsep.solvers.hyperplane.rosenblatt import rosenblatt


class Perceptron(PlaneClassifier):
    """Rosenblatt's rule: add each misclassified row to the weights, or subtract it.

    It finds some separating plane if there is one, and otherwise never converges. Two classes take
    one output neuron. More classes take one each, and the most active wins. A 0/1 matrix `y` takes
    one for each column. Neurons learn independently, and a step is one update.

    References
    ----------
    Rosenblatt (1958).

    Examples
    --------
    >>> gate = Perceptron().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1])
    >>> gate.coef_.tolist(), gate.intercept_.tolist(), gate.steps_
    ([[2.0, 1.0]], [-2.0], 10)
    """

    rate: float = parameter(
        1.0, POSITIVE, doc="α. Since the weights start at zero, it only scales them."
    )
    max_passes: int = parameter(1000, COUNT, doc="The cap on passes over the rows.")
    shuffle: bool = parameter(False, "boolean", doc="Present the rows in a new order in each pass.")
    average: bool = parameter(
        True,
        "boolean",
        doc="If the rule has not converged at the cap, return its mean weights. Its last weights "
        "depend mostly on the last few rows.",
    )
    random_state: Any = SEED

    solver_name = "Rosenblatt's rule"
    references = ("rosenblatt1958",)

    def check_size(self, rows: int, features: int, classes: int = 2) -> None:
        """It has a neuron for each class, and not for each pair, so any size will do."""

    def _problems(self, y: np.ndarray) -> list[Dichotomy]:
        self.multilabel_ = is_multilabel(y)
        if self.multilabel_:
            self.classes_, self.label_values_ = np.arange(y.shape[1]), np.array([0, 1], y.dtype)
            targets = (y > 0).T
        elif y.size == len(y) and (y == y[0]).all():  # the rule learns a constant like any other
            self.classes_, targets = np.unique(y), np.ones((1, len(y)), bool)
        else:
            self.classes_, codes = encode_labels(column_or_1d(y, warn=True))
            count = len(self.classes_)
            targets = codes == (np.arange(count) if count > 2 else np.array([1]))[:, None]
        return [Dichotomy(slice(None), np.where(target, 1.0, -1.0)) for target in targets]

    def _search(self, X: np.ndarray, signs: np.ndarray) -> Plane:
        return rosenblatt(
            X,
            signs > 0,
            max_passes=self.max_passes,
            rate=float(self.rate),
            fit_intercept=bool(self.fit_intercept),
            average=self.average,
            rng=generator(self.random_state) if self.shuffle else None,
        )

    def _by_class(self, scores: np.ndarray) -> np.ndarray:
        return scores

    def _labels(self, scores: np.ndarray) -> np.ndarray:
        if self.multilabel_:
            return self.label_values_[(scores > 0).astype(int)]
        return (
            super()._labels(scores) if len(self.classes_) > 1 else self.classes_.repeat(len(scores))
        )

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_label = True
        return tags
