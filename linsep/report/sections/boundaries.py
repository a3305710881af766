"""On data with two features: each model's regions, planes, margins and support vectors."""

from collections.abc import Iterator, Sequence
from math import isqrt
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from scipy.ndimage import gaussian_filter

from linsep.common.wording import listed, sentences
from linsep.report.figures import style
from linsep.report.page import Page
from linsep.report.view import RunView

_MAX_PANELS = 9
_MAX_OPEN_FIGURES = 2
_MAX_NAMED_CLASSES = 12
_NOISY: style.Look = {"color": "black", "marker": "x", "linestyle": "none", "markeredgewidth": 0.6}
_SUPPORT = _NOISY | {"marker": "o", "markerfacecolor": "none", "markeredgewidth": 0.35}
_BOUNDARY: style.Look = {"color": "black", "linewidth": 0.8}
_PLANE: style.Look = {"color": style.GREY, "linewidth": 1.4}
_MARGIN: style.Look = {"color": style.GREY, "linewidth": 0.7, "linestyle": "--"}

Stored = dict[str, Any]  # as `evaluate.boundary` wrote it


class Panel(NamedTuple):
    dataset: str
    label: str
    stored: Stored


def add(page: Page, view: RunView) -> None:
    if figures := list(_figures(view)):
        page.heading("Decision boundaries")
    for place, panels in enumerate(figures):
        _add_figure(page, view, panels, folded=place >= _MAX_OPEN_FIGURES)


def _figures(view: RunView) -> Iterator[list[Panel]]:
    results, labels = view.results, list(view.results.methods)
    # Sets with the same classes and columns can share a legend and the axes' names.
    alike: dict[tuple[tuple[str, ...], ...], list[str]] = {}
    for name, about in results.datasets.items():
        if any(results.details(view.detail_key(name, label), "boundary") for label in labels):
            alike.setdefault((tuple(about.classes), tuple(about.columns)), []).append(name)
    most_sets = {1: _MAX_PANELS, 2: 3, 3: 3}.get(len(labels), 1)
    for sets in (group for names in alike.values() for group in style.in_groups(names, most_sets)):
        for shown in view.in_groups(labels, _MAX_PANELS):
            if panels := [
                Panel(name, label, stored)
                for name in sets
                for label in shown
                for stored in results.details(view.detail_key(name, label), "boundary")[:1]
            ]:
                yield panels


def _add_figure(page: Page, view: RunView, panels: Sequence[Panel], folded: bool) -> None:
    sets = list(dict.fromkeys(panel.dataset for panel in panels))
    about, every = view.results.datasets[sets[0]], [panel.stored for panel in panels]
    looks = {
        name: look | {"linestyle": "none"}
        for name, look in style.looks(f"class {name}" for name in about.classes).items()
    }
    planes = [stored.get("planes", []) for stored in every]
    has_twins = any(len(own) == 2 for own in planes)
    marks = {
        "boundary": (_BOUNDARY, True),
        "a class's plane": (_PLANE, has_twins),
        "margin": (_MARGIN, any(plane["margins"] for own in planes for plane in own)),
        "support vector": (_SUPPORT | {"markersize": 5}, any(s.get("support") for s in every)),
        "noisy row": (_NOISY | {"markersize": 4}, any(s.get("noisy") for s in every)),
    }
    legend = looks if len(looks) <= _MAX_NAMED_CLASSES else {}
    legend = legend | {name: look for name, (look, is_drawn) in marks.items() if is_drawn}
    names = [view.names[panel.label] for panel in panels]
    if len(sets) > 1:
        names = [style.like(x, f"{p.dataset}: {x}") for x, p in zip(names, panels, strict=True)]
    columns = 2 if len(panels) == 4 or len(view.names) == 2 else 3
    figure, all_axes = style.panels(
        names, about.columns[0], about.columns[1], legend=legend, columns=min(columns, len(names))
    )
    for axes, stored in zip(all_axes, every, strict=True):
        _draw(axes, stored, list(looks.values()))
    caption = sentences(
        f"Decision regions on {listed(sets)}{view.detail_conditions}, in the first fold.",
        "Points are training rows as the model saw them."
        if all("noisy" in stored for stored in every)
        else "Points are training rows before any noise.",
        "A twin method's planes and margins have their class's colour, and may lie out of view."
        if has_twins
        else "",
    )
    page.figure(f"boundary {sets[0]}", caption, figure, folded=folded)


def answers_in(stored: Stored) -> np.ndarray:
    """The class at each pixel, from the bottom row up."""
    if "classes" in stored:  # as earlier releases stored them
        return np.array(stored["classes"])
    flat = np.repeat(*np.transpose(stored["runs"]))
    return flat.reshape(isqrt(len(flat)), -1)


def _draw(axes: Axes, stored: Stored, looks: Sequence[style.Look]) -> None:
    def axes_for(grid: np.ndarray) -> list[np.ndarray]:
        return [np.linspace(low, high, len(grid)) for low, high in (stored["x"], stored["y"])]

    answers = answers_in(stored)
    # Blurring by a pixel or so turns the steps of a region's edge into a smooth line.
    for code in np.unique(answers):
        share = gaussian_filter((answers == code).astype(float), 1.2, mode="nearest")
        tint = 1 - 0.14 * (1 - np.array(to_rgb(looks[code]["color"])))
        axes.contourf(*axes_for(share), share, [0.5, 2], colors=[tint], zorder=0)
        if code != answers.max() or len(looks) > 2:
            _contour(axes, axes_for(share), share, [0.5], _BOUNDARY | {"zorder": 3})
    planes = stored.get("planes", [])
    for plane, look in zip(planes, looks, strict=False):
        values = np.reshape(plane["values"], (isqrt(len(plane["values"])), -1))
        colour = {"color": look["color"]} if len(planes) == 2 else {}
        _contour(axes, axes_for(values), values, plane["margins"], _MARGIN | colour)
        if len(planes) == 2:  # a single plane is the boundary itself
            _contour(axes, axes_for(values), values, [0], _PLANE | colour)
    points = np.reshape(stored["points"], (-1, 3))
    size = 5 if len(points) < 30 else 2.4
    for code, look in enumerate(looks):
        x, y, _ = points[points[:, 2] == code].T
        axes.plot(x, y, **look, markersize=size, markeredgewidth=0)
    for key, look, extra in (("support", _SUPPORT, 2.4), ("noisy", _NOISY, 2.6)):
        x, y, _ = points[stored.get(key, [])].T
        axes.plot(x, y, **look, markersize=size + extra, zorder=1.9)  # under the class's colour
    axes.set(xlim=stored["x"], ylim=stored["y"])
    axes.locator_params(nbins=4)


def _contour(
    axes: Axes,
    steps: Sequence[np.ndarray],
    values: np.ndarray,
    levels: Sequence[float],
    look: style.Look,
) -> None:
    if crossed := sorted(level for level in levels if values.min() < level < values.max()):
        axes.contour(
            *steps,
            values,
            crossed,
            colors=look["color"],
            linewidths=look["linewidth"],
            linestyles=look.get("linestyle", "-"),
            zorder=look.get("zorder", 2.5),
        )
