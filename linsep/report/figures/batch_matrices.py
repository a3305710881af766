"""Each method's accuracy on every batch (rows) as more batches are learned (columns)."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from linsep.report.figures import style

_MAX_TICKS = 12


def batch_matrices(matrices: Mapping[str, pd.DataFrame]) -> Figure:
    lowest = min(90, 10 * (min(matrix.min(axis=None) for matrix in matrices.values()) // 10))
    figure, panels = style.panels(
        list(matrices),
        "batches learned",
        "tested on batch",
        right=0.6,
        columns=min(3, len(matrices)),
    )
    for axes, matrix in zip(panels, matrices.values(), strict=True):
        mesh = _draw_matrix(axes, matrix, lowest)
    box = panels[0].get_position()
    bar = figure.add_axes((1 - 0.48 / figure.get_figwidth(), box.y0, 0.012, box.height))
    figure.colorbar(mesh, bar).outline.set_visible(False)
    return figure


def _draw_matrix(axes: Axes, matrix: pd.DataFrame, lowest: float) -> Any:
    height, width = matrix.shape
    across, down = np.arange(width + 1) + 0.5, np.arange(height + 1) - 0.5
    mesh = axes.pcolormesh(across, down, matrix, cmap="Blues", vmin=lowest - 5, vmax=100)
    every = -(-height // _MAX_TICKS)
    axes.set_yticks(range(0, height, every), map(str, matrix.index[::every]))
    axes.xaxis.set_major_locator(
        MaxNLocator(8 if width <= 8 else 5, integer=True, steps=[1, 2, 5, 10])
    )
    axes.invert_yaxis()
    if width <= 8:
        for (row, column), value in np.ndenumerate(matrix):
            if not np.isnan(value):
                ink = "white" if value > (lowest + 100) / 2 else "black"
                axes.text(
                    column + 1, row, f"{value:.0f}", ha="center", va="center", color=ink, size=7
                )
    return mesh
