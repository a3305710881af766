"""A figure as plain data, and back: its paths and texts, in points, as matplotlib draws them.

This lets a study's figures be written again in any format, without running the study's code.
Bitmaps are not kept, so a study draws a heat map with `pcolormesh`.
"""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox

Drawing = dict[str, Any]
_POINTS = 72  # to the inch


def drawing_of(figure: Figure) -> Drawing:
    figure.set_dpi(_POINTS)
    recorder = _Recorder(figure)
    figure.draw(recorder)
    return {"inches": figure.get_size_inches().tolist(), "marks": recorder.marks}


def figure_of(drawing: Drawing) -> Figure:
    figure = Figure(tuple(drawing["inches"]))
    figure.add_artist(_Marks(drawing["marks"]))
    return figure


def _rounded(values: Any, digits: int = 2) -> Any:
    return None if values is None else np.round(np.asarray(values, dtype=float), digits).tolist()


class _Recorder(RendererBase):
    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self.size = figure.bbox.width, figure.bbox.height
        self.marks: list[dict[str, Any]] = []

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.size

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        if not len(path.vertices):
            return
        if rgbFace is not None and (gc.get_forced_alpha() or len(rgbFace) == 3):
            rgbFace = (*rgbFace[:3], gc.get_alpha())
        box, (offset, dashes) = gc.get_clip_rectangle(), gc.get_dashes()
        self.marks.append(
            {
                "points": _rounded(transform.transform(path.vertices)),
                "codes": None if path.codes is None else path.codes.tolist(),
                "fill": _rounded(rgbFace, 3),
                "colour": _rounded(gc.get_rgb(), 3),
                "width": float(gc.get_linewidth()),
                "dashes": [float(offset or 0), _rounded(dashes)],
                "ends": [gc.get_capstyle(), gc.get_joinstyle()],
                "clip": None if box is None else _rounded(box.get_points()),
            }
        )

    def draw_text(
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, *_: Any, **__: Any
    ) -> None:
        size, weight, slant = prop.get_size_in_points(), prop.get_weight(), prop.get_style()
        self.marks.append(
            {
                "text": s,
                "place": _rounded([x, y, angle]),
                "font": {"size": size, "weight": weight, "style": slant},
                "colour": _rounded(gc.get_rgb(), 3),
            }
        )


class _Marks(Artist):
    def __init__(self, marks: list[dict[str, Any]]) -> None:
        super().__init__()
        self.marks = marks

    def draw(self, renderer: Any) -> None:
        scale = renderer.points_to_pixels(1.0)
        for mark in self.marks:
            gc = renderer.new_gc()
            gc.set_foreground(tuple(mark["colour"]))
            (_draw_text if "text" in mark else _draw_path)(renderer, gc, mark, scale)
            gc.restore()


def _draw_text(renderer: Any, gc: GraphicsContextBase, mark: dict[str, Any], scale: float) -> None:
    x, y, angle = mark["place"]
    height = renderer.get_canvas_width_height()[1] - scale * y if renderer.flipy() else scale * y
    font = FontProperties(**{key: mark["font"][key] for key in ("size", "weight", "style")})
    renderer.draw_text(gc, scale * x, height, mark["text"], font, angle)


def _draw_path(renderer: Any, gc: GraphicsContextBase, mark: dict[str, Any], scale: float) -> None:
    gc.set_linewidth(mark["width"])
    gc.set_dashes(*mark["dashes"])
    gc.set_capstyle(mark["ends"][0])
    gc.set_joinstyle(mark["ends"][1])
    if mark["clip"]:
        gc.set_clip_rectangle(Bbox(scale * np.array(mark["clip"])))
    path, fill = Path(mark["points"], mark["codes"]), mark["fill"] and tuple(mark["fill"])
    renderer.draw_path(gc, path, Affine2D().scale(scale), fill)
