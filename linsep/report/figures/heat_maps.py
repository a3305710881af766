"""Many small maps of a score over two parameters, drawn on one axes measured in inches.

An axes for each map would take ten times as long.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.ndimage import distance_transform_edt

from linsep.common.wording import fixed, shortened
from linsep.report.figures import style

_FAILED = "#D1D5DB"
_ABOVE, _BELOW, _RIGHT = 0.2, 0.34, 0.5  # inches around a map; its colour bar is on the right
_SHADES = 20
_SMALL: style.Look = {"fontsize": 6.5, "va": "center"}

Box = tuple[float, float, float, float]  # left, right, bottom, top


class HeatMap(NamedTuple):
    title: str
    names: Sequence[str]  # of the parameters: across, then up
    ticks: Sequence[Sequence[str]]  # the values of each
    scores: np.ndarray  # NaN where there is none
    tried: np.ndarray
    chosen: Sequence[int] | None


def filled(heat_map: HeatMap) -> np.ndarray:
    """Each untried point takes the value of the nearest one that was tried."""
    nearest = distance_transform_edt(~heat_map.tried, return_distances=False, return_indices=True)
    return heat_map.scores[tuple(nearest)]


def colour_range(heat_map: HeatMap, higher_is_better: bool) -> tuple[float, float]:
    """The best score, and where the colours end: the worst quarter would squeeze the rest."""
    sign = 1 if higher_is_better else -1
    merits = sign * heat_map.scores[heat_map.tried & ~np.isnan(heat_map.scores)]
    worse = merits[merits < merits.max()]
    return sign * merits.max(), sign * (np.quantile(worse, 0.25) if len(worse) else merits.max())


def heat_maps(maps: Sequence[HeatMap], higher_is_better: bool, decimals: int) -> Figure:
    """Each map has its own colour bar. If all have the same axes, only the outer are labelled."""
    columns = min(len(maps), {4: 2, 5: 3, 6: 3, 9: 3}.get(len(maps), 4))
    shared = all((each.names, each.ticks) == (maps[0].names, maps[0].ticks) for each in maps)
    beside = 0.3 + 0.055 * max(len(_tick(text)) for each in maps for text in each.ticks[1])
    if not shared:
        columns = min(columns, 3)
    gaps = (_RIGHT, _ABOVE + 0.06) if shared else (_RIGHT + beside, _ABOVE + _BELOW)
    side = min(2.4, (style.WIDTH - _RIGHT - beside + gaps[0]) / columns - gaps[0])
    step = side + gaps[0], 0.9 * side + gaps[1]
    width = beside + columns * step[0] - gaps[0] + _RIGHT
    height = _ABOVE + ceil(len(maps) / columns) * step[1] - gaps[1] + _BELOW
    figure = Figure((width, height))
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    for place, heat_map in enumerate(maps):
        row, column = divmod(place, columns)
        left, top = column * step[0] + beside, height - row * step[1] - _ABOVE
        box = left, left + side, top - 0.9 * side, top
        best, end = colour_range(heat_map, higher_is_better)
        _draw(axes, heat_map, box, best, end)
        _colour_bar(axes, box, best, end, decimals)
        title = shortened(heat_map.title, int(step[0] / style.CHARACTER))
        weight = style.weight(heat_map.title)
        axes.text(left + side / 2, top + 0.04, title, ha="center", va="bottom", fontweight=weight)
        if not shared or place + columns >= len(maps):
            _label_across(axes, heat_map, box)
        if not shared or not column:
            _label_up(axes, heat_map, box, beside)
    axes.set(xlim=(0, width), ylim=(0, height))
    return figure


def _paint(axes: Axes, shades: np.ndarray, box: Box) -> None:
    """`shades` run from 0 for the worst to 1 for the best."""
    colours = colormaps["viridis"].resampled(_SHADES).with_extremes(bad=_FAILED)
    pixels = colours(np.ma.masked_invalid(shades), bytes=True)
    axes.imshow(pixels, extent=box, origin="lower", aspect="auto", interpolation="none")


def _colour_bar(axes: Axes, box: Box, best: float, end: float, decimals: int) -> None:
    _, right, bottom, top = box
    shades = np.linspace(0, 1, _SHADES) if best != end else np.ones(1)
    _paint(axes, shades[:, None], (right + 0.04, right + 0.09, bottom, top))
    marks = {top - 0.04: best, (top + bottom) / 2: (best + end) / 2, bottom + 0.04: end}
    for y, score in marks.items():
        axes.text(right + 0.11, y, fixed(score, decimals), ha="left", **_SMALL)


def _tick(text: str) -> str:
    return shortened(text, 9)


def _draw(axes: Axes, heat_map: HeatMap, box: Box, best: float, end: float) -> None:
    left, right, bottom, top = box
    across, up = heat_map.scores.shape
    x = np.linspace(left, right, 2 * across + 1)[1::2]
    y = np.linspace(bottom, top, 2 * up + 1)[1::2]
    _paint(axes, 1 - (best - filled(heat_map).T) / (best - end or 1), box)
    if not heat_map.tried.all():
        columns, rows = np.nonzero(heat_map.tried)
        axes.plot(x[columns], y[rows], ".", color="#8A8A8A", markersize=2.2, markeredgewidth=0)
    if heat_map.chosen is not None:
        column, row = heat_map.chosen
        axes.plot(x[column], y[row], "o", color="white", markeredgecolor="black")


def _label_across(axes: Axes, heat_map: HeatMap, box: Box) -> None:
    left, right, bottom, _ = box
    axes.text(left, bottom - 0.09, _tick(heat_map.ticks[0][0]), ha="left", **_SMALL)
    axes.text(right, bottom - 0.09, _tick(heat_map.ticks[0][-1]), ha="right", **_SMALL)
    name = shortened(heat_map.names[0], 22)
    axes.text((left + right) / 2, bottom - 0.22, name, ha="center", **_SMALL)


def _label_up(axes: Axes, heat_map: HeatMap, box: Box, beside: float) -> None:
    left, _, bottom, top = box
    name, ticks = shortened(heat_map.names[1], 18), heat_map.ticks[1]
    for place in sorted({0, len(ticks) // 2, len(ticks) - 1}):
        y = bottom + (top - bottom) * (place + 0.5) / len(ticks)
        axes.text(left - 0.03, y, _tick(ticks[place]), ha="right", **_SMALL)
    turn = 90 if len(name) > 1 else 0  # a lone σ on its side is hard to know
    axes.text(left - beside + 0.15, (bottom + top) / 2, name, rotation=turn, ha="center", **_SMALL)
