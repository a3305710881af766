"""Time and score against the number of training rows, where a set was run at several sizes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from linsep.common.metrics import METRICS
from linsep.common.wording import MISSING, capital, fixed, sentences, significant
from linsep.report.figures import style
from linsep.report.page import Page
from linsep.report.sections.timing import OTHER_MACHINE, times_of
from linsep.report.view import RunView


class Series(NamedTuple):
    """One data set at rising sizes."""

    title: str
    rows: np.ndarray
    places: list[int]  # of the sizes, among the run's data sets


def series_of(view: RunView) -> Iterator[Series]:
    results = view.results
    trained = results.run.scores.groupby("dataset")["train_rows"].mean().dropna()
    sizes: dict[tuple[str, str], dict[int, int]] = {}
    for place, about in enumerate(results.datasets.values()):
        name, found = re.subn(r", [\d,]+ rows$", "", about.name)
        if found and about.train_rows and about.name in trained:
            sizes.setdefault((name, about.source), {})[round(trained[about.name])] = place
    for (name, _), places in sizes.items():
        if len(places) > 1:
            yield Series(name, np.array(sorted(places)), [places[n] for n in sorted(places)])


def add(page: Page, view: RunView) -> None:
    if not (every := list(series_of(view))):
        return
    results, title = view.results, METRICS[view.metric].title
    page.heading("Time against rows")
    seconds, elsewhere = times_of(results)
    if not np.isnan(seconds).all():
        caption = f"Seconds {view.protocol.timed}, against the training rows, on log scales."
        note = f"†: {OTHER_MACHINE}" if elsewhere.any() else ""
        marks = map(any, elsewhere.T)
        names = [f"{k}†" if other else k for k, other in zip(results.methods, marks, strict=True)]
        _add_figures(page, "time by rows", sentences(caption, note), every, names, seconds, None)
        _add_table(page, every, names, seconds, note)
    ranking = view.ranking(view.metric, view.detail_setting, results.headline)
    scores = 100 * ranking.scores_on(list(results.datasets))
    caption = f"{capital(title)} against the training rows{view.detail_conditions}."
    name, ylabel = f"{view.metric} by rows", f"{capital(title)} (%)"
    _add_figures(page, name, caption, every, view.method_titles, scores, ylabel)


def _add_figures(
    page: Page,
    name: str,
    caption: str,
    every: list[Series],
    methods: list[str],
    values: np.ndarray,
    ylabel: str | None,
) -> None:
    """`values` are sets × methods. With no `ylabel` they are seconds, drawn on a log scale."""
    looks = style.looks(methods)
    for part, shown in enumerate(style.in_groups(every)):
        titles = [series.title for series in shown]
        figure, all_axes = style.panels(
            titles, "Training rows", ylabel or "Seconds", legend=looks, left=0.7, gap=0.55
        )
        for axes, series in zip(all_axes, shown, strict=True):
            for line, look in zip(values[series.places].T, looks.values(), strict=True):
                axes.plot(series.rows, line, **look)
            style.log_axis(axes, "x")
            ticks = series.rows[:: 1 + len(series.rows) * len(shown) // 12]
            axes.set_xticks(ticks, [f"{rows:,}" for rows in ticks])
            if ylabel is None and not np.isnan(values[series.places]).all():
                style.log_axis(axes, "y")
            axes.grid(axis="y")
        page.figure(name, caption, figure, folded=part > 0)


def _add_table(
    page: Page, every: list[Series], methods: list[str], seconds: np.ndarray, note: str
) -> None:
    rows = []
    for series in every:
        times = seconds[series.places]
        for size, row in zip(series.rows, times, strict=True):
            rows.append([series.title, f"{size:,}", *(significant(1000 * time) for time in row)])
        slopes = np.log(times[-1] / times[-2]) / np.log(series.rows[-1] / series.rows[-2])
        rows.append([f"{series.title}: exponent", MISSING, *(fixed(slope) for slope in slopes)])
    caption = (
        "Training time in milliseconds. Between the two largest sizes, it grows as the rows to the "
        "power of the exponent."
    )
    page.table("time by rows", sentences(caption, note), ["Data set", "Rows", *methods], rows)
