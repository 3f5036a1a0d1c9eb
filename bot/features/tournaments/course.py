"""Takes a tournament from one stage to the next: by its clock, and by the steps of a batch job."""

from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from bot.engine import channels, tables
from bot.engine.transaction import Transaction
from bot.features.tournaments import endings, entrants, pot, qualifying, store
from bot.features.tournaments.common import advance_later, change
from bot.features.tournaments.entrants import Entrant
from bot.features.tournaments.store import Tournament
from bot.game.chips import PlayerId
from bot.game.fairness import Chain
from bot.game.people import Person
from bot.game.table.commands import CallFinalists
from bot.game.table.modes.tournament import Final
from bot.game.table.state import Table
from bot.game.tournament import (
    FEWEST_ENTRANTS,
    FINALISTS,
    MINIMUM,
    Outcome,
    Stage,
    TournamentId,
    tournament_rules,
)
from bot.store import displays, pools, restrictions
from bot.store import tables as stored_tables
from bot.store.batch_jobs import ROWS_A_STEP
from bot.store.pools import PoolKind
from bot.store.tables import StoredTable

CLOSED_A_STEP = ROWS_A_STEP // 10  # Each may have a hand to play out.
DRIFT_SECONDS = 5  # The end that players are told of moves only by more than this.


class Due(NamedTuple):
    """How long it is until a tournament starts, or until its qualifying ends."""

    seconds: float
    is_counting: bool  # Qualifying's clock is running.


def tick(tx: Transaction, tournament_id: TournamentId, seconds_up: float) -> Due | None:
    """Advance a tournament's clock, starting or ending qualifying if it is time.

    `seconds_up` is how long players could reach the bot since the last tick. Returns what is due
    next, or None once the clock is no longer needed.
    """
    if not (tournament := store.load(tx.db, tournament_id)):
        return None
    state = tournament.state
    if state.stage is Stage.SCHEDULED and tx.now < state.starts_at:
        return Due(state.starts_at - tx.now, False)
    if state.stage is Stage.SCHEDULED:
        return Due(
            change(tx, start_qualifying(tx, tournament), start_is_news=True).state.seconds_left,
            True,
        )
    if state.stage is not Stage.QUALIFYING:
        return None
    if (left := state.seconds_left - seconds_up) <= 0:
        end_qualifying(tx, tournament)
        return None
    tournament = change(tx, tournament, seconds_left=left)
    if abs(tx.now + left - state.ends_at) > DRIFT_SECONDS:
        change(tx, tournament, ends_at=tx.now + left)
    return Due(left, True)


def start_qualifying(tx: Transaction, tournament: Tournament) -> Tournament:
    """Start qualifying, under the channel's current game."""
    seconds = tournament.state.terms.minutes * 60
    return change(
        tx,
        tournament,
        stage=Stage.QUALIFYING,
        rules=tournament_rules(channels.configured_rules(tx, tournament.place)),
        pool=pools.create(tx.db, tournament.place.server_id, PoolKind.QUALIFYING),
        seconds_left=seconds,
        ends_at=tx.now + seconds,
    )


def claim_start_news(
    tx: Transaction, tournament_id: TournamentId, most: int
) -> tuple[PlayerId, ...] | None:
    """The entrants to ping about the start, or None if no ping is due. It is due only once."""
    tournament = store.load(tx.db, tournament_id)
    if not (tournament and tournament.state.start_is_news):
        return None
    change(tx, tournament, start_is_news=False)
    return tuple(each.person.id for each in entrants.yet_to_play(tx.db, tournament_id, most))


def end_qualifying(tx: Transaction, tournament: Tournament) -> None:
    """End qualifying, and leave a batch job to close its tables and refund the no-shows."""
    change(tx, tournament, stage=Stage.COUNTING, seconds_left=0, start_is_news=False)
    entrants.refund_no_shows(tx.db, tournament.id)
    advance_later(tx, tournament.place.server_id)


def advance_some(tx: Transaction, server_id: int) -> bool:
    """Run one step of the server's tournament work, and return whether more may be left."""
    if pot.pay_some(tx, server_id):
        return True
    for tournament_id in entrants.with_any_to_close(tx.db, server_id):
        tournament = store.load(tx.db, tournament_id)
        if tournament and tournament.state.stage in (Stage.COUNTING, Stage.OVER):
            for entrant in entrants.to_close(tx.db, server_id, tournament_id, CLOSED_A_STEP):
                qualifying.close(tx, tournament, entrant)
            return True
    return any(_moved_on(tx, each) for each in store.open_in(tx.db, server_id))


def _moved_on(tx: Transaction, tournament: Tournament) -> bool:
    """Open the final or end the tournament, if either is due. Returns whether it did."""
    state = tournament.state
    if state.stage is Stage.COUNTING:
        finalists = list(
            islice(_free_to_play(tx, tournament), FINALISTS if state.terms.final else 0)
        )
        if len(finalists) >= FEWEST_ENTRANTS:
            _open_the_final(tx, tournament, [each.person for each in finalists])
        else:  # If only one entrant is free to play the final, they win.
            endings.settle_by_qualifying(tx, tournament, finalists)
        return True
    if state.stage is not Stage.FINAL:
        return False
    stored = stored_tables.load_if_readable(tx.db, state.final_table)
    final = stored.table.bank if stored else None
    if not isinstance(final, Final) or final.cancelled:
        endings.cancel(tx, tournament, Outcome.LOST)
    elif final.over:
        endings.settle_by_the_final(tx, tournament, final.finalists)
    return not isinstance(final, Final) or final.over


def _free_to_play(tx: Transaction, tournament: Tournament) -> Iterator[Entrant]:
    """The entrants who can cover a bet and are not on a break, best first."""
    server_id = tournament.place.server_id
    for skip in count():
        found = entrants.leaders(tx.db, tournament.id, 1, skip)
        if not found or found[0].stack < MINIMUM:
            return
        person = found[0].person
        held_back = restrictions.in_force(
            tx.db, server_id, person.id, restrictions.hash_user(tx.db, person.id)
        )
        if held_back.break_until <= tx.now:
            yield found[0]


def _open_the_final(tx: Transaction, tournament: Tournament, people: list[Person]) -> None:
    state, server_id = tournament.state, tournament.place.server_id
    assert state.rules
    pool = pools.create(tx.db, server_id, PoolKind.FINAL)
    bank = Final(tournament.id, (), state.terms.final)
    table = Table(state.rules, Chain.start(tx.entropy()), bank=bank, pool=pool)
    table_id = stored_tables.create(tx.db, server_id, table).id
    displays.add(tx.db, table_id, tournament.place, channel_table=False)
    tables.tell(tx, [table_id], CallFinalists(tuple(people)))
    change(tx, tournament, stage=Stage.FINAL, final_table=table_id)


def follow_final(tx: Transaction, stored: StoredTable, table: Table) -> None:
    """Have a final settled once its last hand has been played."""
    if isinstance(table.bank, Final) and table.bank.over and not stored.table.bank.is_finished():
        advance_later(tx, stored.server_id)
