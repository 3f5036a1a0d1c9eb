"""An entrant's own table. It is made when they come to play, and goes when qualifying ends."""

from bot.engine import solo, tables
from bot.engine.hooks import EndedRound
from bot.engine.transaction import Transaction
from bot.features.tournaments import entrants, store
from bot.features.tournaments.entrants import Entrant
from bot.features.tournaments.events import TournamentChanged
from bot.features.tournaments.refusals import FeeToPay, TournamentWhy
from bot.features.tournaments.store import Tournament
from bot.game.chips import MINT, PlayerId, Reason, TableId, Transfer, wallet
from bot.game.fairness import Chain
from bot.game.refusals import Refusal
from bot.game.table.commands import Bet, Command
from bot.game.table.modes.tournament import Qualifier
from bot.game.table.state import Table
from bot.game.tournament import MINIMUM, Stage, Status, less_unplayed
from bot.store import ledger
from bot.store import tables as stored_tables
from bot.store.tables import StoredTable


def find(tx: Transaction, tournament: Tournament, player: PlayerId) -> TableId | None:
    pool = tournament.state.pool
    return stored_tables.owned_by(tx.db, tournament.place.server_id, player, pool) if pool else None


def open_table(tx: Transaction, tournament: Tournament, entrant: Entrant) -> None:
    """Create the entrant's qualifying table if they have none, with a stack the first time."""
    state, server_id, player = tournament.state, tournament.place.server_id, entrant.person.id
    assert state.pool
    assert state.rules
    if find(tx, tournament, player):
        return
    if not ledger.wallets(tx.db, server_id, [player], state.pool):
        stack = Transfer(MINT, wallet(player), entrant.stack, Reason.STACK, state.pool)
        ledger.post(tx.db, server_id, [stack], tx.now)
    table = Table(
        state.rules,
        Chain.start(tx.entropy()),
        bank=Qualifier(tournament.id, entrant.hands_left, broke=entrant.stack < MINIMUM),
        pool=state.pool,
        own_look=solo.look_for(tx, tournament.place, player),
    )
    stored_tables.create(tx.db, server_id, table, owner=player)


def check_bet(tx: Transaction, stored: StoredTable, command: Command) -> None:
    """Refuse a bet at a qualifying table unless it counts. A first bet makes the entrant placed."""
    bank = stored.table.bank
    if not (isinstance(bank, Qualifier) and isinstance(command, Bet)):
        return
    tournament = store.load(tx.db, bank.tournament)
    if not (tournament and tournament.state.stage is Stage.QUALIFYING):
        raise Refusal(TournamentWhy.QUALIFYING_OVER)
    entrant = entrants.find(tx.db, tournament.id, command.person.id)
    if not entrant or entrant.status is Status.WITHDRAWN:
        raise Refusal(FeeToPay(tournament.id, tournament.state.terms.entry))
    if entrant.status is Status.ENTERED:
        # The bet is dealt at once. If it is refused instead, this change is undone too.
        entrants.save_status(tx.db, entrant, Status.PLACED)
        tx.effects.events.add(TournamentChanged(tournament.id))


def record_hand(tx: Transaction, ended: EndedRound) -> None:
    """Store an entrant's stack after a qualifying hand."""
    bank = ended.table.bank
    if isinstance(bank, Qualifier):
        player, stack = ended.dealt.people[0].id, ended.dealt.balances[0]
        finished_at = ended.position if bank.is_finished() else None
        entrants.note_hand(tx.db, bank.tournament, player, stack, bank.hands_left, finished_at)
        tx.effects.events.add(TournamentChanged(bank.tournament))


def remove_table(tx: Transaction, tournament: Tournament, player: PlayerId) -> None:
    if table_id := find(tx, tournament, player):
        tables.remove(tx, table_id)


def close(tx: Transaction, tournament: Tournament, entrant: Entrant) -> None:
    """End an entrant's qualifying: remove their table, and charge for the hands left unplayed."""
    remove_table(tx, tournament, entrant.person.id)
    entrant = entrants.find(tx.db, tournament.id, entrant.person.id) or entrant
    entrants.close(tx.db, entrant, less_unplayed(entrant.stack, entrant.hands_left))
