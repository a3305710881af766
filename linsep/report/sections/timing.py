"""Training times, each beside the name of its solver."""

import numpy as np
import pandas as pd

from linsep.analysis.results import Results, ScoreKey
from linsep.report.figures import style
from linsep.report.figures.dot_plot import dot_plot
from linsep.report.page import Page
from linsep.report.score_tables import marked
from linsep.wording import shortened, significant


def add(page: Page, results: Results) -> None:
    datasets, labels = list(results.datasets), list(results.methods)
    seconds = np.empty((len(datasets), len(labels)))
    elsewhere = np.zeros(seconds.shape, bool)
    usual = set(results.run.scores["machine"].mode()[:1])
    for row, column in np.ndindex(seconds.shape):
        cells = [
            ScoreKey(datasets[row], labels[column], s, results.headline) for s in results.settings
        ]
        times = np.concatenate([results.values(cell, "fit_seconds") for cell in cells])
        seconds[row, column] = np.exp(np.log(times.clip(min=1e-9)).mean())
        elsewhere[row, column] = any(results.machines(cell) - usual for cell in cells)
    if np.isnan(seconds).all():
        return

    page.heading("Training time")
    what = "to learn all batches" if results.has_batches else "for one fit at the chosen parameters"
    over = "folds" + " and noise settings" * (len(results.settings) > 1)
    measured = f"{what}, on one thread: the geometric mean over {over}."
    if results.headline == "best_on_test":
        measured += " Parameters are the best on test."
    solvers = {label: method.solver or "" for label, method in results.methods.items()}
    looks = {
        f"{label}: {shortened(solvers[label], 48)}" if solvers[label] else label: look
        for label, look in style.method_looks(results.run.info).items()
    }
    mixed = " {}: timed, wholly or partly, on another machine, and not comparable." * bool(
        elsewhere.any()
    )
    figure = dot_plot(datasets, looks, seconds, "Seconds (log scale)", hollow=elsewhere, log=True)
    page.figure("training_time", f"Seconds {measured}{mixed.format('Hollow')}", figure)

    rows = []
    for name, times, foreign in zip(datasets, seconds, elsewhere, strict=True):
        texts = [significant(1000 * t) + "†" * bool(f) for t, f in zip(times, foreign, strict=True)]
        rows.append([name, *(texts if foreign.any() else marked(texts, -times))])
    named = "; ".join(f"{label}: {solver}" for label, solver in solvers.items() if solver)
    caption = f"Milliseconds {measured}{mixed.format('†')}" + f" Solvers. {named}." * bool(named)
    data = pd.DataFrame(
        [
            [datasets[row], labels[column], solvers[labels[column]], time, elsewhere[row, column]]
            for (row, column), time in np.ndenumerate(seconds.round(7))
        ],
        columns=["dataset", "algorithm", "solver", "fit_seconds", "other_machine"],
    )
    page.table("training_time", caption, ["Data set", *labels], rows, data=data, folded=True)
