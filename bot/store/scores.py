"""Running totals, so that a leaderboard never has to add up rounds."""

from collections.abc import Sequence
from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple

from bot.game.chips import Chips, PlayerId
from bot.game.people import Person
from bot.game.stats import GradedSeat

SEASON = 0
DECISIONS_TO_RANK = 20
# Accuracy is ranked as if everyone had made this many more mistakes, so that more evidence ranks
# higher: 59 of 60 beats 20 of 20. The column `accuracy` holds that figure, in hundredths of a
# percent.
EXTRA_MISTAKES = 4
_WEEK_SECONDS = 7 * 86_400
_FIRST_MONDAY = -3 * 86_400


class Order(StrEnum):
    """What a leaderboard is ranked by."""

    BALANCE = "balance"
    NET = "net"
    ACCURACY = "accuracy"


class Ranked(NamedTuple):
    """One row of a leaderboard."""

    rank: int
    person: Person
    score: int


class _Source(NamedTuple):
    """Queries that give a user_id and a score."""

    of_one: str  # Finds a user by key.
    stored: str  # Everyone, with the score that is stored for them. It finds a user by key too.
    indexed: str  # The same, from an index in score order.
    set_aside: str  # Only the ids of the few whose place is not the one that the index gives.
    put_back: tuple[str, ...] = ()  # Those of them who do have a place, with their true scores.
    shown: str = "score"  # The figure to show for the member `m`, if it is not their score.


def barred(also: str = "FALSE") -> str:
    """A query for the members who are kept off the leaderboards.

    They are the banned, the hidden, and those erased this season who also meet the SQL condition
    `also`.
    """
    return (
        "SELECT user_id FROM marks INDEXED BY marks_off_the_boards WHERE server_id = :server"
        " AND (banned OR hidden OR had_stack) AND user_id NOT NULL"
        f" AND (banned OR hidden OR {also})"
    )


_PENDING = "SELECT user_id FROM pending WHERE server_id = :server"  # A reset, or an erasure.
_WITHOUT_A_BALANCE = f"{_PENDING} UNION ALL {barred()}"
# Erasure wipes losses and mistakes, so a member who is erased is not ranked by winnings or
# accuracy for that week and that season.
_WITHOUT_TOTALS = f"{_PENDING} UNION ALL {barred(':week IN (0, erased_week)')}"


def _totals(column: str, condition: str = "") -> _Source:
    everyone = (
        f"SELECT user_id, {column} AS score FROM scores WHERE server_id = :server AND week = :week"
        + condition
    )
    of_one = f"{everyone} AND +user_id NOT IN ({_WITHOUT_TOTALS})"
    return _Source(of_one, stored=everyone, indexed=everyone, set_aside=_WITHOUT_TOTALS)


_OF_THE_SERVER = "server_id = :server AND pool_id = 0"
_STAKED = (
    f"SELECT coalesce(sum(balance), 0) FROM accounts WHERE {_OF_THE_SERVER}"
    " AND kind = 'escrow' AND owner = wallet.owner"
)
# A fee that counts as its member's chips. The index `entrants_staked` has this very condition.
FEE_IS_STAKED = "fee AND status NOT IN ('placed', 'struck_off')"
_STAKED_FEES = f"FROM entrants WHERE server_id = :server AND {FEE_IS_STAKED}"
_OWN_FEES = f"SELECT coalesce(sum(fee), 0) {_STAKED_FEES} AND user_id = wallet.owner"
_WALLETS = f"FROM accounts AS wallet WHERE {_OF_THE_SERVER} AND kind = 'wallet'"
_WITH_STAKES = (
    f"SELECT owner AS user_id, balance + ({_STAKED}) + ({_OWN_FEES}) AS score {_WALLETS}"
    f" AND +owner NOT IN ({_WITHOUT_A_BALANCE})"
)
# The only members who can have chips in play.
_PLAYING = (
    "SELECT user_id FROM tables INDEXED BY tables_awake CROSS JOIN table_people ON table_id = id"
    " WHERE awake AND tables.server_id = :server AND pool_id = 0 AND seated"
    f" UNION ALL SELECT user_id {_STAKED_FEES} AND user_id > 0"
)
# This season, against the house or in a tournament.
_HAS_PLAYED = (
    " AND (EXISTS (SELECT 1 FROM scores WHERE (server_id, user_id, week) = (:server, owner, 0))"
    " OR (SELECT played_tournament FROM members WHERE (server_id, user_id) = (:server, owner)))"
)


def _balances(condition: str = "") -> _Source:
    everyone = f"SELECT owner AS user_id, balance AS score {_WALLETS}{condition}"
    return _Source(
        of_one=_WITH_STAKES + condition,
        stored=everyone,
        # The test of the owner leaves out erased players, and makes SQLite take the index.
        indexed=f"{everyone} AND +owner > 0",
        set_aside=f"{_WITHOUT_A_BALANCE} UNION ALL {_PLAYING}",
        put_back=(f"{_WITH_STAKES} AND owner IN ({_PLAYING}){condition}",),
    )


_ACCURACY = (
    "(SELECT 10000 * best_moves / decisions FROM scores"
    " WHERE (server_id, user_id, week) = (:server, m.user_id, :week))"
)
_SOURCES = {
    Order.BALANCE: _balances(),
    Order.NET: _totals("net"),
    Order.ACCURACY: _totals("accuracy", " AND accuracy IS NOT NULL")._replace(shown=_ACCURACY),
}


