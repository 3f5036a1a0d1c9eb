"""Which cards a hint assumes may still come."""

from collections.abc import Iterator
from itertools import count
from math import ceil

from bot.game.cards import Card
from bot.game.shoe import shoe_size
from bot.game.variants import variant_of
from bot.game.view import RoundView
from bot.odds.counts import Counts, full_shoe, stand_ins, without


def candidate_shoes(view: RoundView, hand: tuple[Card, ...], *, counting: bool) -> Iterator[Counts]:
    """Yield the unseen cards, hole cards included, then the same after each refill, for ever."""
    rules, decks = view.rules, view.rules.decks
    known = [*hand, *view.dealer.cards]
    if counting:
        known = [card for seat in view.seats for held in seat.hands for card in held.cards]
        known += view.dealer.cards
        dealt = len(known) + view.face_down
        if len(view.seen) + dealt <= shoe_size(rules):
            shoe = without(full_shoe(rules), stand_ins(rules, [*view.seen, *known]))
            if min(shoe) >= 0:
                yield shoe
        # A dry shoe takes back the earlier rounds' cards, and after those one new deck at a time.
        decks = max(decks, ceil(dealt / len(variant_of(rules).deck)))
    for refilled in count(decks):
        shoe = without(full_shoe(rules, refilled), stand_ins(rules, known))
        if min(shoe) >= 0:
            yield shoe
