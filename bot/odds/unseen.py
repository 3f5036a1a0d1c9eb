"""Which cards a hint assumes may still come."""

from collections.abc import Iterator
from itertools import count

from bot.game.cards import DECK, Card
from bot.game.view import RoundView
from bot.odds.counts import RankCounts, full_shoe, without


def candidate_shoes(
    view: RoundView, hand: tuple[Card, ...], *, counting: bool
) -> Iterator[RankCounts]:
    """The unseen cards, the dealer's included; then the same after each refill, without end."""
    decks = view.rules.decks
    known = [*hand, *view.dealer.cards]
    if counting:
        known = [card for seat in view.seats for held in seat.hands for card in held.cards]
        known += view.dealer.cards
        dealt = len(known) + view.face_down
        if len(view.seen) + dealt <= decks * len(DECK):
            shoe = without(full_shoe(decks), [*view.seen, *known])
            if min(shoe) >= 0:
                yield shoe
        # A dry shoe takes back the earlier rounds' cards, and after those one new deck at a time.
        decks = max(decks, -(-dealt // len(DECK)))
    for refilled in count(decks):
        shoe = without(full_shoe(refilled), known)
        if min(shoe) >= 0:
            yield shoe
