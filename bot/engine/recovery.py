"""Voids rounds after a restore, an unreadable table or a fault in the game core.

Nothing else voids a round. If trouble with Discord did, a player with a losing hand could arrange
some.
"""

import logging

from msgspec.structs import replace

from bot.engine import channels, tables
from bot.engine.refusals import is_fault
from bot.engine.transaction import Transaction
from bot.game.chips import TableId
from bot.game.fairness import Chain
from bot.game.rules import CLASSIC
from bot.game.table.commands import Void
from bot.game.table.modes.solo import SoloHouse
from bot.game.table.notices import News, Notice
from bot.game.table.state import Table
from bot.game.table.view import TableView
from bot.store import backup, displays, meta, pools
from bot.store import tables as stored_tables
from bot.store.integrity import savepoint
from bot.store.pools import PoolKind

log = logging.getLogger(__name__)


def at_start(tx: Transaction) -> int:
    """Make a restored backup safe to play on, because its original went on to reveal its seeds.

    Returns the time before which any button belongs to another database, or 0 if that is unknown.
    """
    if is_restored := backup.claim_restore(tx.db):
        for table_id in stored_tables.every_id(tx.db):
            _void_or_replace(tx, table_id, Void(new_chain=True))
        log.warning("This database is a backup: live rounds were refunded and chains replaced")
    is_new = meta.get(tx.db, meta.UNANNOUNCED) is not None
    if is_restored or (is_new and not meta.get(tx.db, meta.FIRST_START)):
        meta.put(tx.db, meta.FIRST_START, b"%d" % tx.now)
    if is_restored or not meta.get(tx.db, meta.WELCOME_SINCE):
        # An upgraded or restored database may not know every server that has already met the bot.
        since = 0 if is_new and not is_restored else tx.now
        meta.put(tx.db, meta.WELCOME_SINCE, b"%d" % since)
    return int(meta.get(tx.db, meta.FIRST_START) or 0)


def void(tx: Transaction, table_id: TableId) -> None:
    """Void a table's round and refund its bets. An unusable table is replaced or removed."""
    if view := _void_or_replace(tx, table_id, Void()):
        tx.effects.tables[table_id] = None  # The view may be of a new table that replaced this one.
        tx.effects.tables[view.id] = view


def _void_or_replace(tx: Transaction, table_id: TableId, command: Void) -> TableView | None:
    """Void the round through the game core, so that it keeps its record, or replace the table."""
    try:
        with savepoint(tx.db):
            stored = stored_tables.load(tx.db, table_id)
            return tables.run(tx, stored, command) if stored else None
    except Exception as error:
        if not is_fault(error):
            raise
    return _replace(tx, table_id)


def _replace(tx: Transaction, old_id: TableId) -> TableView | None:
    """Refund an unusable table and put a new one in its place. A feature's is only removed."""
    old, place = tables.refund(tx, old_id), displays.place_of(tx.db, old_id)
    if pools.kind_of(tx.db, old.server_id, old.pool) not in (PoolKind.SERVER, PoolKind.HOME_GAME):
        # A qualifying or practice table is made again when it is next wanted. A final is cancelled.
        log.error("server=%d table=%d: unusable, so refunded and removed", old.server_id, old_id)
        tables.delete(tx, old_id)
        tx.hooks.table_lost.run(tx, old.server_id)
        return None
    notices = (Notice(News.VOIDED, 0),)
    table = Table(CLASSIC, Chain.start(tx.entropy()), version=old.version + 1, notices=notices)
    if place:
        table = replace(table, configured=channels.configured_rules(tx, place))
        new = stored_tables.create(tx.db, old.server_id, table)
        stored_tables.wake(tx.db, new.id)
        displays.hand_over(tx.db, old_id, new.id)
        stored_tables.delete(tx.db, old_id)
    else:  # It is given a channel's rules when its owner next looks at it.
        stored_tables.delete(tx.db, old_id)
        table = replace(table, bank=SoloHouse())
        new = stored_tables.create(tx.db, old.server_id, table, old.owner)
    where = place or f"server={old.server_id}"
    log.error("%s table=%d: unusable, so refunded and replaced by %d", where, old_id, new.id)
    return tables.view(tx, new)
