"""Each method's scores, with their intervals, along a scale or side by side."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from linsep.analysis.intervals import Estimate
from linsep.report.figures import style

Curves = list[list[Estimate]]  # by method, then by position


def draw_curves(
    axes: Axes,
    x: np.ndarray,
    curves: Curves,
    looks: Sequence[style.Look],
    bands: bool | None,
    lowest: float,
    joined: bool = True,
) -> None:
    """With `bands` None the intervals are thin bars, set apart so that none hides another."""
    room = 0.22 * np.diff(np.sort(x)).min() if joined else 0.7
    for place, (curve, look) in enumerate(zip(curves, looks, strict=True)):
        means = [estimate.mean for estimate in curve]
        low, high = np.clip([estimate.interval() for estimate in curve], lowest, 100).T
        beside = x
        if bands is None or not joined:
            beside = x + room * ((place + 0.5) / len(curves) - 0.5)
        if bands and joined:
            axes.fill_between(x, low, high, color=look["color"], alpha=0.1, linewidth=0)
        elif bands is not False:
            ends = np.column_stack([low, high, np.full(len(x), np.nan)]).ravel()
            axes.plot(beside.repeat(3), ends, color=look["color"], linewidth=0.5, alpha=0.7)
        axes.plot(beside, means, **look, markersize=2.8, linewidth=1.1 if joined else 0, zorder=3)


def mean_curves(by_set: Sequence[Curves]) -> Curves:
    """The error of a mean over these very sets. How much the sets differ is no part of it."""

    def mean(estimates: Sequence[Estimate]) -> Estimate:
        variances = np.array([estimate.error for estimate in estimates]) ** 2
        shares = sum(v**2 / each.freedom for v, each in zip(variances, estimates, strict=True))
        freedom = variances.sum() ** 2 / shares if shares else np.inf  # Welch and Satterthwaite
        error = np.sqrt(variances.sum()) / len(estimates)
        return Estimate(float(np.mean([estimate.mean for estimate in estimates])), error, freedom)

    return [
        [mean(point) for point in zip(*method, strict=True)] for method in zip(*by_set, strict=True)
    ]
