"""Which step of a reveal to show next. The round is settled and stored before the first."""

from bot.game.table.view import TableView
from bot.game.view import reveal_steps

STEP_SECONDS = 1.05


class Reveal:
    def __init__(self) -> None:
        self._steps: list[int] = []

    def follow(self, before: TableView | None, view: TableView) -> None:
        """Any later change ends a reveal, so that it never holds up play."""
        ended = view.dealt if before and before.live and not view.live else None
        # Words would be read out again at each step. After a home game, the buttons stake other
        # chips, and must not be shown without the warning.
        wanted = view.rules.reveal and view.look != "words" and not view.standings
        self._steps = reveal_steps(ended.round) if ended and wanted else []

    def next_step(self, *, affordable: bool) -> int | None:
        """How many of the dealer's cards to show, or None for the result."""
        if not affordable:
            self._steps = []
        return self._steps.pop(0) if self._steps else None
