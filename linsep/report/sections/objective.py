"""Convergence: the objective after each round, of methods whose `diagnostics()` report it."""

import numpy as np
import pandas as pd

from linsep.report.figures import style
from linsep.report.page import Page
from linsep.report.view import RunView

_MAX_MARKERS = 12  # on one line


def objectives(view: RunView, dataset: str, label: str) -> np.ndarray | None:
    """Folds × rounds. A fit that has stopped keeps its last value."""
    facts = view.results.details(view.detail_key(dataset, label), "diagnostics")
    curves = [np.array(fit.get("objective_by_round") or [], dtype=float) for fit in facts]
    curves = [curve for curve in curves if curve.any() and np.isfinite(curve).all()]
    if (rounds := max(map(len, curves), default=0)) < 2:
        return None
    return np.array([np.pad(curve, (0, rounds - len(curve)), "edge") for curve in curves])


def add(page: Page, view: RunView) -> None:
    results = view.results
    lines = []
    for label in view.reference_first(results.methods):
        for dataset in results.datasets:
            if (folds := objectives(view, dataset, label)) is not None:
                scaled = folds / np.abs(folds).max(1, keepdims=True)
                columns = {"dataset": dataset, "algorithm": label}
                rounds = np.arange(folds.shape[1]) + 1
                means = {"round": rounds, "objective": folds.mean(0), "scaled": scaled.mean(0)}
                lines.append(pd.DataFrame({**columns, **means}))
    if not lines:
        return
    page.heading("Convergence")
    data = pd.concat(lines)
    for part, labels in enumerate(view.in_groups([*data["algorithm"].unique()], style.MAX_PANELS)):
        _add_figure(page, view, labels, data[data["algorithm"].isin(labels)], folded=part > 0)


def _add_figure(
    page: Page, view: RunView, labels: list[str], data: pd.DataFrame, folded: bool
) -> None:
    datasets = view.results.datasets
    looks = style.looks(datasets) if len(datasets) <= style.MAX_PANELS else {}
    titles = [view.names[label] for label in labels]
    figure, all_axes = style.panels(titles, "Round", "Objective (scaled)", legend=looks, left=0.7)
    for axes, label in zip(all_axes, labels, strict=True):
        for dataset, line in data[data["algorithm"] == label].groupby("dataset", sort=False):
            look = looks.get(str(dataset), {"color": style.GREY, "linewidth": 0.6})
            every = 1 + len(line) // _MAX_MARKERS
            axes.plot(line["round"], line["scaled"], **look, markersize=2.5, markevery=every)
        axes.locator_params("x", integer=True)
    caption = (
        f"The objective after each round{view.detail_conditions}: a line for each data set, "
        "averaged over the folds. Each fit's objective is divided by its largest absolute value, "
        "and a fit that has stopped keeps its last value."
    )
    page.figure("objective_by_round", caption, figure, data=data, folded=folded)
