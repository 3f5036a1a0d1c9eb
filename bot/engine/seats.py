"""Where a person is sitting. They may have a seat at several tables at once."""

from typing import NamedTuple

from bot.engine.refusals import EngineWhy
from bot.engine.transaction import Transaction
from bot.game.chips import PlayerId
from bot.game.refusals import Refusal
from bot.store import displays, tables
from bot.store.displays import Place
from bot.store.tables import StoredTable


class TableSeat(NamedTuple):
    """A person's seat at one table."""

    stored: StoredTable
    has_hand: bool  # They are in the round in play.

    @property
    def is_in_a_final(self) -> bool:
        return self.stored.table.bank.has_entrants() and not self.stored.owner

    def is_reached_from(self, tx: Transaction, place: Place) -> bool:
        """Whether a command that is typed in `place` can be for this table."""
        return bool(self.stored.owner) or displays.place_of(tx.db, self.stored.id) == place


def seats_of(tx: Transaction, server_id: int, player: PlayerId) -> list[TableSeat]:
    """Every seat that the player has in the server, except at tables that cannot be read."""
    return [
        TableSeat(
            stored,
            has_hand=bool(stored.table.live and stored.table.live.seat_of(player) is not None),
        )
        for stored in tables.load_seating(tx.db, server_id, player)
    ]


def typed_move_table(tx: Transaction, place: Place, player: PlayerId) -> StoredTable | None:
    """The qualifying table or the final that a typed move is for, or None if it is for neither.

    It refuses if the move could also be for another table. A final counts even between hands, so
    that a late move for the final is never made on another hand.
    """
    meant = [
        seat.stored
        for seat in seats_of(tx, place.server_id, player)
        if (seat.has_hand or seat.is_in_a_final) and seat.is_reached_from(tx, place)
        if seat.stored.table.bank.is_recorded()  # A practice hand gives way to any other.
    ]
    if not any(stored.table.bank.has_entrants() for stored in meant):
        return None
    if len(meant) > 1:
        raise Refusal(EngineWhy.TWO_TABLES)
    return meant[0]


def is_in_a_final(tx: Transaction, server_id: int, player: PlayerId) -> bool:
    return any(seat.is_in_a_final for seat in seats_of(tx, server_id, player))
