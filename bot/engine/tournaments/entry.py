"""Entering a tournament, and being taken out of it."""

from collections.abc import Iterator

from bot.engine import gate, wallets
from bot.engine.handouts import Party
from bot.engine.refusals import EngineWhy, FeeTooHigh, TooNewToPay
from bot.engine.tournaments import pot, qualifying
from bot.engine.tournaments.common import load_open
from bot.engine.transaction import Transaction
from bot.game.chips import PlayerId, TournamentId
from bot.game.refusals import Refusal
from bot.store import entrants, members, servers, tournaments
from bot.store.chores import Chore, ChoreKind
from bot.store.entrants import Entrant, Status
from bot.store.members import Task
from bot.store.tournaments import Tournament


def enter(
    tx: Transaction, server_id: int, tournament_id: TournamentId, who: Party, roles: frozenset[int]
) -> Tournament:
    tournament, player = load_open(tx, server_id, tournament_id), who.person.id
    if not tournament.state.stage.takes_entries:
        raise Refusal(EngineWhy.ENTRY_CLOSED)
    if entrants.has_entered(tx.db, tournament.id, player):
        raise Refusal(EngineWhy.ALREADY_ENTERED)
    gate.check_role(tx, tournament.place, roles)
    gate.check_member(tx, server_id, player, to_bet=True)
    wallets.enrol(tx, server_id, who.person)
    terms = tournament.state.terms
    if terms.entry:
        _check_may_pay(tx, tournament, who)
    pot.take_fee(tx, tournament, player)
    entrants.add(tx.db, tournament.id, server_id, player, terms.entry, terms.hands)
    tx.effects.tournaments.add(tournament.id)
    return tournament


def sit_out(tx: Transaction, server_id: int, player: PlayerId, until: float) -> None:
    """For a break. Someone who has been dealt a hand keeps their place."""
    for tournament, entrant in _entries(tx, server_id, player, Status.PLACED):
        if tournament.state.starts_at < until:
            _withdraw_if_unplayed(tx, tournament, entrant)
    pot.pay_some(tx, server_id, player)


def strike_off(tx: Transaction, server_id: int, player: PlayerId) -> None:
    for tournament, entrant in _entries(tx, server_id, player, Status.PLACED):
        if not _withdraw_if_unplayed(tx, tournament, entrant):
            _save_status(tx, entrant, Status.STRUCK_OFF)
    pot.pay_some(tx, server_id, player)


def reinstate(tx: Transaction, server_id: int, player: PlayerId) -> None:
    if Task.FORGET not in members.pending(tx.db, server_id, player):
        for _, entrant in _entries(tx, server_id, player, Status.STRUCK_OFF):
            _save_status(tx, entrant, Status.PLACED)


def erase(tx: Transaction, server_id: int, player: PlayerId) -> None:
    strike_off(tx, server_id, player)
    for tournament_id in entrants.with_any_to_close(tx.db, server_id):
        if tournament := tournaments.load(tx.db, tournament_id):
            qualifying.remove_table(tx, tournament, player)
    if entrants.erase(tx.db, server_id, player):
        # What they are owed may have been waiting for a reset, which will not now come.
        tx.leave(Chore(ChoreKind.TOURNAMENTS, server_id))


def _entries(
    tx: Transaction, server_id: int, player: PlayerId, status: Status
) -> Iterator[tuple[Tournament, Entrant]]:
    for tournament in tournaments.open_in(tx.db, server_id):
        entrant = entrants.find(tx.db, tournament.id, player)
        if entrant and entrant.status is status:
            yield tournament, entrant


def _withdraw_if_unplayed(tx: Transaction, tournament: Tournament, entrant: Entrant) -> bool:
    """After a first hand the fee stays in, or a break would be a way out of a bad start."""
    if not tournament.state.stage.takes_entries or qualifying.has_been_dealt(
        tx, tournament, entrant
    ):
        return False
    _save_status(tx, entrant, Status.WITHDRAWN)
    return True


def _save_status(tx: Transaction, entrant: Entrant, status: Status) -> None:
    entrants.save_status(tx.db, entrant, status)
    tx.effects.tournaments.add(entrant.tournament)


def _check_may_pay(tx: Transaction, tournament: Tournament, who: Party) -> None:
    """A fee ends up with other members, so it is held to the age that a gift is."""
    server_id, fee = tournament.place.server_id, tournament.state.terms.entry
    days = servers.economy(tx.db, server_id).gift_account_days
    if days and (old_enough := who.created_at + days * 86_400) > tx.now:
        raise Refusal(TooNewToPay(days, old_enough))
    if fee > (free := wallets.balance(tx, server_id, who.person.id).free):
        raise Refusal(FeeTooHigh(fee, free))
