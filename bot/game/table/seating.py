"""Sitting down, betting and leaving."""

from bot.game.chips import PlayerId
from bot.game.people import Person
from bot.game.refusals import HandUnfinished, Refusal, Why
from bot.game.side_bets import Bets
from bot.game.table import absences, line
from bot.game.table.bankers import banker
from bot.game.table.betting import bets_for
from bot.game.table.commands import Bet, Leave, PlayerCommand
from bot.game.table.draft import Draft
from bot.game.table.notices import News
from bot.game.table.parts import RESULT_SECONDS, Clock, Player
from bot.game.table.state import Table

REMEMBERED_BETS = 24
SESSION_GAP_SECONDS = 1800  # After a longer pause, totals and streaks start again.
CALLED_SECONDS = 30  # The least time to bet, for someone who must first notice a ping.


def bet(draft: Draft, command: Bet) -> None:
    """Place or change a player's bet, seating them and starting the betting clock if needed."""
    person = command.person
    _check_fresh(draft.table, command)
    if draft.table.closed and (draft.table.live or command.asked is not None):
        raise Refusal(Why.TABLE_CLOSED)
    if command.asked_before(draft.table.terms_since):
        raise Refusal(Why.TERMS_CHANGED)
    draft.change(closed=False)
    if banker(draft).seat_for_the_next_round(person):
        return
    banker(draft).before_bet(person)
    # A regular who taps Bet again after a pause carries on; anyone else starts a new table.
    carrying_on = command.amount is None and draft.table.player(person.id)
    if not carrying_on:
        _clear_if_idle(draft)
    if draft.now > draft.table.active_at + SESSION_GAP_SECONDS:
        for player in draft.table.players:
            draft.start_session(player.id)
    bets = bets_for(draft, command)
    absences.check_not_sitting_out(draft, person.id, bets)
    line.check_room(draft.table, person.id, bets)
    _take_seat(draft, person)
    draft.set_bets(person.id, bets)
    if bets.hands < draft.table.hands:
        draft.announce(News.FEWER_HANDS)
    banker(draft).after_bet(person)
    if not (draft.table.live or draft.table.window):
        _open_window(draft, draft.table.rules.bet_seconds)


def reopen(draft: Draft) -> None:
    """Open the table again, and clear its seats if it has gone idle."""
    draft.change(closed=False)
    _clear_if_idle(draft)


def clear_bet(draft: Draft, command: PlayerCommand) -> None:
    """Clear a player's undealt bet. Their seat and any dealt hand stay as they are."""
    _check_fresh(draft.table, command)
    player = draft.table.player(command.person.id)
    if not (player and player.bet and draft.table.bank.has_open_seats()):
        raise Refusal(Why.NO_BET_TO_CLEAR)
    draft.set_bets(player.id, Bets(0))


def press_deal(draft: Draft, command: PlayerCommand) -> None:
    """Mark a player who has bet as ready for the deal."""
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
    """Whether Deal may be pressed. It skips the wait for newcomers, but not for seated players."""
    return bool(table.window and table.bettors) and (table.is_new or table.all_bets_in)


def leave(draft: Draft, command: Leave) -> None:
    """Take a player out of the table or the queue. Giving up a hand must be confirmed.

    In a game with members, a player who has an undealt bet only has that bet refunded.
    """
    table, player_id = draft.table, command.person.id
    _check_fresh(table, command)
    if not table.holds(player_id):
        raise Refusal(Why.NOT_SEATED)
    agreed_in_an_earlier_round = command.giving_up not in (None, table.rounds_dealt)
    if agreed_in_an_earlier_round:
        _check_no_hand_is_dropped(table, command)
        raise Refusal(Why.STALE)
    if table.bank.holds(player_id) and any(player.id == player_id for player in table.bettors):
        draft.set_bets(player_id, Bets(0))  # Clearing a bet must not quit a whole game.
    elif table.place_in_line(player_id) is not None:
        draft.leave_line(player_id)
    else:
        _check_no_hand_is_dropped(table, command)
        release_seat(draft, player_id)
        draft.change_player(player_id, away=True)


def release_seat(draft: Draft, player_id: PlayerId) -> None:
    """Take a player out of the queue, their seat and the mode's game."""
    draft.leave_line(player_id)
    free_seat(draft, player_id)
    banker(draft).after_leaving(player_id)


def free_seat(draft: Draft, player_id: PlayerId) -> None:
    """Refund an undealt bet and free the seat. A dealt hand still plays out."""
    if draft.table.player(player_id):
        draft.set_bets(player_id, Bets(0))
        live = draft.table.live
        if live and live.seat_of(player_id) is not None:
            draft.change_player(player_id, leaving=True)
        else:
            draft.unseat(player_id)


def tend(draft: Draft) -> None:
    """Fill free seats from the queue, and start or stop the betting clock, after any step.

    The clock also runs while there is a queue, so that seats whose owners have gone are soon freed.
    Nobody is called while it runs, as they would get only the end of it.
    """
    if draft.table.line and not (draft.table.window and draft.table.players):
        draft.change(window=None)
        line.call(draft)
    table = draft.table
    if table.live:
        return
    anyone_called = any(player.called for player in table.players)
    if not (table.bettors or table.line or anyone_called):
        draft.change(window=None)
    elif table.window:
        return
    elif anyone_called:
        _open_window(draft, max(CALLED_SECONDS, table.rules.bet_seconds))
    else:
        nobody_awaited = table.all_bets_in and not table.is_new
        _open_window(draft, RESULT_SECONDS if nobody_awaited else table.rules.bet_seconds)


def close_window(draft: Draft) -> None:
    """End the betting. Those who let it pass lose their seats."""
    passed = [player for player in draft.table.players if not player.bet]
    for player in passed:
        if player.called:
            absences.note(draft, player.id)
    if passed:
        draft.unseat(*(player.id for player in passed))
        draft.announce(News.SEAT_LOST, *(player.person for player in passed))
    last_bets = draft.table.last_bets.copy()
    for player in draft.table.players:
        last_bets.pop(player.id, None)
        last_bets[player.id] = player.bets
    draft.change(window=None, last_bets=dict(list(last_bets.items())[-REMEMBERED_BETS:]))


def _clear_if_idle(draft: Draft) -> None:
    """Clear an idle table's seats, if anyone may sit there. Elsewhere the same people return."""
    table = draft.table
    if table.is_idle(draft.now) and table.bank.awaits_newcomers() and not table.bank.people():
        draft.change(
            players=(), cleared=True, notices=tuple(n for n in table.notices if not n.people)
        )


def _check_fresh(table: Table, command: PlayerCommand) -> None:
    player = table.player(command.person.id)
    if player and command.seen_before(player.bet_since):
        raise Refusal(Why.STALE)


def _check_no_hand_is_dropped(table: Table, command: Leave) -> None:
    live, player = table.live, table.player(command.person.id)
    if not (live and player) or player.away or command.giving_up == live.number:
        return
    seat = live.seat_of(player.id)
    if seat is not None and live.round.seats[seat].open_hand is not None:
        raise Refusal(
            HandUnfinished(live.number, live.round.rules, player.bets.total, player.bet_since)
        )


def _open_window(draft: Draft, seconds: int) -> None:
    draft.change(window=Clock(draft.version, seconds))


def _take_seat(draft: Draft, person: Person) -> None:
    draft.leave_line(person.id)
    if draft.table.player(person.id):
        draft.change_player(person.id, person=person, leaving=False, away=False)
    else:
        draft.change(players=(*draft.table.players, Player(person)))
