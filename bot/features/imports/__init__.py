"""Importing members' balances from another bot's CSV or JSON file.

`parsing/` reads the file, in a short-lived process of its own. `service` then sets the balances in
the steps of a batch job.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.engine.hooks import Hooks


def subscribe(hooks: "Hooks") -> None:
    from bot.features.imports import service
    from bot.store.batch_jobs import BatchJobKind

    hooks.job_steps[BatchJobKind.IMPORT] = service.import_some
