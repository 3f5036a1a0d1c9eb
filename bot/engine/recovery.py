"""The only three things that void a round: a restore, an unreadable table, and a faulty core.

Trouble with Discord is not among them, or a player with a losing hand could arrange some.
"""

import logging

from bot.engine import tables
from bot.engine.faults import is_fault
from bot.engine.transaction import Transaction
from bot.game.fairness import Chain
from bot.game.table.commands import Void
from bot.game.table.notices import News, Notice
from bot.game.table.state import Table
from bot.game.table.view import TableView
from bot.store import backup, ledger, members
from bot.store import tables as stored_tables
from bot.store.integrity import savepoint
from bot.store.tables import Place

log = logging.getLogger(__name__)


def at_start(tx: Transaction) -> None:
    restored = backup.claim_restore(tx.db)
    for place in stored_tables.places(tx.db):
        try:
            stored = tables.load_or_create(tx, place)
            if restored:  # The original went on to reveal the secrets that this copy would use.
                with savepoint(tx.db):
                    tables.run(tx, stored, Void(new_chain=True))
        except Exception as error:
            if not is_fault(error):
                raise
            replace_table(tx, place)
    if restored:
        log.warning("This database is a backup: live rounds were refunded and chains replaced")


def void_round(tx: Transaction, place: Place) -> TableView:
    return tables.run(tx, tables.load_or_create(tx, place), Void())


def replace_table(tx: Transaction, place: Place) -> TableView:
    """Refund a table from the ledger alone, and put a new one in its place."""
    old_id, version = stored_tables.id_and_version(tx.db, place)
    placement = stored_tables.placement(tx.db, place.channel_id)
    ledger.refund_table(tx.db, place.server_id, old_id, tx.now)
    stored_tables.delete(tx.db, old_id)
    table = Table(
        tables.configured_rules(tx, place),
        Chain.start(tx.entropy()),
        version=version + 1,
        notices=(Notice(News.VOIDED, 0),),
    )
    stored = stored_tables.create(tx.db, place, table, awake=True)
    stored_tables.save_placement(tx.db, place.channel_id, placement)
    tx.freed_chips_of |= members.waiting(tx.db)  # There is no telling who was at it.
    log.error("%s table=%d: unusable, so refunded and replaced by %d", place, old_id, stored.id)
    return tables.view(tx, stored)
