"""Creates and removes practice tables. A player has at most one in each server."""

from bot.engine import gate, solo, tables
from bot.engine.transaction import Transaction
from bot.features.training.service import check_no_hand_without_hints
from bot.game.chips import PRACTICE_POOL, PlayerId
from bot.game.fairness import Chain
from bot.game.people import Person
from bot.game.rules import Rules
from bot.game.table.commands import Bet, Command, NewShoe, SetLook
from bot.game.table.modes.practice import Practice, practice_rules
from bot.game.table.state import Table
from bot.store import pools, servers
from bot.store import tables as stored_tables
from bot.store.displays import Place
from bot.store.tables import StoredTable


def open_table(tx: Transaction, place: Place, person: Person, game: Rules) -> bool:
    """Get the player's practice table ready to deal `game`, and return whether it now does.

    Other rules take a new shoe, so the table keeps its old ones while a hand is in play.
    """
    server_id, rules = place.server_id, practice_rules(game)
    servers.add(tx.db, server_id)
    gate.check_member(tx, server_id, person.id, to_bet=True)
    check_no_hand_without_hints(tx, server_id, person.id)
    look = solo.look_for(tx, place, person.id)
    table_id = stored_tables.owned_by(tx.db, server_id, person.id, PRACTICE_POOL)
    if not (stored := stored_tables.load_if_readable(tx.db, table_id)):
        remove_table(tx, server_id, person.id)  # In case there is one that cannot be read.
        pools.open_for_practice(tx.db, server_id)
        chain = Chain.start(tx.entropy())
        table = Table(rules, chain, bank=Practice(), pool=PRACTICE_POOL, own_look=look)
        stored_tables.create(tx.db, server_id, table, owner=person.id)
        return True
    if stored.table.own_look != look:
        tables.tell(tx, [stored.id], SetLook(person, look))
    if stored.table.configured == rules:
        return True
    if not stored.table.live:
        tables.tell(tx, [stored.id], NewShoe(person, rules))
    return not stored.table.live


def check_bet(tx: Transaction, stored: StoredTable, command: Command) -> None:
    """Refuse a practice bet during a hand without hints, because the practice table gives hints."""
    if isinstance(stored.table.bank, Practice) and isinstance(command, Bet):
        check_no_hand_without_hints(tx, stored.server_id, command.person.id)


def remove_table(tx: Transaction, server_id: int, player: PlayerId) -> None:
    """Delete the player's practice table, with any hand on it. It holds nothing of value."""
    if table_id := stored_tables.owned_by(tx.db, server_id, player, PRACTICE_POOL):
        tables.delete(tx, table_id)
