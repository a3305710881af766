"""What the parameter searches of one method on one set tried, and what they chose."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from linsep.analysis.results import Results, ScoreKey


def _hashable(value: Any) -> Any:
    return json.dumps(value, sort_keys=True) if isinstance(value, dict | list) else value


class Searches:
    def __init__(self, results: Results, key: ScoreKey) -> None:
        self.results, self.key = results, key
        self.grid = results.grid(key.dataset, key.label)
        # For each fold, the parameter settings tried, each with its score or None.
        self.tried: list[list[tuple[dict[str, Any], float | None]]] = results.details(key, "cells")
        rows = results.last_rows(key)
        chosen = Counter(text for text in results.columns["params"][rows] if isinstance(text, str))
        text, self.times_chosen = chosen.most_common(1)[0] if chosen else ("{}", 0)
        self.usual_choice: dict[str, Any] = json.loads(text)
        self.count = chosen.total()

    @cached_property
    def never_varied(self) -> list[str]:
        """The grid's parameters that stayed at one value throughout most searches."""

        def is_constant(name: str, search: list[tuple[dict[str, Any], Any]]) -> bool:
            first = search[0][0].get(name)
            return all(setting.get(name) == first for setting, _ in search)

        return [
            name
            for name in self.grid
            if 2 * sum(is_constant(name, search) for search in self.tried) > len(self.tried)
        ]

    def values_tried(self, name: str) -> int:
        """In the first search."""
        return len({_hashable(setting.get(name)) for setting, _ in self.tried[0]})

    def are_tied(self, first: str, second: str) -> bool:
        """Whether two parameters always took the same value."""
        pairs = {(_hashable(s.get(first)), _hashable(s.get(second))) for s, _ in self.tried[0]}
        return all(a == b for a, b in pairs)

    def surface(self, axes: Mapping[str, Sequence[Any]]) -> tuple[np.ndarray, np.ndarray]:
        """The mean score at each point of these axes, and whether the point was tried.

        Other parameters are at their best. Scores are taken relative to their own fold's best,
        since a point that only an easy fold tried would otherwise stand out.
        """
        shape = tuple(map(len, axes.values()))
        size = int(np.prod(shape))
        tried, bests, drops = np.zeros(size + 1, bool), [], []
        for places, scores in self._placed(axes, size):
            tried[places] = True
            best = np.full(size + 1, np.nan)
            np.fmax.at(best, places, scores)
            if not np.isnan(best[:size]).all():
                bests.append(np.nanmax(best[:size]))
                drops.append(best[:size] - bests[-1])
        means = np.full(size, np.nan)
        if bests:
            counts = (~np.isnan(drops)).sum(0)
            means = np.mean(bests) + np.nansum(drops, axis=0) / np.where(counts, counts, np.nan)
        return means.reshape(shape), tried[:size].reshape(shape)

    def _placed(
        self, axes: Mapping[str, Sequence[Any]], outside: int
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Each search's flat positions on the axes, and its scores."""
        shape, earlier, places = tuple(map(len, axes.values())), None, np.zeros(0, int)
        for search in self.tried:
            settings, scores = zip(*search, strict=True)
            if settings != earlier:  # whole grids are the same in every fold
                points = positions(axes, settings)
                flat = np.ravel_multi_index(tuple(points.T), shape, mode="clip")
                earlier, places = settings, np.where((points < 0).any(1), outside, flat)
            yield places, np.array(scores, dtype=float)


def positions(
    axes: Mapping[str, Sequence[Any]], settings: Sequence[Mapping[str, Any]]
) -> np.ndarray:
    """Settings × axes: the index of each value on its axis, or −1."""
    columns = []
    for name, values in axes.items():
        index = {_hashable(value): place for place, value in enumerate(values)}
        columns.append([index.get(_hashable(s[name]), -1) if name in s else -1 for s in settings])
    return np.array(columns).T
