"""The private message that offers a bet to a player who has just claimed free chips."""

from discord import ButtonStyle

from bot.game.chips import CHIP, Chips, PlayerId
from bot.game.rules import Rules
from bot.game.side_bets import Bets
from bot.game.table.view import TableView
from bot.ui.layout.components import Layout, button, layout, row
from bot.ui.layout.routes import Route
from bot.ui.table.house import small_bet
from bot.ui.table.offers import PLAY_SOLO
from bot.ui.words.language import _
from bot.ui.words.text import chips, lines

# A bet at the channel's table, with the version of its terms.
BET_AT_THE_TABLE = Route[Chips, int]("bet-at-the-table", needs_member_permissions=True)


def next_bet_offer(
    claimed: str, balance: Chips, rules: Rules, view: TableView | None, player: PlayerId
) -> Layout:
    """What the player claimed, and a button that places a small bet.

    The bet goes to the channel's table, which `view` shows, if they have a seat there or may not
    play solo. Otherwise it goes to their own table.
    """
    bet = small_bet(rules) if small_bet(rules) <= balance else rules.min_bet * CHIP
    if bet > balance:
        return layout(claimed)
    if view and not view.pool and (view.player(player) or not rules.solo):
        where = _("Tap to bet at this channel's table.")
        custom_id = BET_AT_THE_TABLE(bet, view.terms_since)
    elif rules.solo:
        where, custom_id = _("Tap to bet at your own table."), PLAY_SOLO(*Bets(bet).amounts())
    else:
        return layout(claimed)
    label = _("Bet {amount}").format(amount=chips(bet))
    return layout(lines(claimed, where), below=[row(button(label, custom_id, ButtonStyle.success))])
