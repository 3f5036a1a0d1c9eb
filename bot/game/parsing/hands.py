"""Cards as typed, such as `8,8` or `AS 10H`."""

import re

from bot.game.cards import CARDS_BY_CODE, RANKS, Card

# A rank alone stands for its first card.
_NAMES = {name: card for card, name in enumerate(RANKS)} | CARDS_BY_CODE
_NAMES |= {"T": _NAMES["10"], "1": _NAMES["A"], "11": _NAMES["A"]}


class UnknownCard(ValueError):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(map(_parse_card, re.split(r"[\s,;+]+", text.strip().strip(" ,;"))))


def _parse_card(name: str) -> Card:
    if name.upper() not in _NAMES:
        raise UnknownCard(name)
    return _NAMES[name.upper()]
