"""The base presenter, which supplies the parts of a table that depend on the kind of game."""

from bot.game.chips import CHIP, Chips
from bot.game.rules import Rules
from bot.game.table.view import DealtView, TableView
from bot.ui.layout.components import Component
from bot.ui.table import hands
from bot.ui.table.spread import is_crowded
from bot.ui.table.style import Style
from bot.ui.words.currency import money
from bot.ui.words.language import _, ngettext
from bot.ui.words.text import chips, dotted, lines, listed, signed
from bot.ui.words.vocabulary import vocabulary_of


def small_bet(rules: Rules) -> Chips:
    """The bet that a newcomer is offered first."""
    return min(max(10, rules.min_bet), rules.max_bet) * CHIP


class Presenter:
    """Presents a channel's ordinary table, where the house is the bank.

    The other modes override the parts that differ.
    """

    is_shared = True  # Others may be waiting, so there are clocks, and seats to leave.
    has_clear_bet = True
    has_menu = False  # Whether More is there between rounds even if every button fits.

    def __init__(self, view: TableView) -> None:
        self.view = view

    def introduction(self, style: Style) -> str:
        """The text shown in place of the hands until the first deal."""
        view = self.view
        least, most = chips(view.rules.min_bet * CHIP), chips(view.maximum_bet)
        welcome = _("New players get **{amount}** to start.").format(
            amount=money(view.starting_chips)
        )
        return lines(
            f"# {vocabulary_of(view.rules).game}",
            welcome if view.starting_chips else None,
            _("Bet from {least} to {most}.").format(least=least, most=most),
        )

    def outcome(self, dealt: DealtView, style: Style) -> str | None:
        """The heading under a settled round, which names its winners.

        It is left out where a phone has no room: at a crowded table, and once new bets are in.
        """
        seats = zip(dealt.people, dealt.round.seats, strict=True)
        winners = [style.name(person) for person, seat in seats if (seat.net or 0) > 0]
        if not winners or self.view.window or is_crowded(dealt) or style.terse:
            return None
        return hands.fanfare(dealt, style) or ngettext(
            "### {names} wins!", "### {names} win!", len(winners)
        ).format(names=listed(winners))

    def scoreboard(self, style: Style) -> str:
        """The stacks or standings shown under the hands. The house's table has none."""
        return ""

    def lists_stacks(self) -> bool:
        """Whether the scoreboard has a line for each player, leaving no room for small print."""
        return False

    def lobby(self, style: Style) -> str | None:
        """The text that replaces the call for bets if the game has not started."""
        return None

    def between_rounds(self, style: Style, when: str) -> str | None:
        """The text that replaces all the betting status, if the game asks for bets itself."""
        return None

    def closed(self) -> str:
        """The status of a closed table."""
        return _("**This table is closed.** `/blackjack play` opens a new one.")

    def seats_ready(self, names: str, count: int) -> str | None:
        """The table's line for players from the queue whose seats are ready."""
        if self.view.live:
            return _("🪑 Joining next round: {names}").format(names=names)
        return ngettext(
            "🪑 {names}, your seat is ready! Tap **Bet again**.",
            "🪑 {names}, your seats are ready! Tap **Bet again**.",
            count,
        ).format(names=names)

    def call(self, mentions: str, count: int) -> str:
        """The ping for players whose seats are ready."""
        return ngettext(
            "{players} your seat is ready! When betting opens, tap **Bet again** to place your "
            "bet, or **Bet…** to change it.",
            "{players} your seats are ready! When betting opens, tap **Bet again** to place your "
            "bet, or **Bet…** to change it.",
            count,
        ).format(players=mentions)

    def call_for_bets(self) -> str:
        """The heading that asks for bets.

        It is left out under a result, where the bets and the buttons say enough and a phone has no
        room to spare.
        """
        return _("### Place your bets") if self.view.window and not self.view.on_show else ""

    def recap(self, style: Style) -> str | None:
        """The last round's results in one line, shown during the next round.

        A quick neighbour can start a round before a player has looked at the last one.
        """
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

    def first_bets(self) -> list[Chips]:
        """The bets that the buttons offer when there is no bet to repeat.

        The amounts are part of the buttons' ids, so they may change only when the table's terms do.
        """
        small = small_bet(self.view.rules)
        return sorted({small, min(10 * small, self.view.rules.max_bet * CHIP)})

    def anyone_may_leave(self) -> bool:
        """Whether there is anyone who could use a Leave button."""
        view = self.view
        return self.is_shared and (bool(view.line) or any(not each.away for each in view.players))

    def rows_between_rounds(self) -> tuple[list[Component], list[Component]] | None:
        """The two rows of buttons between rounds, for a table that has none of the usual ones."""
        return None

    def small_print(self) -> str | None:
        """The table's last line, if it is not the usual one."""
        return None

    def buttons(self) -> list[Component]:
        """The extra buttons of this kind of table. None may bet chips or give anything up."""
        return []

    def spare_buttons(self) -> list[Component]:
        """Further buttons between rounds, which go behind More if there is no room.

        They must work from that private menu too.
        """
        return []
