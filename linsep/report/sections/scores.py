"""The score tables, and a figure of the first metric."""

from dataclasses import replace

import numpy as np

from linsep.analysis.ranking import Ranking
from linsep.common.wording import capital
from linsep.report.figures import style
from linsep.report.figures.dot_plot import draw_dots, named_rows, plot_by_method
from linsep.report.page import Page
from linsep.report.tables.by_set import table_by_set
from linsep.report.view import RunView, conditions

_MAX_OPEN_METRICS = 2


def add(page: Page, view: RunView) -> None:
    results = view.results
    has_one_setting = len(results.settings) == 1
    page.heading("Scores" if has_one_setting else "Scores under each noise setting")
    for selection in results.selections:
        for place, metric in enumerate(results.metrics):
            for setting in results.settings:
                ranking = view.ranking(metric, setting, selection)
                shown = has_one_setting and selection == results.headline
                folded = not shown or place >= _MAX_OPEN_METRICS
                page.add(replace(table_by_set(view, ranking), folded=folded))
                if shown and place == 0:
                    many = len(ranking.labels) > style.MAX_METHODS
                    (_add_figure_by_method if many else _add_figure_by_set)(page, view, ranking)


def _add_figure_by_set(page: Page, view: RunView, ranking: Ranking) -> None:
    units, sets = view.units(), list(view.results.datasets)
    means = units.scale * ranking.scores_on(sets)
    if np.isnan(means).all():
        return
    intervals = np.array(
        [[ranking.estimate(name, label).interval() for label in ranking.labels] for name in sets]
    )
    looks, title = style.looks(view.names[x] for x in ranking.labels), capital(units.title)
    figure, (axes,) = named_rows(sets, [units.heading], looks, len(looks))
    draw_dots(axes, list(looks.values()), means, intervals.clip(*units.limits))
    page.figure(ranking.metric, f"{title}{conditions(ranking)}, with 95% intervals.", figure)


def _add_figure_by_method(page: Page, view: RunView, ranking: Ranking) -> None:
    if not ranking.complete:
        return
    behind = ranking.scale * (ranking.merits.max(1, keepdims=True) - ranking.merits)
    xlabel = f"{capital(view.units().points)} behind the best method on the same set"
    names = [view.names[label] for label in ranking.labels]
    figure, _ = plot_by_method(names, behind, behind.mean(0), xlabel)
    page.figure(ranking.metric, f"{xlabel}{conditions(ranking)}.", figure)
