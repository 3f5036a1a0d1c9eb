"""Which of a tournament's tables a member who wants to play belongs at."""

from typing import NamedTuple

from bot.engine import gate
from bot.engine.transaction import Transaction
from bot.features.tournaments import entrants, entry, qualifying, store
from bot.features.tournaments.common import load_open
from bot.features.tournaments.refusals import FeeToPay, NotStarted, TournamentWhy
from bot.game.chips import PlayerId, PoolId, TableId
from bot.game.people import Party
from bot.game.refusals import Refusal
from bot.game.tournament import Stage, Status, TournamentId
from bot.store import tables
from bot.store.displays import Place


class Destination(NamedTuple):
    """The table at which a member should play: the public final, or their qualifying table."""

    pool: PoolId
    public: bool
    place: Place  # Where the tournament is held.


def take_seat(
    tx: Transaction, server_id: int, tournament_id: TournamentId, who: Party, roles: frozenset[int]
) -> Destination:
    """Find the member's table in a tournament, opening a qualifying table if need be.

    A member who has not entered yet is entered now, if entry is free.
    """
    tournament, player = load_open(tx, server_id, tournament_id), who.person.id
    state = tournament.state
    if final := tables.label(tx.db, state.final_table or 0):
        return Destination(final.pool, True, tournament.place)
    if state.stage is Stage.SCHEDULED:
        raise Refusal(NotStarted(state.starts_at))
    if state.stage is not Stage.QUALIFYING:
        raise Refusal(TournamentWhy.QUALIFYING_OVER)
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


def tables_of(tx: Transaction, server_id: int, player: PlayerId) -> list[TableId]:
    """The player's table in each open tournament: the final if seated there, or else their own.

    Unlike `seats_of`, it includes a qualifying table at which they are not seated, and it reads no
    snapshots.
    """
    found = []
    for tournament in store.open_in(tx.db, server_id):
        final = tournament.state.final_table
        is_finalist = final in tables.seating(tx.db, server_id, player)
        found.append(final if is_finalist else qualifying.find(tx, tournament, player))
    return [table_id for table_id in found if table_id]
