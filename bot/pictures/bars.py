"""Bar charts, one above another, that have a bar for each of the same days."""

from bot.pictures.canvas import FAINT, INK, MARGIN, WIDTH, Canvas
from bot.pictures.labels import Bars, DailyBars
from bot.pictures.plot import LEFT, short_label, ticks

BLUE = "#0b5fa5"
RIGHT = WIDTH - 60  # This leaves room for the last date, which is centred under its bar.
TITLE_HEIGHT, PLOT_HEIGHT, DATES_HEIGHT = 84, 190, 56
CHART_HEIGHT = TITLE_HEIGHT + PLOT_HEIGHT + DATES_HEIGHT
DAYS_BETWEEN_DATES = 7
_MOST_TICKS = 4
_BAR_SHARE = 0.76  # Of the width that each day has.


def draw(daily: DailyBars) -> bytes:
    """Draw the charts as one PNG."""
    canvas = Canvas(CHART_HEIGHT * len(daily.charts) + MARGIN)
    for number, bars in enumerate(daily.charts):
        _draw_chart(canvas, number * CHART_HEIGHT, bars, daily.dates)
    return canvas.as_png()


def _draw_chart(canvas: Canvas, top: int, bars: Bars, dates: tuple[str, ...]) -> None:
    bottom, day_width = top + TITLE_HEIGHT + PLOT_HEIGHT, (RIGHT - LEFT) / len(dates)
    scale = ticks([0, *bars.values], _MOST_TICKS)

    def height_of(value: int) -> float:
        return PLOT_HEIGHT * value / scale[-1]

    canvas.write((MARGIN, top + 40), bars.title, 34, bold=True)
    for tick in scale:
        y = bottom - height_of(tick)
        canvas.pen.line((LEFT, y, RIGHT, y), "#e4e5e3" if tick else "#a9aeb6", 2)
        canvas.write((LEFT - 14, y), short_label(tick, scale.step), 27, anchor="rm", room=LEFT - 24)
    for index, (value, date) in enumerate(zip(bars.values, dates, strict=True)):
        x, half = LEFT + (index + 0.5) * day_width, day_width * _BAR_SHARE / 2
        if value:  # A quiet day beside a busy one still gets a bar that can be seen.
            canvas.pen.rectangle(
                (x - half, bottom - max(height_of(value), 4), x + half, bottom), BLUE
            )
        if (len(dates) - 1 - index) % DAYS_BETWEEN_DATES == 0:
            canvas.pen.line((x, bottom, x, bottom + 8), INK, 2)
            canvas.write((x, bottom + 30), date, 27, FAINT, anchor="mm", room=130)
