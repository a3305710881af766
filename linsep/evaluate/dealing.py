"""Dealing rows to folds: stratified by class, with no group split."""

import warnings

import numpy as np
from scipy import optimize, sparse
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold


def deal(
    y: np.ndarray, groups: np.ndarray | None, folds: int, seed: int, groups_inferred: bool = False
) -> np.ndarray:
    """The fold that tests each row. Every training part has every class, if the groups allow."""
    if groups is None:
        if np.bincount(y).max() < folds:  # scikit-learn refuses so many folds
            return _in_turn(y, np.arange(len(y)), folds, seed)
        return _stratified(y, None, folds, seed)
    names, groups = np.unique(groups, return_inverse=True)
    if len(names) <= folds:
        return groups
    # scikit-learn takes minutes over the thousands of groups that copies of rows make.
    has_many_groups = groups_inferred and len(names) > 20 * folds
    dealer = _in_turn if has_many_groups or np.bincount(y).max() < folds else _stratified
    fold_of_groups = np.empty(len(names), int)
    fold_of_groups[groups] = dealer(y, groups, folds, seed)
    return _with_classes_spread(fold_of_groups, y, groups, folds, seed)[groups]


def _stratified(y: np.ndarray, groups: np.ndarray | None, folds: int, seed: int) -> np.ndarray:
    splitter = StratifiedKFold if groups is None else StratifiedGroupKFold
    dealt = np.empty(len(y), int)
    with warnings.catch_warnings():
        # Flipped labels or a subsample may leave a class with fewer rows than inner folds.
        warnings.filterwarnings("ignore", "The least populated class")
        parts = splitter(folds, shuffle=True, random_state=seed).split(y, y, groups)
        for fold, (_, test) in enumerate(parts):
            dealt[test] = fold
    return dealt


def _in_turn(y: np.ndarray, groups: np.ndarray, folds: int, seed: int) -> np.ndarray:
    """Class by class, and the largest groups first, to one fold after another."""
    _, first, codes, sizes = np.unique(groups, True, True, True)
    shuffled = np.random.default_rng(seed).permutation(len(first))
    turns = np.empty(len(first), int)
    turns[np.lexsort([shuffled, -sizes, y[first]])] = np.arange(len(first)) % folds
    return turns[codes]


def _with_classes_spread(
    fold_of_groups: np.ndarray, y: np.ndarray, groups: np.ndarray, folds: int, seed: int
) -> np.ndarray:
    """Move the fewest rows so that no fold is empty, and none holds all the groups of a class.

    This is an integer programme in x[group, fold], with a costly slack for each class that no
    dealing can spread.
    """
    holds = sparse.csr_array((np.ones(len(y), bool), (groups, y))).astype(int)  # groups × classes
    holds = holds[:, holds.sum(0) > 1]
    placed = sparse.eye_array(folds, dtype=int, format="csr")[fold_of_groups]
    if placed.sum(0).all() and (holds.T @ placed < holds.sum(0)[:, None]).all():
        return fold_of_groups
    costs = np.bincount(groups) + np.random.default_rng(seed).random(len(fold_of_groups)) / 2
    movable = _cheapest_of_each_kind(holds, costs, folds)
    fixed = np.setdiff1d(np.arange(len(costs)), movable)
    count, n_classes, each_fold = len(movable), holds.shape[1], sparse.eye_array(folds)
    slack = sparse.kron(sparse.eye_array(n_classes), -np.ones((folds, 1)))
    room = holds.sum(0)[:, None] - 1 - (holds[fixed].T @ placed[fixed]).toarray()
    matrix = sparse.block_array(
        [
            [sparse.kron(sparse.eye_array(count), np.ones((1, folds))), None],  # one fold a group
            [sparse.kron(np.ones((1, count)), each_fold), None],  # no empty fold
            [sparse.kron(holds[movable].T, each_fold), slack],  # no class in one fold alone
        ]
    )
    lowest = np.r_[np.ones(count), 1 - placed[fixed].sum(0), np.full(room.size, -np.inf)]
    highest = np.r_[np.ones(count), np.full(folds, np.inf), room.ravel()]
    moves = costs[movable, None] * (1 - placed[movable].toarray())
    found = optimize.milp(
        np.r_[moves.ravel(), np.full(n_classes, costs.sum())],
        constraints=optimize.LinearConstraint(matrix, lowest, highest),
        integrality=1,
        bounds=optimize.Bounds(0, 1),
    )
    spread = fold_of_groups.copy()
    spread[movable] = found.x[: moves.size].reshape(moves.shape).argmax(1)
    return spread


def _cheapest_of_each_kind(holds: sparse.csr_array, costs: np.ndarray, most: int) -> np.ndarray:
    """Groups that hold the same classes can stand in for each other, so few need to move."""
    kinds: dict[bytes, list[int]] = {}
    classes = np.split(holds.sorted_indices().indices, holds.indptr[1:-1])
    for group in np.argsort(costs):
        kinds.setdefault(classes[group].tobytes(), []).append(group)
    return np.sort([group for alike in kinds.values() for group in alike[:most]])
