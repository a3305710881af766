"""The objective, round by round, of methods that alternate between two steps."""

import numpy as np

from linsep.report.figures import style
from linsep.report.page import Page
from linsep.report.view import RunView


def mean_objective(view: RunView, dataset: str, label: str) -> np.ndarray | None:
    """As a share of the first round's. A fit that has stopped keeps its last value."""
    facts = view.results.details(view.detail_key(dataset, label), "diagnostics")
    curves = [np.array(fit.get("objective_by_round") or [0], dtype=float) for fit in facts]
    curves = [curve / curve[0] for curve in curves if curve[0] > 0]
    if not curves:
        return None
    rounds = max(map(len, curves))
    return np.mean([np.pad(curve, (0, rounds - len(curve)), "edge") for curve in curves], 0)


def add(page: Page, view: RunView) -> None:
    results = view.results
    curves: dict[str, dict[str, np.ndarray]] = {}
    for label in results.methods:
        for dataset in results.datasets:
            if (curve := mean_objective(view, dataset, label)) is not None and len(curve) > 1:
                curves.setdefault(label, {})[dataset] = curve
    if not curves:
        return
    named = len(results.datasets) <= style.MAX_PANELS
    looks = style.looks(list(results.datasets)) if named else {}
    figure, all_axes = style.panels(
        list(curves), "Round", "Objective, as a share of round 1", legend=looks
    )
    for axes, by_set in zip(all_axes, curves.values(), strict=True):
        for dataset, curve in by_set.items():
            look = looks.get(dataset, {"color": style.GREY, "linewidth": 0.6})
            axes.plot(np.arange(1, len(curve) + 1), curve, **look, markersize=2.5)
        axes.locator_params("x", integer=True)
    page.heading("Objective by round")
    caption = (
        f"The objective after each round{view.detail_conditions}: a line for each data set, "
        "averaged over the folds. A fit that has stopped keeps its last value."
    )
    page.figure("objective_by_round", caption, figure)
