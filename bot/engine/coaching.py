"""The database's side of hints and statistics. The solving is done elsewhere."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.engine import tables
from bot.engine.transaction import Transaction
from bot.game.chips import Chips, PlayerId
from bot.game.people import Person
from bot.game.stats import Outcome, Stats
from bot.game.table.commands import TakeHint
from bot.game.view import RoundView
from bot.store import scores, stats
from bot.store.tables import Place


class Question(NamedTuple):
    view: RoundView
    seat: int
    balance: Chips


def take_hint(tx: Transaction, place: Place, person: Person) -> Question:
    """Note that the player's next move is a hinted one, and return what the solver may see."""
    stored = tables.load_or_create(tx, place)
    live = tables.run(tx, stored, TakeHint(person)).live
    assert live
    seat = [each.id for each in live.people].index(person.id)
    return Question(live.round, seat, tables.funds(tx, stored)[person.id])


def add_outcomes(tx: Transaction, by_round: Mapping[int, Sequence[Outcome]]) -> None:
    """For the oldest rounds in the queue, each with an outcome for every seat or for none."""
    played: defaultdict[tuple[int, PlayerId, int], list[Outcome]] = defaultdict(list)
    for round_id, seat, server_id, player, ended_at in stats.claim(tx.db, max(by_round)):
        if seats := by_round[round_id]:
            played[server_id, player, scores.week_of(ended_at)].append(seats[seat])
    for (server_id, player, week), outcomes in played.items():
        totals = stats.load(tx.db, server_id, player)
        for outcome in outcomes:
            totals.add(outcome)
        stats.save(tx.db, server_id, player, totals)
        scores.add_decisions(tx.db, server_id, player, week, outcomes)


def stats_of(tx: Transaction, server_id: int, player: PlayerId) -> tuple[Stats, int]:
    """With the number of the player's rounds that are not in them yet."""
    return stats.load(tx.db, server_id, player), stats.count_ungraded(tx.db, server_id, player)
