"""The value of each side bet, by counting every deal of a full shoe. No NumPy, as in `results`."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, permutations, product
from math import perm, prod

from bot.game.cards import ALL_CARDS, RANKS, SUITS
from bot.game.side_bets import Line, Side, SideWager, line_of

_CARDS_SEEN = {Side.PAIRS: 2, Side.THREE_CARD: 3}


@cache
def side_bet_ev(side: Side, decks: int) -> float:
    """The expected gain per chip. The house edge is its negative."""
    gain = sum(
        deals * prod(perm(decks, each) for each in copies) * SideWager(side, 1, line).net
        for (line, copies), deals in _deals(side).items()
    )
    return gain / perm(decks * len(ALL_CARDS), _CARDS_SEEN[side])


@cache
def _deals(side: Side) -> Counter[tuple[Line | None, tuple[int, ...]]]:
    """How many sequences of cards make each line, by how many copies of each card they take."""
    deals: Counter[tuple[Line | None, tuple[int, ...]]] = Counter()
    size = _CARDS_SEEN[side]
    for ranks in combinations_with_replacement(range(len(RANKS)), size):
        # Neither the cards' order nor the first one's suit changes the count.
        alike = len(set(permutations(ranks))) * len(SUITS)
        for suits in product(range(len(SUITS)), repeat=size - 1):
            cards = [r + len(RANKS) * suit for r, suit in zip(ranks, (0, *suits), strict=True)]
            deals[line_of(side, cards), tuple(map(cards.count, set(cards)))] += alike
    return deals
