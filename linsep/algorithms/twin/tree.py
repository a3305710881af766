"""A chain of two-class twin SVMs, for more classes than two."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.validation import check_is_fitted, check_X_y, validate_data

from linsep.algorithms.constraints import HasMethods
from linsep.algorithms.contract import Predictions, Setting, predict_settings
from linsep.algorithms.parts.one_vs_one import winning_codes
from linsep.algorithms.parts.parameters import parameter, with_parameters
from linsep.algorithms.parts.probability import Calibrated
from linsep.algorithms.parts.training_set import TrainingSet
from linsep.algorithms.twin.lstsvm import LSTSVM
from linsep.common.relative import multiple_of_scale

_HANDED_ON = ("C", "kernel", "sigma")
_NESTED = "estimator__"


def _as_in_a_twin(name: str) -> Any:
    return parameter(None, *LSTSVM._parameter_constraints[name], None)


@with_parameters
class TwinTree(Calibrated, ClassifierMixin, BaseEstimator):
    """The partial binary tree of twin SVMs, reconstructed from the idea alone.

    K classes take K − 1 classifiers, each splitting one class from all that remain. The class
    whose mean is farthest from the mean of the remaining rows goes first.

    >>> X, y = [[0], [1], [4], [5], [12], [13]], list("aabbcc")
    >>> TwinTree(sigma=2).fit(X, y).predict([[0.5], [4.5], [12.5]]).tolist()
    ['a', 'b', 'c']

    Parameters
    ----------
    estimator : the classifier at each node, `LSTSVM()` by default. It sees the labels 1 (the
        class being split off) and 0 (the rest).
    C, kernel, sigma : if given, they replace the estimator's. The scale in "scale" is that of
        all training rows, at every node.
    probability : whether `fit` also prepares `predict_proba`, which takes six more fits.
    """

    reconstruction = (
        "The partial binary tree is a reconstruction: its paper was not available, and the order "
        "in which classes are split off is this project's."
    )

    estimator: Any = parameter(None, HasMethods(["fit", "decision_function"]), None)
    C: float | None = _as_in_a_twin("C")
    kernel: str | None = _as_in_a_twin("kernel")
    sigma: Any = _as_in_a_twin("sigma")

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"format": 2}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state.pop("format", 1) == 1 and state["estimator"] is None:
            state["estimator"] = LSTSVM(sigma=1.0)  # the default then
        super().__setstate__(state)

    @property
    def sigma_(self) -> float:
        return self.estimators_[0].sigma_

    @property
    def solver_name(self) -> str | None:
        return getattr(self._node(), "solver_name", None)

    def default_grid(self) -> dict[str, list]:
        grid: dict[str, list] = getattr(self._node(), "default_grid", dict)()
        return {(name if name in _HANDED_ON else _NESTED + name): grid[name] for name in grid}

    def check_size(self, rows: int, features: int) -> None:
        if hasattr(node := self._node(), "check_size"):
            node.check_size(rows, features)

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        self._validate_params()
        X, y = validate_data(self, X, y, dtype=np.float64)
        data = TrainingSet(X, y, sample_weight)
        self.classes_, self.order_ = data.classes, _splitting_order(data)
        node = self._node()
        node.set_params(**_with_width({}, node, data))
        self.estimators_ = [
            clone(node).fit(rows, labels, **weights)
            for rows, labels, weights in _splits(data, self.order_)
        ]
        self.converged_ = all(getattr(node, "converged_", True) for node in self.estimators_)
        self._calibrate(X, y, data.weights)
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        """For each class, the least score on the way to it: only one class's is positive."""
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False)
        return _class_scores([node.decision_function(X) for node in self.estimators_], self.order_)

    def predict(self, X: Any) -> np.ndarray:
        codes = winning_codes(self.decision_function(X))
        return self.classes_[codes]

    def predict_grid(
        self, cells: Sequence[Setting], X: np.ndarray, y: np.ndarray, X_test: np.ndarray
    ) -> list[Predictions | Exception]:
        """Hands the cells to each node's own shared path."""
        if any("estimator" in cell or None in cell.values() for cell in cells):
            return [self._predict_alone(cell, X, y, X_test) for cell in cells]
        try:
            data = TrainingSet(*check_X_y(X, y, dtype=np.float64))
        except ValueError as error:
            return [error] * len(cells)
        order, node = _splitting_order(data), self._node()
        inner = [{name.removeprefix(_NESTED): cell[name] for name in cell} for cell in cells]
        inner = [_with_width(cell, node, data) for cell in inner]
        nodes = [
            predict_settings(node, inner, rows, labels, X_test)
            for rows, labels, _ in _splits(data, order)
        ]
        return [_join(outcomes, order, data.classes) for outcomes in zip(*nodes, strict=True)]

    def _predict_alone(
        self, cell: Setting, X: np.ndarray, y: np.ndarray, X_test: np.ndarray
    ) -> Predictions | Exception:
        try:
            return clone(self).set_params(**cell).predict_grid([{}], X, y, X_test)[0]
        except Exception as error:
            return error

    def _node(self) -> Any:
        given = {name: value for name in _HANDED_ON if (value := getattr(self, name)) is not None}
        return (LSTSVM() if self.estimator is None else clone(self.estimator)).set_params(**given)


