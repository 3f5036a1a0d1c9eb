import random

import pytest

from bot.game.events import CardDealt, DealerDrew, HandClosed, MoveMade, WagerSettled
from bot.game.hand import Kind, Move
from bot.game.play import act, deal
from bot.game.records.record import Script
from bot.game.records.replay import replay
from bot.game.round import Action
from bot.game.rules import CLASSIC
from bot.game.shoe import Shoe
from bot.game.side_bets import Side
from bot.game.variants import PRESETS
from bot.game.view import view_round
from tests.support.cards import cards


def test_a_round_tells_all_that_happens_in_order():
    dealt = cards("8S AH 8D 5C 3S KS 9D 2H")
    insure, split, double, stand = moves = (
        Action(0, Move.INSURE, 300),
        *(Action(0, move) for move in (Move.SPLIT, Move.DOUBLE, Move.STAND)),
    )
    played = replay(Script(CLASSIC, (1000,), dealt, moves))
    assert [step.events for step in played.steps] == [
        [
            CardDealt(0, 0, dealt[0]),
            DealerDrew(dealt[1], face_up=True),
            CardDealt(0, 0, dealt[2]),
            DealerDrew(dealt[3], face_up=False),
        ],
        [MoveMade(insure, 0, staked=300)],
        [MoveMade(split, 0, staked=1000), CardDealt(0, 0, dealt[4])],
        [
            MoveMade(double, 0, staked=1000),
            CardDealt(0, 0, dealt[5]),
            HandClosed(0, 0, Kind.TOTAL),
            CardDealt(0, 1, dealt[6]),
        ],
        [
            MoveMade(stand, 1, staked=0),
            HandClosed(0, 1, Kind.TOTAL),
            DealerDrew(dealt[7], face_up=True),
            WagerSettled(0, 0, 2000),
            WagerSettled(0, 1, -1000),
            WagerSettled(0, Side.INSURANCE, -300),
        ],
    ]


@pytest.mark.parametrize("preset", PRESETS)
def test_the_events_the_round_and_its_view_agree(preset):
    rules, rng = PRESETS[preset], random.Random(preset)
    for _ in range(150):
        events = []
        round = deal(rules, [1000] * 3, Shoe.resume(rules, rng.randbytes(32), ()), events)
        while round.phase.live:
            seat = round.waiting()[0]
            legal = round.legal(seat)
            move = Move.SPLIT if Move.SPLIT in legal else rng.choice(legal)
            round = act(round, Action(seat, move, 200 if move is Move.INSURE else 0), events)

        drawn = bytes(e.card for e in events if isinstance(e, CardDealt | DealerDrew))
        assert drawn == round.shoe.drawn
        assert tuple(e.card for e in events if isinstance(e, DealerDrew)) == round.dealer.cards
        for i, (seat, shown) in enumerate(zip(round.seats, view_round(round).seats, strict=True)):
            closed = [e.kind for e in events if isinstance(e, HandClosed) and e.seat == i]
            assert closed == [hand.kind for hand in shown.hands]
            added = [e.staked for e in events if isinstance(e, MoveMade) and e.action.seat == i]
            assert seat.bet + sum(added) == seat.staked
            nets = [e.net for e in events if isinstance(e, WagerSettled) and e.seat == i]
            assert sum(nets) == round.nets()[i] == shown.net
            assert shown.net == sum(hand.net for hand in shown.hands) + shown.insurance_net
