"""Runs that learn batch by batch: learning curves, costs, classes and what is forgotten."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from linsep.analysis.results import Results, ScoreKey
from linsep.config.batches import Published
from linsep.metrics import METRICS
from linsep.report.figures import style
from linsep.report.page import Page
from linsep.store.run import StoredRun
from linsep.wording import fixed, listed, significant

MAX_BATCHES_SHOWN = 12  # as columns of a table, or marked on a curve
MAX_MATRICES = 12


class Course(NamedTuple):
    """One data set under one noise."""

    title: str
    classes: list[str]
    published: list[Published]
    stream: bool
    rows: pd.DataFrame  # scores with their details, of the methods that finished every repeat

    def by_method(self) -> Iterator[tuple[str, pd.DataFrame]]:
        return iter(self.rows.groupby("algorithm", sort=False))


def add(page: Page, results: Results) -> None:
    courses = list(_courses(results)) if results.has_batches else []
    if not courses:
        return
    metrics = results.metrics
    page.heading("Batch by batch")
    page.text(
        "Every figure is a mean over repeats. Forgetting is how far the accuracy on an earlier "
        "batch's own rows has fallen from its best, averaged over the earlier batches; a gain "
        "is negative. A model's size is that of its pickle, with any rows that it keeps."
    )
    if len(courses) > MAX_MATRICES:
        page.text(f"Only the first {MAX_MATRICES} settings get a batch-by-batch matrix.")
    for metric in metrics:
        for pageful in style.pagefuls(courses):
            _curves(page, pageful, metric, results.run, folded=metric != metrics[0])
    for index, course in enumerate(courses):
        page.heading(course.title, 3)
        if course.stream:
            page.text("A stream: after each batch the model is tested on the next one.")
        _score_table(page, course, "accuracy" if "accuracy" in metrics else metrics[0])
        page.bullets(f"{_label(entry)}: {entry.source}" for entry in course.published)
        _cost_table(page, course)
        _class_table(page, course)
        if index < MAX_MATRICES:
            _matrices(page, course)


def _courses(results: Results) -> Iterator[Course]:
    run, config = results.run, results.run.info.config
    scores = run.scores.assign(details=run.details)
    for (name, about), entry in zip(results.datasets.items(), config.datasets, strict=True):
        batches = entry.batches or config.batches
        assert batches is not None
        for noise in results.settings:
            cells = [ScoreKey(name, label, noise, results.headline) for label in results.methods]
            rows = [
                row for cell in cells if not results.failures(cell) for row in results.rows(cell)
            ]
            if rows:
                yield Course(
                    f"{name}, {noise.title}" if len(results.settings) > 1 else name,
                    about.classes,
                    [] if noise.share else batches.published,
                    batches.stream,
                    scores.iloc[rows],
                )


def _label(published: Published) -> str:
    return f"{published.algorithm}, published"


def _curve(rows: pd.DataFrame, metric: str) -> pd.Series:
    return 100 * rows.groupby("batch")[metric].mean(skipna=False)


def _curves(page: Page, courses: list[Course], metric: str, run: StoredRun, folded: bool) -> None:
    looks = style.method_looks(run.info)
    published = [course.published if metric == "accuracy" else [] for course in courses]
    for entry in (entry for entries in published for entry in entries):
        colour = looks.get(entry.algorithm, {"color": style.GREY})["color"]
        looks[_label(entry)] = {"color": colour, "marker": "x", "linestyle": ":", "markersize": 5}
    title = METRICS[metric].title
    figure, panels = style.panels(
        [course.title for course in courses], "batches learned", f"test {title}, %", legend=looks
    )
    for axes, course, entries in zip(panels, courses, published, strict=True):
        for method, rows in course.by_method():
            curve = _curve(rows, metric)
            axes.plot(curve, markevery=max(1, len(curve) // MAX_BATCHES_SHOWN), **looks[method])
        for entry in entries:
            figures = 100 * np.array(entry.accuracy)
            axes.plot(np.arange(len(figures)) + 1, figures, **looks[_label(entry)])
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
        axes.grid(axis="y")
    page.figure(f"learning {metric}", f"Test {title} after each batch.", figure, folded=folded)


def _score_table(page: Page, course: Course, metric: str) -> None:
    curves = {method: _curve(rows, metric) for method, rows in course.by_method()}
    for entry in course.published if metric == "accuracy" else []:
        curves[_label(entry)] = 100 * pd.Series(dict(enumerate(entry.accuracy, 1)))
    table = pd.DataFrame(curves).T
    count = table.shape[1]
    shown = table[np.unique(np.linspace(1, count, MAX_BATCHES_SHOWN).round().astype(int))]
    page.table(
        f"batches {course.title}",
        f"Test {METRICS[metric].title} after each batch, and the mean of all {count}, in percent.",
        ["method", *shown.columns, "mean"],
        [[name, *map(fixed, [*row, table.loc[name].mean()])] for name, row in shown.iterrows()],
        data=table.round(3).rename(columns=str).reset_index(names="method"),
    )


def _last(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["batch"] == rows["batch"].max()]


def _diagnostic(rows: pd.DataFrame, key: str) -> pd.Series:
    return rows["details"].map(lambda details: details.get("diagnostics", {}).get(key, np.nan))


def _cost_table(page: Page, course: Course) -> None:
    lines, held = [], {}
    for method, rows in course.by_method():
        last = _last(rows)
        lines.append(
            [
                method,
                fixed(100 * last["forgetting"].mean()),
                fixed(last["ensemble_size"].mean(), 0),
                fixed(_diagnostic(last, "discarded").mean(), 0),
                significant(last["model_bytes"].mean() / 1000),
                significant(rows["fit_seconds"].sum() / len(last), 2),
            ]
        )
        if len(waiting := rows.loc[_diagnostic(rows, "held_rows") > 0, "batch"]):
            held[method] = listed(sorted(set(waiting)))
    page.table(
        f"costs {course.title}",
        "After the last batch. Training time is the sum over all batches.",
        ["method", "forgetting, points", "learners", "discarded", "size, kB", "training, s"],
        lines,
    )
    for batches in dict.fromkeys(held.values()):
        methods = listed(method for method in held if held[method] == batches)
        page.text(f"{methods} held back batch {batches}, which had one class, until another came.")


def _class_table(page: Page, course: Course) -> None:
    shares = [details["class_accuracy"] for details in course.rows["details"]]
    keys = pd.MultiIndex.from_frame(course.rows[["algorithm", "batch"]])
    table = 100 * pd.DataFrame(shares, keys, dtype=float).groupby(level=[0, 1], sort=False).mean()
    last = table.xs(course.rows["batch"].max(), level="batch")
    table.columns = [f"class {name}" for name in course.classes]
    page.table(
        f"classes {course.title}",
        "Test accuracy on each class after the last batch, in percent. The CSV has every batch.",
        ["method", *course.classes],
        [[method, *map(fixed, row)] for method, row in last.iterrows()],
        data=table.round(3).reset_index(),
        folded=True,
    )


def _matrices(page: Page, course: Course) -> None:
    matrices = {method: _matrix(rows) for method, rows in course.by_method()}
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
    page.figure(
        f"matrix {course.title}",
        "Accuracy on each batch's own rows as later batches are learned, in percent. "
        "A row that fades to the right is being forgotten.",
        figure,
    )


def _matrix(rows: pd.DataFrame) -> pd.DataFrame:
    """The batch tested on (rows) by the batches learned (columns)."""
    cells = [
        (tested, learned, 100 * accuracy)
        for learned, details in zip(rows["batch"], rows["details"], strict=True)
        for tested, accuracy in details["batch_accuracy"]
    ]
    return pd.DataFrame(cells).pivot_table(2, index=0, columns=1)


def _draw_matrix(axes: Axes, matrix: pd.DataFrame, lowest: float) -> Any:
    height, width = matrix.shape
    across, down = np.arange(width + 1) + 0.5, np.arange(height + 1) - 0.5
    mesh = axes.pcolormesh(across, down, matrix, cmap="Blues", vmin=lowest - 5, vmax=100)
    every = -(-height // MAX_BATCHES_SHOWN)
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
