"""A command from a table's own session."""

from bot.engine import gate, handouts, tables, wallets
from bot.engine.refusals import Feature, SwitchedOff
from bot.engine.transaction import Transaction
from bot.game.chips import PlayerId
from bot.game.refusals import Broke, Refusal
from bot.game.table.commands import Admission, Command, OpenHome, Reopen
from bot.game.table.view import TableView
from bot.store import servers
from bot.store.tables import Place


def submit(tx: Transaction, place: Place, command: Command) -> TableView:
    if isinstance(command, Admission):
        gate.check_channel(tx, place)
        gate.check_member(tx, place.server_id, command.person.id, to_bet=True)
        wallets.enrol(tx, place.server_id, command.person)
    if isinstance(command, OpenHome) and not servers.economy(tx.db, place.server_id).home_games:
        raise Refusal(SwitchedOff(Feature.HOME_GAMES))
    if isinstance(command, OpenHome) and command.terms.first_dealer:
        wallets.enrol_other(tx, place.server_id, command.terms.first_dealer)
    stored = tables.load_or_create(tx, place)
    try:
        return tables.run(tx, stored, command)
    except Refusal as refusal:
        if isinstance(refusal.why, Broke) and isinstance(command, Admission):
            handouts.offer_rescue(tx, place.server_id, command.person.id, refusal.why)
        raise


def open_table(tx: Transaction, place: Place, player: PlayerId) -> TableView:
    stored = tables.load_or_create(tx, place)
    if stored.table.live:
        return tables.view(tx, stored)
    gate.check_channel(tx, place)
    gate.check_member(tx, place.server_id, player)
    return tables.run(tx, stored, Reopen()) if stored.table.closed else tables.view(tx, stored)
