"""A claim's intervals against the range that it needs, small enough to stand in a line of text.

Written as SVG directly: a page may hold dozens, and a matplotlib figure costs 0.1 s.
"""

from collections.abc import Callable
from math import exp, isfinite

from linsep.analysis.intervals import NOT_REPRODUCED, REPRODUCED
from linsep.common.wording import significant
from linsep.report.blocks import IntervalPlot

WIDTH = 200
_COLOURS = {REPRODUCED: "#0072B2", NOT_REPRODUCED: "#D55E00"}
_GREY, _NEEDED = "#566070", "#cfe6f5"
_LABEL_HEIGHT, _LABEL_WIDTH = 13, 30


def _edges(plot: IntervalPlot) -> list[float]:
    return sorted({end for end in (plot.low, plot.high) if isfinite(end)})


def _scale(plot: IntervalPlot, width: float) -> Callable[[float], float]:
    """From an effect to its place. A wider interval may run off the plot."""
    values = [value for span in plot.spans for value in (span.mean, span.low, span.high)]
    shown = [*filter(isfinite, values), *_edges(plot)]
    margin = 0.25 * (max(shown) - min(shown)) or 1.0
    first, last = min(shown) - margin, max(shown) + margin
    return lambda value: width * (min(max(value, first), last) - first) / (last - first)


def svg(plot: IntervalPlot) -> str:
    place = _scale(plot, WIDTH)
    step = 14 if len(plot.spans) == 1 else 8 if len(plot.spans) <= 8 else 5
    height = step * len(plot.spans) + 6
    start, end = place(plot.low), place(plot.high)
    parts = [
        f'<rect width="{WIDTH}" height="{height + _LABEL_HEIGHT}" fill="#fff"/>',
        f'<rect width="{WIDTH}" height="{height}" fill="#f3f4f6"/>',
        f'<rect x="{start:.1f}" width="{end - start:.1f}" height="{height}" fill="{_NEEDED}"/>',
    ]
    edges = _edges(plot)
    are_close = len(edges) == 2 and end - start < _LABEL_WIDTH
    for edge, anchor in zip(edges, ["end", "start"] if are_close else 2 * ["middle"], strict=False):
        label = f"{significant(exp(edge))}×" if plot.is_ratio else significant(edge, 4)
        parts += [
            f'<path d="M{place(edge):.1f} 0v{height + 2}" stroke="{_GREY}" stroke-width=".7"/>',
            f'<text x="{place(edge):.1f}" y="{height + _LABEL_HEIGHT - 1}" fill="{_GREY}" '
            f'text-anchor="{anchor}">{label}</text>',
        ]
    for row, span in enumerate(plot.spans):
        y, colour = 3 + step * (row + 0.5), _COLOURS.get(span.verdict, _GREY)
        for low, high, width in ((span.wide_low, span.wide_high, 0.6), (span.low, span.high, 2.6)):
            if isfinite(low) and isfinite(high):
                line = f"M{place(low):.1f} {y:g}H{place(high):.1f}"
                parts.append(f'<path d="{line}" stroke="{colour}" stroke-width="{width}"/>')
        fill = _COLOURS.get(span.verdict, "#fff")
        parts.append(
            f'<circle cx="{place(span.mean):.1f}" cy="{y:g}" r="{min(3.2, step / 2.5):g}" '
            f'fill="{fill}" stroke="{colour}"/>'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" '
        f'height="{height + _LABEL_HEIGHT}" font-family="sans-serif" font-size="10" role="img">'
        f"<title>The interval, and the needed range in blue</title>{''.join(parts)}</svg>"
    )


def in_characters(plot: IntervalPlot, width: int = 24) -> list[tuple[str, bool]]:
    """The deciding span for a terminal: each character, and whether it lies in the needed range."""
    plot = IntervalPlot([plot.spans[plot.deciding]], plot.low, plot.high)
    scale, (span,) = _scale(plot, width - 1), plot.spans

    def place(value: float) -> int:
        return round(scale(value))

    needed = range(place(plot.low), place(plot.high) + 1)
    line = ["░" if position in needed else "·" for position in range(width)]
    if isfinite(span.low) and isfinite(span.high):
        for position in range(place(span.low), place(span.high) + 1):
            line[position] = "━"
    for edge in _edges(plot):
        line[place(edge)] = "╋" if line[place(edge)] == "━" else "│"
    line[place(span.mean)] = "●"
    return [(character, position in needed) for position, character in enumerate(line)]
