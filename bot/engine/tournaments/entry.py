"""Entering a tournament, and being taken out of it."""

from bot.engine import gate, wallets
from bot.engine.handouts import Party
from bot.engine.refusals import EngineWhy, FeeTooHigh, TooNewToPay
from bot.engine.tournaments import pot, qualifying
from bot.engine.tournaments.common import load_open
from bot.engine.transaction import Transaction
from bot.game.chips import PlayerId, TournamentId
from bot.game.refusals import Refusal
from bot.game.tournament import Stage
from bot.store import entrants, servers, tournaments
from bot.store.entrants import Status
from bot.store.tournaments import Tournament


def enter(
    tx: Transaction, server_id: int, tournament_id: TournamentId, who: Party, roles: frozenset[int]
) -> Tournament:
    tournament, player = load_open(tx, server_id, tournament_id), who.person.id
    if tournament.state.stage not in (Stage.SCHEDULED, Stage.QUALIFYING):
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


def withdraw(tx: Transaction, server_id: int, player: PlayerId, *, strike_off: bool) -> None:
    """For someone who may no longer bet. Their fee goes back if they have yet to be dealt a hand.

    After that it stays in, or a break would be a way out of a bad start. They keep their place
    unless they are to be struck off.
    """
    for tournament in tournaments.open_in(tx.db, server_id):
        entrant = entrants.find(tx.db, tournament.id, player)
        if not entrant or entrant.status is not Status.PLACED:
            continue
        takes_entries = tournament.state.stage in (Stage.SCHEDULED, Stage.QUALIFYING)
        if takes_entries and not qualifying.has_been_dealt(tx, tournament, entrant):
            entrants.save_status(tx.db, entrant, Status.WITHDRAWN)
        elif strike_off:
            entrants.save_status(tx.db, entrant, Status.STRUCK_OFF)
        tx.effects.tournaments.add(tournament.id)
    pot.pay_some(tx, server_id, player)


def reinstate(tx: Transaction, server_id: int, player: PlayerId) -> None:
    for tournament in tournaments.open_in(tx.db, server_id):
        entrant = entrants.find(tx.db, tournament.id, player)
        if entrant and entrant.status is Status.STRUCK_OFF:
            entrants.save_status(tx.db, entrant, Status.PLACED)
            tx.effects.tournaments.add(tournament.id)


def erase(tx: Transaction, server_id: int, player: PlayerId) -> None:
    withdraw(tx, server_id, player, strike_off=True)
    for tournament_id in entrants.with_any_to_close(tx.db, server_id):
        if tournament := tournaments.load(tx.db, tournament_id):
            qualifying.remove_table(tx, tournament, player)
    entrants.erase(tx.db, server_id, player)


def _check_may_pay(tx: Transaction, tournament: Tournament, who: Party) -> None:
    """A fee ends up with other members, so it is held to the age that a gift is."""
    server_id, fee = tournament.place.server_id, tournament.state.terms.entry
    days = servers.economy(tx.db, server_id).gift_account_days
    if days and (old_enough := who.created_at + days * 86_400) > tx.now:
        raise Refusal(TooNewToPay(days, old_enough))
    if fee > (free := wallets.balance(tx, server_id, who.person.id).free):
        raise Refusal(FeeTooHigh(fee, free))
