"""What admins do to tournaments."""

from bot.engine import gate
from bot.engine.admin import Admin
from bot.engine.refusals import EngineWhy
from bot.engine.tournaments import course, endings
from bot.engine.tournaments.common import load_open, nearest
from bot.engine.transaction import Transaction
from bot.game.chips import TournamentId
from bot.game.refusals import Refusal
from bot.game.tournament import Outcome, Stage, TournamentTerms
from bot.store import tournaments
from bot.store.acts import ActKind, Details
from bot.store.displays import Place
from bot.store.tournaments import Tournament, TournamentState


def schedule(
    tx: Transaction, admin: Admin, place: Place, terms: TournamentTerms, starts_at: float | None
) -> Tournament:
    """With no time, it begins now."""
    gate.check_channel(tx, place)
    if any(each.place == place for each in tournaments.open_in(tx.db, place.server_id)):
        raise Refusal(EngineWhy.ONE_A_CHANNEL)
    admin.record(tx, ActKind.TOURNAMENT, details=Details(channel_id=place.channel_id, terms=terms))
    tournament = tournaments.create(tx.db, place, TournamentState(terms, starts_at or tx.now))
    tx.effects.tournaments.add(tournament.id)
    return course.begin(tx, tournament) if tournament.state.starts_at <= tx.now else tournament


def finish(tx: Transaction, admin: Admin, place: Place) -> Tournament:
    tournament = load_open(tx, place.server_id, nearest(tx, place))
    if tournament.state.stage is not Stage.QUALIFYING:
        raise Refusal(EngineWhy.NOT_QUALIFYING)
    details = Details(channel_id=tournament.place.channel_id)
    admin.record(tx, ActKind.TOURNAMENT_FINISHED, details=details)
    course.end_qualifying(tx, tournament)
    return tournament


def cancel(tx: Transaction, admin: Admin, place: Place) -> Tournament:
    tournament = load_open(tx, place.server_id, nearest(tx, place))
    details = Details(channel_id=tournament.place.channel_id)
    admin.record(tx, ActKind.TOURNAMENT_CANCELLED, details=details)
    endings.call_off(tx, tournament, Outcome.CALLED_OFF)
    return tournament


def abandon(tx: Transaction, server_id: int, tournament_id: TournamentId) -> None:
    """For one whose announcement Discord would not take."""
    endings.call_off(tx, load_open(tx, server_id, tournament_id), Outcome.LOST)
