"""Clears away what Discord no longer has, and what has been kept for long enough."""

import logging
from collections.abc import Collection

from bot.engine import tables
from bot.engine.transaction import Transaction
from bot.game.chips import TableId
from bot.store import batch_jobs, community, displays, members, purging, servers
from bot.store import tables as stored_tables
from bot.store.batch_jobs import BatchJob, BatchJobKind

log = logging.getLogger(__name__)

PURGE_SECONDS = 30 * 86_400


def channel_deleted(tx: Transaction, server_id: int, channel_id: int) -> None:
    """Settle and remove a deleted channel's tables and settings, and those of its threads."""
    tx.hooks.channel_deleted.run(tx, server_id, channel_id)
    _remove_tables(tx, displays.shown_within(tx.db, server_id, channel_id))
    servers.save_rule_settings(tx.db, server_id, channel_id, {})
    community.save_required_role(tx.db, server_id, channel_id, 0)
    if community.load(tx.db, server_id).winners_channel_id == channel_id:
        community.change(tx.db, server_id, winners_channel_id=0)
    allowed = servers.allowed_channels(tx.db, server_id)
    if channel_id in allowed:
        allowed.remove(channel_id)
        servers.save_allowed_channels(tx.db, server_id, allowed or [servers.NO_CHANNEL])


def server_removed(tx: Transaction, server_id: int) -> None:
    """Note that the bot has left a server, and settle and remove its shared and active tables."""
    servers.save_removal_time(tx.db, server_id, int(tx.now))
    tx.hooks.server_removed.run(tx, server_id)
    for holder in community.holders(tx.db, server_id):  # Their roles are out of reach now.
        community.remove_holder(tx.db, server_id, holder)
    _remove_tables(tx, stored_tables.shown_or_awake(tx.db, server_id))


def server_returned(tx: Transaction, server_id: int) -> None:
    """Note that the bot is back in a server. Its data is kept, unless its purge has started."""
    servers.save_removal_time(tx.db, server_id, None)


def start_purges(tx: Transaction, present: Collection[int]) -> None:
    """Start deleting each server that removed the bot long enough ago and is not `present`."""
    for server_id in servers.removed_by(tx.db, int(tx.now) - PURGE_SECONDS):
        if server_id not in present:
            batch_jobs.remove_all_of(tx.db, server_id)  # They would build on what is being deleted.
            tx.leave(BatchJob(BatchJobKind.PURGE, server_id))


def purge_some(tx: Transaction, server_id: int) -> bool:
    """Delete some of a server's data, and return whether any is left."""
    if left_open := stored_tables.shown_or_awake(tx.db, server_id):
        _remove_tables(tx, left_open)
        return True
    if purging.delete_some(tx.db, server_id):
        return True
    log.info("server=%d: purged, 30 days after it removed the bot", server_id)
    return False


def expire(tx: Transaction) -> None:
    """Delete expired rows, leaving a batch job if there are too many for one step."""
    if expire_some(tx):
        tx.leave(BatchJob(BatchJobKind.EXPIRY))


def expire_some(tx: Transaction) -> bool:
    """Delete some expired rows, and return whether more may be left."""
    return purging.delete_some_expired(tx.db, int(tx.now))


def retry_pending(tx: Transaction) -> None:
    """Try every pending reset and erasure again, in case one failed when its turn came."""
    tx.freed_chips_of |= members.waiting(tx.db)


def _remove_tables(tx: Transaction, gone: list[TableId]) -> None:
    for table_id in gone:
        tables.remove(tx, table_id)
