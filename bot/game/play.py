"""Deals a round and applies moves. Automatic steps run until a person is needed.

Given a list of `events`, `deal` and `act` add to it all that happens, in order.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.game.cards import Card, is_ace
from bot.game.chips import Chips
from bot.game.events import CardDealt, DealerDrew, Event, HandClosed, MoveMade, WagerSettled
from bot.game.hand import INSURANCE_MOVES, Hand, Kind, Move
from bot.game.refusals import CannotMove, InsuranceRange, Refusal
from bot.game.round import Action, Phase, Round
from bot.game.rules import Rules
from bot.game.shoe import Shoe, StackedShoe
from bot.game.side_bets import Side, SideWager, line_of
from bot.game.wagers import Seat


def deal(
    rules: Rules,
    bets: Sequence[Chips],
    shoe: Shoe | StackedShoe,
    events: list[Event] | None = None,
    side_bets: Sequence[Sequence[SideWager]] = (),
) -> Round:
    """Deal a round, with one seat for each bet.

    `side_bets` holds each seat's side bets, and may be empty if nobody has any.
    """
    croupier = _Croupier(Round(rules, shoe, Hand(()), (), Phase.INSURANCE), events)
    croupier.deal(bets, side_bets or [()] * len(bets))
    return croupier.finish()


def act(round: Round, action: Action, events: list[Event] | None = None) -> Round:
    """The round after one move and its automatic steps. An illegal move raises a `Refusal`."""
    if why := round.why_not(action.seat, action.move):
        raise Refusal(CannotMove(why, action.move, round.rules, round.plain_moves(action.seat)))
    croupier = _Croupier(round, events)
    croupier.take(action)
    return croupier.finish()


def time_out(round: Round, seat: int) -> Round:
    """Decline the seat's insurance, or finish its hands as is done for an absent player."""
    if round.phase is Phase.INSURANCE:
        return act(round, Action(seat, Move.DECLINE, timeout=True))
    while legal := round.legal(seat):
        hand = round.seats[seat].hands[round.seats[seat].open_hand or 0]
        draws = Move.HIT in legal and round.variant.draws_when_absent(hand)
        move = Move.HIT if draws or Move.STAND not in legal else Move.STAND
        round = act(round, Action(seat, move, timeout=True))
    return round


