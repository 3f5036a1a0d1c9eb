"""Finding a tournament, and changing its state."""

import zlib
from collections.abc import Iterable
from typing import TypedDict, Unpack

from msgspec.structs import replace

from bot.engine.transaction import Transaction
from bot.features.tournaments import entrants, store
from bot.features.tournaments.events import TournamentChanged
from bot.features.tournaments.refusals import TournamentWhy, WhichTournament
from bot.features.tournaments.store import Tournament
from bot.game.chips import Chips, PlayerId, PoolId, TableId
from bot.game.refusals import Refusal, Why
from bot.game.rules import Rules
from bot.game.tournament import Outcome, Stage, TournamentId
from bot.store.batch_jobs import BatchJob, BatchJobKind
from bot.store.displays import Place


class Changes(TypedDict, total=False):
    """The fields of a tournament's state that `change` can set."""

    starts_at: float
    time_zone: str | None
    first_start: float | None
    stage: Stage
    rules: Rules
    seconds_left: float
    ends_at: float
    start_is_news: bool
    pool: PoolId
    final_table: TableId
    outcome: Outcome
    stacks: tuple[tuple[Chips, ...], ...]


def nearest(tx: Transaction, place: Place) -> TournamentId:
    """The open tournament that a command there means: the channel's, or the server's only one."""
    running = store.open_in(tx.db, place.server_id)
    for channel_id in (place.channel_id, place.parent_id):
        if here := [each for each in running if each.place.channel_id == channel_id]:
            return here[0].id
    if len(running) > 1:
        raise Refusal(WhichTournament([each.place.channel_id for each in running]))
    if not running:
        raise Refusal(TournamentWhy.NO_TOURNAMENT)
    return running[0].id


def nearest_for(tx: Transaction, place: Place, player: PlayerId) -> TournamentId:
    """The open tournament that a player's command means.

    Only an entrant reaches it from another channel, because others may not be allowed to see it.
    """
    tournament = load_open(tx, place.server_id, nearest(tx, place))
    channel_id = tournament.place.channel_id
    if channel_id not in place[1:] and not entrants.find(tx.db, tournament.id, player):
        raise Refusal(WhichTournament([channel_id]))
    return tournament.id


def load_open(tx: Transaction, server_id: int, tournament_id: TournamentId) -> Tournament:
    """Load one of the server's tournaments, or refuse if it is over or does not exist."""
    tournament = store.load(tx.db, tournament_id)
    if not tournament or tournament.place.server_id != server_id or tournament.state.outcome:
        raise Refusal(Why.TOURNAMENT_OVER)
    return tournament


def fingerprint(listed: Iterable[Tournament]) -> int:
    """A number for a list of tournaments, short enough for the id of a form that names them."""
    return zlib.crc32(repr(sorted(each.id for each in listed)).encode())


def change(tx: Transaction, tournament: Tournament, **changes: Unpack[Changes]) -> Tournament:
    """Store changes to a tournament's state, and have its message updated if they show there."""
    state = replace(tournament.state, **changes)
    store.save(tx.db, tournament.id, state)
    if changes.keys() - {"seconds_left", "start_is_news"}:  # Its message shows neither of these.
        tx.effects.events.add(TournamentChanged(tournament.id))
    return tournament._replace(state=state)


def advance_later(tx: Transaction, server_id: int) -> None:
    """Have `course.advance_some` run for the server, once this transaction is committed."""
    tx.leave(BatchJob(BatchJobKind.TOURNAMENTS, server_id))
