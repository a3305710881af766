"""A chain of two-class twin SVMs, for more classes than two."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.validation import check_is_fitted, validate_data

from linsep.algorithms.constraints import HasMethods
from linsep.algorithms.contract import Cell, Predictions, predict_cells
from linsep.algorithms.parts.one_vs_one import encode_labels, winning_codes
from linsep.algorithms.twin.lstsvm import LSTSVM

_HANDED_ON = ("C", "kernel", "sigma")
_NESTED = "estimator__"


class TwinTree(ClassifierMixin, BaseEstimator):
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
    C, kernel, sigma : if given, they replace the estimator's.
    """

    reconstruction = (
        "The partial binary tree is a reconstruction: its paper was not available, and the order "
        "in which classes are split off is this project's."
    )
    _parameter_constraints: ClassVar[dict[str, list]] = {
        "estimator": [HasMethods(["fit", "decision_function"]), None],
        **{name: [*LSTSVM._parameter_constraints[name], None] for name in _HANDED_ON},
    }

    def __init__(
        self,
        estimator: Any = None,
        C: float | None = None,
        kernel: str | None = None,
        sigma: float | None = None,
    ) -> None:
        self.estimator = estimator
        self.C = C
        self.kernel = kernel
        self.sigma = sigma

    @property
    def solver_name(self) -> str | None:
        return getattr(self._node(), "solver_name", None)

    def default_grid(self) -> dict[str, list]:
        grid: dict[str, list] = getattr(self._node(), "default_grid", dict)()
        return {(name if name in _HANDED_ON else _NESTED + name): grid[name] for name in grid}

    def check_size(self, rows: int, features: int) -> None:
        if hasattr(node := self._node(), "check_size"):
            node.check_size(rows, features)

    def fit(self, X: Any, y: Any) -> Self:
        self._validate_params()
        X, y = validate_data(self, X, y, dtype=np.float64)
        self.classes_, codes = encode_labels(y)
        self.order_ = _splitting_order(X, codes)
        self.estimators_ = [self._node().fit(*rows) for rows in _splits(X, codes, self.order_)]
        self.converged_ = all(getattr(node, "converged_", True) for node in self.estimators_)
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
        self, cells: Sequence[Cell], X: np.ndarray, y: np.ndarray, X_test: np.ndarray
    ) -> list[Predictions | Exception]:
        """Hands the cells to each node's own shared path."""
        if any("estimator" in cell or None in cell.values() for cell in cells):
            return [self._predict_alone(cell, X, y, X_test) for cell in cells]
        try:
            classes, codes = encode_labels(y)
        except ValueError as error:
            return [error] * len(cells)
        order = _splitting_order(X, codes)
        inner = [{name.removeprefix(_NESTED): cell[name] for name in cell} for cell in cells]
        nodes = [
            predict_cells(self._node(), inner, *rows, X_test) for rows in _splits(X, codes, order)
        ]
        return [_join(outcomes, order, classes) for outcomes in zip(*nodes, strict=True)]

    def _predict_alone(
        self, cell: Cell, X: np.ndarray, y: np.ndarray, X_test: np.ndarray
    ) -> Predictions | Exception:
        try:
            return clone(self).set_params(**cell).predict_grid([{}], X, y, X_test)[0]
        except Exception as error:
            return error

    def _node(self) -> Any:
        given = {name: value for name in _HANDED_ON if (value := getattr(self, name)) is not None}
        return (LSTSVM() if self.estimator is None else clone(self.estimator)).set_params(**given)


def _splitting_order(X: np.ndarray, codes: np.ndarray) -> list[int]:
    counts = np.bincount(codes)
    sums = np.array([X[codes == code].sum(axis=0) for code in range(len(counts))])
    order, left = [], list(range(len(counts)))
    while len(left) > 2:
        own, sizes = sums[left], counts[left, None]
        apart = own / sizes - (own.sum(axis=0) - own) / (sizes.sum() - sizes)
        order.append(left.pop(int(np.linalg.norm(apart, axis=1).argmax())))
    # The last two are equally far apart. The later class is the positive one, as everywhere.
    return order + left[::-1]


def _splits(
    X: np.ndarray, codes: np.ndarray, order: list[int]
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    for depth, code in enumerate(order[:-1]):
        rows = np.isin(codes, order[depth:])
        yield X[rows], (codes[rows] == code).astype(int)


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
