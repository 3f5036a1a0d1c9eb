"""The forms that the table's buttons open.

Each form's id holds two versions of the table: when the question was asked, and the one on show.
"""

from discord import ui

from bot.game.chips import CHIP, Chips
from bot.game.side_bets import SIDE_BETS, Side
from bot.game.table.view import TableView
from bot.game.wagers import offers_side_bets
from bot.ui.layout.forms import form, text_field
from bot.ui.layout.routes import Route
from bot.ui.words.currency import in_chips, plain_money
from bot.ui.words.language import _
from bot.ui.words.side_bets import NAMES, edge_of, pay_range
from bot.ui.words.text import chips, dotted, sentences, verbatim

BET_ENTERED = Route[int, int]("bet", needs_member_permissions=True)
INSURANCE_ENTERED = Route[int, int]("insurance")
SIDE_BET_FIELDS = {Side.PAIRS: "pairs", Side.THREE_CARD: "three_card"}


def bet_form(view: TableView, balance: Chips, asked: int, seen: int) -> ui.Modal:
    least, most = chips(view.rules.min_bet * CHIP), chips(view.maximum_bet)
    # Translators: Use your language's typed words for "half" and "all".
    hint = _("From {least} to {most}. You can also type 1.5k, half or all.").format(
        least=least, most=most
    )
    amount = in_chips(balance) if view.pool else verbatim(plain_money(balance))
    held = _("You have **{amount}**.").format(amount=amount)
    if view.hands > 1:
        held = sentences(held, _("Each of your hands gets this bet and any side bets."))
    field = text_field("amount", _("Your bet"), hint)
    offered = SIDE_BETS if offers_side_bets(view.rules) else ()
    side_bets = (
        text_field(
            SIDE_BET_FIELDS[side],
            _("{name} side bet (optional)").format(name=NAMES[side]),
            dotted(_("Up to your bet"), pay_range(side), edge_of(side, view.rules)),
            required=False,
        )
        for side in offered
    )
    return form(_("Place your bet"), BET_ENTERED(asked, seen), held, field, *side_bets)


def insurance_form(premium: Chips, asked: int, seen: int) -> ui.Modal:
    hint = _("Up to {most}. Type 0 for no insurance.").format(most=chips(premium))
    return form(
        _("Insurance"), INSURANCE_ENTERED(asked, seen), text_field("amount", _("Amount"), hint)
    )
