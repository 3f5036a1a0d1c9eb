"""What admins do to members and tables. Each action is logged, with who did it and why."""

from typing import NamedTuple

from bot.engine import channels, membership, resets, tables, wallets
from bot.engine.admin import Admin
from bot.engine.refusals import EngineWhy
from bot.engine.transaction import Transaction
from bot.features.admin.refusals import (
    AboutToBeReset,
    AdminWhy,
    NoAccount,
    NotAtATable,
    NotBanned,
    NotHidden,
    TheyHaveLess,
)
from bot.features.seasons import winners
from bot.features.tournaments import endings, entry
from bot.features.tournaments.endings import cancel_tournament
from bot.game.chips import CHIP, Chips, PlayerId, Reason
from bot.game.economy import BALANCE_CAP
from bot.game.parsing.amounts import Amount, resolve_exactly, resolve_number
from bot.game.parsing.durations import SECONDS, parse_duration
from bot.game.people import NOBODY, Person
from bot.game.refusals import BelowMinimum, Refusal
from bot.game.table.commands import Close
from bot.game.tournament import Outcome
from bot.store import batch_jobs, ledger, members, restrictions, servers
from bot.store.audit_log import ActionKind, Details
from bot.store.batch_jobs import ROWS_A_STEP, BatchJob, BatchJobKind
from bot.store.displays import Place

SHORTEST_BAN, LONGEST_BAN = SECONDS["minutes"], SECONDS["years"]
BANS_A_STEP = ROWS_A_STEP // 4  # Ending one changes several rows.


class SeasonEnd(NamedTuple):
    """The number of the season that ended, and how many members must finish a hand first."""

    number: int | None  # None if nobody played in it.
    still_playing: int


def grant(tx: Transaction, admin: Admin, member: Person, amount: Amount) -> tuple[Chips, Chips]:
    """Give a member chips, and return the change and their new balance."""
    chips = resolve_number(amount, minimum=CHIP, maximum=BALANCE_CAP)
    _check_it_would_last(tx, admin, member)
    wallets.check_room(tx, admin.server_id, member.id, chips)
    wallets.enrol_other(tx, admin.server_id, member)
    return _adjust(tx, admin, member, chips)


def take(
    tx: Transaction, admin: Admin, member: Person, amount: Amount, *, is_in_server: bool = True
) -> tuple[Chips, Chips]:
    """Take chips from a member, and return the change and their new balance.

    Someone who has not played yet has the starting chips, as long as they are in the server.
    """
    if members.name(tx.db, admin.server_id, member.id) is None:
        if not is_in_server or members.is_erased(tx.db, admin.server_id, member.id):
            raise Refusal(NoAccount(member.name))
        wallets.enrol(tx, admin.server_id, member)
    _check_it_would_last(tx, admin, member)
    free = wallets.balance(tx, admin.server_id, member.id).free
    chips = resolve_exactly(amount, balance=free)
    if not free or chips > free:
        raise Refusal(TheyHaveLess(member.name, free))
    if chips <= 0:
        raise Refusal(BelowMinimum(1))
    return _adjust(tx, admin, member, -chips)


def reset(tx: Transaction, admin: Admin, player: PlayerId) -> bool:
    """Reset a member to the starting chips, and return whether they must finish a hand first."""
    # The hook runs first, so that the log has their whole balance.
    tx.hooks.before_reset.run(tx, admin.server_id, player)
    balance = ledger.wallets(tx.db, admin.server_id, [player]).get(player)
    stack = servers.economy(tx.db, admin.server_id).starting_chips * CHIP
    subject = NOBODY.id if members.is_erased(tx.db, admin.server_id, player) else player
    action_id = admin.record(tx, ActionKind.RESET, subject, Details(chips=stack, balance=balance))
    return bool(membership.reset(tx, admin.server_id, player, action_id))


def new_season(
    tx: Transaction, admin: Admin, channel_id: int, agreed: int | None = None
) -> SeasonEnd:
    """End the season, after cancelling the tournaments that hold fees.

    `agreed` is the fingerprint of the tournaments that the admin agreed to cancel.
    """
    resets.check_none_under_way(tx, admin.server_id)
    holding_fees = endings.holding_fees(tx, admin.server_id)
    endings.check_agreed(holding_fees, agreed)
    for tournament in holding_fees:
        cancel_tournament(tx, admin, tournament, Outcome.NEW_SEASON)
    winners.end_week(tx, admin.server_id)  # Its totals are about to go.
    number = winners.end_season(tx, admin.server_id, channel_id)
    action_id = admin.record(tx, ActionKind.NEW_SEASON)
    return SeasonEnd(number, membership.reset(tx, admin.server_id, None, action_id))


