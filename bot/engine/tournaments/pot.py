"""The server chips that go into a tournament and come out of it."""

from bot.engine import resets
from bot.engine.transaction import Transaction
from bot.game.chips import MINT, POT, Account, Chips, PlayerId, Reason, Transfer, wallet
from bot.game.tournament import Outcome
from bot.store import entrants, ledger, tournaments
from bot.store.chores import ROWS_A_STEP
from bot.store.entrants import Status
from bot.store.tournaments import Tournament

PAID_A_STEP = ROWS_A_STEP // 4


def take_fee(tx: Transaction, tournament: Tournament, player: PlayerId) -> None:
    _move(tx, tournament, wallet(player), POT, tournament.state.terms.entry, Reason.ENTRY_FEE)


def add_prize(tx: Transaction, tournament: Tournament) -> None:
    _move(tx, tournament, MINT, POT, tournament.state.terms.prize, Reason.PRIZE)


def pay_some(tx: Transaction, server_id: int, player: PlayerId | None = None) -> bool:
    """Pay what one member is owed, or anyone. Returns whether more may be.

    Someone whose reset is waiting for a hand is paid after it.
    """
    due = entrants.to_pay(tx.db, server_id, player, PAID_A_STEP)
    for entrant in due:
        winner, tournament = entrant.person.id, tournaments.load(tx.db, entrant.tournament)
        assert tournament
        resets.catch_up(tx, server_id, winner)
        if resets.is_waiting(tx, server_id, winner):
            continue
        has_won = tournament.state.outcome is Outcome.PLAYED and entrant.status is Status.PLACED
        target, reason = wallet(winner), Reason.PRIZE if has_won else Reason.FEE_RETURNED
        if winner < 0:
            target, reason = MINT, Reason.ERASED
        _move(tx, tournament, POT, target, entrant.owed, reason)
        entrants.note_paid(tx.db, entrant)
    return bool(due)


def _move(
    tx: Transaction,
    tournament: Tournament,
    source: Account,
    target: Account,
    amount: Chips,
    reason: Reason,
) -> None:
    if amount:
        transfer = Transfer(source, target, amount, reason)
        ledger.post(tx.db, tournament.place.server_id, [transfer], tx.now, tournament.id)
