"""Runs that learn batch by batch: learning curves, costs, classes and what is forgotten."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from linsep.analysis.results import Results, ScoreKey
from linsep.common.wording import fixed, listed, significant
from linsep.config.batches import Published
from linsep.report.figures import style
from linsep.report.page import Page
from linsep.report.view import RunView

MAX_BATCHES_SHOWN = 12  # as columns of a table, or marked on a curve
MAX_MATRICES = 12


class BatchRun(NamedTuple):
    """One data set under one noise."""

    title: str
    classes: list[str]
    published: list[Published]
    stream: bool
    rows: pd.DataFrame  # scores with their details, of the methods that finished every repeat

    def by_method(self) -> Iterator[tuple[str, pd.DataFrame]]:
        return iter(self.rows.groupby("algorithm", sort=False))


def add(page: Page, view: RunView) -> None:
    results = view.results
    if not (batch_runs := list(_batch_runs(results))):
        return
    metrics = results.metrics
    page.heading("Batch by batch")
    page.text(
        "Every number is a mean over repeats. Forgetting is how far the accuracy on an earlier "
        "batch's own rows has fallen from its best, averaged over the earlier batches; a gain "
        "is negative. A model's size is that of its pickle, with any rows that it keeps."
    )
    if len(batch_runs) > MAX_MATRICES and results.run.has_details:
        page.text(f"Only the first {MAX_MATRICES} settings get a batch-by-batch matrix.")
    for metric in metrics:
        for group in style.in_groups(batch_runs):
            _curves(page, view, group, metric, folded=metric != metrics[0])
    for index, batch_run in enumerate(batch_runs):
        page.heading(batch_run.title, 3)
        if batch_run.stream:
            page.text("A stream: after each batch the model is tested on the next one.")
        _score_table(page, view, batch_run, "accuracy" if "accuracy" in metrics else metrics[0])
        page.bullets(f"{_label(entry)}: {entry.source}" for entry in batch_run.published)
        _cost_table(page, view, batch_run)
        if results.run.has_details:
            _class_table(page, view, batch_run)
            if index < MAX_MATRICES:
                _matrices(page, view, batch_run)


def _batch_runs(results: Results) -> Iterator[BatchRun]:
    scores = results.run.scores.assign(details=results.run.details)
    for name, about in results.datasets.items():
        batches = results.batches(name)
        assert batches is not None
        for noise in results.settings:
            keys = [ScoreKey(name, label, noise, results.headline) for label in results.methods]
            rows = [row for key in keys if not results.failures(key) for row in results.rows(key)]
            if rows:
                yield BatchRun(
                    f"{name}, {noise.title}" if len(results.settings) > 1 else name,
                    about.classes,
                    [] if noise.share else batches.published,
                    batches.stream,
                    scores.iloc[rows],
                )


def _label(published: Published) -> str:
    return f"{published.algorithm}, published"


def _curve(view: RunView, rows: pd.DataFrame, metric: str) -> pd.Series:
    return view.units(metric).scale * rows.groupby("batch")[metric].mean(skipna=False)


def _curves(
    page: Page, view: RunView, batch_runs: list[BatchRun], metric: str, folded: bool
) -> None:
    looks = style.looks(view.names.values())
    published = [batch_run.published if metric == "accuracy" else [] for batch_run in batch_runs]
    for entry in (entry for entries in published for entry in entries):
        colour = looks.get(view.names.get(entry.algorithm, ""), {"color": style.GREY})["color"]
        looks[_label(entry)] = {"color": colour, "marker": "x", "linestyle": ":", "markersize": 5}
    units = view.units(metric)
    figure, panels = style.panels(
        [batch_run.title for batch_run in batch_runs],
        "Batches learned",
        f"Test {units.title}{units.suffix}",
        legend=looks,
    )
    for axes, batch_run, entries in zip(panels, batch_runs, published, strict=True):
        for method, rows in batch_run.by_method():
            curve = _curve(view, rows, metric)
            every = max(1, len(curve) // MAX_BATCHES_SHOWN)
            axes.plot(curve, markevery=every, **looks[view.names[method]])
        for entry in entries:
            figures = 100 * np.array(entry.accuracy)
            axes.plot(np.arange(len(figures)) + 1, figures, **looks[_label(entry)])
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
        axes.grid(axis="y")
    page.figure(
        f"learning {metric}", f"Test {units.title} after each batch.", figure, folded=folded
    )


def _score_table(page: Page, view: RunView, batch_run: BatchRun, metric: str) -> None:
    curves = {method: _curve(view, rows, metric) for method, rows in batch_run.by_method()}
    for entry in batch_run.published if metric == "accuracy" else []:
        curves[_label(entry)] = 100 * pd.Series(dict(enumerate(entry.accuracy, 1)))
    table = pd.DataFrame(curves).T
    count, means, units = table.shape[1], table.mean(axis=1), view.units(metric)
    shown = table[np.unique(np.linspace(1, count, MAX_BATCHES_SHOWN).round().astype(int))]
    page.table(
        f"batches {batch_run.title}",
        f"Test {units.title}{units.suffix} after each batch on {batch_run.title}, and the mean of "
        f"all {count}.",
        ["method", *shown.columns, "mean"],
        [
            [view.title(str(name)), *(fixed(x, units.decimals) for x in [*row, means[name]])]
            for name, row in shown.iterrows()
        ],
        data=table.round(3).rename(columns=str).reset_index(names="method"),
    )


def _last(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["batch"] == rows["batch"].max()]


def _diagnostic(rows: pd.DataFrame, key: str) -> pd.Series:
    return rows["details"].map(lambda details: details.get("diagnostics", {}).get(key, np.nan))


def _cost_table(page: Page, view: RunView, batch_run: BatchRun) -> None:
    lines, held = [], {}
    for method, rows in batch_run.by_method():
        last = _last(rows)
        lines.append(
            [
                view.title(method),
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
        f"costs {batch_run.title}",
        f"Costs on {batch_run.title} after the last batch. Training time sums all batches.",
        ["method", "forgetting, points", "learners", "discarded", "size, kB", "training, s"],
        lines,
    )
    for batches in dict.fromkeys(held.values()):
        methods = listed(method for method in held if held[method] == batches)
        page.text(f"{methods} held back batch {batches}, which had one class, until another came.")


def _class_table(page: Page, view: RunView, batch_run: BatchRun) -> None:
    shares = [details["class_accuracy"] for details in batch_run.rows["details"]]
    keys = pd.MultiIndex.from_frame(batch_run.rows[["algorithm", "batch"]])
    table = 100 * pd.DataFrame(shares, keys, dtype=float).groupby(level=[0, 1], sort=False).mean()
    last = table.xs(batch_run.rows["batch"].max(), level="batch")
    table.columns = [f"class {name}" for name in batch_run.classes]
    page.table(
        f"classes {batch_run.title}",
        f"Test accuracy (%) on each class of {batch_run.title}, after the last batch.",
        ["method", *batch_run.classes],
        [[view.title(str(method)), *map(fixed, row)] for method, row in last.iterrows()],
        data=table.round(3).reset_index(),
        folded=True,
    )


def _matrices(page: Page, view: RunView, batch_run: BatchRun) -> None:
    matrices = {view.names[method]: _matrix(rows) for method, rows in batch_run.by_method()}
    page.figure(
        f"matrix {batch_run.title}",
        f"Accuracy (%) on each batch of {batch_run.title} as later batches are learned. "
        "A row that fades to the right is being forgotten.",
        _matrix_figure(matrices),
    )


def _matrix(rows: pd.DataFrame) -> pd.DataFrame:
    """The batch tested on (rows) by the batches learned (columns)."""
    records = [
        (tested, learned, 100 * accuracy)
        for learned, details in zip(rows["batch"], rows["details"], strict=True)
        for tested, accuracy in details["batch_accuracy"]
    ]
    return pd.DataFrame(records).pivot_table(2, index=0, columns=1)


def _matrix_figure(matrices: Mapping[str, pd.DataFrame]) -> Figure:
    lowest = min(90, 10 * (min(matrix.min(axis=None) for matrix in matrices.values()) // 10))
    figure, panels = style.panels(
        list(matrices),
        "Batches learned",
        "Tested on batch",
        right=0.6,
        columns=min(3, len(matrices)),
    )
    for axes, matrix in zip(panels, matrices.values(), strict=True):
        mesh = _draw_matrix(axes, matrix, lowest)
    box = panels[0].get_position()
    bar = figure.add_axes((1 - 0.48 / figure.get_figwidth(), box.y0, 0.012, box.height))
    figure.colorbar(mesh, bar).outline.set_visible(False)
    return figure


def _draw_matrix(axes: Axes, matrix: pd.DataFrame, lowest: float) -> QuadMesh:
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
