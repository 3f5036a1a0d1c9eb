"""The messages for the daily, the rescue and gifts."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.economy.refusals import DailyOffered, RescueOffered
from bot.features.economy.service import Claimed, Gift
from bot.game.chips import Chips
from bot.game.people import Person
from bot.store.ledger_reports import LedgerEntry
from bot.ui.layout.components import Component, button
from bot.ui.layout.routes import Route
from bot.ui.table.offers import ways_out
from bot.ui.words.currency import money
from bot.ui.words.language import _
from bot.ui.words.text import chips, relative_time, verbatim

RESCUE = Route[()]("rescue")
DAILY = Route[()]("daily")


def gift(taker: Person, given: Gift) -> str:
    """The reply to the giver of a gift."""
    return _("You gave **{amount}** to **{name}**. You have {left} left.").format(
        name=verbatim(taker.name), amount=money(given.amount), left=chips(given.left)
    )


def gift_news(giver: Person, taker: Person, given: Gift) -> str:
    """The message that tells a member of a gift to them."""
    return _("🎁 {member}, **{name}** gave you **{amount}**!").format(
        member=f"<@{taker.id}>", name=verbatim(giver.name), amount=money(given.amount)
    )


def gifts_received(gifts: Sequence[LedgerEntry]) -> list[str]:
    return [
        _("-# 🎁 {amount} from {name}, {when}").format(
            amount=chips(each.amount),
            name=verbatim(each.source_name) if each.source_name else _("a former player"),
            when=relative_time(each.at),
        )
        for each in gifts
    ]


def claim_label(amount: Chips) -> str:
    """The label of a button that pays the player free chips."""
    # Translators: A button that collects free chips, as in "Claim 200".
    return _("Claim {amount}").format(amount=chips(amount))


def claimed_in_words(claimed: Claimed) -> str:
    return _("You claimed **{amount}**! You have {balance}.").format(
        amount=money(claimed.amount), balance=chips(claimed.balance)
    )


@ways_out.register
def _offer_the_rescue(why: RescueOffered) -> list[Component]:
    return [button(claim_label(why.rescue), RESCUE(), ButtonStyle.success)]


@ways_out.register
def _offer_the_daily(why: DailyOffered) -> list[Component]:
    return [button(claim_label(why.daily), DAILY(), ButtonStyle.success)]
