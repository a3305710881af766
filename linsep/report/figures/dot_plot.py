"""Plots with a named row for each data set or method, and dots along it."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from linsep.common.wording import shortened
from linsep.report.blocks import Best
from linsep.report.figures import style

_TALLEST = 8.0  # inches, so that thirty rows still fit a page
_HIGHLIGHT = "#FCEFC7"


def named_rows(
    names: Sequence[str],
    xlabels: Sequence[str],
    looks: Mapping[str, style.Look],
    dots_in_a_row: int,
) -> tuple[Figure, list[Axes]]:
    """A panel for each x label. They share the rows, whose names stand on the left."""
    names = [style.like(name, shortened(name, 34)) for name in names]
    height = (0.1 + 0.05 * dots_in_a_row) * len(names)
    figure, all_axes = style.panels(
        [""] * len(xlabels),
        legend={name: look | {"linestyle": "none"} for name, look in looks.items()},
        width=style.WIDTH,
        height=float(np.clip(height, 0.8, max(_TALLEST, 0.14 * len(names)))),
        left=0.25 + style.CHARACTER * max(map(style.text_width, names)),
        gap=0.2,
    )
    stripes = [(place - 0.5, place + 0.5) for place in range(1, len(names), 2)]
    for axes, xlabel in zip(all_axes, xlabels, strict=True):
        for ends in stripes:
            axes.axhspan(*ends, color=style.STRIPE, linewidth=0, zorder=0)
        axes.set(yticks=[], ylim=(len(names) - 0.5, -0.5), xlabel=xlabel)
        axes.grid(axis="x")
    beside = all_axes[0].get_yaxis_transform()
    for place, name in enumerate(names):  # as text, since a tick costs five times as much
        text = all_axes[0].text(0, place, f"{name}  ", transform=beside, ha="right", va="center")
        text.set_fontweight(style.weight(name))
        for axes in all_axes if isinstance(name, Best) else ():
            axes.axhspan(place - 0.5, place + 0.5, color=_HIGHLIGHT, linewidth=0, zorder=0)
    return figure, all_axes


def draw_dots(
    axes: Axes,
    looks: Sequence[style.Look],
    values: np.ndarray,
    intervals: np.ndarray | None = None,
    hollow: np.ndarray | None = None,
) -> None:
    """`values` and `hollow` are rows × looks, and `intervals` rows × looks × 2."""
    for column, look in enumerate(looks):
        dot: style.Look = look | {"linestyle": "none"}
        y = np.arange(len(values)) + 0.8 * ((column + 0.5) / len(looks) - 0.5)
        if intervals is not None:
            axes.hlines(y, *intervals[:, column].T, color=look["color"], linewidth=0.8)
        axes.plot(values[:, column], y, **dot)
        if hollow is not None:
            marked = hollow[:, column]
            axes.plot(values[marked, column], y[marked], **dot, markerfacecolor="white")


def plot_by_method(
    names: Sequence[str], values: np.ndarray, centres: np.ndarray, xlabel: str
) -> tuple[Figure, Axes]:
    """For many methods: a row each, the lowest centre first. `values` are sets × methods."""
    order = np.argsort(centres, kind="stable")
    faint: style.Look = {"color": style.GREY, "marker": "|", "alpha": 0.5, "markersize": 5}
    bold: style.Look = {"color": style.COLOURS[1], "marker": "o", "markersize": 4.5}
    looks = {"one data set": faint, "mean": bold}
    figure, (axes,) = named_rows([names[method] for method in order], [xlabel], looks, 1)
    places = np.tile(np.arange(len(names)), len(values))
    axes.plot(values[:, order].ravel(), places, linestyle="none", **faint)
    draw_dots(axes, [bold], centres[order, None])
    return figure, axes
