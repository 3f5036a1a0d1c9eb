"""The admin on whose behalf a job runs, and how the job enters the audit log."""

from typing import NamedTuple

from bot.engine.transaction import Transaction
from bot.game.chips import PlayerId
from bot.game.people import Person
from bot.store import audit_log, servers
from bot.store.audit_log import ActionKind, Details

NO_DETAILS = Details()


class Admin(NamedTuple):
    """Who is acting, in which server, and why."""

    server_id: int
    person: Person
    reason: str = ""

    def record(
        self,
        tx: Transaction,
        kind: ActionKind,
        subject: PlayerId | None = None,
        details: Details = NO_DETAILS,
    ) -> int:
        """Add an action to the audit log, and return its id."""
        servers.add(tx.db, self.server_id)
        tx.effects.news_in.add(self.server_id)
        return audit_log.add(
            tx.db, self.server_id, tx.now, self.person, kind, subject, details, self.reason
        )
