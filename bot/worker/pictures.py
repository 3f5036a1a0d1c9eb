"""The pictures that the worker can draw. Each job imports its drawing code only when it runs."""

from functools import lru_cache

from bot.game.rules import Rules
from bot.game.stats import Stats
from bot.pictures.labels import DailyBars, Highlights, LuckLabels, StackLabels, StrategyLabels


def chart_pictures(
    rules: Rules, labels: StrategyLabels, highlights: Highlights | None = None
) -> list[bytes]:
    """Draw basic strategy for these rules, with one picture for each grid."""
    from bot.odds.chart import strategy_chart
    from bot.pictures.strategy import draw

    return [draw(grid, labels, highlights) for grid in strategy_chart(rules).grids]


@lru_cache(maxsize=8)
def strategy_pictures(rules: Rules, labels: StrategyLabels) -> list[bytes]:
    """Draw basic strategy with no highlights. The latest pictures are cached."""
    return chart_pictures(rules, labels)


def luck_picture(stats: Stats, labels: LuckLabels) -> bytes:
    """Draw the chart of a player's luck."""
    from bot.pictures.luck import draw

    return draw(stats, labels)


def stack_picture(labels: StackLabels) -> bytes:
    """Draw the chart of the stacks through a final."""
    from bot.pictures.stacks import draw

    return draw(labels)


def daily_picture(daily: DailyBars) -> bytes:
    """Draw bar charts that have a bar for each day."""
    from bot.pictures.bars import draw

    return draw(daily)
