"""Scores against the noise: a panel for each data set and one for the mean."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from linsep.analysis.intervals import Estimate
from linsep.analysis.ranking import Standing
from linsep.analysis.results import Results, Setting
from linsep.metrics import METRICS
from linsep.report.figures import style
from linsep.report.page import Page
from linsep.report.score_tables import common_sets, conditions, has_few_settings, headline_tables
from linsep.wording import capital, percent

Curves = list[list[Estimate]]  # by method, then by setting


class Sweep(NamedTuple):
    settings: list[Setting]
    xlabel: str
    x: list[float]
    names: list[str] | None = None  # for settings that lie on no scale


def add(page: Page, results: Results) -> None:
    if len(results.settings) < 2:
        return
    page.heading("Noise")
    if not has_few_settings(results):
        for place, table in enumerate(headline_tables(results)):
            page.add(replace(table, folded=place > 0))
    for place, sweep in enumerate(sweeps(results.settings)):
        _add_figures(page, results, sweep, folded=place > 3)


def sweeps(settings: Sequence[Setting]) -> list[Sweep]:
    """Runs of shares, then runs of sizes, then the rest side by side; each starts from clean."""
    clean = [setting for setting in settings if not setting.share]
    rest = [setting for setting in settings if setting.share]
    found = []
    for field in ("share", "scale"):
        families: dict[tuple[object, ...], list[Setting]] = {}
        for setting in rest:
            others = tuple(value for name, value in vars(setting).items() if name != field)
            families.setdefault(others, []).append(setting)
        for family in (family for family in families.values() if len(family) > 1):
            rest = [setting for setting in rest if setting not in family]
            if field == "share":
                label = f"Rows with {family[0].family_title} (%)"
                x = [100 * setting.share for setting in family]
            else:
                label = f"Size of the {replace(family[0], scale=1).title}"
                x = [setting.scale for setting in family]
            found.append(Sweep(clean + family, label, [0.0] * len(clean) + x))
    if rest:
        rest = list(settings) if len(clean + rest) == 1 else clean + rest
        found.append(Sweep(rest, "", list(range(len(rest))), [_short(each) for each in rest]))
    return found


def _short(setting: Setting) -> str:
    if not setting.share:
        return "clean"
    scale = f" ×{setting.scale:g}" * (setting.scale != 1)
    return f"{percent(setting.share)} {setting.kind}{scale}{' +test' * setting.on_test}"


def _add_figures(page: Page, results: Results, sweep: Sweep, folded: bool) -> None:
    metric = results.metrics[0]
    standings = [Standing(results, metric, each, results.headline) for each in sweep.settings]
    curves = {
        name: [
            [
                results.within(name, 100 * results.sample(standing.cell(name, label), metric))
                for standing in standings
            ]
            for label in results.methods
        ]
        for name in results.datasets
    }
    panels = list(curves.items())
    sets = common_sets(standings)
    if len(sets) > 1 and not standings[0].repeated:
        panels.insert(0, (f"Mean of {len(sets)} sets", _mean_curves([curves[n] for n in sets])))
    looks, title = style.method_looks(results.run.info), capital(METRICS[metric].title)
    marks = "Bars" if sweep.names else "Bands"
    caption = f"{title} by noise{conditions(standings[0], False)}. {marks} are 95% intervals."
    slant = 0.5 * style.CHARACTER * max(map(len, sweep.names)) if sweep.names else 0.0
    for part, shown in enumerate(style.pagefuls(panels)):
        titles = [name for name, _ in shown]
        figure, all_axes = style.panels(
            titles, sweep.xlabel, f"{title} (%)", legend=looks, below=slant
        )
        for axes, (_, lines) in zip(all_axes, shown, strict=True):
            _draw(axes, sweep, lines, list(looks.values()), 100 * METRICS[metric].lowest)
        page.figure("noise_sweep", caption, figure, folded=folded or part > 0)


def _mean_curves(by_set: Sequence[Curves]) -> Curves:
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


def _draw(
    axes: Axes, sweep: Sweep, lines: Curves, looks: Sequence[style.Look], lowest: float
) -> None:
    x = np.array(sweep.x, dtype=float)
    for place, (line, look) in enumerate(zip(lines, looks, strict=True)):
        means = [estimate.mean for estimate in line]
        low, high = np.clip([estimate.interval() for estimate in line], lowest, 100).T
        if sweep.names:
            beside = x + 0.6 * ((place + 0.5) / len(lines) - 0.5)
            axes.vlines(beside, low, high, color=look["color"], linewidth=0.8)
            axes.plot(beside, means, **look, linewidth=0, markersize=3)
        else:
            axes.fill_between(x, low, high, color=look["color"], alpha=0.1, linewidth=0)
            axes.plot(x, means, **look, markersize=2.8, linewidth=1.1)
    if sweep.names:
        axes.set_xticks(x, sweep.names, rotation=35, ha="right", rotation_mode="anchor")
        axes.set_xlim(-0.5, len(x) - 0.5)
