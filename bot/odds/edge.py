"""The value of a game to the player. The house edge is its negative."""

from functools import lru_cache

from bot.game.rules import Rules
from bot.odds.chart import solved_columns
from bot.odds.rules import odds_rules


def game_ev(rules: Rules) -> float:
    """The expected gain per chip bet on the first round of a fresh shoe, never insuring."""
    return _game_ev(odds_rules(rules))


@lru_cache(maxsize=1024)
def _game_ev(rules: Rules) -> float:
    # The chart prices the same hands, and grading a round needs both, so one solve serves them.
    return solved_columns(rules)[-1].ev_so_far
