"""The score tables, and a figure of the first metric by data set."""

from dataclasses import replace

import numpy as np

from linsep.analysis.ranking import Standing
from linsep.analysis.results import Results
from linsep.metrics import METRICS
from linsep.report.figures import style
from linsep.report.figures.dot_plot import dot_plot
from linsep.report.page import Page
from linsep.report.score_tables import conditions, has_few_settings, score_table
from linsep.wording import capital

_MAX_OPEN_METRICS = 2


def add(page: Page, results: Results) -> None:
    page.heading("Scores")
    settings = len(results.settings)
    open_metrics = _MAX_OPEN_METRICS if settings == 1 else int(has_few_settings(results))
    for selection in results.selections:
        for place, metric in enumerate(results.metrics):
            for setting in results.settings:
                standing = Standing(results, metric, setting, selection)
                shown = selection == results.headline and place < open_metrics
                page.add(replace(score_table(standing), folded=not shown))
                if shown and place == 0 and settings == 1:
                    _add_figure(page, standing)


def _add_figure(page: Page, standing: Standing) -> None:
    results, title = standing.results, capital(METRICS[standing.metric].title)
    estimates = [
        [
            results.within(name, 100 * results.sample(standing.cell(name, label), standing.metric))
            for label in standing.labels
        ]
        for name in results.datasets
    ]
    means = np.array([[estimate.mean for estimate in row] for row in estimates])
    if np.isnan(means).all():
        return
    intervals = np.array([[estimate.interval() for estimate in row] for row in estimates])
    looks = style.method_looks(results.run.info)
    lowest = 100 * METRICS[standing.metric].lowest
    figure = dot_plot(
        list(results.datasets), looks, means, f"{title} (%)", intervals.clip(lowest, 100)
    )
    page.figure(standing.metric, f"{title}{conditions(standing)}, with 95% intervals.", figure)
