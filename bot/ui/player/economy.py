"""Handouts, gifts and the leaderboard."""

from collections.abc import Callable, Sequence

from bot.engine.handouts import Claimed, Gift
from bot.engine.reports import Board
from bot.game.chips import PlayerId
from bot.game.people import Person
from bot.store.journal import Entry
from bot.store.scores import DECISIONS_TO_RANK, Order, Ranked
from bot.ui.layout.components import (
    Layout,
    layout,
    pager,
    separator,
)
from bot.ui.layout.routes import Route
from bot.ui.table.style import PLAIN
from bot.ui.words.language import _, ngettext, pgettext
from bot.ui.words.text import (
    chip_count,
    chips,
    lines,
    number,
    percent,
    relative_time,
    sentences,
    signed,
    verbatim,
)

BOARD = Route[PlayerId, Order, bool, int]("board")
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_SCORES: dict[Order, Callable[[int], str]] = {
    Order.BALANCE: chips,
    Order.NET: signed,
    Order.ACCURACY: lambda score: percent(score / 10_000, 1),
}


def daily(claimed: Claimed) -> str:
    due = _("Your next daily is due {when}.").format(when=relative_time(claimed.next_at))
    return sentences(_claimed(claimed), due)


def back_to_the_table(claimed: Claimed) -> Layout:
    return layout(sentences(_claimed(claimed), _("Back to the table!")))


def gift(taker: Person, given: Gift) -> str:
    return _("You gave **{name}** **{amount}**, and have {left} left.").format(
        name=verbatim(taker.name), amount=chips(given.amount), left=chips(given.left)
    )


def gift_news(giver: Person, taker: Person, given: Gift) -> str:
    return ngettext(
        "🎁 {member}, **{name}** gave you **{amount}** chip.",
        "🎁 {member}, **{name}** gave you **{amount}** chips.",
        chip_count(given.amount),
    ).format(member=f"<@{taker.id}>", name=verbatim(giver.name), amount=chips(given.amount))


def gifts_received(gifts: Sequence[Entry]) -> list[str]:
    return [
        _("-# 🎁 {amount} from {name}, {when}").format(
            amount=chips(each.amount),
            name=verbatim(each.source_name) if each.source_name else _("a former player"),
            when=relative_time(each.at),
        )
        for each in gifts
    ]


def leaderboard(board: Board, caller_id: int) -> Layout:
    names = PLAIN.among(each.person for each in (*board.rows, *filter(None, [board.own])))

    def line(ranked: Ranked) -> str:
        place = _MEDALS.get(ranked.rank, f"`{number(ranked.rank)}`")
        return f"{place} {names.name(ranked.person)} · **{_SCORES[board.order](ranked.score)}**"

    def page(index: int) -> str:
        return BOARD(caller_id, board.order, board.weekly, index)

    return layout(
        _title(board),
        lines(*map(line, board.rows)) or _("Nobody yet. Be the first: `/blackjack play`"),
        _accuracy_note() if board.order is Order.ACCURACY else None,
        separator(),
        _("Your place: {place}").format(place=line(board.own))
        if board.own
        else _("-# You have no place here yet."),
        pager(
            page(board.page - 1) if board.page else None,
            page(board.page + 1) if board.more else None,
            (pgettext("page", "Previous"), pgettext("page", "Next")),
        ),
    )


def _title(board: Board) -> str:
    match board.order:
        case Order.BALANCE:
            return _("## Most chips right now")
        case Order.NET if board.weekly:
            return _("## Biggest winnings this week")
        case Order.NET:
            return _("## Biggest winnings of all time")
        case Order.ACCURACY:
            return _("## Best play this week") if board.weekly else _("## Best play of all time")


def _accuracy_note() -> str:
    return _(
        "-# How often they chose the best move, in {decisions} or more unhinted decisions."
    ).format(decisions=number(DECISIONS_TO_RANK))


def _claimed(claimed: Claimed) -> str:
    return ngettext(
        "Here is **{amount}** chip. You have {balance}.",
        "Here are **{amount}** chips. You have {balance}.",
        chip_count(claimed.amount),
    ).format(amount=chips(claimed.amount), balance=chips(claimed.balance))
