"""Stand-ins for hands and rules that know only what the solver knows, and refuse to say more.

A hook that answers for an outline has not looked at the rest, so it gives the same answer for
every real hand with that outline.
"""

from collections.abc import Collection, Iterable
from copy import copy
from enum import Enum, auto
from itertools import product
from typing import Any, NoReturn, cast

from msgspec.structs import force_setattr

from bot.game.cards import RANKS, Card, Total, is_ace, total
from bot.game.hand import Hand
from bot.game.rules import Rules
from bot.odds.counts import VALUES, hard_total


class Limit(Enum):
    """What a variant does that the solver cannot follow. docs/odds.md describes each."""

    SUITS = auto()
    COMPOSITION = auto()
    TABLE = auto()
    BUST = auto()
    MOVES = auto()
    SPLITS = auto()
    DEALER = auto()
    UNDRAWN_DEALER = auto()
    SHOE_SIZE = auto()


class BeyondTheSolver(Exception):
    """The solver would get this game wrong."""

    def __init__(self, limit: Limit) -> None:
        super().__init__(f"see {limit.name} in docs/odds.md")
        self.limit = limit


class _Unknown:
    """A value that cannot be used without failing the check."""

    def __init__(self, limit: Limit) -> None:
        self._limit = limit

    def _refuse(self, *_: object) -> NoReturn:
        raise BeyondTheSolver(self._limit)

    __bool__ = __hash__ = __index__ = __str__ = __eq__ = __ne__ = _refuse
    __lt__ = __le__ = __gt__ = __ge__ = __add__ = __radd__ = __sub__ = __rsub__ = _refuse
    __mul__ = __rmul__ = __truediv__ = __floordiv__ = __divmod__ = _refuse

    def __mod__(self, divisor: int) -> int:
        self._refuse()


class _Suitless(_Unknown):
    """A card of which only the rank can be taken."""

    def __init__(self, rank: int) -> None:
        super().__init__(Limit.SUITS)
        self._rank = rank

    def __mod__(self, divisor: int) -> int:
        return self._rank if divisor == len(RANKS) else self._refuse()


class _Outline(Hand, frozen=True, kw_only=True):
    known_total: Total
    total_of: tuple[Card, ...]

    @property
    def total(self) -> Total:
        # A hook may have made a copy with other cards, such as the first two alone.
        return self.known_total if self.cards is self.total_of else total(self.cards)


_OF_THE_TABLE: Any = _Unknown(Limit.TABLE)
HIDDEN_CARD = cast(Card, _Unknown(Limit.COMPOSITION))
SUITLESS = tuple(cast(Card, _Suitless(rank)) for rank in range(len(RANKS)))


def outline(
    ranks: tuple[Card, ...],
    known: int,
    *,
    split: bool = False,
    doubled: bool = False,
    surrendered: bool = False,
) -> Hand:
    """The hand's total, size and flags, and the ranks of its first `known` cards."""
    cards = (*map(SUITLESS.__getitem__, ranks[:known]), *[HIDDEN_CARD] * (len(ranks) - known))
    stake = closed = free = _OF_THE_TABLE
    flags = split, doubled, surrendered, closed, free
    return _Outline(cards, stake, *flags, known_total=total(ranks), total_of=cards)


def without_options(rules: Rules, keys: Iterable[str]) -> Rules:
    masked = copy(rules)
    for key in keys:
        force_setattr(masked, key, _OF_THE_TABLE)
    return masked


def longer(hands: Collection[tuple[Card, ...]]) -> list[tuple[Card, ...]]:
    """A hand for each total that one more card can make."""
    starts = [(hand, hard_total(hand), any(map(is_ace, hand))) for hand in hands]
    grown = {}
    for value, (hand, hard, has_ace) in product(VALUES, starts):
        may_be_soft = (has_ace or not value) and hard + value < 11
        grown[hard + value, may_be_soft] = (*hand, value)
    return list(grown.values())
