"""A channel's own table: the one that commands in that channel reach."""

from bot.engine import gate, tables
from bot.engine.rulebook import rulebook
from bot.engine.transaction import Transaction
from bot.game.chips import PlayerId, TableId
from bot.game.fairness import Chain
from bot.game.rules import Rules
from bot.game.table.state import Table
from bot.game.table.view import TableView
from bot.store import displays, servers
from bot.store import tables as stored_tables
from bot.store.displays import Place
from bot.store.tables import StoredTable


def find(tx: Transaction, place: Place) -> StoredTable | None:
    """The channel's table, or None if it has none yet."""
    table_id = displays.channel_table_at(tx.db, place)
    return tables.load(tx, table_id) if table_id else None


def find_or_create(tx: Transaction, place: Place) -> TableId:
    if table_id := displays.channel_table_at(tx.db, place):
        return table_id
    servers.add(tx.db, place.server_id)
    table = Table(configured_rules(tx, place), Chain.start(tx.entropy()))
    table_id = stored_tables.create(tx.db, place.server_id, table).id
    displays.add(tx.db, table_id, place, channel_table=True)
    return table_id


def create_for(tx: Transaction, place: Place, player: PlayerId) -> None:
    """Create the channel's table if it has none. Refuses a player who may not play there."""
    gate.check_channel(tx, place)
    gate.check_member(tx, place.server_id, player)
    find_or_create(tx, place)


def look(tx: Transaction, place: Place) -> TableView | None:
    """The public view of the channel's table, or None if it has no table."""
    stored = find(tx, place)
    return tables.view(tx, stored) if stored else None


def rules_dealt_at(tx: Transaction, place: Place) -> Rules:
    """The rules of the next deal in this channel."""
    stored = find(tx, place)
    return stored.table.rules if stored else configured_rules(tx, place)


def configured_rules(tx: Transaction, place: Place) -> Rules:
    """The rules that the admins' settings give this channel."""
    return rulebook(tx, place.server_id).rules(place.rules_channel)
