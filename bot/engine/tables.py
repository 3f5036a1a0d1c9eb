"""Runs a command through the game core, and stores the chips and the state that result."""

from collections.abc import Iterable

from bot.engine.rulebook import rulebook
from bot.engine.transaction import Transaction
from bot.game.chips import Chips, PlayerId
from bot.game.fairness import Chain
from bot.game.round import Phase
from bot.game.rules import Rules
from bot.game.table.commands import Command, PlayerCommand
from bot.game.table.draft import Inputs
from bot.game.table.state import Dealt, Table
from bot.game.table.step import step
from bot.game.table.view import TableView, view_table
from bot.store import history, ledger, scores, servers, stats, tables
from bot.store.tables import Place, Placement, StoredTable


def run(tx: Transaction, stored: StoredTable, command: Command, *, wake: bool = True) -> TableView:
    actor = [command.person.id] if isinstance(command, PlayerCommand) else []
    inputs = Inputs(funds(tx, stored, *actor), tx.now, tx.entropy())
    table, ended, transfers = step(stored.table, command, inputs)
    ledger.post(tx.db, stored.place.server_id, transfers, tx.now, stored.id)
    for dealt in ended:
        _record(tx, stored, dealt)
    freed = [person for dealt in ended for person in dealt.people]
    if table.bank.ledger() != stored.table.bank.ledger():
        freed += stored.table.bank.people()
    tx.freed_chips_of.update((stored.place.server_id, person.id) for person in freed)
    tables.save(tx.db, stored.id, table, wake=wake)
    return view(tx, stored._replace(table=table))


def tell(tx: Transaction, stored_tables: Iterable[StoredTable], command: Command) -> None:
    """Run a command that comes from outside the tables' sessions."""
    for stored in stored_tables:
        tx.effects.tables[stored.place] = run(tx, stored, command)


def load_or_create(tx: Transaction, place: Place) -> StoredTable:
    if stored := tables.load(tx.db, place):
        return stored
    servers.add(tx.db, place.server_id)
    return tables.create(
        tx.db, place, Table(configured_rules(tx, place), Chain.start(tx.entropy()))
    )


def look(tx: Transaction, place: Place) -> TableView | None:
    stored = tables.load(tx.db, place)
    return view(tx, stored) if stored else None


def resume(tx: Transaction, place: Place) -> tuple[TableView | None, Placement]:
    return look(tx, place), tables.placement(tx.db, place.channel_id)


def game_at(tx: Transaction, place: Place) -> tuple[Rules, bool]:
    """The rules of the next deal in this channel, and whether it is a home game's."""
    if stored := tables.load(tx.db, place):
        return stored.table.rules, bool(stored.table.bank.ledger())
    return configured_rules(tx, place), False


def configured_rules(tx: Transaction, place: Place) -> Rules:
    return rulebook(tx, place.server_id).rules(place.rules_channel)


def view(tx: Transaction, stored: StoredTable) -> TableView:
    # Only a bank with people of its own shows their chips.
    shown = funds(tx, stored) if stored.table.bank.people() else {}
    return view_table(stored.id, stored.table, shown)


def funds(tx: Transaction, stored: StoredTable, *others: PlayerId) -> dict[PlayerId, Chips]:
    table = stored.table
    people = {*others, *(p.id for p in table.players), *(p.id for p in table.bank.people())}
    name = ledger.ledger_name(stored.id, table.bank.ledger())
    return ledger.wallets(tx.db, stored.place.server_id, people, name)


def _record(tx: Transaction, stored: StoredTable, dealt: Dealt) -> None:
    server_id = stored.place.server_id
    position = history.add(tx.db, server_id, stored.id, dealt, tx.now)
    if not dealt.game and dealt.round.phase is Phase.SETTLED:
        stats.enqueue(tx.db, position)
        tx.effects.rounds_to_grade = True
        for person, net in zip(dealt.people, dealt.nets, strict=True):
            scores.add(tx.db, server_id, person.id, net, tx.now)
