"""A tournament's tables: an entrant's own, and the final."""

from discord import ButtonStyle

from bot.game.chips import Chips
from bot.game.table.modes.tournament import Final, Finalist, Standing
from bot.game.table.view import DealtView, TableView
from bot.game.tournament import MAXIMUM, MINIMUM, STACK, Status, TournamentId
from bot.ui.layout.components import Component, button
from bot.ui.layout.routes import Route
from bot.ui.table.hands import TO_PLAY
from bot.ui.table.house import Presenter
from bot.ui.table.solo import OnePlayerPresenter
from bot.ui.table.style import Style
from bot.ui.words.language import _, ngettext, pgettext
from bot.ui.words.text import chips, dotted, lines, number, relative_time

STANDINGS = Route[TournamentId]("standings")
ARRIVE = Route[()]("arrive")

_FIRST_BETS = [MINIMUM, 10 * MINIMUM, MAXIMUM]


def standings_button(tournament: TournamentId) -> Component:
    return button(pgettext("button", "Standings"), STANDINGS(tournament))


def hands_left(count: int) -> str:
    return ngettext("{hands} hand left", "{hands} hands left", count).format(hands=number(count))


def standing_lines(standing: Standing) -> str:
    """An entrant's hands left and place, and the stack needed for the final or a prize."""
    if standing.status is Status.ENTERED:
        no_place = _("-# Play a hand to get on the board.")
        return lines(f"🏆 **{hands_left(standing.hands_left)}**", no_place)
    if standing.status is not Status.PLACED:
        return _("You're out of this tournament.")
    place = _("place **{place}** of {entrants}").format(
        place=number(standing.place), entrants=number(standing.entrants)
    )
    left = hands_left(standing.hands_left) if standing.hands_left else _("Finished")
    return lines(dotted(f"🏆 **{left}**", place), f"-# {_target(standing)}")


def _target(standing: Standing) -> str:
    if standing.has_final and standing.stack < MINIMUM:
        return _("You need a stack of at least {minimum} for the final.").format(
            minimum=chips(MINIMUM)
        )
    if standing.to_beat is None and standing.has_final:
        return _("Right now, there's room in the final for everyone.")
    if standing.to_beat is None:
        return _("Right now, there's a prize for everyone.")
    if standing.has_final:
        return _("Right now, you need more than **{stack}** to reach the final.").format(
            stack=chips(standing.to_beat)
        )
    return _("Right now, you need more than **{stack}** to win a prize.").format(
        stack=chips(standing.to_beat)
    )


def _limits() -> str:
    return _("Bet from {least} to {most}.").format(least=chips(MINIMUM), most=chips(MAXIMUM))


class QualifierPresenter(OnePlayerPresenter):
    """Presents an entrant's private table during qualifying."""

    def __init__(self, view: TableView, standing: Standing) -> None:
        super().__init__(view)
        self._standing = standing

    def introduction(self, style: Style) -> str:
        stack = _("You have **{stack}** tournament chips. Finish with as many as you can.").format(
            stack=chips(self._standing.stack)
        )
        cost = _("-# When qualifying ends, each unplayed hand costs you {minimum}.").format(
            minimum=chips(MINIMUM)
        )
        return lines(_("## Qualifying"), stack, _limits(), cost)

    def scoreboard(self, style: Style) -> str:
        return lines(super().scoreboard(style), standing_lines(self._standing))

    def call_for_bets(self) -> str:
        standing, when = self._standing, relative_time(self._standing.ends_at)
        if self.view.takes_bets:
            return lines(super().call_for_bets(), _("-# Qualifying ends {when}").format(when=when))
        if standing.has_final and standing.stack < MINIMUM:
            return _("You're out of chips, so you won't reach the final. Thanks for playing!")
        return lines(
            _("You don't have enough chips for another bet.") if standing.hands_left else None,
            _("Qualifying ends {when}. If you make the final, I'll ping you.").format(when=when)
            if standing.has_final
            else _("The prizes are paid {when}.").format(when=when),
        )

    def first_bets(self) -> list[Chips]:
        return _FIRST_BETS

    def buttons(self) -> list[Component]:
        return [] if self.view.live else [standings_button(self._standing.tournament)]


