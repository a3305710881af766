"""The budgeted search that every method gets. It draws nothing at random.

From the middle of the grid it tries a line of settings along one axis, 1, 2, 4 … steps to either
side, moves to the best, and turns to the next axis. Lines suit the estimators, which share one
factorisation along them. If a whole line ties, it gives no direction, so both ends of that axis
come next: a method may answer one class at all but the largest C.

Good settings often lie on a slanting ridge, as where C must rise with σ, and no line follows that.
So once every line through the best setting is tried, the search takes one step along the widest
axis and looks far along the others. Last come the nearest untried settings.
"""

import math
from collections.abc import Callable, Iterator
from itertools import cycle, islice

import numpy as np

from linsep.algorithms.contract import Setting
from linsep.common.relative import magnitude
from linsep.plan.grid import Grid, Lattice, Point, SettingOrder

# Means that differ only by the order of their additions must tie.
_DIGITS = 12


class Search:
    """`score` takes settings and gives one number for each: higher is better, NaN is a failure."""

    def __init__(self, score: Callable[[list[Setting]], list[float]]) -> None:
        self._score = score
        self._tried: dict[SettingOrder, tuple[Setting, float]] = {}

    def run(self, grid: Grid, budget: int | None) -> list[tuple[Setting, float]]:
        """The settings tried and their scores, in sorted order."""
        budget = grid.size if budget is None else min(budget, grid.size)
        for done, lattice in enumerate(grid.lattices):
            share = math.ceil((budget - len(self._tried)) / (len(grid.lattices) - done))
            if budget == grid.size or lattice.size <= share:
                self._try(lattice, lattice.points())
            else:
                self._climb(lattice, stop_at=len(self._tried) + share)
        return [self._tried[order] for order in sorted(self._tried)]

    def _untried(self, lattice: Lattice, points: list[Point]) -> list[Point]:
        return [point for point in points if lattice.order(point) not in self._tried]

    def _try(self, lattice: Lattice, points: list[Point]) -> None:
        if points := self._untried(lattice, points):
            settings = [lattice.setting(point) for point in points]
            for point, setting, score in zip(points, settings, self._score(settings), strict=True):
                self._tried[lattice.order(point)] = setting, round(score, _DIGITS)

    def _score_at(self, lattice: Lattice, point: Point) -> float:
        _, score = self._tried.get(lattice.order(point), (None, math.nan))
        return -math.inf if math.isnan(score) else score

    def _all_tie(self, lattice: Lattice, points: list[Point]) -> bool:
        scores = {self._score_at(lattice, point) for point in points} - {-math.inf}
        return len(scores) <= 1 and not self._untried(lattice, points)

    def _climb(self, lattice: Lattice, stop_at: int) -> None:
        best = tuple(length // 2 for length in lattice.shape)
        axes = _widest_first(lattice)
        turns = cycle(axes)

        def proposals() -> Iterator[list[Point]]:
            for axis in axes:
                if self._all_tie(lattice, _line(best, axis, lattice.shape)):
                    yield _ends(best, axis, lattice.shape)
            for axis in islice(turns, len(axes)):
                yield _line(best, axis, lattice.shape)
            neighbours = _moved(best, axes[0], [1, -1], lattice.shape)
            for neighbour in sorted(neighbours, key=lambda point: -self._score_at(lattice, point)):
                for axis in axes[1:]:
                    yield _spread(neighbour, axis, lattice.shape)
            yield self._untried(lattice, _nearest(best, lattice, len(self._tried) + 4))[:4]

        while (left := stop_at - len(self._tried)) > 0:
            points = next((each for each in proposals() if self._untried(lattice, each)), None)
            if points is None:
                return
            self._try(lattice, self._untried(lattice, points)[:left])
            best = max([best, *points], key=lambda point: self._score_at(lattice, point))


def best_of(tried: list[tuple[Setting, float]]) -> Setting | None:
    """The first of the settings with the best score; None if all failed."""
    scored = [(setting, score) for setting, score in tried if not math.isnan(score)]
    return max(scored, key=lambda pair: pair[1])[0] if scored else None


def _widest_first(lattice: Lattice) -> list[int]:
    """An axis that spans many orders of magnitude is mostly useless values, so settle it first."""

    def span(values: list[object]) -> float:
        positive = [size for size in map(magnitude, values) if size is not None and size > 0]
        return max(positive) / min(positive) if positive else math.inf

    spans = [span(values) for values in lattice.axes.values()]
    return sorted(range(len(spans)), key=lambda axis: -spans[axis])


def _moved(centre: Point, axis: int, offsets: list[int], shape: Point) -> list[Point]:
    return [
        (*centre[:axis], centre[axis] + offset, *centre[axis + 1 :])
        for offset in offsets
        if 0 <= centre[axis] + offset < shape[axis]
    ]


def _line(centre: Point, axis: int, shape: Point) -> list[Point]:
    offsets = [0] + [sign * 2**k for k in range(shape[axis].bit_length()) for sign in (1, -1)]
    return _moved(centre, axis, offsets, shape)


def _ends(centre: Point, axis: int, shape: Point) -> list[Point]:
    return _moved(centre, axis, [shape[axis] - 1 - centre[axis], -centre[axis]], shape)


def _spread(centre: Point, axis: int, shape: Point) -> list[Point]:
    """Both ends of an axis, and the points a quarter of the way in."""
    length = shape[axis]
    places = sorted({0, length // 4, 3 * length // 4, length - 1})
    return _moved(centre, axis, [place - centre[axis] for place in places], shape)


def _nearest(centre: Point, lattice: Lattice, count: int) -> list[Point]:
    points = np.indices(lattice.shape).reshape(len(centre), -1).T
    order = np.argsort(((points - centre) ** 2).sum(axis=1), kind="stable")
    return [tuple(point) for point in points[order[:count]].tolist()]
