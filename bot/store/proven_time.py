"""A time that has surely been reached, whatever the host's clock says. Nothing expires by another.

It is the last time that Discord showed, plus how long the bot has run since. So it lags after the
bot has been off, until Discord confirms it again.
"""

from sqlite3 import Connection


def get(db: Connection) -> int:
    reached: int = db.execute("SELECT reached FROM proven_time").fetchone()[0]
    return reached


def advance(db: Connection, seconds_run: int) -> None:
    db.execute("UPDATE proven_time SET reached = reached + ?", (seconds_run,))


def confirm(db: Connection, discord_time: int) -> None:
    """Catch up with Discord. So do the removals that were dated while it may have lagged."""
    reached, confirmed_before = db.execute(
        "SELECT reached, confirmed_before FROM proven_time"
    ).fetchone()
    db.execute(
        "UPDATE servers SET removed_at = min(removed_at + :lag, :now)"
        " WHERE removed_at >= min(:confirmed_before, :now)",
        {
            "lag": max(0, discord_time - reached),
            "now": discord_time,
            "confirmed_before": confirmed_before,
        },
    )
    db.execute("UPDATE proven_time SET reached = ?, confirmed_before = ?", (discord_time,) * 2)
