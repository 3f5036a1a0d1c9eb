"""Handouts, gifts and the leaderboard."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.engine.handouts import Claimed
from bot.engine.reports import Board
from bot.game.chips import Chips, PlayerId
from bot.game.people import Person
from bot.game.refusals import Refusal
from bot.store.scores import DECISIONS_TO_RANK, Order, Ranked
from bot.ui.layout.components import (
    Layout,
    button,
    layout,
    pager,
    row,
    separator,
)
from bot.ui.layout.routes import Route
from bot.ui.words.refusals import explain
from bot.ui.words.text import chips, lines, relative_time, signed, verbatim

BOARD = Route[PlayerId, Order, bool, int]("board")
RESCUE = Route[()]("rescue")
_ACCURACY = (
    f"-# How often they chose the best move, in {DECISIONS_TO_RANK} or more unhinted decisions."
)
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_TITLES = {Order.BALANCE: "Most chips", Order.NET: "Biggest winnings", Order.ACCURACY: "Best play"}
_SCORES: dict[Order, Callable[[int], str]] = {
    Order.BALANCE: chips,
    Order.NET: signed,
    Order.ACCURACY: lambda score: f"{score / 100:.1f}%",
}


def daily(claimed: Claimed) -> str:
    return f"{_claimed(claimed)} Your next daily is due {relative_time(claimed.next_at)}."


def rescue_offer(refusal: Refusal) -> Layout:
    return layout(explain(refusal), row(button("Take the rescue", RESCUE(), ButtonStyle.success)))


def rescue(claimed: Claimed) -> Layout:
    return layout(f"{_claimed(claimed)} Back to the table!")


def gift(taker: Person, amount: Chips, left: Chips) -> str:
    return f"You gave **{verbatim(taker.name)}** **{chips(amount)}**, and have {chips(left)} left."


def leaderboard(board: Board, caller_id: int) -> Layout:
    def line(ranked: Ranked) -> str:
        place = _MEDALS.get(ranked.rank, f"`{ranked.rank:,}`")
        return f"{place} {verbatim(ranked.name)} · **{_SCORES[board.order](ranked.score)}**"

    def page(number: int) -> str:
        return BOARD(caller_id, board.order, board.weekly, number)

    period = "right now" if board.order is Order.BALANCE else "of all time"
    if board.weekly and board.order is not Order.BALANCE:
        period = "this week"
    return layout(
        f"## {_TITLES[board.order]} {period}",
        lines(*map(line, board.rows)) or "Nobody yet. Be the first: `/blackjack play`",
        _ACCURACY if board.order is Order.ACCURACY else None,
        separator(),
        f"Your place: {line(board.own)}" if board.own else "-# You have no place here yet.",
        pager(
            page(board.page - 1) if board.page else None,
            page(board.page + 1) if board.more else None,
            ("Previous", "Next"),
        ),
    )


def _claimed(claimed: Claimed) -> str:
    return f"Here are **{chips(claimed.amount)}** chips. You have {chips(claimed.balance)}."
