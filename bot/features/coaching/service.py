"""The database's side of hints and statistics. The solving is done elsewhere."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.engine import solo, tables
from bot.engine.transaction import Transaction
from bot.features.coaching import store
from bot.features.coaching.store import Habit
from bot.game.chips import Chips, PlayerId, TableId
from bot.game.people import Person
from bot.game.refusals import Refusal, Why
from bot.game.stats import GradedSeat, Stats
from bot.game.table.commands import TakeHint, TellMistakes
from bot.game.table.draft import Inputs
from bot.game.table.step import step
from bot.game.view import RoundView
from bot.store import scores, stats
from bot.store import tables as stored_tables
from bot.store.displays import Place

HABITS = 3  # How many of a player's habits are shown and drilled.


class HintRequest(NamedTuple):
    """What the solver may see of a player's decision."""

    view: RoundView
    seat: int
    balance: Chips
    decision: int  # The table's version when the decision arose.


def request_for(
    tx: Transaction, table_id: TableId, person: Person, seen: int | None = None
) -> HintRequest:
    """The decision that a hint would be for, if one is allowed. Nothing is stored.

    `seen` is the version of the table that the player is looking at, which must show that decision.
    """
    stored = tables.load(tx, table_id)
    funds = tables.funds(tx, stored, person.id)
    step(stored.table, TakeHint(person), Inputs(funds, tx.now, tx.entropy()))  # For its refusals.
    live, player = tables.view(tx, stored).live, stored.table.player(person.id)
    assert live
    assert player
    if seen is not None and seen < player.turn_since:
        raise Refusal(Why.STALE)
    return HintRequest(*live.decision_of(person.id), funds[person.id], player.turn_since)


def take_hint_for(tx: Transaction, table_id: TableId, person: Person, request: HintRequest) -> None:
    """Take the hint that answers `request`, unless the player has moved on since asking."""
    request_for(tx, table_id, person, seen=request.decision)
    tables.run(tx, tables.load(tx, table_id), TakeHint(person))


def add_outcomes(tx: Transaction, by_round: Mapping[int, Sequence[GradedSeat]]) -> None:
    """Take graded rounds off the queue, and add them to statistics, habits and leaderboards.

    Each round has an outcome for every player or for none.
    """
    played: defaultdict[tuple[int, PlayerId, int], list[GradedSeat]] = defaultdict(list)
    for round_id, seat, server_id, player, ended_at in stats.dequeue(tx.db, list(by_round)):
        if seats := by_round[round_id]:
            played[server_id, player, scores.week_of(ended_at)].append(seats[seat])
    for (server_id, player, week), outcomes in played.items():
        totals = stats.load(tx.db, server_id, player)
        for outcome in outcomes:
            totals.add(outcome)
            for mistake, cost in outcome.mistakes:
                store.add_mistake(tx.db, server_id, player, mistake, cost)
        stats.save(tx.db, server_id, player, totals)
        scores.add_decisions(tx.db, server_id, player, week, outcomes)
        tx.hooks.rounds_graded.run(tx, server_id, player, outcomes)


def stats_of(tx: Transaction, server_id: int, player: PlayerId) -> tuple[Stats, int]:
    """The player's statistics, and how many of their rounds have yet to be graded."""
    return stats.load(tx.db, server_id, player), stats.count_ungraded(tx.db, server_id, player)


def tells_of_mistakes(tx: Transaction, server_id: int, player: PlayerId) -> bool:
    """Whether the player's solo table points out their mistakes."""
    own = stored_tables.load_if_readable(tx.db, solo.find(tx, server_id, player))
    return bool(own and own.table.tell_mistakes)


def tell_of_mistakes(tx: Transaction, place: Place, person: Person, wanted: bool) -> None:
    """Set whether the player's solo table points out mistakes. It is created if necessary."""
    if not solo.find(tx, place.server_id, person.id):
        solo.create_for(tx, place, person.id)
    tables.tell(tx, filter(None, [solo.find(tx, place.server_id, person.id)]), TellMistakes(wanted))


def habits(tx: Transaction, server_id: int, player: PlayerId) -> list[Habit]:
    """The kinds of mistake that have cost the player most."""
    return store.habits(tx.db, server_id, player, HABITS)
