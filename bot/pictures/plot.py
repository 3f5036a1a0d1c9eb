"""A line chart of whole numbers, with its legend below."""

from collections.abc import Sequence
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures.canvas import FAINT, INK, MARGIN, ROOM, WIDTH, Canvas

Point = tuple[float, float]

LEFT, TOP, RIGHT, BOTTOM = 120, 84, WIDTH - 50, 470  # Of the plotted area.
LEGEND_TOP, LEGEND_ROW = BOTTOM + 120, 44
MOST_TICKS = 6
_SMOOTHING = 2  # Lines are drawn this much larger, and then shrunk.
_SUFFIXES = {10**12: "T", 10**9: "B", 10**6: "M", 10**3: "k"}


class Series(NamedTuple):
    """One line or shaded area of a chart."""

    label: str
    points: Sequence[Point]
    colour: str
    width: int = 0  # The line's width. With 0, the points are the outline of a shaded area.
    marker: str = ""  # A sign for each point, so that colour is not all that tells lines apart.


def draw(title: str, across: str, series: Sequence[Series], legend_columns: int) -> bytes:
    """Draw the chart as a PNG, with the first series on top. `across` labels the x axis."""
    xs = ticks([x for each in series for x, _ in each.points])
    ys = ticks([y for each in series for _, y in each.points])
    last_x = max(1, *(x for each in series for x, _ in each.points))

    def place(point: Point) -> Point:
        up = (point[1] - ys[0]) / (ys[-1] - ys[0])
        return LEFT + (RIGHT - LEFT) * point[0] / last_x, BOTTOM - (BOTTOM - TOP) * up

    canvas = Canvas(LEGEND_TOP + ceil(len(series) / legend_columns) * LEGEND_ROW)
    canvas.write((MARGIN, 40), title, 34, bold=True)
    for tick in ys:
        _, y = place((0, tick))
        canvas.pen.line((LEFT, y, RIGHT, y), "#e4e5e3" if tick else "#a9aeb6", 2)
        canvas.write((LEFT - 14, y), short_label(tick, ys.step), 27, anchor="rm", room=LEFT - 24)
    for tick in (each for each in xs if each <= last_x):
        x, _ = place((tick, 0))
        canvas.pen.line((x, BOTTOM, x, BOTTOM + 8), INK, 2)
        canvas.write((x, BOTTOM + 30), short_label(tick, xs.step), 27, anchor="mm")
    canvas.write(((LEFT + RIGHT) / 2, BOTTOM + 70), across, 27, FAINT, anchor="mm")
    for each in reversed(series):
        _draw_series(canvas, each, list(map(place, each.points)))
    _draw_legend(canvas, series, legend_columns)
    return canvas.as_png()


def _draw_series(canvas: Canvas, series: Series, points: Sequence[Point]) -> None:
    mask = Image.new("L", (canvas.image.width * _SMOOTHING, canvas.image.height * _SMOOTHING))
    pen, large = ImageDraw.Draw(mask), [(x * _SMOOTHING, y * _SMOOTHING) for x, y in points]
    if series.width:
        pen.line(large, 255, series.width * _SMOOTHING, joint="curve")
    else:
        pen.polygon(large, 36)
    canvas.image.paste(series.colour, mask=mask.reduce(_SMOOTHING))
    for point in points if series.marker else ():
        canvas.write(point, series.marker, 20, series.colour, anchor="mm")


def _draw_legend(canvas: Canvas, series: Sequence[Series], columns: int) -> None:
    width = ROOM / columns
    for number, each in enumerate(series):
        x, y = MARGIN + number % columns * width, LEGEND_TOP + number // columns * LEGEND_ROW + 10
        line = [(x, y), (x + 50, y)]
        area = [(x, y - 12), (x + 50, y - 12), (x + 50, y + 12), (x, y + 12)]
        _draw_series(canvas, each, line if each.width else area)
        canvas.write((x + 68, y), each.label, 27, room=width - 78)


def ticks(values: Sequence[float], most: int = MOST_TICKS) -> range:
    """Round numbers, from the lowest value or below to the highest or above."""
    low, high = min(values), max(values)
    for step in (digit * 10**power for power in count() for digit in (1, 2, 5)):
        first, last = floor(low / step), max(ceil(high / step), floor(low / step) + 1)
        if last - first <= most:
            break
    return range(first * step, last * step + 1, step)


def short_label(tick: int, step: int) -> str:
    """A tick's label, such as `20k`. It avoids number separators, which differ by language."""
    unit = next((unit for unit in _SUFFIXES if tick and step >= unit), 1)
    return f"{tick // unit}{_SUFFIXES.get(unit, '')}".replace("-", "−")
