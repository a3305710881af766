"""scikit-learn's usual rivals, each with a default grid so that it is tuned like the others."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn import ensemble, linear_model, neighbors
from sklearn.base import clone

from linsep.algorithms.contract import Predictions, Setting


class RandomForest(ensemble.RandomForestClassifier):
    """scikit-learn's random forest (Breiman 2001). Larger leaves resist flipped labels.

    >>> RandomForest(random_state=0).fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[6]]).tolist()
    [1]
    """

    solver_name = "scikit-learn"
    weights_are_repeats = False  # its trees draw rows at random

    def default_grid(self) -> dict[str, list]:
        return {"max_features": ["sqrt", 0.5], "min_samples_leaf": [1, 5]}


class GradientBoosting(ensemble.HistGradientBoostingClassifier):
    """scikit-learn's gradient-boosted trees (Friedman 2001), on binned features.

    >>> X = np.arange(100.0)[:, None]
    >>> GradientBoosting().fit(X, X[:, 0] > 50).predict([[10], [90]]).tolist()
    [False, True]
    """

    solver_name = "scikit-learn"

    def default_grid(self) -> dict[str, list]:
        return {"max_depth": [1, 3, 6], "max_iter": [10, 25, 50, 100, 200]}

    def predict_grid(
        self, cells: Sequence[Setting], X: np.ndarray, y: np.ndarray, X_test: np.ndarray
    ) -> list[Predictions | Exception]:
        """Cells that differ only in `max_iter` are stages of one fit."""
        rounds: list[Any] = [cell.get("max_iter", self.max_iter) for cell in cells]
        alike = defaultdict(list)
        for index, cell in enumerate(cells):
            alike[repr(sorted((cell | {"max_iter": 0}).items()))].append(index)
        outcomes: dict[int, Predictions | Exception] = {}
        for indices in alike.values():
            try:
                longest = cells[max(indices, key=rounds.__getitem__)]
                model = clone(self).set_params(**longest).fit(X, y)
                wanted = {index: min(rounds[index], model.n_iter_) for index in indices}
                for stage, scores in enumerate(model.staged_decision_function(X_test), 1):
                    for index in (index for index in indices if wanted[index] == stage):
                        outcomes[index] = _predictions(model.classes_, scores)
            except Exception as error:
                outcomes |= dict.fromkeys(indices, error)
        return [outcomes[index] for index in range(len(cells))]


def _predictions(classes: np.ndarray, scores: np.ndarray) -> Predictions:
    if len(classes) > 2:
        return Predictions(classes[scores.argmax(axis=1)], scores, True)
    return Predictions(classes[(scores.ravel() > 0).astype(int)], scores.ravel(), True)


class LogisticRegression(linear_model.LogisticRegression):
    """scikit-learn's logistic regression (Cox 1958), with a ridge penalty of 1/C.

    >>> LogisticRegression().fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[6]]).tolist()
    [1]
    """

    solver_name = "scikit-learn"

    def default_grid(self) -> dict[str, list]:
        return {"C": [2.0**power for power in range(-7, 8)]}


class KNN(neighbors.KNeighborsClassifier):
    """scikit-learn's vote of the nearest neighbours (Cover and Hart 1967).

    >>> KNN(n_neighbors=1).fit([[0], [1], [4], [5]], [0, 0, 1, 1]).predict([[6]]).tolist()
    [1]
    """

    solver_name = "scikit-learn"

    def default_grid(self) -> dict[str, list]:
        return {"n_neighbors": [1, 3, 5, 7, 11, 15, 21, 31], "weights": ["uniform", "distance"]}
