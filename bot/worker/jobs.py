"""What the worker can be asked for.

Each job imports its solver when it runs, so that naming a job does not bring NumPy or matplotlib
into the main process.
"""

import logging
from collections.abc import Sequence
from functools import lru_cache

from bot.game.archive import Archive
from bot.game.chips import Chips
from bot.game.rules import Rules
from bot.game.stats import Stats
from bot.game.view import RoundView
from bot.odds.results import Advice, SeatGrade


def house_edge(rules: Rules) -> float:
    from bot.odds.edge import game_ev

    return -game_ev(rules)


def hint(view: RoundView, seat: int, balance: Chips) -> Advice:
    from bot.odds.advice import advise

    return advise(view, seat, counting=view.rules.hints == "counting", balance=balance)


def review(archive: Archive) -> tuple[SeatGrade, ...]:
    from bot.odds.review import grade

    balances = [action.balance for action in archive.actions]
    counting = archive.rules.hints == "counting"
    return grade(archive.script, archive.seen, counting=counting, balances=balances)


def review_each(archives: Sequence[Archive]) -> list[tuple[SeatGrade, ...] | None]:
    """None for a round that cannot be graded, so that it does not hold up those after it."""
    grades: list[tuple[SeatGrade, ...] | None] = []
    for archive in archives:
        try:
            grades.append(review(archive))
        except Exception:
            logging.getLogger(__name__).exception("Could not grade a round")
            grades.append(None)
    return grades


@lru_cache(maxsize=16)
def strategy_picture(rules: Rules) -> bytes:
    from bot.odds.chart import strategy_chart
    from bot.ui.pictures.strategy import draw

    return draw(strategy_chart(rules), rules)


def luck_picture(stats: Stats) -> bytes:
    from bot.ui.pictures.luck import draw

    return draw(stats)
