"""The value of a game to the player. The house edge is its negative."""

from collections.abc import Iterator
from functools import lru_cache

from bot.game.rules import Rules
from bot.odds.openings import Openings, showings
from bot.odds.rules import odds_rules
from bot.odds.steps import in_steps


def game_ev(rules: Rules) -> float:
    """The expected gain per chip bet on the first round of a fresh shoe, never insuring."""
    return _game_ev(odds_rules(rules))


@lru_cache(maxsize=1024)
def _game_ev(rules: Rules) -> float:
    return in_steps(_running_totals, rules)[-1]


def _running_totals(rules: Rules) -> Iterator[float]:
    """The game's value so far, after each choice of the dealer's face-up cards."""
    ev = 0.0
    for showing in showings(rules):
        for share in _shares(Openings(rules, showing)):
            ev += share
        yield ev


def _shares(openings: Openings) -> Iterator[float]:
    """What each hand of two cards adds to the game's value."""
    for hand, _, chance, play_chance, gains, _ in openings.dealt():
        gain = play_chance * max(gains.values(), default=0)
        if play_chance < 1:
            gain += (1 - play_chance) * openings.solver.dealer.gain_against_natural(hand)
        yield chance * gain
