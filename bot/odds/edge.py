"""The value of a game to the player. The house edge is its negative."""

from functools import lru_cache

from bot.game.rules import Rules
from bot.odds.limits import check_priceable
from bot.odds.openings import Openings, shown_cards
from bot.odds.rules import odds_rules


def game_ev(rules: Rules) -> float:
    """The expected gain per chip bet on the first round of a fresh shoe, never insuring."""
    return _game_ev(odds_rules(rules))


@lru_cache(maxsize=1024)
def _game_ev(rules: Rules) -> float:
    check_priceable(rules)
    ev = 0.0
    for shown, shown_chance in shown_cards(rules).items():
        openings = Openings(rules, shown)
        for hand, chance, play_chance, gains, _ in openings.of_size(2):
            gain = play_chance * max(gains.values(), default=0)
            if play_chance < 1:
                gain += (1 - play_chance) * openings.solver.dealer.gain_against_natural(hand)
            ev += shown_chance * chance * gain
    return ev
