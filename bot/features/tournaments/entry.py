"""Entering a tournament, withdrawing from it, and being taken out of it."""

from collections.abc import Iterator

from bot.engine import gate, wallets
from bot.engine.transaction import Transaction
from bot.features.tournaments import entrants, fees, pot, qualifying, standings, store
from bot.features.tournaments.common import advance_later, load_open
from bot.features.tournaments.entrants import Entrant
from bot.features.tournaments.events import TournamentChanged
from bot.features.tournaments.refusals import (
    FeeTooHigh,
    InLineForAPrize,
    IsARival,
    TooNewToPay,
    TournamentWhy,
)
from bot.features.tournaments.store import Tournament
from bot.game.chips import Chips, PlayerId
from bot.game.people import Party, Person
from bot.game.refusals import Refusal
from bot.game.table.modes.tournament import Final
from bot.game.tournament import Status, TournamentId
from bot.store import members, servers, tables
from bot.store.members import Task


def enter(
    tx: Transaction, server_id: int, tournament_id: TournamentId, who: Party, roles: frozenset[int]
) -> Tournament:
    """Enter a member in a tournament and take their fee, or refuse if they may not enter."""
    tournament, player = load_open(tx, server_id, tournament_id), who.person.id
    if not tournament.state.stage.takes_entries:
        raise Refusal(TournamentWhy.ENTRY_CLOSED)
    if entrants.has_entered(tx.db, tournament.id, player):
        raise Refusal(TournamentWhy.ALREADY_ENTERED)
    if entrants.any_banned_by(tx.db, tournament.id, player):
        raise Refusal(TournamentWhy.BANNED_A_RIVAL)
    gate.check_role(tx, tournament.place, roles)
    gate.check_member(tx, server_id, player, to_bet=True)
    wallets.enrol(tx, server_id, who.person)
    terms = tournament.state.terms
    if terms.entry:
        _check_may_pay(tx, tournament, who)
    pot.take_fee(tx, tournament, player)
    entrants.add(tx.db, tournament.id, server_id, player, terms.entry, terms.hands)
    tx.effects.events.add(TournamentChanged(tournament.id))
    return tournament


def leave(tx: Transaction, server_id: int, tournament_id: TournamentId, player: PlayerId) -> Chips:
    """Withdraw before the first hand. Returns the fee that was refunded."""
    tournament = load_open(tx, server_id, tournament_id)
    entrant = entrants.find(tx.db, tournament.id, player)
    if not entrant or entrant.status in (Status.WITHDRAWN, Status.REFUNDED):
        raise Refusal(TournamentWhy.NOT_ENTERED)
    if entrant.status is not Status.ENTERED:
        raise Refusal(TournamentWhy.TOO_LATE_TO_WITHDRAW)
    fees.withdraw(tx, server_id, entrant)
    return entrant.fee


def sit_out(tx: Transaction, server_id: int, player: PlayerId, until: float) -> None:
    """Withdraw a member who starts a break, from the tournaments that start before it ends.

    After a first hand the fee stays in, or a break would be a way out of a bad start.
    """
    for tournament, entrant in _entries(tx, server_id, player, Status.ENTERED):
        if tournament.state.starts_at < until:
            fees.withdraw(tx, server_id, entrant)


def strike_off(tx: Transaction, server_id: int, player: PlayerId) -> None:
    """Take a member out of every tournament. They forfeit those in which they have played."""
    for _, entrant in _entries(tx, server_id, player, Status.ENTERED):
        fees.withdraw(tx, server_id, entrant)
    for _, entrant in _entries(tx, server_id, player, Status.PLACED):
        _save_status(tx, entrant, Status.STRUCK_OFF)
    pot.pay_some(tx, server_id, player)


