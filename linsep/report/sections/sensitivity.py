"""How the score moves over a grid, from the cells that the searches tried."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axis import Axis

from linsep.analysis.results import Results
from linsep.metrics import METRICS
from linsep.report.figures import style
from linsep.report.focus import focus_cell, focus_text
from linsep.report.grid_values import parameter_title, value_text
from linsep.report.page import Page
from linsep.report.sections.parameters import usual_choice
from linsep.wording import capital, listed, shortened

_DEEPEST = 10  # points below the best at which the colours end
_UNTRIED = "#E9EBEE"


class Surface(NamedTuple):
    dataset: str
    label: str
    axes: dict[str, list[Any]]  # one or two parameters
    scores: np.ndarray  # in percent; NaN where untried
    chosen: tuple[int, ...] | None


def surface_of(results: Results, dataset: str, label: str) -> Surface | None:
    """Over C and σ, or else the longest axes: the best over other parameters, averaged on folds."""
    grid = results.grid(dataset, label)
    searches = results.details(focus_cell(results, dataset, label), "cells")
    if not grid or not searches:
        return None
    names = sorted(grid, key=lambda name: (name not in ("C", "sigma"), -len(grid[name]), name))
    cells = [cell for search in searches for cell, _ in search]
    free = [name for name in names[1:] if any(c.get(name) != c.get(names[0]) for c in cells)]
    axes = {name: grid[name] for name in [names[0], *free[:1]]}
    places = {name: {_key(v): at for at, v in enumerate(values)} for name, values in axes.items()}

    def place_of(cell: dict[str, Any]) -> tuple[int, ...] | None:
        found = [places[name].get(_key(cell[name]), -1) if name in cell else -1 for name in axes]
        return None if -1 in found else tuple(found)

    shape = tuple(map(len, axes.values()))
    total, tries = np.zeros(shape), np.zeros(shape)
    for search in searches:
        best = np.full(shape, np.nan)
        for cell, score in search:
            if score is not None and (place := place_of(cell)) is not None:
                best[place] = np.fmax(best[place], score)
        total += np.nan_to_num(best)
        tries += ~np.isnan(best)
    if not tries.any():
        return None
    scores = 100 * total / np.where(tries, tries, np.nan)
    return Surface(dataset, label, axes, scores, place_of(usual_choice(results, dataset, label)[0]))


def _key(value: Any) -> Any:
    return json.dumps(value, sort_keys=True) if isinstance(value, dict | list) else value


def add(page: Page, results: Results) -> None:
    alike: dict[str, list[Surface]] = {}
    for label in results.methods:
        for dataset in results.datasets:
            if surface := surface_of(results, dataset, label):
                alike.setdefault(json.dumps(surface.axes), []).append(surface)
    metric = METRICS[results.metrics[0]].title
    scored = f"{'inner-fold' if results.headline == 'nested' else 'test'} {metric}"
    for surfaces in alike.values():
        if len(surfaces[0].axes) == 1:
            _add_curves(page, results, surfaces, scored)
            continue
        groups = [surfaces]
        if len(surfaces) > style.MAX_PANELS:
            groups = [[s for s in surfaces if s.label == label] for label in results.methods]
        for place, shown in enumerate(part for group in groups for part in style.pagefuls(group)):
            _add_maps(page, results, shown, scored, folded=place > 0)


def _label_axis(axis: Axis, values: Sequence[Any]) -> None:
    places = sorted({0, (len(values) - 1) // 2, len(values) - 1})
    axis.set_ticks(places, [shortened(value_text(values[at], values), 9) for at in places])


def _add_curves(page: Page, results: Results, surfaces: Sequence[Surface], scored: str) -> None:
    ((name, values),) = surfaces[0].axes.items()
    labels = {surface.label for surface in surfaces}
    looks = {k: look for k, look in style.method_looks(results.run.info).items() if k in labels}
    title = parameter_title(name)
    caption = f"Mean {scored} over {title}{focus_text(results)}. Untried values have no marker."
    datasets = list(dict.fromkeys(surface.dataset for surface in surfaces))
    for part, shown in enumerate(style.pagefuls(datasets)):
        figure, all_axes = style.panels(shown, title, f"{capital(scored)} (%)", legend=looks)
        for axes, dataset in zip(all_axes, shown, strict=True):
            for surface in (surface for surface in surfaces if surface.dataset == dataset):
                tried = np.flatnonzero(~np.isnan(surface.scores))
                axes.plot(tried, surface.scores[tried], **looks[surface.label], markersize=2.5)
            _label_axis(axes.xaxis, values)
        page.figure(f"sensitivity_{name}", caption, figure, folded=part > 0)


def _add_maps(
    page: Page, results: Results, surfaces: Sequence[Surface], scored: str, folded: bool
) -> None:
    across, up = map(parameter_title, surfaces[0].axes)
    labels = list(dict.fromkeys(surface.label for surface in surfaces))
    titles = [s.dataset if len(labels) == 1 else f"{s.label}, {s.dataset}" for s in surfaces]
    figure, all_axes = style.panels(titles, across, up, right=0.8)
    colours = colormaps["viridis"].resampled(20).with_extremes(bad=_UNTRIED)
    for axes, surface in zip(all_axes, surfaces, strict=True):
        image = axes.imshow(
            (surface.scores - np.nanmax(surface.scores)).T,
            cmap=colours,
            vmin=-_DEEPEST,
            vmax=0,
            origin="lower",
            aspect="auto",
            interpolation="none",
        )
        if surface.chosen:
            axes.plot(*surface.chosen, "o", color="white", markeredgecolor="black")
        for axis, values in zip((axes.xaxis, axes.yaxis), surface.axes.values(), strict=True):
            _label_axis(axis, values)
        axes.spines[:].set_visible(False)
    width, top = figure.get_figwidth(), all_axes[0].get_position()
    bar = figure.add_axes((1 - 0.68 / width, top.y0, 0.09 / width, top.height))
    figure.colorbar(image, bar, extend="min", ticks=[-_DEEPEST, -_DEEPEST / 2, 0])
    bar.set_ylabel("Points below best", fontsize=7)
    caption = (
        f"{listed(labels)}: mean {scored} over {across} × {up}{focus_text(results)}. Grey cells "
        "were not tried, or failed; the dot is the cell chosen most often."
    )
    if any(len(results.grid(s.dataset, s.label)) > 2 for s in surfaces):
        caption += " Other parameters are at their best."
    name = f"sensitivity {labels[0] * (len(labels) == 1)}"
    page.figure(name, caption, figure, folded=folded)
