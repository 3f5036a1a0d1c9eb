"""The messages for the daily, the rescue and gifts."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.features.economy.refusals import DailyOffered, RescueOffered
from bot.features.economy.service import Claimed, Gift
from bot.game.people import Person
from bot.store.ledger_reports import LedgerEntry
from bot.ui.layout.components import (
    Component,
    Layout,
    button,
    layout,
)
from bot.ui.layout.routes import Route
from bot.ui.table.offers import ways_out
from bot.ui.words.language import _, ngettext
from bot.ui.words.text import (
    chip_count,
    chips,
    relative_time,
    sentences,
    verbatim,
)

RESCUE = Route[()]("rescue")
DAILY = Route[()]("daily")


def daily(claimed: Claimed) -> str:
    due = _("Your next daily is due {when}.").format(when=relative_time(claimed.next_at))
    return sentences(_claimed(claimed), due)


def back_to_the_table(claimed: Claimed) -> Layout:
    return layout(sentences(_claimed(claimed), _("Back to the table!")))


def gift(taker: Person, given: Gift) -> str:
    """The reply to the giver of a gift."""
    return _("You gave **{name}** **{amount}**, and have {left} left.").format(
        name=verbatim(taker.name), amount=chips(given.amount), left=chips(given.left)
    )


def gift_news(giver: Person, taker: Person, given: Gift) -> str:
    """The message that tells a member of a gift to them."""
    return ngettext(
        "🎁 {member}, **{name}** gave you **{amount}** chip.",
        "🎁 {member}, **{name}** gave you **{amount}** chips.",
        chip_count(given.amount),
    ).format(member=f"<@{taker.id}>", name=verbatim(giver.name), amount=chips(given.amount))


def gifts_received(gifts: Sequence[LedgerEntry]) -> list[str]:
    return [
        _("-# 🎁 {amount} from {name}, {when}").format(
            amount=chips(each.amount),
            name=verbatim(each.source_name) if each.source_name else _("a former player"),
            when=relative_time(each.at),
        )
        for each in gifts
    ]


def _claimed(claimed: Claimed) -> str:
    return ngettext(
        "Here is **{amount}** chip. You have {balance}.",
        "Here are **{amount}** chips. You have {balance}.",
        chip_count(claimed.amount),
    ).format(amount=chips(claimed.amount), balance=chips(claimed.balance))


@ways_out.register
def _offer_the_rescue(why: RescueOffered) -> list[Component]:
    return [button(_("Take the rescue"), RESCUE(), ButtonStyle.success)]


@ways_out.register
def _offer_the_daily(why: DailyOffered) -> list[Component]:
    return [button(_("Take the daily"), DAILY(), ButtonStyle.success)]