def forfeit_finals(tx: Transaction, server_id: int, player: PlayerId) -> bool:
    """Strike a member off wherever they are a finalist. Returns whether they were one."""
    forfeited = False
    for tournament, entrant in _entries(tx, server_id, player, Status.PLACED):
        if _is_a_finalist(tx, tournament, player):
            _save_status(tx, entrant, Status.STRUCK_OFF)
            forfeited = True
    return forfeited


def reinstate(tx: Transaction, server_id: int, player: PlayerId) -> None:
    """Give an unbanned member their place back, but only while qualifying lasts."""
    if Task.FORGET not in members.pending(tx.db, server_id, player):
        for tournament, entrant in _entries(tx, server_id, player, Status.STRUCK_OFF):
            if tournament.state.stage.takes_entries:
                _save_status(tx, entrant, Status.PLACED)


def check_not_rivals(tx: Transaction, server_id: int, moderator: PlayerId, member: Person) -> None:
    """Refuse a moderator who would gain by putting the member out of a tournament."""

    def competing_in(player: PlayerId) -> set[TournamentId]:
        entries = _entries(tx, server_id, player, Status.ENTERED, Status.PLACED)
        return {tournament.id for tournament, _ in entries}

    if moderator != member.id and competing_in(moderator) & competing_in(member.id):
        raise Refusal(IsARival(member.name))


def check_no_prize_at_stake(tx: Transaction, server_id: int, member: Person) -> None:
    """Refuse if taking the member out of a tournament, or letting them back in, would move a prize.

    That goes by the current standings, so entering is no shield against moderators.
    """
    for tournament, entrant in _entries(tx, server_id, member.id, Status.PLACED, Status.STRUCK_OFF):
        if entrant.status is Status.STRUCK_OFF and not tournament.state.stage.takes_entries:
            continue  # They are out for good.
        is_leading = entrants.place_of(tx.db, entrant) <= standings.places_that_count(tournament)
        if is_leading or _is_a_finalist(tx, tournament, member.id):
            raise Refusal(InLineForAPrize(member.name))


def erase(tx: Transaction, server_id: int, player: PlayerId) -> None:
    """Take a member out of every tournament, and remove their qualifying tables and their id."""
    strike_off(tx, server_id, player)
    for tournament_id in entrants.with_any_to_close(tx.db, server_id):
        if tournament := store.load(tx.db, tournament_id):
            qualifying.remove_table(tx, tournament, player)
    if entrants.erase(tx.db, server_id, player):
        # What they are owed may have been waiting for a reset, which will not now come.
        advance_later(tx, server_id)


def _entries(
    tx: Transaction, server_id: int, player: PlayerId, *statuses: Status
) -> Iterator[tuple[Tournament, Entrant]]:
    for tournament in store.open_in(tx.db, server_id):
        entrant = entrants.find(tx.db, tournament.id, player)
        if entrant and entrant.status in statuses:
            yield tournament, entrant


def _is_a_finalist(tx: Transaction, tournament: Tournament, player: PlayerId) -> bool:
    stored = tables.load_if_readable(tx.db, tournament.state.final_table)
    final = stored.table.bank if stored else None
    return isinstance(final, Final) and any(each.id == player for each in final.people())


def _save_status(tx: Transaction, entrant: Entrant, status: Status) -> None:
    entrants.save_status(tx.db, entrant, status)
    tx.effects.events.add(TournamentChanged(entrant.tournament))


def _check_may_pay(tx: Transaction, tournament: Tournament, who: Party) -> None:
    """Refuse a member who cannot afford the fee, or whose Discord account is too new.

    A fee ends up with other members, so it needs the same account age as a gift.
    """
    server_id, fee = tournament.place.server_id, tournament.state.terms.entry
    days = servers.economy(tx.db, server_id).gift_account_days
    if days and (old_enough := who.created_at + days * 86_400) > tx.now:
        raise Refusal(TooNewToPay(days, old_enough))
    if fee > (free := wallets.balance(tx, server_id, who.person.id).free):
        raise Refusal(FeeTooHigh(fee, free))
