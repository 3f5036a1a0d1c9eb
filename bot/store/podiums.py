"""The top places of past seasons, weeks, tournaments and home games, and their announcements."""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum, auto
from sqlite3 import Connection
from typing import NamedTuple

from bot.game.chips import PlayerId
from bot.game.people import NOBODY, Person
from bot.store.scores import Order, Ranked, barred

# Someone who is off the leaderboards is off those of the past too.
_NOT_BARRED = f"places.user_id NOT IN ({barred()})"
_THEIRS = "server_id = :server AND id IN (SELECT podium_id FROM places WHERE user_id = :player)"


class PodiumKind(StrEnum):
    """The kinds of contest that have a podium."""

    SEASON = auto()
    WEEK = auto()
    TOURNAMENT = auto()  # Its places by balance hold the last stacks, and by winnings the prizes.
    HOME_GAME = auto()  # Its places hold the last stacks and the gains. Its number is its pool's.


class Podium(NamedTuple):
    """The top places of one finished contest, and the state of their announcement."""

    id: int
    kind: PodiumKind
    number: int
    ended_at: int
    channel_id: int
    message_id: int | None
    unposted: int
    places: dict[Order, list[Ranked]]


def add(
    db: Connection,
    server_id: int,
    kind: PodiumKind,
    number: int,
    ended_at: float,
    channel_id: int,
    places: Mapping[Order, Sequence[Ranked]],
    champions: Collection[PlayerId] = (),
) -> None:
    """Store a podium, to be announced in `channel_id` unless that is 0."""
    podium_id = db.execute(
        "INSERT INTO podiums VALUES (NULL, ?, ?, ?, ?, ?, NULL, ?)",
        (server_id, kind, number, int(ended_at), channel_id, bool(channel_id)),
    ).lastrowid
    db.executemany(
        "INSERT INTO places VALUES (?, ?, ?, ?, ?, ?, ?)",
        [
            (podium_id, order, position, rank, person.id, score, person.id in champions)
            for order, ranked in places.items()
            for position, (rank, person, score) in enumerate(ranked)
        ],
    )


def numbers(db: Connection, server_id: int, kind: PodiumKind) -> list[int]:
    """The numbers of the server's podiums of one kind, oldest first."""
    rows = db.execute(
        "SELECT number FROM podiums WHERE (server_id, kind) = (?, ?) ORDER BY number",
        (server_id, kind),
    )
    return [number for (number,) in rows]


def find(db: Connection, server_id: int, kind: PodiumKind, number: int) -> Podium | None:
    return next(iter(_podiums(db, server_id, "(kind, number) = (?, ?)", kind, number)), None)


def unposted(db: Connection, server_id: int) -> list[Podium]:
    """The podiums whose announcements have yet to be posted or updated."""
    return _podiums(db, server_id, "unposted")


def note_posted(db: Connection, podium: Podium, message_id: int | None) -> None:
    """Record that a podium was announced. With no message id, it is not tried again."""
    db.execute(
        "UPDATE podiums SET message_id = :message, channel_id = iif(:message, channel_id, 0),"
        " unposted = iif(:message, unposted - :posted, 0) WHERE id = :podium",
        {"message": message_id, "posted": podium.unposted, "podium": podium.id},
    )


def champions(db: Connection, server_id: int) -> list[PlayerId]:
    """The champions of the latest podium that had any, unless banned, hidden or erased."""
    rows = db.execute(
        "SELECT DISTINCT user_id FROM places WHERE podium_id = ("
        " SELECT max(id) FROM podiums WHERE server_id = :server"
        " AND EXISTS (SELECT 1 FROM places WHERE podium_id = id AND is_champion)"
        f") AND is_champion AND user_id AND {_NOT_BARRED}",
        {"server": server_id},
    )
    return [player for (player,) in rows]


def post_again(db: Connection, server_id: int, player: PlayerId) -> None:
    """Have every announcement that may name the player brought up to date."""
    db.execute(
        f"UPDATE podiums SET unposted = unposted + 1 WHERE channel_id AND {_THEIRS}",
        {"server": server_id, "player": player},
    )


def erase(db: Connection, server_id: int, player: PlayerId) -> None:
    """Remove the player's id from the server's podiums. Their places stay."""
    db.execute(
        "UPDATE places SET user_id = 0 WHERE user_id = :player"
        f" AND podium_id IN (SELECT id FROM podiums WHERE {_THEIRS})",
        {"server": server_id, "player": player},
    )


def _podiums(db: Connection, server_id: int, condition: str, *values: object) -> list[Podium]:
    rows = db.execute(
        "SELECT id, kind, number, ended_at, channel_id, message_id, unposted FROM podiums"
        f" WHERE server_id = ? AND {condition} ORDER BY id",
        (server_id, *values),
    )
    return [
        Podium._make((podium_id, PodiumKind(kind), *rest, _places(db, server_id, podium_id)))
        for podium_id, kind, *rest in rows.fetchall()
    ]


def _places(db: Connection, server_id: int, podium_id: int) -> dict[Order, list[Ranked]]:
    places: dict[Order, list[Ranked]] = {}
    for order, rank, player, name, score in db.execute(
        "SELECT ranked_by, rank, m.user_id, name, score FROM places LEFT JOIN members m"
        f" ON (m.server_id, m.user_id) = (:server, places.user_id) AND {_NOT_BARRED}"
        " WHERE podium_id = :podium ORDER BY ranked_by, position",
        {"server": server_id, "podium": podium_id},
    ):
        person = Person(player, name) if player else NOBODY
        places.setdefault(Order(order), []).append(Ranked(rank, person, score))
    return places
