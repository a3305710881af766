"""How the score moves over a grid, from the parameter settings that the searches tried."""

import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from linsep.analysis.searches import Searches, Tried, positions
from linsep.common.relative import multiple_of_scale
from linsep.common.wording import capital, sentences, shortened, significant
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
    axes: dict[str, list[object]]  # one or two parameters
    points: dict[tuple[int, ...], Tried]
    scores: np.ndarray  # as they are shown; NaN where untried or failed
    tried: np.ndarray
    chosen: tuple[int, ...] | None


def axes_of(searches: Searches, wanted: Sequence[str]) -> list[str]:
    """Up to two parameters to plot: those wanted, then those with the most values tried."""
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
    points, shape = searches.over(axes), tuple(map(len, axes.values()))
    scores, tried = np.full(shape, np.nan), np.zeros(shape, bool)
    for place, point in points.items():
        scores[place], tried[place] = point.adjusted, True
    if np.isnan(scores).all():
        return None
    (chosen,) = positions(axes, [searches.usual_choice])
    scores *= view.units().scale
    return Surface(dataset, label, axes, points, scores, tried, None if -1 in chosen else chosen)


def add(page: Page, view: RunView) -> None:
    results = view.results
    labels = view.reference_first(results.methods)
    found = (surface_of(view, name, label) for label in labels for name in results.datasets)
    lines: dict[str, list[Surface]] = {}
    planes: dict[str, list[Surface]] = {}
    for surface in filter(None, found):
        if len(surface.axes) == 1:
            lines.setdefault(json.dumps(surface.axes), []).append(surface)
        else:
            planes.setdefault(surface.label, []).append(surface)
    kind = "inner-fold" if results.headline == "nested" else "test"
    scored = f"{kind} {view.units().title}{view.units().suffix}"
    if planes:
        _add_maps(page, view, planes, scored)
    for surfaces in lines.values():
        _add_curves(page, view, surfaces, scored)


def _axis(name: str, values: Sequence[object]) -> tuple[str, list[str]]:
    """Its title and ticks. Multiples of the scale are plain numbers, under a title that says so."""
    multiples = [each for each in map(multiple_of_scale, values) if each is not None]
    if len(multiples) == len(values):
        return f"{parameter_title(name)} / scale", list(map(significant, multiples))
    return parameter_title(name), [value_text(value, values) for value in values]


def _data(view: RunView, surfaces: Sequence[Surface]) -> pd.DataFrame:
    """A row for each point that was tried."""
    scale = view.units().scale
    records = [
        {"dataset": each.dataset, "algorithm": each.label, "noise": view.detail_setting.title}
        | {name: _plain(value) for name, value in point.setting.items()}
        | {view.metric: round(scale * point.score, 4), "folds": point.folds}
        | {"drawn": round(each.scores[place], 4)}
        for each in surfaces
        for place, point in sorted(each.points.items())
    ]
    data, last = pd.DataFrame(records), [view.metric, "folds", "drawn"]
    return data[[*data.columns.drop(last), *last]]


def _plain(value: object) -> object:
    return value if isinstance(value, str | int | float) else json.dumps(value)


def _notes(view: RunView, surfaces: Sequence[Surface]) -> str:
    has_others = any(len(view.results.grid(s.dataset, s.label)) > len(s.axes) for s in surfaces)
    is_uneven = any(len({point.folds for point in s.points.values()}) > 1 for s in surfaces)
    return sentences(
        "Settings that only some folds tried are adjusted for those folds' ease." * is_uneven,
        "Other parameters are at their best for each point." * has_others,
    )


def _map_of(surface: Surface, title: str) -> HeatMap:
    names, ticks = zip(*(_axis(*axis) for axis in surface.axes.items()), strict=True)
    return HeatMap(title, names, ticks, surface.scores, surface.tried, surface.chosen)


def _mean_map(surfaces: Sequence[Surface], title: str) -> HeatMap:
    """Over the sets that share the first one's axes. A setting that failed on any has no mean."""
    maps = [_map_of(each, title) for each in surfaces if each.axes == surfaces[0].axes]
    scores = np.mean([filled(each) for each in maps], axis=0)
    tried = np.any([each.tried for each in maps], axis=0)
    return maps[0]._replace(scores=scores, tried=tried, chosen=None)


