"""The chart of a running result: laid out once, then drawn in a PDF or as SVG on a page."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from reportlab.graphics.shapes import Drawing, Line, Polygon, PolyLine, String
from reportlab.lib.colors import HexColor
from reportlab.pdfbase.pdfmetrics import stringWidth

from dealer_assist.reporting.style import BRASS, FELT, LINE, MUTED, REGULAR, drawable

_LABEL_SIZE = 6.5
_BAND, _USUAL, _BESIDE = HexColor("#eef3ef"), HexColor("#cfe0d5"), HexColor("#5b8fc7")
_BELOW, _ABOVE, _RIGHT = 22.0, 5.0, 14.0

Points = list[tuple[float, float]]


class Label(NamedTuple):
    x: float
    y: float
    text: str
    anchor: Literal["end", "middle"]


class Plot(NamedTuple):
    """A chart's layout, in points from the bottom left corner."""

    width: float
    height: float
    left: float
    right: float
    levels: list[float]
    zero: float
    labels: list[Label]
    result: Points
    expected: Points
    beside: Points
    band: Points
    """The outline of the band, cut off at the frame. It is empty if there is no band."""
    usual: Points
    """The outline of the inner band."""


def running_plot(
    width: float,
    height: float,
    values: ArrayLike,
    format_value: Callable[[int], str],
    x_label: str,
    *,
    steps: ArrayLike | None = None,
    expected: ArrayLike | None = None,
    margin: ArrayLike | None = None,
    usual: ArrayLike | None = None,
    beside: ArrayLike | None = None,
    format_count: Callable[[int], str] = str,
) -> Plot:
    """`values` are the running totals after `steps`, or 1, 2, 3 ...; the line starts from 0.

    The bands reach `margin` and `usual` above and below `expected`, which have a value for each
    step too. The outer one does not set the scale, or the result would look flat inside it.
    `beside` is a second, fainter result.
    """
    result = _from_zero(values)
    places = np.arange(len(result)) if steps is None else _from_zero(steps)
    centre = None if expected is None else _from_zero(expected)

    def edges(reach: ArrayLike | None) -> list[NDArray[np.float64]]:
        if centre is None or reach is None:
            return []
        return [centre + sign * _from_zero(reach) for sign in (1, -1)]

    second = None if beside is None else _from_zero(beside)
    lines = [line for line in (result, centre, second, *edges(usual)) if line is not None]
    y_ticks = _ticks(min(line.min() for line in lines), max(line.max() for line in lines), 6)
    texts = [drawable(format_value(tick)) for tick in y_ticks]
    left = max(stringWidth(text, REGULAR, _LABEL_SIZE) for text in texts) + 5
    right, last = width - _RIGHT, max(int(places[-1]), 1)

    def x(step: float) -> float:
        return round(left + (right - left) * step / last, 2)

    def y(value: float) -> float:
        share = (value - y_ticks[0]) / (y_ticks[-1] - y_ticks[0])
        return round(_BELOW + (height - _BELOW - _ABOVE) * min(max(share, 0), 1), 2)

    def points(line: NDArray[np.float64] | None) -> Points:
        if line is None:
            return []
        return [
            (x(places.item(at)), y(line.item(at))) for at in _visible_steps(line, int(width) // 2)
        ]

    def outline(reach: ArrayLike | None) -> Points:
        sides = list(map(points, edges(reach)))
        return sides[0] + sides[1][::-1] if sides else []

    labels = [
        *(Label(left - 4, y(at) - 2, text, "end") for at, text in zip(y_ticks, texts, strict=True)),
        *(
            Label(x(tick), _BELOW - 10, drawable(format_count(tick)), "middle")
            for tick in _ticks(0, last, 6)
            if tick <= last
        ),
        Label((left + right) / 2, 2, drawable(x_label), "middle"),
    ]
    return Plot(
        width,
        height,
        left,
        right,
        [y(tick) for tick in y_ticks],
        y(0),
        labels,
        points(result),
        points(centre),
        points(second),
        outline(margin),
        outline(usual),
    )


def running_chart(
    width: float, height: float, values: ArrayLike, format_value: Callable[[int], str], x_label: str
) -> Drawing:
    """A `running_plot` of one line, drawn for a PDF."""
    return plot_drawing(running_plot(width, height, values, format_value, x_label))


def plot_drawing(plot: Plot) -> Drawing:
    drawing = Drawing(plot.width, plot.height)
    for outline, fill in ((plot.band, _BAND), (plot.usual, _USUAL)):
        if outline:
            drawing.add(Polygon(_flat(outline), fillColor=fill, strokeColor=None))
    for level in plot.levels:
        colour = MUTED if level == plot.zero else LINE
        drawing.add(Line(plot.left, level, plot.right, level, strokeColor=colour, strokeWidth=0.3))
    if len(plot.expected) > 1:
        dashed = PolyLine(_flat(plot.expected), strokeColor=BRASS, strokeWidth=0.9)
        dashed.strokeDashArray = [3, 2]
        drawing.add(dashed)
    if len(plot.beside) > 1:
        drawing.add(PolyLine(_flat(plot.beside), strokeColor=_BESIDE, strokeWidth=0.6))
    if len(plot.result) > 1:
        drawing.add(
            PolyLine(_flat(plot.result), strokeColor=FELT, strokeWidth=0.9, strokeLineJoin=1)
        )
    for x, y, text, anchor in plot.labels:
        drawing.add(
            String(
                x,
                y,
                text,
                fontName=REGULAR,
                fontSize=_LABEL_SIZE,
                fillColor=MUTED,
                textAnchor=anchor,
            )
        )
    return drawing


def _from_zero(values: ArrayLike) -> NDArray[np.float64]:
    return np.concatenate(([0.0], np.asarray(values, dtype=np.float64)))


def _ticks(low: float, high: float, about: int) -> list[int]:
    """Round whole numbers, at least two, from `low` or below to `high` or above."""
    rough = max((high - low) / about, 1)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough)
    first = math.floor(low / step)
    return [step * each for each in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _visible_steps(line: NDArray[np.float64], columns: int) -> list[int]:
    """The ends, and the highest and lowest point in each column, so that no peak is lost."""
    size = math.ceil(len(line) / columns)
    steps = {0, len(line) - 1}
    for start in range(0, len(line), size):
        column = line[start : start + size]
        steps |= {start + int(column.argmin()), start + int(column.argmax())}
    return sorted(steps)


def _flat(points: Points) -> list[float]:
    return [coordinate for point in points for coordinate in point]
