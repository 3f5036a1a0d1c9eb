"""What admins do to members and tables. Each act is recorded with who and why."""

from typing import NamedTuple

from bot.engine import channels, membership, resets, tables, wallets
from bot.engine.refusals import EngineWhy, NotAtATable, NotBanned, TheyHaveLess
from bot.engine.transaction import Transaction
from bot.game.chips import CHIP, Chips, PlayerId, Reason
from bot.game.economy import BALANCE_CAP
from bot.game.parsing.amounts import Amount, resolve, resolve_number
from bot.game.people import Person
from bot.game.refusals import AboveMaximum, Broke, OverBalance, Refusal
from bot.game.table.commands import Close
from bot.store import acts, marks, servers
from bot.store.acts import ActKind, Details
from bot.store.displays import Place

NO_DETAILS = Details()


class Admin(NamedTuple):
    """Who is acting, in which server, and why."""

    server_id: int
    person: Person
    reason: str = ""

    def record(
        self,
        tx: Transaction,
        kind: ActKind,
        subject: PlayerId | None = None,
        details: Details = NO_DETAILS,
    ) -> int:
        servers.add(tx.db, self.server_id)
        return acts.add(
            tx.db, self.server_id, tx.now, self.person, kind, subject, details, self.reason
        )


def grant(tx: Transaction, admin: Admin, member: Person, amount: Amount) -> tuple[Chips, Chips]:
    """Like `take`, returns the change and the new balance."""
    chips = resolve_number(amount, minimum=CHIP, maximum=BALANCE_CAP)
    resets.catch_up(tx, admin.server_id, member.id)
    wallets.check_room(tx, admin.server_id, member.id, chips)
    return _adjust(tx, admin, member, chips)


def take(tx: Transaction, admin: Admin, member: Person, amount: Amount) -> tuple[Chips, Chips]:
    resets.catch_up(tx, admin.server_id, member.id)
    free = wallets.balance(tx, admin.server_id, member.id).free
    try:
        chips = resolve(amount, balance=free, minimum=CHIP, maximum=free)
    except Refusal as refusal:
        if isinstance(refusal.why, AboveMaximum | OverBalance | Broke):
            raise Refusal(TheyHaveLess(member.name, free)) from None
        raise
    return _adjust(tx, admin, member, -chips)


def reset(tx: Transaction, admin: Admin, player: PlayerId | None) -> int:
    act_id = admin.record(tx, ActKind.NEW_SEASON if player is None else ActKind.RESET, player)
    return membership.reset(tx, admin.server_id, player, act_id)


def kick(tx: Transaction, admin: Admin, member: Person) -> None:
    if not membership.unseat(tx, admin.server_id, member.id):
        raise Refusal(NotAtATable(member.name))
    admin.record(tx, ActKind.KICK, member.id)


def ban(tx: Transaction, admin: Admin, member: Person) -> None:
    admin.record(tx, ActKind.BAN, member.id)
    marks.change(tx.db, admin.server_id, member.id, banned=True, banned_user_id=member.id)
    membership.unseat(tx, admin.server_id, member.id)


def unban(tx: Transaction, admin: Admin, member: Person) -> None:
    if not marks.load(tx.db, admin.server_id, marks.tag_of(tx.db, member.id)).banned:
        raise Refusal(NotBanned(member.name))
    admin.record(tx, ActKind.UNBAN, member.id)
    marks.change(tx.db, admin.server_id, member.id, banned=False, banned_user_id=None)


def close_table(tx: Transaction, admin: Admin, place: Place) -> None:
    stored = channels.find(tx, place)
    if not stored or stored.table.closed:
        raise Refusal(EngineWhy.NO_TABLE)
    admin.record(tx, ActKind.CLOSE, details=Details(channel_id=place.channel_id))
    tables.tell(tx, [stored.id], Close())


def _adjust(tx: Transaction, admin: Admin, member: Person, change: Chips) -> tuple[Chips, Chips]:
    wallets.enrol(tx, admin.server_id, member)
    kind, reason = (ActKind.GRANT, Reason.GRANT) if change > 0 else (ActKind.TAKE, Reason.TAKE)
    act_id = admin.record(tx, kind, member.id, Details(chips=abs(change)))
    wallets.mint(tx, admin.server_id, member.id, change, reason, act_id)
    return change, wallets.balance(tx, admin.server_id, member.id).free
