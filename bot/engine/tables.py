"""Runs a command through the game core, and stores the chips and the state that result."""

from bot.engine import wallets
from bot.engine.transaction import Transaction
from bot.game.chips import Chips, PlayerId
from bot.game.fairness import Chain
from bot.game.rules import CLASSIC, Rules
from bot.game.table.commands import Bet, Command, PlayerCommand
from bot.game.table.draft import Inputs
from bot.game.table.state import Table
from bot.game.table.step import step
from bot.game.table.view import TableView, view_table
from bot.store import history, ledger, members, tables
from bot.store.tables import Place, Placement, StoredTable


def submit(tx: Transaction, place: Place, command: Command) -> TableView:
    stored = _load_or_create(tx, place)
    if isinstance(command, Bet):
        wallets.enrol(tx, place.server_id, command.person)
    actor = [command.person.id] if isinstance(command, PlayerCommand) else []
    inputs = Inputs(_funds(tx, place, stored, *actor), tx.now, tx.entropy())
    table, events, transfers = step(stored.table, command, inputs)
    ledger.post(tx.db, place.server_id, transfers, tx.now, stored.id)
    for ended in events:
        history.add(tx.db, place.server_id, stored.id, ended, tx.now)
    tables.save(tx.db, stored.id, table)
    return _view(tx, place, StoredTable(stored.id, table))


def open_table(tx: Transaction, place: Place) -> TableView:
    return _view(tx, place, _load_or_create(tx, place))


def look(tx: Transaction, place: Place) -> TableView | None:
    stored = tables.load(tx.db, place.channel_id)
    return _view(tx, place, stored) if stored else None


def resume(tx: Transaction, place: Place) -> tuple[TableView | None, Placement]:
    return look(tx, place), tables.placement(tx.db, place.channel_id)


def rules_at(tx: Transaction, place: Place) -> Rules:
    """The rules of the next deal in this channel."""
    stored = tables.load(tx.db, place.channel_id)
    return stored.table.rules if stored else CLASSIC


def _load_or_create(tx: Transaction, place: Place) -> StoredTable:
    if stored := tables.load(tx.db, place.channel_id):
        return stored
    members.add_server(tx.db, place.server_id)
    return tables.create(tx.db, place, Table(CLASSIC, Chain.start(tx.entropy())))


def _funds(
    tx: Transaction, place: Place, stored: StoredTable, *others: PlayerId
) -> dict[PlayerId, Chips]:
    table = stored.table
    people = {*others, *(p.id for p in table.players), *(p.id for p in table.bank.people())}
    name = ledger.ledger_name(stored.id, table.bank.ledger())
    return ledger.wallets(tx.db, place.server_id, people, name)


def _view(tx: Transaction, place: Place, stored: StoredTable) -> TableView:
    # Only a bank with people of its own shows their chips.
    funds = _funds(tx, place, stored) if stored.table.bank.people() else {}
    return view_table(stored.id, stored.table, funds)