class _Croupier:
    """A working copy of a round, used for the deal or one move and the automatic steps after it."""

    def __init__(self, round: Round, events: list[Event] | None) -> None:
        self._rules, self._variant = round.rules, round.variant
        self._shoe, self._dealer, self._seats = round.shoe, round.dealer, list(round.seats)
        self._phase, self._actions = round.phase, round.actions
        self._events = events

    def deal(self, bets: Sequence[Chips], side_bets: Sequence[Sequence[SideWager]]) -> None:
        held: list[tuple[Card, ...]] = [()] * len(bets)
        shown = self._variant.dealer_cards_shown
        for earlier_cards in range(2):
            for seat in range(len(bets)):
                held[seat] += (self._draw_for(seat, 0),)
            self._draw_for_dealer(face_up=earlier_cards < shown)
        for bet, cards, beside in zip(bets, held, side_bets, strict=True):
            with_upcard = (*cards, self._dealer.cards[0])
            decided = [replace(each, line=line_of(each.on, with_upcard)) for each in beside]
            self._seats.append(Seat(bet, (Hand(cards, bet),), tuple(decided)))
        ace_up = shown and is_ace(self._dealer.cards[0])
        if not (ace_up and Move.INSURE in self._variant.moves_offered(self._rules)):
            self._begin_turns()

    def take(self, action: Action) -> None:
        self._actions += (action,)
        if action.move in INSURANCE_MOVES:
            self._answer_insurance(action)
        else:
            self._play_hand(action)
            self._advance([action.seat])

    def finish(self) -> Round:
        seats = tuple(self._seats)
        round = Round(self._rules, self._shoe, self._dealer, seats, self._phase, self._actions)
        if self._events is not None:
            for seat in range(len(seats)):
                self._events += (WagerSettled(seat, *net) for net in round.settlement(seat).items())
        return round

    def _answer_insurance(self, action: Action) -> None:
        seat = self._seats[action.seat]
        if action.move is Move.INSURE and not 0 < action.amount <= seat.most_insurance:
            raise Refusal(InsuranceRange(seat.most_insurance))
        self._report(MoveMade(action, 0, action.amount))
        wager = SideWager(Side.INSURANCE, action.amount)
        self._seats[action.seat] = replace(seat, side_wagers=(*seat.side_wagers, wager))
        if all(each.insurance is not None for each in self._seats):
            self._begin_turns()

    def _begin_turns(self) -> None:
        rules, variant = self._rules, self._variant
        if variant.peeks(rules) and variant.dealer_kind(rules, self._dealer) is Kind.NATURAL:
            for position, seat in enumerate(self._seats):
                self._close(position, 0, seat.hands[0])
            self._phase = Phase.SETTLED
        else:
            self._phase = Phase.TURNS
            self._advance(range(len(self._seats)))

    def _play_hand(self, action: Action) -> None:
        seat, position = action.seat, self._seats[action.seat].open_hand
        assert position is not None
        hand, move = self._seats[seat].hands[position], action.move
        bet, adds_a_stake = self._seats[seat].bet, move in (Move.DOUBLE, Move.SPLIT)
        free = adds_a_stake and self._variant.is_free(self._rules, hand, move)
        self._report(MoveMade(action, position, bet if adds_a_stake and not free else 0))
        match move:
            case Move.HIT:
                self._add_card(seat, position, hand)
            case Move.DOUBLE:
                self._add_card(seat, position, replace(hand.raised(bet, free=free), doubled=True))
            case Move.SPLIT:
                self._put(seat, position, *hand.halves(bet, free=free))
            case _:
                self._close(seat, position, replace(hand, surrendered=move is Move.SURRENDER))

    def _advance(self, seats: Iterable[int]) -> None:
        for seat in seats:
            self._find_decision(seat)
        if all(seat.hands[-1].closed for seat in self._seats):
            self._play_dealer()

    def _find_decision(self, seat: int) -> None:
        """Complete split hands and close finished ones until the seat has a choice or is done."""
        while (position := self._seats[seat].open_hand) is not None:
            hands = self._seats[seat].hands
            hand = hands[position]
            if len(hand.cards) == 1:
                self._add_card(seat, position, hand)
            elif self._variant.closes(self._rules, hand, len(hands)):
                self._close(seat, position, hand)
            else:
                break

    def _play_dealer(self) -> None:
        rules, variant = self._rules, self._variant
        if Kind.TOTAL in (variant.kind(rules, hand) for seat in self._seats for hand in seat.hands):
            while variant.dealer_draws(rules, self._dealer):
                self._draw_for_dealer(face_up=True)
        self._phase = Phase.SETTLED

    def _add_card(self, seat: int, position: int, hand: Hand) -> None:
        cards = (*hand.cards, self._draw_for(seat, position))
        self._put(seat, position, replace(hand, cards=cards))

    def _close(self, seat: int, position: int, hand: Hand) -> None:
        self._put(seat, position, replace(hand, closed=True))
        if self._events is not None:
            self._events.append(HandClosed(seat, position, self._variant.kind(self._rules, hand)))

    def _put(self, seat: int, position: int, *hands: Hand) -> None:
        """Replace one of the seat's hands."""
        old = self._seats[seat]
        new = (*old.hands[:position], *hands, *old.hands[position + 1 :])
        self._seats[seat] = replace(old, hands=new)

    def _draw_for(self, seat: int, position: int) -> Card:
        card, self._shoe = self._shoe.draw(self._variant.deck)
        self._report(CardDealt(seat, position, card))
        return card

    def _draw_for_dealer(self, *, face_up: bool) -> None:
        card, self._shoe = self._shoe.draw(self._variant.deck)
        self._report(DealerDrew(card, face_up))
        self._dealer = Hand((*self._dealer.cards, card))

    def _report(self, event: Event) -> None:
        if self._events is not None:
            self._events.append(event)
