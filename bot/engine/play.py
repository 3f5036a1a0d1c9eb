"""The jobs that a table's session runs: submitting a command, and opening or resuming the table."""

from dataclasses import replace
from typing import NamedTuple

from bot.engine import gate, tables, wallets
from bot.engine.broke import way_back
from bot.engine.refusals import Feature, SwitchedOff
from bot.engine.transaction import Transaction
from bot.game.chips import SERVER_POOL, PlayerId, TableId
from bot.game.hand import Move
from bot.game.refusals import Broke, Refusal
from bot.game.round import Phase
from bot.game.table.commands import Admission, Bet, CallOffLobby, Command, OpenHome, Play, Reopen
from bot.game.table.hosting import lobby_gives_way_to
from bot.game.table.view import TableView
from bot.store import displays, pools, servers
from bot.store import tables as stored_tables
from bot.store.displays import Place, Placement
from bot.store.pools import PoolKind
from bot.store.tables import StoredTable


class Resumed(NamedTuple):
    """What a session needs to carry on with a table."""

    view: TableView
    placement: Placement
    is_unshown: bool


def submit(tx: Transaction, table_id: TableId, place: Place, command: Command) -> TableView:
    """Load a table and run a command at it. `place` is where the command was given."""
    return submit_to(tx, tables.load(tx, table_id), place, command)


def submit_to(tx: Transaction, stored: StoredTable, place: Place, command: Command) -> TableView:
    """Check that a command is allowed, and run it at a loaded table.

    `place` is where the command was given.
    """
    tx.hooks.before_command.run(tx, stored, command)
    if isinstance(command, Admission):
        bank = stored.table.bank
        if bank.is_recorded() and not bank.has_entrants():
            gate.check_channel(tx, place)
            gate.check_role(tx, place, command.roles)
        gate.check_member(tx, place.server_id, command.person.id, to_bet=True)
        if bank.is_recorded():
            wallets.enrol(tx, place.server_id, command.person)
    elif isinstance(command, Play) and command.move is Move.INSURE and command.stakes_chips:
        _check_may_insure(tx, stored, command)
    if isinstance(command, Bet | OpenHome) and lobby_gives_way_to(
        stored.table, command.person.id, tx.now
    ):
        # Cancelling the lobby is a separate step, because it changes whose chips count.
        tables.run(tx, stored, CallOffLobby())
        stored = tables.load(tx, stored.id)
    if isinstance(command, OpenHome):
        command = _with_a_pool(tx, place.server_id, command)
    try:
        return tables.run(tx, stored, command)
    except Refusal as refusal:
        in_server_chips = stored.table.pool == SERVER_POOL
        if isinstance(refusal.why, Broke) and isinstance(command, Admission) and in_server_chips:
            raise way_back(tx, place.server_id, command.person.id, refusal.why) from None
        raise


def open_table(tx: Transaction, table_id: TableId, place: Place, player: PlayerId) -> TableView:
    """The view of a table that a player asks to see. A closed or long idle table is reopened."""
    stored = tables.load(tx, table_id)
    if stored.table.live or stored.table.bank.has_entrants():
        return tables.view(tx, stored)
    gate.check_channel(tx, place)
    gate.check_member(tx, place.server_id, player)
    table = stored.table
    if table.closed or (table.dealt and not table.cleared and table.is_idle(tx.now)):
        return tables.run(tx, stored, Reopen())
    return tables.view(tx, stored)


def visit(tx: Transaction, table_id: TableId, place: Place, player: PlayerId) -> TableView:
    """Look at a qualifying or practice table, which has the same rules in every channel."""
    return tables.look(tx, table_id)


def resume(tx: Transaction, table_id: TableId) -> Resumed | None:
    """Load what a new session needs, or return None if the table is gone."""
    if not (stored := stored_tables.load(tx.db, table_id)):
        return None
    return Resumed(
        tables.view(tx, stored),
        displays.placement(tx.db, table_id),
        stored_tables.is_unshown(tx.db, table_id),
    )


def save_placement(tx: Transaction, table_id: TableId, placement: Placement) -> None:
    """Store which message shows the table, and which old messages are left to delete."""
    displays.save_placement(tx.db, table_id, placement)
    stored_tables.wake(tx.db, table_id)  # There may be an old copy to delete.


def _check_may_insure(tx: Transaction, stored: StoredTable, command: Play) -> None:
    """Refuse insurance from a player who may not place a new bet.

    If insurance is not on offer, the game's own refusal is more helpful, so this check is skipped.
    """
    live = stored.table.live
    if live and live.round.phase is Phase.INSURANCE:
        gate.check_side_bet(tx, stored.server_id, command.person.id)


def _with_a_pool(tx: Transaction, server_id: int, command: OpenHome) -> OpenHome:
    """The command with a new pool for its home game. Refuses if home games are switched off."""
    if not servers.economy(tx.db, server_id).home_games:
        raise Refusal(SwitchedOff(Feature.HOME_GAMES))
    if command.terms.first_dealer:
        wallets.enrol_other(tx, server_id, command.terms.first_dealer)
    return replace(command, pool=pools.create(tx.db, server_id, PoolKind.HOME_GAME))
