"""Grades a recorded round: each decision against the hint that the player could have had."""

from bot.game.hand import Move
from bot.game.records.replay import Replay
from bot.game.view import view_round
from bot.odds.advice import advise
from bot.odds.edge import game_ev
from bot.odds.results import Decision, SeatGrade


def grade(played: Replay) -> tuple[SeatGrade, ...]:
    """Each seat's grade. A move that a noted balance did not cover is not held against them."""
    dealt = played.steps[0].round
    ev, counting = game_ev(dealt.rules), dealt.rules.hints == "counting"
    decisions: list[list[Decision]] = [[] for _ in dealt.seats]
    for index, (round, made, _) in enumerate(played.moves()):
        action = made.action
        # Whatever was noted, they did afford the move that they made.
        balance = None if action.balance is None else max(action.balance, made.staked)
        advice = advise(view_round(round), action.seat, counting=counting, balance=balance)
        gain = advice.gains[action.move]
        if action.move is Move.INSURE:
            gain *= action.amount / advice.insurance
        cost = advice.gains[advice.best] - gain
        decisions[action.seat].append(Decision(index, action.move, cost, advice, action.timeout))
    return tuple(
        SeatGrade(tuple(own), seat.bet * ev - sum(decision.cost for decision in own))
        for seat, own in zip(dealt.seats, decisions, strict=True)
    )
