"""The Hi-Lo count."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.game.cards import Card, points
from bot.game.shoe import shoe_size
from bot.game.variants import variant_of
from bot.game.view import RoundView


class Count(NamedTuple):
    running: int
    decks_left: float

    @property
    def true(self) -> float:
        return self.running / self.decks_left


def tag(card: Card) -> int:
    value = points(card)
    return -1 if value in (1, 10) else int(value <= 6)


def running_count(cards: Iterable[Card]) -> int:
    return sum(map(tag, cards))


def count_at(view: RoundView) -> Count:
    """Of every card shown since the shuffle."""
    held = (card for seat in view.seats for hand in seat.hands for card in hand.cards)
    shown = [*view.seen, *view.dealer.cards, *held]
    unseen = max(1, shoe_size(view.rules) - len(shown))
    return Count(running_count(shown), unseen / len(variant_of(view.rules).deck))
