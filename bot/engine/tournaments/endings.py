"""How a tournament ends: with its prizes, or with every fee returned. Then comes next week's."""

from collections.abc import Sequence

from bot.engine import tables
from bot.engine.tournaments import pot
from bot.engine.tournaments.common import change
from bot.engine.transaction import Transaction
from bot.game.table.banks.tournament import Finalist
from bot.game.table.commands import Close
from bot.game.tournament import (
    EMPTY_WEEKS,
    FEWEST_ENTRANTS,
    FINALISTS,
    WEEK_SECONDS,
    Outcome,
    Stage,
    prizes,
)
from bot.store import entrants, podiums, pools, tournaments
from bot.store import tables as stored_tables
from bot.store.chores import Chore, ChoreKind
from bot.store.entrants import Status
from bot.store.podiums import PodiumKind
from bot.store.scores import Order, Ranked
from bot.store.tournaments import Tournament, TournamentState

# One that lasts all week ends just after the next is due, which then starts late.
LATE_START_SECONDS = 86_400


def settle(tx: Transaction, tournament: Tournament, finalists: Sequence[Finalist]) -> None:
    """With no finalists, qualifying decides."""
    placed = [each for each in finalists if _is_placed(tx, tournament, each)]
    placed.sort(key=lambda each: -each.stacks[-1])  # Of equals, the better qualifier stays first.
    ranked = _ranked(tx, tournament, placed)
    # Those struck off count, or someone who was losing could void it by an erasure.
    if not ranked or entrants.count_with_struck_off(tx.db, tournament.id) < FEWEST_ENTRANTS:
        call_off(tx, tournament, Outcome.TOO_FEW)
        return
    total = entrants.fees(tx.db, tournament.id) + tournament.state.terms.prize
    won = list(zip(ranked, prizes(total, [each.rank for each in ranked]), strict=True))
    pot.add_prize(tx, tournament)
    entrants.award(tx.db, tournament.id, {each.person.id: prize for each, prize in won})
    shown = [
        (each, prize)
        for at, (each, prize) in enumerate(won)
        if prize or at < (len(placed) or FINALISTS)
    ]
    server_id, channel_id, _ = tournament.place
    podiums.add(
        tx.db,
        server_id,
        PodiumKind.TOURNAMENT,
        tournament.number,
        tx.now,
        channel_id,
        {
            Order.BALANCE: [each for each, _ in shown],
            Order.NET: [each._replace(score=prize) for each, prize in shown],
        },
        champions=[each.person.id for each in ranked if each.rank == 1],
    )
    tx.effects.news_in.add(server_id)
    courses = tuple(each.stacks for each in placed) if tournament.state.final_table else ()
    _end(tx, change(tx, tournament, stacks=courses), Outcome.PLAYED)


def call_off(tx: Transaction, tournament: Tournament, outcome: Outcome) -> None:
    entrants.return_fees(tx.db, tournament.id)
    final = stored_tables.load_if_readable(tx.db, tournament.state.final_table)
    if final and not final.table.closed:
        tables.tell(tx, [final.id], Close(at_once=True))
    _end(tx, tournament, outcome)


def lose_all(tx: Transaction, server_id: int, channel_id: int | None = None) -> None:
    """Call off those of a channel and its threads that have gone, or with None of the server."""
    for tournament in tournaments.open_in(tx.db, server_id):
        if channel_id is None or channel_id in tournament.place[1:]:
            call_off(tx, tournament, Outcome.LOST)


def _is_placed(tx: Transaction, tournament: Tournament, finalist: Finalist) -> bool:
    entrant = entrants.find(tx.db, tournament.id, finalist.person.id)
    return entrant is not None and entrant.status is Status.PLACED


def _ranked(tx: Transaction, tournament: Tournament, finalists: list[Finalist]) -> list[Ranked]:
    """The finalists, with ties, and then the best of the rest as they qualified."""
    stacks = [each.stacks[-1] for each in finalists]
    ranked = [Ranked(stacks.index(f.stacks[-1]) + 1, f.person, f.stacks[-1]) for f in finalists]
    for entrant in entrants.leaders(tx.db, tournament.id, FINALISTS):
        if all(entrant.person.id != each.person.id for each in finalists):
            ranked.append(Ranked(len(ranked) + 1, entrant.person, entrant.stack))
    return ranked


def _end(tx: Transaction, tournament: Tournament, outcome: Outcome) -> None:
    state, server_id = tournament.state, tournament.place.server_id
    change(tx, tournament, stage=Stage.OVER, outcome=outcome, start_is_news=False)
    if state.pool:
        pools.close(tx.db, server_id, state.pool)
    if final := stored_tables.label(tx.db, state.final_table or 0):
        tables.leave_pool(tx, server_id, final.pool)
    tx.leave(Chore(ChoreKind.TOURNAMENTS, server_id))
    empty_weeks = 0 if entrants.count(tx.db, tournament.id) else state.empty_weeks + 1
    if (
        state.terms.weekly
        and outcome in (Outcome.PLAYED, Outcome.TOO_FEW)
        and empty_weeks < EMPTY_WEEKS
    ):
        weeks_on = max(1, (tx.now - LATE_START_SECONDS - state.starts_at) // WEEK_SECONDS + 1)
        following = TournamentState(
            state.terms, state.starts_at + weeks_on * WEEK_SECONDS, empty_weeks=empty_weeks
        )
        tx.effects.tournaments.add(tournaments.create(tx.db, tournament.place, following).id)
