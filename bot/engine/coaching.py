"""The database's side of hints and statistics. The solving is done elsewhere."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine import tables
from bot.engine.transaction import Transaction
from bot.game.archive import Archive
from bot.game.chips import Chips, PlayerId
from bot.game.hand import Hand, Kind
from bot.game.people import Person
from bot.game.stats import Outcome, Stats
from bot.game.table.commands import TakeHint
from bot.game.variants import variant_of
from bot.game.view import RoundView
from bot.odds.results import SeatGrade
from bot.store import scores, stats
from bot.store.stats import Ungraded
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


def add_grades(
    tx: Transaction, rounds: Sequence[Ungraded], grades: Sequence[tuple[SeatGrade, ...] | None]
) -> None:
    for (round_id, archive), graded in zip(rounds, grades, strict=True):
        for seat, server_id, player, ended_at in stats.claim(tx.db, round_id):
            outcome = _outcome(archive, seat, graded[seat] if graded else SeatGrade((), 0))
            totals = stats.load(tx.db, server_id, player)
            totals.add(outcome)
            stats.save(tx.db, server_id, player, totals)
            scores.add_decisions(tx.db, server_id, player, outcome, ended_at)


def stats_of(tx: Transaction, server_id: int, player: PlayerId) -> tuple[Stats, int]:
    """With the number of the player's rounds that are not in them yet."""
    return stats.load(tx.db, server_id, player), stats.count_ungraded(tx.db, server_id, player)


def _outcome(archive: Archive, seat: int, grade: SeatGrade) -> Outcome:
    own = [d for d in grade.decisions if not (d.timeout or archive.actions[d.index].hinted)]
    dealt = Hand((archive.cards[seat], archive.cards[seat + len(archive.bets) + 1]))
    return Outcome(
        net=archive.nets[seat],
        expected=grade.expected_net,
        natural=variant_of(archive.rules).kind(dealt) is Kind.NATURAL,
        decisions=len(own),
        best_moves=sum(decision.cost == 0 for decision in own),
    )
