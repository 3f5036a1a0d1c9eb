"""Setting many members' balances from a file, as one act that is carried out in small steps."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.engine import resets, wallets
from bot.engine.admin import Admin
from bot.engine.transaction import Transaction
from bot.features.imports import store
from bot.features.imports.parsing.rows import Entry
from bot.game.chips import Chips, PlayerId, Reason
from bot.game.people import Person
from bot.store import acts, ledger, marks, members
from bot.store.acts import ActKind, Details
from bot.store.chores import Chore, ChoreKind
from bot.store.members import Task

EXAMPLES = 3


class Stake(NamedTuple):
    """A member who has more chips staked than the file gives them, and who keeps those."""

    entry: Entry
    staked: Chips


class Plan(NamedTuple):
    """What an import would do."""

    parts: Iterable[bytes]
    members: int
    chips: Chips
    examples: list[Entry]
    erased: dict[int, set[PlayerId]]  # Those who are left out, by the number of their part.
    stakes: list[Stake]
    digest: str
    done_at: int | None  # When the same balances were imported this season, if they were.


def plan(tx: Transaction, server_id: int, parts: Iterable[bytes]) -> Plan:
    """Work out what importing `parts` would do. `begin` will go through them again.

    It may take seconds, so it is a report and not a job.
    """
    db = tx.db
    erased_tags, tag_of = marks.ever_erased(db, server_id), marks.tagger(db)
    digest, count, chips = hashlib.sha256(), 0, 0
    examples: list[Entry] = []
    erased: dict[int, set[PlayerId]] = {}
    stakes: list[Stake] = []
    for number, part in enumerate(parts):
        entries = store.unpack(part)
        digest.update(repr([(each.player, each.chips) for each in entries]).encode())
        kept = []
        for entry in entries:
            was_erased = erased_tags and tag_of(entry.player) in erased_tags
            if was_erased and members.is_erased(db, server_id, entry.player):
                erased.setdefault(number, set()).add(entry.player)
            else:
                kept.append(entry)
        count, chips = count + len(kept), chips + sum(each.chips for each in kept)
        examples += kept[: EXAMPLES - len(examples)]
        stakes += _larger_stakes(tx, server_id, kept)
    short = digest.hexdigest()[:16]
    done_at = acts.imported_at(db, server_id, short)
    return Plan(parts, count, chips, examples, erased, stakes, short, done_at)


def _larger_stakes(tx: Transaction, server_id: int, entries: list[Entry]) -> Iterator[Stake]:
    with_wallets = ledger.wallets(tx.db, server_id, [each.player for each in entries])
    for entry in entries:
        if entry.player in with_wallets:
            staked = wallets.balance(tx, server_id, entry.player).staked
            if staked > entry.chips:
                yield Stake(entry, staked)


def begin(tx: Transaction, admin: Admin, planned: Plan) -> None:
    resets.check_none_under_way(tx, admin.server_id)
    details = Details(chips=planned.chips, members=planned.members, digest=planned.digest)
    act_id = admin.record(tx, ActKind.IMPORT, details=details)
    store.add(tx.db, admin.server_id, act_id, _without_the_erased(planned))
    tx.leave(Chore(ChoreKind.IMPORT, admin.server_id))


def _without_the_erased(planned: Plan) -> Iterator[bytes]:
    for number, part in enumerate(planned.parts):
        if erased := planned.erased.get(number):
            yield from store.pack(e for e in store.unpack(part) if e.player not in erased)
        else:
            yield part


def import_some(tx: Transaction, server_id: int) -> bool:
    """Returns whether more may be left."""
    if not (part := store.take_next(tx.db, server_id)):
        return False
    act_id, entries = part
    for entry in entries:
        _set_balance(tx, server_id, entry, act_id)
    return True


def _set_balance(tx: Transaction, server_id: int, entry: Entry, act_id: int) -> None:
    """Staked chips stay where they are, and count toward it."""
    player = entry.player
    waiting = members.pending(tx.db, server_id, player)
    if Task.FORGET in waiting or members.is_erased(tx.db, server_id, player):
        return
    if members.name(tx.db, server_id, player) is None:
        wallets.open_account(tx, server_id, Person(player, entry.name))
    if Task.RESET in waiting:  # It would wipe this, so the rest of it is done now.
        members.finish(tx.db, server_id, player, Task.RESET)
        resets.clear_record(tx, server_id, player)
    free, staked = wallets.balance(tx, server_id, player)
    wallets.mint(tx, server_id, player, max(0, entry.chips - staked) - free, Reason.IMPORT, act_id)
    if Task.RESET in waiting:
        tx.hooks.after_reset.run(tx, server_id, player)
