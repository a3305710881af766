"""Training times, each beside the name of its solver."""

import numpy as np
import pandas as pd

from linsep.analysis.results import Results, ScoreKey
from linsep.common.wording import listed, listed_in_full, sentences, shortened, significant
from linsep.report.figures import style
from linsep.report.figures.dot_plot import draw_dots, named_rows, plot_by_method
from linsep.report.page import Page
from linsep.report.tables.cells import marked
from linsep.report.view import RunView

ELSEWHERE = "timed elsewhere, on another machine or by another program, and not comparable."


def _own_machine(results: Results) -> list[str]:
    """The machine that timed this run's own methods, above all the reference. Empty if none."""
    scores, own = results.run.scores, results.computed_here
    for labels in ({results.reference} & set(own), own, results.methods):
        if machines := scores["machine"][scores["algorithm"].isin(labels)].mode().tolist():
            return list(machines[:1])
    return []


def times_of(view: RunView) -> tuple[np.ndarray, np.ndarray]:
    """Sets × methods: the geometric mean in seconds, and whether any of it is from elsewhere."""
    results = view.results
    datasets, labels = list(results.datasets), list(results.methods)
    seconds = np.empty((len(datasets), len(labels)))
    elsewhere = np.zeros(seconds.shape, bool)
    is_foreign = ~results.run.scores["machine"].isin(_own_machine(view.whole)).to_numpy()
    for row, column in np.ndindex(seconds.shape):
        name, label = datasets[row], labels[column]
        keys = [ScoreKey(name, label, setting, results.headline) for setting in results.settings]
        times = np.concatenate([results.values(key, "fit_seconds") for key in keys])
        seconds[row, column] = np.exp(np.log(times.clip(min=1e-9)).mean())
        elsewhere[row, column] = any(is_foreign[results.rows(key)].any() for key in keys)
    return seconds, elsewhere & ~np.isnan(seconds)


def add(page: Page, view: RunView) -> None:
    results = view.results
    seconds, elsewhere = times_of(view)
    timed = ~np.isnan(seconds).all(0)
    if not timed.any():
        return
    page.heading("Training time")
    if not timed.all():
        page.text(f"There are no times for {listed(np.array(list(results.methods))[~timed])}.")
    over = view.protocol.units
    if len(results.settings) > 1:
        over += " and noise settings"
    measured = f"{view.protocol.timed}, on one thread: the geometric mean over {over}."
    if results.headline == "best_on_test":
        measured += " Parameters are the best on test."
    _add_figure(page, view, seconds, elsewhere, measured)
    _add_table(page, view, seconds, elsewhere, measured)


def _add_figure(
    page: Page, view: RunView, seconds: np.ndarray, elsewhere: np.ndarray, measured: str
) -> None:
    timed = ~np.isnan(seconds).all(0)
    solvers = {view.names[label]: method.solver for label, method in view.results.methods.items()}
    seconds, elsewhere = seconds[:, timed], elsewhere[:, timed]
    looks = {k: v for (k, v), kept in zip(style.looks(solvers).items(), timed, strict=True) if kept}
    xlabel = "Seconds (log scale)"
    if len(looks) > style.MAX_METHODS:
        mark, marks = "*", map(any, elsewhere.T)
        names = [style.like(k, k + mark * other) for k, other in zip(looks, marks, strict=True)]
        centres = np.exp(np.nanmean(np.log(seconds), axis=0))
        figure, axes = plot_by_method(names, seconds, centres, xlabel)
    else:
        mark = "Hollow"
        legend = {
            style.like(name, f"{name}: {shortened(solver, 48)}")
            if (solver := solvers[name])
            else name: look
            for name, look in looks.items()
        }
        figure, (axes,) = named_rows(list(view.results.datasets), [xlabel], legend, len(looks))
        draw_dots(axes, list(looks.values()), seconds, hollow=elsewhere)
    axes.set_xlim(np.nanmin(seconds) / 1.6, np.nanmax(seconds) * 1.6)
    style.log_axis(axes, "x")
    note = f"{mark}: {ELSEWHERE}" if elsewhere.any() else ""
    page.figure("training_time", sentences(f"Seconds {measured}", note), figure)


def _add_table(
    page: Page, view: RunView, seconds: np.ndarray, elsewhere: np.ndarray, measured: str
) -> None:
    datasets, methods = list(view.results.datasets), list(view.results.methods.values())
    rows = []
    for name, times, foreign in zip(datasets, seconds, elsewhere, strict=True):
        texts = [significant(1000 * time) for time in times]
        noted = [f"{text}*" if other else text for text, other in zip(texts, foreign, strict=True)]
        rows.append([name, *(noted if foreign.any() else marked(texts, -times))])
    users: dict[str, list[str]] = {}
    for method in methods:
        if method.solver:
            users.setdefault(method.solver, []).append(method.label)
    solvers = "; ".join(f"{listed_in_full(labels)}: {solver}" for solver, labels in users.items())
    caption = sentences(
        f"Milliseconds {measured}",
        f"*: {ELSEWHERE}" if elsewhere.any() else "",
        f"Solvers. {solvers}." if solvers else "",
    )
    data = pd.DataFrame(
        [
            [datasets[row], methods[at].label, methods[at].solver, time, elsewhere[row, at]]
            for (row, at), time in np.ndenumerate(seconds.round(7))
        ],
        columns=["dataset", "algorithm", "solver", "fit_seconds", "other_machine"],
    )
    header = ["Data set", *view.titles(view.results.methods)]
    page.table("training_time", caption, header, rows, data=data, folded=True)
