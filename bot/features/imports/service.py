"""Setting many members' balances from a file, as one action that is carried out in small steps."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.engine import resets, wallets
from bot.engine.admin import Admin
from bot.engine.transaction import Transaction
from bot.features.imports import store
from bot.features.imports.parsing.rows import ImportedBalance
from bot.features.imports.reading import EXAMPLES
from bot.game.chips import Chips, PlayerId, Reason
from bot.game.people import Person
from bot.store import audit_log, ledger, members, restrictions
from bot.store.audit_log import ActionKind, Details
from bot.store.batch_jobs import BatchJob, BatchJobKind
from bot.store.members import Task


class Stake(NamedTuple):
    """A member who has more chips staked than the file gives them, and who keeps those."""

    entry: ImportedBalance
    staked: Chips


class ImportPlan(NamedTuple):
    """What an import would do."""

    parts: Iterable[bytes]
    members: int
    chips: Chips
    examples: list[ImportedBalance]
    erased: dict[int, set[PlayerId]]  # Those who are left out, by the number of their part.
    stakes: list[Stake]
    digest: str
    done_at: int | None  # When the same balances were imported this season, if they were.


def plan(tx: Transaction, server_id: int, parts: Iterable[bytes]) -> ImportPlan:
    """Work out what importing `parts` would do. `start` will go through them again.

    It may take seconds, so it is a report and not a job.
    """
    db = tx.db
    erased_hashes, hash_user = restrictions.ever_erased(db, server_id), restrictions.user_hasher(db)
    digest, count, chips = hashlib.sha256(), 0, 0
    examples: list[ImportedBalance] = []
    erased: dict[int, set[PlayerId]] = {}
    stakes: list[Stake] = []
    for number, part in enumerate(parts):
        entries = store.unpack(part)
        digest.update(repr([(each.player, each.chips) for each in entries]).encode())
        kept = []
        for entry in entries:
            was_erased = erased_hashes and hash_user(entry.player) in erased_hashes
            if was_erased and members.is_erased(db, server_id, entry.player):
                erased.setdefault(number, set()).add(entry.player)
            else:
                kept.append(entry)
        count, chips = count + len(kept), chips + sum(each.chips for each in kept)
        examples += kept[: EXAMPLES - len(examples)]
        stakes += _larger_stakes(tx, server_id, kept)
    short = digest.hexdigest()[:16]
    done_at = audit_log.imported_at(db, server_id, short)
    return ImportPlan(parts, count, chips, examples, erased, stakes, short, done_at)


def _larger_stakes(
    tx: Transaction, server_id: int, entries: list[ImportedBalance]
) -> Iterator[Stake]:
    with_wallets = ledger.wallets(tx.db, server_id, [each.player for each in entries])
    for entry in entries:
        if entry.player in with_wallets:
            staked = wallets.balance(tx, server_id, entry.player).staked
            if staked > entry.chips:
                yield Stake(entry, staked)


def start(tx: Transaction, admin: Admin, planned: ImportPlan) -> None:
    """Log the import, store its balances, and start the batch job that sets them."""
    resets.check_none_under_way(tx, admin.server_id)
    details = Details(chips=planned.chips, members=planned.members, digest=planned.digest)
    action_id = admin.record(tx, ActionKind.IMPORT, details=details)
    store.add(tx.db, admin.server_id, action_id, _without_the_erased(planned))
    tx.leave(BatchJob(BatchJobKind.IMPORT, admin.server_id))


def _without_the_erased(planned: ImportPlan) -> Iterator[bytes]:
    for number, part in enumerate(planned.parts):
        if erased := planned.erased.get(number):
            yield from store.pack(e for e in store.unpack(part) if e.player not in erased)
        else:
            yield part


def import_some(tx: Transaction, server_id: int) -> bool:
    """Set the balances of the next part, and return whether more may be left."""
    if not (part := store.take_next(tx.db, server_id)):
        return False
    action_id, entries = part
    for entry in entries:
        _set_balance(tx, server_id, entry, action_id)
    return True


def _set_balance(tx: Transaction, server_id: int, entry: ImportedBalance, action_id: int) -> None:
    """Set a member's balance. Chips in play stay where they are, and count toward it."""
    player = entry.player
    waiting = members.pending(tx.db, server_id, player)
    if Task.FORGET in waiting or members.is_erased(tx.db, server_id, player):
        return
    if members.name(tx.db, server_id, player) is None:
        wallets.open_account(tx, server_id, Person(player, entry.name))
    if Task.RESET in waiting:  # The reset would wipe this balance, so the rest of it is done now.
        members.finish(tx.db, server_id, player, Task.RESET)
        resets.clear_record(tx, server_id, player)
    free, staked = wallets.balance(tx, server_id, player)
    wallets.mint(
        tx, server_id, player, max(0, entry.chips - staked) - free, Reason.IMPORT, action_id
    )
    tx.hooks.balance_replaced.run(tx, server_id, player)
    if Task.RESET in waiting:
        tx.hooks.after_reset.run(tx, server_id, player)
