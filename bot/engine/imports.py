"""Setting many members' balances from a file, as one act that is carried out in small steps."""

import hashlib
from sqlite3 import Connection
from typing import NamedTuple

from bot.engine import resets, wallets
from bot.engine.admin import Admin
from bot.engine.tournaments import pot
from bot.engine.transaction import Transaction
from bot.game.chips import Chips, Reason
from bot.game.parsing.balances.rows import Entry
from bot.game.people import Person
from bot.store import acts, imports, marks, members
from bot.store.acts import ActKind, Details
from bot.store.chores import Chore, ChoreKind
from bot.store.members import Task


class Plan(NamedTuple):
    """What an import would do."""

    parts: list[bytes]
    members: int
    chips: Chips
    erased: int  # Those in the file who are left out.
    digest: str
    done_at: int | None  # When the same balances were imported this season, if they were.

    def examples(self, most: int) -> list[Entry]:
        return imports.unpack(self.parts[0])[:most] if self.parts else []


def plan(db: Connection, server_id: int, parts: list[bytes]) -> Plan:
    """It may take a second, so it is a report and not a job."""
    erased_tags, tag_of = marks.ever_erased(db, server_id), marks.tagger(db)
    digest, kept_parts, count, chips, erased = hashlib.sha256(), [], 0, 0, 0
    for part in parts:
        entries = imports.unpack(part)
        digest.update(repr([(each.player, each.chips) for each in entries]).encode())
        kept = [
            each
            for each in entries
            if not (erased_tags and tag_of(each.player) in erased_tags)
            or not members.is_erased(db, server_id, each.player)
        ]
        kept_parts += [part] if len(kept) == len(entries) else imports.pack(kept)
        count, erased = count + len(kept), erased + len(entries) - len(kept)
        chips += sum(each.chips for each in kept)
    short = digest.hexdigest()[:16]
    return Plan(kept_parts, count, chips, erased, short, acts.imported_at(db, server_id, short))


def begin(tx: Transaction, admin: Admin, planned: Plan) -> None:
    resets.check_none_under_way(tx, admin.server_id)
    details = Details(chips=planned.chips, members=planned.members, digest=planned.digest)
    act_id = admin.record(tx, ActKind.IMPORT, details=details)
    imports.add(tx.db, admin.server_id, act_id, planned.parts)
    tx.leave(Chore(ChoreKind.IMPORT, admin.server_id))


def import_some(tx: Transaction, server_id: int) -> bool:
    """Returns whether more may be left."""
    if not (part := imports.take_next(tx.db, server_id)):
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
        pot.pay_some(tx, server_id, player)
