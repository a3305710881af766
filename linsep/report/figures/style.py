"""The look of every figure. Margins are set in inches, since layout engines cost seconds."""

import logging
import textwrap
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import Any, TypeVar

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_pdf import FigureCanvasPdf
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, findfont, fontManager, get_font
from matplotlib.lines import Line2D
from matplotlib.rcsetup import cycler
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator
from PIL import Image
from rich.cells import cell_len as text_width

from linsep.common.wording import shortened
from linsep.report.blocks import Best

# Okabe and Ito's palette, with a dark gold for its yellow, which vanishes on white.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#222222", "#8C7A00"]
BLACK = COLOURS[6]
MARKERS = "osD^vPX<>"
GREY = "#6B7280"
WIDTH = 7.0  # inches: two columns of a journal
CHARACTER = 0.068  # inches: a generous mean width of one letter
MAX_PANELS = 12
MAX_METHODS = len(COLOURS)  # in one panel
STRIPE = "#F3F4F6"
_DPI = 150
_PNG_COLOURS, _PALETTE_SETTLED = 128, 3000  # refined until fewer pixels than this change colour
# Each PDF embeds part of its fonts. Cutting that from the whole of DejaVu takes most of its time.
_SMALL_FONT = "DejaVu Sans Subset"
_SMALL_FONT_FILES = {400: "DejaVuSans.ttf", 700: "DejaVuSans-Bold.ttf"}  # by weight
_FONTS = (
    _SMALL_FONT,
    "DejaVu Sans",
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "Droid Sans Fallback",
    "Arial Unicode MS",
    "Microsoft YaHei",
    "Malgun Gothic",
    "Noto Sans Devanagari",
    "Noto Sans Thai",
    "Nirmala UI",
)

Look = dict[str, Any]  # keywords for `Axes.plot`
Item = TypeVar("Item")
_STANDING_OUT: Look = {"color": BLACK, "marker": "*", "linestyle": "-", "zorder": 4}


@cache
def _settings() -> dict[str, Any]:
    for boldness, file in _SMALL_FONT_FILES.items():
        path = str(Path(__file__).parent / "fonts" / file)
        entry = FontEntry(path, name=_SMALL_FONT, weight=boldness, size="scalable")
        fontManager.ttflist.append(entry)
    installed = set(fontManager.get_font_names())
    return {
        # For each letter, matplotlib takes the first of these that has it.
        "font.family": [name for name in _FONTS if name in installed],
        "font.size": 8,
        "text.parse_math": False,  # a $ in a name is a dollar
        "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
        "image.composite_image": False,  # a PDF then holds each small image as it is
        "figure.dpi": _DPI,
        "axes.prop_cycle": cycler(color=COLOURS),
        "axes.titlesize": 8.5,
        "axes.titley": 1.0,
        "axes.titlepad": 4,
        "axes.linewidth": 0.6,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "axes.formatter.useoffset": False,
        "grid.color": "#E5E7EB",
        "grid.linewidth": 0.6,
        "lines.linewidth": 1.3,
        "lines.markersize": 3.5,
        "legend.frameon": False,
        **{f"{axis}tick.labelsize": 7 for axis in "xy"},
        **{f"{axis}tick.major.size": 2.5 for axis in "xy"},
        **{f"{axis}tick.major.width": 0.6 for axis in "xy"},
    }


@contextmanager
def applied() -> Iterator[None]:
    """Draw in the shared style, whatever the user's own matplotlib settings are."""
    for talkative in ("fontTools", "matplotlib.font_manager"):
        logging.getLogger(talkative).setLevel(logging.ERROR)
    with matplotlib.style.context(["default", _settings()]), warnings.catch_warnings():
        # The page says so once, in place of a warning for each letter: see `can_print`.
        warnings.filterwarnings(
            "ignore", "Glyph .* missing from font|.* does not support .* natively"
        )
        yield


def texts_in(figure: Figure) -> list[str]:
    return [text.get_text() for text in figure.findobj(Text)]


def can_print(text: str) -> bool:
    """Whether the installed fonts have all its letters."""
    fonts = [get_font(findfont(name)) for name in _settings()["font.family"]]
    letters = (ord(letter) for letter in set(text) if not letter.isascii())
    return all(any(font.get_char_index(letter) for font in fonts) for letter in letters)


