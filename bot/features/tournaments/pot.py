"""The server chips that go into a tournament and come out of it."""

from bot.engine import resets
from bot.engine.transaction import Transaction
from bot.features.tournaments import entrants, fees
from bot.features.tournaments.store import Tournament
from bot.game.chips import MINT, POT, Account, Chips, PlayerId, Reason, Transfer, wallet
from bot.game.tournament import TournamentId
from bot.store import ledger
from bot.store.batch_jobs import ROWS_A_STEP

PAID_A_STEP = ROWS_A_STEP // 4


def take_fee(tx: Transaction, tournament: Tournament, player: PlayerId) -> None:
    server_id, fee = tournament.place.server_id, tournament.state.terms.entry
    _move(tx, server_id, tournament.id, wallet(player), POT, fee, Reason.ENTRY_FEE)


def add_prize(tx: Transaction, tournament: Tournament) -> None:
    """Create the prize that the admin added, and put it in the pot."""
    server_id, prize = tournament.place.server_id, tournament.state.terms.prize
    _move(tx, server_id, tournament.id, MINT, POT, prize, Reason.PRIZE)


def pay_some(tx: Transaction, server_id: int, player: PlayerId | None = None) -> bool:
    """Pay the refunds and prizes of one member, or of anyone. Returns whether more may be due.

    Someone whose reset is waiting for a hand is paid their prize after it.
    """
    refunds = entrants.to_refund(tx.db, server_id, player, PAID_A_STEP)
    for entrant in refunds:
        fees.refund(tx, server_id, entrant)
    winners = entrants.to_pay(tx.db, server_id, player, PAID_A_STEP)
    for entrant in winners:
        winner = entrant.person.id
        resets.catch_up(tx, server_id, winner)
        if resets.is_waiting(tx, server_id, winner):
            continue
        target, reason = wallet(winner), Reason.PRIZE
        if entrant.is_erased:
            target, reason = MINT, Reason.ERASED
        _move(tx, server_id, entrant.tournament, POT, target, entrant.owed, reason)
        entrants.note_paid(tx.db, entrant)
    return bool(refunds or winners)


def _move(
    tx: Transaction,
    server_id: int,
    tournament_id: TournamentId,
    source: Account,
    target: Account,
    amount: Chips,
    reason: Reason,
) -> None:
    if amount:
        transfer = Transfer(source, target, amount, reason)
        ledger.post(tx.db, server_id, [transfer], tx.now, tournament_id)
