"""Putting members back to the starting chips: one of them, or everyone in a new season."""

from bot.engine import wallets
from bot.engine.refusals import EngineWhy
from bot.engine.transaction import Transaction
from bot.game.chips import CHIP, PlayerId, Reason
from bot.game.refusals import Refusal
from bot.store import batch_jobs, ledger, members, restrictions, scores, servers, stats
from bot.store.batch_jobs import ROWS_A_STEP, BatchJob, BatchJobKind
from bot.store.members import Task

MEMBERS_A_STEP = ROWS_A_STEP // 4  # Resetting one changes several rows.


def check_none_under_way(tx: Transaction, server_id: int) -> None:
    """Refuse while a new season or an import is under way, because each sets every balance."""
    for kind in (BatchJobKind.SEASON, BatchJobKind.IMPORT):
        if batch_jobs.is_unfinished(tx.db, BatchJob(kind, server_id)):
            raise Refusal(EngineWhy.STILL_UNDER_WAY)


def start_season(tx: Transaction, server_id: int, action_id: int, seated: set[PlayerId]) -> None:
    """Start a new season, and leave a batch job to reset the members who do not fit in one step.

    The `seated` members go first, so that any hand of theirs counts for the old season.
    """
    servers.save_season(tx.db, server_id, action_id)
    restrictions.reset_erased_members(tx.db, server_id)
    restrictions.clear_gifts(tx.db, server_id, None)
    stats.clear_ungraded(tx.db, server_id, None)
    for player in seated:
        catch_up(tx, server_id, player)
    if reset_some(tx, server_id):
        tx.leave(BatchJob(BatchJobKind.SEASON, server_id))


def reset_some(tx: Transaction, server_id: int) -> bool:
    """Bring some members into the new season. Returns whether more may be left."""
    behind = members.behind_the_season(tx.db, server_id, MEMBERS_A_STEP)
    for player in behind:
        catch_up(tx, server_id, player)
    return len(behind) == MEMBERS_A_STEP


def catch_up(tx: Transaction, server_id: int, player: PlayerId) -> None:
    """Reset a member whom a new season has not reached yet. Call it before their chips move."""
    if action_id := members.missed_season(tx.db, server_id, player):
        members.save_season(tx.db, server_id, player, action_id)
        reset_or_postpone(tx, server_id, player, action_id)


def is_waiting(tx: Transaction, server_id: int, player: PlayerId) -> bool:
    """Whether the member has a reset that was postponed."""
    return Task.RESET in members.pending(tx.db, server_id, player)


def reset_or_postpone(
    tx: Transaction, server_id: int, player: PlayerId, action_id: int | None
) -> None:
    """Reset a member's chips and record now, or postpone that if they have a bet in play."""
    tx.hooks.before_reset.run(tx, server_id, player)
    if ledger.staked(tx.db, server_id, player):
        members.postpone(tx.db, server_id, player, Task.RESET, action_id)
        return
    stack = servers.economy(tx.db, server_id).starting_chips * CHIP
    if (free := ledger.wallets(tx.db, server_id, [player]).get(player)) is not None:
        wallets.mint(tx, server_id, player, stack - free, Reason.RESET, action_id)
    tx.hooks.balance_replaced.run(tx, server_id, player)
    clear_record(tx, server_id, player)


def clear_record(tx: Transaction, server_id: int, player: PlayerId) -> None:
    """Clear a member's scores and statistics, and what the features have recorded of their play."""
    restrictions.reset_member(tx.db, server_id, player)
    scores.clear(tx.db, server_id, player)
    stats.clear(tx.db, server_id, player)
    tx.hooks.record_cleared.run(tx, server_id, player)
