"""What the parameter searches of one method on one set tried, and what they chose."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from math import isnan, nan
from statistics import fmean
from typing import Any, NamedTuple

from linsep.analysis.results import Results, ScoreKey
from linsep.common.metrics import METRICS


def _hashable(value: Any) -> Any:
    return json.dumps(value, sort_keys=True) if isinstance(value, dict | list) else value


class Tried(NamedTuple):
    """One setting of all the parameters."""

    setting: dict[str, Any]
    score: float  # the mean over the folds whose search tried it; NaN if it failed in any
    folds: int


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

    def averaged(self) -> list[Tried]:
        found: dict[frozenset[Any], tuple[dict[str, Any], list[float]]] = {}
        for search in self.tried:
            for setting, score in search:
                key = frozenset((name, _hashable(value)) for name, value in setting.items())
                found.setdefault(key, (setting, []))[1].append(nan if score is None else score)
        return [Tried(setting, fmean(scores), len(scores)) for setting, scores in found.values()]

    def over(self, axes: Mapping[str, Sequence[Any]]) -> dict[tuple[int, ...], Tried]:
        """For each point of these axes that was tried, its best setting of the other parameters.

        Settings that more folds tried come first: one that a single easy fold tried would
        otherwise stand out.
        """
        sign = METRICS[self.results.metrics[0]].sign
        worst_first = sorted(
            self.averaged(), key=lambda t: (0, 0) if isnan(t.score) else (t.folds, sign * t.score)
        )
        points = positions(axes, [tried.setting for tried in worst_first])
        return {at: tried for at, tried in zip(points, worst_first, strict=True) if -1 not in at}


def positions(
    axes: Mapping[str, Sequence[Any]], settings: Sequence[Mapping[str, Any]]
) -> list[tuple[int, ...]]:
    """For each setting, the index of its value on each axis, or −1."""
    columns = []
    for name, values in axes.items():
        index = {_hashable(value): place for place, value in enumerate(values)}
        columns.append([index.get(_hashable(s[name]), -1) if name in s else -1 for s in settings])
    return list(zip(*columns, strict=True))
