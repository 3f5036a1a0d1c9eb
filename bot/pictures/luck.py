"""A player's winnings beside what their play was worth on average."""

from bot.game.chips import CHIP
from bot.game.stats import Stats
from bot.pictures import plot
from bot.pictures.canvas import INK
from bot.pictures.labels import LuckLabels
from bot.pictures.plot import Series

BLUE = "#0b5fa5"


def draw(stats: Stats, labels: LuckLabels) -> bytes:
    """Draw the luck chart as a PNG."""
    actual = [(point.rounds, point.net / CHIP) for point in stats.points()]
    expected = [(point.rounds, point.expected / CHIP) for point in stats.points()]
    series = (
        Series(labels.actual, actual, BLUE, width=6),
        Series(labels.expected, expected, INK, width=2),
        Series(labels.luck, [*actual, *reversed(expected)], BLUE),
    )
    return plot.draw(labels.title, labels.rounds, series, legend_columns=3)
