"""The pictures that the worker can be asked for. Like its other jobs, each imports as it runs."""

from functools import lru_cache

from bot.game.rules import Rules
from bot.game.stats import Stats


@lru_cache(maxsize=16)
def strategy_picture(rules: Rules) -> bytes:
    from bot.odds.chart import strategy_chart
    from bot.pictures.strategy import draw

    return draw(strategy_chart(rules), rules)


def luck_picture(stats: Stats) -> bytes:
    from bot.pictures.luck import draw

    return draw(stats)
