"""The SQL for members' progress, purchases and outfits, and for the prices of roles."""

from collections.abc import Collection
from dataclasses import fields
from operator import attrgetter
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from bot.engine.transaction import Transaction
from bot.features.rewards.items import Outfit, Slot
from bot.features.rewards.progress import Progress
from bot.game.chips import Chips, PlayerId
from bot.game.economy import Economy
from bot.game.training import day_of
from bot.store import restrictions

_THEIRS = "(server_id, user_id) = (?, ?)"
_FIELDS = [each.name for each in fields(Progress)]
# The plain columns come first, and the rest hold JSON.
_PLAIN, _JSON = _FIELDS[: _FIELDS.index("counts")], _FIELDS[_FIELDS.index("counts") :]
_plain_values, _json_values = attrgetter(*_PLAIN), attrgetter(*_JSON)
_LOAD = f"""
    SELECT economy, {", ".join(_FIELDS)} FROM members JOIN servers ON servers.id = server_id
    LEFT JOIN progress USING (server_id, user_id) WHERE {_THEIRS}
"""
_SAVE = f"""
    INSERT INTO progress (server_id, user_id, {", ".join(_FIELDS)})
    VALUES (?, ?{", ?" * len(_FIELDS)})
    ON CONFLICT DO UPDATE SET {", ".join(f"{each} = excluded.{each}" for each in _FIELDS)}
"""
_read_economy = msgspec.json.Decoder(Economy).decode


class Member(NamedTuple):
    """A member's progress as of today, with the settings of their server."""

    progress: Progress
    economy: Economy


class Announcement(NamedTuple):
    """What a round's result has to say to one of its players."""

    player: PlayerId
    news: list[str]
    unclaimed: Chips


class RoleOrder(NamedTuple):
    """A role that a member has paid for, and has yet to be given."""

    server_id: int
    player: PlayerId
    role_id: int


def load(tx: Transaction, server_id: int, player: PlayerId) -> Member | None:
    """Load a member, or return None for someone who is not one.

    Every round does this, so it takes one statement once they have any progress.
    """
    if not (row := tx.db.execute(_LOAD, (server_id, player)).fetchone()):
        return None
    economy, *values = row
    today = day_of(tx.now)
    if values[0] is None:
        progress = Progress(day=today, finished_today=_erased_quests(tx, server_id, player))
    else:
        values[len(_PLAIN) :] = map(msgspec.json.decode, values[len(_PLAIN) :])
        progress = Progress(*values)
        progress.move_to(today)
    return Member(progress, _read_economy(economy))


def save(db: Connection, server_id: int, player: PlayerId, progress: Progress) -> None:
    encoded = [msgspec.json.encode(value).decode() for value in _json_values(progress)]
    db.execute(_SAVE, (server_id, player, *_plain_values(progress), *encoded))


def announcements(
    db: Connection, server_id: int, players: Collection[PlayerId], round_id: str
) -> list[Announcement]:
    """Those of these players who have news on a round's result."""
    rows = db.execute(
        "SELECT user_id, announced, unclaimed FROM progress"
        f" WHERE server_id = ? AND user_id {_in(players)} AND announced_in = ?",
        (server_id, *players, round_id),
    )
    return [Announcement(player, msgspec.json.decode(news), owed) for player, news, owed in rows]


def clear_chips_owed(tx: Transaction, server_id: int, player: PlayerId) -> None:
    """Drop the member's unclaimed quests and any refund, because their balance starts again."""
    if (member := load(tx, server_id, player)) and member.progress.take_unclaimed():
        save(tx.db, server_id, player, member.progress)
    tx.db.execute(
        f"UPDATE bought_roles SET refund = 0 WHERE {_THEIRS} AND refund", (server_id, player)
    )


def keep_quests_past_erasure(
    tx: Transaction, server_id: int, player: PlayerId, finished: list[str]
) -> None:
    """Note today's finished quests under the player's hash, so that they cannot be done again."""
    user_hash, keys = restrictions.hash_user(tx.db, player), " ".join(finished)
    tx.db.execute(
        "INSERT OR REPLACE INTO erased_quests VALUES (?, ?, ?, ?)",
        (server_id, user_hash, day_of(tx.now), keys),
    )


