"""How the score moves over a grid, from the parameter settings that the searches tried."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from linsep.analysis.searches import Searches, positions
from linsep.common.metrics import METRICS
from linsep.common.relative import multiple_of_scale
from linsep.common.wording import capital, listed, shortened, significant
from linsep.report.figures import style
from linsep.report.figures.heat_maps import HeatMap, filled, heat_maps
from linsep.report.grid_values import in_order, parameter_title, value_text
from linsep.report.page import Page
from linsep.report.view import RunView

_MAX_MAPS = 60  # past this, each method gets one map, of its mean over the sets
_MAPS_IN_A_FIGURE = 20


class Surface(NamedTuple):
    dataset: str
    label: str
    axes: dict[str, list[Any]]  # one or two parameters
    scores: np.ndarray  # in percent; NaN where untried or failed
    tried: np.ndarray
    chosen: tuple[int, ...] | None


def axes_of(searches: Searches, wanted: Sequence[str]) -> list[str]:
    """The parameters that the settings ask for; in place of any that are not here, others."""
    varied = [name for name in searches.grid if name not in searches.never_varied]
    asked = [name for want in wanted for name in varied if want in (name, name.split("__")[-1])]
    by_use = sorted(varied, key=lambda name: (-searches.values_tried(name), name))
    if not (names := list(dict.fromkeys(asked + by_use))):
        return []
    names[1:] = [name for name in names[1:] if not searches.are_tied(names[0], name)][:1]
    return names if asked else sorted(names)


def surface_of(view: RunView, dataset: str, label: str) -> Surface | None:
    searches = Searches(view.results, view.detail_key(dataset, label))
    if not searches.tried or not (names := axes_of(searches, view.options.sensitivity)):
        return None
    axes = {name: in_order(searches.grid[name]) for name in names}
    scores, tried = searches.surface(axes)
    if np.isnan(scores).all():
        return None
    (chosen,) = positions(axes, [searches.usual_choice]).tolist()
    return Surface(dataset, label, axes, 100 * scores, tried, None if -1 in chosen else (*chosen,))


def add(page: Page, view: RunView) -> None:
    results = view.results
    found = (
        surface_of(view, name, label) for label in results.methods for name in results.datasets
    )
    lines: dict[str, list[Surface]] = {}
    planes: dict[str, list[Surface]] = {}
    for surface in filter(None, found):
        if len(surface.axes) == 1:
            lines.setdefault(json.dumps(surface.axes), []).append(surface)
        else:
            planes.setdefault(surface.label, []).append(surface)
    kind = "inner-fold" if results.headline == "nested" else "test"
    scored = f"{kind} {METRICS[view.metric].title}"
    if planes:
        _add_maps(page, view, planes, scored)
    for surfaces in lines.values():
        _add_curves(page, view, surfaces, scored)


def _axis(name: str, values: Sequence[Any]) -> tuple[str, list[str]]:
    """Its title and ticks. Multiples of the scale are plain numbers, under a title that says so."""
    multiples = [each for each in map(multiple_of_scale, values) if each is not None]
    if len(multiples) == len(values):
        return f"{parameter_title(name)} / scale", list(map(significant, multiples))
    return parameter_title(name), [value_text(value, values) for value in values]


def _map_of(surface: Surface, title: str) -> HeatMap:
    names, ticks = zip(*(_axis(*axis) for axis in surface.axes.items()), strict=True)
    drops = np.nanmax(surface.scores) - surface.scores
    return HeatMap(title, names, ticks, drops, surface.tried, surface.chosen)


def _mean_map(surfaces: Sequence[Surface]) -> HeatMap:
    """Over the sets that share the first one's axes."""
    maps = [_map_of(each, each.label) for each in surfaces if each.axes == surfaces[0].axes]
    drops = np.ma.masked_invalid([filled(each) for each in maps]).mean(0).filled(np.nan)
    tried = np.any([each.tried for each in maps], axis=0)
    return maps[0]._replace(drops=drops - np.nanmin(drops), tried=tried, chosen=None)


def _add_maps(page: Page, view: RunView, planes: dict[str, list[Surface]], scored: str) -> None:
    every = [surface for surfaces in planes.values() for surface in surfaces]
    caption = f"{scored} over two parameters{view.detail_conditions}"
    if len(every) > _MAX_MAPS:
        groups = {"": list(map(_mean_map, planes.values()))}
        caption += ", averaged over the data sets."
    else:
        caption += ". The ring is the setting chosen most often."
        if len(every) <= style.MAX_PANELS and len(planes) > 1:
            groups = {"": [_map_of(each, f"{each.label}, {each.dataset}") for each in every]}
        else:
            groups = {k: [_map_of(s, s.dataset) for s in own] for k, own in planes.items()}
    if not all(surface.tried.all() for surface in every):
        caption += " Dots mark the settings tried; any other takes the colour of the nearest."
    if any(np.isnan(surface.scores[surface.tried]).any() for surface in every):
        caption += " Grey settings failed."
    if any(len(view.results.grid(each.dataset, each.label)) > 2 for each in every):
        caption += " Other parameters are at their best."
    parts = [(k, part) for k in groups for part in style.in_groups(groups[k], _MAPS_IN_A_FIGURE)]
    for place, (label, maps) in enumerate(parts):
        text = f"{label}: mean {caption}" if label else f"Mean {caption}"
        page.figure(f"sensitivity {label}", text, heat_maps(maps), folded=place > 0)


def _add_curves(page: Page, view: RunView, surfaces: Sequence[Surface], scored: str) -> None:
    ((name, values),) = surfaces[0].axes.items()
    labels = {surface.label for surface in surfaces}
    looks = {k: look for k, look in style.looks(view.results.methods).items() if k in labels}
    title, ticks = _axis(name, values)
    caption = f"{listed(looks)}: mean {scored} over {title}{view.detail_conditions}."
    datasets = list(dict.fromkeys(surface.dataset for surface in surfaces))
    if len(datasets) > style.MAX_PANELS:
        caption += " Averaged over the data sets."
        panels = {"": [_mean_curve([s for s in surfaces if s.label == label]) for label in looks]}
    else:
        panels = {name: [s for s in surfaces if s.dataset == name] for name in datasets}
    figure, all_axes = style.panels(list(panels), title, f"{capital(scored)} (%)", legend=looks)
    places = sorted({0, (len(values) - 1) // 2, len(values) - 1})
    for axes, curves in zip(all_axes, panels.values(), strict=True):
        for curve in curves:
            scored_at = np.flatnonzero(~np.isnan(curve.scores))
            axes.plot(scored_at, curve.scores[scored_at], **looks[curve.label], markersize=2.5)
        axes.set_xticks(places, [shortened(ticks[place], 9) for place in places])
    caption += " Values without a score on every set shown have no marker."
    page.figure(f"sensitivity {name}", caption, figure, folded=len(datasets) > style.MAX_PANELS)


def _mean_curve(surfaces: Sequence[Surface]) -> Surface:
    return surfaces[0]._replace(scores=np.mean([surface.scores for surface in surfaces], axis=0))
