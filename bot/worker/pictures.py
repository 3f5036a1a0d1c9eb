"""The pictures that the worker can be asked for. Like its other jobs, each imports as it runs."""

from functools import lru_cache

from bot.game.rules import Rules
from bot.game.stats import Stats
from bot.pictures.labels import Highlights, LuckLabels, StackLabels, StrategyLabels


def chart_pictures(
    rules: Rules, labels: StrategyLabels, highlights: Highlights | None = None
) -> list[bytes]:
    from bot.odds.chart import strategy_chart
    from bot.pictures.strategy import draw

    return [draw(grid, labels, highlights) for grid in strategy_chart(rules).grids]


@lru_cache(maxsize=8)
def strategy_pictures(rules: Rules, labels: StrategyLabels) -> list[bytes]:
    return chart_pictures(rules, labels)


def luck_picture(stats: Stats, labels: LuckLabels) -> bytes:
    from bot.pictures.luck import draw

    return draw(stats, labels)


def stack_picture(labels: StackLabels) -> bytes:
    from bot.pictures.stacks import draw

    return draw(labels)
