"""Which game a player means when they ask for help, the rules or a chart."""

from enum import StrEnum, auto
from typing import NamedTuple

from bot.engine import channels, solo
from bot.engine.seats import seats_of
from bot.engine.transaction import Transaction
from bot.game.chips import PRACTICE_POOL, PlayerId
from bot.game.rules import Rules
from bot.game.table.modes.home import HomeGame
from bot.game.table.modes.solo import solo_rules, with_unused_options_of
from bot.game.table.state import Table
from bot.store import tables
from bot.store.displays import Place


class TableKind(StrEnum):
    """The kinds of table that a player can reach from a channel."""

    CHANNEL = auto()
    SOLO = auto()
    TOURNAMENT = auto()
    PRACTICE = auto()


class Game(NamedTuple):
    """The game at one of the tables that a player can reach."""

    at: TableKind
    rules: Rules  # The rules of the round in play, or else of the next round.
    next_rules: Rules
    has_hand: bool  # The player is in the round in play.
    is_home: bool = False
    is_picked: bool = False  # The player has picked this game for their own table, and plays there.


def within_reach(tx: Transaction, place: Place, player: PlayerId) -> list[Game]:
    """The channel's game, the player's solo game, and any tournament or practice game of theirs."""
    configured = channels.configured_rules(tx, place)
    shared = channels.find(tx, place)
    own = tables.load_if_readable(tx.db, solo.find(tx, place.server_id, player))
    own_rules = solo_rules(configured, own.table.own_game if own else None)
    at_own = _game(TableKind.SOLO, own.table if own else None, own_rules, player)
    practice_id = tables.owned_by(tx.db, place.server_id, player, PRACTICE_POOL)
    practice = tables.load_if_readable(tx.db, practice_id)
    sits_with_others = shared and shared.table.holds(player) and not shared.table.is_idle(tx.now)
    games = [
        _game(
            TableKind.CHANNEL,
            shared.table if shared else None,
            shared.table.rules if shared else configured,
            player,
        ),
        at_own._replace(
            rules=with_unused_options_of(at_own.rules, configured),
            next_rules=with_unused_options_of(own_rules, configured),
            is_picked=configured.solo
            and own_rules != solo_rules(configured)
            and not sits_with_others,
        ),
        *(
            _game(TableKind.TOURNAMENT, seat.stored.table, seat.stored.table.rules, player)
            for seat in seats_of(tx, place.server_id, player)
            if seat.stored.table.bank.has_entrants() and seat.is_reached_from(tx, place)
        ),
    ]
    if practice:  # It comes last, because a practice hand gives way to any other.
        games.append(_game(TableKind.PRACTICE, practice.table, practice.table.rules, player))
    return games


def meant(tx: Transaction, place: Place, player: PlayerId, at: TableKind | None = None) -> Game:
    """The game that the player means.

    That is the game at the table of kind `at`, or with no `at` the one in which they have a hand.
    If there is no such game, it is the one that they have picked, or else the channel's.
    """
    games = within_reach(tx, place, player)
    usual = next((game for game in games if game.is_picked), games[0])
    return next((game for game in games if (game.at is at if at else game.has_hand)), usual)


def _game(at: TableKind, table: Table | None, next_rules: Rules, player: PlayerId) -> Game:
    live = table.live if table else None
    return Game(
        at,
        live.round.rules if live else next_rules,
        next_rules,
        has_hand=bool(live and live.seat_of(player) is not None),
        is_home=bool(table and isinstance(table.bank, HomeGame)),
    )
