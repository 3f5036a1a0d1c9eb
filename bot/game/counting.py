"""The Hi-Lo count."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.game.cards import Card, points
from bot.game.rules import Rules
from bot.game.shoe import shoe_size
from bot.game.variants import variant_of
from bot.game.view import RoundView


class Count(NamedTuple):
    """The running count and the decks left, which together give the true count."""

    running: int
    decks_left: float

    @property
    def true(self) -> float:
        return self.running / self.decks_left


def tag(card: Card) -> int:
    """The card's Hi-Lo value: +1 for 2 to 6, 0 for 7 to 9, and -1 for a ten or an ace."""
    value = points(card)
    return -1 if value in (1, 10) else int(value <= 6)


def running_count(cards: Iterable[Card]) -> int:
    return sum(map(tag, cards))


def fresh_count(rules: Rules) -> int:
    """The true count of a new shoe. A deck that lacks tens counts as if they had been dealt."""
    return -running_count(variant_of(rules).deck)


def units_to_bet(true_count: float, rules: Rules) -> int:
    """A counter's bet: 1 unit, and 2, 4 or 8 once the count is 2, 3 or 4 above a new shoe's."""
    rise = math.floor(true_count) - fresh_count(rules)
    return 1 << max(0, min(3, rise - 1))


def count_at(view: RoundView) -> Count:
    """The count of every card shown since the shuffle."""
    held = (card for seat in view.seats for hand in seat.hands for card in hand.cards)
    return count_of(view.rules, [*view.seen, *view.dealer.cards, *held])


def count_of(rules: Rules, shown: Sequence[Card]) -> Count:
    """The count of a shoe from which these cards have been shown."""
    unseen = max(1, shoe_size(rules) - len(shown))
    running = rules.decks * fresh_count(rules) + running_count(shown)
    return Count(running, unseen / len(variant_of(rules).deck))
