import random
from math import isfinite

import pytest
from msgspec.structs import replace

from bot.game.hand import Hand, Kind, Move
from bot.game.play import act, deal
from bot.game.round import Action, Phase
from bot.game.shoe import Shoe
from bot.game.variants import variant_of
from bot.game.view import view_round
from bot.odds.advice import advise
from tests.odds.limits import check_priceable
from tests.odds.positions import BET, random_rules


def decisions(rng, rules, seats, used):
    """Each decision of a round played at random, keen on splitting."""
    check_priceable(rules)
    seen = bytes(rng.sample(variant_of(rules).deck * rules.decks, used))
    round = deal(rules, [BET] * seats, Shoe.resume(rules, rng.randbytes(32), (), seen))
    while round.phase.live:
        seat = rng.choice(round.waiting())
        yield round, seat
        legal = round.legal(seat)
        move = Move.SPLIT if Move.SPLIT in legal else rng.choice(legal)
        round = act(round, Action(seat, move, BET // 2 if move is Move.INSURE else 0))


def check_sound(advice, rules):
    assert all(isfinite(gain) and abs(gain) <= 16 * BET for gain in advice.gains.values()), rules
    assert advice.gains[advice.best] == max(advice.gains.values())
    for chance in (advice.bust_chance, advice.dealer_bust_chance, advice.dealer_natural_chance):
        assert chance is None or 0 <= chance <= 1


@pytest.mark.parametrize("seed", range(25))
def test_advice_covers_exactly_the_legal_affordable_moves(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    for round, seat in decisions(rng, rules, 7, rng.randrange(40 * rules.decks)):
        balance = rng.choice([0, 1, BET - 1, BET, 3 * BET, 10**14])
        hand, price = round.seats[seat].hands[round.seats[seat].open_hand], {Move.INSURE: 1}
        for move in (Move.DOUBLE, Move.SPLIT):
            price[move] = 0 if round.variant.is_free(rules, hand, move) else BET
        advice = advise(view_round(round), seat, counting=rng.random() < 0.5, balance=balance)
        assert set(advice.gains) == {m for m in round.legal(seat) if price.get(m, 0) <= balance}
        check_sound(advice, rules)


@pytest.mark.parametrize("seed", range(25))
def test_a_shoe_that_runs_dry_still_gives_sound_advice(seed):
    rng = random.Random(seed)
    rules = random_rules(rng, decks=1, max_hands=4)
    for round, seat in decisions(rng, rules, rng.choice([1, 2, 7]), rng.randint(30, 44)):
        for counting in (False, True):
            check_sound(advise(view_round(round), seat, counting=counting), rules)


@pytest.mark.parametrize("seed", range(10))
def test_swapping_the_hole_card_changes_nothing(seed):
    rng = random.Random(seed)
    rules = random_rules(rng, decks=2)
    for round, seat in decisions(rng, rules, 3, 40):
        upcard, hole = round.dealer.cards
        other = rng.choice(round.shoe.left)
        dealer = Hand((upcard, other))
        peeked = (
            round.phase is Phase.TURNS and round.variant.dealer_kind(rules, dealer) is Kind.NATURAL
        )
        if peeked or dealer.cards[: len(round.dealer_shows)] != round.dealer_shows:
            continue
        drawn = bytearray(round.shoe.drawn)
        drawn[2 * len(round.seats) + 1] = other
        left = bytes(sorted(round.shoe.left.replace(bytes([other]), bytes([hole]), 1)))
        shoe = replace(round.shoe, drawn=bytes(drawn), left=left)
        swapped = replace(round, dealer=dealer, shoe=shoe)
        hints = [advise(view_round(each), seat, counting=True) for each in (round, swapped)]
        assert hints[0] == hints[1]
