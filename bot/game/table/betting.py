"""Turns a command to bet into amounts of chips, side bets included."""

from fractions import Fraction

from bot.game.chips import CHIP, Chips, PlayerId, whole
from bot.game.parsing.amounts import Amount, Exact, exactly, resolve
from bot.game.refusals import (
    AboveCover,
    AboveMaximum,
    AlreadyBet,
    BelowMinimum,
    HandsAboveMaximum,
    HandsOverBalance,
    NoSideBets,
    OverBalance,
    Refusal,
    SideBetRange,
    SideBetsOverBalance,
    Why,
)
from bot.game.rules import Rules
from bot.game.side_bets import Bets, Side, SideWager
from bot.game.table.commands import Bet
from bot.game.table.draft import Draft
from bot.game.table.state import Table
from bot.game.wagers import offers_side_bets


def bets_for(draft: Draft, command: Bet) -> Bets:
    """The bets that a command asks for. Any that break a limit or the balance are refused."""
    table, player_id = draft.table, command.person.id
    rules, player = table.rules, table.player(player_id)
    placed = player.bets if player else Bets(0)
    least, most = rules.min_bet * CHIP, table.maximum_bet(draft.funds)
    balance = draft.balance(player_id) + placed.total
    hands = table.hands_to_deal(balance)
    if command.amount is None:
        if placed.main and command.times == 1:
            raise Refusal(AlreadyBet(placed.main))
        # Start from the earlier bet, not the one now placed, so a second tap changes nothing.
        earlier = _earlier_bets(table, player_id)
        if not (earlier and _is_allowed(table.rules, earlier, hands)):
            raise Refusal(Why.NO_EARLIER_BET)
        if command.times != 1:
            earlier = _scaled(earlier, command.times, least, whole(most // hands))
        command = Bet.of(command.person, earlier)
    assert command.amount
    try:
        main = resolve(command.amount, balance=balance, minimum=least, maximum=most, hands=hands)
    except Refusal as refusal:
        most_each = whole(min(most, balance) // hands)
        if hands > 1 and isinstance(refusal.why, AboveMaximum):
            raise Refusal(HandsAboveMaximum(hands, most, most_each)) from None
        if hands > 1 and isinstance(refusal.why, OverBalance):
            raise Refusal(HandsOverBalance(hands, balance, most_each)) from None
        if isinstance(refusal.why, AboveMaximum) and most < rules.max_bet * CHIP:
            raise Refusal(AboveCover(most)) from None
        raise
    bets = Bets(main, hands=hands)
    for side, amount in command.side_bets:
        if amount != exactly(0):
            if not offers_side_bets(rules):
                raise Refusal(NoSideBets(rules))
            bets = Bets(bets.main, (*bets.side, _side_bet(side, amount, bets, balance)), hands)
    if bets.total > balance:
        raise Refusal(SideBetsOverBalance(bets.total, balance))
    return bets


def repeatable_bets(table: Table) -> dict[PlayerId, Bets]:
    """What Bet again would place for each player whose last bets the rules still allow."""
    rules, hands = table.rules, table.hands_to_deal()
    return {
        player_id: Bets(bets.main, bets.side, hands)
        for player_id, bets in table.last_bets.items()
        if _is_allowed(rules, bets, hands)
    }


def _is_allowed(rules: Rules, bets: Bets, hands: int) -> bool:
    is_within_limits = rules.min_bet * CHIP <= bets.main <= rules.max_bet * CHIP // hands
    return is_within_limits and (not bets.side or offers_side_bets(rules))


def _side_bet(side: Side, amount: Amount, so_far: Bets, balance: Chips) -> SideWager:
    hands = so_far.hands
    most = so_far.main * hands
    if not isinstance(amount, Exact):  # `all` and the like are held to what is left.
        most = max(CHIP * hands, min(most, whole(balance - so_far.total)))
    try:
        stake = resolve(amount, balance=balance, minimum=CHIP, maximum=most, hands=hands)
    except Refusal as refusal:
        if isinstance(refusal.why, AboveMaximum | BelowMinimum):
            raise Refusal(SideBetRange(side, so_far.main)) from None
        raise
    return SideWager(side, stake)


def _scaled(bets: Bets, times: Fraction, least: Chips, most: Chips) -> Bets:
    def within(stake: Chips, low: Chips, high: Chips) -> Chips:
        return max(low, min(whole(int(stake * times)), high))

    main = within(bets.main, least, most)
    return Bets(main, tuple(SideWager(w.on, within(w.stake, CHIP, main)) for w in bets.side))


def _earlier_bets(table: Table, player_id: PlayerId) -> Bets | None:
    if (place := table.place_in_line(player_id)) is not None:
        return table.line[place].bets
    return table.last_bets.get(player_id)
