"""Members' chips."""

from typing import NamedTuple

from bot.engine.transaction import Transaction
from bot.game.chips import MINT, STARTING_CHIPS, Chips, PlayerId, Transfer, wallet
from bot.game.table.state import Person
from bot.store import ledger, members


class Balance(NamedTuple):
    free: Chips
    staked: Chips


def enrol(tx: Transaction, server_id: int, person: Person) -> None:
    """Give a newcomer to the server their starting chips."""
    if members.remember(tx.db, server_id, person):
        stack = Transfer(MINT, wallet(person.id), STARTING_CHIPS, "starting chips")
        ledger.post(tx.db, server_id, [stack], tx.now)


def balance(tx: Transaction, server_id: int, player: PlayerId) -> Balance:
    free = ledger.wallets(tx.db, server_id, [player]).get(player, STARTING_CHIPS)
    return Balance(free, ledger.staked(tx.db, server_id, player))
