"""Members' breaks, erasures and resets. Each lets dealt hands play out first."""

import logging

from bot.engine import resets, solo, tables, wallets
from bot.engine.refusals import EngineWhy, is_fault
from bot.engine.seats import seats_of
from bot.engine.transaction import Transaction
from bot.game.chips import SERVER_POOL, PlayerId, Reason
from bot.game.parsing.durations import parse_duration
from bot.game.refusals import Refusal
from bot.game.table.commands import Forget, NewSeason, PlayerReset, Remove, ReturnBets
from bot.store import ledger, members, podiums, pools, restrictions, scores, servers, stats
from bot.store import tables as stored_tables
from bot.store.batch_jobs import BatchJob, BatchJobKind
from bot.store.integrity import savepoint
from bot.store.members import Task
from bot.store.tables import StoredTable

log = logging.getLogger(__name__)

# The SQL tables from which `erase_some` removes a player's id. Features name theirs in their hooks.
ERASED_TABLES = frozenset(
    {
        "members",
        "tables",
        "pending",
        "table_people",
        "accounts",
        "admin_acts",
        "marks",
        "results",
        "places",
    }
)

SHORTEST_BREAK, LONGEST_BREAK = 3600, 365 * 86_400


def break_seconds(typed: str) -> int:
    """Read the typed length of a break, in seconds. Refuses one that is unclear or out of range."""
    seconds = parse_duration(typed, LONGEST_BREAK)
    if seconds is None or not SHORTEST_BREAK <= seconds <= LONGEST_BREAK:
        raise Refusal(EngineWhy.BAD_BREAK)
    return int(seconds)


def take_break(tx: Transaction, player: PlayerId, seconds: int) -> int:
    """Start the player's break in every server, and return the time at which it ends."""
    until = restrictions.extend_break(
        tx.db, restrictions.hash_user(tx.db, player), int(tx.now) + seconds
    )
    for server_id in members.servers_of(tx.db, player):
        unseat(tx, server_id, player)
        tx.hooks.break_started.run(tx, server_id, player, until)
    return until


def unseat(tx: Transaction, server_id: int, player: PlayerId) -> int:
    """Take the player off every shared table in the server. Returns how many that was."""
    seated_at = stored_tables.seating_in_public(tx.db, server_id, player)
    tables.tell(tx, seated_at, Remove(player))
    return len(seated_at)


def forget(tx: Transaction, player: PlayerId, server_id: int, *, everywhere: bool) -> bool:
    """Start erasing the player's data in this server, or in every server.

    Returns True if the erasure goes ahead now, and False if it waits for chips that are in play.
    """
    server_ids = {server_id, *(members.servers_of(tx.db, player) if everywhere else ())}
    for each in server_ids:
        servers.add(tx.db, each)
        unseat(tx, each, player)
        tx.hooks.barred.run(tx, each, player)
        members.postpone(tx.db, each, player, Task.FORGET)
        if erase_some(tx, each, player):
            tx.leave(BatchJob(BatchJobKind.ERASURE, each, player))
    return not any(_has_chips_in_play(tx, each, player) for each in server_ids)


def erase_some(tx: Transaction, server_id: int, player: PlayerId) -> bool:
    """Run one step of a player's erasure, and return whether another step is needed.

    Each step takes them off some of their rounds, and the last one erases the rest of their data.
    Until then the erasure is pending, so they cannot play.
    """
    if Task.FORGET not in members.pending(tx.db, server_id, player):
        return False
    if _has_chips_in_play(tx, server_id, player):
        return False
    tx.hooks.before_erasure.run(tx, server_id, player)
    if members.erase_some_results(tx.db, server_id, player):
        return True
    _erase(tx, server_id, player)
    return False


def reset(tx: Transaction, server_id: int, player: PlayerId | None, action_id: int) -> int:
    """Reset one member to the starting chips, or everyone if `player` is None.

    Returns how many of them must finish a hand first.
    """
    in_use = [s for s in _tables_in_play(tx, server_id, player) if s.table.players]
    tables.tell(tx, [s.id for s in in_use if s.table.bettors], ReturnBets(player))
    playing = {each for s in _tables_in_play(tx, server_id, player) for each in s.table.staked()}
    if player is None:
        seated = {each.id for stored in in_use for each in stored.table.players}
        resets.start_season(tx, server_id, action_id, seated)
        tables.tell(tx, [stored.id for stored in in_use], NewSeason())
        return len(playing)
    restrictions.clear_gifts(tx.db, server_id, player)
    _reset_one(tx, server_id, player, action_id)
    return len(playing & {player})


def finish_pending(tx: Transaction, server_id: int, player: PlayerId) -> None:
    """Carry out any reset or erasure that was waiting for the player's chips to leave play."""
    for task, action_id in members.pending(tx.db, server_id, player).items():
        try:
            with savepoint(tx.db):
                if task is Task.RESET:
                    members.finish(tx.db, server_id, player, task)
                    _reset_one(tx, server_id, player, action_id)
                elif erase_some(tx, server_id, player):
                    tx.leave(BatchJob(BatchJobKind.ERASURE, server_id, player))
        except Exception as error:
            if not is_fault(error):
                raise
            # A failed task must not undo the settlement that it was waiting for.
            log.exception("server=%d: a pending %s failed, and still waits", server_id, task)


def _has_chips_in_play(tx: Transaction, server_id: int, player: PlayerId) -> bool:
    """Whether the player has a bet on a table, or a stack in a home game or a final.

    Such a stack counts because the other players' game depends on it.
    """
    staked = ledger.staked(tx.db, server_id, player)
    return bool(staked) or pools.is_in_a_game(tx.db, server_id, player)


def _tables_in_play(tx: Transaction, server_id: int, player: PlayerId | None) -> list[StoredTable]:
    """The tables at which the player (or anyone, if None) may have bet the server's chips."""
    if player is None:
        awake = stored_tables.awake_in(tx.db, server_id, SERVER_POOL)
        found = stored_tables.load_readable(tx.db, awake)
    else:
        found = [seat.stored for seat in seats_of(tx, server_id, player)]
    return [stored for stored in found if stored.table.pool == SERVER_POOL]


def _reset_one(tx: Transaction, server_id: int, player: PlayerId, action_id: int | None) -> None:
    stats.clear_ungraded(tx.db, server_id, player)
    resets.reset_or_postpone(tx, server_id, player, action_id)
    if not ledger.staked(tx.db, server_id, player):
        seated_at = [stored.id for stored in _tables_in_play(tx, server_id, player)]
        tx.hooks.after_reset.run(tx, server_id, player)
        tables.tell(tx, seated_at, PlayerReset(player))


def _erase(tx: Transaction, server_id: int, player: PlayerId) -> None:
    tx.hooks.visibility_changed.run(tx, server_id, player)
    if members.name(tx.db, server_id, player) is not None:
        free = wallets.balance(tx, server_id, player).free
        wallets.mint(tx, server_id, player, -free, Reason.ERASED)
        restrictions.change(tx.db, server_id, player, had_stack=True)
    restrictions.change(tx.db, server_id, player, erased_week=scores.week_of(tx.now))
    if own_table := solo.find(tx, server_id, player):
        tables.delete(tx, own_table)
    tables.tell(tx, stored_tables.naming(tx.db, server_id, player), Forget(player))
    tx.hooks.erasure.run(tx, server_id, player)
    members.erase(tx.db, server_id, player)
    podiums.erase(tx.db, server_id, player)
