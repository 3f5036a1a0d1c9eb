"""Breaks, erasure and resets. Each lets dealt hands play out first."""

import logging

from bot.engine import tables, wallets
from bot.engine.faults import is_fault
from bot.engine.refusals import EngineWhy
from bot.engine.transaction import Transaction
from bot.game.chips import CHIP, PlayerId
from bot.game.durations import parse_duration
from bot.game.refusals import Refusal
from bot.game.table.commands import Forget, Remove, ReturnBets
from bot.store import ledger, marks, members, scores, servers, stats
from bot.store.integrity import savepoint
from bot.store.members import Task
from bot.store.tables import StoredTable, tables_of

log = logging.getLogger(__name__)

SHORTEST_BREAK, LONGEST_BREAK = 3600, 365 * 86_400


def break_seconds(typed: str) -> int:
    seconds = parse_duration(typed, LONGEST_BREAK)
    if seconds is None or not SHORTEST_BREAK <= seconds <= LONGEST_BREAK:
        raise Refusal(EngineWhy.BAD_BREAK)
    return int(seconds)


def take_break(tx: Transaction, player: PlayerId, seconds: int) -> int:
    """Lock the player out in every server. Returns when that ends."""
    for server_id in members.servers_of(tx.db, player):
        unseat(tx, server_id, player)
    return marks.extend_break(tx.db, marks.tag_of(tx.db, player), int(tx.now) + seconds)


def unseat(tx: Transaction, server_id: int, player: PlayerId) -> int:
    """Take the player off every table in the server. Returns how many that was."""
    seated_at = [stored for stored in tables_of(tx.db, server_id) if stored.table.holds(player)]
    tables.tell(tx, seated_at, Remove(player))
    return len(seated_at)


def forget(tx: Transaction, player: PlayerId, server_id: int, *, everywhere: bool) -> bool:
    """Returns whether it is done already, rather than waiting for chips in play."""
    server_ids = {server_id, *(members.servers_of(tx.db, player) if everywhere else ())}
    for each in server_ids:
        servers.add(tx.db, each)
        unseat(tx, each, player)
        members.postpone(tx.db, each, player, Task.FORGET)
        finish_pending(tx, each)
    return all(members.name(tx.db, each, player) is None for each in server_ids)


def reset(tx: Transaction, server_id: int, player: PlayerId | None, act_id: int) -> int:
    """Start one member afresh, or with None everyone. Returns how many must finish a hand first."""
    tables.tell(tx, _tables_with_server_chips(tx, server_id), ReturnBets(player))
    playing = ledger.stakers(tx.db, server_id)
    marks.clear_stacks(tx.db, server_id, player)
    if player is not None:
        playing &= {player}
    for staker in playing:
        members.postpone(tx.db, server_id, staker, Task.RESET, act_id)
    _reset_now(tx, server_id, player, act_id)
    return len(playing)


def finish_pending(tx: Transaction, server_id: int) -> None:
    for player, task, act_id in members.pending(tx.db, server_id):
        if player in ledger.stakers(tx.db, server_id):
            continue
        if task is Task.FORGET and _has_a_home_stack(tx, server_id, player):
            continue
        try:
            with savepoint(tx.db):
                members.finish(tx.db, server_id, player, task)
                if task is Task.RESET:
                    _reset_now(tx, server_id, player, act_id)
                else:
                    _erase(tx, server_id, player)
        except Exception as error:
            if not is_fault(error):
                raise
            # It must not undo the settlement that it was waiting for.
            log.exception("server=%d: a pending %s failed, and still waits", server_id, task)


def _has_a_home_stack(tx: Transaction, server_id: int, player: PlayerId) -> bool:
    """Erasing them before that game ends would let them join it again with a fresh stack."""
    banks = (stored.table.bank for stored in tables_of(tx.db, server_id))
    return any(person.id == player for bank in banks for person in bank.people())


def _tables_with_server_chips(tx: Transaction, server_id: int) -> list[StoredTable]:
    stored_tables = tables_of(tx.db, server_id)
    return [s for s in stored_tables if s.table.bettors and not s.table.bank.ledger()]


def _reset_now(
    tx: Transaction, server_id: int, player: PlayerId | None, act_id: int | None
) -> None:
    stack = servers.economy(tx.db, server_id).starting_chips * CHIP
    ledger.level_wallets(tx.db, server_id, player, stack, tx.now, act_id)
    scores.clear(tx.db, server_id, player)
    stats.clear(tx.db, server_id, player)


def _erase(tx: Transaction, server_id: int, player: PlayerId) -> None:
    if members.name(tx.db, server_id, player) is not None:
        free = wallets.balance(tx, server_id, player).free
        wallets.mint(tx, server_id, player, -free, "erased")
        marks.change(tx.db, server_id, player, had_stack=True)
    mentioning = [s for s in tables_of(tx.db, server_id) if s.table.mentions(player)]
    tables.tell(tx, mentioning, Forget(player))
    members.erase(tx.db, server_id, player)
