"""The stored history of finished rounds."""

from collections.abc import Iterator
from sqlite3 import Connection
from typing import Any, NamedTuple

import msgspec

from bot.game.chips import PlayerId, PoolId, TableId
from bot.game.people import NOBODY, Person
from bot.game.records.archive import Archive, RoundId, archive_of
from bot.game.table.parts import Dealt
from bot.store.pools import PoolKind

ROUNDS_A_READ = 100

_COLUMNS = """
    id, table_id, number, ended_at, series, archive, private,
    (SELECT kind FROM pools WHERE (pools.server_id, pools.id) = (rounds.server_id, pool_id))
"""
_decoder = msgspec.msgpack.Decoder(Archive)


class PastRound(NamedTuple):
    """A finished round, with the people who played it."""

    position: int  # Its row id, which is higher for later rounds.
    id: RoundId
    ended_at: int
    series: int
    pool_kind: PoolKind
    archive: Archive
    people: tuple[Person, ...]  # One for each seat, so a player with several hands is repeated.
    dealer: Person | None  # If a player dealt it, and has not been erased.
    is_private: bool  # Only its player has been shown it.


def add(
    db: Connection,
    server_id: int,
    pool: PoolId,
    table_id: TableId,
    dealt: Dealt,
    now: float,
    *,
    private: bool,
) -> int:
    """Store a finished round and each player's result, and return its position.

    A player with several hands has one result for all of them, under seat 0.
    """
    archive = archive_of(dealt)
    encoded = msgspec.msgpack.encode(archive)
    position = db.execute(
        "INSERT INTO rounds (server_id, pool_id, table_id, number, ended_at, series, archive,"
        " private) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (server_id, pool, table_id, dealt.number, int(now), dealt.series, encoded, private),
    ).lastrowid
    assert position
    results = [(result.person, result.net) for result in dealt.results()]
    if dealt.dealer:  # As the seat after the last.
        results.append((dealt.dealer, -sum(archive.nets)))
    db.executemany(
        "INSERT INTO results (round_id, seat, server_id, user_id, net) VALUES (?, ?, ?, ?, ?)",
        [(position, seat, server_id, person.id, net) for seat, (person, net) in enumerate(results)],
    )
    return position


def make_public(db: Connection, round_id: RoundId) -> None:
    db.execute("UPDATE rounds SET private = 0 WHERE (table_id, number) = (?, ?)", round_id)


def decode_archive(stored: bytes) -> Archive:
    return _decoder.decode(stored)


def find(db: Connection, server_id: int, round_id: RoundId) -> PastRound | None:
    row = db.execute(
        f"SELECT {_COLUMNS} FROM rounds WHERE (table_id, number) = (?, ?) AND server_id = ?",
        (*round_id, server_id),
    ).fetchone()
    return _past_round(db, row) if row else None


def of_player(
    db: Connection, server_id: int, player: PlayerId, before: int, most: int
) -> list[PastRound]:
    """Up to `most` of the player's rounds from before position `before`, newest first."""
    rows = db.execute(
        f"SELECT {_COLUMNS} FROM results CROSS JOIN rounds ON id = round_id"
        " WHERE results.server_id = ? AND user_id = ? AND round_id < ?"
        " ORDER BY round_id DESC LIMIT ?",
        (server_id, player, before, most),
    )
    return [_past_round(db, row) for row in rows]


def position_after(
    db: Connection, server_id: int, player: PlayerId, first: int, rounds: int
) -> int | None:
    """The position of the player's round that comes `rounds` rounds after `first`, if any."""
    row = db.execute(
        "SELECT round_id FROM results WHERE server_id = ? AND user_id = ? AND round_id >= ?"
        " ORDER BY round_id LIMIT 1 OFFSET ?",
        (server_id, player, first, rounds),
    ).fetchone()
    return row[0] if row else None


def everything(db: Connection, server_id: int | None) -> Iterator[PastRound]:
    """The rounds that have ended by now, oldest first.

    A server's rounds stop coming when its purge begins. No query is open between rounds, so a slow
    caller outside a transaction holds up nothing.
    """
    (newest,) = db.execute("SELECT coalesce(max(id), 0) FROM rounds").fetchone()
    whose = "" if server_id is None else "server_id = :server AND"
    query = (
        f"SELECT {_COLUMNS} FROM rounds WHERE {whose} id > :after AND id <= :newest"
        " AND server_id NOT IN (SELECT server_id FROM purging) ORDER BY id LIMIT :most"
    )
    values = {"server": server_id, "after": 0, "newest": newest, "most": ROUNDS_A_READ}
    while page := [_past_round(db, row) for row in db.execute(query, values)]:
        yield from page
        values["after"] = page[-1].position


def _past_round(db: Connection, row: Any) -> PastRound:
    position, table_id, number, ended_at, series, stored, private, pool_kind = row
    archive = decode_archive(stored)
    known = {
        seat: Person(player, name)
        for seat, player, name in db.execute(
            "SELECT seat, user_id, name FROM results CROSS JOIN members USING (server_id, user_id)"
            " WHERE round_id = ?",
            (position,),
        )
    }
    seats = range(len(archive.bets))
    people = tuple(known.get(0 if archive.several_hands else seat, NOBODY) for seat in seats)
    round_id, dealer = RoundId(table_id, number), known.get(len(people))
    return PastRound(
        position,
        round_id,
        ended_at,
        series,
        PoolKind(pool_kind),
        archive,
        people,
        dealer,
        bool(private),
    )
