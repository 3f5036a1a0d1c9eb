"""Running totals, so that a leaderboard never has to add up rounds."""

from collections.abc import Sequence
from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple

from bot.game.chips import Chips, PlayerId
from bot.game.stats import Outcome

SEASON = 0
DECISIONS_TO_RANK = 20
_WEEK_SECONDS = 7 * 86_400
_FIRST_MONDAY = -3 * 86_400


class Order(StrEnum):
    BALANCE = "balance"
    NET = "net"
    ACCURACY = "accuracy"


class Ranked(NamedTuple):
    rank: int
    name: str
    score: int


# Each gives a user_id and a score, and has an index in score order.
_SOURCES = {
    Order.BALANCE: "SELECT owner AS user_id, balance AS score FROM accounts"
    " WHERE server_id = :server AND kind = 'wallet' AND pool_id = 0",
    Order.NET: "SELECT user_id, net AS score FROM scores"
    " WHERE server_id = :server AND week = :week",
    Order.ACCURACY: "SELECT user_id, accuracy AS score FROM scores"
    " WHERE server_id = :server AND week = :week AND accuracy IS NOT NULL",
}
# Leaves out erased players. With it SQLite takes the index by balance, and without it the key.
_RANKED = _SOURCES | {Order.BALANCE: f"{_SOURCES[Order.BALANCE]} AND +owner > 0"}


def week_of(moment: float) -> int:
    """Weeks start on Monday, in UTC."""
    return int(moment - _FIRST_MONDAY) // _WEEK_SECONDS + 1


def add(db: Connection, server_id: int, player: PlayerId, net: Chips, now: float) -> None:
    db.execute(
        "INSERT INTO scores (server_id, user_id, week, net)"
        " VALUES (:server, :player, 0, :net), (:server, :player, :week, :net)"
        " ON CONFLICT DO UPDATE SET net = net + :net",
        {"server": server_id, "player": player, "week": week_of(now), "net": net},
    )


def add_decisions(
    db: Connection, server_id: int, player: PlayerId, week: int, outcomes: Sequence[Outcome]
) -> None:
    db.execute(
        "UPDATE scores SET decisions = decisions + :made, best_moves = best_moves + :best,"
        " accuracy = iif(decisions + :made < :enough, NULL,"
        "  10000 * (best_moves + :best) / (decisions + :made))"
        " WHERE server_id = :server AND user_id = :player AND week IN (0, :week)",
        {
            "made": sum(outcome.decisions for outcome in outcomes),
            "best": sum(outcome.best_moves for outcome in outcomes),
            "enough": DECISIONS_TO_RANK,
            "server": server_id,
            "player": player,
            "week": week,
        },
    )


def clear(db: Connection, server_id: int, player: PlayerId) -> None:
    db.execute("DELETE FROM scores WHERE (server_id, user_id) = (?, ?)", (server_id, player))


def page(
    db: Connection, server_id: int, order: Order, week: int, offset: int, size: int
) -> list[Ranked]:
    """Equal scores share a rank."""
    rows = db.execute(
        f"SELECT name, score FROM ({_RANKED[order]} ORDER BY score DESC, user_id"
        " LIMIT :size OFFSET :offset) AS top CROSS JOIN members m"
        " ON (m.server_id, m.user_id) = (:server, top.user_id) ORDER BY score DESC, top.user_id",
        {"server": server_id, "week": week, "offset": offset, "size": size},
    )
    ranked: list[Ranked] = []
    for position, (name, score) in enumerate(rows.fetchall(), offset + 1):
        if not ranked:
            position = _rank(db, server_id, order, week, score)
        elif score == ranked[-1].score:
            position = ranked[-1].rank
        ranked.append(Ranked(position, name, score))
    return ranked


def place_of(
    db: Connection, server_id: int, order: Order, week: int, player: PlayerId
) -> Ranked | None:
    row = db.execute(
        f"SELECT name, score FROM members m CROSS JOIN ({_SOURCES[order]}) AS own"
        " WHERE m.server_id = :server AND m.user_id = :player AND own.user_id = :player",
        {"server": server_id, "week": week, "player": player},
    ).fetchone()
    return Ranked(_rank(db, server_id, order, week, row[1]), *row) if row else None


def _rank(db: Connection, server_id: int, order: Order, week: int, score: int) -> int:
    ahead: int = db.execute(
        f"SELECT count(*) FROM ({_RANKED[order]}) WHERE score > :score",
        {"server": server_id, "week": week, "score": score},
    ).fetchone()[0]
    return ahead + 1
