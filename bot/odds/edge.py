"""The value of a game to the player. The house edge is its negative."""

from functools import lru_cache

from bot.game.rules import Rules
from bot.odds.openings import showings
from bot.odds.rules import odds_rules


def game_ev(rules: Rules) -> float:
    """The expected gain per chip bet on the first round of a fresh shoe, never insuring."""
    return _game_ev(odds_rules(rules))


@lru_cache(maxsize=1024)
def _game_ev(rules: Rules) -> float:
    ev = 0.0
    for openings in showings(rules):
        for hand, _, chance, play_chance, gains, _ in openings.dealt():
            gain = play_chance * max(gains.values(), default=0)
            if play_chance < 1:
                gain += (1 - play_chance) * openings.solver.dealer.gain_against_natural(hand)
            ev += chance * gain
    return ev
