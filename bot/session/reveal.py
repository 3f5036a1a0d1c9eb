"""Shows the dealer's cards step by step. The round is settled and stored before the first step."""

from bot.game.table.view import TableView
from bot.game.view import reveal_steps

STEP_SECONDS = 1.05


class Reveal:
    """The steps that are left in one table's reveal of the dealer's cards."""

    def __init__(self) -> None:
        self._steps: list[int] = []

    def follow(self, before: TableView | None, view: TableView) -> None:
        """Start a reveal if a round has just ended. Any later change ends it, so play goes on."""
        ended = view.dealt if before and before.live and not view.live else None
        # In the "words" style, a screen reader would read the table out again at each step. After a
        # home game, the buttons bet other chips, and must not be shown without the warning.
        wanted = view.rules.reveal and view.look != "words" and not view.standings
        self._steps = reveal_steps(ended.round) if ended and wanted else []

    def next_step(self, *, affordable: bool) -> int | None:
        """How many of the dealer's cards to show next, or None for the result.

        If another edit is not `affordable`, the remaining steps are skipped.
        """
        if not affordable:
            self._steps = []
        return self._steps.pop(0) if self._steps else None
