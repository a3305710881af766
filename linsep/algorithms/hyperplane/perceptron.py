"""Rosenblatt's perceptron."""

from typing import Any, ClassVar

import numpy as np
from sklearn.utils import Tags, column_or_1d
from sklearn.utils.multiclass import is_multilabel

from linsep.algorithms.hyperplane.base import COUNT, POSITIVE, PlaneClassifier, Problem
from linsep.algorithms.parts.one_vs_one import encode_labels
from linsep.solvers.hyperplane.plane import Plane
from linsep.solvers.hyperplane.rosenblatt import rosenblatt


class Perceptron(PlaneClassifier):
    """Rosenblatt's rule (1958): add each misjudged row to the weights, or subtract it.

    It finds some separating plane if there is one, and otherwise never settles. Two classes take
    one output neuron. More classes take one each, and the most active wins. A 0/1 matrix `y`
    takes one a column. Neurons learn independently, and a step is one update.

    Parameters
    ----------
    rate : α. Since the weights start at zero, it only scales them.
    max_passes : the cap on passes over the rows.
    shuffle : present the rows in a new order in each pass, instead of as given.
    average : if the rule has not settled at the cap, return its mean weights, not its last,
        which depend mostly on the last few rows.

    Examples
    --------
    >>> gate = Perceptron().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1])
    >>> gate.coef_.tolist(), gate.intercept_.tolist(), gate.steps_
    ([[2.0, 1.0]], [-2.0], 10)
    """

    solver_name = "Rosenblatt's rule"
    _parameter_constraints: ClassVar[dict[str, list]] = {
        "rate": [POSITIVE],
        "max_passes": [COUNT],
        "shuffle": ["boolean"],
        "average": ["boolean"],
        "fit_intercept": ["boolean"],
        "random_state": ["random_state"],
    }

    def __init__(
        self,
        rate: float = 1.0,
        max_passes: int = 1000,
        shuffle: bool = False,
        average: bool = True,
        fit_intercept: bool = True,
        random_state: Any = None,
    ) -> None:
        self.rate = rate
        self.max_passes = max_passes
        self.shuffle = shuffle
        self.average = average
        self.fit_intercept = fit_intercept
        self.random_state = random_state

    def _problems(self, y: np.ndarray) -> list[Problem]:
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
        return [Problem(slice(None), np.where(target, 1.0, -1.0)) for target in targets]

    def _search(self, X: np.ndarray, signs: np.ndarray) -> Plane:
        return rosenblatt(
            X,
            signs > 0,
            max_passes=self.max_passes,
            rate=float(self.rate),
            fit_intercept=bool(self.fit_intercept),
            average=self.average,
            rng=self._generator() if self.shuffle else None,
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
