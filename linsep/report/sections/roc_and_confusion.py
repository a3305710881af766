"""Where the methods go wrong: ROC curves and confusion matrices."""

from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np
from matplotlib.axes import Axes

from linsep.common.metrics import MANY_CLASSES
from linsep.common.wording import MISSING, listed, sentences, shortened
from linsep.report.blocks import Table
from linsep.report.figures import style
from linsep.report.page import Page
from linsep.report.view import RunView

_MAX_MATRICES = 80  # past this, there is only the table of right answers
_MAX_NAMED_CLASSES = 12

ByMethod = Mapping[str, np.ndarray]


def add(page: Page, view: RunView) -> None:
    results = view.results
    curves, matrices = _stacked(view, "roc"), _stacked(view, "confusion")
    too_many = list(_stacked(view, "tally"))
    if not (matrices or too_many):
        return
    page.heading("Errors")
    if too_many:
        page.text(f"Classes are not listed for {listed(too_many)}: there are over {MANY_CLASSES}.")
    if not matrices:
        return
    for part, datasets in enumerate(style.in_groups(list(curves))):
        _add_roc(page, view, {name: curves[name] for name in datasets}, folded=part > 0)
    _add_counts(page, view, matrices)
    if len(matrices) * len(results.methods) <= _MAX_MATRICES:
        for datasets in style.in_groups(list(matrices), 10):
            for labels in view.in_groups(list(results.methods), style.MAX_METHODS):
                _add_confusion(page, view, {name: matrices[name] for name in datasets}, labels)


def _stacked(view: RunView, detail: str) -> dict[str, ByMethod]:
    """Each fold's detail, by set and method. A method that failed on a set is left out there."""
    results, found = view.results, dict[str, ByMethod]()
    for dataset in results.datasets:
        keys = [view.detail_key(dataset, label) for label in results.methods]
        own = {key.label: results.details(key, detail) for key in keys if not results.failures(key)}
        if stacks := {label: np.array(folds) for label, folds in own.items() if folds}:
            found[dataset] = stacks
    return found


def _add_counts(page: Page, view: RunView, matrices: Mapping[str, ByMethod]) -> None:
    labels, rows = list(view.results.methods), []
    for dataset, by_method in matrices.items():
        totals = [by_method[label].sum(0) if label in by_method else None for label in labels]
        for code, name in enumerate(view.results.datasets[dataset].classes):
            counts = [
                MISSING if t is None else f"{t[code, code]} of {t[code].sum()}" for t in totals
            ]
            rows.append([dataset, name, *counts])
    caption = f"Right answers in each class{view.detail_conditions}, over all folds and repeats."
    header = ["Data set", "Class", *view.titles(labels)]
    page.add(Table("right answers", caption, header, rows, folded=True, key_columns=2))


def _add_roc(page: Page, view: RunView, curves: Mapping[str, ByMethod], folded: bool) -> None:
    leading = view.leading(style.MAX_METHODS)
    every = style.looks(view.names[label] for label in leading)
    looks: dict[str, style.Look] = {
        label: style.sized(look, 2.2, 1.0) | {"markevery": (1 + 3 * place % 10, 10)}
        for place, (label, look) in enumerate(zip(leading, every.values(), strict=True))
        if any(label in drawn for drawn in curves.values())
    }
    legend = {view.names[label]: look | {"markevery": None} for label, look in looks.items()}
    figure, all_axes = style.panels(
        list(curves), "False positive rate", "True positive rate", legend=legend
    )
    for axes, by_method in zip(all_axes, curves.values(), strict=True):
        axes.plot([0, 1], [0, 1], color=style.GREY, linewidth=0.5, linestyle=":")
        for label in (label for label in looks if label in by_method):
            folds = by_method[label]
            rates = np.linspace(0, 1, folds.shape[1])
            axes.plot([0, *rates], [0, *folds.mean(0)], **looks[label])
        axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    caption = sentences(
        f"ROC curves{view.detail_conditions}, averaged over the folds.",
        view.note_on_leading(style.MAX_METHODS),
    )
    page.figure("roc", caption, figure, folded=folded)


def _add_confusion(
    page: Page, view: RunView, matrices: Mapping[str, ByMethod], labels: Sequence[str]
) -> None:
    """All matrices share one axes, measured in inches: an axes each would take seconds."""
    classes = {
        name: [shortened(title, 16) for title in view.results.datasets[name].classes]
        for name in matrices
    }
    names = [shortened(name, 16) for name in matrices]
    letters = max(map(style.text_width, names)) + max(
        map(style.text_width, chain(*classes.values()))
    )
    left = 0.3 + style.CHARACTER * letters
    widest = max(style.text_width(view.names[label]) for label in labels)
    slanted = widest * style.CHARACTER > min(1.5, 5 / len(labels))
    right, above = (0.8, 0.85) if slanted else (0.1, 0.25)
    step = min(1.5, (style.WIDTH - left - right) / len(labels))
    heights = [min(1.3, 0.2 * len(names)) for names in classes.values()]
    across, down = step * len(labels), sum(heights) + 0.12 * len(heights)
    figure, (axes,) = style.panels(
        [""],
        "Predicted class",
        width=left + across + right,
        height=down + above,
        left=left,
        right=right,
        below=-0.25,
    )
    axes.set_axis_off()
    for column, label in enumerate(labels):
        slant = {"rotation": 35, "rotation_mode": "anchor"} if slanted else {"ha": "center"}
        x, title = (column + (0.15 if slanted else 0.45)) * step, view.names[label]
        axes.text(x, -0.08, shortened(title, 20), fontweight=style.weight(title), **slant)
    top = 0.0
    for (name, by_method), height in zip(matrices.items(), heights, strict=True):
        axes.text(0.08 - left, top + height / 2, shortened(name, 16), va="center")
        named = classes[name] if len(classes[name]) <= _MAX_NAMED_CLASSES else []
        for row, title in enumerate(named):
            y = top + (row + 0.5) * height / len(classes[name])
            axes.text(-0.05, y, title, ha="right", va="center", fontsize=6.5)
        for column, label in enumerate(labels):
            if label in by_method:
                box = (column * step, (column + 0.9) * step, top + height, top)
                _draw_matrix(axes, by_method[label].sum(0), box)
        top += height + 0.12
    axes.set(xlim=(0, across), ylim=(down, -above))
    caption = (
        f"Confusion matrices{view.detail_conditions}, summed over folds and repeats. Rows are true "
        "classes, columns the answers in the same order, and the shade is the share of the row."
    )
    page.figure("confusion", caption, figure, folded=True)


def _draw_matrix(axes: Axes, counts: np.ndarray, box: tuple[float, float, float, float]) -> None:
    left, right, bottom, top = box
    shares = counts / counts.sum(1, keepdims=True).clip(min=1)
    x, y = np.linspace(left, right, len(counts) + 1), np.linspace(top, bottom, len(counts) + 1)
    axes.pcolormesh(x, y, shares, cmap="Blues", vmin=-0.05, vmax=1.1, rasterized=len(counts) > 12)
    if x[1] - x[0] < 0.058 * len(str(counts.max())) + 0.02 or y[1] - y[0] < 0.11:
        return
    for (row, column), count in np.ndenumerate(counts):
        place = x[column : column + 2].mean(), y[row : row + 2].mean()
        colour = "white" if shares[row, column] > 0.6 else "black"
        axes.text(*place, str(count), ha="center", va="center", fontsize=6.5, color=colour)
