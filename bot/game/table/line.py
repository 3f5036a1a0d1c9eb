"""The queue for seats at a full table. Nobody's chips are taken while they wait."""

from bot.game.chips import PlayerId
from bot.game.refusals import AlreadyInLine, Offer, Refusal, TableFull, Why
from bot.game.side_bets import Bets
from bot.game.table import absences
from bot.game.table.commands import JoinLine, LeaveLine
from bot.game.table.draft import Draft
from bot.game.table.notices import News
from bot.game.table.parts import Player, SessionTotals, Waiter
from bot.game.table.state import Table

LONGEST_LINE = 50
ROUNDS_PER_SEAT = 10  # How many rounds a player may keep a seat while anyone waits.


def check_room(table: Table, player_id: PlayerId, bets: Bets) -> None:
    """Refuse someone for whom there is no seat, once those ahead of them have theirs."""
    player, place = table.player(player_id), table.place_in_line(player_id)
    if player and not player.leaving:
        # A seat is kept for its owner, unless the table has since been given fewer.
        has_room = sum(other.id != player_id for other in table.bettors) < table.rules.seats
    else:
        has_room = table.free_seats > (len(table.line) if place is None else place)
    if has_room:
        return
    raise (
        _full(table, bets)
        if place is None
        else Refusal(AlreadyInLine(place + 1, table.line[place].bets.main))
    )


def join(draft: Draft, command: JoinLine) -> None:
    """Put a player at the back of the queue."""
    table, person = draft.table, command.person
    if command.asked_before(table.terms_since):
        raise Refusal(Why.TERMS_CHANGED)
    if (player := table.player(person.id)) and not player.leaving:
        raise Refusal(Why.ALREADY_SEATED)
    if (place := table.place_in_line(person.id)) is not None:
        raise Refusal(AlreadyInLine(place + 1, table.line[place].bets.main))
    absences.check_not_sitting_out(draft, person.id, command.bets)
    if len(table.line) >= LONGEST_LINE:
        raise _full(table, command.bets)
    draft.change(line=(*table.line, Waiter(person, command.bets)))


def leave(draft: Draft, command: LeaveLine) -> None:
    """Give up a place in the queue. A player who has since been seated keeps the seat."""
    if draft.table.place_in_line(command.person.id) is None:
        raise Refusal(Why.NOT_IN_LINE)
    draft.leave_line(command.person.id)


def call(draft: Draft) -> None:
    """Give each free seat to whoever is next. "Bet again" then places the bet they queued with."""
    table = draft.table
    for person, bets in ((each.person, each.bets) for each in table.line[: table.free_seats]):
        draft.leave_line(person.id)
        if not table.player(person.id):  # They may be finishing a hand of their last session.
            draft.change(players=(*draft.table.players, Player(person)))
        draft.change_player(
            person.id, played=True, leaving=False, called=True, session=SessionTotals()
        )
        draft.change(last_bets=draft.table.last_bets | {person.id: bets})


def make_room(draft: Draft) -> None:
    """Make this deal the last for the longest-seated players, as many as the queue needs.

    Everyone may play `ROUNDS_PER_SEAT` rounds first.
    """
    table = draft.table
    wanted = max(0, len(table.line) - table.free_seats)
    longest_first = sorted(table.players, key=lambda player: -player.session.rounds)
    if due := [p for p in longest_first[:wanted] if p.session.rounds + 1 >= ROUNDS_PER_SEAT]:
        for player in due:
            draft.change_player(player.id, leaving=True)
        draft.announce(News.SEAT_PASSED_ON, *(player.person for player in due))


def _full(table: Table, bets: Bets) -> Refusal:
    line_since = table.terms_since if len(table.line) < LONGEST_LINE else None
    offer = Offer(bets, table.configured.solo, line_since)
    return Refusal(TableFull(table.rules.seats, len(table.line), offer))
