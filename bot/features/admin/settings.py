"""Admins' changes to a server's settings.

Each change names only the options that it sets, and is applied to what is stored at that moment,
so two admins at once do not undo each other.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import tables
from bot.engine.admin import Admin
from bot.engine.rulebook import Rulebook, rulebook
from bot.engine.transaction import Transaction
from bot.features.admin.refusals import AdminWhy
from bot.features.tournaments import endings, store
from bot.features.tournaments.endings import cancel_tournament
from bot.features.tournaments.events import TournamentChanged
from bot.features.tournaments.store import Tournament
from bot.game.economy import Economy
from bot.game.parsing.options import (
    ECONOMY_OPTIONS,
    LimitsCross,
    LimitsCrossElsewhere,
    NotInThisGame,
    Value,
)
from bot.game.refusals import Refusal
from bot.game.rules import CLASSIC, GAME_KEYS, OPTION_KEYS, Rules, differences
from bot.game.table.commands import ChangeRules, Close
from bot.game.variants import variant_of
from bot.store import displays, servers
from bot.store import tables as stored_tables
from bot.store.audit_log import ActionKind, Details
from bot.store.servers import WHOLE_SERVER, OwnRules


class RulesChange(NamedTuple):
    """The rules before a change, and the server's rulebook after it."""

    before: Rules
    book: Rulebook
    unreached: list[int]  # Channels that keep their own value for an option that was set.


def set_rules(
    tx: Transaction, admin: Admin, channel_id: int, changes: Mapping[str, Value | None]
) -> RulesChange:
    """Change rules for a channel or the server. A value of None makes an option inherit again."""
    book = rulebook(tx, admin.server_id)
    rules = book.rules(channel_id)
    for key, value in changes.items():
        if value is not None and key not in variant_of(rules).options:
            raise Refusal(NotInThisGame(key, rules))
    return _save_rules(tx, admin, book, channel_id, book.for_changes(channel_id, changes), changes)


def use_preset(tx: Transaction, admin: Admin, channel_id: int, preset: Rules | None) -> RulesChange:
    """Give a channel or the server a preset's game. None clears every option that was set."""
    book, keys = rulebook(tx, admin.server_id), GAME_KEYS if preset else OPTION_KEYS
    return _save_rules(tx, admin, book, channel_id, book.for_preset(channel_id, preset), keys)


def set_economy(
    tx: Transaction, admin: Admin, key: str, value: Value | None
) -> tuple[Economy, Economy]:
    """Change one economy setting, and return the economy before and after.

    A value of None restores the default.
    """
    if value is None:
        value = ECONOMY_OPTIONS[key].default
    before = servers.economy(tx.db, admin.server_id)
    after = replace(before, **{key: value})
    if after != before:
        details = Details(changes={key: value}, before={key: getattr(before, key)})
        admin.record(tx, ActionKind.ECONOMY, details=details)
        servers.save_economy(tx.db, admin.server_id, after)
    return before, after


def redraw_public_messages(tx: Transaction, server_id: int) -> None:
    """Have the server's open shared tables and tournament posts drawn again, in its new words."""
    table_ids = displays.channel_tables(tx.db, server_id)
    for stored in stored_tables.load_readable(tx.db, table_ids):
        if not stored.table.closed:
            # Giving a table the rules that it has changes only its version, which redraws it.
            tables.tell(tx, [stored.id], ChangeRules(stored.table.configured))
    tx.effects.events.update(TournamentChanged(each.id) for each in store.open_in(tx.db, server_id))


def allow_channel(
    tx: Transaction, admin: Admin, channel_id: int, agreed: int | None = None
) -> list[int]:
    """Add a channel to the list. `_save_channels` says what `agreed` is."""
    allowed = list_with(tx, admin.server_id, channel_id)
    admin.record(tx, ActionKind.CHANNEL_ADDED, details=Details(channel_id=channel_id))
    return _save_channels(tx, admin, allowed, agreed)


def disallow_channel(
    tx: Transaction, admin: Admin, channel_id: int, agreed: int | None = None
) -> list[int]:
    """Take a channel off the list. `_save_channels` says what `agreed` is."""
    allowed = list_without(tx, admin.server_id, channel_id)
    admin.record(tx, ActionKind.CHANNEL_REMOVED, details=Details(channel_id=channel_id))
    return _save_channels(tx, admin, allowed, agreed)


