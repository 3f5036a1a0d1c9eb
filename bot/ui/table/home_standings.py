"""How a home game ended: on its table, and in a post that stays."""

from bot.game.chips import Chips
from bot.game.table.modes.home import IDLE_SECONDS, Ending, HomeView
from bot.game.table.view import DealtView, TableView
from bot.store.podiums import Podium
from bot.store.scores import Order
from bot.ui.layout.components import GOLD, Layout, layout
from bot.ui.table.home import last_result
from bot.ui.table.house import Presenter
from bot.ui.table.style import PLAIN, Style
from bot.ui.words.language import _, ngettext
from bot.ui.words.text import chips, lines, medal, number, sentences, signed


class StandingsPresenter(Presenter):
    """Presents the house's table from the end of a home game until the next deal."""

    def __init__(self, view: TableView, ended: HomeView) -> None:
        super().__init__(view)
        self._ended = ended

    def outcome(self, dealt: DealtView, style: Style) -> str | None:
        return None  # The last round's winner could be taken for the game's.

    def scoreboard(self, style: Style) -> str:
        return lines(last_result(self.view, style), _standings(self._ended, style))

    def call_for_bets(self) -> str:
        return _("**New bets come from your server balance.**")


def standings_post(podium: Podium) -> Layout:
    """A home game's final standings, as a message that stays when the table moves on."""
    stacks, gains = podium.places[Order.BALANCE], podium.places[Order.NET]
    names = PLAIN.among(each.person for each in stacks)
    rows = (
        _row(each.rank, names.name(each.person), each.score, gain.score)
        for each, gain in zip(stacks, gains, strict=True)
    )
    return layout(lines(_("### 🏁 Home game results"), *rows), colour=GOLD)


def _row(place: int, name: str, stack: Chips, gain: Chips) -> str:
    return f"{medal(place)} **{name}** {chips(stack)} ({signed(gain)})"


def _standings(home: HomeView, style: Style) -> str:
    assert home.ending
    if not home.played:
        return sentences(_("**The home game was cancelled.**"), _ending(home.ending))
    rows = (
        _row(place, style.name(stack.person), stack.chips, stack.chips - home.terms.stack)
        for place, stack in home.ranked()
    )
    return lines(
        ngettext(
            "### 🏁 Standings after {rounds} round",
            "### 🏁 Standings after {rounds} rounds",
            home.played,
        ).format(rounds=number(home.played)),
        *rows,
        f"-# {_ending(home.ending)}",
    )


def _ending(ending: Ending) -> str:
    match ending:
        case Ending.ROUNDS_PLAYED:
            return _("That was the last round.")
        case Ending.BY_HOST:
            return _("The host ended the game.")
        case Ending.BY_ADMIN:
            return _("An admin ended the game.")
        case Ending.IDLE:
            minutes = IDLE_SECONDS // 60
            return ngettext(
                "Nobody played for {minutes} minute.",
                "Nobody played for {minutes} minutes.",
                minutes,
            ).format(minutes=minutes)
        case Ending.GAVE_WAY:
            return _("It hadn't started, and someone else needed the table.")
        case Ending.CANNOT_GO_ON:
            return _("There weren't enough players with chips left.")
