"""What a table shows because of its bank. These are the house's, and the hooks for other banks."""

from bot.game.chips import CHIP
from bot.game.table.view import TableView
from bot.ui.layout.components import Component
from bot.ui.table.style import Style
from bot.ui.words.language import _
from bot.ui.words.text import chips, lines
from bot.ui.words.vocabulary import vocabulary_of


class Presenter:
    shows_the_game = True  # The rules, the shoe and the last round, in the small print.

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

    def limits(self) -> str | None:
        least, most = chips(self.view.rules.min_bet * CHIP), chips(self.view.largest_bet)
        return _("Bets {least}–{most}").format(least=least, most=most)

    def anyone_may_leave(self) -> bool:
        return any(not player.away for player in self.view.players)

    def buttons(self) -> list[Component]:
        return []
