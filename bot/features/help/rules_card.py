"""The rules of a table, with their edge and the state of the shoe."""

from msgspec.structs import replace

from bot.engine.games import Game, TableKind
from bot.features.coaching.messages import edge_note
from bot.features.help.guide import HOME_GAME, SMALL_PRINT
from bot.game.chips import CHIP
from bot.game.rules import Rules
from bot.game.side_bets import SIDE_BETS
from bot.game.table.view import TableView
from bot.game.wagers import offers_side_bets
from bot.odds.results import Edge
from bot.ui.layout.components import Layout, layout
from bot.ui.words.language import _, ngettext
from bot.ui.words.options import change_lines, option_lines
from bot.ui.words.side_bets import NAMES, edge_of
from bot.ui.words.text import dotted, lines


def rules_layout(
    game: Game,
    edge: Edge,
    table: TableView | None,
    solo: TableView | None,
    *,
    in_a_tournament: bool,
) -> Layout:
    """The rules card. `table` and `solo` are the tables whose shoes it describes."""
    shown = game.rules
    changes = change_lines(shown, game.next_rules)
    if game.is_home and table and table.home and table.home.dealer:
        # The dealer's stack sets the maximum bet.
        shown = replace(shown, max_bet=max(shown.min_bet, table.maximum_bet // CHIP))
    shoes = (
        _("This table's shoe: {state}").format(state=_shoe(table))
        if table and table.dealt
        else None,
        _("Your solo shoe: {state}").format(state=_shoe(solo)) if solo and solo.dealt else None,
    )
    return layout(
        lines(
            _title(game),
            str(HOME_GAME) if game.is_home else None,
            *(f"- {line}" for line in (*option_lines(shown), *filter(None, shoes))),
        ),
        edge_note(edge),
        _side_bet_edges(shown),
        _("Your tournament has rules of its own: tap **Help** at its table.")
        if in_a_tournament and game.at is not TableKind.TOURNAMENT
        else None,
        lines(_("### From the next round"), *(f"- {each}" for each in changes))
        if changes
        else None,
        f"-# {SMALL_PRINT}",
    )


def _title(game: Game) -> str:
    if game.at is TableKind.SOLO and not game.has_hand:
        return _("## Rules at your own table")
    if game.at is not TableKind.CHANNEL or change_lines(game.rules, game.next_rules):
        return _("## Rules of the hand in play")
    return _("## Rules at this table")


def _side_bet_edges(rules: Rules) -> str | None:
    edges = (f"{NAMES[side]}: {edge_of(side, rules)}" for side in SIDE_BETS)
    return dotted(*edges) if offers_side_bets(rules) else None


def _shoe(view: TableView) -> str:
    if view.shuffle_next:
        return _("shuffled before the next round")
    left = view.cards_left
    return ngettext("{cards} card left", "{cards} cards left", left).format(cards=left)
