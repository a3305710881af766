"""Where the methods go wrong: ROC curves and confusion matrices."""

from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np
from matplotlib.axes import Axes

from linsep.analysis.results import Results
from linsep.report.figures import style
from linsep.report.focus import focus_cell, focus_text
from linsep.report.page import Page
from linsep.wording import shortened

_MAX_METHODS = 8
_MAX_NAMED_CLASSES = 12

ByMethod = Mapping[str, np.ndarray]


def add(page: Page, results: Results) -> None:
    if results.has_batches:
        return  # their own section shows each class, batch by batch
    curves, matrices = _stacked(results, "roc"), _stacked(results, "confusion")
    if matrices:
        page.heading("Errors")
    for part, datasets in enumerate(style.pagefuls(list(curves))):
        _add_roc(page, results, {name: curves[name] for name in datasets}, folded=part > 0)
    for datasets in style.pagefuls(list(matrices), 10):
        for labels in style.pagefuls(list(results.methods), _MAX_METHODS):
            _add_confusion(page, results, {name: matrices[name] for name in datasets}, labels)


def _stacked(results: Results, key: str) -> dict[str, ByMethod]:
    """Each fold's detail, by set and method. A method that failed on a set is left out there."""
    found: dict[str, ByMethod] = {}
    for dataset in results.datasets:
        cells = [focus_cell(results, dataset, label) for label in results.methods]
        own = {c.label: results.details(c, key) for c in cells if not results.failures(c)}
        if stacks := {label: np.array(folds) for label, folds in own.items() if folds}:
            found[dataset] = stacks
    return found


def _add_roc(page: Page, results: Results, curves: Mapping[str, ByMethod], folded: bool) -> None:
    looks: dict[str, style.Look] = {
        label: look | {"markevery": (1 + 3 * place % 10, 10), "linewidth": 1.0, "markersize": 2.2}
        for place, (label, look) in enumerate(style.method_looks(results.run.info).items())
        if any(label in drawn for drawn in curves.values())
    }
    legend = {label: look | {"markevery": None} for label, look in looks.items()}
    figure, all_axes = style.panels(
        list(curves), "False positive rate", "True positive rate", legend=legend
    )
    for axes, by_method in zip(all_axes, curves.values(), strict=True):
        axes.plot([0, 1], [0, 1], color=style.GREY, linewidth=0.5, linestyle=":")
        for label, folds in by_method.items():
            rates = np.linspace(0, 1, folds.shape[1])
            axes.plot([0, *rates], [0, *folds.mean(0)], **looks[label])
        axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    caption = f"ROC curves{focus_text(results)}, averaged over the folds."
    page.figure("roc", caption, figure, folded=folded)


def _add_confusion(
    page: Page, results: Results, matrices: Mapping[str, ByMethod], labels: Sequence[str]
) -> None:
    """All matrices share one axes, measured in inches: an axes each would take seconds."""
    classes = {
        name: [shortened(title, 16) for title in results.datasets[name].classes]
        for name in matrices
    }
    names = [shortened(name, 16) for name in matrices]
    letters = max(map(style.text_width, names)) + max(
        map(style.text_width, chain(*classes.values()))
    )
    left = 0.3 + style.CHARACTER * letters
    slanted = max(map(style.text_width, labels)) * style.CHARACTER > min(1.5, 5 / len(labels))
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
        axes.text((column + 0.45 - 0.3 * slanted) * step, -0.08, shortened(label, 20), **slant)
    top = 0.0
    for (name, by_method), height in zip(matrices.items(), heights, strict=True):
        axes.text(0.08 - left, top + height / 2, shortened(name, 16), va="center")
        for row, title in enumerate(classes[name] * (len(classes[name]) <= _MAX_NAMED_CLASSES)):
            y = top + (row + 0.5) * height / len(classes[name])
            axes.text(-0.05, y, title, ha="right", va="center", fontsize=6.5)
        for column, label in enumerate(labels):
            if label in by_method:
                box = (column * step, (column + 0.9) * step, top + height, top)
                _draw_matrix(axes, by_method[label].sum(0), box)
        top += height + 0.12
    axes.set(xlim=(0, across), ylim=(down, -above))
    caption = (
        f"Confusion matrices{focus_text(results)}, summed over folds and repeats. Rows are true "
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
