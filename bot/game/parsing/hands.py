"""Hands as typed: cards, such as `8,8`, `A7` or `K♠ 6♦`, or a total, such as `soft 18`."""

import re

from bot.game.cards import ALL_CARDS, RANKS, Card, Total, suit

_ALIASES = {"T": "10", "TEN": "10", "1": "A", "11": "A", "ACE": "A"}
_ALIASES |= {"JACK": "J", "QUEEN": "Q", "KING": "K"}
_SUITS = {sign: at for at, signs in enumerate(("S♠♤", "H♥♡", "D♦♢", "C♣♧")) for sign in signs}
_SEPARATORS = re.compile(r"[\s,;+/&\-–\ufe0e\ufe0f]+")
# A number stands for an ace only by itself, or `12` would be an ace and a two.
_CARD = re.compile(rf"(ACE|JACK|QUEEN|KING|TEN|10|[2-9ATJQK]|^11?$)([{''.join(_SUITS)}]?)")
_TOTAL = re.compile(r"\s*(HARD|SOFT|H|S)?[\s-]*([4-9]|1\d|2[01])\s*")


class UnknownCard(ValueError):
    """A typed word is not a card."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


def parse_total(text: str) -> Total | None:
    """Read a total such as `16` or `soft 18`. Returns None if the text is not a total."""
    match = _TOTAL.fullmatch(text.upper())
    return Total(int(match[2]), match[1] in ("SOFT", "S")) if match else None


def parse_cards(text: str, beside: tuple[Card, ...] = ()) -> tuple[Card, ...]:
    """Read a list of cards, or raise `UnknownCard`.

    A rank typed without a suit gets one that makes no bonus with the cards before it, or with those
    in `beside`.
    """
    cards: list[Card] = []
    for word in filter(None, _SEPARATORS.split(text)):
        if _CARD.sub("", word.upper()):
            raise UnknownCard(word)
        for name, sign in _CARD.findall(word.upper()):
            suits = ALL_CARDS[RANKS.index(_ALIASES.get(name, name)) :: len(RANKS)]
            cards.append(suits[_SUITS[sign]] if sign else _least_alike(suits, [*beside, *cards]))
    return tuple(cards)


def _least_alike(choices: bytes, others: list[Card]) -> Card:
    suits = list(map(suit, others))
    return min(choices, key=lambda card: (others.count(card), suits.count(suit(card))))
