"""Plays the basic hints through the real game core."""

import random
from math import sqrt

from bot.game.cards import points, rank
from bot.game.chips import CHIP
from bot.game.fairness import SECRET_BYTES
from bot.game.play import act, deal
from bot.game.round import Action
from bot.game.shoe import Shoe
from bot.game.view import view_round
from bot.odds.advice import advise
from bot.odds.counts import suited_cards

BET = 10 * CHIP
POINTS = bytes(map(points, range(256)))


def play_hints(rules, rounds, seed):
    """The mean gain per chip over rounds that each start a fresh shoe, and its standard error."""
    secrets = random.Random(seed)
    full = Shoe.resume(rules, bytes(SECRET_BYTES), ()).left
    suited = suited_cards(rules)
    hinted = {}
    total = squares = 0
    for _ in range(rounds):
        round = deal(rules, [BET], Shoe(secrets.randbytes(SECRET_BYTES), (), b"", full))
        while round.phase.live:
            key = round.phase, what_a_hint_sees(round.seats[0], round.dealer_shows, suited)
            if key not in hinted:
                advice = advise(view_round(round), 0, counting=False)
                hinted[key] = Action(0, advice.best)
            round = act(round, hinted[key])
        (net,) = round.nets()
        total += net
        squares += net * net
    mean = total / rounds
    return mean / BET, sqrt((squares / rounds - mean * mean) / (rounds - 1)) / BET


def what_a_hint_sees(seat, shown, suited):
    hand = seat.hands[seat.open_hand]
    first, *rest = bytes(hand.cards).translate(POINTS)
    same_rank = len(rest) == 1 and rank(hand.cards[0]) == rank(hand.cards[1])
    suits = hand.cards + shown if len(rest) == 1 and set(hand.cards).issubset(suited) else ()
    values = first, *sorted(rest), bytes(sorted(bytes(shown).translate(POINTS)))
    return values, suits, same_rank, hand.doubled, hand.free, len(seat.hands)