def looks(names: Iterable[str]) -> dict[str, Look]:
    """A colour, a marker and a line for each name, by its place in the list.

    A name that is `Best` stands out: black, heavier and on top.
    """
    names = list(names)
    others = [name for name in names if not isinstance(name, Best)]
    colours = COLOURS if others == names else [each for each in COLOURS if each != BLACK]
    found = {
        name: {
            "color": colours[slot % len(colours)],
            "marker": MARKERS[slot % len(MARKERS)],
            "linestyle": ["-", "--", ":"][slot // len(colours) % 3],
        }
        for slot, name in enumerate(others)
    }
    return {name: found.get(name) or sized(_STANDING_OUT) for name in names}


def sized(look: Look, marker: float = 3.5, line: float = 1.3) -> Look:
    """With these sizes in points, or larger ones if it stands out."""
    if look["marker"] == _STANDING_OUT["marker"]:
        marker, line = 1.9 * marker, 1.5 * line
    return look | {"markersize": marker, "linewidth": line}


def weight(name: str) -> str:
    return "bold" if isinstance(name, Best) else "normal"


def like(name: str, text: str) -> str:
    """The text, in bold if the name is."""
    return Best(text) if isinstance(name, Best) else text


def panels(
    titles: Sequence[str],
    xlabel: str = "",
    ylabel: str = "",
    *,
    legend: Mapping[str, Look] | None = None,
    columns: int | None = None,
    height: float | None = None,
    left: float = 0.6,
    right: float = 0.15,
    gap: float = 0.42,
    below: float = 0.0,
    width: float | None = None,
) -> tuple[Figure, list[Axes]]:
    """A panel for each title, under one legend. Sizes are in inches.

    `height` is a panel's, `gap` lies between columns, and `below` is extra room under each row.
    """
    columns = columns or {1: 1, 2: 2, 3: 3, 4: 2, 5: 3, 6: 3, 9: 3}.get(len(titles), 4)
    rows = ceil(len(titles) / columns)
    width = width or (WIDTH if columns > 1 else 5.0)
    across = (width - left - right - gap * (columns - 1)) / columns
    height = height or min(2.7 if rows == 1 else 2.0, 0.85 * across)
    legend = legend or {}
    names = [like(name, shortened(name, 60)) for name in legend]
    entry = 0.55 + CHARACTER * max(map(text_width, names), default=0)
    legend_columns = max(1, min(len(names), int(width / entry)))
    legend_height = 0.1 + 0.17 * ceil(len(names) / legend_columns) if names else 0.0
    letters = int((across + min(gap - 0.1, 2 * right)) / CHARACTER)
    wrapped = [textwrap.wrap(shortened(title, 2 * letters - 6), letters) for title in titles]
    title_height = 0.14 * max(map(len, wrapped))
    top, between = legend_height + 0.12 + title_height, 0.36 + title_height + below
    bottom = 0.48 + below
    total = top + rows * height + (rows - 1) * between + bottom

    figure = Figure((width, total))
    all_axes = []
    for index, lines in enumerate(wrapped):
        row, column = divmod(index, columns)
        x, y = left + column * (across + gap), total - top - height - row * (height + between)
        axes = figure.add_axes((x / width, y / total, across / width, height / total))
        axes.set_title("\n".join(lines), fontweight=weight(titles[index]))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(5 if across < 2 else 6, steps=[1, 2, 5, 10]))
        # Fixed, or else matplotlib measures every tick to place the labels.
        axes.xaxis.set_label_coords(0.5, -0.22 / height)
        axes.yaxis.set_label_coords(-0.4 / across, 0.5)
        all_axes.append(axes)
    middle = (left + width - right) / 2 / width, (bottom + total - top) / 2 / total
    figure.text(middle[0], 0.08 / total, xlabel, ha="center", va="bottom")
    turn = 90 if len(ylabel) > 1 else 0  # a lone σ on its side is hard to know
    figure.text(0.08 / width, middle[1], ylabel, ha="left", va="center", rotation=turn)
    if names:
        handles: list[Artist] = [Line2D([], [], **look) for look in legend.values()]
        box = figure.legend(handles, ["·"] * len(names), loc="upper center", ncols=legend_columns)
        for text, name in zip(box.get_texts(), names, strict=True):
            # Set afterwards, since a legend may drop a name that starts with _.
            text.set(text=str(name), fontweight=weight(name))
    return figure, all_axes


def in_groups(items: Sequence[Item], most: int = MAX_PANELS) -> list[list[Item]]:
    """The items in even groups that each fill one figure."""
    size = ceil(len(items) / ceil(len(items) / most)) if items else most
    return [list(items[start : start + size]) for start in range(0, len(items), size)]


def log_axis(axes: Axes, which: str = "y") -> None:
    """A log scale with plain numbers; matplotlib's own labels need the maths parser."""
    axes.set(**{f"{which}scale": "log"})
    axis: Axis = getattr(axes, f"{which}axis")
    axis.set_major_locator(_ReadableLog(numticks=8))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axis.set_minor_locator(NullLocator())


class _ReadableLog(LogLocator):
    """Powers of ten, with 2 and 5 between them when the axis spans few."""

    def tick_values(self, vmin: float, vmax: float) -> Sequence[float]:
        self.set_params(subs=(1, 2, 5) if vmax < 500 * vmin else (1,))
        return super().tick_values(vmin, vmax)


def rendered(figure: Figure) -> tuple[bytes, bytes]:
    """As PNG and as PDF, the same bytes each time."""
    png, pdf = BytesIO(), BytesIO()
    # Not `savefig`, which redoes the layout: these figures have none.
    (canvas := FigureCanvasAgg(figure)).draw()
    pixels = Image.frombytes("RGBA", canvas.get_width_height(), canvas.buffer_rgba().tobytes())
    # A palette makes the file under a third of the size. This method keeps white and flat colours.
    few = pixels.convert("RGB").quantize(_PNG_COLOURS, Image.Quantize.MAXCOVERAGE, _PALETTE_SETTLED)
    few.save(png, "png", optimize=True, dpi=(figure.dpi, figure.dpi))
    FigureCanvasPdf(figure).print_pdf(pdf, metadata={"CreationDate": None})
    return png.getvalue(), pdf.getvalue()
