"""Cards, numbered 0 to 51, and what they add up to."""

from functools import lru_cache
from typing import NamedTuple

Card = int

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
CODES = tuple(rank + suit for suit in SUITS for rank in RANKS)
ALL_CARDS = bytes(range(len(CODES)))
CARDS_BY_CODE = {code: card for card, code in enumerate(CODES)}


class Total(NamedTuple):
    """A hand's total. It is soft if an ace counts as 11."""

    value: int
    soft: bool


def rank(card: Card) -> int:
    """The card's index in `RANKS`."""
    return card % 13


def suit(card: Card) -> int:
    """The card's index in `SUITS`."""
    return card // 13


def points(card: Card) -> int:
    """The card's value, with an ace as 1."""
    return min(card % 13 + 1, 10)


def is_ace(card: Card) -> bool:
    return card % 13 == 0


@lru_cache(maxsize=4096)
def total(cards: tuple[Card, ...]) -> Total:
    """The best total of the cards: one ace counts as 11 unless that would bust."""
    values = [points(card) for card in cards]
    hard = sum(values)
    soft = hard <= 11 and 1 in values
    return Total(hard + 10 if soft else hard, soft)
