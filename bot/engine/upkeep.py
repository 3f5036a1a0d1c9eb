"""Clears away what Discord no longer has, and what has been kept for long enough."""

from collections.abc import Collection

from bot.engine import tables
from bot.engine.transaction import Transaction
from bot.game.economy import GIFT_SECONDS
from bot.game.table.commands import Close
from bot.store import marks, scores, servers
from bot.store.tables import StoredTable, delete, tables_of

PURGE_SECONDS = 30 * 86_400


def channel_deleted(tx: Transaction, server_id: int, channel_id: int) -> None:
    """Settle and remove its table, and those of its threads."""
    everything = tables_of(tx.db, server_id)
    gone = [s for s in everything if channel_id in (s.place.channel_id, s.place.parent_id)]
    _remove_tables(tx, gone)
    servers.save_rule_settings(tx.db, server_id, channel_id, {})
    allowed = servers.allowed_channels(tx.db, server_id)
    if channel_id in allowed:
        allowed.remove(channel_id)
        servers.save_allowed_channels(tx.db, server_id, allowed or [servers.NO_CHANNEL])


def server_removed(tx: Transaction, server_id: int) -> None:
    servers.save_removal_time(tx.db, server_id, int(tx.now))
    _remove_tables(tx, tables_of(tx.db, server_id))


def reconcile(tx: Transaction, present: Collection[int]) -> list[int]:
    """Note which servers have the bot, outages included. Returns those due to be purged."""
    due = []
    for server_id, removed_at in servers.removal_times(tx.db).items():
        if server_id in present:
            if removed_at is not None:
                servers.save_removal_time(tx.db, server_id, None)
        elif removed_at is None:
            server_removed(tx, server_id)
        elif tx.now - removed_at >= PURGE_SECONDS:
            due.append(server_id)
    return due


def purge(tx: Transaction, server_id: int) -> None:
    if servers.removal_times(tx.db).get(server_id) is not None:  # It may have just come back.
        servers.delete(tx.db, server_id)


def drop_expired(tx: Transaction) -> None:
    marks.drop_expired(tx.db, tx.now, tx.now - GIFT_SECONDS)
    scores.drop_old_weeks(tx.db, tx.now)


def _remove_tables(tx: Transaction, gone: list[StoredTable]) -> None:
    for stored in gone:
        tables.run(tx, stored, Close(at_once=True))
        delete(tx.db, stored.id)
        tx.effects.tables[stored.place] = None
