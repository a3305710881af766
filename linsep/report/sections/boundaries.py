"""Decision boundaries on data with two features."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from linsep.common.wording import listed
from linsep.report.figures import style
from linsep.report.page import Page
from linsep.report.view import RunView


def add(page: Page, view: RunView) -> None:
    results = view.results
    # Sets with the same classes and columns can share a legend and the axes' names.
    alike: dict[tuple[tuple[str, ...], ...], list[tuple[str, str, dict[str, Any]]]] = {}
    for name, dataset in results.datasets.items():
        for label in results.methods:
            for plane in results.details(view.detail_key(name, label), "boundary")[:1]:
                key = tuple(dataset.classes), tuple(dataset.columns)
                alike.setdefault(key, []).append((name, label, plane))
    if alike:
        page.heading("Decision boundaries")
    methods = len(results.methods)
    most = methods * (20 // methods) or 20
    for (classes, (across, up)), planes in alike.items():
        looks = [look | {"linestyle": "none"} for look in style.looks(classes).values()]
        legend = {f"class {name}": look for name, look in zip(classes, looks, strict=True)}
        for part, shown in enumerate(style.in_groups(planes, most, even=False)):
            sets = list(dict.fromkeys(name for name, _, _ in shown))
            titles = [label if len(sets) == 1 else f"{name}: {label}" for name, label, _ in shown]
            columns = methods if 2 < methods <= 5 and len(shown) > methods else None
            figure, all_axes = style.panels(titles, across, up, legend=legend, columns=columns)
            for axes, (_, _, plane) in zip(all_axes, shown, strict=True):
                _draw(axes, plane, looks)
            caption = (
                f"What each method answers on {listed(sets)}{view.detail_conditions}, in the first "
                "fold. Points are training rows before any noise."
            )
            page.figure(f"boundary {sets[0]}", caption, figure, folded=part > 1)


def _draw(axes: Axes, plane: dict[str, Any], looks: list[style.Look]) -> None:
    tints = 1 - 0.22 * (1 - np.array([to_rgb(look["color"]) for look in looks]))
    axes.imshow(
        tints[np.array(plane["classes"])],
        extent=(*plane["x"], *plane["y"]),
        origin="lower",
        aspect="auto",
        interpolation="none",
    )
    points = np.array(plane["points"]).reshape(-1, 3)
    for code, look in enumerate(looks):
        x, y, _ = points[points[:, 2] == code].T
        axes.plot(x, y, **look, markersize=5 if len(points) < 30 else 2, markeredgewidth=0)
    axes.locator_params(nbins=3)
