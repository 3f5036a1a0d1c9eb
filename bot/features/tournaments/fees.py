"""Refunds entry fees from a tournament's pot.

Until an entrant is dealt a hand, the fee is still their chips, just as an undealt bet is. So a fee
is refunded before any reset, whereas a prize is paid after it.
"""

from bot.engine.transaction import Transaction
from bot.features.tournaments import entrants
from bot.features.tournaments.entrants import Entrant
from bot.features.tournaments.events import TournamentChanged
from bot.game.chips import MINT, POT, Chips, PlayerId, Reason, Transfer, wallet
from bot.game.tournament import Status
from bot.store import ledger


def refund(tx: Transaction, server_id: int, entrant: Entrant) -> None:
    """Refund an entrant's fee. An erased entrant's fee is destroyed, like their other chips."""
    target, reason = wallet(entrant.person.id), Reason.FEE_RETURNED
    if entrant.is_erased:
        target, reason = MINT, Reason.ERASED
    if entrant.fee:
        transfer = Transfer(POT, target, entrant.fee, reason)
        ledger.post(tx.db, server_id, [transfer], tx.now, entrant.tournament)
        entrants.note_refunded(tx.db, entrant)


def withdraw(tx: Transaction, server_id: int, entrant: Entrant) -> None:
    """Take an entrant who has not been dealt a hand out of the tournament, with their fee."""
    entrants.save_status(tx.db, entrant, Status.WITHDRAWN)
    refund(tx, server_id, entrant)
    tx.effects.events.add(TournamentChanged(entrant.tournament))


def take_all_back(tx: Transaction, server_id: int, player: PlayerId) -> None:
    """Return every fee that is still the member's, withdrawing them where that is needed."""
    for entrant in entrants.with_a_fee_staked(tx.db, server_id, player):
        if entrant.status is Status.ENTERED:
            withdraw(tx, server_id, entrant)
        else:
            refund(tx, server_id, entrant)


def staked(tx: Transaction, server_id: int, player: PlayerId) -> Chips:
    """The member's fees for tournaments in which they have not been dealt a hand."""
    return sum(each.fee for each in entrants.with_a_fee_staked(tx.db, server_id, player))
