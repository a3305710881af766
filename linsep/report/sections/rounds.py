"""The objective, round by round, of methods that alternate between two steps."""

import numpy as np

from linsep.analysis.results import Results
from linsep.report.figures import style
from linsep.report.focus import focus_cell, focus_text
from linsep.report.page import Page


def mean_course(results: Results, dataset: str, label: str) -> np.ndarray | None:
    """As a share of the first round's. A fit that has stopped keeps its last value."""
    facts = results.details(focus_cell(results, dataset, label), "diagnostics")
    courses = [np.array(fit.get("objective_by_round") or [0], dtype=float) for fit in facts]
    courses = [course / course[0] for course in courses if course[0] > 0]
    if not courses:
        return None
    rounds = max(map(len, courses))
    return np.mean([np.pad(course, (0, rounds - len(course)), "edge") for course in courses], 0)


def add(page: Page, results: Results) -> None:
    courses: dict[str, dict[str, np.ndarray]] = {}
    for label in results.methods:
        for dataset in results.datasets:
            if (course := mean_course(results, dataset, label)) is not None and len(course) > 1:
                courses.setdefault(label, {})[dataset] = course
    if not courses:
        return
    named = len(results.datasets) <= style.MAX_PANELS
    looks = style.looks(list(results.datasets)) if named else {}
    figure, all_axes = style.panels(
        list(courses), "Round", "Objective, as a share of round 1", legend=looks
    )
    for axes, by_set in zip(all_axes, courses.values(), strict=True):
        for dataset, course in by_set.items():
            look = looks.get(dataset, {"color": style.GREY, "linewidth": 0.6})
            axes.plot(np.arange(1, len(course) + 1), course, **look, markersize=2.5)
        axes.locator_params("x", integer=True)
    page.heading("Objective by round")
    caption = (
        f"The objective after each round{focus_text(results)}: a line for each data set, averaged "
        "over the folds. A fit that has stopped keeps its last value."
    )
    page.figure("objective_by_round", caption, figure)
