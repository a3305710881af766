"""A row for each data set, and in it a dot for each method."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from linsep.report.figures import style
from linsep.wording import shortened

_TALLEST = 8.0  # inches, so that thirty sets still fit a page


def dot_plot(
    datasets: Sequence[str],
    looks: Mapping[str, style.Look],
    values: np.ndarray,
    xlabel: str,
    intervals: np.ndarray | None = None,
    hollow: np.ndarray | None = None,
    log: bool = False,
) -> Figure:
    """`values` and `hollow` are sets × methods, and `intervals` sets × methods × 2."""
    names = [shortened(name, 28) for name in datasets]
    dots: dict[str, style.Look] = {
        name: look | {"linestyle": "none"} for name, look in looks.items()
    }
    row_height = 0.1 + 0.055 * len(looks)
    figure, (axes,) = style.panels(
        [""],
        xlabel,
        legend=dots,
        width=style.WIDTH,
        height=float(np.clip(row_height * len(names), 0.8, max(_TALLEST, 0.14 * len(names)))),
        left=0.25 + style.CHARACTER * max(map(style.text_width, names)),
    )
    if log:
        axes.set_xlim(np.nanmin(values) / 1.6, np.nanmax(values) * 1.6)
        style.log_axis(axes, "x")
    places = np.arange(len(names))
    for column, look in enumerate(dots.values()):
        y = places + 0.8 * ((column + 0.5) / len(dots) - 0.5)
        if intervals is not None:
            axes.hlines(y, *intervals[:, column].T, color=look["color"], linewidth=0.8)
        axes.plot(values[:, column], y, **look)
        if hollow is not None:
            marked = hollow[:, column]
            axes.plot(values[marked, column], y[marked], **look, markerfacecolor="white")
    for place in places[1::2]:
        axes.axhspan(place - 0.5, place + 0.5, color="#F3F4F6", linewidth=0, zorder=0)
    axes.set_yticks(places, names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0, labelsize=8)
    axes.grid(axis="x")
    return figure
