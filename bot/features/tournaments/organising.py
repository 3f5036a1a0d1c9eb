"""What admins do to tournaments."""

from bot.engine import gate
from bot.engine.admin import Admin
from bot.engine.transaction import Transaction
from bot.features.tournaments import course, endings, standings, store
from bot.features.tournaments.common import change, load_open, nearest
from bot.features.tournaments.endings import cancel_tournament
from bot.features.tournaments.events import StartMoved, TournamentChanged
from bot.features.tournaments.refusals import TournamentWhy
from bot.features.tournaments.store import Tournament
from bot.game.refusals import Refusal
from bot.game.tournament import Outcome, Stage, TournamentId, TournamentState, TournamentTerms
from bot.store.audit_log import ActionKind, Details
from bot.store.displays import Place


def check_may_schedule(tx: Transaction, place: Place) -> None:
    """Refuse if play is not allowed in the channel, or it already has a tournament."""
    gate.check_channel(tx, place)
    if _open_at(tx, place):
        raise Refusal(TournamentWhy.ONE_A_CHANNEL)


def schedule(
    tx: Transaction,
    admin: Admin,
    place: Place,
    terms: TournamentTerms,
    starts_at: float | None,
    time_zone: str | None = None,
) -> Tournament:
    """Announce a tournament. With no time, it starts now."""
    check_may_schedule(tx, place)
    admin.record(
        tx, ActionKind.TOURNAMENT, details=Details(channel_id=place.channel_id, terms=terms)
    )
    state = TournamentState(terms, starts_at or tx.now, time_zone=time_zone)
    tournament = store.create(tx.db, place, state)
    tx.effects.events.add(TournamentChanged(tournament.id))
    return course.start_qualifying(tx, tournament) if state.starts_at <= tx.now else tournament


def schedule_once(
    tx: Transaction,
    admin: Admin,
    place: Place,
    terms: TournamentTerms,
    starts_at: float | None,
    time_zone: str | None,
) -> Tournament | None:
    """Announce a tournament, or return None if an earlier tap already announced the same one."""
    if (here := _open_at(tx, place)) and here.state.terms == terms:
        has_started = here.state.stage is not Stage.SCHEDULED
        if here.state.starts_at == starts_at or (starts_at is None and has_started):
            return None
    return schedule(tx, admin, place, terms, starts_at, time_zone)


def movable(tx: Transaction, server_id: int, tournament_id: TournamentId) -> Tournament:
    """The tournament, or a refusal if its start can no longer be moved."""
    tournament = load_open(tx, server_id, tournament_id)
    if tournament.state.stage is not Stage.SCHEDULED:
        raise Refusal(TournamentWhy.TOO_LATE_TO_MOVE)
    return tournament


def move(
    tx: Transaction,
    admin: Admin,
    tournament_id: TournamentId,
    starts_at: float | None,
    time_zone: str | None,
) -> Tournament:
    """Move the start, or with no time start now. A weekly one repeats from its new start."""
    tournament = movable(tx, admin.server_id, tournament_id)
    starts_at = starts_at or tx.now
    if (starts_at, time_zone) == (tournament.state.starts_at, tournament.state.time_zone):
        return tournament
    details = Details(channel_id=tournament.place.channel_id, starts_at=int(starts_at))
    admin.record(tx, ActionKind.TOURNAMENT_MOVED, details=details)
    tx.effects.events.add(StartMoved(tournament.id))
    return change(tx, tournament, starts_at=starts_at, time_zone=time_zone, first_start=None)


def finish(tx: Transaction, admin: Admin, place: Place) -> Tournament:
    """End qualifying now, whoever still has hands to play."""
    tournament = load_open(tx, place.server_id, nearest(tx, place))
    if tournament.state.stage is not Stage.QUALIFYING:
        raise Refusal(TournamentWhy.NOT_QUALIFYING)
    return _end_qualifying(tx, admin, tournament)


def finish_if_done(tx: Transaction, admin: Admin, tournament_id: TournamentId) -> Tournament:
    """End qualifying from the card, which may not yet show that someone else has entered."""
    tournament = load_open(tx, admin.server_id, tournament_id)
    if not tournament.state.stage.takes_entries:
        raise Refusal(TournamentWhy.QUALIFYING_OVER)
    if not standings.everyone_is_done(tx, tournament):
        raise Refusal(TournamentWhy.STILL_QUALIFYING)
    return _end_qualifying(tx, admin, tournament)


def cancel(tx: Transaction, admin: Admin, place: Place) -> Tournament:
    """Cancel the tournament that a command in this place means."""
    tournament = load_open(tx, place.server_id, nearest(tx, place))
    cancel_tournament(tx, admin, tournament)
    return tournament


def abandon(tx: Transaction, server_id: int, tournament_id: TournamentId) -> None:
    """Cancel a tournament whose announcement Discord refused."""
    endings.cancel(tx, load_open(tx, server_id, tournament_id), Outcome.LOST)


def _open_at(tx: Transaction, place: Place) -> Tournament | None:
    running = store.open_in(tx.db, place.server_id)
    return next((each for each in running if each.place == place), None)


def _end_qualifying(tx: Transaction, admin: Admin, tournament: Tournament) -> Tournament:
    details = Details(channel_id=tournament.place.channel_id)
    admin.record(tx, ActionKind.TOURNAMENT_FINISHED, details=details)
    course.end_qualifying(tx, tournament)
    return tournament
