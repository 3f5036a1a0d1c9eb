"""Where a round's cards come from: a checkable shoe at a table, or a given list in a replay."""

from msgspec import Struct
from msgspec.structs import replace

from bot.game import fairness
from bot.game.cards import DECK, Card
from bot.game.rules import Rules

_EACH_CARD = [bytes([card]) for card in DECK]


class OutOfCards(Exception):
    """A stacked shoe was asked for more cards than it was given."""


class Shoe(Struct, frozen=True, tag="shoe"):
    """The shoe during one round. It has no order: each card is picked from those left."""

    secret: bytes
    seeds: tuple[str, ...]
    seen: bytes  # The cards of this shoe's earlier rounds, in the order drawn.
    left: bytes  # Ascending.
    drawn: bytes = b""
    refills: int = 0

    @classmethod
    def resume(cls, decks: int, secret: bytes, seeds: tuple[str, ...], seen: bytes = b"") -> "Shoe":
        """A shoe of `decks` decks without the cards in `seen`."""
        left = b"".join([card * (decks - seen.count(card)) for card in _EACH_CARD])
        return cls(secret, seeds, seen, left)

    def draw(self) -> tuple[Card, "Shoe"]:
        left, refills = self.left, self.refills
        if not left:
            left = bytes(sorted(self.seen) if self.seen and not refills else DECK)
            refills += 1
        index = fairness.draw_index(self.secret, self.seeds, len(self.drawn), len(left))
        card = left[index]
        rest = left[:index] + left[index + 1 :]
        return card, replace(self, left=rest, drawn=self.drawn + bytes([card]), refills=refills)


class StackedShoe(Struct, frozen=True, tag="stacked"):
    cards: bytes
    seen: bytes = b""
    drawn: bytes = b""
    seeds: tuple[str, ...] = ()

    def draw(self) -> tuple[Card, "StackedShoe"]:
        position = len(self.drawn)
        if position == len(self.cards):
            raise OutOfCards
        return self.cards[position], replace(self, drawn=self.cards[: position + 1])


def carried_over(dealt: bytes, decks: int, rules: Rules) -> bytes:
    """The cards that stay out of the next round under `rules`; none means a shuffle.

    `dealt` is every card drawn from a shoe of `decks` decks. A shoe that ran dry has dealt more
    than it held, so it is past any penetration.
    """
    shuffle = decks != rules.decks or len(dealt) * 100 >= rules.penetration * decks * len(DECK)
    return b"" if shuffle else dealt