def _erased_quests(tx: Transaction, server_id: int, player: PlayerId) -> list[str]:
    row = tx.db.execute(
        "SELECT finished FROM erased_quests WHERE (server_id, user_hash, day) = (?, ?, ?)",
        (server_id, restrictions.hash_user(tx.db, player), day_of(tx.now)),
    ).fetchone()
    return str(row[0]).split() if row else []


def outfits(
    db: Connection, server_id: int, players: Collection[PlayerId]
) -> dict[PlayerId, Outfit]:
    """The outfits of those of these players who have ever chosen one."""
    rows = db.execute(
        "SELECT user_id, card_back, felt, title FROM outfits"
        f" WHERE server_id = ? AND user_id {_in(players)}",
        (server_id, *players),
    )
    return {player: Outfit(*worn) for player, *worn in rows}


def outfit(db: Connection, server_id: int, player: PlayerId) -> Outfit:
    return outfits(db, server_id, [player]).get(player, Outfit())


def wear(db: Connection, server_id: int, player: PlayerId, slot: Slot, key: str) -> None:
    worn = outfit(db, server_id, player).with_item(slot, key)
    db.execute("INSERT OR REPLACE INTO outfits VALUES (?, ?, ?, ?, ?)", (server_id, player, *worn))


def bought_items(db: Connection, server_id: int, player: PlayerId) -> list[str]:
    rows = db.execute(f"SELECT item FROM bought_items WHERE {_THEIRS}", (server_id, player))
    return [key for (key,) in rows]


def add_item(db: Connection, server_id: int, player: PlayerId, key: str) -> None:
    db.execute("INSERT INTO bought_items VALUES (?, ?, ?)", (server_id, player, key))


def role_prices(db: Connection, server_id: int) -> dict[int, Chips]:
    """The price of each role that is for sale, cheapest first."""
    query = "SELECT role_id, price FROM role_prices WHERE server_id = ? ORDER BY price"
    return dict(db.execute(query, (server_id,)))


def save_role_price(db: Connection, server_id: int, role_id: int, price: Chips) -> None:
    """Put a role up for sale, or with a price of 0 stop selling it."""
    key = (server_id, role_id)
    db.execute("DELETE FROM role_prices WHERE (server_id, role_id) = (?, ?)", key)
    if price:
        db.execute("INSERT INTO role_prices VALUES (?, ?, ?)", (*key, price))


def is_sold(db: Connection, server_id: int, role_id: int) -> bool:
    """Whether a role is for sale, or a member may have bought it while it was."""
    key = (server_id, role_id)
    buyers = "SELECT 1 FROM bought_roles WHERE (server_id, role_id) = (?, ?)"
    if role_id in role_prices(db, server_id) or db.execute(buyers, key).fetchone():
        return True
    # A buyer who erases their data keeps the role, but leaves no record of buying it.
    listings = (
        "SELECT 1 FROM admin_acts WHERE server_id = ? AND act = 'role_price'"
        " AND json_extract(details, '$.role_id') = ?"
    )
    return bool(db.execute(listings, key).fetchone() and restrictions.ever_erased(db, server_id))


def bought_roles(db: Connection, server_id: int, player: PlayerId) -> list[int]:
    rows = db.execute(f"SELECT role_id FROM bought_roles WHERE {_THEIRS}", (server_id, player))
    return [role_id for (role_id,) in rows]


def add_order(db: Connection, order: RoleOrder, paid: Chips) -> None:
    db.execute("INSERT INTO bought_roles VALUES (?, ?, ?, ?)", (*order, paid))


def open_orders(db: Connection) -> list[RoleOrder]:
    rows = db.execute("SELECT server_id, user_id, role_id FROM bought_roles WHERE refund NOT NULL")
    return [RoleOrder(*row) for row in rows]


def close_order(db: Connection, order: RoleOrder) -> None:
    """Record that the role was given, so that its price can no longer be refunded."""
    db.execute(f"UPDATE bought_roles SET refund = NULL WHERE {_THEIRS} AND role_id = ?", order)


def delete_order(db: Connection, order: RoleOrder) -> Chips:
    """Delete an order if it is still open, and return the chips to refund."""
    rows = db.execute(
        f"DELETE FROM bought_roles WHERE {_THEIRS} AND role_id = ? AND refund NOT NULL"
        " RETURNING refund",
        order,
    )
    return sum(refund for (refund,) in rows)


def _in(players: Collection[PlayerId]) -> str:
    return f"IN ({','.join('?' * len(players))})"
