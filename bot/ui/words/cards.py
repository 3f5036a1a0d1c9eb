"""Cards by name, for a screen reader."""

from bot.game.cards import RANKS, Card, rank, suit
from bot.ui.words.language import Phrase, _

_RANKS = {
    "A": Phrase("ace", "rank"),
    "J": Phrase("jack", "rank"),
    "Q": Phrase("queen", "rank"),
    "K": Phrase("king", "rank"),
}
_SUITS = (
    Phrase("spades", "suit"),
    Phrase("hearts", "suit"),
    Phrase("diamonds", "suit"),
    Phrase("clubs", "suit"),
)


def card_name(card: Card) -> str:
    sign = RANKS[rank(card)]
    return _("{rank} of {suit}").format(rank=_RANKS.get(sign, sign), suit=_SUITS[suit(card)])


def face_down_name() -> str:
    return _("face-down card")
