"""One figure of each method's mean rank, and of what noise costs it."""

from dataclasses import replace

import numpy as np
import pandas as pd

from linsep.analysis.ranking import NoiseRankings
from linsep.analysis.results import NoiseSetting
from linsep.common.wording import capital, shortened, with_interval
from linsep.report.figures import style
from linsep.report.figures.dot_plot import draw_dots, named_rows
from linsep.report.page import Page
from linsep.report.tables.by_noise import short_title, where_of
from linsep.report.view import RunView, conditions

_MAX_NOISY_SETTINGS = 4


def _strongest(settings: list[NoiseSetting]) -> list[NoiseSetting]:
    """Of each kind of noise, the setting with the most."""
    ordered = sorted(settings, key=lambda setting: (setting.share, setting.scale))
    by_kind = {replace(setting, share=0, scale=1): setting for setting in ordered}
    return [setting for setting in settings if setting in by_kind.values()]


def add(page: Page, view: RunView) -> None:
    results = view.results
    clean, *noisy = results.settings
    if clean.share or len(results.methods) < 2:
        return
    if len(noisy) > _MAX_NOISY_SETTINGS:
        noisy = _strongest(noisy)[:_MAX_NOISY_SETTINGS]
    settings = [clean, *noisy]
    by_noise = NoiseRankings([view.ranking(view.metric, s, results.headline) for s in settings])
    if len(by_noise.sets) != 1 and by_noise.pooled.independent_sets < 2:
        return
    order, units = by_noise.best_first, view.units()
    ranks = np.array([level.mean_ranks for level in by_noise.levels]).T[order]
    estimates = [by_noise.losses(level) for level in range(1, len(settings))]
    losses = np.array([[(e.mean, *e.interval()) for e in row] for row in estimates])
    losses = losses.transpose(1, 0, 2)[order]  # method × setting × (mean, low, high)
    methods = [view.names[by_noise.first.labels[method]] for method in order]
    scores = [units.score(score) for score in by_noise.levels[0].mean_scores[order]]

    cost = f"{units.points} {'lost to' if units.higher_is_better else 'added by'} noise"
    looks = style.looks(capital(setting.title) for setting in settings)
    figure, (left, right) = named_rows(
        [style.like(x, f"{shortened(x, 26)}  {s}") for x, s in zip(methods, scores, strict=True)],
        ["Mean rank (1 is best)", capital(cost)],
        looks,
        len(settings),
    )
    draw_dots(left, list(looks.values()), ranks)
    draw_dots(right, list(looks.values())[1:], losses[..., 0], losses[..., 1:])
    right.axvline(0, color=style.GREY, linewidth=0.7)
    measured = f"{where_of(by_noise)}{conditions(by_noise.first, False)}"
    caption = (
        f"Each method's mean rank, and the {cost},{measured}. Methods are "
        "in order of their rank over all these settings. The number beside each is its "
        f"{units.title} without noise{units.suffix}. Bars are 95% intervals."
    )
    page.figure("rank_and_loss", caption, figure)

    def shown(loss: float) -> str:
        return units.difference(loss / units.scale, signed=False)

    names = [short_title(setting) for setting in noisy]
    rows = [
        [str(method), score, *(with_interval(*map(shown, loss)) for loss in lost)]
        for method, score, lost in zip(methods, scores, losses, strict=True)
    ]
    columns = [f"{name} {end}" for name in names for end in ("loss", "low", "high")]
    data = pd.DataFrame(losses.reshape(len(order), -1).round(4), columns=columns)
    data.insert(0, "algorithm", [by_noise.first.labels[method] for method in order])
    caption = f"{capital(cost)}{measured}, with 95% intervals."
    header = ["Method", f"Clean{units.suffix}", *names]
    page.table("noise_loss", caption, header, rows, data=data, folded=True)
