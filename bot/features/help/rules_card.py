"""The rules of a table, with their edge and the state of the shoe."""

from msgspec.structs import replace

from bot.engine.games import Game, TableKind
from bot.features.coaching.messages import edge_note
from bot.features.help.guide import HOME_GAME
from bot.game.chips import CHIP
from bot.game.rules import CLASSIC, Rules, differences
from bot.game.side_bets import SIDE_BETS
from bot.game.table.view import TableView
from bot.game.variants import variant_of
from bot.game.wagers import offers_side_bets
from bot.odds.results import Edge
from bot.ui.layout.components import Layout, button, layout, row
from bot.ui.layout.routes import Route
from bot.ui.words.language import _, ngettext, pgettext
from bot.ui.words.options import change_lines, option_line, option_lines
from bot.ui.words.side_bets import NAMES, edge_of
from bot.ui.words.text import dotted, labelled, lines, number
from bot.ui.words.vocabulary import vocabulary_of

ALL_RULES = Route[TableKind]("all-rules")

_ALWAYS_SHOWN = ("variant", "blackjack_pays", "hit_soft_17", "decks")
# The other rules that change the odds, with the most important first.
_SHOWN_IF_UNUSUAL = ("peek", "charlie", "double_on", "double_after_split", "surrender", "max_hands")
_MOST_UNUSUAL = 3  # So that the card fits a phone's screen.


def rules_layout(
    game: Game,
    edge: Edge,
    table: TableView | None,
    solo: TableView | None,
    *,
    in_a_tournament: bool,
) -> Layout:
    """The main rules, on one phone screen. `table` and `solo` are the tables whose shoes it has."""
    rules = _as_played(game, table)
    changed = differences(CLASSIC, rules)
    offered = variant_of(rules).options
    unusual = [key for key in _SHOWN_IF_UNUSUAL if key in changed and key in offered]
    keys = [*(key for key in _ALWAYS_SHOWN if key in offered), *unusual[:_MOST_UNUSUAL]]
    facts = (
        *(option_line(rules, key) for key in keys),
        None if "blackjack_pays" in offered else vocabulary_of(rules).pays(rules),
        _("Bets: **{least}** to **{most}**").format(
            least=number(rules.min_bet), most=number(rules.max_bet)
        ),
        _("This table's shoe: {state}").format(state=_shoe(table))
        if table and table.dealt
        else None,
        _("Your solo shoe: {state}").format(state=_shoe(solo)) if solo and solo.dealt else None,
    )
    changes = change_lines(game.rules, game.next_rules)
    return layout(
        lines(_title(game), *(f"- {fact}" for fact in facts if fact)),
        edge_note(edge),
        _("Your tournament has its own rules. Tap **Help** at its table to see them.")
        if in_a_tournament and game.at is not TableKind.TOURNAMENT
        else None,
        lines(_("### From the next round"), f"-# {dotted(*changes)}") if changes else None,
        below=[row(button(pgettext("button", "All rules"), ALL_RULES(game.at)))],
    )


def all_rules_layout(game: Game, table: TableView | None) -> Layout:
    """Every rule and setting of the game, with the side bets' edges."""
    rules = _as_played(game, table)
    return layout(
        lines(
            _title(game),
            str(HOME_GAME) if game.is_home else None,
            *(f"- {line}" for line in option_lines(rules)),
        ),
        _side_bet_edges(rules),
    )


def _as_played(game: Game, table: TableView | None) -> Rules:
    """The game's rules, with the maximum bet that a home game's dealer can cover."""
    rules = game.rules
    if game.is_home and table and table.home and table.home.dealer:
        return replace(rules, max_bet=max(rules.min_bet, table.maximum_bet // CHIP))
    return rules


def _title(game: Game) -> str:
    if game.at is TableKind.SOLO and not game.has_hand:
        return _("## Rules at your own table")
    if game.at is not TableKind.CHANNEL or change_lines(game.rules, game.next_rules):
        return _("## Rules of the hand in play")
    return _("## Rules of this home game") if game.is_home else _("## Rules at this table")


def _side_bet_edges(rules: Rules) -> str | None:
    edges = (labelled(NAMES[side], edge_of(side, rules)) for side in SIDE_BETS)
    return dotted(*edges) if offers_side_bets(rules) else None


def _shoe(view: TableView) -> str:
    if view.shuffle_next:
        return _("shuffled before the next round")
    left = view.cards_left
    return ngettext("{cards} card left", "{cards} cards left", left).format(cards=left)
