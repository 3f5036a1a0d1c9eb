"""A server's running totals by day. Days are counted from 1970, in UTC."""

from collections import Counter
from sqlite3 import Connection
from typing import NamedTuple

from bot.game.chips import Chips, PlayerId, Reason
from bot.game.people import Person


class Day(NamedTuple):
    """How much was played on one day."""

    number: int
    players: int = 0
    rounds: int = 0


def note_player(db: Connection, server_id: int, player: PlayerId, day: int) -> bool:
    """Record that a member has played today, and return whether it is their first round of it."""
    changed = db.execute(
        "UPDATE members SET last_played_day = :day"
        " WHERE (server_id, user_id) = (:server, :player) AND last_played_day < :day",
        {"server": server_id, "player": player, "day": day},
    )
    return bool(changed.rowcount)


def add_round(db: Connection, server_id: int, day: int, new_players: int) -> None:
    db.execute(
        "INSERT INTO daily_play (server_id, day, rounds, players) VALUES (?, ?, 1, ?)"
        " ON CONFLICT DO UPDATE SET rounds = rounds + 1, players = players + excluded.players",
        (server_id, day, new_players),
    )


def days(db: Connection, server_id: int, first: int, last: int) -> list[Day]:
    """Every day from `first` to `last`, including those on which nobody played."""
    query = "SELECT day, players, rounds FROM daily_play WHERE server_id = ? AND day >= ?"
    played = {row[0]: Day(*row) for row in db.execute(query, (server_id, first))}
    return [played.get(number, Day(number)) for number in range(first, last + 1)]


def count_players(db: Connection, server_id: int, first_day: int) -> int:
    """How many members have played since the start of a day."""
    count: int = db.execute(
        # The first test of the day lets SQLite use the partial index.
        "SELECT count(*) FROM members"
        " WHERE server_id = ? AND last_played_day > 0 AND last_played_day >= ?",
        (server_id, first_day),
    ).fetchone()[0]
    return count


def chips_by_reason(
    db: Connection, server_id: int, first_day: int
) -> tuple[Counter[Reason], Counter[Reason]]:
    """The chips that were created, and those that were destroyed, since the start of a day."""
    created, destroyed = Counter[Reason](), Counter[Reason]()
    query = "SELECT reason, created, destroyed FROM daily_chips WHERE server_id = ? AND day >= ?"
    # They are added up here, because SQLite's `sum` fails beyond 64 bits.
    for reason, more, fewer in db.execute(query, (server_id, first_day)):
        created[Reason(reason)] += int(more)
        destroyed[Reason(reason)] += int(fewer)
    return created, destroyed


def chips_held(db: Connection, server_id: int) -> Chips:
    """All the server chips that members hold, including their bets and tournaments' prize pools."""
    held: Chips = db.execute(
        "SELECT -coalesce(sum(balance), 0) FROM accounts"
        " WHERE server_id = ? AND pool_id = 0 AND kind IN ('mint', 'house')",
        (server_id,),
    ).fetchone()[0]
    return held


def biggest_winners(db: Connection, server_id: int, most: int) -> list[tuple[Person, Chips]]:
    """The members who have won the most this season, even if they are banned or hidden."""
    rows = db.execute(
        "SELECT user_id, name, net FROM scores CROSS JOIN members USING (server_id, user_id)"
        " WHERE server_id = ? AND week = 0 AND net > 0 ORDER BY net DESC LIMIT ?",
        (server_id, most),
    )
    return [(Person(player, name), net) for player, name, net in rows]
