"""Bar charts, one above another, that have a bar for each of the same days."""

from bot.pictures.canvas import INK, MARGIN, WIDTH, Canvas
from bot.pictures.labels import Bars, DailyBars
from bot.pictures.plot import short_label, ticks

BLUE = "#0b5fa5"
LEFT, RIGHT = 130, WIDTH - 70  # The last date is centred under its bar, so it needs room.
TITLE_HEIGHT, PLOT_HEIGHT, DATES_HEIGHT = 110, 220, 70
TITLE_SIZE, LABEL_SIZE = 46, 38  # A phone shows the picture at about a quarter of its size.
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

    canvas.write((MARGIN, top + 48), bars.title, TITLE_SIZE, bold=True)
    for tick in scale:
        y = bottom - height_of(tick)
        canvas.pen.line((LEFT, y, RIGHT, y), "#e4e5e3" if tick else "#a9aeb6", 2)
        label = short_label(tick, scale.step)
        canvas.write((LEFT - 14, y), label, LABEL_SIZE, anchor="rm", room=LEFT - 24)
    for index, (value, date) in enumerate(zip(bars.values, dates, strict=True)):
        x, half = LEFT + (index + 0.5) * day_width, day_width * _BAR_SHARE / 2
        if value:  # A quiet day beside a busy one still gets a bar that can be seen.
            canvas.pen.rectangle(
                (x - half, bottom - max(height_of(value), 4), x + half, bottom), BLUE
            )
        if (len(dates) - 1 - index) % DAYS_BETWEEN_DATES == 0:
            canvas.pen.line((x, bottom, x, bottom + 8), INK, 2)
            canvas.write((x, bottom + 38), date, LABEL_SIZE, anchor="mm", room=140)
