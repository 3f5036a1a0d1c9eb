"""Refusals that come with buttons for what can be done instead."""

from enum import Enum
from functools import singledispatch

from discord import ButtonStyle

from bot.engine.refusals import ChipsInSoloHand
from bot.game.chips import Chips
from bot.game.refusals import Cause, HandUnfinished, Offer, Refusal, SittingOut, TableFull
from bot.ui.layout.components import Component, Layout, button, layout, row
from bot.ui.layout.routes import Route
from bot.ui.words.language import _, pgettext
from bot.ui.words.refusals import explain

# The first three arguments of PLAY_SOLO and JOIN_LINE are `Bets.amounts`.
PLAY_SOLO = Route[Chips, Chips, Chips]("play-solo", needs_member_permissions=True)
# The last argument is the version of the table's terms.
JOIN_LINE = Route[Chips, Chips, Chips, int]("join-line", needs_member_permissions=True)
CLEAR_BET = Route[int]("take-back")  # With the table's version when the bet was placed.
SHOW_HAND = Route[()]("show-hand")
LEAVE = Route[int]("leave")  # With the round whose hand is given up, or 0 to leave the line.


def refusal_message(refusal: Refusal) -> str | Layout:
    """A refusal in words, with buttons if there is something to do instead."""
    buttons = ways_out(refusal.why)
    return layout(explain(refusal), row(*buttons)) if buttons else explain(refusal)


def clear_bet_button(bet_since: int) -> Component:
    return button(_("Clear bet"), CLEAR_BET(bet_since))


@singledispatch
def ways_out(why: Enum | Cause) -> list[Component]:
    """The buttons to show under a refusal. A feature registers those for its own causes."""
    match why:
        case TableFull(offer=offer) | SittingOut(offer=offer):
            return _instead_of_a_seat(offer)
        case ChipsInSoloHand():
            return [button(_("Show my hand"), SHOW_HAND(), ButtonStyle.success)]
        case HandUnfinished(round=round, held_bet=held_bet, bet_since=bet_since):
            leave = button(pgettext("button", "Leave"), LEAVE(round), ButtonStyle.danger)
            return [clear_bet_button(bet_since), leave] if held_bet else [leave]
    return []


def _instead_of_a_seat(offer: Offer) -> list[Component]:
    buttons = []
    if offer.solo:
        buttons.append(
            button(_("Play solo"), PLAY_SOLO(*offer.bets.amounts()), ButtonStyle.success)
        )
    if offer.line_since is not None:
        buttons.append(
            button(_("Wait for a seat"), JOIN_LINE(*offer.bets.amounts(), offer.line_since))
        )
    return buttons
