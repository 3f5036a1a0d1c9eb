"""Clears away what Discord no longer has, and what has been kept for long enough."""

import logging
from collections.abc import Collection

from bot.engine import tables
from bot.engine.tournaments import endings
from bot.engine.transaction import Transaction
from bot.game.chips import TableId
from bot.store import chores, community, displays, expiry, members, proven_time, purging, servers
from bot.store import tables as stored_tables
from bot.store.chores import Chore, ChoreKind

log = logging.getLogger(__name__)

PURGE_SECONDS = 30 * 86_400
# A clock that is out by less than this is taken to be right.
CLOCK_SLACK_SECONDS = 60


def channel_deleted(tx: Transaction, server_id: int, channel_id: int) -> None:
    """Settle and remove its tables and tournament, and those of its threads."""
    endings.lose_all(tx, server_id, channel_id)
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
    servers.save_removal_time(tx.db, server_id, proven_time.get(tx.db))
    endings.lose_all(tx, server_id)
    for holder in community.holders(tx.db, server_id):  # Their roles are out of reach now.
        community.remove_holder(tx.db, server_id, holder)
    _remove_tables(tx, stored_tables.shown_or_awake(tx.db, server_id))


def server_returned(tx: Transaction, server_id: int) -> None:
    """It keeps its data, unless its purge has begun: that goes on to the end."""
    servers.save_removal_time(tx.db, server_id, None)


def note_time(tx: Transaction, seconds_run: int, discord_time: int | None) -> None:
    proven_time.advance(tx.db, seconds_run)
    if discord_time is not None:
        proven_time.confirm(tx.db, discord_time)


def begin_purges(tx: Transaction, present: Collection[int]) -> None:
    for server_id in servers.removed_by(tx.db, _surely_past(tx) - PURGE_SECONDS):
        if server_id not in present:
            chores.remove_all_of(tx.db, server_id)  # They would build on what is being deleted.
            tx.leave(Chore(ChoreKind.PURGE, server_id))


def purge_some(tx: Transaction, server_id: int) -> bool:
    """Returns whether any of the server is left."""
    if left_open := stored_tables.shown_or_awake(tx.db, server_id):
        _remove_tables(tx, left_open)
        return True
    if purging.delete_some(tx.db, server_id):
        return True
    log.info("server=%d: purged, 30 days after it removed the bot", server_id)
    return False


def expire(tx: Transaction) -> None:
    if expire_some(tx):
        tx.leave(Chore(ChoreKind.EXPIRY))


def expire_some(tx: Transaction) -> bool:
    """Drop what is over, and shorten waits that a wrong clock began. Returns whether to go on."""
    proven = proven_time.get(tx.db)
    # Unless the two agree it may be the clock that is wrong, and moving dates would pay twice.
    clock_is_right = abs(tx.now - proven) <= CLOCK_SLACK_SECONDS
    if clock_is_right and expiry.bring_some_back(tx.db, max(int(tx.now), proven)):
        return True
    return expiry.drop_some(tx.db, _surely_past(tx))


def retry_pending(tx: Transaction) -> None:
    """For a reset or an erasure that failed when its turn came."""
    tx.freed_chips_of |= members.waiting(tx.db)


def _surely_past(tx: Transaction) -> int:
    return min(int(tx.now), proven_time.get(tx.db))


def _remove_tables(tx: Transaction, gone: list[TableId]) -> None:
    for table_id in gone:
        tables.remove(tx, table_id)
