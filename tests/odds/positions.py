"""Builds positions for the solver's tests out of the real game core."""

import csv
from collections import Counter
from pathlib import Path

import msgspec

from bot.game.cards import RANKS, rank
from bot.game.hand import Move
from bot.game.play import act, deal
from bot.game.records.record import read_cards
from bot.game.round import Action
from bot.game.rules import Rules
from bot.game.shoe import StackedShoe
from bot.game.variants import VARIANTS, variant_of

BET = 1_000
# Few kinds of card, and mostly high ones, so that brute force can deal whole games. Between them
# they make naturals, soft 17s, totals to double on, unlike tens, suited hands and five-card hands.
TINY_DECKS = [
    bytes(sorted(read_cards(deck.split())))
    for deck in (
        "AS " * 3 + "6S " * 2 + "9H " * 5 + "KS " * 7,
        "4S 5H 5H " + "9S " * 5 + "JH " * 3 + "QS " * 3,
        "2S " * 4 + "8H " * 5 + "KS " * 6,
    )
]
# For a variant's bonuses: each in mixed suits, one suit and spades, and pairs that resplit.
SUITED_DECK = bytes(sorted(read_cards(("6S 6H 7S 7S 7S 7H 8S 8H " + "KS " * 7).split())))


def cards(text):
    return tuple(RANKS.index(name) for name in text.split())


def position(rules, dealt, moves="", *, left=None):
    """One seat after `moves`. With `left`, earlier rounds used all other cards but those."""
    stack = cards(dealt)
    seen = b"" if left is None else all_but(rules, stack + cards(left))
    round = deal(rules, [BET], StackedShoe(bytes(stack), seen))
    for move in moves.split():
        round = act(round, Action(0, Move(move)))
    return round


def all_but(rules, kept):
    shoe = Counter(map(rank, variant_of(rules).deck * rules.decks))
    shoe.subtract(kept)
    assert min(shoe.values()) >= 0
    return bytes(shoe.elements())


def random_rules(rng, **fixed):
    options = {
        "variant": rng.choice(["blackjack", *VARIANTS]),
        "decks": rng.randint(1, 8),
        "blackjack_pays": rng.choice(["3:2", "7:5", "6:5", "1:1", "2:1"]),
        "double_on": rng.choice(["any", "9-11", "10-11"]),
        "split_on": rng.choice(["value", "rank"]),
        "charlie": rng.choice([0, 0, 5, 6, 7]),
        "max_hands": rng.randint(1, 4),
        "turns": rng.choice(["in-order", "together"]),
    }
    for field in msgspec.structs.fields(Rules):
        if field.type is bool:
            options[field.name] = rng.random() < 0.5
    return Rules(**options | fixed)


def reference(name):
    with (Path(__file__).parent / "reference" / f"{name}.csv").open() as file:
        return list(csv.DictReader(file))


def reference_games(name="games"):
    for row in reference(name):
        ev = float(row.pop("ev"))
        yield (
            msgspec.convert({key: cell for key, cell in row.items() if cell}, Rules, strict=False),
            ev,
        )