def week_of(moment: float) -> int:
    """The number of the week that a moment falls in. Weeks start on Monday, in UTC."""
    return int(moment - _FIRST_MONDAY) // _WEEK_SECONDS + 1


def start_of(week: int) -> int:
    """The Unix time at which a week starts."""
    return (week - 1) * _WEEK_SECONDS + _FIRST_MONDAY


def add(db: Connection, server_id: int, player: PlayerId, net: Chips, now: float) -> None:
    """Add a round's net result to the player's totals for the season and the week."""
    db.execute(
        "INSERT INTO scores (server_id, user_id, week, net)"
        " VALUES (:server, :player, 0, :net), (:server, :player, :week, :net)"
        " ON CONFLICT DO UPDATE SET net = net + :net",
        {"server": server_id, "player": player, "week": week_of(now), "net": net},
    )


def add_decisions(
    db: Connection, server_id: int, player: PlayerId, week: int, outcomes: Sequence[GradedSeat]
) -> None:
    """Add graded decisions to the player's accuracy for the season and the week."""
    db.execute(
        "UPDATE scores SET decisions = decisions + :made, best_moves = best_moves + :best,"
        " accuracy = iif(decisions + :made < :enough, NULL,"
        "  10000 * (best_moves + :best) / (decisions + :made + :extra))"
        " WHERE server_id = :server AND user_id = :player AND week IN (0, :week)",
        {
            "made": sum(outcome.decisions for outcome in outcomes),
            "best": sum(outcome.best_moves for outcome in outcomes),
            "enough": DECISIONS_TO_RANK,
            "extra": EXTRA_MISTAKES,
            "server": server_id,
            "player": player,
            "week": week,
        },
    )


def note_tournament_play(db: Connection, server_id: int, player: PlayerId) -> None:
    """Count the member as having played this season, although a tournament gives them no score."""
    db.execute(
        "UPDATE members SET played_tournament = 1"
        " WHERE (server_id, user_id) = (?, ?) AND NOT played_tournament",
        (server_id, player),
    )


def clear(db: Connection, server_id: int, player: PlayerId) -> None:
    db.execute(
        "UPDATE members SET played_tournament = 0"
        " WHERE (server_id, user_id) = (?, ?) AND played_tournament",
        (server_id, player),
    )
    db.execute("DELETE FROM scores WHERE (server_id, user_id) = (?, ?)", (server_id, player))


def page(
    db: Connection, server_id: int, order: Order, week: int, offset: int, size: int
) -> list[Ranked]:
    """One page of the leaderboard for a week, or for the season if `week` is `SEASON`."""
    return _page(db, server_id, _SOURCES[order], week, offset, size)


def top_players(db: Connection, server_id: int, order: Order, week: int, size: int) -> list[Ranked]:
    """The best of the players who have played this season and have a score above 0."""
    source = _balances(_HAS_PLAYED) if order is Order.BALANCE else _SOURCES[order]
    return [each for each in _page(db, server_id, source, week, 0, size) if each.score > 0]


def _page(
    db: Connection, server_id: int, source: _Source, week: int, offset: int, size: int
) -> list[Ranked]:
    """One page of a ranking. Equal scores share a rank."""
    in_place = f"SELECT * FROM ({source.indexed}) WHERE +user_id NOT IN ({source.set_aside})"
    best = " UNION ALL ".join(
        f"SELECT * FROM ({part} ORDER BY score DESC, user_id LIMIT :size + :offset)"
        for part in (in_place, *source.put_back)
    )
    rows = db.execute(
        f"SELECT rank, m.user_id, name, {source.shown} FROM ("
        f" SELECT *, rank() OVER (ORDER BY score DESC) AS rank FROM ({best})"
        " ORDER BY rank, user_id LIMIT :size OFFSET :offset"
        ") AS top CROSS JOIN members m ON (m.server_id, m.user_id) = (:server, top.user_id)"
        " ORDER BY rank, top.user_id",
        {"server": server_id, "week": week, "offset": offset, "size": size},
    )
    return [Ranked(rank, Person(player, name), shown) for rank, player, name, shown in rows]


def place_of(
    db: Connection, server_id: int, order: Order, week: int, player: PlayerId
) -> Ranked | None:
    """The player's own row of a leaderboard, or None if they are not on it."""
    source = _SOURCES[order]
    row = db.execute(
        f"SELECT name, score, {source.shown} FROM members m CROSS JOIN ({source.of_one}) AS own"
        " WHERE m.server_id = :server AND m.user_id = :player AND own.user_id = :player",
        {"server": server_id, "week": week, "player": player},
    ).fetchone()
    if not row:
        return None
    name, score, shown = row
    return Ranked(_rank(db, server_id, source, week, score), Person(player, name), shown)


def _rank(db: Connection, server_id: int, source: _Source, week: int, score: int) -> int:
    """One more than the number of members who have a higher score.

    Counting a stretch of the index is three times as fast as testing each member in it, so those
    who are set aside are looked up by their ids and subtracted.
    """

    def count_ahead(members: str) -> int:
        query = f"SELECT count(*) FROM ({members}) WHERE score > :score"
        values = {"server": server_id, "week": week, "score": score}
        return int(db.execute(query, values).fetchone()[0])

    set_aside = (
        f"SELECT score FROM (SELECT DISTINCT user_id FROM ({source.set_aside}))"
        f" CROSS JOIN ({source.stored}) USING (user_id)"
    )
    put_back = sum(map(count_ahead, source.put_back))
    return 1 + count_ahead(source.indexed) - count_ahead(set_aside) + put_back
