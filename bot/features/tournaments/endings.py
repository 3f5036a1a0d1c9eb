"""Ends a tournament, with its prizes or with every fee refunded, and schedules next week's."""

from collections.abc import Sequence
from itertools import count

from bot.engine import tables, time_zones
from bot.engine.admin import Admin
from bot.engine.transaction import Transaction
from bot.features.tournaments import entrants, pot, store
from bot.features.tournaments.common import advance_later, change, fingerprint
from bot.features.tournaments.entrants import Entrant
from bot.features.tournaments.events import TournamentChanged
from bot.features.tournaments.refusals import TournamentWhy
from bot.features.tournaments.store import Tournament
from bot.game.refusals import Refusal
from bot.game.table.commands import Close
from bot.game.table.modes.tournament import Finalist
from bot.game.tournament import (
    EMPTY_WEEKS,
    FEWEST_ENTRANTS,
    FINALISTS,
    Outcome,
    Stage,
    Status,
    TournamentState,
    count_entered,
    prizes,
)
from bot.store import podiums, pools, servers
from bot.store import tables as stored_tables
from bot.store.audit_log import ActionKind, Details
from bot.store.podiums import PodiumKind
from bot.store.scores import Order, Ranked

# A tournament that lasts all week ends just after the next one is due, so the next may start late.
LATE_START_SECONDS = 86_400


def settle_by_the_final(
    tx: Transaction, tournament: Tournament, finalists: Sequence[Finalist]
) -> None:
    """Rank the finalists who arrived, then those who never did, and then the other entrants."""
    placed = [each for each in finalists if _is_placed(tx, tournament, each)]
    if not placed:  # They have all forfeited.
        settle_by_qualifying(tx, tournament, [])
        return
    placed.sort(key=_result, reverse=True)  # Of equals, the better qualifier stays first.
    results = [_result(each) for each in placed]
    ahead = [Ranked(results.index(_result(f)) + 1, f.person, f.stacks[-1]) for f in placed]
    # The bot played for those who never arrived, so their stacks say nothing beside the others'.
    alike = [each for each in placed if each.arrived == placed[0].arrived]
    ranked = _followed_by_the_rest(tx, tournament, ahead)
    if _pay_or_cancel(tx, tournament, ranked, listed=len(placed), with_stacks=len(alike)):
        played = change(tx, tournament, stacks=tuple(each.stacks for each in alike))
        _end(tx, played, Outcome.PLAYED)


def settle_by_qualifying(tx: Transaction, tournament: Tournament, first: Sequence[Entrant]) -> None:
    """Settle with no final. `first` has the one entrant, if any, who could have played it."""
    ahead = [Ranked(1, each.person, each.stack) for each in first]
    ranked = _followed_by_the_rest(tx, tournament, ahead)
    # Someone who was on a break may have a larger stack than the winner.
    in_order = all(each.score <= ranked[0].score for each in ranked)
    with_stacks = len(ranked) if in_order else 1
    if _pay_or_cancel(tx, tournament, ranked, listed=FINALISTS, with_stacks=with_stacks):
        _end(tx, tournament, Outcome.PLAYED)


def cancel(tx: Transaction, tournament: Tournament, outcome: Outcome) -> None:
    """Cancel a tournament, closing any final and marking every fee to be refunded."""
    entrants.refund_everyone(tx.db, tournament.id)
    final = stored_tables.load_if_readable(tx.db, tournament.state.final_table)
    if final and not final.table.closed:
        tables.tell(tx, [final.id], Close(at_once=True))
    _end(tx, tournament, outcome)


def holding_fees(tx: Transaction, server_id: int) -> list[Tournament]:
    """The tournaments that must be cancelled before the season can end."""
    return [each for each in store.open_in(tx.db, server_id) if entrants.fees(tx.db, each.id)]


def check_agreed(to_cancel: Sequence[Tournament], agreed: int | None) -> None:
    """Refuse to cancel tournaments, unless `agreed` is the fingerprint of exactly these."""
    if to_cancel and agreed != fingerprint(to_cancel):
        raise Refusal(TournamentWhy.TOURNAMENTS_CHANGED)


def lose_all(tx: Transaction, server_id: int, channel_id: int | None = None) -> None:
    """Cancel the tournaments in a deleted channel and its threads, or with None in the server."""
    for tournament in store.open_in(tx.db, server_id):
        if channel_id is None or channel_id in tournament.place[1:]:
            cancel(tx, tournament, Outcome.LOST)


def _is_placed(tx: Transaction, tournament: Tournament, finalist: Finalist) -> bool:
    entrant = entrants.find(tx.db, tournament.id, finalist.person.id)
    return entrant is not None and entrant.status is Status.PLACED


