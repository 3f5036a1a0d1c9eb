"""Which of a tournament's tables a member who wants to play belongs at."""

from typing import NamedTuple

from bot.engine import gate
from bot.engine.handouts import Party
from bot.engine.refusals import EngineWhy, FeeToPay, NotStarted
from bot.engine.tournaments import entry, qualifying
from bot.engine.tournaments.common import load_open
from bot.engine.transaction import Transaction
from bot.game.chips import PlayerId, PoolId, TableId, TournamentId
from bot.game.refusals import Refusal
from bot.game.table.banks.tournament import Final
from bot.game.tournament import Stage, Status
from bot.store import displays, entrants, tables, tournaments
from bot.store.displays import Place
from bot.store.tables import StoredTable


class Destination(NamedTuple):
    pool: PoolId
    public: bool
    place: Place  # The tournament's.


def take_seat(
    tx: Transaction, server_id: int, tournament_id: TournamentId, who: Party, roles: frozenset[int]
) -> Destination:
    """Someone who has yet to enter does so now, if that is free."""
    tournament, player = load_open(tx, server_id, tournament_id), who.person.id
    state = tournament.state
    if final := tables.label(tx.db, state.final_table or 0):
        return Destination(final.pool, True, tournament.place)
    if state.stage is Stage.SCHEDULED:
        raise Refusal(NotStarted(state.starts_at))
    if state.stage is not Stage.QUALIFYING:
        raise Refusal(EngineWhy.QUALIFYING_OVER)
    entrant = entrants.find(tx.db, tournament_id, player)
    if not entrant or entrant.status is Status.WITHDRAWN:
        gate.check_member(tx, server_id, player, to_bet=True)
        if state.terms.entry and not entrants.has_entered(tx.db, tournament_id, player):
            raise Refusal(FeeToPay(tournament_id, state.terms.entry))
        entry.enter(tx, server_id, tournament_id, who, roles)
        entrant = entrants.find(tx.db, tournament_id, player)
    assert entrant
    assert state.pool
    qualifying.open_table(tx, tournament, entrant)
    return Destination(state.pool, False, tournament.place)


def typed_move_table(tx: Transaction, place: Place, player: PlayerId) -> StoredTable | None:
    """The tournament's table that a typed move is for, if it is for one.

    A move is never guessed onto one of two hands, or from a finalist's last hand onto another.
    """
    seated_at = tables.load_seating(tx.db, place.server_id, player)
    within_reach = [s for s in seated_at if s.owner or displays.place_of(tx.db, s.id) == place]
    meant = [
        stored
        for stored in within_reach
        if isinstance(stored.table.bank, Final)
        or (stored.table.live and stored.table.live.seat_of(player) is not None)
    ]
    if not any(stored.table.bank.tournament_id() for stored in meant):
        return None
    if len(meant) > 1:
        raise Refusal(EngineWhy.TWO_TABLES)
    return meant[0]


def is_in_a_final(tx: Transaction, server_id: int, player: PlayerId) -> bool:
    seated_at = tables.load_seating(tx.db, server_id, player)
    return any(isinstance(stored.table.bank, Final) for stored in seated_at)


def tables_of(tx: Transaction, server_id: int, player: PlayerId) -> list[TableId]:
    """The open tournaments' tables that are the player's, or at which they have a seat."""
    found = []
    for tournament in tournaments.open_in(tx.db, server_id):
        final = tournament.state.final_table
        is_finalist = final in tables.seating(tx.db, server_id, player)
        found.append(final if is_finalist else qualifying.find(tx, tournament, player))
    return [table_id for table_id in found if table_id]
