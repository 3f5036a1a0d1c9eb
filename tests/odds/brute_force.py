"""Expected gains by dealing every possible card through the real core.

A *world* is a chance, a round and the cards left, sorted. The solver has no part in any figure: it
is asked only how to play split hands, as its figure for a split is that of its own strategy.
"""

from collections import Counter, defaultdict
from functools import cache, partial

from msgspec.structs import replace

from bot.game.hand import Hand, Kind, Move
from bot.game.play import act, deal
from bot.game.round import Action, Phase
from bot.game.shoe import StackedShoe
from bot.game.variants import variant_of
from bot.game.view import view_round
from bot.odds.advice import advise
from tests.odds.positions import BET


def brute_force(round, unseen):
    """Each legal move's gain for the only seat, with best play afterwards."""
    worlds = [(1.0, round.dealer_shows, bytes(sorted(unseen)))]
    for _ in range(2 - len(round.dealer_shows)):
        worlds = [
            (chance * share, (*dealer, card), rest)
            for chance, dealer, left in worlds
            for card, share, rest in _draws(left)
        ]
    rules, variant = round.rules, round.variant
    worlds = [
        (chance, replace(round, dealer=Hand(dealer)), left)
        for chance, dealer, left in worlds
        if not (variant.peeks(rules) and variant.dealer_kind(rules, Hand(dealer)) is Kind.NATURAL)
    ]
    decisions = {}
    _best_play(decisions, worlds)
    return decisions[worlds[0][1]]


def whole_game(rules):
    """The gain per chip with best play, and each move's gain at each unsplit decision."""
    decisions = {}
    return _value(_deals(rules), partial(_best_play, decisions)) / BET, decisions


def following(rules, choose):
    """The gain per chip of a player who always makes the move `choose(round)`."""
    return _value(_deals(rules), partial(_follow, choose)) / BET


def _best_play(decisions, worlds):
    round, chance = worlds[0][1], sum(chance for chance, _, _ in worlds)
    play_on = partial(_best_play, decisions)
    if round.phase is Phase.INSURANCE:
        decisions[round] = {Move.DECLINE: 0, Move.INSURE: _insuring(worlds) / chance}
        return _value(_after(worlds, Move.DECLINE), play_on)
    gains = {
        move: _splitting(worlds) if move is Move.SPLIT else _value(_after(worlds, move), play_on)
        for move in round.legal(0)
    }
    decisions[round] = {move: gain / chance for move, gain in gains.items()}
    return max(gains.values())


def _insuring(worlds):
    def stop_soon(round):
        return Move.STAND if Move.STAND in round.legal(0) else Move.HIT

    insured, declined = (
        _value(_after(worlds, move, amount), partial(_follow, stop_soon))
        for move, amount in ((Move.INSURE, BET // 2), (Move.DECLINE, 0))
    )
    return insured - declined


def _splitting(worlds):
    split = _after(worlds, Move.SPLIT)
    limits = range(2, worlds[0][1].rules.max_hands + 1)
    return max(_value(split, partial(_follow, partial(_as_if_alone, most))) for most in limits)


def _as_if_alone(most_hands, round):
    """Resplit up to a limit, and otherwise play each hand without a look at the others."""
    view = view_round(round)
    (seat,) = view.seats
    if Move.SPLIT in seat.legal and len(seat.hands) < most_hands:
        return Move.SPLIT
    legal = tuple(move for move in seat.legal if move is not Move.SPLIT)
    alone = replace(seat, hands=(seat.hands[seat.open_hand],), open_hand=0, legal=legal)
    return _hint(replace(view, seats=(alone,)))


@cache
def _hint(view):
    return advise(view, 0, counting=True).best


def _follow(choose, worlds):
    return _value(_after(worlds, choose(worlds[0][1])), partial(_follow, choose))


def _value(worlds, play_on):
    """The weighted gain. `play_on` gives that of live worlds which the player cannot tell apart."""
    gain, live = 0.0, defaultdict(list)
    for chance, round, left in worlds:
        if round.phase.live:
            live[round.seats, round.dealer_shows].append((chance, round, left))
        else:
            gain += chance * round.nets()[0]
    return gain + sum(map(play_on, live.values()))


def _deals(rules):
    shoe = bytes(sorted(variant_of(rules).deck * rules.decks))
    return _outcomes(1.0, partial(deal, rules, [BET]), StackedShoe(b""), shoe)


def _after(worlds, move, amount=0):
    action = Action(0, move, amount)

    def play(round, shoe):
        return act(replace(round, shoe=shoe), action)

    return [
        outcome
        for chance, round, left in worlds
        for outcome in _outcomes(chance, partial(play, round), round.shoe, left)
    ]


def _outcomes(chance, play, shoe, left):
    """The worlds that `play(shoe)` can lead to, one for each run of cards that it can draw."""
    worlds, untried = [], [(chance, shoe.drawn, left)]
    while untried:
        chance, stacked, left = untried.pop()
        round = play(replace(shoe, cards=stacked + left))
        # Past the stacked cards, it drew the first card left each time. Any other might have come.
        for _ in round.shoe.drawn[len(stacked) :]:
            first, *untaken = (
                (chance * share, stacked + bytes([card]), rest)
                for card, share, rest in _draws(left)
            )
            untried += untaken
            chance, stacked, left = first
        worlds.append((chance, round, left))
    return worlds


@cache
def _draws(left):
    """Each card that may come next, in order, with its chance and the cards that it leaves."""
    return [
        (card, count / len(left), left.replace(bytes([card]), b"", 1))
        for card, count in Counter(left).items()
    ]
