"""When a fault has stopped a table, and how its chips get back to their owners."""

import logging

from bot.engine import recovery
from bot.engine.core import Engine
from bot.engine.faults import is_fault
from bot.game.table.commands import Command, Play, Timeout
from bot.game.table.view import TableView
from bot.session.tasks import LogContext
from bot.store.tables import UnreadableSnapshot

log = logging.getLogger(__name__)


def stops_the_table(error: Exception, command: Command, view: TableView | None) -> bool:
    """A fault in, say, an onlooker's bet is no reason to call off the others' round."""
    if not is_fault(error):
        return False
    if isinstance(command, Timeout) or isinstance(error, UnreadableSnapshot):
        return True
    clocks = view.clocks if view else ()
    return isinstance(command, Play) and any(command.person.id in c.deciding for c in clocks)


async def void(engine: Engine, where: LogContext) -> None:
    """The sessions hear of the outcome as they do of any change from outside."""
    log.warning("%s: voiding after a fault", where)
    await engine.write(recovery.void, where.table_id)