def _add_maps(page: Page, view: RunView, planes: dict[str, list[Surface]], scored: str) -> None:
    every, names = [surface for own in planes.values() for surface in own], view.names
    subject = f"{scored} over two parameters{view.detail_conditions}"
    ring = "The ring is the setting chosen most often."

    def add_figure(
        name: str, opening: str, maps: list[HeatMap], shown: list[Surface], folded: bool
    ) -> None:
        if not (maps := [each for each in maps if not np.isnan(each.scores[each.tried]).all()]):
            return
        caption = f"{opening} Scores beyond the dark end of a colour bar share its colour."
        if not all(each.tried.all() for each in maps):
            caption += " Dots mark the settings tried; any other takes the score of the nearest."
        if any(np.isnan(each.scores[each.tried]).any() for each in maps):
            caption += " Grey settings failed."
        units = view.units()
        figure = heat_maps(maps, units.higher_is_better, units.decimals)
        caption = sentences(caption, _notes(view, shown))
        page.figure(f"sensitivity {name}", caption, figure, data=_data(view, shown), folded=folded)

    if len(every) > _MAX_MAPS:
        for part, labels in enumerate(view.in_groups(list(planes), _MAPS_IN_A_FIGURE)):
            maps = [_mean_map(planes[label], names[label]) for label in labels]
            shown = [surface for label in labels for surface in planes[label]]
            add_figure("", f"Mean {subject}, averaged over the data sets.", maps, shown, part > 0)
    elif len(every) <= style.MAX_PANELS and len(planes) > 1:
        titles = (style.like(names[s.label], f"{names[s.label]}, {s.dataset}") for s in every)
        add_figure("", f"Mean {subject}. {ring}", list(map(_map_of, every, titles)), every, False)
    else:
        parts = [p for own in planes.values() for p in style.in_groups(own, _MAPS_IN_A_FIGURE)]
        for part, shown in enumerate(parts):
            label, maps = shown[0].label, [_map_of(each, each.dataset) for each in shown]
            add_figure(label, f"{names[label]}: mean {subject}. {ring}", maps, shown, part > 0)


def _add_curves(page: Page, view: RunView, surfaces: Sequence[Surface], scored: str) -> None:
    ((name, values),) = surfaces[0].axes.items()
    labels, looks = list(dict.fromkeys(s.label for s in surfaces)), style.looks(view.names.values())
    legend = {view.names[label]: looks[view.names[label]] for label in labels}
    title, ticks = _axis(name, values)
    caption = f"Mean {scored} over {title}{view.detail_conditions}."
    datasets = list(dict.fromkeys(surface.dataset for surface in surfaces))
    if len(datasets) > style.MAX_PANELS:
        caption += " Averaged over the data sets."
        panels = {"": [_mean_curve([s for s in surfaces if s.label == label]) for label in labels]}
    else:
        panels = {name: [s for s in surfaces if s.dataset == name] for name in datasets}
    figure, all_axes = style.panels(list(panels), title, capital(scored), legend=legend)
    places = sorted({0, (len(values) - 1) // 2, len(values) - 1})
    for axes, curves in zip(all_axes, panels.values(), strict=True):
        for curve in curves:
            scored_at = np.flatnonzero(~np.isnan(curve.scores))
            look = style.sized(looks[view.names[curve.label]], 2.5)
            axes.plot(scored_at, curve.scores[scored_at], **look)
        axes.set_xticks(places, [shortened(ticks[place], 9) for place in places])
    if any(np.isnan(surface.scores).any() for surface in surfaces):
        caption += " Values without a score on every set shown have no marker."
    page.figure(
        f"sensitivity {name}",
        sentences(caption, _notes(view, surfaces)),
        figure,
        data=_data(view, surfaces),
        folded=len(datasets) > style.MAX_PANELS,
    )


def _mean_curve(surfaces: Sequence[Surface]) -> Surface:
    return surfaces[0]._replace(scores=np.mean([surface.scores for surface in surfaces], axis=0))
