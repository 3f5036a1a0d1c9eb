"""Grades a recorded round: each decision against the hint that the player could have had."""

from collections.abc import Sequence

from bot.game.chips import Chips
from bot.game.hand import STAKING_MOVES, Move
from bot.game.records.record import Script
from bot.game.records.replay import positions
from bot.game.round import Action
from bot.game.view import RoundView, view_round
from bot.odds.advice import advise
from bot.odds.edge import game_ev
from bot.odds.results import Decision, SeatGrade


def grade(
    script: Script,
    seen: bytes = b"",
    *,
    counting: bool,
    balances: Sequence[Chips | None] | None = None,
) -> tuple[SeatGrade, ...]:
    """Each seat's grade. `balances[i]` is what the player had left just before action `i`."""
    if balances is None:
        balances = [None] * len(script.actions)
    *before, _ = positions(script, seen)
    decisions: list[list[Decision]] = [[] for _ in script.bets]
    steps = zip(before, script.actions, balances, strict=True)
    for index, (round, action, balance) in enumerate(steps):
        view = view_round(round)
        if balance is not None:
            balance = max(balance, _paid_for(view, action))  # They did afford it.
        advice = advise(view, action.seat, counting=counting, balance=balance)
        gain = advice.gains[action.move]
        if action.move is Move.INSURE:
            gain *= action.amount / advice.insurance
        cost = advice.gains[advice.best] - gain
        decisions[action.seat].append(Decision(index, action.move, cost, advice, action.timeout))
    ev = game_ev(script.rules)
    return tuple(
        SeatGrade(tuple(made), bet * ev - sum(decision.cost for decision in made))
        for bet, made in zip(script.bets, decisions, strict=True)
    )


def _paid_for(view: RoundView, action: Action) -> Chips:
    seat = view.seats[action.seat]
    if action.move is Move.INSURE:
        return action.amount
    if action.move in STAKING_MOVES and seat.open_hand is not None:
        return seat.hands[seat.open_hand].stake
    return 0
