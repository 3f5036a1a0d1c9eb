"""Deletes what is no longer kept, a few rows at a time: a whole server, or rows that expire."""

from sqlite3 import Connection

from bot.game.economy import GIFT_SECONDS
from bot.game.training import day_of
from bot.store import batch_jobs, scores
from bot.store.batch_jobs import change_some, deletion

_ITS_OWN = "server_id = :server"
# Results go with their rounds, and scores and statistics with their members.
_ALL_BUT_THE_LEDGER = (
    deletion("pending", "server_id, user_id, task", _ITS_OWN),
    deletion("import_parts", "rowid", _ITS_OWN),
    deletion("podiums", "id", _ITS_OWN),
    deletion(
        "entrants", "id", "tournament_id IN (SELECT id FROM tournaments WHERE server_id = :server)"
    ),
    deletion("tournaments", "id", _ITS_OWN),
    deletion("tables", "id", _ITS_OWN),
    deletion("rounds", "id", _ITS_OWN),
    deletion("slips", "id", _ITS_OWN),
    deletion("learners", "rowid", _ITS_OWN),
    deletion("dailies", "rowid", _ITS_OWN),
    deletion("progress", "server_id, user_id", _ITS_OWN),
    deletion("members", "server_id, user_id", _ITS_OWN),
    deletion("marks", "server_id, tag", _ITS_OWN),
    deletion("recent_gifts", "rowid", _ITS_OWN),
    deletion("admin_acts", "id", _ITS_OWN),
    deletion("daily_play", "server_id, day", _ITS_OWN),
    deletion("daily_chips", "server_id, day, reason", _ITS_OWN),
)
_POOLS = deletion("pools", "server_id, id", f"{_ITS_OWN} AND id <> 0")
_TRANSFERS = deletion("transfers", "id", "source = :account OR target = :account")

_EXPIRED = (
    deletion("breaks", "tag", "until <= :now"),
    deletion("recent_gifts", "rowid", "at <= :gifts_before"),
    deletion("daily_tries", "rowid", "day < :day - 1"),
    deletion("dailies", "rowid", "day < :day - 1"),
    deletion("erased_quests", "rowid", "day < :day"),
    deletion("scores", "server_id, user_id, week", "week > 0 AND week < :week - 1"),
)


def delete_some(db: Connection, server_id: int) -> bool:
    """Delete a few of the server's rows, and return whether any may be left."""
    if batch_jobs.change_some(db, _ALL_BUT_THE_LEDGER, server=server_id):
        return True
    if _delete_some_of_the_ledger(db, server_id):
        return True
    if batch_jobs.change_some(db, [_POOLS], server=server_id):
        return True
    db.execute("DELETE FROM servers WHERE id = ?", (server_id,))  # Its settings go with it.
    return False


def _delete_some_of_the_ledger(db: Connection, server_id: int) -> bool:
    most = batch_jobs.ROWS_A_STEP
    accounts = db.execute("SELECT id FROM accounts WHERE server_id = ? LIMIT ?", (server_id, most))
    for (account,) in accounts.fetchall():
        most -= db.execute(_TRANSFERS, {"account": account, "most": most}).rowcount
        if most:  # Only once its transfers are gone, or they would all be deleted in one step.
            most -= db.execute("DELETE FROM accounts WHERE id = ?", (account,)).rowcount
        if not most:
            return True
    return False


def delete_some_expired(db: Connection, now: int) -> bool:
    """Delete breaks, gifts, days and weeks that are over. Returns whether more may be left."""
    gifts_before, week = now - GIFT_SECONDS, scores.week_of(now)
    return change_some(db, _EXPIRED, now=now, gifts_before=gifts_before, week=week, day=day_of(now))