class FinalPresenter(Presenter):
    """Presents the shared table of a tournament's final."""

    has_clear_bet = False

    def __init__(self, view: TableView, final: Final) -> None:
        super().__init__(view)
        self._final = final

    def introduction(self, style: Style) -> str:
        terms = ngettext(
            "{hands} hand. Everyone starts with {stack} chips, and you take turns to bet.",
            "{hands} hands. Everyone starts with {stack} chips, and you take turns to bet.",
            self._final.hands,
        ).format(hands=number(self._final.hands), stack=chips(STACK))
        return lines(_("# The final"), terms, _limits())

    def outcome(self, dealt: DealtView, style: Style) -> str | None:
        return None  # A hand's winner could be taken for the tournament's.

    def scoreboard(self, style: Style) -> str:
        final, view = self._final, self.view
        if final.over:
            return ""
        if view.live:
            best_first = sorted(final.finalists, key=lambda each: -each.stacks[-1])
            stacks = dotted(
                *(f"{style.name(f.person)} **{chips(f.stacks[-1])}**" for f in best_first)
            )
        else:
            stacks = lines(*(self._row(each, style) for each in final.in_betting_order()))
        progress = _("-# Final · hand {hand} of {hands}").format(
            hand=final.played + 1, hands=final.hands
        )
        return lines(progress if final.started else None, stacks)

    def lists_stacks(self) -> bool:
        return not self._final.over

    def between_rounds(self, style: Style, when: str) -> str | None:
        awaited = self.view.awaited_bettors()
        if not self._final.started:
            return lines(
                _("### Finalists, tap **I'm here**"),
                _("-# The final starts {when}. Anyone who never shows up finishes last.").format(
                    when=when
                ),
            )
        if not awaited:
            return _("-# Dealing {when}").format(when=when)
        return lines(
            _("### Your bet, {name}").format(name=style.names(awaited)),
            _("-# Time runs out {when}").format(when=when),
        )

    def closed(self) -> str:
        if self._final.cancelled:
            return _("**The tournament was cancelled.** Any entry fees were refunded.")
        if all(finalist.dropped for finalist in self._final.finalists):
            return _("**The final has ended**, because no finalists are left.")
        return _("**🏁 The final is over!** The results are below.")

    def seats_ready(self, names: str, count: int) -> str | None:
        return None

    def call(self, mentions: str, count: int) -> str:
        return ngettext(
            "🏆 {players} you're in the final! You have two minutes to tap **I'm here**.",
            "🏆 {players} you're in the final! You have two minutes to tap **I'm here**.",
            count,
        ).format(players=mentions)

    def recap(self, style: Style) -> str | None:
        return None

    def first_bets(self) -> list[Chips]:
        return _FIRST_BETS

    def anyone_may_leave(self) -> bool:
        return False

    def buttons(self) -> list[Component]:
        if not any(player.away for player in self.view.players):
            return []
        style = ButtonStyle.secondary if self._final.started else ButtonStyle.success
        return [button(_("I'm here"), ARRIVE(), style)]

    def _row(self, finalist: Finalist, style: Style) -> str:
        player, name = self.view.player(finalist.person.id), style.name(finalist.person)
        if not self._final.started:
            if not player:
                return dotted(name, pgettext("finalist", "out"))
            return dotted(name, None if player.away else pgettext("finalist", "✅ here"))
        pointer = (
            f"{TO_PLAY} " if finalist.person.id == self._final.asking and not style.spoken else ""
        )
        return dotted(
            f"{pointer}{name} **{chips(finalist.stacks[-1])}**",
            _("bet {stake}").format(stake=chips(player.bet)) if player and player.bet else None,
            pgettext("finalist", "away") if player and player.away else None,
            None if player else pgettext("finalist", "out"),
        )
