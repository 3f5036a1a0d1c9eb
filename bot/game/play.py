"""Deals a round and applies moves. Automatic steps run until a person is needed."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.game.cards import is_ace
from bot.game.chips import Chips
from bot.game.hand import INSURANCE_MOVES, Hand, Kind, Move
from bot.game.refusals import CannotMove, InsuranceRange, Refusal
from bot.game.round import Action, Phase, Round, Seat
from bot.game.rules import Rules
from bot.game.shoe import Shoe, StackedShoe
from bot.game.variants import variant_of


def deal(rules: Rules, bets: Sequence[Chips], shoe: Shoe | StackedShoe) -> Round:
    each_pass = len(bets) + 1
    for _ in range(2 * each_pass):
        _, shoe = shoe.draw()
    *held, dealer = (tuple(shoe.drawn[i::each_pass]) for i in range(each_pass))
    seats = tuple(Seat(bet, (Hand(cards, bet),)) for bet, cards in zip(bets, held, strict=True))
    round = Round(rules, shoe, Hand(dealer), seats, Phase.INSURANCE)
    if is_ace(dealer[0]) and Move.INSURE in variant_of(rules).moves_offered(rules):
        return round
    return _begin_turns(round)


def act(round: Round, action: Action) -> Round:
    if why := round.bar(action.seat, action.move):
        raise Refusal(CannotMove(why, action.move, round.rules))
    round = replace(round, actions=(*round.actions, action))
    if action.move in INSURANCE_MOVES:
        round = _answer_insurance(round, action)
        return round if round.waiting() else _begin_turns(round)
    return _advance(_play_hand(round, action), [action.seat])


def time_out(round: Round, seat: int) -> Round:
    """Decline the seat's insurance, or finish its hands by standing as soon as they may."""
    if round.phase is Phase.INSURANCE:
        return act(round, Action(seat, Move.DECLINE, timeout=True))
    while legal := round.legal(seat):
        move = Move.STAND if Move.STAND in legal else Move.HIT
        round = act(round, Action(seat, move, timeout=True))
    return round


def _answer_insurance(round: Round, action: Action) -> Round:
    seat = round.seats[action.seat]
    if action.move is Move.INSURE and not 0 < action.amount <= seat.most_insurance:
        raise Refusal(InsuranceRange(seat.most_insurance))
    return _with_seat(round, action.seat, replace(seat, insurance=action.amount))


def _begin_turns(round: Round) -> Round:
    if round.variant.peeks(round.rules) and round.variant.kind(round.dealer) is Kind.NATURAL:
        return replace(round, phase=Phase.SETTLED)
    return _advance(replace(round, phase=Phase.TURNS), range(len(round.seats)))


def _play_hand(round: Round, action: Action) -> Round:
    position = round.seats[action.seat].open_hand
    assert position is not None
    hand = round.seats[action.seat].hands[position]
    match action.move:
        case Move.HIT:
            round, hand = _draw_to(round, hand)
        case Move.DOUBLE:
            round, hand = _draw_to(round, replace(hand, stake=2 * hand.stake, doubled=True))
        case Move.SPLIT:
            halves = (Hand((card,), hand.stake, split=True) for card in hand.cards)
            return _with_hands(round, action.seat, position, *halves)
        case _:
            hand = replace(hand, closed=True, surrendered=action.move is Move.SURRENDER)
    return _with_hands(round, action.seat, position, hand)


def _advance(round: Round, seats: Sequence[int]) -> Round:
    for seat in seats:
        round = _find_decision(round, seat)
    return round if round.waiting() else _play_dealer(round)


def _find_decision(round: Round, seat: int) -> Round:
    """Complete split hands and close finished ones until the seat has a choice or is done."""
    while (position := round.seats[seat].open_hand) is not None:
        hands = round.seats[seat].hands
        hand = hands[position]
        if len(hand.cards) == 1:
            round, hand = _draw_to(round, hand)
        elif round.variant.closes(round.rules, hand, len(hands)):
            hand = replace(hand, closed=True)
        else:
            break
        round = _with_hands(round, seat, position, hand)
    return round


def _play_dealer(round: Round) -> Round:
    variant, dealer = round.variant, round.dealer
    if any(variant.kind(hand) is Kind.TOTAL for seat in round.seats for hand in seat.hands):
        while variant.dealer_draws(round.rules, dealer):
            round, dealer = _draw_to(round, dealer)
    return replace(round, dealer=dealer, phase=Phase.SETTLED)


def _draw_to(round: Round, hand: Hand) -> tuple[Round, Hand]:
    card, shoe = round.shoe.draw()
    return replace(round, shoe=shoe), replace(hand, cards=(*hand.cards, card))


def _with_hands(round: Round, seat: int, position: int, *hands: Hand) -> Round:
    old = round.seats[seat]
    new = replace(old, hands=(*old.hands[:position], *hands, *old.hands[position + 1 :]))
    return _with_seat(round, seat, new)


def _with_seat(round: Round, position: int, seat: Seat) -> Round:
    return replace(round, seats=(*round.seats[:position], seat, *round.seats[position + 1 :]))