def _result(finalist: Finalist) -> tuple[bool, int]:
    """What finalists are ranked by. The greater is the better."""
    return finalist.arrived, finalist.stacks[-1]


def _followed_by_the_rest(
    tx: Transaction, tournament: Tournament, ahead: list[Ranked]
) -> list[Ranked]:
    """The places in `ahead`, followed by the best of the other entrants in qualifying order."""
    ranked = list(ahead)
    for entrant in entrants.leaders(tx.db, tournament.id, FINALISTS):
        if all(entrant.person.id != each.person.id for each in ahead):
            ranked.append(Ranked(len(ranked) + 1, entrant.person, entrant.stack))
    return ranked


def _pay_or_cancel(
    tx: Transaction, tournament: Tournament, ranked: list[Ranked], *, listed: int, with_stacks: int
) -> bool:
    """Award the prizes and keep the result, unless too few played. Returns whether enough did.

    The result names every prize winner and at least `listed` places. Only its first `with_stacks`
    places show a stack, so that stacks which cannot be compared never share a list.
    """
    counts = entrants.count_by_status(tx.db, tournament.id)
    # Struck-off entrants count, or a loser could cancel the tournament by erasing their data.
    if not ranked or counts[Status.PLACED] + counts[Status.STRUCK_OFF] < FEWEST_ENTRANTS:
        cancel(tx, tournament, Outcome.TOO_FEW)
        return False
    total = entrants.fees(tx.db, tournament.id) + tournament.state.terms.prize
    shares = prizes(total, [each.rank for each in ranked])
    won = [each._replace(score=prize) for each, prize in zip(ranked, shares, strict=True)]
    pot.add_prize(tx, tournament)
    entrants.award(tx.db, tournament.id, {each.person.id: each.score for each in won})
    shown = [each for at, each in enumerate(won) if each.score or at < listed]
    server_id, channel_id, _ = tournament.place
    champions = [each.person.id for each in ranked if each.rank == 1]
    podiums.add(
        tx.db,
        server_id,
        PodiumKind.TOURNAMENT,
        tournament.number,
        tx.now,
        channel_id,
        {Order.BALANCE: ranked[: min(with_stacks, len(shown))], Order.NET: shown},
        champions,
    )
    for champion in champions:
        tx.hooks.tournament_won.run(tx, server_id, champion)
    tx.effects.news_in.add(server_id)
    return True


def _end(tx: Transaction, tournament: Tournament, outcome: Outcome) -> None:
    state, server_id = tournament.state, tournament.place.server_id
    change(tx, tournament, stage=Stage.OVER, outcome=outcome, start_is_news=False)
    if state.pool:
        pools.close(tx.db, server_id, state.pool)
    if final := stored_tables.label(tx.db, state.final_table or 0):
        tables.leave_pool(tx, server_id, final.pool)
    advance_later(tx, server_id)
    if state.terms.weekly and not outcome.ends_a_series:
        _schedule_next_week(tx, tournament)


def _schedule_next_week(tx: Transaction, last: Tournament) -> None:
    """Continue a weekly series, unless it has long had no entrants or its channel is closed."""
    state, server_id = last.state, last.place.server_id
    had_entrants = count_entered(entrants.count_by_status(tx.db, last.id))
    empty_weeks = 0 if had_entrants else state.empty_weeks + 1
    allowed = servers.allowed_channels(tx.db, server_id)
    if empty_weeks >= EMPTY_WEEKS or (allowed and last.place.rules_channel not in allowed):
        return
    zone = state.time_zone or servers.time_zone(tx.db, server_id) or time_zones.UTC
    # A series with no zone of its own uses the server's. That zone may change, so the weeks are
    # then counted from the latest start.
    first_start = (state.first_start if state.time_zone else None) or state.starts_at
    starts = (time_zones.weeks_later(first_start, weeks, zone) for weeks in count(1))
    after = max(state.starts_at, tx.now - LATE_START_SECONDS)
    following = TournamentState(
        state.terms,
        next(start for start in starts if start > after),
        empty_weeks=empty_weeks,
        time_zone=state.time_zone,
        first_start=first_start,
    )
    tx.effects.events.add(TournamentChanged(store.create(tx.db, last.place, following).id))


def cancel_tournament(
    tx: Transaction, admin: Admin, tournament: Tournament, outcome: Outcome = Outcome.CANCELLED
) -> None:
    """Cancel a tournament for an admin, and record that in the audit log."""
    details = Details(channel_id=tournament.place.channel_id)
    admin.record(tx, ActionKind.TOURNAMENT_CANCELLED, details=details)
    cancel(tx, tournament, outcome)
