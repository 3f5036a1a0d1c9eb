"""Rows that matter only for a time, deleted a few at once."""

from sqlite3 import Connection

from bot.game.economy import GIFT_SECONDS
from bot.game.training import day_of
from bot.store import scores
from bot.store.batch_jobs import change_some, deletion

_EXPIRED = (
    deletion("breaks", "tag", "until <= :now"),
    deletion("recent_gifts", "rowid", "at <= :gifts_before"),
    deletion("daily_tries", "rowid", "day < :day - 1"),
    deletion("dailies", "rowid", "day < :day - 1"),
    deletion("scores", "server_id, user_id, week", "week > 0 AND week < :week - 1"),
)


def drop_some(db: Connection, now: int) -> bool:
    """Delete breaks, gifts, puzzles and weeks that are over. Returns whether more may be left."""
    gifts_before, week = now - GIFT_SECONDS, scores.week_of(now)
    return change_some(db, _EXPIRED, now=now, gifts_before=gifts_before, week=week, day=day_of(now))
