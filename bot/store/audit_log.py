"""The log of what admins have done. Each action is a code, with its facts."""

from collections.abc import Iterator
from enum import StrEnum, auto
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

import msgspec
from msgspec import Struct

from bot.game.chips import Chips, PlayerId
from bot.game.parsing.options import Value
from bot.game.people import Person
from bot.game.tournament import TournamentTerms
from bot.store.ledger_reports import page_by_page


class ActionKind(StrEnum):
    """The kinds of admin action that are logged."""

    GRANT = auto()
    TAKE = auto()
    RESET = auto()
    NEW_SEASON = auto()
    IMPORT = auto()
    KICK = auto()
    BAN = auto()
    UNBAN = auto()
    HIDE = auto()
    SHOW = auto()
    CLOSE = auto()
    TOURNAMENT = auto()
    TOURNAMENT_MOVED = auto()
    TOURNAMENT_FINISHED = auto()
    TOURNAMENT_CANCELLED = auto()
    RULES = auto()
    ECONOMY = auto()
    MANAGER_ROLE = auto()
    MODERATOR_ROLE = auto()
    REQUIRED_ROLE = auto()
    CHAMPION_ROLE = auto()
    ROLE_PRICE = auto()
    LOG_CHANNEL = auto()
    WINNERS_CHANNEL = auto()
    CHANNEL_ADDED = auto()
    CHANNEL_REMOVED = auto()
    ANY_CHANNEL = auto()
    LANGUAGE = auto()
    TIME_ZONE = auto()


class Details(Struct, frozen=True, omit_defaults=True):
    """The facts of an admin action. Each kind of action fills in only some fields."""

    chips: Chips = 0
    channel_id: int = 0  # For rules, 0 is the whole server.
    role_id: int = 0
    changes: dict[str, Value] = {}  # Options' keys, and their new values.
    before: dict[str, Value] = {}  # The values that those replaced.
    balance: Chips | None = None  # The member's, before the action.
    earlier_id: int | None = None  # The role or channel that was replaced. 0 is none.
    members: int = 0  # How many members an import was for.
    digest: str = ""  # A hash of the imported balances.
    terms: TournamentTerms | None = None
    locale: str | None = None  # The language that was chosen. None follows Discord.
    time_zone: str | None = None  # The time zone that was chosen.
    starts_at: int = 0  # What a tournament's start was moved to.
    until: int = 0  # When a ban ends by itself.


class AdminAction(NamedTuple):
    """One entry of the audit log."""

    id: int
    at: int
    admin_id: PlayerId
    admin_name: str
    subject_id: PlayerId | None  # 0 once they have been erased.
    subject_name: str | None
    reason: str
    kind: ActionKind
    details: Details


def add(
    db: Connection,
    server_id: int,
    now: float,
    admin: Person,
    kind: ActionKind,
    subject: PlayerId | None,
    details: Details,
    reason: str,
) -> int:
    """Log an admin action, and return its id."""
    encoded = msgspec.json.encode(details).decode()
    action_id = db.execute(
        "INSERT INTO admin_acts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
        (server_id, int(now), admin.id, admin.name, kind.value, subject, encoded, reason),
    ).lastrowid
    assert action_id
    return action_id


def imported_at(db: Connection, server_id: int, digest: str) -> int | None:
    """When the balances with this digest were last imported, if that was this season."""
    at: int | None = db.execute(
        "SELECT max(at) FROM admin_acts WHERE server_id = :server AND act = 'import'"
        " AND id > (SELECT season FROM servers WHERE id = :server)"
        " AND json_extract(details, '$.digest') = :digest",
        {"server": server_id, "digest": digest},
    ).fetchone()[0]
    return at


def count_seasons(db: Connection, server_id: int) -> int:
    """How many of the server's seasons have ended."""
    count: int = db.execute(
        "SELECT count(*) FROM admin_acts WHERE server_id = ? AND act = 'new_season'", (server_id,)
    ).fetchone()[0]
    return count


def page(db: Connection, server_id: int, before: int, most: int) -> list[AdminAction]:
    """Up to `most` actions with ids below `before`, newest first."""
    return _actions(db, server_id, "a.id < ? ORDER BY a.id DESC LIMIT ?", before, most)


def following(db: Connection, server_id: int, after: int, most: int) -> list[AdminAction]:
    """Up to `most` actions with ids above `after`, oldest first."""
    return _actions(db, server_id, "a.id > ? ORDER BY a.id LIMIT ?", after, most)


def everything(db: Connection, server_id: int, before: int) -> Iterator[AdminAction]:
    """Every action with an id below `before`, newest first, fetched in many short reads."""
    return page_by_page(partial(page, db, server_id), before)


def _actions(db: Connection, server_id: int, which: str, *values: int) -> list[AdminAction]:
    rows = db.execute(
        "SELECT a.id, at, admin_id, admin_name, subject_id, m.name, reason, act, details"
        " FROM admin_acts a"
        " LEFT JOIN members m ON (m.server_id, m.user_id) = (a.server_id, a.subject_id)"
        f" WHERE a.server_id = ? AND {which}",
        (server_id, *values),
    )
    return [
        AdminAction._make((*plain, ActionKind(kind), msgspec.json.decode(details, type=Details)))
        for *plain, kind, details in rows
    ]
