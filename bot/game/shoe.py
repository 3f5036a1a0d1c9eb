"""Where a round's cards come from: a checkable shoe at a table, or a given list in a replay."""

from msgspec import Struct
from msgspec.structs import replace

from bot.game import fairness
from bot.game.cards import ALL_CARDS, Card
from bot.game.rules import Rules
from bot.game.variants import variant_of

_EACH_CARD = [bytes([card]) for card in ALL_CARDS]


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
    def resume(
        cls, rules: Rules, secret: bytes, seeds: tuple[str, ...], seen: bytes = b""
    ) -> "Shoe":
        """The shoe of these rules, without the cards in `seen`."""
        decks, deck = rules.decks, variant_of(rules).deck
        left = b"".join([_EACH_CARD[card] * (decks - seen.count(card)) for card in deck])
        return cls(secret, seeds, seen, left)

    def draw(self, deck: bytes) -> tuple[Card, "Shoe"]:
        """Draw a card, and return it with the shoe that is left.

        A shoe that runs out takes back the earlier rounds' cards, and after those a new `deck`.
        """
        left, refills = self.left, self.refills
        if not left:
            left = bytes(sorted(self.seen)) if self.seen and not refills else deck
            refills += 1
        index = fairness.draw_index(self.secret, self.seeds, len(self.drawn), len(left))
        card = left[index]
        rest = left[:index] + left[index + 1 :]
        return card, replace(self, left=rest, drawn=self.drawn + _EACH_CARD[card], refills=refills)


class StackedShoe(Struct, frozen=True, tag="stacked"):
    """A shoe that deals the given cards in order, as in a replay."""

    cards: bytes
    seen: bytes = b""
    drawn: bytes = b""
    seeds: tuple[str, ...] = ()

    def draw(self, deck: bytes) -> tuple[Card, "StackedShoe"]:
        """Draw the next card, and return it with the shoe that is left. `deck` is not used."""
        position = len(self.drawn)
        if position == len(self.cards):
            raise OutOfCards
        return self.cards[position], replace(self, drawn=self.cards[: position + 1])


def shoe_size(rules: Rules) -> int:
    return rules.decks * len(variant_of(rules).deck)


def carried_over(dealt: bytes, dealt_under: Rules, rules: Rules) -> bytes:
    """The cards that stay out of the next round under `rules`; none means a shuffle.

    `dealt` is every card drawn from the shoe so far. A shoe that ran dry has dealt more than it
    held, so it is past any penetration.
    """
    same_deck = variant_of(dealt_under).deck == variant_of(rules).deck
    same_shoe = same_deck and dealt_under.decks == rules.decks
    return dealt if same_shoe and len(dealt) * 100 < rules.penetration * shoe_size(rules) else b""