def _with_width(cell: Setting, node: Any, data: TrainingSet) -> Setting:
    """The cell, with a σ that depends on the scale replaced by its value for all the rows."""
    sigma = cell.get("sigma", getattr(node, "sigma", None))
    return cell | {"sigma": data.width(sigma)} if multiple_of_scale(sigma) else cell


def _splitting_order(data: TrainingSet) -> list[int]:
    X, codes = data.X[data.kept], data.codes
    weights = np.ones(len(X)) if data.weights is None else data.weights[data.kept]
    counts = np.bincount(codes, weights)
    sums = np.array([weights[codes == code] @ X[codes == code] for code in range(len(counts))])
    order, left = [], list(range(len(counts)))
    while len(left) > 2:
        own, sizes = sums[left], counts[left, None]
        apart = own / sizes - (own.sum(axis=0) - own) / (sizes.sum() - sizes)
        order.append(left.pop(int(np.linalg.norm(apart, axis=1).argmax())))
    # The last two are equally far apart. The later class is the positive one, as everywhere.
    return order + left[::-1]


def _splits(
    data: TrainingSet, order: list[int]
) -> Iterator[tuple[np.ndarray, np.ndarray, dict[str, np.ndarray]]]:
    """Each node's rows and labels, and its weights as keywords for `fit`."""
    for depth, code in enumerate(order[:-1]):
        rows = np.isin(data.codes, order[depth:])
        weights = {} if data.weights is None else {"sample_weight": data.weights[data.kept][rows]}
        yield data.X[data.kept][rows], (data.codes[rows] == code).astype(int), weights


def _class_scores(node_scores: Sequence[np.ndarray], order: list[int]) -> np.ndarray:
    if len(order) == 2:
        return node_scores[0]
    scores = np.empty((len(node_scores[0]), len(order)))
    passed = np.full(len(scores), np.inf)
    for code, split in zip(order[:-1], node_scores, strict=True):
        scores[:, code] = np.minimum(passed, split)
        passed = np.minimum(passed, -split)
    scores[:, order[-1]] = passed
    return scores


def _join(
    outcomes: Sequence[Any], order: list[int], classes: np.ndarray
) -> Predictions | Exception:
    for outcome in outcomes:
        if isinstance(outcome, Exception):
            return outcome
    scores = _class_scores([outcome.scores for outcome in outcomes], order)
    converged = all(outcome.converged for outcome in outcomes)
    return Predictions(classes[winning_codes(scores)], scores, converged)
