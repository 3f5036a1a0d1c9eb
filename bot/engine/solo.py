"""A member's own table: one in each server, under the rules of whichever channel they are in.

It belongs to no channel, so nothing that happens to a channel reaches it, or shuffles its shoe.
"""

from collections.abc import Container
from dataclasses import replace
from typing import NamedTuple

from bot.engine import channels, gate, play, tables
from bot.engine.refusals import EngineWhy
from bot.engine.transaction import Transaction
from bot.game.chips import SERVER_POOL, PlayerId, TableId
from bot.game.fairness import Chain
from bot.game.people import Person
from bot.game.refusals import Refusal
from bot.game.rules import Look, Rules
from bot.game.table.commands import Bet, ChangeRules, Command, SetGame
from bot.game.table.modes.solo import SoloHouse, games_offered, solo_rules
from bot.game.table.state import Table
from bot.game.table.view import TableView
from bot.store import servers
from bot.store import tables as stored_tables
from bot.store.displays import Place
from bot.store.tables import StoredTable


class Options(NamedTuple):
    """A player's choices for their own table. They are stored with it, and erased with it."""

    games: dict[str | None, Rules]  # Those on offer. None is the channel's own.
    game: str | None
    hands: int
    look: Look
    tell_mistakes: bool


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
        rules = _allowed_rules(tx, place)
        stored = _under(tx, stored, rules)
        if command.in_public and not rules.solo_public:
            command = replace(command, in_public=False)
    return play.submit_to(tx, stored, place, command)


def visit(tx: Transaction, table_id: TableId, place: Place, player: PlayerId) -> TableView:
    """The view of a solo table, which takes this channel's rules unless a hand is in play.

    Nothing is checked during a hand, so its player can always finish it, in any channel.
    """
    stored = tables.load(tx, table_id)
    if not stored.table.live:
        stored = _under(tx, stored, rules_for(tx, place, player))
    return tables.view(tx, stored)


def may_play_in_public(
    tx: Transaction, place: Place, player: PlayerId, roles: Container[int]
) -> bool:
    """Whether a member's own table may be posted in this channel."""
    rules = channels.configured_rules(tx, place)
    return rules.solo and rules.solo_public and gate.may_play(tx, place, player, roles)


def options(tx: Transaction, table_id: TableId, place: Place) -> Options:
    """What a player has chosen for their own table, and the games on offer in this channel."""
    table = tables.load(tx, table_id).table
    rules = channels.configured_rules(tx, place)
    games = games_offered(rules)
    return Options(
        games,
        table.own_game if table.own_game in games else None,
        table.hands,
        table.own_look or rules.look,
        table.tell_mistakes,
    )


def pick_game(
    tx: Transaction, table_id: TableId, place: Place, person: Person, game: str | None
) -> None:
    """Change the game at a player's own table, or refuse if this channel does not offer it."""
    games = games_offered(rules_for(tx, place, person.id))
    if game not in games:
        raise Refusal(EngineWhy.GAME_NOT_OFFERED)
    tables.tell(tx, [table_id], SetGame(person, game, games[game]))


def look_for(tx: Transaction, place: Place, player: PlayerId) -> Look:
    """The style for a player's cards away from any table: their solo choice, or the channel's."""
    own = stored_tables.load_if_readable(tx.db, find(tx, place.server_id, player))
    return (own.table.own_look if own else None) or channels.configured_rules(tx, place).look


def rules_for(tx: Transaction, place: Place, player: PlayerId) -> Rules:
    """This channel's rules. Refuses unless the player may play at their own table there."""
    gate.check_channel(tx, place)
    gate.check_member(tx, place.server_id, player)
    return _allowed_rules(tx, place)


def rules_for_a_bet(tx: Transaction, place: Place, player: PlayerId) -> Rules:
    """This channel's rules. Unlike `rules_for`, it also refuses a player who is on a break."""
    gate.check_channel(tx, place)
    gate.check_member(tx, place.server_id, player, to_bet=True)
    return _allowed_rules(tx, place)


def _allowed_rules(tx: Transaction, place: Place) -> Rules:
    rules = channels.configured_rules(tx, place)
    if not rules.solo:
        gate.check_channel(tx, place)  # If no play at all is allowed here, say that instead.
        raise Refusal(EngineWhy.NO_SOLO)
    return rules


def _under(tx: Transaction, stored: StoredTable, channel_rules: Rules) -> StoredTable:
    """The table as it is in a channel with these rules. Its own are changed first, if need be."""
    rules = solo_rules(channel_rules, stored.table.own_game)
    if stored.table.configured == rules:
        return stored
    tables.run(tx, stored, ChangeRules(rules))
    return tables.load(tx, stored.id)
