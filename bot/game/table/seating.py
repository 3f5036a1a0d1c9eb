"""Sitting down, betting and leaving."""

from fractions import Fraction

from bot.game.chips import CHIP, Chips, PlayerId
from bot.game.parsing.amounts import Exact, resolve
from bot.game.people import Person
from bot.game.refusals import AlreadyBet, Refusal, TableFull, Why
from bot.game.table.bankers import banker
from bot.game.table.commands import Bet, PlayerCommand
from bot.game.table.draft import Draft
from bot.game.table.notices import News
from bot.game.table.state import Clock, Player, Table

REMEMBERED_BETS = 24


def bet(draft: Draft, command: Bet) -> None:
    person = command.person
    _check_fresh(draft.table, command)
    if draft.table.closed and (draft.table.live or command.asked is not None):
        raise Refusal(Why.TABLE_CLOSED)
    if command.asked_before(draft.table.terms_since):
        raise Refusal(Why.TERMS_CHANGED)
    draft.change(closed=False)
    banker(draft).before_bet(person)
    # A regular who taps Bet again after a pause carries on; anyone else starts a new table.
    carrying_on = command.amount is None and draft.table.player(person.id)
    if draft.table.is_idle(draft.now) and not (carrying_on or draft.table.bank.holds(person.id)):
        draft.change(players=())
    _take_seat(draft, person)
    draft.set_bet(person.id, _amount_of(draft, command))
    if not (draft.table.live or draft.table.window):
        open_window(draft, draft.table.rules.bet_seconds)


def press_deal(draft: Draft, command: PlayerCommand) -> None:
    table = draft.table
    player = table.player(command.person.id)
    if table.live:
        raise Refusal(Why.ROUND_UNDER_WAY)
    if not (player and player.bet):
        raise Refusal(Why.NO_BET_TO_DEAL)
    if not may_press_deal(table):
        raise Refusal(Why.OTHERS_STILL_BETTING)
    draft.change_player(player.id, ready=True)


def may_press_deal(table: Table) -> bool:
    """Deal skips the wait for newcomers, but never cuts out someone who has a seat."""
    return bool(table.window and table.bettors) and (table.is_new or table.all_bets_in)


def leave(draft: Draft, command: PlayerCommand) -> None:
    table, player_id = draft.table, command.person.id
    _check_fresh(table, command)
    if not table.holds(player_id):
        raise Refusal(Why.NOT_SEATED)
    if table.bank.holds(player_id) and any(player.id == player_id for player in table.bettors):
        draft.set_bet(player_id, 0)  # Taking back a bet must not quit a whole game.
    else:
        release_seat(draft, player_id)
        draft.change_player(player_id, away=True)


def release_seat(draft: Draft, player_id: PlayerId) -> None:
    free_seat(draft, player_id)
    banker(draft).after_leaving(player_id)


def free_seat(draft: Draft, player_id: PlayerId) -> None:
    """Return an undealt bet and free the seat. A dealt hand still plays out."""
    if draft.table.player(player_id):
        draft.set_bet(player_id, 0)
        live = draft.table.live
        if live and live.seat_of(player_id) is not None:
            draft.change_player(player_id, leaving=True)
        else:
            draft.unseat(player_id)


def open_window(draft: Draft, seconds: int) -> None:
    draft.change(window=Clock(draft.version, seconds))


def close_window(draft: Draft) -> None:
    """End the betting. Those who let it pass lose their seats."""
    passed = [player.person for player in draft.table.players if not player.bet]
    if passed:
        draft.unseat(*(person.id for person in passed))
        draft.announce(News.SEAT_LOST, *passed)
    last_bets = draft.table.last_bets.copy()
    for player in draft.table.players:
        last_bets.pop(player.id, None)
        last_bets[player.id] = player.bet
    draft.change(window=None, last_bets=dict(list(last_bets.items())[-REMEMBERED_BETS:]))


def _check_fresh(table: Table, command: PlayerCommand) -> None:
    player = table.player(command.person.id)
    if player and command.seen_before(player.bet_since):
        raise Refusal(Why.STALE)


def _take_seat(draft: Draft, person: Person) -> None:
    table = draft.table
    player = table.player(person.id)
    others = [p for p in table.players if p.id != person.id and not p.leaving]
    # A seat is kept for its owner, unless the table has since been given fewer.
    rivals = [p for p in others if p.bet] if player and not player.leaving else others
    if len(rivals) >= table.rules.seats:
        raise Refusal(TableFull(table.rules.seats))
    if player:
        draft.change_player(person.id, person=person, leaving=False, away=False)
    else:
        draft.change(players=(*table.players, Player(person)))


def _amount_of(draft: Draft, command: Bet) -> Chips:
    table, player = draft.table, draft.seated(command.person.id)
    amount = command.amount
    if amount is None:
        if player.bet:
            raise Refusal(AlreadyBet(player.bet))
        if player.id not in table.last_bets:
            raise Refusal(Why.NO_EARLIER_BET)
        amount = Exact(Fraction(table.last_bets[player.id], CHIP))
    return resolve(
        amount,
        balance=draft.balance(player.id) + player.bet,
        minimum=table.rules.min_bet * CHIP,
        maximum=table.largest_bet(draft.funds),
    )
