"""A member's own table: one in each server, under the rules of whichever channel they are in.

It belongs to no channel, so nothing that happens to a channel reaches it, or shuffles its shoe.
"""

from bot.engine import channels, gate, play, tables
from bot.engine.refusals import EngineWhy
from bot.engine.transaction import Transaction
from bot.game.chips import SERVER_POOL, PlayerId, TableId
from bot.game.fairness import Chain
from bot.game.refusals import Refusal
from bot.game.rules import Look, Rules
from bot.game.table.commands import Bet, ChangeRules, Command
from bot.game.table.modes.solo import SoloHouse, solo_rules
from bot.game.table.state import Table
from bot.game.table.view import TableView
from bot.store import servers
from bot.store import tables as stored_tables
from bot.store.displays import Place
from bot.store.tables import StoredTable


def find(tx: Transaction, server_id: int, player: PlayerId) -> TableId | None:
    return stored_tables.owned_by(tx.db, server_id, player, SERVER_POOL)


def create_for(tx: Transaction, place: Place, player: PlayerId) -> None:
    """Create the player's solo table if they have none. Refuses if they may not play solo there."""
    rules_for(tx, place, player)
    find_or_create(tx, place, player)


def find_or_create(tx: Transaction, place: Place, player: PlayerId) -> TableId:
    if table_id := find(tx, place.server_id, player):
        return table_id
    servers.add(tx.db, place.server_id)
    rules = solo_rules(channels.configured_rules(tx, place))
    table = Table(rules, Chain.start(tx.entropy()), bank=SoloHouse())
    return stored_tables.create(tx.db, place.server_id, table, owner=player).id


def submit(tx: Transaction, table_id: TableId, place: Place, command: Command) -> TableView:
    """Run a command at a solo table. A new bet first gives the table this channel's rules."""
    stored = tables.load(tx, table_id)
    if isinstance(command, Bet) and not stored.table.live:
        stored = _under(tx, stored, _allowed_rules(tx, place))
    return play.submit_to(tx, stored, place, command)


def visit(tx: Transaction, table_id: TableId, place: Place, player: PlayerId) -> TableView:
    """The view of a solo table, which takes this channel's rules unless a hand is in play.

    Nothing is checked during a hand, so its player can always finish it, in any channel.
    """
    stored = tables.load(tx, table_id)
    if not stored.table.live:
        stored = _under(tx, stored, rules_for(tx, place, player))
    return tables.view(tx, stored)


def look_for(tx: Transaction, place: Place, player: PlayerId) -> Look:
    """The style for a player's cards away from any table: their solo choice, or the channel's."""
    own = stored_tables.load_if_readable(tx.db, find(tx, place.server_id, player))
    return (own.table.own_look if own else None) or channels.configured_rules(tx, place).look


def rules_for(tx: Transaction, place: Place, player: PlayerId) -> Rules:
    """The rules of solo play in this channel. Refuses unless the player may play solo there."""
    gate.check_channel(tx, place)
    gate.check_member(tx, place.server_id, player)
    return _allowed_rules(tx, place)


def _allowed_rules(tx: Transaction, place: Place) -> Rules:
    rules = channels.configured_rules(tx, place)
    if not rules.solo:
        gate.check_channel(tx, place)  # If no play at all is allowed here, say that instead.
        raise Refusal(EngineWhy.NO_SOLO)
    return solo_rules(rules)


def _under(tx: Transaction, stored: StoredTable, rules: Rules) -> StoredTable:
    """The table under these rules, changing its rules first if they differ."""
    if stored.table.configured == rules:
        return stored
    tables.run(tx, stored, ChangeRules(rules))
    return tables.load(tx, stored.id)
