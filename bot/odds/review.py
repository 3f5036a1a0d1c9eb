"""Grades a recorded round: each decision against the hint that the player could have had."""

from msgspec.structs import asdict, replace

from bot.game.chips import Chips
from bot.game.hand import INSURANCE_MOVES, Move
from bot.game.records.replay import Replay
from bot.game.spots import Position, spot_of
from bot.game.view import RoundView, view_round
from bot.odds.advice import advise
from bot.odds.chart import strategy_chart
from bot.odds.edge import game_ev
from bot.odds.results import Decision, SeatGrade, Verdict


def judge(
    view: RoundView,
    seat: int,
    move: Move,
    insured: Chips | None = None,
    *,
    counting: bool,
    balance: Chips | None = None,
) -> Verdict:
    """Grade one move. Tables, reviews and drills all use this.

    If `insured` is not given, insurance is taken to be for the most that the player can buy.
    """
    advice = advise(view, seat, counting=counting, balance=balance)
    gain = advice.gains[move]
    if move is Move.INSURE and insured:
        gain *= insured / advice.insurance
    cost, moves = advice.gains[advice.best] - gain, tuple(advice.gains)
    position = Position.at(view, seat)
    spot = spot_of(position.hand, position.shown, moves)
    charted = strategy_chart(view.rules).move(spot, moves, len(position.hand.cards))
    return Verdict(move, cost, advice, position, spot, charted, counting)


def stands_alone(mistake: Decision) -> bool:
    """Whether the move is a mistake away from its table too, with a new shoe and enough chips.

    The best move may differ there, as when a player who was all in could not double.
    """
    return judge(mistake.position.view(), 0, mistake.move, counting=False).is_mistake


def grade(played: Replay, *, several_hands: bool = False) -> tuple[SeatGrade, ...]:
    """Grade each player of a round. A better move that they could not afford does not count.

    With `several_hands`, every seat is one player's. They get one grade, in which their answer
    about insurance is one decision.
    """
    dealt = played.steps[0].round
    ev, counting = game_ev(dealt.rules), dealt.rules.hints == "counting"
    bets = [seat.bet for seat in dealt.seats]
    if several_hands:
        bets = [sum(bets)]
    decisions: list[list[Decision]] = [[] for _ in bets]
    for index, (round, made, _) in enumerate(played.moves()):
        action, view, staked = made.action, view_round(round), made.staked
        if several_hands and action.move in INSURANCE_MOVES:
            if action.seat:
                continue
            staked = sum(seat.insurance or 0 for seat in played.steps[-1].round.seats)
            action, view = replace(action, amount=staked), view.with_bets_pooled()
        # Whatever was noted, they did afford the move that they made.
        balance = None if action.balance is None else max(action.balance, staked)
        verdict = judge(
            view, action.seat, action.move, action.amount, counting=counting, balance=balance
        )
        decisions[0 if several_hands else action.seat].append(
            Decision(**asdict(verdict), index=index, timeout=action.timeout)
        )
    return tuple(
        SeatGrade(tuple(own), bet * ev - sum(decision.cost for decision in own))
        for bet, own in zip(bets, decisions, strict=True)
    )
