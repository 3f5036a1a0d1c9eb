"""Members' wallets: opening them, reading their balances, and creating or destroying chips."""

from typing import NamedTuple

from bot.engine.refusals import BalanceCap, CannotReceive
from bot.engine.transaction import Transaction
from bot.game.chips import CHIP, MINT, Chips, PlayerId, Reason, Transfer, wallet, whole
from bot.game.economy import BALANCE_CAP
from bot.game.people import Person
from bot.game.refusals import Refusal
from bot.store import ledger, members, restrictions, servers


class Balance(NamedTuple):
    """A member's chips: those that are free to use, and those that are tied up in play."""

    free: Chips
    staked: Chips  # Bets, and chips of theirs that a feature holds, such as an entry fee.


def enrol(tx: Transaction, server_id: int, person: Person) -> None:
    """Keep a member's name current, and give a newcomer their starting chips."""
    known_as = members.name(tx.db, server_id, person.id)
    if known_as == person.name:
        return
    if known_as is None:
        stack = _first_stack(tx, server_id, person.id)
        open_account(tx, server_id, person)
        mint(tx, server_id, person.id, stack, Reason.STARTING_CHIPS)
    else:
        members.rename(tx.db, server_id, person)


def enrol_other(tx: Transaction, server_id: int, person: Person) -> None:
    """Enrol someone whom another member named. Refuses if they have erased their data."""
    if members.is_erased(tx.db, server_id, person.id):
        raise Refusal(CannotReceive(person.name))
    enrol(tx, server_id, person)


def open_account(tx: Transaction, server_id: int, person: Person) -> None:
    """Make someone a member, with no chips."""
    servers.add(tx.db, server_id)
    members.add(tx.db, server_id, person)
    ledger.open_wallet(tx.db, server_id, person.id)
    if restrictions.of(tx.db, server_id, person.id).erased_week:
        restrictions.change(tx.db, server_id, person.id)  # So the leaderboards know them again.


def balance(tx: Transaction, server_id: int, player: PlayerId) -> Balance:
    """A member's balance. For someone who has not played yet, it is what they would start with."""
    free = ledger.wallets(tx.db, server_id, [player]).get(player)
    if free is None:
        return Balance(_first_stack(tx, server_id, player), 0)
    elsewhere = sum(tx.hooks.staked_elsewhere.run(tx, server_id, player))
    return Balance(free, ledger.staked(tx.db, server_id, player) + elsewhere)


def check_room(tx: Transaction, server_id: int, player: PlayerId, amount: Chips) -> None:
    """Refuse if `amount` more chips would take the member over the balance cap."""
    room = max(0, whole(BALANCE_CAP - sum(balance(tx, server_id, player))))
    if amount > room:
        raise Refusal(BalanceCap(BALANCE_CAP, room))


def mint(
    tx: Transaction,
    server_id: int,
    player: PlayerId,
    change: Chips,
    reason: Reason,
    action_id: int | None = None,
) -> None:
    """Create chips in a wallet, or destroy some if `change` is negative."""
    if change:
        source, target = (MINT, wallet(player)) if change > 0 else (wallet(player), MINT)
        transfer = Transfer(source, target, abs(change), reason)
        ledger.post(tx.db, server_id, [transfer], tx.now, action_id=action_id)


def _first_stack(tx: Transaction, server_id: int, player: PlayerId) -> Chips:
    """The chips that a newcomer starts with. Erasing one's data does not earn them again."""
    if restrictions.of(tx.db, server_id, player).had_stack:
        return 0
    return servers.economy(tx.db, server_id).starting_chips * CHIP
