"""Rules that the stock cases leave out."""

import pytest

from bot.game.hand import Move
from bot.game.records.record import Script
from bot.game.records.replay import IllegalMove, replay
from bot.game.round import Action
from bot.game.rules import Rules
from tests.support.cards import cards


def outcome(rules, dealt, moves):
    """The net of one bet of 100, or which move is illegal. Every card must be used."""
    actions = tuple(Action(0, Move(m), 50_00 * (m == "insure")) for m in moves.split())
    try:
        played = replay(Script(Rules(**rules), (100_00,), cards(dealt), actions))
    except IllegalMove as illegal:
        return f"illegal {actions[illegal.at].move}"
    assert played.cards_used() == len(cards(dealt))
    return played.nets()[0] / 100


@pytest.mark.parametrize(
    ("rules", "dealt", "moves", "expected"),
    [
        ({}, "10S 6H 8D AC", "stand", 100),
        ({"hit_soft_17": True}, "10S 6H 8D AC 2D", "stand", -100),
        ({"hit_soft_17": True}, "10S 7H 8D KC", "stand", 100),
        ({"blackjack_pays": "7:5"}, "AS 9H KD 7C", "", 140),
        ({"blackjack_pays": "1:1"}, "AS 9H KD 7C", "", 100),
        ({"blackjack_pays": "2:1"}, "AS 9H KD 7C", "", 200),
        ({}, "AS KH KD AC", "", 0),
        ({"peek": False}, "AS KH KD AC", "", 0),
        ({"peek": False}, "8S KH 8D AC 3S 10S 10D", "split double stand", -300),
        ({"peek": False}, "10S AH 6D KC 10D", "insure hit", 0),
        ({"peek": False}, "10S 9H 6D KC", "surrender", -50),
        ({"double_on": "10-11"}, "5S 9H 4D KC", "double", "illegal double"),
        ({"double_on": "9-11"}, "5S 9H 4D KC AS", "double", 200),
        ({}, "2S 9H 4D KC 3S", "hit double", "illegal double"),
        ({"double_after_split": False}, "8S 9H 8D KC 3S", "split double", "illegal double"),
        ({}, "JS 9H KD KC AS 10D", "split stand", 200),
        ({"max_hands": 1}, "8S 9H 8D KC", "split", "illegal split"),
        ({}, "AS 9H AD KC AH 9D", "split", 0),
        ({"resplit_aces": True}, "AS 9H AD KC AH 9D 9S 9C", "split split", 300),
        ({"resplit_aces": True}, "AS 9H AD KC AH 9D", "split stand", 0),
        ({"resplit_aces": True}, "AS 9H AD KC AH 9D", "split hit", "illegal hit"),
        ({"resplit_aces": True, "max_hands": 2}, "AS 9H AD KC AH 9D", "split", 0),
        ({"hit_split_aces": True}, "AS 9H AD KC 2H 8D 2D 8S", "split hit double", 300),
        ({"hit_split_aces": True}, "AS 9H AD KC AH", "split split", "illegal split"),
        ({}, "8S 9H 8D KC 7S", "split surrender", "illegal surrender"),
        ({"surrender": False}, "10S 9H 6D KC", "surrender", "illegal surrender"),
        ({"insurance": False}, "10S AH 6D KC", "", -100),
        ({}, "10S KH 6D 9C", "insure", "illegal insure"),
    ],
)
def test_option(rules, dealt, moves, expected):
    assert outcome(rules, dealt, moves) == expected
