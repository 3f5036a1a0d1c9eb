"""A home game's lobby, stacks and standings."""

from enum import StrEnum

from discord import ButtonStyle

from bot.game.chips import CHIP, Chips, whole
from bot.game.people import Person
from bot.game.round import Phase
from bot.game.table.banks.home import (
    IDLE_SECONDS,
    MINIMUM,
    MOST_PRESENT,
    Ending,
    HomeView,
    Stack,
    Terms,
)
from bot.game.table.view import TableView
from bot.store.podiums import Podium
from bot.store.scores import Order
from bot.ui.layout.components import GOLD, Component, Layout, button, layout
from bot.ui.layout.routes import Route
from bot.ui.table.house import Presenter
from bot.ui.table.style import PLAIN, Style
from bot.ui.words.language import _, ngettext, pgettext
from bot.ui.words.options import headline
from bot.ui.words.text import chips, dotted, lines, medal, number, sentences, signed
from bot.ui.words.vocabulary import vocabulary_of

DEALER_MARK = "🃏"


class HomeAction(StrEnum):
    JOIN = "join"
    BEGIN = "begin"


HOME = Route[HomeAction]("home")


class HomePresenter(Presenter):
    has_take_back = False  # Leave does that first, and Join needs the room.

    def __init__(self, view: TableView, home: HomeView) -> None:
        super().__init__(view)
        self._home = home

    def introduction(self, style: Style) -> str:
        return _introduction(self._home, style)

    def scoreboard(self, style: Style) -> str:
        if not self._home.dealer:
            return ""
        stacks = _stacks(self._home, style, live=bool(self.view.live))
        return lines(_last_result(self.view, style), stacks)

    def lobby(self, style: Style) -> str | None:
        return None if self._home.dealer else _lobby(self._home, style)

    def call_for_bets(self) -> str:
        most = chips(self.view.largest_bet)
        cover = _("The dealer covers up to **{most}** each.").format(most=most)
        return lines(_("### Place your bets"), cover)

    def first_bets(self) -> list[Chips]:
        """The first dealer can cover the larger from every seat."""
        terms = self._home.terms
        share = whole(terms.stack // (10 * terms.worst_case))
        return sorted({MINIMUM, max(MINIMUM, min(share, terms.rules.max_bet * CHIP))})

    def anyone_may_leave(self) -> bool:
        return True

    def buttons(self) -> list[Component]:
        present, in_lobby = (
            sum(not stack.left for stack in self._home.stacks),
            not self._home.dealer,
        )
        may_join = present < MOST_PRESENT and not self.view.closed
        may_begin = in_lobby and present > 1
        style = ButtonStyle.success if in_lobby else ButtonStyle.secondary
        join = button(pgettext("button", "Join"), HOME(HomeAction.JOIN), style, enabled=may_join)
        begin = button(
            pgettext("button", "Begin"),
            HOME(HomeAction.BEGIN),
            ButtonStyle.primary,
            enabled=may_begin,
        )
        return [join, begin] if in_lobby else [join]


class StandingsPresenter(Presenter):
    """For the house's table from the end of a home game until the next deal."""

    def __init__(self, view: TableView, ended: HomeView) -> None:
        super().__init__(view)
        self._ended = ended

    def scoreboard(self, style: Style) -> str:
        return lines(_last_result(self.view, style), _standings(self._ended, style))

    def call_for_bets(self) -> str:
        return _("**Bets from here on are in server chips.**")


def dealers_result(dealer: Person, players_won: Chips, style: Style) -> str:
    return _("{name} dealt: **{net}**").format(name=style.name(dealer), net=signed(-players_won))


def standings_post(podium: Podium) -> Layout:
    """It stays in the channel when the table has moved on."""
    stacks, gains = podium.places[Order.BALANCE], podium.places[Order.NET]
    names = PLAIN.among(each.person for each in stacks)
    rows = (
        _row(each.rank, names.name(each.person), each.score, gain.score)
        for each, gain in zip(stacks, gains, strict=True)
    )
    return layout(lines(_("### 🏁 How the home game ended"), *rows), colour=GOLD)


def _row(place: int, name: str, stack: Chips, gain: Chips) -> str:
    return f"{medal(place)} **{name}** {chips(stack)} ({signed(gain)})"


def _last_result(view: TableView, style: Style) -> str | None:
    dealt = view.on_show
    if not (dealt and dealt.dealer and dealt.round.phase is Phase.SETTLED):
        return None
    return dealers_result(dealt.dealer, sum(seat.net or 0 for seat in dealt.round.seats), style)


def _introduction(home: HomeView, style: Style) -> str:
    terms = home.terms
    # Two counts share the sentence, and a stack is never as small as one chip.
    stakes = ngettext(
        "{stack} chips each, for {rounds} round.",
        "{stack} chips each, for {rounds} rounds.",
        terms.rounds,
    ).format(stack=chips(terms.stack), rounds=number(terms.rounds))
    title = dotted(_("## Home game"), str(vocabulary_of(terms.rules).game))
    if home.dealer:
        return lines(title, stakes)
    small_print = sentences(
        _first_dealer(terms, style),
        _passing(terms),
        _("Server balances aren't touched."),
    )
    return lines(
        title,
        sentences(stakes, _("One of you deals, and pays the winners.")),
        f"-# {small_print}",
        f"-# {headline(terms.rules)}",
    )


def _lobby(home: HomeView, style: Style) -> str:
    present = [stack.person for stack in home.stacks if not stack.left]
    return lines(
        # Translators: Those who have joined.
        _("In: {names}").format(names=style.names(present)),
        _("Tap **Join**. {host} taps **Begin** when you're all here.").format(
            host=style.names([home.host])
        ),
    )


def _stacks(home: HomeView, style: Style, *, live: bool) -> str:
    def entry(stack: Stack) -> str:
        mark = f"{DEALER_MARK} " if home.dealer and stack.person.id == home.dealer.id else ""
        held = f"{mark}{style.name(stack.person)} **{chips(stack.chips)}**"
        # Translators: After the name and chips of a player who has left the game.
        return _("{player} (left)").format(player=held) if stack.left else held

    progress = dotted(
        _("Home game"),
        _("round {round} of {rounds}").format(round=home.played + 1, rounds=home.terms.rounds),
        pgettext("round", "the last") if home.ending and live else None,
    )
    return lines(f"-# {progress}", dotted(*map(entry, home.stacks)))


def _standings(home: HomeView, style: Style) -> str:
    assert home.ending
    if not home.played:
        return sentences(_("**The home game is off.**"), _ending(home.ending))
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


def _first_dealer(terms: Terms, style: Style) -> str:
    if not terms.first_dealer:
        return _("The first dealer is drawn by lot.")
    return _("{name} deals first, if they're in.").format(name=style.names([terms.first_dealer]))


def _passing(terms: Terms) -> str:
    natural = _("Whoever is dealt 21 takes the deal.") if terms.natural_wins_deal else None
    if not terms.dealer_term:
        return natural or _("They deal for as long as they can cover the bets.")
    term = ngettext(
        "The deal passes left after {rounds} round.",
        "The deal passes left after {rounds} rounds.",
        terms.dealer_term,
    ).format(rounds=number(terms.dealer_term))
    return sentences(term, natural)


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
                "Nothing happened for {minutes} minute.",
                "Nothing happened for {minutes} minutes.",
                minutes,
            ).format(minutes=minutes)
        case Ending.GAVE_WAY:
            return _("It hadn't begun, and someone else wanted to play here.")
        case Ending.CANNOT_GO_ON:
            return _("Too few players were left, or had chips, to go on.")
