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

from linsep.report.figures import style
from linsep.wording import shortened

_FAILED = "#D1D5DB"
_ABOVE, _BELOW, _RIGHT = 0.2, 0.34, 0.75  # inches around a map, and for the colour bar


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
    columns = min(len(maps), 3 if len(maps) in (5, 6, 9) else 4)
    beside = 0.3 + 0.055 * max(len(_tick(text)) for each in maps for text in each.ticks[1])
    side = min(2.4, (style.WIDTH - _RIGHT) / columns - beside)
    step = beside + side, _ABOVE + 0.9 * side + _BELOW
    width, height = columns * step[0] + _RIGHT, ceil(len(maps) / columns) * step[1] + 0.05
    figure = Figure((width, height))
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    colours = colormaps["viridis_r"].resampled(20).with_extremes(bad=_FAILED)
    scale = ScalarMappable(Normalize(0, depth_of(maps)), colours)
    for place, heat_map in enumerate(maps):
        row, column = divmod(place, columns)
        left, top = column * step[0] + beside, height - row * step[1] - _ABOVE
        _draw(axes, heat_map, (left, left + side, top - 0.9 * side, top), scale, beside)
    axes.set(xlim=(0, width), ylim=(0, height))
    box = (width - _RIGHT + 0.15) / width, 1 - (step[1] - _BELOW) / height
    bar = figure.add_axes((*box, 0.09 / width, 0.9 * side / height))
    figure.colorbar(scale, bar, extend="max").set_label("Points below best", fontsize=7)
    bar.invert_yaxis()
    return figure


def _tick(text: str) -> str:
    return shortened(text, 9)


def _draw(
    axes: Axes, heat_map: HeatMap, box: tuple[float, ...], scale: ScalarMappable, beside: float
) -> None:
    left, right, bottom, top = box
    across, up = heat_map.drops.shape
    x = np.linspace(left, right, 2 * across + 1)[1::2]
    y = np.linspace(bottom, top, 2 * up + 1)[1::2]
    pixels = scale.to_rgba(np.ma.masked_invalid(filled(heat_map).T), bytes=True)
    extent = left, right, bottom, top
    axes.imshow(pixels, extent=extent, origin="lower", aspect="auto", interpolation="none")
    if not heat_map.tried.all():
        columns, rows = np.nonzero(heat_map.tried)
        axes.plot(x[columns], y[rows], ".", color="#8A8A8A", markersize=2.2, markeredgewidth=0)
    if heat_map.chosen is not None:
        column, row = heat_map.chosen
        axes.plot(x[column], y[row], "o", color="white", markeredgecolor="black")
    middle = (left + right) / 2
    title = shortened(heat_map.title, int((right - left + beside) / style.CHARACTER))
    axes.text(middle, top + 0.04, title, ha="center", va="bottom")
    small: style.Look = {"fontsize": 6.5, "va": "center"}
    for at, side in [(0, "left"), (-1, "right")]:
        edge = right if at else left
        axes.text(edge, bottom - 0.09, _tick(heat_map.ticks[0][at]), ha=side, **small)
        axes.text(left - 0.03, y[at], _tick(heat_map.ticks[1][at]), ha="right", **small)
    axes.text(middle, bottom - 0.2, heat_map.names[0], ha="center", va="center", fontsize=7)
    turn = 90 if len(heat_map.names[1]) > 1 else 0  # a lone σ on its side is hard to know
    name = shortened(heat_map.names[1], 18)
    axes.text(left - beside + 0.2, (bottom + top) / 2, name, rotation=turn, ha="center", **small)
