import pytest
from msgspec.structs import replace

from bot.game.hand import Move
from bot.game.rules import Rules
from bot.game.view import view_round
from bot.odds.advice import advise
from tests.odds.brute_force import brute_force
from tests.odds.positions import cards, position

PONTOON = Rules(variant="pontoon", hit_soft_17=True)
MIXED = "A A 2 4 5 5 6 9 10 10 10"
SMALL = "A A 2 2 3 3 3 10 10 10"


def unseen(round, left):
    return cards(left) + round.dealer.cards[round.variant.dealer_cards_shown :]


@pytest.mark.parametrize(
    ("rules", "dealt", "moves", "left"),
    [
        (Rules(), "10 10 6 5", "", MIXED),
        (Rules(), "5 A 6 5", "decline", MIXED),
        (Rules(hit_soft_17=True), "A 6 6 5", "", MIXED),
        (Rules(), "2 9 3 5 4", "hit", MIXED),
        (Rules(peek=False), "5 10 6 A", "", MIXED),
        (Rules(peek=False, insurance=False), "9 A 7 10", "", MIXED),
        (PONTOON, "10 9 5 5", "", MIXED),
        (PONTOON, "A 2 4 3", "", "A 2 2 3 10 10 10 10"),
        (PONTOON, "2 2 3 3 4", "double", SMALL),
        (PONTOON, "A 2 4 3 6", "hit", SMALL),
        (PONTOON, "2 2 3 3 4 8", "hit hit", SMALL),
    ],
)
def test_unsplit_hands(rules, dealt, moves, left):
    round = position(rules, dealt, moves, left=left)
    advice = advise(view_round(round), 0, counting=True)
    assert advice.gains == pytest.approx(brute_force(round, unseen(round, left)), abs=1e-9)


def as_if_alone(most_hands):
    """Resplit up to a limit, and otherwise play each hand without a look at the others."""

    def choices(round):
        view = view_round(round)
        (seat,) = view.seats
        if Move.SPLIT in seat.legal and len(seat.hands) < most_hands:
            return [Move.SPLIT]
        legal = tuple(move for move in seat.legal if move is not Move.SPLIT)
        alone = replace(seat, hands=(seat.hands[seat.open_hand],), open_hand=0, legal=legal)
        return [advise(replace(view, seats=(alone,)), 0, counting=True).best]

    return choices


@pytest.mark.parametrize(
    ("rules", "dealt", "left"),
    [
        (Rules(resplit_aces=True), "A 10 A 9", "A A A A 7 9 10 10 10 10"),
        (Rules(hit_split_aces=True), "A 6 A 10", "A 5 5 9 9 9 10 10 10 10"),
        (Rules(), "9 6 9 10", "9 9 9 9 9 10 10 10 10 10"),
        (Rules(max_hands=3), "8 7 8 10", "3 3 8 8 8 10 10 10 10 10 10 10"),
        (Rules(max_hands=3, split_on="rank"), "K 6 K 9", "K K K Q Q Q Q 9 9 9"),
        (Rules(max_hands=2, peek=False), "9 10 9 A", "A 2 2 8 8 10 10 10 10 10"),
        (replace(PONTOON, max_hands=3), "A 9 A 9", "A 9 9 9 10 10 10 10 10 10 10"),
    ],
)
def test_splits(rules, dealt, left):
    round = position(rules, dealt, left=left)
    gain = advise(view_round(round), 0, counting=True).gains[Move.SPLIT]
    played = [
        brute_force(round, unseen(round, left), as_if_alone(most_hands))[Move.SPLIT]
        for most_hands in range(2, rules.max_hands + 1)
    ]
    assert gain == pytest.approx(max(played), abs=1e-9)