def allow_all_channels(tx: Transaction, admin: Admin) -> list[int]:
    admin.record(tx, ActionKind.ANY_CHANNEL)
    return _save_channels(tx, admin, [], None)


def choose_channels(tx: Transaction, admin: Admin, allowed: list[int], agreed: int | None) -> None:
    """Replace the whole list at once, so that no channel on it is shut out along the way."""
    if not allowed:
        allow_all_channels(tx, admin)
        return
    before = set(servers.allowed_channels(tx.db, admin.server_id)) - {servers.NO_CHANNEL}
    for channel_id in sorted(before ^ set(allowed)):
        kind = ActionKind.CHANNEL_REMOVED if channel_id in before else ActionKind.CHANNEL_ADDED
        admin.record(tx, kind, details=Details(channel_id=channel_id))
    _save_channels(tx, admin, allowed, agreed)


def list_with(tx: Transaction, server_id: int, channel_id: int) -> list[int]:
    """The allowed channels, as they would be with this one added."""
    return sorted({*servers.allowed_channels(tx.db, server_id), channel_id} - {servers.NO_CHANNEL})


def list_without(tx: Transaction, server_id: int, channel_id: int) -> list[int]:
    """The allowed channels, as they would be with this one removed."""
    allowed = servers.allowed_channels(tx.db, server_id)
    if channel_id not in allowed:
        raise Refusal(AdminWhy.NOT_LISTED)
    allowed.remove(channel_id)
    if not allowed:
        raise Refusal(AdminWhy.LAST_CHANNEL)
    return allowed


def tournaments_outside(tx: Transaction, server_id: int, allowed: list[int]) -> list[Tournament]:
    """The tournaments that this list of channels would shut out."""
    running = store.open_in(tx.db, server_id) if allowed else []
    return [each for each in running if each.place.rules_channel not in allowed]


def _save_channels(
    tx: Transaction, admin: Admin, allowed: list[int], agreed: int | None
) -> list[int]:
    """Close the tables and cancel the tournaments in every other channel.

    `agreed` is the fingerprint of the tournaments that the admin agreed to cancel.
    """
    to_cancel = tournaments_outside(tx, admin.server_id, allowed)
    endings.check_agreed(to_cancel, agreed)
    for tournament in to_cancel:
        cancel_tournament(tx, admin, tournament)
    servers.save_allowed_channels(tx.db, admin.server_id, allowed)
    channel_tables = displays.channel_tables(tx.db, admin.server_id) if allowed else {}
    shut_out = [
        each for each, place in channel_tables.items() if place.rules_channel not in allowed
    ]
    still_open = [s.id for s in stored_tables.load_readable(tx.db, shut_out) if not s.table.closed]
    tables.tell(tx, still_open, Close())
    return allowed


def _save_rules(
    tx: Transaction,
    admin: Admin,
    old: Rulebook,
    channel_id: int,
    own: OwnRules,
    keys: Collection[str],
) -> RulesChange:
    if channel_id == WHOLE_SERVER:
        own = {key: value for key, value in own.items() if value != getattr(CLASSIC, key)}
    book = old.with_own(channel_id, own)
    _check_limits(book, channel_id)
    before = old.rules(channel_id)
    if own != old.own(channel_id):
        changed = differences(before, book.rules(channel_id))
        was = {key: getattr(before, key) for key in changed}
        details = Details(channel_id=channel_id, changes=changed, before=was)
        admin.record(tx, ActionKind.RULES, details=details)
        servers.save_rule_settings(tx.db, admin.server_id, channel_id, own)
    for table_id, place in displays.channel_tables(
        tx.db, admin.server_id, channel_id or None
    ).items():
        rules = book.rules(place.rules_channel)
        if rules != old.rules(place.rules_channel):
            tables.tell(tx, [table_id], ChangeRules(rules))
    return RulesChange(before, book, book.overriding(keys) if channel_id == WHOLE_SERVER else [])


def _check_limits(book: Rulebook, changed: int) -> None:
    for channel_id in (changed, *book.settings):
        merged = book.merged(channel_id)
        low, high = (int(merged.get(key, getattr(CLASSIC, key))) for key in ("min_bet", "max_bet"))
        if low > high and channel_id == changed:
            raise Refusal(LimitsCross(low, high))
        if low > high:
            raise Refusal(LimitsCrossElsewhere(low, high, channel_id))
