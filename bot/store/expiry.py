"""Rows that matter only for a time, changed a few at once. Each says whether more may be left."""

from sqlite3 import Connection

from bot.game.economy import GIFT_SECONDS
from bot.game.training import day_of
from bot.store import scores
from bot.store.chores import change_some, deletion, some_rows

_EXPIRED = (
    deletion("breaks", "tag", "until <= :now"),
    deletion("recent_gifts", "rowid", "at <= :gifts_before"),
    deletion("daily_tries", "rowid", "day < :day - 1"),
    deletion("dailies", "rowid", "day < :day - 1"),
    deletion("scores", "server_id, user_id, week", "week > 0 AND week < :week - 1"),
)
_FROM_THE_FUTURE = (
    "UPDATE marks SET daily_at = min(daily_at, :now), rescue_at = min(rescue_at, :now)"
    f" WHERE {some_rows('marks', 'server_id, tag', 'max(daily_at, rescue_at) > :now')}",
    f"UPDATE recent_gifts SET at = :now WHERE {some_rows('recent_gifts', 'rowid', 'at > :now')}",
)


def drop_some(db: Connection, now: int) -> bool:
    """Delete breaks, gifts and puzzles that are over, and weeks that are no longer news."""
    gifts_before, week = now - GIFT_SECONDS, scores.week_of(now)
    return change_some(db, _EXPIRED, now=now, gifts_before=gifts_before, week=week, day=day_of(now))


def bring_some_back(db: Connection, now: int) -> bool:
    """Count claims and gifts that are dated in the future as made just now."""
    return change_some(db, _FROM_THE_FUTURE, now=now)
