"""Finished rounds."""

from sqlite3 import Connection

import msgspec

from bot.game.archive import archive_of
from bot.game.table.state import Dealt


def round_label(table_id: int, number: int) -> str:
    """A round's public id."""
    return f"{table_id}-{number}"


def add(db: Connection, server_id: int, table_id: int, dealt: Dealt, now: float) -> None:
    archive = archive_of(dealt.round)
    round_id = db.execute(
        "INSERT INTO rounds (server_id, table_id, number, ended_at, game, archive)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (
            server_id,
            table_id,
            dealt.number,
            int(now),
            dealt.game,
            msgspec.msgpack.encode(archive),
        ),
    ).lastrowid
    db.executemany(
        "INSERT INTO results (round_id, seat, server_id, user_id, net) VALUES (?, ?, ?, ?, ?)",
        [
            (round_id, seat, server_id, person.id, archive.nets[seat])
            for seat, person in enumerate(dealt.people)
        ],
    )
