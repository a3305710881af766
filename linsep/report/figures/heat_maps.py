"""Many small maps of a score over two parameters, drawn on one axes measured in inches.

An axes for each map would take ten times as long.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from scipy.ndimage import distance_transform_edt

from linsep.common.wording import shortened
from linsep.report.figures import style

_FAILED = "#D1D5DB"
_ABOVE, _BELOW, _RIGHT = 0.2, 0.34, 0.75  # inches around a map, and for the colour bar
_SMALL: style.Look = {"fontsize": 6.5, "va": "center"}

Box = tuple[float, float, float, float]  # left, right, bottom, top


class HeatMap(NamedTuple):
    title: str
    names: Sequence[str]  # of the parameters: across, then up
    ticks: Sequence[Sequence[str]]  # the values of each
    drops: np.ndarray  # points below the best; NaN where there is no score
    tried: np.ndarray
    chosen: Sequence[int] | None


def filled(heat_map: HeatMap) -> np.ndarray:
    """Each untried point takes the value of the nearest one that was tried."""
    nearest = distance_transform_edt(~heat_map.tried, return_distances=False, return_indices=True)
    return heat_map.drops[tuple(nearest)]


def depth_of(maps: Sequence[HeatMap]) -> float:
    """Where the colours end. The worst quarter would squeeze the rest into one shade."""
    drops = np.concatenate([each.drops[each.drops > 0] for each in maps])
    return float(f"{np.quantile(drops, 0.75):.2g}") if len(drops) else 1.0


def heat_maps(maps: Sequence[HeatMap]) -> Figure:
    """If all maps have the same axes, only the outer ones are labelled."""
    columns = min(len(maps), {5: 3, 6: 3, 9: 3, 10: 5, 15: 5, 20: 5}.get(len(maps), 4))
    shared = all((each.names, each.ticks) == (maps[0].names, maps[0].ticks) for each in maps)
    beside = 0.3 + 0.055 * max(len(_tick(text)) for each in maps for text in each.ticks[1])
    gaps = (0.12, _ABOVE + 0.06) if shared else (beside, _ABOVE + _BELOW)
    side = min(2.4, (style.WIDTH - _RIGHT - beside + gaps[0]) / columns - gaps[0])
    step = side + gaps[0], 0.9 * side + gaps[1]
    width = beside + columns * step[0] - gaps[0] + _RIGHT
    height = _ABOVE + ceil(len(maps) / columns) * step[1] - gaps[1] + _BELOW
    figure = Figure((width, height))
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    colours = colormaps["viridis_r"].resampled(20).with_extremes(bad=_FAILED)
    scale = ScalarMappable(Normalize(0, depth_of(maps)), colours)
    for place, heat_map in enumerate(maps):
        row, column = divmod(place, columns)
        left, top = column * step[0] + beside, height - row * step[1] - _ABOVE
        box = left, left + side, top - 0.9 * side, top
        _draw(axes, heat_map, box, scale)
        title = shortened(heat_map.title, int(step[0] / style.CHARACTER))
        axes.text(left + side / 2, top + 0.04, title, ha="center", va="bottom")
        if not shared or place + columns >= len(maps):
            _label_across(axes, heat_map, box)
        if not shared or not column:
            _label_up(axes, heat_map, box, beside)
    axes.set(xlim=(0, width), ylim=(0, height))
    corner = (width - _RIGHT + 0.15) / width, 1 - (_ABOVE + 0.9 * side) / height
    bar = figure.add_axes((*corner, 0.09 / width, 0.9 * side / height))
    figure.colorbar(scale, bar, extend="max").set_label("Points below best", fontsize=7)
    bar.invert_yaxis()
    return figure


def _tick(text: str) -> str:
    return shortened(text, 9)


def _draw(axes: Axes, heat_map: HeatMap, box: Box, scale: ScalarMappable) -> None:
    left, right, bottom, top = box
    across, up = heat_map.drops.shape
    x = np.linspace(left, right, 2 * across + 1)[1::2]
    y = np.linspace(bottom, top, 2 * up + 1)[1::2]
    pixels = scale.to_rgba(np.ma.masked_invalid(filled(heat_map).T), bytes=True)
    axes.imshow(pixels, extent=box, origin="lower", aspect="auto", interpolation="none")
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
