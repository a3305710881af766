"""The critical-difference diagram of Demšar (2006)."""

from collections.abc import Mapping
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from linsep.analysis.ranked_scores import RankedScores
from linsep.common.wording import shortened
from linsep.report.blocks import Best
from linsep.report.figures import style

KEY = (
    "1 is best. A bar joins methods that Nemenyi's test cannot tell apart: their ranks are within "
    "the critical difference (CD)."
)


def rank_diagram(tested: Mapping[str, RankedScores], titles: list[str]) -> Figure:
    """A panel for each ranking, by its title. `titles` name the methods."""
    names = [style.like(title, shortened(title, 30)) for title in titles]
    room = 0.6 + style.CHARACTER * max(map(style.text_width, names))
    several = len(tested) > 1
    lines = ceil(len(names) / 2) + max(len(_bars(each)) for each in tested.values()) / 2 + 3.7
    figure, all_axes = style.panels(
        list(tested),
        columns=2 if several and room < 1.2 and len(names) <= style.MAX_METHODS else 1,
        width=style.WIDTH if several else min(style.WIDTH, 2.4 + 2 * room + len(names) / 5),
        height=0.16 * lines,
        left=room,
        right=room,
        gap=2 * room - 0.1,
        below=-0.15 if several else -0.3,
    )
    for axes, ranked in zip(all_axes, tested.values(), strict=True):
        _draw(axes, ranked, names, list(style.looks(titles).values()), lines)
    return figure


def _bars(ranked: RankedScores) -> list[tuple[float, float]]:
    """The longest stretches of ranks that lie within one critical difference."""
    ranks = np.sort(ranked.mean_ranks)
    ends = np.searchsorted(ranks, ranks + ranked.critical_difference, side="right") - 1
    return [
        (ranks[start], ranks[end])
        for start, end in enumerate(ends)
        if end > start and (start == 0 or end > ends[start - 1])
    ]


def _draw(
    axes: Axes, ranked: RankedScores, names: list[str], looks: list[style.Look], lines: float
) -> None:
    """The vertical unit is a line of text, downwards from the scale."""
    k, ranks, distance = len(names), ranked.mean_ranks, ranked.critical_difference
    ink: style.Look = {"color": "black", "linewidth": 0.7, "clip_on": False}
    axes.set(xlim=(1, k), ylim=(lines - 2.7, -2.7))
    axes.set_axis_off()
    axes.plot([1, k], [0, 0], **ink)
    axes.vlines(range(1, k + 1), -0.25, 0, **ink)
    for rank in range(1, k + 1, 1 + k // 16):
        axes.text(rank, -0.35, str(rank), ha="center", va="bottom", fontsize=7)
    axes.plot([1, 1 + distance], [-1.6, -1.6], marker="|", **ink)
    axes.text(1 + distance / 2, -1.75, f"CD = {distance:.2f}", ha="center", fontsize=7)
    bars = _bars(ranked)
    for place, ends in enumerate(bars, 1):
        axes.plot(ends, [place / 2] * 2, color="black", linewidth=2.5, zorder=3, clip_on=False)
    thickness = 1.3 if k <= style.MAX_METHODS else 0.8
    for place, method in enumerate(np.argsort(ranks, kind="stable")):
        on_left = place < k / 2
        y = len(bars) / 2 + 1 + (place if on_left else k - 1 - place)
        edge, rank, colour = 1 if on_left else k, ranks[method], looks[method]["color"]
        width = 2 if isinstance(names[method], Best) else thickness
        axes.plot([rank, rank, edge], [0, y, y], color=colour, linewidth=width, clip_on=False)
        text = f"{names[method]}  {rank:.2f} " if on_left else f" {rank:.2f}  {names[method]}"
        side = "right" if on_left else "left"
        axes.text(edge, y, text, ha=side, va="center", fontweight=style.weight(names[method]))
