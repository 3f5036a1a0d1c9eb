"""Chooses the cards that a table deals, leaving everything else real."""

from msgspec.structs import replace

from bot.game.records.record import read_cards
from bot.game.shoe import Shoe


def cards(text):
    return read_cards(text.split())


class Stacker:
    """Each `stack` is the start of one coming round, in the order drawn."""

    def __init__(self, monkeypatch):
        self.waiting, by_secret, fair_draw = [], {}, Shoe.draw

        def draw(shoe, deck):
            if shoe.secret not in by_secret:
                by_secret[shoe.secret] = self.waiting.pop(0) if self.waiting else b""
            card = by_secret[shoe.secret][len(shoe.drawn) : len(shoe.drawn) + 1]
            if not card:
                return fair_draw(shoe, deck)
            return card[0], replace(
                shoe, left=shoe.left.replace(card, b"", 1), drawn=shoe.drawn + card
            )

        monkeypatch.setattr(Shoe, "draw", draw)

    def __call__(self, *rounds):
        self.waiting += map(cards, rounds)
