"""The SQL for tournaments, which are kept from their announcement to long after their result."""

from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from bot.game.chips import PlayerId
from bot.game.tournament import Stage, TournamentId, TournamentState
from bot.store.displays import Place

_decoder = msgspec.msgpack.Decoder(TournamentState)


class Tournament(NamedTuple):
    """A stored tournament, with its place, its message and its state."""

    id: TournamentId
    number: int  # Counts from 1 in each server.
    place: Place
    message_id: int | None
    unposted: int  # How many updates its message still needs, even after a restart.
    state: TournamentState


def create(db: Connection, place: Place, state: TournamentState) -> Tournament:
    ((tournament_id, number),) = db.execute(
        "INSERT INTO tournaments SELECT NULL, ?, coalesce(max(number), 0) + 1, ?, ?, 1, NULL, 0, ?"
        " FROM tournaments WHERE server_id = ? RETURNING id, number",
        (*place, msgspec.msgpack.encode(state), place.server_id),
    ).fetchall()
    return Tournament(tournament_id, number, place, None, 0, state)


def save(db: Connection, tournament_id: TournamentId, state: TournamentState) -> None:
    is_over = state.stage is Stage.OVER
    db.execute(
        "UPDATE tournaments SET state = ?, open = ?, unposted = unposted + ? WHERE id = ?",
        (msgspec.msgpack.encode(state), not is_over, is_over, tournament_id),
    )


def load(db: Connection, tournament_id: TournamentId) -> Tournament | None:
    return next(iter(_where(db, "id = ?", tournament_id)), None)


def numbered(db: Connection, server_id: int, number: int) -> Tournament | None:
    """The server's tournament that has this number, if there is one."""
    return next(iter(_where(db, "(server_id, number) = (?, ?)", server_id, number)), None)


def open_in(db: Connection, server_id: int) -> list[Tournament]:
    """The server's tournaments that are not over."""
    return _where(db, "server_id = ? AND open", server_id)


def needing_attention(db: Connection) -> list[TournamentId]:
    """The tournaments that are open, or whose message is out of date."""
    query = "SELECT id FROM tournaments WHERE open UNION SELECT id FROM tournaments WHERE unposted"
    return [tournament_id for (tournament_id,) in db.execute(query)]


def note_posted(db: Connection, tournament: Tournament, message_id: int | None) -> None:
    """Store the message's id, and that the message shows `tournament` as it was loaded."""
    db.execute(
        "UPDATE tournaments SET message_id = ?, unposted = unposted - ? WHERE id = ?",
        (message_id, tournament.unposted, tournament.id),
    )


def post_again(db: Connection, server_id: int, player: PlayerId) -> list[TournamentId]:
    """Mark as out of date the message of each finished tournament that placed the player."""
    rows = db.execute(
        "UPDATE tournaments SET unposted = unposted + 1 WHERE server_id = :server AND number IN ("
        " SELECT number FROM places CROSS JOIN podiums ON podiums.id = podium_id"
        " WHERE (user_id, podiums.server_id, kind) = (:player, :server, 'tournament')"
        ") RETURNING id",
        {"server": server_id, "player": player},
    )
    return [tournament_id for (tournament_id,) in rows.fetchall()]


def _where(db: Connection, condition: str, *values: int) -> list[Tournament]:
    rows = db.execute(
        "SELECT id, number, server_id, channel_id, parent_id, message_id, unposted, state"
        f" FROM tournaments WHERE {condition}",
        values,
    )
    return [
        Tournament(key, number, Place(*place), message_id, unposted, _decoder.decode(state))
        for key, number, *place, message_id, unposted, state in rows
    ]
