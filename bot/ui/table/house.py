"""What a table shows because of its bank. These are the house's, and the hooks for other banks."""

from bot.game.chips import CHIP
from bot.game.table.view import TableView
from bot.ui.layout.components import Component
from bot.ui.table.style import Style
from bot.ui.words.language import _
from bot.ui.words.text import chips, dotted, lines, signed
from bot.ui.words.vocabulary import vocabulary_of


class Presenter:
    shows_the_game = True  # The rules, the shoe and the last round, in the small print.
    is_shared = True  # Others may be waiting, so there are clocks, and seats to leave.

    def __init__(self, view: TableView) -> None:
        self.view = view

    def introduction(self, style: Style) -> str:
        """In the place of the hands, until there are some."""
        game = vocabulary_of(self.view.rules).game
        return lines(f"## {game}", _("-# New here? Try `/blackjack help`"))

    def scoreboard(self, style: Style) -> str:
        return ""

    def lobby(self, style: Style) -> str | None:
        """In the place of the call for bets, if the game has yet to begin."""
        return None

    def call_for_bets(self) -> str:
        return _("### Place your bets")

    def recap(self, style: Style) -> str | None:
        """A quick neighbour can start the next round before you have looked at the last."""
        view = self.view
        shown = [each for each in view.recap if each.timed_out or view.player(each.person.id)]
        worth_showing = len(shown) > 1 or any(each.timed_out for each in shown)
        if not (worth_showing and view.live) or style.terse:
            return None
        nets = (
            f"{style.name(each.person)} {signed(each.net)}{' ⏰' if each.timed_out else ''}"
            for each in shown
        )
        return _("-# Last round: {results}").format(results=dotted(*nets))

    def limits(self) -> str | None:
        least, most = chips(self.view.rules.min_bet * CHIP), chips(self.view.largest_bet)
        return _("Bets {least}–{most}").format(least=least, most=most)

    def anyone_may_leave(self) -> bool:
        return bool(self.view.line) or any(not player.away for player in self.view.players)

    def buttons(self) -> list[Component]:
        return []
