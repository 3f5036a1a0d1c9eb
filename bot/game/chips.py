"""Chips, counted in whole hundredths, and the transfers that move them."""

from decimal import Decimal
from enum import StrEnum, auto
from fractions import Fraction
from typing import NamedTuple

Chips = int
PlayerId = int
TableId = int
PoolId = int  # A pool is a separate supply of chips. Pools are numbered within a server.

CHIP: Chips = 100
SERVER_POOL: PoolId = 0
PRACTICE_POOL: PoolId = -1  # It has no ledger, because each practice table keeps its own chips.


def times(amount: Chips, ratio: Fraction) -> Chips:
    """Multiply an amount by a ratio. Raises `ArithmeticError` rather than round."""
    product, remainder = divmod(amount * ratio.numerator, ratio.denominator)
    if remainder:
        raise ArithmeticError(f"{amount} hundredths times {ratio} cannot be paid exactly")
    return product


def whole(amount: Chips) -> Chips:
    """Round down to a whole chip."""
    return amount - amount % CHIP


def as_decimal(amount: Chips) -> Decimal:
    """The amount in chips, without trailing zeros after the point."""
    return Decimal(amount) / CHIP


class AccountKind(StrEnum):
    """Where chips can be held. New chips come from the mint."""

    WALLET = "wallet"
    ESCROW = "escrow"
    POT = "pot"
    HOUSE = "house"
    MINT = "mint"


class Account(NamedTuple):
    """One account in the ledger. Only wallets and escrows have an owner."""

    kind: AccountKind
    owner: PlayerId = 0


HOUSE = Account(AccountKind.HOUSE)
MINT = Account(AccountKind.MINT)
POT = Account(AccountKind.POT)  # Entry fees and a prize, until they are paid out.


def wallet(player: PlayerId) -> Account:
    return Account(AccountKind.WALLET, player)


def escrow(player: PlayerId) -> Account:
    """The account that holds what a player has bet at one table."""
    return Account(AccountKind.ESCROW, player)


class Reason(StrEnum):
    """Why chips moved."""

    STARTING_CHIPS = auto()
    DAILY = auto()
    RESCUE = auto()
    QUEST = auto()
    PURCHASE = auto()
    PURCHASE_REFUNDED = auto()  # For a role that could not be given.
    GIFT = auto()
    GRANT = auto()
    TAKE = auto()
    RESET = auto()
    IMPORT = auto()
    ERASED = auto()
    BET = auto()
    BET_RETURNED = auto()
    DOUBLE = auto()
    SPLIT = auto()
    INSURE = auto()
    WIN = auto()
    LOSS = auto()
    STAKE_RETURNED = auto()
    REFUND = auto()  # From a table that could not be read.
    STACK = auto()  # A starting stack of a pool's own chips, as in a home game.
    COVER = auto()  # What a player who deals sets aside to pay the winners.
    COVER_RETURNED = auto()
    ENTRY_FEE = auto()
    FEE_RETURNED = auto()
    PRIZE = auto()
    UNPLAYED = auto()  # What a finalist pays for a hand that they miss.


class Transfer(NamedTuple):
    """One movement of chips between two accounts of a pool."""

    source: Account
    target: Account
    amount: Chips
    reason: Reason
    pool: PoolId = SERVER_POOL
    round: int = 0  # The round that it belongs to, or was staked for.