def kick(tx: Transaction, admin: Admin, member: Person) -> bool:
    """Take a member off the shared tables. Returns whether they forfeit a final."""
    entry.check_not_rivals(tx, admin.server_id, admin.person.id, member)
    forfeits = entry.forfeit_finals(tx, admin.server_id, member.id)
    if not (membership.unseat(tx, admin.server_id, member.id) or forfeits):
        raise Refusal(NotAtATable(member.name))
    admin.record(tx, ActionKind.KICK, member.id)
    return forfeits


def ban_seconds(typed: str) -> int:
    """Read the typed length of a ban, in seconds. Refuses one that is unclear or out of range."""
    # Moderators type `10m` for minutes, so months have to be written as `mo` or in full.
    seconds = parse_duration(typed, longest=SECONDS["weeks"])
    if seconds is None or not SHORTEST_BAN <= seconds <= LONGEST_BAN:
        raise Refusal(AdminWhy.BAD_DURATION)
    return int(seconds)


def ban(tx: Transaction, admin: Admin, member: Person, seconds: int | None = None) -> int:
    """Ban a member from playing in the server, and take them off its shared tables.

    It replaces any earlier ban. Returns the time at which it ends, or 0 if it has no end.
    """
    entry.check_not_rivals(tx, admin.server_id, admin.person.id, member)
    until = int(tx.now) + seconds if seconds else 0
    admin.record(tx, ActionKind.BAN, member.id, Details(until=until))
    _mark(tx, admin.server_id, member.id, banned=True, banned_until=until)
    membership.unseat(tx, admin.server_id, member.id)
    tx.hooks.barred.run(tx, admin.server_id, member.id)
    return until


def unban(tx: Transaction, admin: Admin, member: Person) -> None:
    if not restrictions.of(tx.db, admin.server_id, member.id).banned:
        raise Refusal(NotBanned(member.name))
    admin.record(tx, ActionKind.UNBAN, member.id)
    _lift_ban(tx, admin.server_id, member.id)


def end_due_bans(tx: Transaction) -> None:
    """End some of the bans whose time is up, in any server."""
    for server_id, player in restrictions.end_due_bans(tx.db, tx.now, BANS_A_STEP):
        if player:
            _lift_ban(tx, server_id, player)


def hide(tx: Transaction, admin: Admin, member: Person) -> None:
    """Hide a member from the leaderboards."""
    admin.record(tx, ActionKind.HIDE, member.id)
    _mark(tx, admin.server_id, member.id, hidden=True)


def show(tx: Transaction, admin: Admin, member: Person) -> None:
    """Put a hidden member back on the leaderboards."""
    if not restrictions.of(tx.db, admin.server_id, member.id).hidden:
        raise Refusal(NotHidden(member.name))
    admin.record(tx, ActionKind.SHOW, member.id)
    _mark(tx, admin.server_id, member.id, hidden=False)


def close_table(tx: Transaction, admin: Admin, place: Place) -> None:
    stored = channels.find(tx, place)
    if not stored or stored.table.closed:
        raise Refusal(EngineWhy.NO_TABLE)
    admin.record(tx, ActionKind.CLOSE, details=Details(channel_id=place.channel_id))
    tables.tell(tx, [stored.id], Close())


def _lift_ban(tx: Transaction, server_id: int, player: PlayerId) -> None:
    _mark(tx, server_id, player, banned=False, banned_until=0)
    entry.reinstate(tx, server_id, player)


def _mark(tx: Transaction, server_id: int, player: PlayerId, **changes: int) -> None:
    restrictions.change(tx.db, server_id, player, **changes)
    tx.hooks.visibility_changed.run(tx, server_id, player)


def _check_it_would_last(tx: Transaction, admin: Admin, member: Person) -> None:
    """Refuse to change a balance that an import, a reset or an erasure may soon overwrite."""
    resets.catch_up(tx, admin.server_id, member.id)
    if batch_jobs.is_unfinished(tx.db, BatchJob(BatchJobKind.IMPORT, admin.server_id)):
        raise Refusal(EngineWhy.STILL_UNDER_WAY)
    if members.pending(tx.db, admin.server_id, member.id):
        raise Refusal(AboutToBeReset(member.name))


def _adjust(tx: Transaction, admin: Admin, member: Person, change: Chips) -> tuple[Chips, Chips]:
    kind, reason = (
        (ActionKind.GRANT, Reason.GRANT) if change > 0 else (ActionKind.TAKE, Reason.TAKE)
    )
    before = wallets.balance(tx, admin.server_id, member.id).free
    action_id = admin.record(tx, kind, member.id, Details(chips=abs(change), balance=before))
    wallets.mint(tx, admin.server_id, member.id, change, reason, action_id)
    return change, before + change
